package lower

import (
	"go/ast"
	"go/token"
	"go/types"
	"reflect"
	"unsafe"

	"golang.org/x/tools/go/ssa"

	"example.com/lib3d-kernel/kernel/internal/accelerate"
	"example.com/lib3d-kernel/kernel/internal/cell"
	"example.com/lib3d-kernel/kernel/internal/check"
	"example.com/lib3d-kernel/kernel/internal/identity"
	"example.com/lib3d-kernel/kernel/internal/library"
	"example.com/lib3d-kernel/kernel/internal/order"
	"example.com/lib3d-kernel/kernel/internal/rtype"
)

// A Linker lowers one cell. Nothing that the notebook can see changes before Install.
type Linker struct {
	Unit *check.Unit

	program *Program
	hooks   map[string]any
	ssa     *ssa.Program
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
		Unit: unit, program: p, hooks: hooks,
		types: map[types.Type]reflect.Type{}, structShapes: map[*types.Struct]reflect.Type{}, declaring: map[identity.Key]bool{},
		slots: map[*ssa.Function]*rtype.Slot{}, targets: map[*rtype.Slot]unsafe.Pointer{},
	}
	unit.Keys.Enclosing = map[*types.TypeName][]types.Type{}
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

// eachInstruction visits the instructions of f and of the function literals within it.
func eachInstruction(f *ssa.Function, visit func(ssa.Instruction)) {
	for _, block := range f.Blocks {
		for _, instruction := range block.Instrs {
			visit(instruction)
		}
	}
	for _, inner := range f.AnonFuncs {
		eachInstruction(inner, visit)
	}
}
