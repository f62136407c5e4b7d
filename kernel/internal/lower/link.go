package lower

import (
	"errors"
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"reflect"
	"slices"
	"unsafe"

	"golang.org/x/tools/go/ssa"

	"example.com/lib3d-kernel/kernel/internal/accelerate"
	"example.com/lib3d-kernel/kernel/internal/cell"
	"example.com/lib3d-kernel/kernel/internal/check"
	"example.com/lib3d-kernel/kernel/internal/identity"
	"example.com/lib3d-kernel/kernel/internal/library"
	"example.com/lib3d-kernel/kernel/internal/machine"
	"example.com/lib3d-kernel/kernel/internal/order"
	"example.com/lib3d-kernel/kernel/internal/primitive"
	"example.com/lib3d-kernel/kernel/internal/rtype"
)

// A Linker lowers one cell. Nothing that the notebook can see changes before Install.
type Linker struct {
	Unit *check.Unit

	program *Program
	hooks   map[string]any
	ssa     *ssa.Program
	keys    *identity.Keys
	numeric *accelerate.Compiler

	types        map[types.Type]reflect.Type
	structShapes map[*types.Struct]reflect.Type
	declaring    map[identity.Key]bool
	forms        []form

	slots   map[*ssa.Function]*rtype.Slot
	queue   []*ssa.Function
	targets map[*rtype.Slot]unsafe.Pointer // what Install puts in the slots
	entries []*rtype.Slot

	pos      token.Pos // the place being lowered, for refusals
	problems cell.Problems
}

// Link lowers a unit. hooks has the functions that package check names.
func (p *Program) Link(unit *check.Unit, hooks map[string]any) (*Linker, cell.Problems) {
	l := &Linker{
		Unit: unit, program: p, hooks: hooks, keys: unit.Keys,
		types: map[types.Type]reflect.Type{}, structShapes: map[*types.Struct]reflect.Type{}, declaring: map[identity.Key]bool{},
		slots: map[*ssa.Function]*rtype.Slot{}, targets: map[*rtype.Slot]unsafe.Pointer{},
	}
	l.keys.Enclosing = map[*types.TypeName][]types.Type{}
	defer order.CallsFirst(unit.Files, unit.Info)()
	l.numeric = accelerate.New(environment{l})
	l.reviewUses()
	pkg := l.buildSSA()
	for object, why := range unit.Broken() {
		l.targets[l.Slot(l.ssa.FuncValue(object))] = l.failing(object.Signature(), why)
	}
	for _, file := range unit.Files {
		for _, decl := range file.Decls {
			if function, ok := decl.(*ast.FuncDecl); ok && function.Body != nil && function.Name.Name != "_" {
				if f := l.ssa.FuncValue(unit.Info.Defs[function.Name].(*types.Func)); f.TypeParams().Len() == 0 {
					l.Slot(f)
				}
			}
		}
	}
	for _, t := range unit.ChangedTypes() {
		if concrete(t) {
			l.Type(t)
		}
	}
	for _, variable := range unit.PackageVariables() {
		l.storage(variable.Name(), variable.Type())
	}
	for _, entry := range []*ssa.Function{pkg.Func("init"), pkg.Func(check.Body)} {
		if _, empty := entry.Blocks[0].Instrs[0].(*ssa.Return); !empty {
			l.entries = append(l.entries, l.Slot(entry))
		}
	}
	l.lowerQueue()
	return l, l.problems
}

// concrete reports whether values can have type t.
func concrete(t types.Type) bool {
	if generic, ok := t.(interface{ TypeParams() *types.TypeParamList }); ok && generic.TypeParams() != nil {
		if named, ok := t.(*types.Named); !ok || named.TypeArgs() == nil {
			return false
		}
	}
	iface, ok := t.Underlying().(*types.Interface)
	return !ok || iface.IsMethodSet()
}

func (l *Linker) buildSSA() *ssa.Package {
	l.ssa = ssa.NewProgram(l.Unit.FileSet, ssa.InstantiateGenerics|ssa.BareInits)
	var create func(imports []*types.Package)
	create = func(imports []*types.Package) {
		for _, imported := range imports {
			if pkg := library.Of(imported); l.ssa.Package(imported) == nil {
				l.ssa.CreatePackage(imported, pkg.Files, pkg.Info, true)
				if pkg.Files != nil {
					create(imported.Imports())
				}
			}
		}
	}
	create(l.Unit.Package.Imports())
	// A variable can have atomic.Pointer's generic methods though the cell does not name the package.
	for _, selection := range l.Unit.Info.Selections {
		if method, ok := selection.Obj().(*types.Func); ok && method.Origin() != method && !identity.InNotebook(method) {
			create([]*types.Package{method.Pkg()})
		}
	}
	pkg := l.ssa.CreatePackage(l.Unit.Package, l.Unit.Files, l.Unit.Info, false)
	pkg.Build()
	return pkg
}

func (l *Linker) lowerQueue() {
	for ; len(l.queue) > 0; l.queue = l.queue[1:] {
		f := l.queue[0]
		slot, value := l.slots[f], l.closureMaker(f)(nil)
		if l.targets[slot] = value; slot.Target == nil {
			slot.Target = value // a type's method table stays even if this cell is refused
		}
	}
}

// Install puts the cell's functions in their slots. It returns the function that runs the cell, and
// whether values made earlier now have types that are out of date.
func (l *Linker) Install() (run func(), outdated bool) {
	for slot, target := range l.targets {
		slot.Target = target
	}
	for _, variable := range l.Unit.PackageVariables() {
		l.Unit.Binding(variable.Name()).Value().SetZero()
	}
	entries := l.entries
	return func() {
		for _, entry := range entries {
			rtype.Func(reflect.TypeFor[func()](), entry.Target).Interface().(func())()
		}
	}, l.program.adopt(l.forms)
}

