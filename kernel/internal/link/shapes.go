package link

import (
	"fmt"
	"go/types"
	"reflect"
	"unsafe"

	"example.com/lib3d-kernel/lib3d/abi"
)

// The back ends know no defined types, methods or interfaces. Each value has a shape: a plain type with
// the same layout in memory and in registers, so that compiled code can take it as the real thing.

var (
	wordShape      = reflect.TypeFor[unsafe.Pointer]()
	interfaceShape = reflect.TypeFor[abi.Interface]()
	byteShape      = reflect.TypeFor[byte]()
	intShape       = reflect.TypeFor[int]()
	boolShape      = reflect.TypeFor[bool]()
)

var basicTypes = map[types.BasicKind]reflect.Type{
	types.Bool: boolShape, types.UntypedBool: boolShape,
	types.Int: intShape, types.UntypedInt: intShape,
	types.Int8: reflect.TypeFor[int8](), types.Int16: reflect.TypeFor[int16](), types.Int64: reflect.TypeFor[int64](),
	types.Int32: reflect.TypeFor[int32](), types.UntypedRune: reflect.TypeFor[int32](),
	types.Uint: reflect.TypeFor[uint](), types.Uint8: byteShape, types.Uint16: reflect.TypeFor[uint16](),
	types.Uint32: reflect.TypeFor[uint32](), types.Uint64: reflect.TypeFor[uint64](), types.Uintptr: reflect.TypeFor[uintptr](),
	types.Float32: reflect.TypeFor[float32](), types.Float64: reflect.TypeFor[float64](), types.UntypedFloat: reflect.TypeFor[float64](),
	types.Complex64: reflect.TypeFor[complex64](), types.Complex128: reflect.TypeFor[complex128](), types.UntypedComplex: reflect.TypeFor[complex128](),
	types.String: reflect.TypeFor[string](), types.UntypedString: reflect.TypeFor[string](),
	types.UnsafePointer: wordShape, types.UntypedNil: wordShape,
}

// Shape returns the type that a value has in a variable.
func (l *Linker) Shape(t types.Type) reflect.Type {
	if slice, ok := t.Underlying().(*types.Slice); ok {
		return reflect.SliceOf(l.Stored(slice.Elem()))
	}
	return l.Stored(t)
}

// Stored is the shape of a value inside another. Its slices are all alike, so no shape contains itself.
func (l *Linker) Stored(t types.Type) reflect.Type {
	switch underlying := t.Underlying().(type) {
	case *types.Basic:
		return basicTypes[underlying.Kind()]
	case *types.Slice:
		return reflect.TypeFor[[]byte]()
	case *types.Interface:
		return interfaceShape
	case *types.Array:
		return reflect.ArrayOf(int(underlying.Len()), l.Stored(underlying.Elem()))
	case *types.Struct:
		if l.structShapes[underlying] == nil {
			l.structShapes[underlying] = l.structShape(underlying)
		}
		return l.structShapes[underlying]
	}
	return wordShape
}

func (l *Linker) structShape(structure *types.Struct) reflect.Type {
	fields := make([]reflect.StructField, structure.NumFields())
	for i := range fields {
		fields[i] = reflect.StructField{Name: fmt.Sprint("F", i), Type: l.Stored(structure.Field(i).Type())}
	}
	return reflect.StructOf(fields)
}

// SignatureShape is the shape of a function. A receiver becomes its first parameter.
func (l *Linker) SignatureShape(signature *types.Signature) reflect.Type {
	var in []reflect.Type
	if signature.Recv() != nil {
		in = append(in, l.Shape(signature.Recv().Type()))
	}
	return reflect.FuncOf(append(in, l.Shapes(signature.Params())...), l.Shapes(signature.Results()), false)
}

// Shapes lists the shapes of a tuple's parts, or of any other type alone.
func (l *Linker) Shapes(t types.Type) (list []reflect.Type) {
	tuple, ok := t.(*types.Tuple)
	if !ok {
		return []reflect.Type{l.Shape(t)}
	}
	for v := range tuple.Variables() {
		list = append(list, l.Shape(v.Type()))
	}
	return list
}
