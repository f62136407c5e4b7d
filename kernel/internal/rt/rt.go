// Package rt is the runtime of cells, which both back ends call. It has what neither may do in its own
// way: tasks and their interrupts, panics and their traces, defer and recover, goroutines, channels,
// maps, slices and interfaces.
//
// A [Task] is one run of a cell. Code polls its flag at calls and loops, and waits end with it. A
// [Panic] is a Go panic that gathers a trace by cell and line as it leaves each [Function].
package rt

import (
	"reflect"

	"example.com/lib3d-kernel/lib3d/abi"
)

var (
	boolType  = reflect.TypeFor[bool]()
	intType   = reflect.TypeFor[int]()
	wordsType = reflect.TypeFor[abi.Interface]()
)

type (
	values = []reflect.Value
	list   = []reflect.Type
)

func function(in, out list, body func(values) values) reflect.Value {
	return reflect.MakeFunc(reflect.FuncOf(in, out, false), body)
}

func unary(in, out reflect.Type, body func(reflect.Value) reflect.Value) reflect.Value {
	return function(list{in}, list{out}, func(v values) values { return values{body(v[0])} })
}

func action(in list, body func(values)) reflect.Value {
	return function(in, nil, func(v values) values { body(v); return nil })
}