// Slot returns the slot through which a function that captures nothing is called, and sees to it
// that the function is lowered if it has a body.
func (l *Linker) Slot(f *ssa.Function) *rtype.Slot {
	if slot := l.slots[f]; slot != nil {
		return slot
	}
	slot := l.findSlot(f)
	l.slots[f] = slot
	if compiled := l.Compiled(f); compiled.IsValid() {
		slot.Target = rtype.FuncWord(compiled)
	} else if f.Blocks != nil {
		l.queue = append(l.queue, f)
		l.noteSharing(f)
		if len(f.TypeArgs()) > 0 && f.Syntax() != nil {
			l.noteLocalTypes(f, f)
		}
	} else if slot.Target == nil {
		slot.Target = l.failing(f.Signature, l.Name(f)+" belongs to an earlier definition of its type: make the value again")
	}
	return slot
}

func (l *Linker) findSlot(f *ssa.Function) *rtype.Slot {
	if receiver := f.Signature.Recv(); receiver != nil {
		key := fmt.Sprint(l.keys.Of(receiver.Type()), f.Object().Id(), l.keys.Of(f.Signature))
		if l.program.methods[key] == nil {
			l.program.methods[key] = rtype.NewSlot()
		}
		return l.program.methods[key]
	}
	if binding := l.Unit.Binding(f.Name()); binding != nil && f.Object() == l.Unit.Package.Scope().Lookup(f.Name()) {
		if binding.Address == nil {
			binding.Address = unsafe.Pointer(rtype.NewSlot())
		}
		return (*rtype.Slot)(binding.Address)
	}
	return rtype.NewSlot()
}

// Compiled returns the compiled code for a function of the library or a hook, or else the zero Value.
func (l *Linker) Compiled(f *ssa.Function) reflect.Value {
	object, _ := f.Object().(*types.Func)
	if object == nil || f.Blocks != nil {
		return reflect.Value{}
	}
	if identity.InNotebook(object) {
		return reflect.ValueOf(l.hooks[object.Name()])
	}
	if replacement := primitive.Replacements[object.FullName()]; replacement != nil {
		return reflect.ValueOf(replacement)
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
		return unsafe.Pointer(&primitive.Arguments)
	}
	if pkg := library.Of(global.Pkg.Pkg); pkg != nil {
		return pkg.Symbol(global.Name()).UnsafePointer()
	}
	return l.storage(global.Name(), global.Type().(*types.Pointer).Elem())
}

func (l *Linker) storage(name string, t types.Type) unsafe.Pointer {
	binding := l.Unit.Binding(name)
	if binding.Address == nil {
		binding.Address, binding.Type = reflect.New(l.stored(t)).UnsafePointer(), l.Type(t)
	}
	return binding.Address
}

// failing returns a func value that ends the cell with a message.
func (l *Linker) failing(signature *types.Signature, message string) unsafe.Pointer {
	return rtype.FuncWord(reflect.MakeFunc(l.signatureShape(signature), func([]reflect.Value) []reflect.Value {
		machine.Fail(errors.New(message))
		return nil
	}))
}

// Name is what a trace calls a function. A cell's statements have no name.
func (l *Linker) Name(f *ssa.Function) string {
	switch {
	case f.Parent() != nil && f.Synthetic != "": // the body of a range over a function
		return l.Name(f.Parent())
	case f.Parent() != nil && l.Name(f.Parent()) == "":
		return "a function literal"
	case f.Parent() != nil:
		return "a function literal in " + l.Name(f.Parent())
	case f.Object() == nil || f.Name() == check.Body:
		return ""
	case f.Signature.Recv() != nil:
		receiver := types.TypeString(f.Signature.Recv().Type(), func(*types.Package) string { return "" })
		if receiver[0] == '*' {
			receiver = "(" + receiver + ")"
		}
		return receiver + "." + f.Object().Name()
	}
	return check.Visible(f.Object().Name())
}

// Guards returns what must not have been redefined for f's compiled code to be right.
func (l *Linker) Guards(f *ssa.Function) (guards []machine.Guard) {
	if f.Syntax() != nil && f.Name() != check.Body {
		for _, binding := range l.Unit.ReliesOn(f.Syntax()) {
			guards = append(guards, guard{binding, l.Unit.Place(f.Pos())})
		}
	}
	return guards
}

type guard struct {
	binding  *check.Binding
	function cell.Place
}

func (g guard) Outdated() error {
	if count, replaced := g.binding.ReplacedIn(); replaced {
		return fmt.Errorf("this value of the function at %v was made before cell %d changed %s: run the code that made it again", g.function, count, g.binding.Name)
	}
	return nil
}

// reviewUses refuses the parts of the library that would give a wrong answer in a cell, and notes those that call back.
func (l *Linker) reviewUses() {
	for ident, object := range l.Unit.Info.Uses {
		if object.Pkg() == nil || object.Parent() != object.Pkg().Scope() {
			continue
		}
		if primitive.CallsBack(object.Pkg().Path(), object.Name()) {
			l.program.CalledBack = true
		}
		name := object.Pkg().Path() + "." + object.Name()
		if why, refused := primitive.Refused[name]; refused {
			l.pos = ident.Pos()
			l.refuse(name+" cannot be used in a cell", why)
		}
	}
	slices.SortFunc(l.problems, func(a, b cell.Problem) int { return a.Place.Offset - b.Place.Offset })
}

func (l *Linker) refuse(message, wayRound string) {
	problem := cell.Problem{Place: l.Unit.Place(l.pos), Message: message, Hint: wayRound}
	if !slices.Contains(l.problems, problem) {
		l.problems = append(l.problems, problem)
	}
}
