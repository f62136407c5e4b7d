package check

import (
	"go/ast"
	"go/types"
	"slices"

	"golang.org/x/tools/go/types/typeutil"

	"example.com/lib3d-kernel/kernel/internal/identity"
	"example.com/lib3d-kernel/kernel/internal/typewalk"
)

// refuseStaleCalls finds the calls that would see the wrong one of a variable's definitions. Within
// a cell, functions see the new variable throughout, unless the cell needs the old one first.
func (t *trial) refuseStaleCalls(definitions []definition) {
	for _, statement := range t.body {
		reached := t.reachedByCalls(statement)
		if len(reached) == 0 {
			continue
		}
		for _, def := range definitions {
			name := def.object.Name()
			switch isAfter := statement.Pos() > t.statements[def.statement].End(); {
			case !reached[name]:
			case isAfter && def.name != name:
				t.complain(statement.Pos(), "this calls a function that uses "+name+", in a cell that makes a new "+name+" from the old one", "move it to the next cell")
			case !isAfter && def.name == name && !t.sharesStorage(def):
				t.complain(statement.Pos(), "this calls a function that uses "+name+" before it is defined", "define "+name+" first")
			}
		}
	}
}

// reachedByCalls returns the package-level names used by the functions that node plainly calls.
func (t *trial) reachedByCalls(node ast.Node) nameSet {
	reached, followed := nameSet{}, nameSet{}
	var follow func(key string)
	follow = func(key string) {
		d := t.lookup(key)
		if d == nil || !isFunction(d) || followed[key] {
			return
		}
		followed[key] = true
		uses := d.uses
		if slices.Contains(t.own, d) {
			uses = usedNames(t.Info, d.Node)
		}
		for name := range uses {
			reached[name] = true
			follow(name)
			follow(name + hidden)
		}
	}
	ast.Inspect(node, func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.FuncLit, *ast.DeferStmt, *ast.GoStmt: // these run later
			return false
		case *ast.CallExpr:
			if callee := typeutil.Callee(t.Info, node); callee != nil && identity.InNotebook(callee) {
				follow(declarationKey(callee))
			}
		}
		return true
	})
	return reached
}

// declarationKey names the declaration with the code that calling an object runs.
func declarationKey(callee types.Object) string {
	function, ok := callee.(*types.Func)
	if !ok && callee.Parent() == callee.Pkg().Scope() {
		return callee.Name() + hidden
	} else if !ok {
		return ""
	}
	if receiver := function.Signature().Recv(); receiver != nil {
		for name := range typewalk.Names(receiver.Type()) {
			return name.Name() + "." + function.Name()
		}
	}
	return function.Name()
}
