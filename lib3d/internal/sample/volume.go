package sample

import (
	"context"
	"math"
	"slices"

	"example.com/lib3d-kernel/lib3d/geom"
	"example.com/lib3d-kernel/lib3d/numeric"
)

// A volume is a grid of samples of a function of x, y and z. Cells are numbered like their first nodes.
type volume struct {
	domain  [3]Range
	steps   [3][]float64
	strides [3]int
	values  []float64
	typical float64 // change from one node to the next
}

// newVolume samples f on a grid. An uneven grid keeps its middle and its ends, but its other planes avoid
// round numbers and each other's diagonals, where surfaces tend to lie and would pass through nodes.
func newVolume(ctx context.Context, f *numeric.Func, domain [3]Range, counts [3]int, uneven bool) (*volume, error) {
	layer := counts[0] * counts[1]
	v := &volume{domain: domain, strides: [3]int{1, counts[0], layer}, values: make([]float64, layer*counts[2])}
	for axis, r := range domain {
		v.steps[axis] = r.steps(counts[axis])
		for k := 0; uneven && k < counts[axis]; k++ {
			t := 2*float64(k)/float64(counts[axis]-1) - 1
			v.steps[axis][k] -= [3]float64{0.0071, 0.0113, 0.0167}[axis] * t * (1 - t*t) * r.size()
		}
	}
	err := bandsOf(counts[2], layer).sample(ctx, f.Pure(), func(_, from, to int) error {
		ev := f.Evaluator()
		for k := from; k < to; k++ {
			if err := ev.Grid(v.steps[0], v.steps[1], v.steps[2][k], [][]float64{v.values[k*layer:][:layer]}); err != nil {
				return err
			}
		}
		return nil
	})
	var changes quantiles
	for k := range 256 {
		share, _ := scatter(k)
		node := int(share * float64(len(v.values)-layer))
		if change := math.Abs(v.values[node]-v.values[node+layer]) + math.Abs(v.values[node]-v.values[node+1+k%2*(counts[0]-1)]); change > 0 && finite(change) {
			changes = append(changes, change)
		}
	}
	slices.Sort(changes)
	v.typical = changes.middle(0.25).Min
	return v, err
}

func (v *volume) spotOf(node int) spot {
	return spot{int32(node%v.strides[1]) * cellSide, int32(node%v.strides[2]/v.strides[1]) * cellSide, int32(node/v.strides[2]) * cellSide}
}

// cellOf returns the cell that holds s, or the node that s is.
func (v *volume) cellOf(s spot) int {
	return int(s[0]/cellSide) + int(s[1]/cellSide)*v.strides[1] + int(s[2]/cellSide)*v.strides[2]
}

// key numbers the spots, since maps are fastest with such keys.
func (v *volume) key(s spot) uint64 {
	return uint64(s[0]) + cellSide*(uint64(s[1])*uint64(v.strides[1])+cellSide*uint64(s[2])*uint64(v.strides[2]))
}

func (v *volume) holds(s spot) bool {
	for axis, at := range s {
		if at < 0 || int(at) > (len(v.steps[axis])-1)*cellSide {
			return false
		}
	}
	return true
}

func (v *volume) place(s spot) geom.Vector {
	return geom.V(coordinate(v.steps[0], s[0]), coordinate(v.steps[1], s[1]), coordinate(v.steps[2], s[2]))
}

func (v *volume) box() geom.Box { return boxOfRanges(v.domain) }

func boxOfRanges(r [3]Range) geom.Box {
	return geom.Box{Min: geom.V(r[0].Min, r[1].Min, r[2].Min), Max: geom.V(r[0].Max, r[1].Max, r[2].Max)}
}

func (v *volume) tetrahedra(cell int, visit func(*tetrahedron)) {
	t := tetrahedron{spine: 3, size: cellSide}
	t.corners[0], t.values[0] = v.spotOf(cell), v.values[cell]
	for _, path := range cubePaths {
		node := cell
		for k, axis := range path {
			node += v.strides[axis]
			t.corners[k+1], t.values[k+1] = t.corners[k].moved(axis, cellSide), v.values[node]
		}
		visit(&t)
	}
}

// A nearCell is one through which the surface may pass.
type nearCell struct {
	cell int
	// flat says that the function is so nearly linear there that its corners tell all.
	flat bool
}

// nearCells returns the cells in which the function changes sign, or bends enough that it might.
// A flat cell's surface lies within some part of its side of a plane.
func (v *volume) nearCells(part float64) []nearCell {
	nx, ny, nz := len(v.steps[0]), len(v.steps[1]), len(v.steps[2])
	layers := bandsOf(nz-1, nx*ny)
	found := make([][]nearCell, layers.count())
	layers.all(func(band, from, to int) {
		for k := from; k < to; k++ {
			for j := range ny - 1 {
				for i := range nx - 1 {
					if near, flat := v.judgeCell([3]int{i, j, k}, part); near {
						found[band] = append(found[band], nearCell{i + j*nx + k*nx*ny, flat})
					}
				}
			}
		}
	})
	return slices.Concat(found...)
}

func (v *volume) judgeCell(at [3]int, part float64) (near, flat bool) {
	cell, y, z := at[0]+at[1]*v.strides[1]+at[2]*v.strides[2], v.strides[1], v.strides[2]
	lo, hi, defined := math.Inf(1), math.Inf(-1), 0
	for _, offset := range [8]int{0, 1, y, y + 1, z, z + 1, z + y, z + y + 1} {
		if value := v.values[cell+offset]; finite(value) {
			lo, hi, defined = smallest(lo, value), largest(hi, value), defined+1
		}
	}
	gap := largest(lo, -hi) // from zero
	if defined < 8 {
		return defined > 0 && gap < 2*largest(hi-lo, v.typical), false
	}
	if gap > 0 && part == 0 {
		return false, false
	}
	bow := 0.0
	for axis, stride := range v.strides {
		if count := len(v.steps[axis]); count > 2 {
			low := cell + (max(at[axis], 1)-at[axis])*stride
			high := cell + 1 + y + z + (min(at[axis]+1, count-2)-at[axis]-1)*stride
			second := func(node int) float64 {
				return math.Abs(v.values[node-stride] - 2*v.values[node] + v.values[node+stride])
			}
			next := v.strides[(axis+1)%3]
			twist := v.values[cell] + v.values[cell+stride+next] - v.values[cell+stride] - v.values[cell+next]
			bow += (largest(second(low), second(high)) + math.Abs(twist)) / 8
		}
	}
	if !finite(bow) {
		return gap < hi-lo, false
	}
	return gap <= 0 || gap < 3*bow, bow < part*(hi-lo)/1.5
}
