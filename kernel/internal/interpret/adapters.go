package interpret

import (
	"reflect"
	"slices"
	"unsafe"

	"example.com/lib3d-kernel/kernel/internal/rt"
	"example.com/lib3d-kernel/lib3d/abi"
)

// The runtime takes keys, elements and the like by address, and the core passes values. These functions
// are made for their types, and stand between the two.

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

// address returns that of a copy of v.
func address(v reflect.Value) unsafe.Pointer {
	duplicate := reflect.New(v.Type())
	duplicate.Elem().Set(v)
	return duplicate.UnsafePointer()
}

// valueAt returns the value at an address, which must not change until the caller has taken it.
func valueAt(t reflect.Type, p unsafe.Pointer) reflect.Value { return reflect.NewAt(t, p).Elem() }

func lookup(t reflect.Type) reflect.Value {
	m := rt.MapOf(t)
	return function(list{wordShape, t.Key()}, list{t.Elem(), boolShape}, func(v values) values {
		element, ok := m.Lookup(v[0].UnsafePointer(), address(v[1]))
		return values{valueAt(t.Elem(), element), reflect.ValueOf(ok)}
	})
}

func update(t reflect.Type) reflect.Value {
	m := rt.MapOf(t)
	return action(list{wordShape, t.Key(), t.Elem()}, func(v values) {
		valueAt(t.Elem(), m.Assign(v[0].UnsafePointer(), address(v[1]))).Set(v[2])
	})
}

func nextEntry(t reflect.Type) reflect.Value {
	done := values{reflect.ValueOf(false), reflect.Zero(t.Key()), reflect.Zero(t.Elem())}
	return function(list{wordShape}, list{boolShape, t.Key(), t.Elem()}, func(v values) values {
		key, element := (*abi.MapIterator)(v[0].UnsafePointer()).Next()
		if key == nil {
			return done
		}
		return values{reflect.ValueOf(true), valueAt(t.Key(), key), valueAt(t.Elem(), element)}
	})
}

func send(element reflect.Type) reflect.Value {
	return action(list{wordShape, element}, func(v values) { rt.Send(v[0].UnsafePointer(), address(v[1])) })
}

func receive(element reflect.Type) reflect.Value {
	return function(list{wordShape}, list{element, boolShape}, func(v values) values {
		into := reflect.New(element)
		ok := rt.Receive(v[0].UnsafePointer(), into.UnsafePointer())
		return values{into.Elem(), reflect.ValueOf(ok)}
	})
}

// A choice is one case of a select.
type choice struct {
	element reflect.Type
	sends   bool
}

// selection takes each case's channel, followed by its value if it sends. It returns the chosen case
// or -1, whether a value came, and a value for each case that receives.
func selection(choices []choice, blocking bool) reflect.Value {
	in, out := list{}, list{intShape, boolShape}
	for _, c := range choices {
		in = append(in, wordShape)
		if c.sends {
			in = append(in, c.element)
		} else {
			out = append(out, c.element)
		}
	}
	return function(in, out, func(v values) values {
		cases, results := make([]abi.Case, len(choices)+1), make(values, 2, len(out))
		for i, c := range choices {
			if c.sends {
				cases[i] = abi.Case{Direction: abi.Send, Channel: v[0].UnsafePointer(), Value: address(v[1])}
				v = v[2:]
				continue
			}
			into := reflect.New(c.element)
			cases[i] = abi.Case{Direction: abi.Receive, Channel: v[0].UnsafePointer(), Value: into.UnsafePointer()}
			results = append(results, into.Elem())
			v = v[1:]
		}
		chosen, ok := rt.Select(cases, blocking)
		results[0], results[1] = reflect.ValueOf(chosen), reflect.ValueOf(ok)
		return results
	})
}

// boxing converts a value to the interface that table is for.
func boxing(concrete reflect.Type, table unsafe.Pointer) reflect.Value {
	return unary(concrete, interfaceShape, func(v reflect.Value) reflect.Value {
		return reflect.ValueOf(abi.Interface{Table: table, Data: abi.Words(v.Interface()).Data})
	})
}

// reboxing converts one interface to another that it is known to implement.
func reboxing(from, to reflect.Type) any {
	conversion := rt.NewAssertion(from, to, nil)
	return func(i abi.Interface) abi.Interface {
		return abi.Interface{Table: conversion.Table(i.Table), Data: i.Data}
	}
}

// assertion is x.(T), with its second result. Unless that is asked for, failure panics.
func assertion(from, to reflect.Type, commaOK bool, forms rt.Forms) reflect.Value {
	assert, result := rt.NewAssertion(from, to, forms), to
	if to.Kind() == reflect.Interface {
		result = interfaceShape
	}
	return function(list{interfaceShape}, list{result, boolShape}, func(v values) values {
		x := v[0].Interface().(abi.Interface)
		found := abi.Interface{Table: assert.Table(x.Table), Data: x.Data}
		switch {
		case found.Table != nil && result == interfaceShape:
			return values{reflect.ValueOf(found), reflect.ValueOf(true)}
		case found.Table != nil:
			return values{reflect.ValueOf(found.Any(false)), reflect.ValueOf(true)}
		case !commaOK:
			assert.Fail(x.Table)
		}
		return values{reflect.Zero(result), reflect.ValueOf(false)}
	})
}

// equality is == on structs and arrays.
func equality(t reflect.Type) reflect.Value {
	return function(list{t, t}, list{boolShape}, func(v values) values {
		return values{reflect.ValueOf(abi.TypeOf(t).Equal(address(v[0]), address(v[1])))}
	})
}

// closureMaker makes a func value of f from the values that it captures.
func closureMaker(f func(captured []reflect.Value) unsafe.Pointer, captured []reflect.Type) reflect.Value {
	return function(captured, list{wordShape}, func(v values) values { return values{reflect.ValueOf(f(slices.Clone(v)))} })
}

// deferStatement is the defer statement. It takes the frame, the function and its arguments.
func deferStatement(signature reflect.Type) reflect.Value {
	return statement(signature, func(owner *rt.Frame, call func()) { owner.Defer(call) })
}

// goStatement is the go statement, and takes the same.
func goStatement(signature reflect.Type) reflect.Value {
	return statement(signature, func(_ *rt.Frame, call func()) { rt.CurrentTask().Go(call, nil) })
}

func statement(signature reflect.Type, schedule func(*rt.Frame, func())) reflect.Value {
	return action(slices.AppendSeq(list{wordShape, wordShape}, signature.Ins()), func(v values) {
		f, arguments := v[1].UnsafePointer(), slices.Clone(v[2:])
		schedule((*rt.Frame)(v[0].UnsafePointer()), func() {
			rt.CheckPointer(f)
			abi.Func(signature, f).Call(arguments)
		})
	})
}
