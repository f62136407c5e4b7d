package link

import (
	"go/token"
	"go/types"
	"reflect"
	"unsafe"

	"golang.org/x/tools/go/ssa"

	"example.com/lib3d-kernel/kernel/internal/check"
	"example.com/lib3d-kernel/kernel/internal/identity"
	"example.com/lib3d-kernel/kernel/internal/library"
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
	// postponed has how to compile the function of each slot that holds a stub, and filling those that are under way.
	postponed map[*abi.Slot]func() unsafe.Pointer
	filling   map[*abi.Slot]bool
	depth     int
}

// modules is for a caller that holds p.linking.
func (p *Program) modules() *moduleLinker {
	if p.lazy == nil {
		unit := &check.Unit{Checked: check.Checked{FileSet: token.NewFileSet(), Keys: new(identity.Keys)}}
		p.lazy = &moduleLinker{
			Linker: p.newLinker(unit, nil), functions: map[*types.Func]*abi.Slot{}, variables: map[*types.Var]unsafe.Pointer{},
			annexes: map[*types.Package]*types.Package{}, postponed: map[*abi.Slot]func() unsafe.Pointer{}, filling: map[*abi.Slot]bool{},
		}
	}
	return p.lazy
}

func (l *Linker) isLazy() bool { return l.Program.lazy != nil && l.Program.lazy.Linker == l }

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
