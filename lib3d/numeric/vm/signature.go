package vm

import (
	"math"
	"reflect"
	"sync"
	"unsafe"

	"example.com/lib3d-kernel/lib3d/abi"
)

// A Signature says how a func type's values are called, from the machine and from native code.
type Signature struct {
	adapter
	Type            reflect.Type
	in, out         []*Layout
	params, results int      // in registers
	exit            [2]Instr // the caller that a call from native code returns to
	direct          *directCall
}

// SignatureOf returns the signature of the func type t, which must not be variadic.
func SignatureOf(t reflect.Type) *Signature {
	s := &Signature{Type: t, adapter: adapterFor(t)}
	for param := range t.Ins() {
		s.in = append(s.in, LayoutOf(param))
		s.params += len(s.in[len(s.in)-1].Leaves)
	}
	for result := range t.Outs() {
		s.out = append(s.out, LayoutOf(result))
		s.results += len(s.out[len(s.out)-1].Leaves)
	}
	outside := &Site{Results: firstRegs(s.results)}
	s.exit = [2]Instr{{Op: Call, K: uint64(reg(s.results)), P: unsafe.Pointer(outside)}, {Op: halt}}
	s.direct = newDirectCall(s)
	return s
}

func (s *Signature) givesBool() bool { return s.Type.Out(0).Kind() == reflect.Bool }

// Indexes into wrappers.
const oneFloat, twoFloats = 0, 1

// The signatures that native code calls most, and last the adapter for all others.
var wrappers = [...]struct {
	signature reflect.Type
	wrap      func(*Closure) unsafe.Pointer
}{
	{reflect.TypeFor[func(float64) float64](), func(c *Closure) unsafe.Pointer {
		return abi.FuncPointer(func(x float64) float64 { return c.callFloats(math.Float64bits(x)) })
	}},
	{reflect.TypeFor[func(x, y float64) float64](), func(c *Closure) unsafe.Pointer {
		return abi.FuncPointer(func(x, y float64) float64 { return c.callFloats(math.Float64bits(x), math.Float64bits(y)) })
	}},
	{reflect.TypeFor[func(x, y, z float64) float64](), func(c *Closure) unsafe.Pointer {
		return abi.FuncPointer(func(x, y, z float64) float64 {
			return c.callFloats(math.Float64bits(x), math.Float64bits(y), math.Float64bits(z))
		})
	}},
	{reflect.TypeFor[func(int) int](), func(c *Closure) unsafe.Pointer {
		return abi.FuncPointer(func(i int) int { return int(c.callWords(uint64(i))) })
	}},
	{reflect.TypeFor[func(i, j int) bool](), func(c *Closure) unsafe.Pointer {
		return abi.FuncPointer(func(i, j int) bool { return c.callWords(uint64(i), uint64(j)) != 0 })
	}},
	{nil, func(c *Closure) unsafe.Pointer {
		return abi.FuncWord(reflect.MakeFunc(c.function.signature.Type, c.callValues))
	}},
}

var adapters = sync.OnceValue(func() (all []adapter) {
	probe := &Closure{function: &Function{signature: &Signature{Type: reflect.TypeFor[func()]()}}}
	madeCode, madeBody := abi.MadeFunc()
	anyFunction.Store(true)
	for _, w := range wrappers {
		all = append(all, adapter{w.wrap, abi.Code(abi.Body(w.wrap(probe))), madeCode, madeBody})
	}
	return all
})

func adapterFor(t reflect.Type) adapter {
	i := 0
	for wrappers[i].signature != nil && !t.ConvertibleTo(wrappers[i].signature) {
		i++
	}
	return adapters()[i]
}

// callNative calls the func value f at a site.
func (s *Signature) callNative(f unsafe.Pointer, fp frame, site *Site) {
	if s.direct != nil {
		s.direct.call(f, fp, site)
		return
	}
	cells := make([]Cell, site.width())
	site.gather(fp, cells)
	spreadAll(s.out, abi.Func(s.Type, f).Call(values(s.in, cells)), cells)
	site.scatter(fp, cells)
}

func values(layouts []*Layout, cells []Cell) []reflect.Value {
	all := make([]reflect.Value, len(layouts))
	for i, l := range layouts {
		all[i], cells = l.Value(cells), cells[len(l.Leaves):]
	}
	return all
}

func spreadAll(layouts []*Layout, all []reflect.Value, cells []Cell) {
	for i, l := range layouts {
		l.Spread(all[i], cells)
		cells = cells[len(l.Leaves):]
	}
}
