package lib3d

import (
	"context"
	"errors"
	"fmt"
	"image"
	"io"
	"path/filepath"
	"strings"

	"example.com/lib3d-kernel/lib3d/atomicfile"
	"example.com/lib3d-kernel/lib3d/host"
	"example.com/lib3d-kernel/lib3d/internal/encode"
	"example.com/lib3d-kernel/lib3d/internal/meshfile"
	"example.com/lib3d-kernel/lib3d/internal/pdf"
	"example.com/lib3d-kernel/lib3d/internal/raster"
	"example.com/lib3d-kernel/lib3d/internal/svg"
	"example.com/lib3d-kernel/lib3d/mesh"
)

// Image draws the figure. The same figure always gives the same pixels.
func (f *Figure) Image() (image.Image, error) {
	img, err := f.render(host.Context())
	if err != nil {
		return nil, err
	}
	return img, nil
}

// MIMEBundle returns what a notebook shows for the figure: a PNG and a line of text, by media type.
func (f *Figure) MIMEBundle() (map[string]any, error) {
	ctx := host.Context()
	s, err := f.scene(ctx)
	if err != nil {
		return nil, err
	}
	var file encode.EarlyPNG
	img, err := raster.RenderThen(ctx, s, file.Take)
	if err != nil {
		return nil, err
	}
	defer raster.Release(img)
	png, err := file.Finish(img)
	if err != nil {
		return nil, err
	}
	return map[string]any{"image/png": png, "text/plain": f.description()}, nil
}

// Save writes the figure to a file whose extension gives the format. The pictures are .png, .jpg, .gif, .svg and .pdf.
// The meshes .stl, .obj, .ply and .glb hold the surfaces as shown, without axes, in data units.
// If it fails, a file already there stays whole.
func (f *Figure) Save(path string) error {
	if err := f.Err(); err != nil {
		return err
	}
	write, err := f.writer(host.Context(), strings.ToLower(filepath.Ext(path)))
	if err != nil {
		return fmt.Errorf("Save(%q): %w", path, err)
	}
	return atomicfile.Write(path, write)
}

func (f *Figure) writer(ctx context.Context, extension string) (func(io.Writer) error, error) {
	if meshfile.Writes(extension) {
		m, err := f.surfacesShown()
		return func(w io.Writer) error { return meshfile.Write(w, extension, m) }, err
	}
	var write func(io.Writer, image.Image) error
	switch extension {
	case ".svg":
		s, err := f.scene(ctx)
		return func(w io.Writer) error { return svg.Write(ctx, w, s) }, err
	case ".pdf":
		s, err := f.scene(ctx)
		return func(w io.Writer) error { return pdf.Write(ctx, w, s) }, err
	case ".png":
		write = f.writePNG
	case ".jpg", ".jpeg":
		write = encode.JPEG
	case ".gif":
		write = encode.GIF
	default:
		return nil, errors.New("the name must end in .png, .jpg, .gif, .svg, .pdf, .stl, .obj, .ply or .glb")
	}
	img, err := f.render(ctx)
	return func(w io.Writer) error {
		defer raster.Release(img)
		return write(w, img)
	}, err
}

func (f *Figure) writePNG(w io.Writer, img image.Image) error {
	png, err := encode.PNG(img)
	if err != nil {
		return err
	}
	if inches := f.look.PrintWidth / 72; inches > 0 {
		png = encode.WithDensity(png, float64(img.Bounds().Dx())/inches)
	}
	_, err = w.Write(png)
	return err
}

// surfacesShown returns the figure's surfaces in data units, with their colours. If it has none, it returns its points.
func (f *Figure) surfacesShown() (*mesh.Mesh, error) {
	if f != nil && f.err == nil && f.panels != nil {
		return nil, errors.New("a Row or Gallery has no one space to make a mesh of; use one of its figures")
	}
	s, err := f.stage(host.Context())
	if err != nil {
		return nil, err
	}
	return s.Mesh()
}
