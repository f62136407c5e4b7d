// Package raster turns a scene into pixels. It knows no plot types.
//
// A view is cut into tiles, each of which is drawn start to finish by one worker, so the bytes
// do not depend on the number of cores. A tile:
//
//  1. paints the backdrop and the areas;
//  2. finds the nearest opaque triangle at each pixel's centre, and the translucent ones before it;
//  3. shades each pixel once;
//  4. finds the rough pixels, which an outline of a mesh crosses or which differ sharply from a
//     neighbour, and does steps 2 and 3 again at 16 samples in each of them;
//  5. inks lines and markers with exact coverage, and sorts them among the translucent layers;
//  6. paints the overlay and the labels.
//
// Only a few pixels in a hundred are rough, so edges get 16 samples for little more than the price of one.
package raster

import (
	"context"
	"encoding/binary"
	"fmt"
	"image"
	"sync"

	"example.com/lib3d-kernel/lib3d/internal/parallel"
	"example.com/lib3d-kernel/lib3d/internal/scene"
)

// MaxSide is the greatest width or height of an image, in pixels.
const MaxSide = 1 << 15

// maxPooledBytes is the size of the largest buffer that is kept for the next picture.
const maxPooledBytes = 32 << 20

var images parallel.Pool[image.RGBA]

// Render draws the scene. The image is the caller's; see Release.
func Render(ctx context.Context, s *scene.Scene) (*image.RGBA, error) {
	return RenderThen(ctx, s, func(*image.RGBA, int) {})
}

// RenderThen is Render with more work for the same workers, while the pixels are still in their caches.
// They call then, perhaps at once, whenever more rows from the top of the image are final.
func RenderThen(ctx context.Context, s *scene.Scene, then func(img *image.RGBA, rows int)) (*image.RGBA, error) {
	bounds := s.Bounds()
	if s.Width < 1 || s.Height < 1 || bounds.Empty() || max(bounds.Dx(), bounds.Dy()) > MaxSide {
		return nil, fmt.Errorf("cannot draw %d × %d pixels: each side must be from 1 to %d", bounds.Max.X, bounds.Max.Y, MaxSide)
	}
	img := images.Get()
	*img = image.RGBA{Pix: parallel.Resize(img.Pix, 4*bounds.Dx()*bounds.Dy()), Stride: 4 * bounds.Dx(), Rect: bounds}
	// A first view that fills the picture paints the background too, while each tile is in the cache.
	blank := len(s.Views) > 0 && s.Pixels(s.Viewport(&s.Views[0])) == bounds
	if !blank {
		fillBytes(img.Pix, premultiply(pack(s.Background)))
	}
	for i := range s.Views {
		finished := func(rows int) {
			if i == len(s.Views)-1 {
				then(img, min(rows, bounds.Dy()))
			}
		}
		if err := renderView(ctx, img, s, &s.Views[i], blank && i == 0, finished); err != nil {
			return nil, err
		}
	}
	return img, nil
}

// Release lets a later Render reuse the memory of an image that is no longer needed, which is faster than new memory.
func Release(img *image.RGBA) {
	if cap(img.Pix) <= maxPooledBytes {
		images.Put(img)
	}
}

func renderView(ctx context.Context, img *image.RGBA, s *scene.Scene, source *scene.View, blank bool, finished func(rows int)) error {
	v := newView(s, source)
	defer v.release()
	if err := v.prepare(ctx, source); err != nil {
		return err
	}
	var mutex sync.Mutex
	drawn, whole := make([]int, v.rows), 0
	// count notes a tile as drawn, and returns the rows of tiles from the top that are now whole, if that is more than before.
	count := func(row int) (int, bool) {
		mutex.Lock()
		defer mutex.Unlock()
		drawn[row]++
		before := whole
		for whole < v.rows && drawn[whole] == v.columns {
			whole++
		}
		return whole, whole > before
	}
	return v.eachTile(ctx, func(t *tile) {
		t.render(img, blank)
		if rows, more := count(int(t.top+1) / tileInner); more {
			finished(v.viewport.Min.Y + rows*tileInner)
		}
	})
}

func fillBytes(pix []byte, color uint32) {
	binary.LittleEndian.PutUint32(pix, color)
	for done := 4; done < len(pix); done *= 2 {
		copy(pix[done:], pix[:done])
	}
}
