package interpret

import (
	"reflect"
	"unsafe"

	"golang.org/x/tools/go/ssa"

	"example.com/lib3d-kernel/kernel/internal/flow"
	"example.com/lib3d-kernel/kernel/internal/rt"
)

// The SSA builder fills a slice literal, or a call's variadic arguments, one address and one store
// at a time. yaegi takes tens of microseconds to compile each, so the constants are stored in a
// template beforehand, and the rest are stored without computing addresses.

// nearOffset bounds the offsets that get a view type of their own.
const nearOffset = 512

// A literalPart is where in a literal's array an address points.
type literalPart struct {
	array  *ssa.Alloc
	offset uintptr
}

func isLiteral(alloc *ssa.Alloc) bool {
	return alloc.Comment == "slicelit" || alloc.Comment == "varargs"
}

func (w *writer) allocateLiteral(alloc *ssa.Alloc) {
	template := reflect.New(w.Stored(flow.Pointee(alloc)))
	w.prefill(alloc, literalPart{alloc, 0}, template.UnsafePointer())
	w.invoke(alloc, []reflect.Type{wordShape}, w.native(rt.Duplicate(template.Elem()), nil, []reflect.Type{wordShape}), nil)
}

// prefill reports whether nothing needs the address to be computed.
func (w *writer) prefill(address ssa.Value, part literalPart, template unsafe.Pointer) (unneeded bool) {
	unneeded = true
	for _, user := range *address.Referrers() {
		switch user := user.(type) {
		case *ssa.Store:
			if value, ok := w.constantOrBoxed(user.Val); ok && !flow.IsBlankField(address) {
				reflect.NewAt(value.Type(), unsafe.Add(template, part.offset)).Elem().Set(value)
				w.folded[user] = true
			} else if user.Addr == address && part.offset <= nearOffset {
				w.literalParts[address] = part
			} else {
				unneeded = false
			}
		case *ssa.FieldAddr, *ssa.IndexAddr:
			inner, ok := w.offsetOf(user)
			w.folded[user] = ok && w.prefill(user.(ssa.Value), literalPart{part.array, part.offset + inner}, template)
			unneeded = unneeded && w.folded[user]
		default:
			unneeded = false
		}
	}
	return unneeded
}

func (w *writer) offsetOf(address ssa.Instruction) (offset uintptr, known bool) {
	if field, ok := address.(*ssa.FieldAddr); ok {
		return w.Stored(flow.Pointee(field.X)).Field(field.Field).Offset, true
	}
	element := address.(*ssa.IndexAddr)
	if index, ok := element.Index.(*ssa.Const); ok {
		return uintptr(index.Int64()) * w.Stored(flow.Pointee(element)).Size(), true
	}
	return 0, false
}

// constantOrBoxed returns a constant, or one converted to an interface, whose conversion it folds.
func (w *writer) constantOrBoxed(value ssa.Value) (reflect.Value, bool) {
	switch value := value.(type) {
	case *ssa.Const:
		return w.Constant(value), true
	case *ssa.MakeInterface:
		if _, ok := value.X.(*ssa.Const); ok && len(*value.Referrers()) == 1 {
			w.folded[value] = true
			return reflect.ValueOf(w.Boxed(value)), true
		}
	}
	return reflect.Value{}, false
}
