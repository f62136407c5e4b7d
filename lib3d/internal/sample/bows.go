package sample

import (
	"math"
	"slices"

	"example.com/lib3d-kernel/lib3d/geom"
)

// bow returns about how far the function lies from the two triangles of a cell, from the second differences at its corners.
func (f *field) bow(g *grid, i, j int) float64 {
	var one [1]float64
	f.findBows(one[:], g, i, j)
	return one[0]
}

// findBows fills bows with those of the cells in row j, from some column on.
func (f *field) findBows(bows []float64, g *grid, from, j int) {
	clear(bows)
	above := min(j+1, g.nv-1)
	for column, values := range g.data[:g.columns()] {
		row := func(j int) []float64 { return values[j*g.nu:][:g.nu] }
		rowsRound := func(j int) (_, _, _ []float64) {
			before, at, after := threeRound(j, g.nv)
			return row(before), row(at), row(after)
		}
		low, high, unit := row(j), row(above), f.unitOf(column)/8
		low0, low1, low2 := rowsRound(j)
		high0, high1, high2 := rowsRound(above)
		for k, worst := range bows {
			i := from + k
			a, b, c := threeRound(i, g.nu)
			p, q, r := threeRound(i+1, g.nu)
			along := (low[a] - 2*low[b] + low[c] + (high[p] - 2*high[q] + high[r])) / 2
			across := (low0[i] - 2*low1[i] + low2[i] + (high0[i+1] - 2*high1[i+1] + high2[i+1])) / 2
			twist := low[i] + high[i+1] - low[i+1] - high[i]
			bow := largest(math.Abs(along+across+2*twist), largest(math.Abs(along), math.Abs(across)))
			bows[k] = largest(worst, bow*unit)
		}
	}
}

// threeRound returns the places of the second difference nearest to one of count places. If there are too few, they are one place.
func threeRound(at, count int) (before, middle, after int) {
	if count < 3 {
		return at, at, at
	}
	at = min(max(at, 1), count-2)
	return at - 1, at, at + 1
}

// curved returns the curved cells, which it finds once for each view.
func (v *survey) curved() []int {
	if v.calm && !v.bowed && !v.complex {
		return nil
	}
	if v.curvedIn != v.view {
		v.curvedIn, v.curvedOnes = v.view, v.curvedCells()
	}
	return v.curvedOnes
}

// curvedCells returns the cells in view whose two triangles may be too far from the function.
func (v *survey) curvedCells() []int {
	g := v.grid
	found := make([][]int, g.bands().count())
	g.bands().all(func(band, from, to int) {
		bows := make([]float64, g.nu-1)
		for j := from; j < min(to, g.nv-1); j++ {
			v.findBows(bows, g, 0, j)
			for i, bow := range bows {
				if bow > flatness && bow > flatness*v.steepness(i, j) && v.shows(i, j, bow) {
					found[band] = append(found[band], j*g.nu+i)
				}
			}
		}
	})
	return slices.Concat(found...)
}

// steepness returns how many times smaller an error in height looks on a cell, for its slope. It allows up to 4.
func (v *survey) steepness(i, j int) float64 {
	if v.columns() > 1 {
		return 1
	}
	g := v.grid
	z := g.data[0][j*g.nu+i:]
	rise := func(a, b float64, steps int) float64 {
		return max(min(a, b), -max(a, b), 0) * v.unit.Z * float64(steps)
	}
	dx, dy := rise(z[1]-z[0], z[g.nu+1]-z[g.nu], g.nu-1), rise(z[g.nu]-z[0], z[g.nu+1]-z[1], g.nv-1)
	return min(math.Sqrt(1+dx*dx+dy*dy), 4)
}

// shows reports whether a cell, which may bow out by so much, can reach into view.
func (v *survey) shows(i, j int, bow float64) bool {
	for _, p := range [4]point{v.grid.at(i, j), v.grid.at(i+1, j+1), v.grid.at(i+1, j), v.grid.at(i, j+1)} {
		if v.size(p.at.Sub(v.shown(p.at)), geom.Point{}) < 8*bow {
			return true
		}
	}
	return false
}
