package vm

import (
	"cmp"
	"reflect"
	"runtime"
	"strings"
	"unsafe"

	"example.com/lib3d-kernel/lib3d/abi"
)

// Effects is what a front end knows of the effects of one function's own code. Memory is shared
// unless the function has just made it or was given it as an argument.
type Effects struct {
	// Impurity says how the function may change shared memory or call what cannot be known, or is empty.
	Impurity string
	// WritesArguments and SharesArguments are harmless apart. Together, anywhere among a function
	// and its callees, they may be a write to shared memory.
	WritesArguments, SharesArguments bool

	// Every func value that the code can meet comes from its caller, a callee, or one of these.

	Variables []*unsafe.Pointer
	Bindings  []int // the indexes of bindings that point to func variables
	Bound     []int // those that are func values
	Inner     []*Function
}

// An Impurity is why a function may not be run by several goroutines at once.
type Impurity struct {
	Reason string
	// Callee is the func value at fault, if that is not the machine's.
	Callee unsafe.Pointer
}

// Impurity judges c with the functions that it would call now. It is nil if c is pure.
func (c *Closure) Impurity() *Impurity {
	p := purity{seen: map[any]bool{}}
	p.closure(c)
	if p.writesArguments && p.sharesArguments {
		p.note(Impurity{Reason: "it may write to shared memory through an argument"})
	}
	return p.found
}

type purity struct {
	found                            *Impurity
	writesArguments, sharesArguments bool
	seen                             map[any]bool
}

func (p *purity) note(impurity Impurity) { p.found = cmp.Or(p.found, &impurity) }

func (p *purity) first(visited any) bool {
	first := !p.seen[visited]
	p.seen[visited] = true
	return first
}

func (p *purity) closure(c *Closure) {
	if p.first(c) {
		p.function(c.function)
		for _, i := range c.function.effects.Bindings {
			if variable := (*unsafe.Pointer)(c.binding(i).P); variable != nil {
				p.value(*variable)
			}
		}
		for _, i := range c.function.effects.Bound {
			p.value(c.binding(i).P)
		}
	}
}

func (p *purity) function(f *Function) {
	if !p.first(f) {
		return
	}
	if f.effects.Impurity != "" {
		p.note(Impurity{Reason: f.effects.Impurity})
	}
	p.writesArguments = p.writesArguments || f.effects.WritesArguments
	p.sharesArguments = p.sharesArguments || f.effects.SharesArguments
	for _, variable := range f.effects.Variables {
		p.value(*variable)
	}
	for _, inner := range f.effects.Inner {
		p.function(inner)
	}
}

func (p *purity) value(f unsafe.Pointer) {
	f = abi.Resolve(f)
	switch c := ClosureOf(f); {
	case c != nil:
		p.closure(c)
	case f == nil || IsPureNative(f):
	case nativeName(f) == "reflect.makeFuncStub":
		p.note(Impurity{"it calls an interpreted function", f})
	default:
		p.note(Impurity{"it calls " + nativeName(f), f})
	}
}

func nativeName(f unsafe.Pointer) string { return runtime.FuncForPC(*(*uintptr)(f)).Name() }

// IsPureNative reports whether the func value f belongs to math, math/cmplx or math/bits, or does
// arithmetic on lib3d's vectors.
func IsPureNative(f unsafe.Pointer) bool {
	_, inGeom, _ := strings.Cut(nativeName(f), "/lib3d/geom.")
	return isMath(nativeName(f)) || inGeom == "V" || strings.HasPrefix(inGeom, "Vector.")
}

func isMath(name string) bool {
	pkg, _, _ := strings.Cut(name, ".")
	return pkg == "math" || pkg == "math/cmplx" || pkg == "math/bits"
}

// isTotalNative reports whether f is pure and never panics either.
func isTotalNative(f unsafe.Pointer) bool {
	name := nativeName(f)
	return isMath(name) && !strings.HasPrefix(name, "math/bits.Div") && !strings.HasPrefix(name, "math/bits.Rem") &&
		name != "math/cmplx.Pow"
}

// totalCall returns the instruction for a call of f, without its results, if f is native and total.
func (s *Signature) totalCall(f unsafe.Pointer, args []Reg) (in Instr, ok bool) {
	if f == nil || !isTotalNative(f) {
		return Instr{}, false
	}
	switch {
	case s.Type.ConvertibleTo(reflect.TypeFor[func(float64) float64]()):
		return Instr{Op: Math1, A: args[0], P: f}, true
	case s.Type.ConvertibleTo(reflect.TypeFor[func(x, y float64) float64]()):
		return Instr{Op: Math2, A: args[0], B: args[1], P: f}, true
	}
	site := s.externOf(f, args)
	site.Reach, site.Native = Total, nativeAt(f)
	return site.Instr(Extern), true
}

// externOf returns a site that applies the func value f, which machine code calls directly.
func (s *Signature) externOf(f unsafe.Pointer, args []Reg) *Site {
	return &Site{Args: args, Signature: s, Slot: &f, Fixed: true, Do: func(cells []Cell) { s.callNative(f, frameAt(cells), &s.inPlace) }}
}

// Helper returns the site of an Extern that applies a Go function. No interrupt is taken after it.
func (b *Builder) Helper(function any, args ...Reg) *Site {
	s := SignatureOf(reflect.TypeOf(function))
	site := s.externOf(abi.Words(function).Data, args)
	site.Results = b.NewRegs(s.results)
	return site
}

// CallFixed adds a call of the func value f, and returns its results.
func (b *Builder) CallFixed(s *Signature, f unsafe.Pointer, args []Reg) []Reg {
	in, ok := s.totalCall(f, args)
	if !ok {
		in = (&Site{Args: args, Signature: s, Slot: &f, Fixed: true, Deferred: b.Wrapper}).Instr(Call)
	}
	if !in.Op.hasSite() {
		return []Reg{b.Value(in)}
	}
	results := b.NewRegs(s.results)
	in.site().Results = results
	b.Emit(in)
	return results
}
