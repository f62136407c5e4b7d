package compose

import (
	"math"
	"slices"

	"example.com/lib3d-kernel/lib3d/geom"
	"example.com/lib3d-kernel/lib3d/internal/axes"
	"example.com/lib3d-kernel/lib3d/internal/colormap"
	"example.com/lib3d-kernel/lib3d/internal/drawing"
	"example.com/lib3d-kernel/lib3d/internal/list"
	"example.com/lib3d-kernel/lib3d/internal/stage"
)

// annotation returns a label in the look of what it names: ringed at a dot, or else in the piece's colour.
func (d *dresser) annotation(p *stage.Piece, l drawing.Label) axes.Annotation {
	a := axes.Annotation{Text: l.Text, Points: []geom.Vector{l.At}, Centred: l.Centred}
	if slices.ContainsFunc(p.Dots, func(c drawing.Dots) bool { return slices.Contains(c.Points, l.At) }) {
		a.Ring = d.markerSize(p)
		if p.IsPlot() {
			a.Away = new(d.Box.Bounds().Center())
		}
		return a
	}
	switch drawn := len(p.Arrows)+len(p.Curves) > 0; {
	case drawn && p.Paint.Ramp == nil:
		a.Color = colormap.Mix(p.Paint.Color, d.Ink, 0.25)
	case p.Style.Color != nil && len(p.Surfaces) == 0:
		a.Color = *p.Style.Color
	}
	if i := slices.IndexFunc(p.Arrows, func(arrow drawing.Arrow) bool { return arrow.To == l.At }); i >= 0 {
		a.Away = &p.Arrows[i].From
	} else if len(p.Labels) > 0 && len(p.Surfaces) > 0 {
		a.Away = new(d.middleOf(p))
	} else if len(p.Curves)+len(p.Arrows) > 0 {
		a.Away = new(d.Box.Bounds().Center())
	}
	return a
}

// ownLabel finds the point beside which the name of a whole piece is to stand.
func (d *dresser) ownLabel(p *stage.Piece) (l drawing.Label, ok bool) {
	l.Text = p.Style.Label
	if l.Text == "" || p.Within.Empty() {
		return l, false
	}
	switch {
	case slices.ContainsFunc(p.Labels, isBlank):
		l.At = p.Labels[slices.IndexFunc(p.Labels, isBlank)].At
	case len(p.Arrows) > 0:
		a := p.Arrows[len(p.Arrows)/2]
		l.At = a.To
		if d.crowded(p, a.To) {
			l.At = a.From.Lerp(a.To, 0.55)
		}
	case p.CountDots() > 0 && len(p.Curves) == 0:
		i := slices.IndexFunc(p.Dots, func(c drawing.Dots) bool { return len(c.Points) > 0 })
		l.At = p.Dots[i].Points[0]
	case len(p.Surfaces) > 0:
		l.At, l.Centred = d.roomiest(p), true
	default:
		l.At = d.alongCurve(p)
	}
	return l, l.At.Finite()
}

func isBlank(l drawing.Label) bool { return l.Text == "" }

// crowded reports whether an arrow of another piece ends at a point, so that a name there could be taken for its.
func (d *dresser) crowded(own *stage.Piece, at geom.Vector) bool {
	near := func(p geom.Vector) bool { return d.model.Direction(p.Sub(at)).Length() < 0.02 }
	return slices.ContainsFunc(d.Pieces, func(p *stage.Piece) bool {
		return p != own && (len(p.Arrows) == 1 && (near(p.Arrows[0].From) || near(p.Arrows[0].To)) || p.Style.Label != "" && p.CountDots() == 1 && near(p.Within.Min))
	})
}

// middleOf returns the centre of the area of a piece's surfaces.
func (d *dresser) middleOf(p *stage.Piece) geom.Vector {
	var sum geom.Vector
	var area float64
	for _, s := range p.Surfaces {
		for _, t := range s.Mesh.Triangles {
			a, b, c := s.Mesh.Corners(t)
			weight := d.model.Direction(b.Sub(a)).Cross(d.model.Direction(c.Sub(a))).Length()
			sum, area = sum.Add(a.Add(b).Add(c).Scale(weight/3)), area+weight
		}
	}
	return sum.Scale(1 / area)
}

// roomiest returns a point of a piece's surfaces that is near their middle, and far from a winding outline.
func (d *dresser) roomiest(p *stage.Piece) geom.Vector {
	const trials = 400
	middle := d.middleOf(p)
	outline := slices.Concat(list.Map(p.Curves, func(c drawing.Curve) []geom.Vector { return c.Points })...)
	if len(outline) < 50 || !washed(p) {
		return middle
	}
	distance := func(a, b geom.Vector) float64 { return d.model.Direction(a.Sub(b)).Length() }
	m := p.Surfaces[0].Mesh
	best, most := middle, math.Inf(-1)
	for k := 0; k < len(m.Triangles); k += 1 + len(m.Triangles)/trials {
		a, b, c := m.Corners(m.Triangles[k])
		at, room := a.Add(b).Add(c).Scale(1.0/3), 0.1
		for i := 0; i < len(outline); i += 1 + len(outline)/trials {
			if apart := distance(at, outline[i]); apart < room {
				room = apart
			}
		}
		if worth := room - 0.3*distance(at, middle); worth > most {
			best, most = at, worth
		}
	}
	return best
}

// alongCurve returns the middle of a straight curve, and of any other a point towards its end, where curves have parted.
func (d *dresser) alongCurve(p *stage.Piece) geom.Vector {
	var longest []geom.Vector
	for _, c := range p.Curves {
		for _, run := range drawing.Runs(c.Points) {
			if len(run) > len(longest) {
				longest = run
			}
		}
	}
	if len(longest) < 2 {
		return drawing.Break
	}
	step := func(i int) float64 { return d.model.Direction(longest[i].Sub(longest[i-1])).Length() }
	var ahead float64
	for i := 1; i < len(longest); i++ {
		ahead += 0.8 * step(i)
	}
	if len(longest) == 2 {
		ahead = step(1) / 2
	}
	for i := 1; i < len(longest); i++ {
		if ahead < step(i) {
			return longest[i-1].Lerp(longest[i], ahead/step(i))
		}
		ahead -= step(i)
	}
	return longest[0]
}
