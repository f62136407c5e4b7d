package link

import (
	"errors"
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"reflect"
	"sync/atomic"
	"unsafe"

	"golang.org/x/tools/go/ssa"

	"example.com/lib3d-kernel/kernel/internal/cell"
	"example.com/lib3d-kernel/kernel/internal/check"
	"example.com/lib3d-kernel/kernel/internal/identity"
	"example.com/lib3d-kernel/kernel/internal/library"
	"example.com/lib3d-kernel/kernel/internal/order"
	"example.com/lib3d-kernel/kernel/internal/rt"
	"example.com/lib3d-kernel/kernel/internal/source"
	"example.com/lib3d-kernel/kernel/internal/standin"
	"example.com/lib3d-kernel/kernel/internal/typewalk"
	"example.com/lib3d-kernel/lib3d/abi"
)

// A moduleLinker links the code of modules, for as long as the program lives. A function's slot starts
// with a stub, which compiles it at its first call; its unit is then that one function.
type moduleLinker struct {
	*Linker
	functions map[*types.Func]*abi.Slot
	variables map[*types.Var]unsafe.Pointer
	// annexes has, for each package, an empty one in which a function is built without its neighbours.
	annexes map[*types.Package]*types.Package
}

// modules is for a caller that holds p.linking.
func (p *Program) modules() *moduleLinker {
	if p.lazy == nil {
		unit := &check.Unit{Checked: check.Checked{FileSet: token.NewFileSet(), Keys: new(identity.Keys)}}
		p.lazy = &moduleLinker{p.newLinker(unit, nil), map[*types.Func]*abi.Slot{}, map[*types.Var]unsafe.Pointer{}, map[*types.Package]*types.Package{}}
	}
	return p.lazy
}

func (l *Linker) isLazy() bool { return l.Program.lazy != nil && l.Program.lazy.Linker == l }

// Initialize gives a package's variables their values and runs its init functions, on a task's goroutine.
func (p *Program) Initialize(pkg *source.Package) {
	for _, initializer := range pkg.Initializers {
		abi.FuncAt[func()](p.compileNow(pkg.Types.Path(), func(m *moduleLinker) unsafe.Pointer { return m.compile(pkg, initializer) }))()
	}
	pkg.Initializers = nil
}

// compileNow is for running code, which it ends if the function cannot be compiled.
func (p *Program) compileNow(name string, compile func(*moduleLinker) unsafe.Pointer) unsafe.Pointer {
	value, problems := p.tryCompiling(compile)
	if problems != nil {
		rt.FailEntry(errors.New(source.Unusable(name, problems[0])))
	}
	return value
}

func (p *Program) tryCompiling(compile func(*moduleLinker) unsafe.Pointer) (value unsafe.Pointer, problems cell.Problems) {
	p.linking.Lock()
	defer p.linking.Unlock()
	m := p.modules()
	defer func() {
		if fault := recover(); fault != nil {
			m.Refuse(fmt.Sprint("the kernel failed to compile it, which is a fault of the kernel: ", fault), "")
		}
		problems = m.problems
		m.problems, m.queue, m.interpreter, m.accelerator, m.Unit.Files, m.Unit.Info = nil, nil, nil, nil, nil, nil
		clear(m.tables)
		clear(m.excuses)
		clear(m.targets)
	}()
	m.Unit.Info = source.NewInfo()
	m.interpreter, m.accelerator = p.backEnds(m.Linker)
	value = compile(m)
	m.compileQueue()
	return value, nil
}

// postpone fills a slot with a stub that compiles the function, puts it in the slot and calls it.
func (m *moduleLinker) postpone(slot *abi.Slot, f *ssa.Function, compile func(*moduleLinker) unsafe.Pointer) {
	if slot.Target != nil {
		return
	}
	p, name, shape := m.Program, m.Name(f), m.SignatureShape(f.Signature)
	var stub unsafe.Pointer
	stub = abi.FuncWord(reflect.MakeFunc(shape, func(arguments []reflect.Value) []reflect.Value {
		value := p.compileNow(name, func(m *moduleLinker) unsafe.Pointer {
			if done := atomic.LoadPointer(&slot.Target); done != stub { // by another goroutine
				return done
			}
			return compile(m)
		})
		atomic.StorePointer(&slot.Target, value)
		return abi.Func(shape, value).Call(arguments)
	}))
	slot.Target = stub
}

