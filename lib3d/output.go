package lib3d

import (
	"context"
	"errors"
	"fmt"
	"image"
	"image/color"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"example.com/lib3d-kernel/lib3d/atomicfile"
	"example.com/lib3d-kernel/lib3d/host"
	"example.com/lib3d-kernel/lib3d/internal/encode"
	"example.com/lib3d-kernel/lib3d/internal/meshfile"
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

func (f *Figure) render(ctx context.Context) (*image.RGBA, error) {
	s, err := f.scene(ctx)
	if err != nil {
		return nil, err
	}
	return raster.Render(ctx, s)
}

// MIMEBundle returns what a notebook shows for the figure: a PNG and a line of text, by media type.
func (f *Figure) MIMEBundle() (map[string]any, error) {
	img, err := f.render(host.Context())
	if err != nil {
		return nil, err
	}
	defer raster.Release(img)
	png, err := encode.PNG(img)
	if err != nil {
		return nil, err
	}
	return map[string]any{"image/png": png, "text/plain": f.description()}, nil
}

// Save writes the figure to a file whose extension gives the format. The pictures are .png, .jpg, .gif and .svg.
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
	case ".png":
		write = writePNG
	case ".jpg", ".jpeg":
		write = encode.JPEG
	case ".gif":
		write = encode.GIF
	default:
		return nil, errors.New("the name must end in .png, .jpg, .gif, .svg, .stl, .obj, .ply or .glb")
	}
	img, err := f.render(ctx)
	return func(w io.Writer) error {
		defer raster.Release(img)
		return write(w, img)
	}, err
}

func writePNG(w io.Writer, img image.Image) error {
	png, err := encode.PNG(img)
	if err == nil {
		_, err = w.Write(png)
	}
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
	var surfaces, clouds []*mesh.Mesh
	for _, p := range s.pieces {
		for _, surface := range p.surfaces {
			surfaces = append(surfaces, s.exported(p, *surface.mesh, surface.values))
		}
		for _, c := range p.dots {
			clouds = append(clouds, s.exported(p, mesh.Mesh{Positions: c.points, Colors: c.colors}, c.values))
		}
	}
	if m := mesh.Merge(surfaces...); len(m.Triangles) > 0 {
		return m.Compact(), nil
	}
	if m := mesh.Merge(clouds...); len(m.Positions) > 0 {
		return m, nil
	}
	return nil, errors.New("the figure shows no surface or points to make a mesh of")
}

func (s *stage) exported(p *piece, m mesh.Mesh, values []float64) *mesh.Mesh {
	if m.Colors = p.colorsAt(m.Positions, values, m.Colors); m.Colors == nil {
		m.Colors = slices.Repeat([]color.NRGBA{p.paint.color}, len(m.Positions))
	}
	// Triangles with no area, as round a sphere's pole, make other programs see a closed surface as leaky.
	m.Triangles = slices.DeleteFunc(slices.Clone(m.Triangles), func(t mesh.Triangle) bool {
		a, b, c := m.Corners(t)
		return a == b || b == c || c == a
	})
	if s.logZ {
		m.Positions, m.Normals = mappedSlice(m.Positions, s.toData), nil
	}
	// Which way a function's surface faces is an accident of its formula, and a printer needs a closed one to face out.
	if r := p.layer.recipe; r.equal && r.dimensions() > 0 && m.Volume() < 0 && m.Watertight() {
		return m.Flip()
	}
	return &m
}
