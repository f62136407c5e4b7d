package link

import (
	"errors"
	"fmt"
	"go/ast"
	"go/types"
	"reflect"
	"sync/atomic"
	"unsafe"

	"golang.org/x/tools/go/ssa"

	"example.com/lib3d-kernel/kernel/internal/cell"
	"example.com/lib3d-kernel/kernel/internal/library"
	"example.com/lib3d-kernel/kernel/internal/order"
	"example.com/lib3d-kernel/kernel/internal/rt"
	"example.com/lib3d-kernel/kernel/internal/source"
	"example.com/lib3d-kernel/lib3d/abi"
)

// Initialize gives a package's variables their values and runs its init functions, on a task's goroutine.
func (p *Program) Initialize(pkg *source.Package) {
	for _, initializer := range pkg.Initializers {
		abi.FuncAt[func()](p.compileNow("the start of "+pkg.Types.Path(), func() unsafe.Pointer { return p.modules().compile(pkg, initializer) }))()
	}
	pkg.Initializers = nil
}

// compileNow is for running code, which it ends if the function cannot be compiled.
func (p *Program) compileNow(name string, compile func() unsafe.Pointer) unsafe.Pointer {
	p.linking.Lock()
	value, problems := p.modules().attempt(compile)
	p.linking.Unlock()
	if problems != nil {
		rt.FailEntry(errors.New(source.Unusable(name, problems[0])))
	}
	return value
}

// attempt gives compile a fresh unit and back ends. It may be in the middle of another attempt.
func (m *moduleLinker) attempt(compile func() unsafe.Pointer) (value unsafe.Pointer, problems cell.Problems) {
	outer, outerUnit := *m.Linker, m.Unit.Checked
	m.problems, m.queue, m.Unit.Info = nil, nil, new(types.Info)
	m.tables, m.excuses, m.targets = map[*types.Func]*table{}, map[*ssa.Function]*Excuse{}, map[*abi.Slot]unsafe.Pointer{}
	m.interpreter, m.accelerator = m.Program.backEnds(m.Linker)
	m.depth++
	defer func() {
		if fault := recover(); fault != nil {
			m.Refuse(fmt.Sprint("the kernel failed to compile it, which is a fault of the kernel: ", fault), "")
		}
		problems = m.problems
		*m.Linker, m.Unit.Checked = outer, outerUnit
		m.depth--
	}()
	value = compile()
	m.compileQueue()
	return value, nil
}

// postpone fills a slot with a stub that compiles the function, puts it in the slot and calls it.
func (m *moduleLinker) postpone(slot *abi.Slot, f *ssa.Function, compile func() unsafe.Pointer) {
	if slot.Target != nil {
		return
	}
	m.postponed[slot] = compile
	p, name, shape := m.Program, m.Name(f), m.SignatureShape(f.Signature)
	slot.Target = abi.FuncWord(reflect.MakeFunc(shape, func(arguments []reflect.Value) []reflect.Value {
		return abi.Func(shape, p.compileNow(name, func() unsafe.Pointer { return m.fill(slot) })).Call(arguments)
	}))
}

// IsPostponed reports whether a slot holds such a stub.
func (l *Linker) IsPostponed(slot *abi.Slot) bool {
	return l.Program.lazy != nil && l.Program.lazy.postponed[slot] != nil
}

// fill compiles what a slot is waiting for, unless another goroutine has.
func (m *moduleLinker) fill(slot *abi.Slot) unsafe.Pointer {
	compile := m.postponed[slot]
	if compile == nil {
		return slot.Target
	}
	m.filling[slot] = true
	defer delete(m.filling, slot)
	value := compile()
	m.compileQueue()
	if m.problems == nil {
		delete(m.postponed, slot)
		atomic.StorePointer(&slot.Target, value)
	}
	return value
}

// postponeDeclared is postpone for a function of which the SSA builder has seen only the signature.
func (m *moduleLinker) postponeDeclared(slot *abi.Slot, f *ssa.Function) {
	object := f.Object().(*types.Func)
	pkg := library.SourceOf(object.Pkg())
	m.postpone(slot, f, func() unsafe.Pointer {
		function, problems := pkg.Function(object)
		if problems != nil {
			m.problems = problems
			return nil
		}
		return m.compile(pkg, function)
	})
}

// Hasten compiles a module's function before its first call, if it is short enough that a caller may inline it.
func (l *Linker) Hasten(f *ssa.Function) {
	const longest, deepest = 500, 4 // bytes of source, and calls
	if !isDeclaredInModule(f) || library.SourceOf(f.Object().Pkg()).Length(f.Object().(*types.Func)) > longest {
		return
	}
	m, slot := l.Program.modules(), l.Slot(f)
	if m.postponed[slot] != nil && !m.filling[slot] && m.depth < deepest {
		m.attempt(func() unsafe.Pointer { return m.fill(slot) }) // a call of it will report any problem
	}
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
	builders, _ := m.liftTables() // the syntax is not used again
	order.CallsFirst(m.Unit.Files, m.Unit.Info)
	m.ssa.CreatePackage(m.Unit.Package, []*ast.File{function.File, builders}, function.Info, false).Build()
	value := m.Maker(m.ssa.FuncValue(object))(nil)
	m.compileQueue() // its literals, while the unit is theirs
	return value
}
