package compose

import (
	"cmp"
	"image/color"
	"math"
	"slices"

	"example.com/lib3d-kernel/lib3d/geom"
	"example.com/lib3d-kernel/lib3d/internal/colormap"
	"example.com/lib3d-kernel/lib3d/internal/drawing"
	"example.com/lib3d-kernel/lib3d/internal/list"
	"example.com/lib3d-kernel/lib3d/internal/scene"
	"example.com/lib3d-kernel/lib3d/internal/stage"
)

// symbols are given in turn to sets of points on flat axes.
var symbols = [...]scene.Symbol{scene.Disc, scene.Square, scene.Triangle, scene.Diamond, scene.DownTriangle, scene.Plus, scene.Cross}

// dotsOf returns a piece's dots, with the points of its data lines if the user has asked for markers.
func dotsOf(p *stage.Piece) []drawing.Dots {
	dots := slices.Clip(p.Dots)
	for _, c := range p.Curves {
		if c.Data && p.Style.Marker != nil {
			dots = append(dots, drawing.Dots{Points: c.Points, Values: c.Values})
		}
	}
	return dots
}

// markers returns the look of a piece's dots.
func (d *dresser) markers(p *stage.Piece) scene.Markers {
	m := scene.Markers{Size: d.markerSize(p), Color: faded(p, p.Paint.Color), Core: d.Paper}
	if chosen := p.Style.Marker; chosen != nil {
		m.Symbol, m.Hollow = chosen.Symbol, chosen.Hollow
	} else if d.Flat && isCloud(p) {
		m.Symbol = symbols[d.cloudsBefore(p)%len(symbols)]
	}
	return m
}

// isCloud reports whether p is a plot of many points, which a shape should tell from another.
func isCloud(p *stage.Piece) bool { return p.IsPlot() && p.Paint.Own && p.CountDots() > 1 }

func (d *dresser) cloudsBefore(p *stage.Piece) (n int) {
	for _, other := range d.Pieces {
		if other == p {
			break
		}
		if isCloud(other) {
			n++
		}
	}
	return n
}

func (d *dresser) addDots(p *stage.Piece) {
	for _, c := range dotsOf(p) {
		markers := d.markers(p)
		markers.Points, markers.Model = c.Points, d.raised(dotStorey)
		markers.Colors = p.ColorsAt(c.Points, c.Values, c.Colors)
		if markers.Size >= 6*d.Unit && p.Style.Color == nil || !p.IsPlot() {
			markers.Rim = faded(p, d.Paper)
		}
		if len(p.Surfaces) > 0 && !p.IsPlot() {
			markers.Color, markers.Rim = against(p.Paint.Color), d.Paper
		}
		if markers.Colors == nil && p.Paint.Own && !d.flat {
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
	count := 0
	for _, c := range dotsOf(p) {
		count += len(c.Points)
	}
	return cmp.Or(p.Style.MarkerSize, d.Unit*max(1.5, min(9, 25*math.Pow(float64(count), -0.2))))
}
