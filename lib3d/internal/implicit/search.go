package implicit

import (
	"context"
	"math/bits"
	"slices"
)

// A cube is a block of cells, a cell, or a part of one. Its size is that of the search's level.
type cube struct {
	first spot
	known signs
}

// The budget: how many cubes may be meshed, and how many of one size judged, if bounds are known and if they are guessed.
const (
	mostLeaves  = 200_000
	mostGuessed = 80_000
)

// A survey is what the search has found.
type survey struct {
	*lattice
	cells   []spot // in which the shape may lie; some come more than once
	splits  table  // the spots that are corners of tetrahedra, but not of cells
	folds   mask   // the fields that may turn back between two corners
	creases mask   // those of them whose gradients may jump
	// doubts are the smallest cubes, of side doubtSide, whose contents are still not known.
	doubts    []spot
	doubtSide int32
	leaves    int
	leaps     bool
	exhausted bool
}

// search works down one size at a time, so that the budget is spent evenly.
func (s *shape) search(ctx context.Context, l *lattice, uncut bool) (*survey, error) {
	v := &survey{lattice: l}
	j := newJury(ctx, s, l, uncut)
	size := int32(cellSide) << bits.Len(uint(slices.Max(l.counts[:])-1))
	doubted := 0
	for cubes := []cube{{}}; len(cubes) > 0; size /= 2 {
		verdicts, err := j.judgeAll(cubes, size)
		if err != nil {
			return nil, err
		}
		var counts [kinds]int
		for _, verdict := range verdicts {
			counts[verdict.kind]++
		}
		growth, err := j.growth(cubes, verdicts, size, j.budget-v.leaves)
		if err != nil {
			return nil, err
		}
		halved := v.choose(counts, doubted, size, growth, j.budget)
		doubted = counts[doubtful]
		var next []cube
		for i, verdict := range verdicts {
			switch c := cubes[i]; {
			case verdict.kind == empty:
			case halved[verdict.kind]:
				next = l.appendEighths(next, c, size)
			default:
				v.settle(c, size, verdict)
			}
		}
		cubes = next
	}
	return v, nil
}

// choose says which kinds of cube to halve, given how many there are of each and how many were in doubt a size before.
// Each that is halved is expected to leave growth eighths to mesh.
func (v *survey) choose(counts [kinds]int, doubted int, size int32, growth, budget int) (halved [kinds]bool) {
	if size > cellSide || v.fixed {
		halved[doubtful] = size > cellSide
		return halved
	}
	// There are few such cubes along a curve, and too many on a sheet.
	halved[edged] = size == cellSide && counts[edged] < 64*usualCells
	halved[broken] = size > pixelSide && counts[broken] < budget/64
	// A tube about a pixel wide shows as a curve of bent sheets, and is worth smaller cubes.
	tube := size > pixelSide/4 && 2*counts[curved] > counts[doubtful] && counts[curved]+counts[doubtful] < budget/20
	halved[curved] = size > pixelSide || tube
	// The cubes round a tip are as many at each size, and only very small ones show whether its parts meet.
	few := counts[doubtful] < budget/400 || counts[doubtful] < budget/10 && 2*counts[doubtful] < 3*doubted
	halved[doubtful] = size > pixelSide || tube || size > finestSide && few
	for _, k := range []kind{edged, broken, curved, doubtful} {
		leaves, eighths := v.leaves, 0
		for other := flat; other < kinds; other++ {
			if halved[other] {
				leaves += growth * counts[other]
				eighths += 8 * counts[other]
			} else {
				leaves += counts[other]
			}
		}
		if max(leaves, eighths) > budget && halved[k] && counts[k] > 0 {
			halved[k] = false
			v.exhausted = v.exhausted || k == doubtful && size > pixelSide || k == curved && size == cellSide
		}
	}
	return halved
}

func (l *lattice) appendEighths(cubes []cube, c cube, size int32) []cube {
	for i := range int32(8) {
		first := spot{c.first[0] + i&1*size/2, c.first[1] + i>>1&1*size/2, c.first[2] + i>>2*size/2}
		if l.holds(first.plus(1)) {
			cubes = append(cubes, cube{first, c.known})
		}
	}
	return cubes
}

// settle has a cube meshed with tetrahedra of its own size, or smaller.
func (v *survey) settle(c cube, size int32, verdict verdict) {
	v.leaps = v.leaps || verdict.leaps
	if verdict.kind == broken {
		return
	}
	v.leaves++
	v.folds |= verdict.folds
	v.creases |= verdict.creases
	cell := spot{c.first[0] &^ (cellSide - 1), c.first[1] &^ (cellSide - 1), c.first[2] &^ (cellSide - 1)}
	if len(v.cells) == 0 || v.cells[len(v.cells)-1] != cell {
		v.cells = append(v.cells, cell)
	}
	c.first.plus(size / 2).parents(v.split)
	if verdict.kind == doubtful && size <= pixelSide {
		v.doubts, v.doubtSide = append(v.doubts, c.first), size
	}
}

func (v *survey) split(s spot) {
	if v.holds(s) && v.splits.add(v.key(s)) {
		s.parents(v.split)
	}
}
