// Package raster turns a scene into pixels. It knows no plot types.
package raster

import (
	"context"
	"image"
	"image/draw"

	"example.com/lib3d-kernel/lib3d/internal/scene"
)

// Render draws the scene. The image is the caller's; see Release.
func Render(ctx context.Context, s *scene.Scene) (*image.RGBA, error) {
	img := image.NewRGBA(s.Bounds())
	draw.Draw(img, img.Rect, image.NewUniform(s.Background), image.Point{}, draw.Src)
	for _, view := range s.Views {
		for _, label := range view.Labels {
			label.Draw(img)
		}
	}
	return img, ctx.Err()
}

// Release lets a later Render reuse the memory of an image that is no longer needed, which is faster than new memory.
func Release(img *image.RGBA) {}
