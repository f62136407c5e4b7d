package recipe

import (
	"cmp"
	"errors"
	"fmt"
	"image/color"
	"math"
	"slices"

	"example.com/lib3d-kernel/lib3d/geom"
	"example.com/lib3d-kernel/lib3d/internal/drawing"
	"example.com/lib3d-kernel/lib3d/internal/phrase"
	"example.com/lib3d-kernel/lib3d/internal/scale"
)

// RiemannSum names the reading of the boxes that Riemann draws.
const RiemannSum = "Riemann sum"

// maxOutlined is the most boxes each way whose edges leave room to see their faces.
const maxOutlined = 50

var boxColor = color.NRGBA{0xff, 0xb0, 0x5c, 255}

// A partition is a grid of cells over a graph's variables, with a height on each.
type partition struct {
	plan          geom.Rect
	columns, rows int
	polar         bool      // the variables are r and theta
	heights       []float64 // row by row; NaN where a cell has no box
	sum           float64
	undefined     int // the cells at whose point the function has no value, though Where keeps it
}

// corner returns the variables at a node of the grid, or between its nodes.
func (p *partition) corner(column, row float64) geom.Point {
	share := geom.P(column/float64(p.columns), row/float64(p.rows))
	return geom.P(p.plan.Min.X*(1-share.X)+p.plan.Max.X*share.X, p.plan.Min.Y*(1-share.Y)+p.plan.Max.Y*share.Y)
}

// place returns the point at a height above some values of the variables.
func (p *partition) place(at geom.Point, z float64) geom.Vector {
	if p.polar {
		sin, cos := math.Sincos(at.Y)
		return geom.V(at.X*cos, at.X*sin, z)
	}
	return geom.V(at.X, at.Y, z)
}

// area returns that of a cell, or on a flat graph its width.
func (p *partition) area(cell geom.Rect) float64 {
	if p.polar {
		return (cell.Max.X*math.Abs(cell.Max.X) - cell.Min.X*math.Abs(cell.Min.X)) / 2 * cell.Size().Y
	}
	return p.plan.Size().X / float64(p.columns) * cmp.Or(p.plan.Size().Y/float64(p.rows), 1)
}

// Riemann returns boxes from zero to a graph, or with one count rectangles to a flat graph, and their sum.
func Riemann(counts []int) Part {
	p := Part{Style: drawing.Style{Color: &boxColor}, above: len(counts) == 2, counts: counts}
	if len(counts) == 1 {
		p.Style.Color = &orange
	}
	p.draw = sampledBy(counts, middleRule)
	return p
}

// SampleAt chooses the point of each cell that gives its height, in the layer's newest Riemann sum. It reports whether there is one.
func (l *Layer) SampleAt(name string) (found bool, err error) {
	for i, p := range slices.Backward(l.parts) {
		if p.counts == nil {
			continue
		}
		rule, err := sampleRuleNamed(name, len(p.counts))
		l.edit(i, func(p *Part) { p.draw = sampledBy(p.counts, rule) })
		l.forget(func(k int, _ *Part) bool { return k == i || l.CallsGo() })
		return true, err
	}
	return false, nil
}

func sampledBy(counts []int, rule sampleRule) func(*job, *drawing.Drawing) (*drawing.Drawing, error) {
	return func(j *job, plot *drawing.Drawing) (*drawing.Drawing, error) {
		p := &partition{plan: j.shownPlan(plot), columns: counts[0], rows: counts[len(counts)-1], polar: j.recipe.polar}
		if len(counts) == 1 {
			p.plan.Min.Y, p.plan.Max.Y, p.rows = 0, 0, 1
		}
		if p.polar {
			c := j.form(plot).charts[0]
			lo, hi := c.within(geom.Vector{}), c.within(geom.V(1, 1, 0))
			p.plan = geom.Rect{Min: geom.P(lo.X, lo.Y), Max: geom.P(hi.X, hi.Y)}
		}
		if err := j.sampleCells(p, rule); err != nil {
			return nil, err
		}
		var d *drawing.Drawing
		if len(counts) == 1 {
			d = j.drawStrips(p)
		} else {
			d = p.drawBoxes()
		}
		d.Reading = &drawing.Reading{Name: RiemannSum, Value: p.sum}
		if p.undefined > 0 {
			d.Notes = append(d.Notes, fmt.Sprintf("the Riemann sum leaves out %s at whose sample point the function is undefined", phrase.Count(p.undefined, "cell")))
		}
		return d, nil
	}
}

// sampleCells finds the heights and their sum.
func (j *job) sampleCells(p *partition, rule sampleRule) error {
	s := j.newCellSampler(p)
	p.heights = make([]float64, p.columns*p.rows)
	var size float64
	for k := range p.heights {
		if k%256 == 0 && j.ctx.Err() != nil {
			break
		}
		column, row := float64(k%p.columns), float64(k/p.columns)
		height, kept := s.at(p.corner(column+rule.share.X, row+rule.share.Y))
		cell := geom.Rect{Min: p.corner(column, row), Max: p.corner(column+1, row+1)}
		if rule.extreme != 0 {
			height, kept = s.extreme(cell, rule.extreme), false
			if math.IsInf(height, 0) {
				return errors.New("SampleAt: the function is unbounded on a cell, so it has no upper or lower sum")
			}
		}
		if scale.Finite(height) {
			p.sum += height * p.area(cell)
			size += math.Abs(height * p.area(cell))
		} else if kept {
			p.undefined++
		}
		p.heights[k] = height + (height - height) // an infinite one gets no box
	}
	if math.Abs(p.sum) < 1e-14*size {
		p.sum = 0 // and not its rounding
	}
	return cmp.Or(s.failure(), j.ctx.Err())
}

// drawStrips returns the rectangles of a flat graph's sum. Those below zero have the opposite colour.
func (j *job) drawStrips(p *partition) *drawing.Drawing {
	var above, below []geom.Rect
	for k, height := range p.heights {
		bar := geom.Rect{Min: p.corner(float64(k), 0), Max: geom.P(p.corner(float64(k+1), 0).X, height)}
		if height < 0 && !j.Scales[1].Log {
			below = append(below, bar)
		} else if !math.IsNaN(height) {
			above = append(above, bar)
		}
	}
	const opacity = 0.55
	outlined := p.columns <= 4*maxOutlined
	d := j.drawRectangles(above, opacity, outlined)
	if below != nil {
		negative := j.drawRectangles(below, opacity, outlined)
		negative.Surfaces[0].Opposite = true
		for i := range negative.Curves {
			negative.Curves[i].Opposite = true
		}
		d.Surfaces, d.Curves = append(d.Surfaces, negative.Surfaces...), append(d.Curves, negative.Curves...)
	}
	return d
}
