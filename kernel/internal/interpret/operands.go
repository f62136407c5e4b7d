package interpret

import (
	"fmt"
	"reflect"
	"strings"
	"unsafe"

	"golang.org/x/tools/go/ssa"

	"example.com/lib3d-kernel/kernel/internal/link"
	"example.com/lib3d-kernel/lib3d/abi"
)

// symbols are what a function imports: all its types and constants, so that yaegi parses no
// literals and infers no types.
type symbols struct {
	values    map[string]reflect.Value
	typeNames map[reflect.Type]string
}

func (s *symbols) init() {
	s.values, s.typeNames = map[string]reflect.Value{}, map[reflect.Type]string{}
}

func (s *symbols) symbol(value reflect.Value) string {
	name := fmt.Sprint("K", len(s.values))
	s.values[name] = value
	return name
}

func (s *symbols) typeName(t reflect.Type) string {
	if t.Kind() <= reflect.Complex128 || t.Kind() == reflect.String {
		return t.Name()
	}
	if s.typeNames[t] == "" {
		s.typeNames[t] = s.symbol(reflect.Zero(reflect.PointerTo(t)))
	}
	return s.typeNames[t]
}

// native names a compiled function, given as any func or reflect.Value, under a signature of shapes.
func (s *symbols) native(function any, in, out []reflect.Type) string {
	return s.symbol(abi.Func(reflect.FuncOf(in, out, false), link.FuncWord(function)))
}

// An argument is a name in the core and its shape.
type argument = variable

// operand names a value.
func (w *writer) operand(value ssa.Value) string {
	switch value := value.(type) {
	case *ssa.Const:
		return w.symbol(w.Constant(value))
	case *ssa.Global:
		return w.symbol(reflect.ValueOf(w.Address(value)))
	case *ssa.Function:
		if compiled := w.Compiled(value); compiled.IsValid() {
			return w.symbol(reflect.ValueOf(abi.FuncWord(compiled)))
		}
		return w.symbol(reflect.ValueOf(unsafe.Pointer(w.Slot(value))))
	}
	return w.result(value)
}

// variable is operand for where yaegi would fold a constant, or needs an address.
func (w *writer) variable(value ssa.Value) string {
	switch value.(type) {
	case *ssa.Const, *ssa.Global, *ssa.Function:
		name := w.temporary(w.Shape(value.Type()))
		w.emit("%s = %s", name, w.operand(value))
		return name
	}
	return w.operand(value)
}

func (w *writer) arguments(values ...ssa.Value) []argument {
	list := make([]argument, len(values))
	for i, value := range values {
		list[i] = argument{w.operand(value), w.Shape(value.Type())}
	}
	return list
}

// integer names an index or a size as an int. An absent one is zero.
func (w *writer) integer(value ssa.Value) argument {
	if value == nil {
		return argument{w.symbol(reflect.ValueOf(0)), intShape}
	}
	if w.Shape(value.Type()) == intShape {
		return argument{w.operand(value), intShape}
	}
	name := w.temporary(intShape)
	w.emit("%s = int(%s)", name, w.variable(value))
	return argument{name, intShape}
}

// apply calls a compiled function. Its results, of these shapes, go to the variables of a value;
// any that the value does not have are dropped.
func (w *writer) apply(into ssa.Value, out []reflect.Type, function any, arguments ...argument) {
	w.site(atCall)
	w.invoke(into, out, w.native(function, shapesOf(arguments), out), arguments)
}

// compute is apply for a function whose results are just the value's.
func (w *writer) compute(value ssa.Value, function any, arguments ...argument) {
	w.apply(value, w.Shapes(value.Type()), function, arguments...)
}

func (w *writer) invoke(into ssa.Value, out []reflect.Type, callee string, arguments []argument) {
	if len(out) > 0 {
		callee = strings.Join(w.results(into, out), ", ") + " = " + callee
	}
	w.emit("%s(%s)", callee, joinNames(arguments))
}

func joinNames(arguments []argument) string {
	names := make([]string, len(arguments))
	for i, a := range arguments {
		names[i] = a.name
	}
	return strings.Join(names, ", ")
}

func shapesOf(arguments []argument) []reflect.Type {
	shapes := make([]reflect.Type, len(arguments))
	for i, a := range arguments {
		shapes[i] = a.shape
	}
	return shapes
}
