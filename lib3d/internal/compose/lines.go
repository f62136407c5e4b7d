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

// Default sizes, in pixels of a picture of 800 × 600.
const (
	curveWidth   = 2.4
	arrowWidth   = 1.7
	arrowHead    = 11
	contourWidth = 1.1
	latticeWidth = 0.9
	wireWidth    = 1
)

// line returns a line in a piece's style, with a default colour and width.
func (d *dresser) line(p *stage.Piece, points []geom.Vector, c color.NRGBA, width float64) scene.Line {
	line := scene.Line{Points: points, Model: d.model}
	line.Stroke = scene.Stroke{Color: c, Width: cmp.Or(p.Style.LineWidth, width*d.Unit)}
	switch {
	case p.Style.OnTop:
		line.Hidden = scene.Shown
	case p.Style.DashHidden:
		line.Hidden = scene.Dashed
	}
	return line
}

func (d *dresser) addLine(line scene.Line) {
	if len(line.Points) > 0 {
		d.view.Lines = append(d.view.Lines, line)
	}
}

// addLattice adds the lines that rule a shaded surface, or that stand for one in a line drawing.
func (d *dresser) addLattice(p *stage.Piece) {
	if p.Style.Rendering == drawing.Shaded {
		c := color.NRGBA{A: 110}
		if p.Paint.Ramp == nil && !p.HasColors() {
			c = against(p.Paint.Color)
			c.A = 170
		}
		d.addLine(d.line(p, p.Ruled, c, latticeWidth))
		return
	}
	if p.Style.Rendering == drawing.Unseen {
		return
	}
	hides := p.Style.Rendering == drawing.HiddenLine
	c := p.Paint.Color
	if p.Paint.Own && hides {
		c = d.Ink
	}
	runs := [][]geom.Vector{p.Ruled}
	for _, s := range p.Surfaces {
		if hides && s.Lattice != drawing.LatticeEdges {
			runs = append(runs, outline(s.Mesh, d.model, d.view.Camera))
		}
	}
	for _, points := range runs {
		line := d.line(p, points, faded(p, c), wireWidth)
		line.Colors = p.ColorsAt(points, nil, nil)
		d.addLine(line)
	}
}

func (d *dresser) addLevels(p *stage.Piece) {
	contours := p.Style.Contours
	if contours.Labelled && d.annotated {
		return // the layout has drawn them, with gaps for their labels
	}
	floor := d.Box.Axes[2].Lo
	for _, l := range p.Levels {
		line := d.levelLine(p, l)
		line.Points = drawing.AppendPolylines(nil, l.Curves)
		if contours.OnSurface {
			d.addLine(line)
		}
		if contours.OnFloor && !p.IsMap() {
			lowered := list.Map(line.Points, func(v geom.Vector) geom.Vector { return geom.V(v.X, v.Y, floor) })
			d.addLine(d.line(p, lowered, colormap.Mix(p.ColorAtHeight(l.Z), d.Ink, 0.12), 1.4))
		}
	}
}

// filled reports whether a piece's lines lie on its own colour, and not on what is behind it.
func filled(p *stage.Piece) bool {
	return p.Style.Rendering == drawing.Shaded && p.Style.Transparency < 0.5
}

// levelLine returns the look of a level's curves on the surface.
func (d *dresser) levelLine(p *stage.Piece, l stage.Level) scene.Line {
	if filled(p) {
		return d.line(p, nil, against(p.ColorAtHeight(l.Z)), contourWidth)
	}
	return d.line(p, nil, p.ColorAtHeight(l.Z), 1.6)
}

func (d *dresser) addCurves(p *stage.Piece) {
	for i, c := range p.Curves {
		if p.Style.Oriented && len(p.Surfaces) == 0 {
			d.addHeads(d.curveLine(p, c))
		}
		if broken := d.gaps[p]; broken != nil {
			c = broken[i]
		}
		d.addLine(d.curveLine(p, c))
	}
}

func (d *dresser) curveLine(p *stage.Piece, c drawing.Curve) scene.Line {
	if d.flat {
		c = thinned(c, d.view.Camera.Projection(d.model))
	}
	c = graded(p, c)
	line := d.line(p, c.Points, faded(p, p.Paint.Color), cmp.Or(c.Width, curveWidth))
	switch {
	case c.Opposite:
		line.Color = opposite(p.Paint.Color)
	case len(p.Surfaces) == 0, c.Thread:
		line.Colors = p.ColorsAt(c.Points, c.Values, nil)
	case washed(p):
		line.Color = p.Paint.Color
		line.Colors = p.ColorsAt(c.Points, c.Values, nil)
	case line.Width < 2*d.Unit:
		line.Color = against(p.Paint.Color)
	default:
		line.Color = colormap.Mix(p.Paint.Color, black, 0.15)
	}
	line.Model = d.raised(lineStorey)
	line.Dash = dashOf(p, line.Width)
	if c.Capped {
		line = d.capped(p, line)
	}
	return line
}

