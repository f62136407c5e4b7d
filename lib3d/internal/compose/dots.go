package compose

import (
	"cmp"
	"image/color"
	"math"

	"example.com/lib3d-kernel/lib3d/geom"
	"example.com/lib3d-kernel/lib3d/internal/colormap"
	"example.com/lib3d-kernel/lib3d/internal/list"
	"example.com/lib3d-kernel/lib3d/internal/scene"
	"example.com/lib3d-kernel/lib3d/internal/stage"
)

func (d *dresser) addDots(p *stage.Piece) {
	for _, c := range p.Dots {
		markers := scene.Markers{
			Points: c.Points, Model: d.raised(2), Size: d.markerSize(p),
			Color: faded(p, p.Paint.Color), Colors: p.ColorsAt(c.Points, c.Values, c.Colors),
		}
		if markers.Size >= 6*d.Unit && p.Style.Color == nil || !p.IsPlot() {
			markers.Rim = faded(p, d.Paper)
		}
		if len(p.Surfaces) > 0 && !p.IsPlot() {
			markers.Color, markers.Rim = against(p.Paint.Color), d.Paper
		}
		if markers.Colors == nil && p.Paint.Own {
			markers.Colors = d.hazed(c.Points, p.Paint.Color)
		}
		d.view.Markers = append(d.view.Markers, markers)
	}
}

// hazed pales the farther of many points, which otherwise have no cue to their depth.
func (d *dresser) hazed(points []geom.Vector, c color.NRGBA) []color.NRGBA {
	if len(points) < 10 {
		return nil
	}
	near, far := colormap.Mix(c, d.Ink, 0.3), colormap.Mix(c, d.Paper, 0.65)
	var shades [32]color.NRGBA
	for i := range shades {
		shades[i] = colormap.Mix(near, far, float64(i)/float64(len(shades)-1))
	}
	_, _, back := d.view.Camera.Axes()
	return list.Map(points, func(p geom.Vector) color.NRGBA {
		depth := max(0, min(0.999, 0.5-1.2*d.model.Apply(p).Dot(back)))
		return shades[int(depth*float64(len(shades)))]
	})
}

// markerSize shrinks markers as they grow many.
func (d *dresser) markerSize(p *stage.Piece) float64 {
	if !p.IsPlot() {
		return cmp.Or(p.Style.MarkerSize, 12*d.Unit)
	}
	return cmp.Or(p.Style.MarkerSize, d.Unit*max(1.5, min(9, 25*math.Pow(float64(p.CountDots()), -0.2))))
}
