package link

import (
	"go/ast"
	"go/token"
	"go/types"
	"reflect"
	"slices"
	"unsafe"

	"golang.org/x/tools/go/ssa"

	"example.com/lib3d-kernel/kernel/internal/cell"
	"example.com/lib3d-kernel/kernel/internal/check"
	"example.com/lib3d-kernel/kernel/internal/identity"
	"example.com/lib3d-kernel/kernel/internal/order"
	"example.com/lib3d-kernel/lib3d/abi"
)

// A Linker links one cell. Nothing that the notebook can see changes before Install.
type Linker struct {
	Unit    *check.Unit
	Program *Program
	// Pos is the place being compiled, for [Linker.Refuse].
	Pos token.Pos

	hooks       map[string]any
	ssa         *ssa.Program
	surveyed    map[*types.Package]bool // those whose generic code, and that of their imports, ssa has
	interpreter Interpreter
	accelerator Accelerator

	types        map[types.Type]reflect.Type
	structShapes map[*types.Struct]reflect.Type
	declaring    map[identity.Key]bool
	forms        []form
	declaredHere []identity.Key
	lacksMethods bool // one of those could not be given all its methods, so none may be used again

	builders *ast.File
	tables   map[*types.Func]*table // by their builders
	slots    map[*ssa.Function]*abi.Slot
	queue    []*ssa.Function
	excuses  map[*ssa.Function]*Excuse
	targets  map[*abi.Slot]unsafe.Pointer // what Install puts in the slots
	entries  []*abi.Slot

	probing
	cellOrigin *Origin

	problems cell.Problems
}

// Link compiles a unit. hooks has the functions that package check names.
func (p *Program) Link(unit *check.Unit, hooks map[string]any) (*Linker, cell.Problems) {
	if err := abi.Check(); err != nil {
		return nil, cell.Problems{{Message: err.Error()}}
	}
	p.linking.Lock()
	defer p.linking.Unlock()
	l := p.newLinker(unit, hooks)
	defer l.editSyntax()()
	pkg := l.buildSSA()
	l.reviewUses()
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
		l.Pos = variable.Pos()
		l.storage(variable.Name(), variable.Type())
	}
	for _, entry := range []*ssa.Function{pkg.Func("init"), pkg.Func(check.Body)} {
		if _, empty := entry.Blocks[0].Instrs[0].(*ssa.Return); !empty {
			l.entries = append(l.entries, l.Slot(entry))
		}
	}
	l.compileQueue()
	l.registerProbes()
	if l.lacksMethods {
		for _, key := range l.declaredHere {
			delete(p.declared, key)
		}
	}
	return l, l.problems
}

func (p *Program) newLinker(unit *check.Unit, hooks map[string]any) *Linker {
	unit.Keys.Enclosing = map[*types.TypeName][]types.Type{}
	return &Linker{
		Unit: unit, Program: p, hooks: hooks, ssa: ssa.NewProgram(unit.FileSet, ssa.InstantiateGenerics|ssa.BareInits), surveyed: map[*types.Package]bool{},
		types: map[types.Type]reflect.Type{}, structShapes: map[*types.Struct]reflect.Type{}, declaring: map[identity.Key]bool{},
		excuses: map[*ssa.Function]*Excuse{},
		slots:   map[*ssa.Function]*abi.Slot{}, targets: map[*abi.Slot]unsafe.Pointer{}, tables: map[*types.Func]*table{},
	}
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

// editSyntax readies the unit for the SSA builder. It returns a function that puts the syntax back.
func (l *Linker) editSyntax() (restore func()) {
	removeProbes := l.addProbes()
	builders, restoreTables := l.liftTables()
	restoreOrder := order.CallsFirst(l.Unit.Files, l.Unit.Info)
	l.builders = builders
	return func() {
		restoreOrder()
		restoreTables()
		removeProbes()
	}
}

func (l *Linker) buildSSA() *ssa.Package {
	l.interpreter, l.accelerator = l.Program.backEnds(l)
	l.createImports()
	pkg := l.ssa.CreatePackage(l.Unit.Package, append(slices.Clip(l.Unit.Files), l.builders), l.Unit.Info, false)
	pkg.Build()
	return pkg
}

func (l *Linker) compileQueue() {
	for ; len(l.queue) > 0; l.queue = l.queue[1:] {
		f := l.queue[0]
		if !l.valuesFit(f) {
			continue
		}
		slot, value := l.slots[f], l.Maker(f)(nil)
		l.targets[slot] = value
		l.addTwin(f, slot, value)
		if slot.Target == nil {
			slot.Target = value // a type's method table stays even if this cell is refused
		}
	}
}

// Install puts the cell's functions in their slots. It returns the function that runs the cell, and
// whether values made earlier now have types that are out of date.
func (l *Linker) Install() (run func(), outdated bool) {
	if probes := l.Program.Probes; probes != nil {
		probes.Lock()
		defer probes.Unlock()
	}
	for slot, target := range l.targets {
		slot.Target = target
	}
	for _, variable := range l.Unit.PackageVariables() {
		l.Unit.Binding(variable.Name()).Value().SetZero()
	}
	return l.Entry(), l.Program.adopt(l.forms)
}

// Entry returns the function that runs the cell. One that declares nothing needs no Install.
func (l *Linker) Entry() func() {
	entries := l.entries
	return func() {
		for _, entry := range entries {
			abi.FuncAt[func()](entry.Target)()
		}
	}
}
