package symbolic

import (
	"math"
	"slices"

	"example.com/lib3d-kernel/lib3d/numeric/interval"
	"example.com/lib3d-kernel/lib3d/numeric/vm"
)

// A Program bounds some plain terms over a box. It is safe for concurrent use; each goroutine takes a [Runner].
type Program struct {
	start   []span   // by slot: the inputs, then constants and results
	words   []uint64 // by slot: the bits of an integer that is known
	steps   []step
	outputs []int32
	// healed has, for each output, the switches across which it is continuous after all.
	healed []interval.Doubts
}

// A step computes one slot.
type step struct {
	op         vm.Op
	d, a, b, c int32
	bound      func(a, b span) span // unless op is one of the commonest
	whole      *wholeRule           // if the result is an integer
	// mark is the doubt that stands for this step's own jump, if it is a switch.
	mark interval.Doubts
}

// square stands for a product of a term with itself.
const square = vm.Mul

const mostInputs = 3

// Bounds returns the program for some plain terms.
func Bounds(graph *vm.Graph, outputs []vm.Reg) *Program {
	c, _ := compile(algebra{graph}, outputs)
	c.heal(outputs)
	return &c.Program
}

// Size returns how many steps p takes.
func (p *Program) Size() int { return len(p.steps) }

type compiler struct {
	Program
	algebra
	// floats and wholes have the slots of terms. Only a constant can be in both.
	floats, wholes map[term]int32
	terms          []term // by step
	refused        bool
}

func compile(g algebra, outputs []term) (*compiler, bool) {
	c := &compiler{algebra: g, floats: map[term]int32{}, wholes: map[term]int32{}}
	for range mostInputs {
		c.newSlot(span{}, 0)
	}
	for _, a := range outputs {
		c.outputs = append(c.outputs, c.slot(a, false))
	}
	return c, !c.refused
}

func (c *compiler) newSlot(start span, word uint64) int32 {
	c.start, c.words = append(c.start, start), append(c.words, word)
	return int32(len(c.start) - 1)
}

func (c *compiler) slot(a term, whole bool) int32 {
	slots := c.floats
	if whole {
		slots = c.wholes
	}
	slot, ok := slots[a]
	if !ok {
		slot = c.compute(a, whole)
		slots[a] = slot
	}
	return slot
}

func (c *compiler) compute(a term, whole bool) int32 {
	t := c.Term(a)
	cell, _ := c.Constant(a)
	switch {
	case t.Op == vm.Const && whole:
		return c.newSlot(wordSpan(cell.W), cell.W)
	case t.Op == vm.Const:
		return c.newSlot(interval.Point(cell.Float()), 0)
	case t.Op == vm.Move:
		c.refused = c.refused || whole
		return int32(t.Result)
	}
	s, takesWhole, givesWhole := c.stepFor(a, t)
	if t.Op == vm.Select {
		takesWhole, givesWhole = whole, whole
	}
	c.refused = c.refused || whole != givesWhole
	if c.refused {
		return 0
	}
	var args [3]int32
	for i, arg := range t.Args {
		args[i] = c.slot(arg, takesWhole || i == 2)
	}
	s.a, s.b, s.c, s.d = args[0], args[1], args[2], c.newSlot(span{}, 0)
	c.steps, c.terms = append(c.steps, s), append(c.terms, a)
	return s.d
}

var floatRules = map[vm.Op]func(a, b span) span{
	vm.FDiv: interval.Div, vm.FMin: interval.Min, vm.FMax: interval.Max,
	vm.FAbs:  func(a, _ span) span { return interval.Abs(a) },
	vm.FSqrt: func(a, _ span) span { return interval.Sqrt(a) },
}

var comparisons = map[vm.Op]func(a, b span) span{vm.FLess: interval.Less, vm.FLessEq: interval.LessEq, vm.FEq: interval.Equal}