// capped returns straight bars, solid and dark enough to show on their own area, with a stroke across each end.
func (d *dresser) capped(p *stage.Piece, bars scene.Line) scene.Line {
	const halfCap = 4
	bars.Dash = [2]float64{}
	if washed(p) {
		bars.Color = against(p.Paint.Color)
	}
	if !d.flat {
		return bars
	}
	perPixel := geom.V(1/d.model[0][0], 1/d.model[1][1], 0).Scale(1 / d.view.Camera.Scale)
	points := bars.Points
	bars.Points, bars.Colors = append(slices.Clip(points), scene.Break), nil
	for i := 1; i < len(points); i++ {
		along := points[i].Sub(points[i-1])
		if !along.Finite() {
			continue
		}
		across := geom.V(along.Y, along.X, 0).Normalize().Mul(perPixel).Scale(halfCap * d.Unit)
		for _, end := range points[i-1 : i+1] {
			bars.Points = append(bars.Points, end.Sub(across), end.Add(across), scene.Break)
		}
	}
	return bars
}

// graded returns c with more points on each step that spans much of p's ramp.
// The renderer blends the colours at a step's ends, which would pass by those of the map.
func graded(p *stage.Piece, c drawing.Curve) drawing.Curve {
	const few, shades = 1000, 16
	ramp := p.Paint.Ramp
	if ramp == nil || len(c.Points) > few || !p.ByHeight() && c.Values == nil {
		return c
	}
	values := c.Values
	if p.ByHeight() {
		values = list.Map(c.Points, func(v geom.Vector) float64 { return v.Z })
	}
	out := c
	out.Points, out.Values = nil, nil
	for i, to := range c.Points {
		if i > 0 {
			from, rise := c.Points[i-1], values[i]-values[i-1]
			steps := math.Ceil(shades * min(1, math.Abs(rise)/(ramp.High-ramp.Low)))
			for k := 1.0; k < steps; k++ {
				out.Points = append(out.Points, from.Lerp(to, k/steps))
				out.Values = append(out.Values, values[i-1]+rise*k/steps)
			}
		}
		out.Points = append(out.Points, to)
		out.Values = append(out.Values, values[i])
	}
	return out
}

// dashOf returns the dashes that the user chose, or those that tell a piece from an earlier one of its colour.
func dashOf(p *stage.Piece, width float64) [2]float64 {
	round := p.Paint.Series / colormap.FlatColors % 3
	switch {
	case p.Style.Dotted || round == 2 && !p.Style.Dashed:
		return [2]float64{max(1.5, width), 1 + 1.3*width}
	case p.Style.Dashed || round == 1:
		return [2]float64{3 + 2.5*width, 2 + 2*width}
	}
	return [2]float64{}
}

func (d *dresser) addArrows(p *stage.Piece) {
	points := make([]geom.Vector, 0, 3*len(p.Arrows))
	values := make([]float64, 0, 3*len(p.Arrows))
	for _, a := range p.Arrows {
		points = append(points, a.From, a.To, scene.Break)
		values = append(values, a.Value, a.Value, a.Value)
	}
	width := arrowWidth
	if len(p.Arrows) < 10 {
		width = curveWidth
	}
	line := d.line(p, points, faded(p, p.Paint.Color), width)
	if len(p.Surfaces) > 0 && !p.IsPlot() {
		line.Color = against(p.Paint.Color)
	}
	line.Model = d.raised(lineStorey)
	line.Head = arrowHead * math.Sqrt(d.Unit*line.Width/arrowWidth)
	if p.Style.Dashed || p.Style.Dotted {
		line.Dash = dashOf(p, line.Width)
	}
	line.Colors = p.ColorsAt(points, values, nil)
	if p.OnFloor && p.Paint.Own && p.Plot.IsMap() && !filled(p.Plot) {
		line.Color = d.Ink
	} else if p.OnFloor && p.Paint.Own && p.Plot.IsMap() {
		// An arrow on the floor has for its value the height of the map there.
		z := d.Box.Axes[2]
		line.Colors = list.Map(values, func(height float64) color.NRGBA { return inkOn(p.Plot.ColorAtHeight(z.ToPlot(height))) })
	}
	d.addLine(line)
}
