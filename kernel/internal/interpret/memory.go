package interpret

import (
	"fmt"
	"go/token"
	"go/types"
	"reflect"

	"golang.org/x/tools/go/ssa"

	"example.com/lib3d-kernel/kernel/internal/flow"
	"example.com/lib3d-kernel/kernel/internal/memory"
	"example.com/lib3d-kernel/kernel/internal/rt"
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
		if element := flow.Pointee(address); w.Shape(element) != w.Stored(element) {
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

// place returns an expression for what an address points to.
func (w *writer) place(address ssa.Value) string {
	shape := w.Shape(flow.Pointee(address))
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
	w.site(atDereference)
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
	view := fieldView(w.Stored(flow.Pointee(address.X)).Field(address.Field).Offset, shape)
	base := w.variable(address.X)
	w.site(atDereference)
	return w.view(view, base) + ".F"
}

// element indexes a slice, a string, an array or a pointer to an array.
func (w *writer) element(collection, index ssa.Value) string {
	base, length, selector := w.variable(collection), "", ""
	switch t := collection.Type().Underlying().(type) {
	case *types.Pointer:
		// yaegi takes the address of such an element only through a field of it.
		array := w.Stored(t.Elem())
		view := reflect.ArrayOf(array.Len(), fieldView(0, array.Elem()))
		base, length, selector = fmt.Sprintf("(*%s)(%s)", w.typeName(view), base), fmt.Sprint(array.Len()), ".F"
	case *types.Array:
		length = fmt.Sprint(t.Len())
	default:
		length = "len(" + base + ")"
	}
	w.emit("%s = %s", w.use("index", intShape), w.integer(index).name)
	w.emit("%s = %s", w.use("length", intShape), length)
	w.site(atIndex)
	return base + "[index]" + selector
}

func (w *writer) indexAddress(address *ssa.IndexAddr) {
	size := w.Stored(flow.Pointee(address)).Size()
	if size <= largeElement {
		place := w.element(address.X, address.Index)
		w.emit("%s = %s", w.result(address), w.addressOf(place))
		return
	}
	function := rt.Element(size)
	if _, ok := address.X.Type().Underlying().(*types.Pointer); ok {
		function = rt.ArrayElement(size, w.Stored(flow.Pointee(address.X)).Len())
	}
	w.compute(address, function, w.arguments(address.X)[0], w.integer(address.Index))
}

// part reads a field or element of a value, which is stored under another shape if it is a slice.
func (w *writer) part(value ssa.Value, place string) {
	if shape := w.Shape(value.Type()); shape != w.Stored(value.Type()) {
		address := w.temporary(wordShape)
		w.emit("%s = %s", address, w.addressOf(place))
		place = "*" + w.view(shape, address)
	}
	w.emit("%s = %s", w.result(value), place)
}

func (w *writer) allocate(alloc *ssa.Alloc) {
	if size := int(w.Stored(flow.Pointee(alloc)).Size()); size >= memory.Large {
		w.apply(nil, nil, func() { rt.Reserve(1, size) })
	}
	if isLiteral(alloc) {
		w.allocateLiteral(alloc)
		return
	}
	w.emit("%s = %s(new(%s))", w.result(alloc), w.typeName(wordShape), w.typeName(w.Stored(flow.Pointee(alloc))))
	if w.function.Recover == nil {
		return
	}
	returned := w.function.Recover.Instrs[len(w.function.Recover.Instrs)-1].(*ssa.Return)
	for i, result := range returned.Results {
		if load, ok := result.(*ssa.UnOp); ok && load.X == alloc {
			w.apply(nil, nil, (*frame).keepResult, argument{w.self(), wordShape}, argument{fmt.Sprint(i), intShape}, w.arguments(alloc)[0])
		}
	}
}

func (w *writer) slice(slice *ssa.Slice) {
	if array, ok := slice.X.(*ssa.Alloc); ok && isLiteral(array) {
		out := []reflect.Type{w.Shape(slice.Type())}
		w.invoke(slice, out, w.native(rt.WholeArray(w.Stored(flow.Pointee(array)).Len()), []reflect.Type{wordShape}, out), w.arguments(array))
		return
	}
	bounds := rt.Bounds{High: slice.High != nil, Max: slice.Max != nil, Made: flow.IsMake(slice)}
	var function any
	switch t := slice.X.Type().Underlying().(type) {
	case *types.Slice:
		function = rt.Slice(bounds, w.Stored(t.Elem()).Size())
	case *types.Pointer:
		array := w.Stored(t.Elem())
		function = rt.SliceArray(bounds, array.Elem().Size(), array.Len())
	default:
		function = rt.SliceString(bounds)
	}
	w.compute(slice, function, w.arguments(slice.X)[0], w.integer(slice.Low), w.integer(slice.High), w.integer(slice.Max))
}

// fieldView is a struct whose field F has a shape and lies at an offset.
func fieldView(offset uintptr, shape reflect.Type) reflect.Type {
	fields := []reflect.StructField{{Name: "Before", Type: reflect.ArrayOf(int(offset), byteShape)}, {Name: "F", Type: shape}}
	if offset == 0 {
		fields = fields[1:]
	}
	return reflect.StructOf(fields)
}
