package sample

import (
	"cmp"
	"context"
	"math"
	"slices"

	"example.com/lib3d-kernel/lib3d/geom"
	"example.com/lib3d-kernel/lib3d/numeric"
)

const (
	volumeCells = 32     // along each side of an implicit surface's first grid
	volumeSpots = 60_000 // the budget: samples between the nodes
	// volumeFlatness is how far an implicit surface's mesh may lie from it, in parts of a cell.
	// Its vertices and normals are exact, so this shows only in outlines.
	volumeFlatness = 0.08
)

// Implicit samples the surface f(x, y, z) = 0 in the box Domain. The mesh is watertight but where the surface
// leaves the box, or meets a place where f is undefined or jumps. It faces the side on which f is positive.
// Limits only say which axes will span the whole domain.
func Implicit(ctx context.Context, f *numeric.Func, o Options) (*Surface, error) {
	if err := o.checkSamples(); err != nil {
		return nil, err
	}
	v, near, err := frameVolume(ctx, f, o)
	if err != nil {
		return nil, err
	}
	if !slices.ContainsFunc(v.values, finite) {
		return nil, ErrUndefined
	}
	c := &carver{volume: v, watch: watch{ctx: ctx}, value: f.Evaluator(), spots: map[uint64]spotSample{}, opened: make([]bool, len(v.values))}
	for _, n := range near {
		c.open(n.cell)
	}
	if o.Samples[0] == 0 {
		c.refine(near)
	}
	e := &extractor{carver: c, uncut: o.Uncut, crossings: map[[2]uint64]int32{}, rims: map[spot]corner{}}
	e.extract()
	if o.Samples[0] == 0 {
		e.restoreCreases()
	}
	var whereErr error
	if o.Where != nil {
		whereErr = e.keepWhere(o.Where.Evaluator())
	}
	s := &Surface{Mesh: e.finish(), Findings: Findings{Extent: o.Limits}}
	if s.Bounds = s.Mesh.Bounds(); len(s.Mesh.Triangles) == 0 {
		s.Notes = append(s.Notes, "no surface was found: the two sides of the equation do not cross in the box (set X, Y and Z to look elsewhere)")
	} else if e.falseCrossings {
		s.Notes = append(s.Notes, "changes of sign at poles and jumps are left out (Uncut draws them)")
	}
	if c.exhausted {
		s.Notes = append(s.Notes, budgetNote)
	}
	return s, cmp.Or(c.failure(), whereErr)
}

// frameVolume samples the domain, and again on a smaller box for as long as the surface fills little of it.
func frameVolume(ctx context.Context, f *numeric.Func, o Options) (*volume, []nearCell, error) {
	if o.Samples[0] != 0 {
		v, err := newVolume(ctx, f, o.Domain, o.Samples, false)
		if err != nil {
			return nil, nil, err
		}
		return v, v.nearCells(0), nil
	}
	for domain, round := o.Domain, 0; ; round++ {
		v, err := newVolume(ctx, f, domain, [3]int{volumeCells + 1, volumeCells + 1, volumeCells + 1}, true)
		if err != nil {
			return nil, nil, err
		}
		near, used := v.nearCells(volumeFlatness), geom.EmptyBox()
		for _, n := range near {
			first := v.spotOf(n.cell)
			used = used.Extend(v.place(first)).Extend(v.place(spot{first[0] + cellSide, first[1] + cellSide, first[2] + cellSide}))
		}
		shares := used.Size().Div(v.box().Size())
		share := max(shares.X, shares.Y, shares.Z) + 2.0/volumeCells
		if len(near) == 0 || share > 0.8 || round == 6 {
			return v, near, nil
		}
		for axis, r := range domain {
			centre, reach := used.Center().Component(axis), share*r.size()/2
			domain[axis] = Range{max(centre-reach, r.Min), min(centre+reach, r.Max)}
		}
	}
}

// A carver divides the tetrahedra of a volume where the surface is curved or may be hidden.
type carver struct {
	*volume
	watch
	value     *numeric.Evaluator
	spots     map[uint64]spotSample
	opened    []bool // for each cell
	cells     []int  // that are opened
	exhausted bool
}

type spotSample struct {
	value float64
	split bool
}

