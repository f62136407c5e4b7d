package vm

import (
	"reflect"
	"runtime"
	"slices"
	"unsafe"

	"example.com/lib3d-kernel/lib3d/abi"
)

// A directCall calls native code without reflection, which costs ten times what a math function
// does. Go passes integers and floats in two sequences of processor registers, so a function of a
// few numbers can be called as if it took and returned more of each.
//
// A pointer goes as an integer, since the frame keeps it alive. None may come back that way.
type directCall struct{ in, out []Kind }

const directIn, directOut = 8, 4

type directFunc func(a, b, c, d, e, f, g, h uint64, s, t, u, v, w, x, y, z float64) (_, _, _, _ uint64, _, _, _, _ float64)

func newDirectCall(s *Signature) *directCall {
	in, inFits := directKinds(s.in, directIn)
	out, outFits := directKinds(s.out, directOut)
	if !inFits || !outFits || slices.Contains(out, Pointer) || runtime.GOARCH != "amd64" && runtime.GOARCH != "arm64" {
		return nil
	}
	return &directCall{in, out}
}

func directKinds(layouts []*Layout, most int) (kinds []Kind, fit bool) {
	floats := 0
	for _, l := range layouts {
		if l.Boxed || goesOnStack(l.Type) {
			return nil, false
		}
		for _, leaf := range l.Leaves {
			floats += int(bit(leaf.Kind == Float64))
			kinds = append(kinds, leaf.Kind)
		}
	}
	return kinds, floats <= most && len(kinds)-floats <= most && !slices.Contains(kinds, Float32)
}

func goesOnStack(t reflect.Type) bool {
	if t.Kind() == reflect.Struct {
		for field := range t.Fields() {
			if goesOnStack(field.Type) {
				return true
			}
		}
	}
	return t.Kind() == reflect.Array
}

func (d *directCall) call(callee unsafe.Pointer, fp frame, site *Site) {
	var w [directIn]uint64
	var f [directIn]float64
	words, floats := 0, 0
	for i, kind := range d.in {
		switch arg := site.Args[i]; kind {
		case Float64:
			f[floats] = *fp.f(arg)
			floats++
		case Pointer:
			w[words] = uint64(uintptr(*fp.p(arg)))
			words++
		default:
			w[words] = *fp.u(arg)
			words++
		}
	}
	w[0], w[1], w[2], w[3], f[0], f[1], f[2], f[3] =
		abi.FuncAt[directFunc](callee)(w[0], w[1], w[2], w[3], w[4], w[5], w[6], w[7], f[0], f[1], f[2], f[3], f[4], f[5], f[6], f[7])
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
