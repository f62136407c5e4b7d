package check

import (
	"cmp"
	"go/ast"
	"go/token"
	"go/types"
	"maps"
	"slices"

	"example.com/lib3d-kernel/kernel/internal/cell"
)

// Check judges a cell. It changes nothing; Unit.Commit does.
//
// A first trial learns the types of the cell's variables, as locals. A second checks the cell with
// those at package level, together with everything that depends on what has changed.
func (n *Notebook) Check(syntax *cell.Syntax) (*Unit, cell.Problems) {
	d := newDraft(n, syntax)
	first := (&trial{draft: d, body: d.statements}).run()
	if first.allowResult(); len(first.errors) > 0 || len(d.problems) > 0 {
		return nil, first.diagnose(nil).allProblems()
	}
	definitions := first.definitions()
	last := d.lastExpression()
	var result ast.Stmt
	if last != nil {
		result = first.resultStatement(last)
	}
	body := first.hoist(definitions)
	if last != nil {
		body[len(body)-1] = result
	}
	d.refuseDotConflicts()
	changed := first.changedNames()
	stale := d.dependantsOf(changed)
	if n.recompiling {
		d.addFunctions(stale)
	}
	// The new variables' types lead to this scope, and from it to those of every earlier run.
	*first.Package.Scope() = *types.NewScope(types.Universe, token.NoPos, token.NoPos, "")
	second := (&trial{draft: d, body: body, withBodies: true, stale: stale, extra: changed}).run()
	if len(second.errors) > 0 || len(d.problems) > 0 {
		return nil, second.allProblems()
	}
	second.refuseStaleCalls(definitions)
	unit := &Unit{Checked: second.Checked, AfterCalls: second.markFigureCalls(), Doubts: second.doubts(), trial: second, definitions: definitions, changed: changed}
	if len(d.problems) > 0 {
		return nil, second.allProblems()
	}
	unit.bind()
	return unit, nil
}

// Partial checks a cell that may be half typed, as far as it can. The names in also are in the
// package's scope even if the cell does not mention them.
func (n *Notebook) Partial(syntax *cell.Syntax, also ...string) *Checked {
	d := newDraft(n, syntax)
	extra := nameSet{}
	for _, name := range also {
		extra[name] = true
	}
	return &(&trial{draft: d, body: d.statements}).run().diagnose(extra).Checked
}

// diagnose checks the cell as it is written, with its functions' bodies, which see its variables.
func (t *trial) diagnose(extra nameSet) *trial {
	usedByFunctions := nameSet{}
	for _, own := range t.own {
		maps.Copy(usedByFunctions, own.uses)
	}
	for _, def := range t.definitions() {
		if usedByFunctions[def.name] && t.scope[def.name] == nil && !t.usesEarlierMeaning(def) {
			t.define(def)
		}
	}
	full := (&trial{draft: t.draft, body: t.body, withBodies: true, extra: extra}).run()
	if full.allowResult(); len(full.errors) == 0 {
		full.errors = t.errors
	}
	return full
}

func (t *trial) allProblems() cell.Problems {
	problems := append(t.cellProblems(), t.problems...)
	problems.Sort()
	return slices.Compact(problems)
}

// changedNames finds the names that compiled code would now understand differently.
func (t *trial) changedNames() nameSet {
	changed := maps.Clone(t.notebook.pending)
	for key, d := range t.scope {
		old := t.notebook.scope[key]
		switch {
		case d == nil:
			changed[cmp.Or(old.receiver, key)] = true
		case d.receiver != "":
			if old == nil || isGeneric(d.Node.(*ast.FuncDecl)) || t.differs(d.receiver) {
				changed[d.receiver] = true
			}
		case t.differs(key):
			changed[key] = true
		}
	}
	return changed
}

func (t *trial) differs(name string) bool {
	old := t.notebook.bindings[name]
	if old == nil || old.Shared {
		return true
	}
	if d := t.lookup(name); d != nil && d.variableType != nil {
		return old.fingerprint != t.fingerprint(types.NewVar(0, nil, name, d.variableType))
	}
	return old.fingerprint != t.fingerprint(t.Package.Scope().Lookup(name))
}

// fingerprint is all that code compiled against an object relies on.
func (t *trial) fingerprint(object types.Object) string {
	switch object := object.(type) {
	case *types.Const:
		return "const " + string(t.Keys.Of(object.Type())) + object.Val().ExactString()
	case *types.Var:
		return "var " + string(t.Keys.Of(object.Type()))
	case *types.Func:
		if object.Signature().TypeParams() != nil {
			return t.lookup(object.Name()).text()
		}
		return "func " + string(t.Keys.Of(object.Type()))
	case *types.TypeName:
		return t.lookup(object.Name()).text() + string(t.Keys.WithMethods(object.Type()))
	}
	return ""
}

// dependantsOf finds the earlier declarations that lead to any of the names.
func (d *draft) dependantsOf(names nameSet) map[*Declaration]bool {
	stale, visited := map[*Declaration]bool{}, nameSet{}
	var visit func(name string)
	visit = func(name string) {
		if visited[name] {
			return
		}
		visited[name] = true
		for dependant := range d.notebook.dependants[name] {
			if !slices.ContainsFunc(dependant.keys, func(key string) bool { return d.lookup(key) == dependant }) {
				continue
			}
			stale[dependant] = true
			// Callers reach a new body through its slot, so only what is compiled into them spreads.
			if dependant.headerUses[name] {
				for _, key := range append(slices.Clip(dependant.keys), dependant.receiver) {
					visit(key)
				}
			}
		}
	}
	for name := range names {
		visit(name)
	}
	return stale
}

// Recompile has the next cell that compiles bring all the notebook's functions with it.
func (n *Notebook) Recompile() { n.recompiling = true }

func (d *draft) addFunctions(to map[*Declaration]bool) {
	for key, declaration := range d.notebook.scope {
		if declaration == nil || d.lookup(key) != declaration {
			continue
		}
		if _, isFunction := declaration.Node.(*ast.FuncDecl); isFunction {
			to[declaration] = true
		}
	}
}

// Object returns what a name means in the notebook, or nil.
func (n *Notebook) Object(name string) types.Object {
	syntax, _ := cell.Parse(0, "")
	return n.Partial(syntax, name).Package.Scope().Lookup(name)
}