// postponeDeclared is postpone for a function of which the SSA builder has seen only the signature.
func (m *moduleLinker) postponeDeclared(slot *abi.Slot, f *ssa.Function) {
	object := f.Object().(*types.Func)
	pkg := library.SourceOf(object.Pkg())
	m.postpone(slot, f, func(m *moduleLinker) unsafe.Pointer {
		function, problems := pkg.Function(object)
		if problems != nil {
			m.problems = problems
			return nil
		}
		return m.compile(pkg, function)
	})
}

func (m *moduleLinker) compile(pkg *source.Package, function *source.Function) unsafe.Pointer {
	if m.annexes[pkg.Types] == nil {
		m.annexes[pkg.Types] = types.NewPackage(pkg.Types.Path(), pkg.Types.Name())
		for _, needed := range append([]*types.Package{pkg.Types}, pkg.Types.Imports()...) {
			m.create(needed)
			m.createGenerics(needed)
		}
	}
	m.Unit.Package, m.Unit.Files, m.Unit.Info = m.annexes[pkg.Types], []*ast.File{function.File}, function.Info
	object := types.NewFunc(function.Decl.Name.Pos(), m.Unit.Package, function.Name, function.Signature)
	function.Info.Defs[function.Decl.Name] = object
	m.createImports()
	m.noteCallBacks(function.Info)
	builders, restoreTables := m.liftTables()
	defer restoreTables()
	defer order.CallsFirst(m.Unit.Files, m.Unit.Info)()
	m.ssa.CreatePackage(m.Unit.Package, []*ast.File{function.File, builders}, function.Info, false).Build()
	value := m.Maker(m.ssa.FuncValue(object))(nil)
	m.compileQueue() // its literals, while the syntax is as they were built from
	return value
}

// slot returns the slot of a module's function that is not a method.
func (m *moduleLinker) slot(object *types.Func) *abi.Slot {
	if m.functions[object] == nil {
		m.functions[object] = abi.NewSlot()
	}
	return m.functions[object]
}

// address returns where a module's variable is.
func (m *moduleLinker) address(variable *types.Var) unsafe.Pointer {
	if m.variables[variable] != nil {
		return m.variables[variable]
	}
	address := reflect.New(m.Stored(variable.Type())).UnsafePointer()
	if content := reflect.ValueOf(library.SourceOf(variable.Pkg()).Embeds[variable]); content.IsValid() {
		reflect.NewAt(content.Type(), address).Elem().Set(content)
	}
	m.variables[variable] = address
	return address
}

// isDeclaredInModule reports whether f is a module's function whose body has not been built.
func isDeclaredInModule(f *ssa.Function) bool {
	return f.Blocks == nil && f.Object() != nil && len(f.TypeArgs()) == 0 && library.SourceOf(f.Object().Pkg()) != nil
}

// isModuleType reports whether t is a module's type that means the same in every cell.
func isModuleType(t *types.Named) bool {
	for name := range typewalk.Names(t) {
		if name.Pkg() != nil && (identity.InNotebook(name) || name.Parent() != name.Pkg().Scope()) {
			return false
		}
	}
	return library.SourceOf(t.Obj().Pkg()) != nil
}

// moduleType has the modules' linker make a type, so that no cell pays for it twice.
func (l *Linker) moduleType(t *types.Named) reflect.Type {
	m := l.Program.modules()
	made := m.Type(t)
	for _, problem := range m.problems {
		l.Refuse(problem.Message, problem.Hint)
	}
	m.problems = nil
	return made
}

func (l *Linker) noteCallBacks(info *types.Info) {
	for _, object := range info.Uses {
		if object.Pkg() != nil && standin.CallsBack(object.Pkg().Path(), object.Name()) {
			l.Program.CalledBack.Store(true)
		}
	}
}