func (c *carver) failure() error { return cmp.Or(c.value.Err(), c.ctx.Err()) }

func (c *carver) at(p geom.Vector) float64 {
	if c.interrupted() {
		return math.NaN()
	}
	return c.value.At(p.X, p.Y, p.Z)
}

func (c *carver) open(cell int) {
	if !c.opened[cell] {
		c.opened[cell], c.cells = true, append(c.cells, cell)
	}
}

func (c *carver) sample(s spot) spotSample {
	known, ok := c.spots[c.key(s)]
	if !ok {
		known.value = c.at(c.place(s))
		c.spots[c.key(s)] = known
	}
	return known
}

func (c *carver) split(s spot) {
	if !c.holds(s) {
		return
	}
	if known := c.sample(s); !known.split {
		c.spots[c.key(s)] = spotSample{known.value, true}
		if s[0]&s[1]&s[2]&(cellSide-1) == cellSide/2 && (s[0]|s[1]|s[2])&(cellSide/2-1) == 0 {
			c.open(c.cellOf(s))
		}
		s.parents(c.split)
	}
}

// leaves visits the undivided parts of t. Those for which visit returns true are divided, and their halves visited.
func (c *carver) leaves(t *tetrahedron, visit func(*tetrahedron) bool) {
	known := c.spots[c.key(t.middle())]
	if !known.split {
		if !visit(t) {
			return
		}
		c.split(t.middle())
		known = c.sample(t.middle())
	}
	first, second := t.halves(known.value)
	c.leaves(&first, visit)
	c.leaves(&second, visit)
}

// refine works down one size at a time, so that the budget is spent evenly.
func (c *carver) refine(near []nearCell) {
	var busy []int
	for _, n := range near {
		if !n.flat {
			busy = append(busy, n.cell)
		}
	}
	for size := int32(cellSide); size > cellSide/64 && len(busy) > 0; size /= 2 {
		// Each halving of a whole surface takes four times the samples of the one before.
		if size == cellSide && len(busy) > volumeSpots/4 || len(c.spots) > volumeSpots/2 {
			c.exhausted = size == cellSide
			return
		}
		busy = slices.DeleteFunc(busy, func(cell int) bool {
			divided := false
			c.tetrahedra(cell, func(t *tetrahedron) {
				c.leaves(t, func(t *tetrahedron) bool {
					if t.size != size || len(c.spots) > 2*volumeSpots {
						divided = divided || t.size < size
						return false
					}
					needed := c.needsSplit(t)
					divided = divided || needed
					return needed
				})
			})
			return !divided || c.failure() != nil
		})
	}
}

func (c *carver) needsSplit(t *tetrahedron) bool {
	lo, hi, defined := math.Inf(1), math.Inf(-1), 0
	for _, value := range t.values {
		if finite(value) {
			lo, hi, defined = smallest(lo, value), largest(hi, value), defined+1
		}
	}
	scale, gap := float64(t.size)/cellSide, largest(lo, -hi)
	if defined < 4 {
		return defined > 0 && t.size > cellSide/4 && gap < largest(hi-lo, c.typical*scale)
	}
	if gap > 2*(hi-lo) && t.size < cellSide {
		return false
	}
	bow, inverseBow := 0.0, 0.0
	for _, edge := range tetrahedronEdges {
		a, b, m := t.values[edge[0]], t.values[edge[1]], c.sample(t.corners[edge[0]].halfway(t.corners[edge[1]])).value
		bow, inverseBow = largest(math.Abs((a+b)/2-m), bow), max(math.Abs((1/a+1/b)/2-1/m), inverseBow)
	}
	nearest := min(math.Abs(t.values[0]), math.Abs(t.values[1]), math.Abs(t.values[2]), math.Abs(t.values[3]))
	if gap > 1.5*bow || inverseBow*nearest < 0.15 && bow > 0.3*nearest { // far from zero, or a pole, whose reciprocal is smooth
		return false
	}
	// Where the slope vanishes the surface may pinch to a point, and only fine steps show whether its parts meet.
	pinched := hi-lo < 2*c.typical*scale*scale && bow > (hi-lo)/6
	return pinched || t.size > cellSide/4 && bow*scale > volumeFlatness*(hi-lo)
}
