package vector

import (
	"context"
	"image"
	"image/color"
	"slices"

	"example.com/lib3d-kernel/lib3d/geom"
	"example.com/lib3d-kernel/lib3d/internal/raster"
	"example.com/lib3d-kernel/lib3d/internal/scene"
)

const (
	// sightScale is how finely hidden lines are cut.
	sightScale = 4
	// maxScaledSide is the size of image beyond which that and Options.ImageScale give way.
	maxScaledSide = 6000
)

// A space is a view on its own, of which parts are rendered apart, and the canvas that they go to.
type space struct {
	Canvas
	Options
	scene.View
	size       image.Point
	leastScale float64
}

func (sp space) area() geom.Rect {
	return geom.Rect{Max: geom.P(float64(sp.size.X), float64(sp.size.Y))}
}

// sceneOf returns a transparent scene of the things in part, at about the given scale.
func (sp space) sceneOf(part scene.View, scale float64) *scene.Scene {
	part.Camera, part.Lighting = sp.Camera, sp.Lighting
	scale = max(sp.leastScale, min(scale, maxScaledSide/float64(max(sp.size.X, sp.size.Y))))
	return &scene.Scene{Width: sp.size.X, Height: sp.size.Y, Scale: scale, Views: []scene.View{part}}
}

func translucent(s scene.Surface) bool {
	return s.Transparency > 0 || s.Color.A > 0 && s.Color.A < 0xff && !s.Blank
}

func opaque(s scene.Surface) bool { return !translucent(s) }

func blank(s scene.Surface) bool { return opaque(s) && s.Blank }

func shaded(s scene.Surface) bool { return opaque(s) && !s.Blank }

// those returns the surfaces of a kind, in another material if one is given.
func (sp space) those(kind func(scene.Surface) bool, material *scene.Material) []scene.Surface {
	var kept []scene.Surface
	for _, s := range sp.Surfaces {
		if kind(s) && s.Transparency < 1 {
			if material != nil {
				s.Material = *material
			}
			kept = append(kept, s)
		}
	}
	return kept
}

// drawDeep draws the opaque surfaces, then the lines and markers that translucent surfaces veil, then those surfaces, then the rest.
func (sp space) drawDeep(ctx context.Context) error {
	if slices.ContainsFunc(sp.Surfaces, shaded) {
		if err := sp.render(ctx, scene.View{Surfaces: sp.those(opaque, nil)}); err != nil {
			return err
		}
	}
	traced, veils := sp.trace()
	if err := traced.findSights(ctx); err != nil {
		return err
	}
	traced.draw(veiled)
	veils.Surfaces = sp.those(translucent, nil)
	if len(veils.Surfaces)+len(veils.Lines)+len(veils.Markers) > 0 {
		veils.Surfaces = append(sp.those(opaque, &scene.Material{Blank: true}), veils.Surfaces...)
		if err := sp.render(ctx, veils); err != nil {
			return err
		}
	}
	traced.draw(inFront)
	return ctx.Err()
}

// render draws part as an image, with no clear margin.
func (sp space) render(ctx context.Context, part scene.View) error {
	img, err := raster.Render(ctx, sp.sceneOf(part, sp.ImageScale))
	if err != nil {
		return err
	}
	defer raster.Release(img)
	var inked image.Rectangle
	eachSpan(img, 1, func(span image.Rectangle) { inked = inked.Union(span) })
	if inked.Empty() {
		return nil
	}
	// The edge of an image is not smoothed, so it must lie in the clear.
	inked = inked.Inset(-int(2 * sp.ImageScale)).Intersect(img.Rect)
	return sp.Image(img.SubImage(inked), sp.areaOf(inked, img))
}

// areaOf returns where some pixels of an image of the whole view lie.
func (sp space) areaOf(pixels image.Rectangle, img *image.RGBA) geom.Rect {
	place := func(p image.Point) geom.Point {
		return geom.P(float64(p.X*sp.size.X)/float64(img.Rect.Dx()), float64(p.Y*sp.size.Y)/float64(img.Rect.Dy()))
	}
	return geom.Rect{Min: place(pixels.Min), Max: place(pixels.Max)}
}

// eachSpan visits each stretch of a row whose pixels have at least some alpha.
func eachSpan(img *image.RGBA, alpha uint8, visit func(image.Rectangle)) {
	width := img.Rect.Dx()
	for y := range img.Rect.Dy() {
		row := img.Pix[y*img.Stride:]
		for x := 0; x < width; x++ {
			start := x
			for x < width && row[4*x+3] >= alpha {
				x++
			}
			if x > start {
				visit(image.Rect(start, y, x, y+1))
			}
		}
	}
}

// backdrop draws the backdrop except where blank surfaces hide it, so that a line drawing needs no image.
func (sp space) backdrop(ctx context.Context) error {
	masks := sp.those(blank, &scene.Material{Color: color.NRGBA{A: 0xff}, Unlit: true})
	if len(masks) == 0 || len(sp.Backdrop) == 0 {
		return sp.shapes(sp.Backdrop)
	}
	img, err := raster.Render(ctx, sp.sceneOf(scene.View{Surfaces: masks}, SharpScale))
	if err != nil {
		return err
	}
	defer raster.Release(img)
	hidden := region{}
	eachSpan(img, 0x80, func(span image.Rectangle) {
		corners := sp.areaOf(span, img).Corners()
		hidden.add(corners[:]...)
	})
	unhidden := rectangle(sp.area())
	unhidden.Steps, unhidden.EvenOdd = append(unhidden.Steps, hidden.outline().Steps...), true
	sp.Enter(geom.Point{}, unhidden)
	defer sp.Leave()
	return sp.shapes(sp.Backdrop)
}
