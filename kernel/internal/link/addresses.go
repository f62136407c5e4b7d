package link

import (
	"errors"
	"fmt"
	"go/ast"
	"go/types"
	"reflect"
	"unsafe"

	"golang.org/x/tools/go/ssa"

	"example.com/lib3d-kernel/kernel/internal/identity"
	"example.com/lib3d-kernel/kernel/internal/library"
	"example.com/lib3d-kernel/kernel/internal/rt"
	"example.com/lib3d-kernel/kernel/internal/standin"
	"example.com/lib3d-kernel/lib3d/abi"
)

// Slot returns the slot through which a function that captures nothing is called, and sees to it
// that the function is compiled if it has a body.
func (l *Linker) Slot(f *ssa.Function) *abi.Slot {
	if slot := l.slots[f]; slot != nil {
		return slot
	}
	slot := l.findSlot(f)
	l.slots[f] = slot
	if len(f.TypeArgs()) > 0 && f.Syntax() != nil {
		l.noteLocalTypes(f)
	}
	switch compiled := l.Compiled(f); {
	case compiled.IsValid():
		slot.Target = abi.FuncWord(compiled)
	case isDeclaredInModule(f):
		l.Program.modules().postponeDeclared(slot, f)
	case f.Blocks != nil && l.isLazy() && f.Parent() == nil:
		l.Program.modules().postpone(slot, f, func() unsafe.Pointer { return l.Maker(f)(nil) })
	case f.Blocks != nil:
		l.queue = append(l.queue, f)
		l.noteSharing(f)
	case slot.Target == nil:
		slot.Target = l.failing(f.Signature, l.Name(f)+" belongs to an earlier definition of its type: make the value again")
	}
	return slot
}

func (l *Linker) findSlot(f *ssa.Function) *abi.Slot {
	if receiver := f.Signature.Recv(); receiver != nil {
		key := fmt.Sprint(l.Unit.Keys.Of(receiver.Type()), f.Object().Id(), l.Unit.Keys.Of(f.Signature))
		if l.Program.methods[key] == nil {
			l.Program.methods[key] = abi.NewSlot()
		}
		return l.Program.methods[key]
	}
	if isDeclaredInModule(f) {
		return l.Program.modules().slot(f.Object().(*types.Func))
	}
	if binding := l.Unit.Binding(f.Name()); binding != nil && f.Object() == l.Unit.Package.Scope().Lookup(f.Name()) {
		if binding.Address == nil {
			binding.Address = unsafe.Pointer(abi.NewSlot())
		}
		return (*abi.Slot)(binding.Address)
	}
	return abi.NewSlot()
}

// Compiled returns the compiled code for a function of the library or a hook, or else the zero Value.
func (l *Linker) Compiled(f *ssa.Function) reflect.Value {
	object, _ := f.Object().(*types.Func)
	if t := l.tables[object]; t != nil {
		return l.builder(t)
	}
	if object != nil && library.SourceOf(object.Pkg()) != nil {
		return reflect.Value{}
	}
	if declaration, ok := f.Syntax().(*ast.FuncDecl); ok && declaration.Body != nil && f.Blocks == nil && f.Pkg != nil {
		f.Pkg.Build() // a library's source is built only once it is needed
	}
	if object == nil || f.Blocks != nil {
		return reflect.Value{}
	}
	if identity.InNotebook(object) {
		return reflect.ValueOf(l.hooks[object.Name()])
	}
	return l.libraryFunction(object)
}

func (l *Linker) libraryFunction(object *types.Func) reflect.Value {
	if replacement := standin.Replacements[object.FullName()]; replacement != nil {
		return reflect.ValueOf(replacement)
	}
	if why, refused := standin.Refused[object.FullName()]; refused { // only a module's code gets this far
		return abi.Func(l.Type(object.Type()), l.failing(object.Signature(), object.FullName()+" cannot be used in a cell: "+why))
	}
	if receiver := object.Signature().Recv(); receiver != nil {
		method, _ := l.Type(receiver.Type()).MethodByName(object.Name())
		return method.Func
	}
	return library.Of(object.Pkg()).Symbol(object.Name())
}

// Address returns where a package-level variable is.
func (l *Linker) Address(global *ssa.Global) unsafe.Pointer {
	if global.Pkg.Pkg.Path() == "os" && global.Name() == "Args" {
		return unsafe.Pointer(&standin.Arguments)
	}
	if library.SourceOf(global.Pkg.Pkg) != nil {
		return l.Program.modules().address(global.Object().(*types.Var))
	}
	if pkg := library.Of(global.Pkg.Pkg); pkg != nil {
		return pkg.Symbol(global.Name()).UnsafePointer()
	}
	return l.storage(global.Name(), global.Type().(*types.Pointer).Elem())
}

func (l *Linker) storage(name string, t types.Type) unsafe.Pointer {
	binding := l.Unit.Binding(name)
	if binding.Address == nil {
		if !l.hasRoomFor(t) {
			return unsafe.Pointer(new(byte))
		}
		binding.Address, binding.Type = reflect.New(l.Stored(t)).UnsafePointer(), l.Type(t)
	}
	return binding.Address
}

// failing returns a func value that ends the cell with a message.
func (l *Linker) failing(signature *types.Signature, message string) unsafe.Pointer {
	return abi.FuncWord(reflect.MakeFunc(l.SignatureShape(signature), func([]reflect.Value) []reflect.Value {
		rt.FailEntry(errors.New(message))
		return nil
	}))
}
