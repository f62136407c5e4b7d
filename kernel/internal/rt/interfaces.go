package rt

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"sync/atomic"
	"unsafe"

	"example.com/lib3d-kernel/lib3d/abi"
)

// Forms knows the forms of a program's types. Adding a method makes a new one, since the runtime
// remembers which interfaces a type does not implement. All forms of a type have the same hash.
type Forms interface {
	// Latest returns the newest form of a type.
	Latest(reflect.Type) reflect.Type
	// Generation changes whenever an answer of Latest may have.
	Generation() int64
}

// An Assertion converts an interface to another type. It works on the first word, the table, since the
// second stays as it is.
type Assertion struct {
	from, to   reflect.Type
	hasMethods bool
	forms      Forms // nil for a conversion that is known to hold
	recent     atomic.Pointer[answers]
}

// answers has the outcomes for the first few tables that an assertion meets.
type answers struct {
	generation int64
	tables     [][2]unsafe.Pointer
}

// NewAssertion returns x.(to) for an x of type from.
func NewAssertion(from, to reflect.Type, forms Forms) *Assertion {
	a := &Assertion{from: from, to: to, hasMethods: from.NumMethod() > 0, forms: forms}
	a.recent.Store(new(answers))
	return a
}

// Table returns nil if the assertion fails, and otherwise the result's table if it is an interface.
func (a *Assertion) Table(table unsafe.Pointer) unsafe.Pointer {
	if table == nil {
		return nil
	}
	recent, generation := a.recent.Load(), int64(0)
	if a.forms != nil {
		generation = a.forms.Generation()
	}
	known := recent.tables
	if recent.generation != generation {
		known = nil
	}
	for _, pair := range known {
		if pair[0] == table {
			return pair[1]
		}
	}
	const most = 32
	found := a.find(a.dynamic(table))
	if len(known) < most {
		a.recent.Store(&answers{generation, append(slices.Clip(known), [2]unsafe.Pointer{table, found})})
	}
	return found
}

func (a *Assertion) dynamic(table unsafe.Pointer) reflect.Type {
	return reflect.TypeOf(abi.Interface{Table: table}.Any(a.hasMethods))
}

func (a *Assertion) find(dynamic reflect.Type) unsafe.Pointer {
	switch {
	case a.forms == nil:
		return abi.Table(a.to, dynamic)
	case a.to.Kind() == reflect.Interface:
		return abi.Table(a.to, a.forms.Latest(dynamic))
	case dynamic == a.to || a.forms.Latest(dynamic) == a.forms.Latest(a.to):
		return unsafe.Pointer(abi.TypeOf(a.to))
	}
	return nil
}

// Fail panics as the assertion does when it has no second result.
func (a *Assertion) Fail(table unsafe.Pointer) {
	dynamic := a.dynamic(table)
	if a.to.Kind() == reflect.Interface {
		panic(abi.AssertionError(nil, dynamic, a.to, missingMethod(dynamic, a.to)))
	}
	panic(abi.AssertionError(a.from, dynamic, a.to, ""))
}

// EqualInterfaces is == on two interfaces, each of which may or may not have methods.
func EqualInterfaces(left, right reflect.Type, forms Forms) func(a, b abi.Interface) bool {
	leftHasMethods, rightHasMethods := left.NumMethod() > 0, right.NumMethod() > 0
	return func(a, b abi.Interface) bool {
		x, y := a.Any(leftHasMethods), b.Any(rightHasMethods)
		s, t := (*abi.Type)(abi.Words(x).Table), (*abi.Type)(abi.Words(y).Table)
		if s != t && s != nil && t != nil && s.Hash() == t.Hash() && forms.Latest(s.Reflect()) == forms.Latest(t.Reflect()) {
			y = abi.Retype(y, s.Reflect())
		}
		return x == y
	}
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