func (c *compiler) stepFor(a term, t vm.Term) (s step, takesWhole, givesWhole bool) {
	s.op = t.Op
	switch op := t.Op; {
	case op == vm.FMul && t.Args[0] == t.Args[1]:
		s.op = square
	case op == vm.FAdd || op == vm.FSub || op == vm.FMul || op == vm.FNeg || op == vm.Select:
	case op == vm.FEq && t.Args[0] == t.Args[1]:
		s.bound, givesWhole = func(a, _ span) span { return interval.Defined(a) }, true
	case comparisons[op] != nil:
		s.bound, givesWhole = comparisons[op], true
	case floatRules[op] != nil:
		s.bound = floatRules[op]
	case op == vm.Math1 || op == vm.Math2:
		r := rules()[t.Native]
		if r == nil || r.fixed > 0 && c.Term(t.Args[r.fixed-1]).Op != vm.Const {
			c.refused = true
			break
		}
		s.bound = r.bound
	case op == vm.Extern:
		c.refused = true
	default:
		s.op, s.whole = vm.Const, newWholeRule(op, c.Operation(a), len(t.Args))
		takesWhole, givesWhole = !s.whole.takesFloat, !s.whole.givesFloat
	}
	return s, takesWhole, givesWhole
}

// A Runner runs a program on one goroutine.
type Runner struct {
	program *Program
	slots   []span
	words   []uint64
	outputs []span
}

// Runner returns a new runner.
func (p *Program) Runner() *Runner {
	return &Runner{p, slices.Clone(p.start), slices.Clone(p.words), make([]span, len(p.outputs))}
}

// Over returns the bounds of the outputs over a box. They are good until the next call.
func (r *Runner) Over(box *[3]interval.Interval) []interval.Interval {
	slots := r.slots
	copy(slots, box[:])
	for i := range r.program.steps {
		s := &r.program.steps[i]
		a, b := slots[s.a], slots[s.b]
		switch s.op {
		case vm.FAdd:
			slots[s.d] = interval.Add(a, b)
		case vm.FSub:
			slots[s.d] = interval.Sub(a, b)
		case vm.FMul:
			slots[s.d] = interval.Mul(a, b)
		case square:
			slots[s.d] = interval.Square(a)
		case vm.FNeg:
			slots[s.d] = interval.Neg(a)
		case vm.Select:
			r.choose(s)
		case vm.Const:
			slots[s.d], r.words[s.d] = s.whole.apply(a, b, r.words[s.a], r.words[s.b])
		default:
			slots[s.d] = s.bound(a, b)
			if inherited := a.Doubts | b.Doubts; s.mark != 0 && inherited&(interval.Jump|interval.Undefined) == 0 && slots[s.d].Doubts&interval.Jump != 0 {
				slots[s.d].Doubts ^= interval.Jump | s.mark&^inherited
			}
		}
	}
	for i, slot := range r.program.outputs {
		out := slots[slot]
		jumps := out.Doubts&^r.program.healed[i]&^interval.Undefined != 0 && out.Lo < out.Hi
		if out.Doubts &= interval.Undefined; jumps {
			out.Doubts |= interval.Jump
		}
		r.outputs[i] = out
	}
	return r.outputs
}

func (r *Runner) choose(s *step) {
	condition := r.slots[s.c]
	r.slots[s.d], r.words[s.d] = interval.Select(r.slots[s.a], r.slots[s.b], condition), r.words[s.b]
	if condition.Lo == 1 {
		r.words[s.d] = r.words[s.a]
	}
}

// Overflows reports whether, at a point, some term is too large for a float64 though its arguments are ordinary numbers.
func (r *Runner) Overflows(point [3]float64) bool {
	r.Over(&[3]span{interval.Point(point[0]), interval.Point(point[1]), interval.Point(point[2])})
	return slices.ContainsFunc(r.program.steps, func(s step) bool {
		a, b, d := r.slots[s.a], r.slots[s.b], r.slots[s.d]
		// A pole is at zero or at one, or else doubted.
		return d.Lo == d.Hi && math.IsInf(d.Lo, 0) && d.Doubts == 0 && s.op != vm.Select && a.Finite() && b.Finite() && a.Lo != 0 && a.Magnitude() != 1
	})
}
