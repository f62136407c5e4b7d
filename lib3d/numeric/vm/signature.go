package vm

import (
	"math"
	"reflect"
	"runtime"
	"sync"
	"unsafe"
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
		return funcPointer(func(x float64) float64 { return c.callFloats(math.Float64bits(x)) })
	}},
	{reflect.TypeFor[func(x, y float64) float64](), func(c *Closure) unsafe.Pointer {
		return funcPointer(func(x, y float64) float64 { return c.callFloats(math.Float64bits(x), math.Float64bits(y)) })
	}},
	{reflect.TypeFor[func(x, y, z float64) float64](), func(c *Closure) unsafe.Pointer {
		return funcPointer(func(x, y, z float64) float64 {
			return c.callFloats(math.Float64bits(x), math.Float64bits(y), math.Float64bits(z))
		})
	}},
	{reflect.TypeFor[func(int) int](), func(c *Closure) unsafe.Pointer {
		return funcPointer(func(i int) int { return int(c.callWords(uint64(i))) })
	}},
	{reflect.TypeFor[func(i, j int) bool](), func(c *Closure) unsafe.Pointer {
		return funcPointer(func(i, j int) bool { return c.callWords(uint64(i), uint64(j)) != 0 })
	}},
	{nil, func(c *Closure) unsafe.Pointer {
		return FuncPointer(reflect.MakeFunc(c.function.signature.Type, c.callValues))
	}},
}

var adapters = sync.OnceValue(func() (all []adapter) {
	probe := &Closure{function: &Function{signature: &Signature{Type: reflect.TypeFor[func()]()}}}
	for _, w := range wrappers {
		all = append(all, adapter{w.wrap, *(*uintptr)(unwrapMadeFunc(w.wrap(probe)))})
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
	spreadAll(s.out, FuncValue(s.Type, f).Call(values(s.in, cells)), cells)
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

// A directCall calls native code without reflection, which costs ten times what a math function
// does. Go passes integers and floats in two sequences of processor registers, so a function of a
// few numbers can be called as if it took and returned more of each. The collector must know of
// pointers, so only the first argument may be one.
type directCall struct{ in, out []Kind }

const directWidth = 4

type directFunc[First any] func(a First, b, c, d uint64, w, x, y, z float64) (_, _, _, _ uint64, _, _, _, _ float64)

func newDirectCall(s *Signature) *directCall {
	in, inFits := directKinds(s.in, true)
	out, outFits := directKinds(s.out, false)
	if !inFits || !outFits || runtime.GOARCH != "amd64" && runtime.GOARCH != "arm64" {
		return nil
	}
	return &directCall{in, out}
}

func directKinds(layouts []*Layout, leadingPointer bool) (kinds []Kind, fit bool) {
	floats := 0
	for _, l := range layouts {
		// An array, even one within a struct, goes on the stack.
		if kind := l.Type.Kind(); kind == reflect.Array || kind == reflect.Struct {
			return nil, false
		}
		for _, leaf := range l.Leaves {
			if leaf.Kind == Float32 || leaf.Kind == Pointer && (!leadingPointer || len(kinds) > 0) {
				return nil, false
			}
			floats += int(bit(leaf.Kind == Float64))
			kinds = append(kinds, leaf.Kind)
		}
	}
	return kinds, floats <= directWidth && len(kinds)-floats <= directWidth
}

func (d *directCall) call(callee unsafe.Pointer, fp frame, site *Site) {
	var w [directWidth]uint64
	var f [directWidth]float64
	words, floats := 0, 0
	for i, kind := range d.in {
		if kind == Float64 {
			f[floats] = *fp.f(site.Args[i])
			floats++
		} else {
			w[words] = *fp.u(site.Args[i])
			words++
		}
	}
	if len(d.in) > 0 && d.in[0] == Pointer {
		w[0], w[1], w[2], w[3], f[0], f[1], f[2], f[3] =
			funcAt[directFunc[unsafe.Pointer]](callee)(*fp.p(site.Args[0]), w[1], w[2], w[3], f[0], f[1], f[2], f[3])
	} else {
		w[0], w[1], w[2], w[3], f[0], f[1], f[2], f[3] =
			funcAt[directFunc[uint64]](callee)(w[0], w[1], w[2], w[3], f[0], f[1], f[2], f[3])
	}
	words, floats = 0, 0
	for i, kind := range d.out {
		if kind == Float64 {
			*fp.f(site.Results[i]) = f[floats]
			floats++
		} else {
			*fp.u(site.Results[i]) = kind.load(unsafe.Pointer(&w[words])) // a narrow result's upper bits are arbitrary
			words++
		}
	}
}
