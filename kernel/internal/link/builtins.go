package link

import (
	"go/types"
	"reflect"
	"unsafe"

	"golang.org/x/tools/go/ssa"

	"example.com/lib3d-kernel/kernel/internal/check"
	"example.com/lib3d-kernel/kernel/internal/flow"
	"example.com/lib3d-kernel/kernel/internal/rt"
	"example.com/lib3d-kernel/lib3d/abi"
)

// FuncWord returns the one word of a function that is given as any func or as a reflect.Value.
func FuncWord(function any) unsafe.Pointer {
	if value, ok := function.(reflect.Value); ok {
		return abi.FuncWord(value)
	}
	return abi.Words(function).Data
}

// Builtin returns compiled code for a call of a built-in function, for a back end that has no way of
// its own, and for defer and go. It takes the operands' shapes, but for the ints of package unsafe.
func (l *Linker) Builtin(name string, operands []ssa.Value) any {
	var shapes []reflect.Type
	for _, operand := range operands {
		shapes = append(shapes, l.Shape(operand.Type()))
	}
	switch name {
	case "append", "copy", "clear", "delete", "len", "cap", "close":
		return l.collectionBuiltin(name, operands[0].Type())
	case "complex":
		return rt.Complex[shapes[0].Size()]
	case "real":
		return rt.Real[shapes[0].Size()/2]
	case "imag":
		return rt.Imaginary[shapes[0].Size()/2]
	case "print", "println":
		return rt.Print(shapes, name == "println")
	case "panic":
		return rt.Throw
	case "Slice":
		return rt.UnsafeSlice(l.Stored(flow.Pointee(operands[0])).Size())
	case "Add", "String", "SliceData", "StringData":
		return rt.Unsafe(name)
	}
	l.Refuse(name+" cannot be used here in a cell", "use it outside generic code")
	return func() {}
}

func (l *Linker) collectionBuiltin(name string, t types.Type) any {
	switch t.Underlying().(type) {
	case *types.Chan:
		return map[string]any{"len": rt.Queued, "cap": rt.Capacity, "close": rt.Close}[name]
	case *types.Slice:
		elements := rt.ElementsOf(l.Shape(t).Elem())
		return map[string]any{"append": elements.Append, "copy": elements.Copy, "clear": elements.Clear}[name]
	}
	m, key := rt.MapOf(l.Type(t)), l.Type(t).Key()
	if name != "delete" {
		return map[string]any{"len": abi.MapLength, "clear": m.Clear}[name]
	}
	return reflect.MakeFunc(reflect.FuncOf([]reflect.Type{wordShape, key}, nil, false), func(v []reflect.Value) []reflect.Value {
		held := reflect.New(key)
		held.Elem().Set(v[1])
		m.Delete(v[0].UnsafePointer(), held.UnsafePointer())
		return nil
	})
}

// AfterCall returns what must be called with the last result of a call, or nil.
func (l *Linker) AfterCall(call *ssa.Call) any {
	switch l.Unit.AfterCalls[call.Call.Pos()] {
	case check.Settle:
		return rt.Settle(l.Type(call.Type()), l.origin(call))
	case check.Sign:
		return rt.Sign(l.Type(call.Type()), l.origin(call))
	case check.Raise:
		return rt.Raise
	}
	return nil
}
