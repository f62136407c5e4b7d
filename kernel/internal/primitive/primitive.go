// Package primitive has the operations that lowered code leaves to compiled Go, because yaegi gets
// them wrong or cannot be interrupted in them. Each is a function, often made for its types.
package primitive

import (
	"reflect"

	"example.com/lib3d-kernel/kernel/internal/rtype"
)

var (
	boolType  = reflect.TypeFor[bool]()
	intType   = reflect.TypeFor[int]()
	wordsType = reflect.TypeFor[rtype.Interface]()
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

// runtimeError is a runtime.Error for the failures that cannot be provoked from compiled code.
type runtimeError string

func (e runtimeError) Error() string { return string(e) }
func (runtimeError) RuntimeError()   {}
