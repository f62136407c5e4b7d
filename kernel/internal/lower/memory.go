package lower

import (
	"fmt"
	"go/token"
	"go/types"
	"reflect"

	"golang.org/x/tools/go/ssa"

	"example.com/lib3d-kernel/kernel/internal/machine"
	"example.com/lib3d-kernel/kernel/internal/primitive"
)

// largeElement is the size past which an element is not named in the core, since yaegi allocates
// room for every expression at every call.
const largeElement = 128

// fuses reports whether an address is used only by the load or store that follows it.
func (w *writer) fuses(instruction, next ssa.Instruction) bool {
	address, ok := instruction.(ssa.Value)
	if !ok || len(*address.Referrers()) != 1 {
		return false
	}
	switch address.(type) {
	case *ssa.FieldAddr:
	case *ssa.IndexAddr:
		if element := pointee(address); w.Shape(element) != w.stored(element) {
			return false
		}
	default:
		return false
	}
	switch next := next.(type) {
	case *ssa.UnOp:
		return next.Op == token.MUL && next.X == address
	case *ssa.Store:
		return next.Addr == address && next.Val != address
	}
	return false
}

func pointee(pointer ssa.Value) types.Type {
	return pointer.Type().Underlying().(*types.Pointer).Elem()
}

// place returns an expression for what an address points to.
func (w *writer) place(address ssa.Value) string {
	shape := w.Shape(pointee(address))
	if part, ok := w.literalParts[address]; ok {
		return w.view(fieldView(part.offset, shape), w.operand(part.array)) + ".F"
	}
	switch address := address.(type) {
	case *ssa.Global:
		return "*" + w.symbol(reflect.NewAt(shape, w.Address(address)))
	case *ssa.FieldAddr:
		if w.fused[address] {
			return w.field(address, shape)
		}
	case *ssa.IndexAddr:
		if w.fused[address] {
			return w.element(address.X, address.Index)
		}
	case *ssa.Alloc, *ssa.FreeVar:
		return "*" + w.view(shape, w.operand(address))
	}
	pointer := w.variable(address)
	w.site(machine.Dereference)
	return "*" + w.view(shape, pointer)
}

// view converts a word to a pointer to a shape.
func (w *writer) view(shape reflect.Type, word string) string {
	return fmt.Sprintf("%s(%s)", w.typeName(reflect.PointerTo(shape)), word)
}

// addressOf converts the address of an expression to a word.
func (w *writer) addressOf(place string) string {
	return fmt.Sprintf("%s(&%s)", w.typeName(wordShape), place)
}

func (w *writer) field(address *ssa.FieldAddr, shape reflect.Type) string {
	view := fieldView(w.stored(pointee(address.X)).Field(address.Field).Offset, shape)
	base := w.variable(address.X)
	w.site(machine.Dereference)
	return w.view(view, base) + ".F"
}

// element indexes a slice, a string, an array or a pointer to an array.
func (w *writer) element(collection, index ssa.Value) string {
	base, length, selector := w.variable(collection), "", ""
	switch t := collection.Type().Underlying().(type) {
	case *types.Pointer:
		// yaegi takes the address of such an element only through a field of it.
		array := w.stored(t.Elem())
		view := reflect.ArrayOf(array.Len(), fieldView(0, array.Elem()))
		base, length, selector = fmt.Sprintf("(*%s)(%s)", w.typeName(view), base), fmt.Sprint(array.Len()), ".F"
	case *types.Array:
		length = fmt.Sprint(t.Len())
	default:
		length = "len(" + base + ")"
	}
	w.emit("%s = %s", w.use("index", intShape), w.integer(index).name)
	w.emit("%s = %s", w.use("length", intShape), length)
	w.site(machine.Index)
	return base + "[index]" + selector
}

func (w *writer) indexAddress(address *ssa.IndexAddr) {
	size := w.stored(pointee(address)).Size()
	if size <= largeElement {
		place := w.element(address.X, address.Index)
		w.emit("%s = %s", w.result(address), w.addressOf(place))
		return
	}
	function := primitive.Element(size)
	if _, ok := address.X.Type().Underlying().(*types.Pointer); ok {
		function = primitive.ArrayElement(size, w.stored(pointee(address.X)).Len())
	}
	w.compute(address, function, w.arguments(address.X)[0], w.integer(address.Index))
}

// part reads a field or element of a value, which is stored under another shape if it is a slice.
func (w *writer) part(value ssa.Value, place string) {
	if shape := w.Shape(value.Type()); shape != w.stored(value.Type()) {
		address := w.temporary(wordShape)
		w.emit("%s = %s", address, w.addressOf(place))
		place = "*" + w.view(shape, address)
	}
	w.emit("%s = %s", w.result(value), place)
}

func (w *writer) allocate(alloc *ssa.Alloc) {
	if isLiteral(alloc) {
		w.allocateLiteral(alloc)
		return
	}
	w.emit("%s = %s(new(%s))", w.result(alloc), w.typeName(wordShape), w.typeName(w.stored(pointee(alloc))))
	if w.function.Recover == nil {
		return
	}
	returned := w.function.Recover.Instrs[len(w.function.Recover.Instrs)-1].(*ssa.Return)
	for i, result := range returned.Results {
		if load, ok := result.(*ssa.UnOp); ok && load.X == alloc {
			w.apply(nil, nil, (*machine.Frame).KeepResult, argument{w.self(), wordShape}, argument{fmt.Sprint(i), intShape}, w.arguments(alloc)[0])
		}
	}
}

func (w *writer) slice(slice *ssa.Slice) {
	if array, ok := slice.X.(*ssa.Alloc); ok && isLiteral(array) {
		out := []reflect.Type{w.Shape(slice.Type())}
		w.invoke(slice, out, w.native(primitive.WholeArray(w.stored(pointee(array)).Len()), []reflect.Type{wordShape}, out), w.arguments(array))
		return
	}
	bounds := primitive.Bounds{High: slice.High != nil, Max: slice.Max != nil}
	var function any
	switch t := slice.X.Type().Underlying().(type) {
	case *types.Slice:
		function = primitive.Slice(bounds, w.stored(t.Elem()).Size())
	case *types.Pointer:
		array := w.stored(t.Elem())
		function = primitive.SliceArray(bounds, array.Elem().Size(), array.Len())
	default:
		function = primitive.SliceString(bounds)
	}
	w.compute(slice, function, w.arguments(slice.X)[0], w.integer(slice.Low), w.integer(slice.High), w.integer(slice.Max))
}

func isBlankField(address ssa.Value) bool {
	field, ok := address.(*ssa.FieldAddr)
	return ok && pointee(field.X).Underlying().(*types.Struct).Field(field.Field).Name() == "_"
}
