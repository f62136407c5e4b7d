package check

import (
	"go/ast"
	"go/token"
	"go/types"
	"strings"

	"example.com/lib3d-kernel/kernel/internal/cell"
	"example.com/lib3d-kernel/kernel/internal/library"
)

// A Unit is a cell that compiles, with the parts of the notebook that go with it. Every function in
// it that has a body is to be compiled; the others already are.
type Unit struct {
	Checked
	AfterCalls map[token.Pos]AfterCall
	Doubts     cell.Problems

	trial       *trial
	definitions []definition
	changed     nameSet
	bindings    map[string]*Binding
	replaced    map[string]meaning // what the cell's variables took the place of
}

// meaning is a name's state in the notebook.
type meaning struct {
	declaration *Declaration
	binding     *Binding
}

// bind gives each package-level name its binding: the one it has, if compiled code would notice no change.
func (u *Unit) bind() {
	u.bindings = map[string]*Binding{}
	for _, name := range u.Package.Scope().Names() {
		if u.trial.lookup(name) == nil {
			continue
		}
		fingerprint := u.trial.fingerprint(u.Package.Scope().Lookup(name))
		binding := u.trial.notebook.bindings[name]
		// Each literal is a function of its own: a copy of the variable keeps the old one.
		isLiteral := strings.HasSuffix(name, hidden)
		if binding == nil || binding.fingerprint != fingerprint || u.trial.scope[name] != nil && (isLiteral || binding.Shared) {
			binding = &Binding{Name: Visible(name), fingerprint: fingerprint}
		}
		u.bindings[name] = binding
	}
}

// Binding returns the binding of a package-level name, or nil if the name is the kernel's.
func (u *Unit) Binding(name string) *Binding { return u.bindings[name] }

// ReliesOn returns the bindings that must still hold for a function's compiled code to be right.
func (u *Unit) ReliesOn(function ast.Node) (bindings []*Binding) {
	objects := packageLevelUses(u.Info, function)
	if decl, ok := function.(*ast.FuncDecl); ok && decl.Recv == nil && u.Info.Defs[decl.Name] != nil {
		// A function's calls to itself stay right, but an instance is not replaced when its generic function is.
		objects[u.Info.Defs[decl.Name]] = decl.Type.TypeParams != nil
	}
	_, isLiteral := function.(*ast.FuncLit)
	for object, relied := range objects {
		_, isType := object.(*types.TypeName)
		// A literal that stands before a name's new definition means the old one, as in any Go block.
		shadowed := isLiteral && u.bindings[hidden+object.Name()] != nil && u.trial.syntax.Source.Contains(function.Pos())
		if binding := u.bindings[object.Name()]; binding != nil && relied && !isType && !shadowed && !strings.HasSuffix(object.Name(), hidden) {
			bindings = append(bindings, binding)
		}
	}
	return bindings
}

// Broken returns the earlier functions whose bodies no longer compile, and why.
func (u *Unit) Broken() map[*types.Func]string {
	broken := map[*types.Func]string{}
	for d, why := range u.trial.broken {
		if function, ok := d.Node.(*ast.FuncDecl); ok && !u.trial.leftOut[d] {
			if object, ok := u.Info.Defs[function.Name].(*types.Func); ok {
				broken[object] = why
			}
		}
	}
	return broken
}

// ChangedTypes returns the types whose definitions or methods the cell changes, directly or not.
func (u *Unit) ChangedTypes() (list []types.Type) {
	for _, name := range u.Package.Scope().Names() {
		if d := u.trial.lookup(name); d != nil && (u.changed[name] || u.trial.stale[d]) {
			switch object := u.Package.Scope().Lookup(name); object.(type) {
			case *types.TypeName, *types.Var:
				if d.variableType == nil || len(d.uses) > 0 {
					list = append(list, object.Type())
				}
			}
		}
	}
	return list
}

// PackageVariables returns the variables that the cell declares as a package does, to start at zero.
func (u *Unit) PackageVariables() (variables []*types.Var) {
	for _, own := range u.trial.own {
		for _, key := range own.keys {
			if variable, ok := u.Package.Scope().Lookup(key).(*types.Var); ok {
				variables = append(variables, variable)
			}
		}
	}
	return variables
}

// Commit makes the cell's declarations the notebook's, just before it runs.
func (u *Unit) Commit() {
	t, n := u.trial, u.trial.notebook
	u.replaced = map[string]meaning{}
	for _, def := range u.definitions {
		name := def.object.Name()
		u.replaced[name] = meaning{n.scope[name], n.bindings[name]}
	}
	for _, own := range t.own {
		own.narrowUses(u.Info)
	}
	for _, variable := range u.PackageVariables() {
		t.scope[variable.Name()] = newVariable(t.syntax.Source, variable.Name(), variable.Type())
	}
	for _, d := range t.included {
		if d.variableType != nil {
			d.variableType = u.Package.Scope().Lookup(d.keys[0]).Type() // lets go of an earlier trial
		}
	}
	for key, d := range t.scope {
		if key != "_" && key != "init" {
			n.put(key, d)
			n.rebind(key, u.bindings[key], t.syntax.Source.Count)
		}
		if t.scope[key+hidden] == nil {
			n.put(key+hidden, nil)
			delete(n.bindings, key+hidden)
		}
	}
	u.rebindEarlier()
	n.recompiling = false
	n.dotImports, n.pending = t.imports.dots, nameSet{}
	for name, path := range t.imports.paths {
		if len(library.Named(name)) > 1 {
			n.lastGuess[name] = path
		}
	}
}

// rebindEarlier updates the bindings of the earlier declarations that were checked again.
func (u *Unit) rebindEarlier() {
	t := u.trial
	for name, binding := range u.bindings {
		if t.notebook.scope[name] != nil {
			t.notebook.rebind(name, binding, t.syntax.Source.Count)
		}
	}
	for d := range t.leftOut {
		for _, key := range d.keys {
			if t.notebook.scope[key] == d {
				t.notebook.rebind(key, nil, t.syntax.Source.Count)
			}
		}
	}
}

// Finish settles the cell's variables once it has ended, after defined of its definitions ran.
// A variable whose definition did not run goes back to what it was.
func (u *Unit) Finish(defined int) {
	n, source := u.trial.notebook, u.trial.syntax.Source
	for i, def := range u.definitions {
		name := def.object.Name()
		now := u.replaced[name]
		if i < defined {
			if def.name == name {
				continue
			}
			now = meaning{declaration: newVariable(source, name, n.VariableType(def.name)), binding: u.bindings[def.name]}
		}
		n.put(def.name, nil)
		if def.name != name {
			delete(n.bindings, def.name)
		}
		n.put(name, now.declaration)
		n.put(name+hidden, nil) // its binding is gone, so the variable just keeps its value
		n.rebind(name, now.binding, source.Count)
		n.pending[name] = true
	}
}
