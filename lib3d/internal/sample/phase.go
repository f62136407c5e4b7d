package sample

import (
	"math"

	"example.com/lib3d-kernel/lib3d/geom"
	"example.com/lib3d-kernel/lib3d/numeric/interval"
)

// findStrayPhases returns the cells in which the colour of a complex function is not what the nodes suggest, whatever its modulus does.
// Where bounds cannot show that the phase turns slowly, it is sampled at every pixel: a colour has no height, so nothing smaller shows.
func (v *survey) findStrayPhases() (cells []int) {
	if !v.complex || !v.scouts() || !v.hunts() {
		return nil
	}
	g, samples := v.grid, v.samples
	defer func() { v.samples = samples }() // there are only so many pixels
	if v.analytic {
		return v.straysOfAnalytic()
	}
	cellsPerBound := max(v.scout.phases.Cost(1)/16, 2)
	var search func(b block)
	search = func(b block) {
		switch {
		case v.interrupted() || v.turnsSlowly(b):
		case b.cells() > cellsPerBound:
			first, second := b.halves()
			search(first)
			search(second)
		default:
			for k := range b.cells() {
				if cell := (b.j0+k/(b.i1-b.i0))*g.nu + b.i0 + k%(b.i1-b.i0); v.straysAtSomePixel(cell) {
					cells = append(cells, cell)
				}
			}
		}
	}
	search(g.allCells())
	return cells
}

// turnsSlowly reports whether bounds show that the phase turns little across each cell of a block.
func (v *survey) turnsSlowly(b block) bool {
	const mostTurn = 0.5 // radians
	g := v.grid
	parts := v.scout.phases.Slopes(v.scout.box(geom.P(g.us[b.i0], g.vs[b.j0]), geom.P(g.us[b.i1], g.vs[b.j1])))
	re, im, change := &parts[0], &parts[1], 0.0
	for k, step := range [2]float64{g.us[1] - g.us[0], g.vs[1] - g.vs[0]} {
		change += step * math.Hypot(re.Slopes[k].Magnitude(), im.Slopes[k].Magnitude())
	}
	return re.Value.Continuous() && im.Value.Continuous() && change <= mostTurn*interval.Hypot(re.Value, im.Value).Lo
}

func (v *survey) straysAtSomePixel(cell int) bool {
	g := v.grid
	columns, rows := int(0.8/pixel)/(g.nu-1)+1, int(0.8/pixel)/(g.nv-1)+1
	s, t := scatter(cell) // so that no wave keeps step
	for k := range columns * rows {
		if v.misjudgesAt(g, cell, (float64(k%columns)+s)/float64(columns), (float64(k/columns)+t)/float64(rows)) {
			return true
		}
	}
	return false
}

// straysOfAnalytic needs no bounds, since an analytic function's phase turns along each axis as its modulus grows along the other.
func (v *survey) straysOfAnalytic() (cells []int) {
	g, moduli := v.grid, v.grid.data[0]
	aspect := (g.us[1] - g.us[0]) / (g.vs[1] - g.vs[0])
	for j := range g.nv - 1 {
		for cell := j * g.nu; cell < (j+1)*g.nu-1; cell++ {
			a, b, c, d := moduli[cell], moduli[cell+1], moduli[cell+g.nu], moduli[cell+g.nu+1]
			growth := (math.Abs(b-a)+math.Abs(d-c))/aspect + (math.Abs(c-a)+math.Abs(d-b))*aspect
			if !(growth < (a+b+c+d)/2) && !v.interrupted() && v.straysAtSomePixel(cell) {
				cells = append(cells, cell)
			}
		}
	}
	return cells
}

// isTame reports whether the function is analytic between two places and for some steps round them, with a modulus that keeps
// within a small factor. Cauchy's estimates then leave its logarithm no room for anything that samples a step apart do not show.
func (v *survey) isTame(lo, hi, step geom.Point) bool {
	const reach, mostRatio = 1.25, 16
	if !v.analytic {
		return false
	}
	margin := geom.P(reach, reach).Scale(max(step.X, step.Y))
	s := v.scout.sight(lo.Sub(margin), hi.Add(margin))
	return s.whole && s.columns[0].Hi < mostRatio*s.columns[0].Lo
}
