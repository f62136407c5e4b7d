package vm

import (
	"slices"
	"unsafe"
)

// A hunch is what the builder believes of a pointer. It follows func values from where they are made,
// through variables and closures, to where they are called. A wrong one costs only a failed guard.
type hunch struct {
	function *Function       // that a func value runs
	slot     *unsafe.Pointer // that it runs it from, unless it is a closure
	through  unsafe.Pointer  // the func value of that slot
	bindings []*hunch        // of that closure
	pointee  *hunch          // what a variable holds
}

func (b *Builder) hunchAbout(r Reg) *hunch {
	if b.hunches[r] == nil {
		b.hunches[r] = new(hunch)
	}
	return b.hunches[r]
}

// likely returns the function that a register probably holds a func value of, or nil.
func (b *Builder) likely(r Reg) *Function {
	if h := b.hunches[r]; h != nil {
		return h.function
	}
	return nil
}

// follow learns from an instruction.
func (b *Builder) follow(in *Instr) {
	switch {
	case in.Op == Move && b.hunches[in.A] != nil:
		b.hunches[in.D] = b.hunches[in.A]
	case in.Op == StorePtr && in.K == 0 && b.likely(in.D) != nil:
		b.hunchAbout(in.A).pointee = b.hunches[in.D]
	case in.Op == LoadPtr && in.K == 0 && b.hunches[in.A] != nil && b.hunches[in.A].pointee != nil:
		b.hunches[in.D] = b.hunches[in.A].pointee
	case in.Op == Extern && in.site().makes != nil:
		made := &hunch{function: in.site().makes}
		for _, binding := range in.site().Args {
			made.bindings = append(made.bindings, b.hunchAbout(binding))
		}
		b.hunches[in.site().Results[0]] = made
	}
}

// MakeClosure adds the making of a func value of f. Nothing may write the bindings' registers while it is in use.
func (b *Builder) MakeClosure(f *Function, bindings []Reg) Reg {
	if f.bindings == 0 {
		value := b.Const(Cell{P: f.unbound})
		b.hunchAbout(value).function, b.made[value] = f, nil
		return value
	}
	site := &Site{Args: bindings, Results: b.NewRegs(1), Reach: Allocates, makes: f, Do: func(c []Cell) { c[0].P = f.Bind(c) }}
	b.Emit(site.Instr(Extern))
	b.made[site.Results[0]] = slices.Clone(bindings)
	return site.Results[0]
}

// SlotValue returns a register with a func value that calls what is in a slot, which is probably likely.
func (b *Builder) SlotValue(value unsafe.Pointer, slot *unsafe.Pointer, likely *Function) Reg {
	r := b.Const(Cell{P: value})
	if likely != nil && likely.bindings == 0 {
		b.hunches[r] = &hunch{function: likely, slot: slot, through: value}
	}
	return r
}
