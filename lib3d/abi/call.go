package abi

import (
	"iter"
	"math"
	"reflect"
	"sync/atomic"
	"unsafe"
)

// Registers has the registers in which Go passes arguments and results.
type Registers struct {
	Ints   [intRegisters]uint64
	Floats [floatRegisters]uint64
}

// Arguments has all that a call passes. The collector sees no pointers in it.
type Arguments struct {
	Registers
	Stack [1024 / word]uint64
}

// Where the parts of an [Arguments] start.
const (
	FloatsAt = unsafe.Offsetof(Arguments{}.Floats)
	StackAt  = unsafe.Offsetof(Arguments{}.Stack)
)

// A Place says where in an [Arguments] a value is passed. In registers each number or pointer in it
// takes the next word from Int or from Float. On the stack it lies as it does in memory.
type Place struct {
	OnStack           bool
	Int, Float, Stack uintptr
}

// Places follows Go's internal calling convention for a func type. size is how much stack it takes.
func Places(signature reflect.Type) (in, out []Place, size uintptr) {
	in, size = assign(signature.Ins(), 0)
	out, size = assign(signature.Outs(), size)
	return in, out, size
}

func assign(types iter.Seq[reflect.Type], stack uintptr) (places []Place, end uintptr) {
	var used need
	for t := range types {
		after := used.plus(t)
		if t.Size() > 0 && after.ints <= intRegisters && after.floats <= floatRegisters {
			places = append(places, Place{Int: used.ints * word, Float: FloatsAt + used.floats*word})
			used = after
			continue
		}
		stack = roundUp(stack, uintptr(t.Align()))
		places = append(places, Place{OnStack: true, Stack: StackAt + stack})
		stack += t.Size()
	}
	return places, roundUp(stack, word)
}

func roundUp(n, unit uintptr) uintptr { return (n + unit - 1) / unit * unit }

// A need counts registers.
type need struct{ ints, floats uintptr }

func (n need) plus(t reflect.Type) need {
	switch t.Kind() {
	case reflect.Float32, reflect.Float64:
		n.floats++
	case reflect.Complex64, reflect.Complex128:
		n.floats += 2
	case reflect.String, reflect.Interface:
		n.ints += 2
	case reflect.Slice:
		n.ints += 3
	case reflect.Struct:
		for i := range t.NumField() {
			n = n.plus(t.Field(i).Type)
		}
	case reflect.Array:
		if t.Len() > 1 {
			n.ints += intRegisters + 1 // it never fits
		} else if t.Len() == 1 {
			n = n.plus(t.Elem())
		}
	default:
		n.ints++
	}
	return n
}

// CallbackCode is the first word of a func value of any signature, whose second points to a [Callback].
var CallbackCode = callbackAddress()

// A Callback says what a call of such a func value does.
type Callback struct {
	// Detour, unless 0, is the offset in the func value of another, which takes the call instead.
	Detour uintptr
	// Shortcut, unless 0, is code that is jumped to first. It may pass the call on to [LongWay].
	Shortcut atomic.Uintptr
	// Handle gets the func value, its registers, and the start of its arguments on the stack. It must be
	// nosplit, and hold the pointers among the arguments and results in variables while it calls anything.
	Handle func(f unsafe.Pointer, registers *Registers, stack unsafe.Pointer)
}

// handle is called from assembly.
//
//go:nosplit
//lint:ignore U1000 assembly calls it
func handle(f unsafe.Pointer, registers *Registers, stack unsafe.Pointer) {
	(*[2]*Callback)(f)[1].Handle(f, registers, stack)
}

func callsHold() bool {
	sum := func(n int8, x float64, pair [2]int) (float64, [2]int) {
		return float64(n) + x, [2]int{pair[1], pair[0]}
	}
	var a Arguments
	a.Ints[0], a.Floats[0], a.Stack[0], a.Stack[1] = 2, math.Float64bits(0.5), 3, 4
	_, _, size := Places(reflect.TypeOf(sum))
	CallWithStack(FuncPointer(sum), &a, size)
	return math.Float64frombits(a.Floats[0]) == 2.5 && a.Stack[2] == 4 && a.Stack[3] == 3
}
