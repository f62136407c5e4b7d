package svg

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
	// imageScale keeps surfaces sharp in print and on dense screens, and sightScale is how finely hidden lines are cut.
	imageScale, sightScale = 2, 4
	// maxScaledSide is the size beyond which those two give way.
	maxScaledSide = 6000
)

// A space is a view on its own, of which parts are rendered apart.
type space struct {
	*scene.View
	size  image.Point
	scale float64
}

func (sp space) area() geom.Rect {
	return geom.Rect{Max: geom.P(float64(sp.size.X), float64(sp.size.Y))}
}

// sceneOf returns a transparent scene of the things in part, at about the given scale.
func (sp space) sceneOf(part scene.View, scale float64) *scene.Scene {
	part.Camera, part.Lighting = sp.Camera, sp.Lighting
	scale = max(sp.scale, min(scale, maxScaledSide/float64(max(sp.size.X, sp.size.Y))))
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

// space draws the opaque surfaces, then the lines and markers that translucent surfaces veil, then those surfaces, then the rest.
func (d *document) space(ctx context.Context, sp space) error {
	if slices.ContainsFunc(sp.Surfaces, shaded) {
		if err := d.render(ctx, sp, scene.View{Surfaces: sp.those(opaque, nil)}); err != nil {
			return err
		}
	}
	drawing, veils := sp.trace()
	if err := drawing.findSights(ctx, sp); err != nil {
		return err
	}
	d.drawing(drawing, veiled)
	if veils.Surfaces = sp.those(translucent, nil); len(veils.Surfaces)+len(veils.Lines)+len(veils.Markers) > 0 {
		veils.Surfaces = append(sp.those(opaque, &scene.Material{Blank: true}), veils.Surfaces...)
		if err := d.render(ctx, sp, veils); err != nil {
			return err
		}
	}
	d.drawing(drawing, inFront)
	return nil
}

func (d *document) render(ctx context.Context, sp space, part scene.View) error {
	img, err := raster.Render(ctx, sp.sceneOf(part, imageScale))
	if err != nil {
		return err
	}
	defer raster.Release(img)
	return d.image(img, sp.area())
}

// backdrop draws the backdrop except where blank surfaces hide it, so that a line drawing needs no image.
func (d *document) backdrop(ctx context.Context, sp space, index int) error {
	masks := sp.those(blank, &scene.Material{Color: color.NRGBA{A: 0xff}, Unlit: true})
	if len(masks) == 0 || len(sp.Backdrop) == 0 {
		return d.shapes(sp.Backdrop)
	}
	s := sp.sceneOf(scene.View{Surfaces: masks}, imageScale)
	img, err := raster.Render(ctx, s)
	if err != nil {
		return err
	}
	defer raster.Release(img)
	d.printf(`<clipPath id="unhidden%d"><path transform="scale(%g)" clip-rule="evenodd" d="M0,0H%dV%dH0Z`, index, 1/s.Scale, img.Rect.Dx(), img.Rect.Dy())
	for y := range img.Rect.Dy() {
		for x := 0; x < img.Rect.Dx(); x++ {
			start := x
			for img.RGBAAt(x, y).A >= 0x80 {
				x++
			}
			if x > start {
				d.printf("M%d,%dH%dv1H%[1]dZ", start, y, x)
			}
		}
	}
	d.printf(`"/></clipPath>`+"\n"+`<g clip-path="url(#unhidden%d)">`+"\n", index)
	defer d.printf("</g>\n")
	return d.shapes(sp.Backdrop)
}
