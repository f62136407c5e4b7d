package classic

import (
	"fmt"
	"image"
	"io"
	"path/filepath"
	"strings"

	"example.com/lib3d-kernel/lib3d/atomicfile"
	"example.com/lib3d-kernel/lib3d/internal/encode"
)

// A Picture is anything that can give an image: a Canvas, any of the techniques, or a lib3d.Figure.
type Picture interface {
	Image() (image.Image, error)
}

func drawn(width, height int, draw func(*Canvas)) *Canvas {
	c := NewCanvas(width, height)
	if c.ok(nil) {
		draw(c)
	}
	return c
}

// Save writes the picture to a .png or .jpg file.
func (c *Canvas) Save(path string) error {
	if err := c.Err(); err != nil {
		return err
	}
	return atomicfile.Write(path, func(w io.Writer) error {
		switch strings.ToLower(filepath.Ext(path)) {
		case ".jpg", ".jpeg":
			return encode.JPEG(w, c.pixels)
		case ".png":
			encoded, err := encode.PNG(c.pixels)
			if err == nil {
				_, err = w.Write(encoded)
			}
			return err
		}
		return fmt.Errorf("the name must end in .png or .jpg, not %q", filepath.Ext(path))
	})
}

// MIMEBundle gives the forms in which a notebook shows the canvas.
func (c *Canvas) MIMEBundle() (map[string]any, error) { return c.bundle("Canvas") }

func (c *Canvas) bundle(what string) (map[string]any, error) {
	if err := c.Err(); err != nil {
		return nil, err
	}
	encoded, err := encode.PNG(c.pixels)
	if err != nil {
		return nil, err
	}
	width, height := c.Size()
	return map[string]any{"image/png": encoded, "text/plain": fmt.Sprintf("%s, %d × %d", what, width, height)}, nil
}

// Image returns the picture.
func (w Window) Image() (image.Image, error) { return w.Canvas().Image() }

// Save writes the picture to a .png or .jpg file.
func (w Window) Save(path string) error { return w.Canvas().Save(path) }

// MIMEBundle gives the forms in which a notebook shows the picture.
func (w Window) MIMEBundle() (map[string]any, error) {
	return w.Canvas().bundle("Vanishing-point window")
}

// Image returns the picture.
func (e Eye) Image() (image.Image, error) { return e.Canvas().Image() }

// Save writes the picture to a .png or .jpg file.
func (e Eye) Save(path string) error { return e.Canvas().Save(path) }

// MIMEBundle gives the forms in which a notebook shows the picture.
func (e Eye) MIMEBundle() (map[string]any, error) {
	return e.Canvas().bundle("Wireframe seen from an eye")
}

// Image returns the picture.
func (cube Cube) Image() (image.Image, error) { return cube.Canvas().Image() }

// Save writes the picture to a .png or .jpg file.
func (cube Cube) Save(path string) error { return cube.Canvas().Save(path) }

// MIMEBundle gives the forms in which a notebook shows the picture.
func (cube Cube) MIMEBundle() (map[string]any, error) { return cube.Canvas().bundle("Cube") }

// Image returns the picture.
func (cyl Cylinder) Image() (image.Image, error) { return cyl.Canvas().Image() }

// Save writes the picture to a .png or .jpg file.
func (cyl Cylinder) Save(path string) error { return cyl.Canvas().Save(path) }

// MIMEBundle gives the forms in which a notebook shows the picture.
func (cyl Cylinder) MIMEBundle() (map[string]any, error) {
	return cyl.Canvas().bundle("Gradient cylinder")
}

// Image returns the picture.
func (h Histogram) Image() (image.Image, error) { return h.Canvas().Image() }

// Save writes the picture to a .png or .jpg file.
func (h Histogram) Save(path string) error { return h.Canvas().Save(path) }

// MIMEBundle gives the forms in which a notebook shows the picture.
func (h Histogram) MIMEBundle() (map[string]any, error) {
	return h.Canvas().bundle("Histogram of cylinders")
}

// Image returns the picture.
func (h Horizon) Image() (image.Image, error) { return h.Canvas().Image() }

// Save writes the picture to a .png or .jpg file.
func (h Horizon) Save(path string) error { return h.Canvas().Save(path) }

// MIMEBundle gives the forms in which a notebook shows the picture.
func (h Horizon) MIMEBundle() (map[string]any, error) {
	return h.Canvas().bundle("Floating-horizon surface")
}
