package sample

import (
	"cmp"
	"math"
	"slices"
)

// blips returns up to 16 nodes that stand out, however faintly, from a smooth background: each may be the foot
// of a peak between the nodes. An eighth difference leaves almost nothing of the background.
func (g *grid) blips() []int {
	const most, apart = 16, 6
	type blip struct {
		node int
		size float64
	}
	var found []blip
	for _, values := range g.data[:g.coordinates()] {
		sizes := make([]float64, g.nodes())
		g.bands().all(func(_, from, to int) {
			for j := from; j < to; j++ {
				eighthDifferences(sizes[j*g.nu:][:g.nu], values[j*g.nu:][:g.nu])
			}
		})
		for node, size := range sizes {
			i, j, alone := node%g.nu, node/g.nu, size > 0
			for _, step := range [4][2]int{{-apart, 0}, {apart, 0}, {0, -apart}, {0, apart}} {
				if i, j := i+step[0], j+step[1]; alone && i >= 0 && i < g.nu && j >= 0 && j < g.nv {
					alone = sizes[j*g.nu+i] < size/16
				}
			}
			if alone {
				g.around(node, func(neighbour int) { alone = alone && sizes[neighbour] <= size })
			}
			if alone {
				found = append(found, blip{node, size})
			}
		}
	}
	slices.SortStableFunc(found, func(a, b blip) int { return cmp.Compare(b.size, a.size) })
	nodes := make([]int, min(len(found), most))
	for k := range nodes {
		nodes[k] = found[k].node
	}
	return nodes
}

// eighthDifferences sets the size of each that is above rounding error. The four at each end stay zero.
func eighthDifferences(sizes, row []float64) {
	for i := 4; i < len(row)-4; i++ {
		r := row[i-4 : i+5]
		size := math.Abs(r[0] + r[8] - 8*(r[1]+r[7]) + 28*(r[2]+r[6]) - 56*(r[3]+r[5]) + 70*r[4])
		if size > 1e-12*(math.Abs(r[0])+math.Abs(r[4])+math.Abs(r[8])) {
			sizes[i] = size
		}
	}
}
