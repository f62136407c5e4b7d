package rt

import (
	"fmt"
	"reflect"
	"strings"
	"unsafe"

	"example.com/lib3d-kernel/lib3d/abi"
)

// Latest returns the newest form of a type. Adding a method makes a new one, since the runtime
// remembers which interfaces a type does not implement.
type Latest func(reflect.Type) reflect.Type

// Box converts a value to the interface that table is for.
func Box(concrete reflect.Type, table unsafe.Pointer) reflect.Value {
	return unary(concrete, wordsType, func(v reflect.Value) reflect.Value {
		return reflect.ValueOf(abi.Interface{Table: table, Data: abi.Words(v.Interface()).Data})
	})
}

// Rebox converts one interface to another that it is known to implement.
func Rebox(from, to reflect.Type) any {
	hasMethods := from.NumMethod() > 0
	return func(i abi.Interface) abi.Interface {
		if i.Table != nil {
			i.Table = abi.Table(to, reflect.TypeOf(i.Any(hasMethods)))
		}
		return i
	}
}

// Assert is x.(T), with its second result. Unless that is asked for, failure panics.
func Assert(from, to reflect.Type, commaOK bool, latest Latest) reflect.Value {
	hasMethods, result := from.NumMethod() > 0, to
	if to.Kind() == reflect.Interface {
		result = wordsType
	}
	failed, succeeded := values{reflect.Zero(result), reflect.ValueOf(false)}, reflect.ValueOf(true)
	return function(list{wordsType}, list{result, boolType}, func(v values) values {
		words := v[0].Interface().(abi.Interface)
		dynamic := reflect.TypeOf(words.Any(hasMethods))
		switch {
		case dynamic == nil:
		case to.Kind() == reflect.Interface:
			if words.Table = abi.Table(to, latest(dynamic)); words.Table != nil {
				return values{reflect.ValueOf(words), succeeded}
			}
		case dynamic == to || latest(dynamic) == latest(to):
			return values{reflect.ValueOf(abi.Retype(words.Any(hasMethods), to)), succeeded}
		}
		if !commaOK {
			if to.Kind() == reflect.Interface {
				panic(abi.AssertionError(nil, dynamic, to, missingMethod(dynamic, to)))
			}
			panic(abi.AssertionError(from, dynamic, to, ""))
		}
		return failed
	})
}

// missingMethod names a method of an interface that a type lacks, or has with another signature.
func missingMethod(dynamic, iface reflect.Type) (name string) {
	if dynamic == nil {
		return ""
	}
	for method := range iface.Methods() {
		if _, ok := dynamic.MethodByName(method.Name); !ok {
			return method.Name
		}
		name = method.Name
	}
	return name
}

// Method finds a method of an interface value, as a function that takes the value's data word first.
func Method(index int) any {
	return func(i abi.Interface) unsafe.Pointer {
		CheckPointer(i.Table)
		return i.Method(index)
	}
}

// EqualInterfaces is == on two interfaces, each of which may or may not have methods.
func EqualInterfaces(left, right reflect.Type, latest Latest) any {
	leftHasMethods, rightHasMethods := left.NumMethod() > 0, right.NumMethod() > 0
	return func(a, b abi.Interface) bool {
		x, y := a.Any(leftHasMethods), b.Any(rightHasMethods)
		if x != nil && y != nil && reflect.TypeOf(x) != reflect.TypeOf(y) && latest(reflect.TypeOf(x)) == latest(reflect.TypeOf(y)) {
			y = abi.Retype(y, reflect.TypeOf(x))
		}
		return x == y
	}
}

// Equal is == on structs and arrays.
func Equal(t reflect.Type) reflect.Value {
	return function(list{t, t}, list{boolType}, func(v values) values { return values{reflect.ValueOf(v[0].Interface() == v[1].Interface())} })
}

// CheckPointer panics if p is nil.
func CheckPointer(p unsafe.Pointer) {
	if p == nil {
		panic(abi.ErrNil)
	}
}

// CheckReceiver returns p, through which a value method is being called.
func CheckReceiver(p unsafe.Pointer, typeName, method string) unsafe.Pointer {
	if p == nil {
		panic(abi.RuntimeError(fmt.Sprintf("value method %s.%s called using nil *%s pointer", typeName, method, typeName[strings.LastIndex(typeName, ".")+1:])))
	}
	return p
}
