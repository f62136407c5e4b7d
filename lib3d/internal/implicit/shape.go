package implicit

import (
	"iter"
	"math/bits"
	"sync"

	"example.com/lib3d-kernel/lib3d/numeric"
	"example.com/lib3d-kernel/lib3d/numeric/symbolic"
)

// A mask is a set of a shape's fields.
type mask = uint64

// How many fields there may be: a bit of a mask each, with room for two rims and a factor's margin.
const (
	mostFields = 64
	mostOwn    = 44
	mostWhere  = 16
)

func members(m mask) iter.Seq[int] {
	return func(yield func(int) bool) {
		for m != 0 && yield(bits.TrailingZeros64(m)) {
			m &= m - 1
		}
	}
}

// A field is a function that holds where it is at most zero. It fails where it is undefined.
type field struct {
	f *numeric.Func
	// rim says that the field is not f itself, but −1 where f is defined and 1 elsewhere.
	rim      bool
	gradient func() *numeric.Func // nil unless it is exact
}

// A shape is the border of the place where some fields hold, or the part of that where others do.
// The cut goes through the fields in order, so rims come first: the rest are then cut only where they are defined.
type shape struct {
	fields       []field
	inside, keep symbolic.Logic
	rims, border mask // border has the fields whose zeros are drawn
	// solid closes the shape at the walls of the box, and at jumps and rims.
	solid bool
	// facing, if not nil, is negative where the shape is to be turned inside out.
	facing *numeric.Func
}

func whole(f *numeric.Func) numeric.Set {
	return numeric.Set{Margins: []*numeric.Func{f}, Logic: symbolic.Logic{Margins: 1}}
}

// surfaceOf returns the zeros of a factor, which are the border of a set.
func surfaceOf(factor numeric.Factor, below numeric.Set, where *numeric.Func) *shape {
	s := &shape{facing: factor.Rest}
	for _, f := range []*numeric.Func{factor.Zero, factor.Rest} {
		if f != nil && !alwaysDefined(f) {
			s.fields = append(s.fields, field{f: f, rim: true})
		}
	}
	s.rims = s.all()
	s.inside = s.add(below)
	s.border = s.all() &^ s.rims
	s.keep.Margins = s.rims
	if factor.Margin != nil {
		s.keep.Parts = append(s.keep.Parts, s.add(whole(factor.Margin)))
	}
	if where != nil {
		s.keep.Parts = append(s.keep.Parts, s.add(where.Set(mostWhere)))
	}
	return s
}

func solidOf(condition, where *numeric.Func) *shape {
	s := &shape{solid: true}
	s.inside = s.add(condition.Set(mostOwn))
	if where != nil {
		s.inside = symbolic.Logic{Parts: []symbolic.Logic{s.inside, s.add(where.Set(mostWhere))}}
	}
	s.border = s.all()
	return s
}

func alwaysDefined(f *numeric.Func) bool {
	b := f.Bounder()
	return b != nil && !b.Values(boxOf(vastBox))[0].MayBeUndefined()
}

// add makes fields of a set's margins, and returns its logic in terms of them.
func (s *shape) add(set numeric.Set) symbolic.Logic {
	first := len(s.fields)
	for _, margin := range set.Margins {
		f := field{f: margin}
		if margin.Bounded() {
			f.gradient = sync.OnceValue(margin.Gradient)
		}
		s.fields = append(s.fields, f)
	}
	return set.Logic.Shifted(first)
}

func (s *shape) all() mask { return 1<<len(s.fields) - 1 }

// guessed reports whether some field whose zeros are drawn has no bounds.
func (s *shape) guessed() bool {
	for k := range members(s.border) {
		if s.fields[k].gradient == nil {
			return true
		}
	}
	return false
}

// signs are the fields that are known to hold, and to fail, at a point or throughout a box.
type signs struct{ below, above mask }

// mayFill reports whether a place with some signs may have part of a solid in it, or part of a surface.
func (s *shape) mayFill(known signs) bool {
	return s.inside.Holds(^known.above) && s.keep.Holds(^known.above) && (s.solid || !s.inside.Holds(known.below))
}

// mayBorder reports whether a place with some signs may have part of the mesh in it.
func (s *shape) mayBorder(known signs, atWall bool) bool {
	return s.mayFill(known) && (atWall || !s.inside.Holds(known.below))
}
