package sample

import (
	"math"
	"slices"
)

// A blemish is a node near which the grid's samples do not look like those of a smooth function.
type blemish struct {
	node, column int
	size         float64 // of the fourth difference; infinite beside an undefined node
}

// blemishes finds the nodes at which a fourth difference is not small beside the second differences that
// make it up. No smooth function that the grid resolves has any, at any scale; a jump, a crease or a pole has.
// Floor gives the size, for each column, below which none is wanted.
func (g *grid) blemishes(floor func(column int) float64) []blemish {
	found := make([][]blemish, g.bands().count())
	g.bands().all(func(band, from, to int) {
		for column := range g.columns() {
			for j, floor := from, floor(column); j < to; j++ {
				found[band] = g.scanRow(found[band], column, j, floor)
			}
		}
	})
	return slices.Concat(found...)
}

func (g *grid) scanRow(found []blemish, column, j int, floor float64) []blemish {
	values, nu := g.data[column], g.nu
	row := values[j*nu:][:nu]
	examine := func(i int) { found = g.appendBlemish(found, column, i, j, floor) }
	if nu < 5 || g.nv < 5 {
		for i := range nu {
			examine(i)
		}
		return found
	}
	first := (min(max(j, 2), g.nv-3) - 2) * nu
	r0, r1, r2, r3, r4 := values[first:][:nu], values[first+nu:][:nu], values[first+2*nu:][:nu], values[first+3*nu:][:nu], values[first+4*nu:][:nu]
	examine(0)
	examine(1)
	a, b, c, d := row[0], row[1], row[2], row[3]
	for i := 2; i < nu-2; i++ {
		e := row[i+2]
		along, across := a+e-4*(b+d)+6*c, r0[i]+r4[i]-4*(r1[i]+r3[i])+6*r2[i]
		if !(along <= floor && along >= -floor && across <= floor && across >= -floor) {
			examine(i)
		}
		a, b, c, d = b, c, d, e
	}
	examine(nu - 2)
	examine(nu - 1)
	return found
}

// appendBlemish appends that of one node, if it has one above floor.
func (g *grid) appendBlemish(found []blemish, column, i, j int, floor float64) []blemish {
	values := g.data[column]
	if !finite(values[j*g.nu+i]) {
		return found
	}
	along, across := g.roughness(values[j*g.nu:], i, 1, g.nu), g.roughness(values[i:], j, g.nu, g.nv)
	if size := max(along, across); size > floor {
		return append(found, blemish{j*g.nu + i, column, size})
	}
	return found
}

// roughness returns the fourth difference round sample i of a line of count samples, or zero if it is in keeping with a smooth function.
func (g *grid) roughness(line []float64, i, stride, count int) float64 {
	if count == 1 {
		return 0
	}
	if count < 5 { // too few samples to tell
		return math.MaxFloat64
	}
	line = line[(min(max(i, 2), count-3)-2)*stride:]
	a, b, c, d, e := line[0], line[stride], line[2*stride], line[3*stride], line[4*stride]
	left, middle, right := a-2*b+c, b-2*c+d, c-2*d+e
	fourth := math.Abs(left - 2*middle + right)
	if !finite(fourth) {
		return math.Inf(1)
	}
	ratio := 0.25
	if !g.adaptive() { // where speed was asked for, at the price of missing a jump that is small beside the curvature
		ratio = 0.6
	}
	second := largest(math.Abs(left), largest(math.Abs(middle), math.Abs(right)))
	if fourth <= ratio*second+1e-12*(math.Abs(a)+math.Abs(c)+math.Abs(e)) {
		return 0
	}
	return fourth
}

// unitOf returns what one unit of a column measures in the view.
func (f *field) unitOf(column int) float64 {
	if column >= f.coordinates() {
		return phaseWeight
	}
	return f.unit.Component(axisOf[column])
}

// erratic reports whether the function gives different values when asked twice, as one that adds random noise does.
func (f *field) erratic(g *grid, blemishes []blemish) bool {
	for k := 0; k < len(blemishes) && !g.pure(); k += 1 + len(blemishes)/4 {
		if uv := g.node(blemishes[k].node).uv; f.gap(f.at(uv), f.at(uv)) > leastJump/16 {
			return true
		}
	}
	return false
}

// holdsOnlyRounding reports whether all values are a few units in the last place of ordinary numbers,
// as those of sin²x + cos²x − 1 are. The values of a function that is merely tiny have all their digits.
func (g *grid) holdsOnlyRounding() bool {
	return g.columns() == 1 && !slices.ContainsFunc(g.data[0], func(z float64) bool {
		return !(math.Abs(z) < 1e-12) || z*0x1p64 != math.Trunc(z*0x1p64)
	}) && slices.ContainsFunc(g.data[0], func(z float64) bool { return z != g.data[0][0] })
}
