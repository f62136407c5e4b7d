package source

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"example.com/lib3d-kernel/kernel/internal/cell"
)

// An initializer is the assignment that gives some package-level variables their values.
type initializer struct {
	statement *ast.AssignStmt
	file      *ast.File
	variables []types.Object
}

// orderInitializers writes the package's initialization as functions. The order that go/types
// gives would not do, since it has not seen the bodies through which one variable needs another.
func (p *Package) orderInitializers() cell.Problems {
	info := NewInfo()
	var pending []*initializer
	for _, next := range p.assignments() {
		body := &ast.BlockStmt{Lbrace: next.statement.Pos(), List: []ast.Stmt{next.statement}, Rbrace: next.statement.End()}
		err := types.CheckExpr(p.FileSet, p.Types, next.file.Package, &ast.FuncLit{Type: noParameters(), Body: body}, info)
		switch isBlank := !slices.ContainsFunc(next.variables, func(v types.Object) bool { return v.Name() != "_" }); {
		case isBlank && !calls(next.statement, info): // it only asserts that a type has some methods
		case err != nil:
			return cell.Problems{p.problem(err)}
		default:
			pending = append(pending, next)
		}
	}
	p.group(p.sorted(pending, info), info)
	for _, file := range p.files {
		for _, decl := range file.Decls {
			if function, ok := decl.(*ast.FuncDecl); ok && function.Recv == nil && function.Name.Name == "init" {
				checked, problems := p.Function(p.info.Defs[function.Name].(*types.Func))
				if problems != nil {
					return problems
				}
				p.Initializers = append(p.Initializers, checked)
			}
		}
	}
	return nil
}

func noParameters() *ast.FuncType { return &ast.FuncType{Params: &ast.FieldList{}} }

// eachVariables visits the package's var specifications in the order of its text.
func (p *Package) eachVariables(visit func(*ast.File, *ast.GenDecl, *ast.ValueSpec)) {
	for _, file := range p.files {
		for _, decl := range file.Decls {
			if general, ok := decl.(*ast.GenDecl); ok && general.Tok == token.VAR {
				for _, spec := range general.Specs {
					visit(file, general, spec.(*ast.ValueSpec))
				}
			}
		}
	}
}

func (p *Package) assignments() (list []*initializer) {
	p.eachVariables(func(file *ast.File, _ *ast.GenDecl, spec *ast.ValueSpec) {
		for i, value := range spec.Values {
			names := spec.Names
			if len(spec.Values) == len(names) {
				names = names[i : i+1]
			}
			next := &initializer{statement: &ast.AssignStmt{TokPos: names[0].Pos(), Tok: token.ASSIGN, Rhs: []ast.Expr{value}}, file: file}
			for _, name := range names {
				next.statement.Lhs = append(next.statement.Lhs, &ast.Ident{Name: name.Name, NamePos: name.Pos()})
				next.variables = append(next.variables, p.info.Defs[name])
			}
			list = append(list, next)
		}
		spec.Values = nil // so that a long table's syntax goes once it has run
	})
	return list
}

func calls(statement ast.Stmt, info *types.Info) (found bool) {
	ast.Inspect(statement, func(node ast.Node) bool {
		call, isCall := node.(*ast.CallExpr)
		found = found || isCall && info.Types[call.Fun].IsValue()
		_, isLiteral := node.(*ast.FuncLit)
		return !isLiteral
	})
	return found
}

// sorted follows the language: next comes the earliest variable that needs none without a value.
func (p *Package) sorted(pending []*initializer, info *types.Info) (done []*initializer) {
	if len(pending) < 2 {
		return pending
	}
	unset, needs := map[types.Object]bool{}, map[*initializer][]types.Object{}
	mentioned := map[*types.Func][]types.Object{}
	for _, next := range pending {
		needs[next] = p.reached(p.mentions(next.statement.Rhs[0], info), mentioned)
		for _, variable := range next.variables {
			unset[variable] = true
		}
	}
	for len(pending) > 0 {
		i := max(0, slices.IndexFunc(pending, func(next *initializer) bool {
			return !slices.ContainsFunc(needs[next], func(needed types.Object) bool { return unset[needed] })
		}))
		for _, variable := range pending[i].variables {
			delete(unset, variable)
		}
		done = append(done, pending[i])
		pending = slices.Delete(pending, i, i+1)
	}
	return done
}

// mentions lists the package's variables, functions and methods that node names.
func (p *Package) mentions(node ast.Node, info *types.Info) (objects []types.Object) {
	for child := range ast.Preorder(node) {
		ident, _ := child.(*ast.Ident)
		switch object := info.Uses[ident].(type) {
		case *types.Var:
			if object.Parent() == p.Types.Scope() {
				objects = append(objects, object)
			}
		case *types.Func:
			if p.functions[object.Origin()].FuncDecl != nil {
				objects = append(objects, object.Origin())
			}
		}
	}
	return objects
}

// reached adds all that the functions among some objects mention, however indirectly.
func (p *Package) reached(objects []types.Object, mentioned map[*types.Func][]types.Object) []types.Object {
	followed := map[*types.Func]bool{}
	for i := 0; i < len(objects); i++ {
		function, ok := objects[i].(*types.Func)
		if !ok || followed[function] {
			continue
		}
		followed[function] = true
		if _, known := mentioned[function]; !known {
			info := &types.Info{Uses: map[*ast.Ident]types.Object{}}
			decl, _ := p.withBody(function, info) // a call of it will report any problem
			mentioned[function] = p.mentions(decl.Body, info)
		}
		objects = append(objects, mentioned[function]...)
	}
	return objects
}

// group makes one function of neighbours from one file, since each function takes time to set up.
func (p *Package) group(sorted []*initializer, info *types.Info) {
	const most = 16
	for len(sorted) > 0 {
		first := sorted[0]
		body := &ast.BlockStmt{Lbrace: first.statement.Pos(), Rbrace: first.statement.Pos()}
		for len(sorted) > 0 && sorted[0].file == first.file && len(body.List) < most {
			body.List = append(body.List, sorted[0].statement)
			sorted = sorted[1:]
		}
		decl := &ast.FuncDecl{Name: &ast.Ident{Name: "init", NamePos: body.Lbrace}, Type: noParameters(), Body: body}
		p.Initializers = append(p.Initializers, p.alone(declaration{decl, first.file}, new(types.Signature), info))
	}
}
