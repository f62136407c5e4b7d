package check

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
)

// A Memo is enough to make a unit again, whatever has been redefined since. It is far smaller than the unit.
type Memo struct {
	trial      trial
	imported   []*types.Package
	afterCalls map[token.Pos]AfterCall
	bindings   map[string]*Binding
}

// Memo returns nil for a module's function, and for a cell so long that it must be data.
func (u *Unit) Memo() *Memo {
	const longest = 64 << 10
	t := u.trial
	if t == nil || len(t.syntax.Source.Text) > longest {
		return nil
	}
	d := &draft{notebook: new(Notebook), syntax: t.syntax, imports: t.imports, own: t.own, given: t.given, scope: map[string]*Declaration{}}
	for _, declaration := range t.included {
		for _, key := range declaration.keys {
			if t.lookup(key) == declaration {
				d.scope[key] = declaration
			}
		}
	}
	return &Memo{
		trial:    trial{draft: d, body: t.body, withBodies: true, stale: t.stale, broken: t.broken, frozen: t.frozen, included: t.included},
		imported: u.Package.Imports(), afterCalls: u.AfterCalls, bindings: u.bindingsOfFunctions(),
	}
}

// bindingsOfFunctions has blanks for the variables that only the cell's own statements use, so that those can be freed.
func (u *Unit) bindingsOfFunctions() map[string]*Binding {
	bindings := map[string]*Binding{}
	for name, binding := range u.bindings {
		if _, isVariable := u.Package.Scope().Lookup(name).(*types.Var); isVariable {
			binding = new(Binding)
		}
		bindings[name] = binding
	}
	for _, file := range u.Files {
		ast.Inspect(file, func(node ast.Node) bool {
			_, isLiteral := node.(*ast.FuncLit)
			if decl, isDeclared := node.(*ast.FuncDecl); !isLiteral && (!isDeclared || decl.Name.Name == Body) {
				return true
			}
			for object := range packageLevelUses(u.Info, node) {
				bindings[object.Name()] = u.bindings[object.Name()]
			}
			return false
		})
	}
	return bindings
}

// Unit returns nil if a module that the cell imports has been loaded again. Only the unit's functions may be compiled.
func (m *Memo) Unit() *Unit {
	t := m.trial
	if len(t.check()) > 0 || len(t.errors) > 0 || !slices.Equal(t.Package.Imports(), m.imported) {
		return nil
	}
	return &Unit{Checked: t.Checked, AfterCalls: m.afterCalls, trial: &t, bindings: m.bindings}
}
