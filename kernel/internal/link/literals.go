package link

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"

	"golang.org/x/tools/go/ast/astutil"
	"golang.org/x/tools/go/types/typeutil"

	"example.com/lib3d-kernel/kernel/internal/identity"
	"example.com/lib3d-kernel/kernel/internal/library"
)

// A pasted table is data, not code: compiling its stores one by one would take seconds and gigabytes. So a
// long literal never reaches the SSA builder. In its place stands a call of a function that builds the value.

const (
	longLiteral = 256 // parts, at any depth
	maxHoles    = 100 // reflect's functions take few more parameters
)

// A table is a long literal. Its parts are constants, literals, plain calls of the library, and holes.
type table struct {
	literal *ast.CompositeLit
	builder *types.Func
	parts   int
	// holes are the other expressions, such as variables, which become the builder's arguments.
	holes  []ast.Expr
	holeOf map[ast.Expr]int
	byText map[string]int
}

// liftTables replaces the long literals by calls. It returns a file that declares what they call, and a
// function that puts the syntax back.
func (l *Linker) liftTables() (builders *ast.File, restore func()) {
	builders = &ast.File{Name: ast.NewIdent("main")}
	originals := map[ast.Node]ast.Expr{}
	var edited []*ast.File
	for _, file := range l.Unit.Files {
		before := len(originals)
		astutil.Apply(file, func(cursor *astutil.Cursor) bool {
			switch node := cursor.Node().(type) {
			case *ast.FuncDecl:
				return !l.isGeneric(node) // its types are not known yet
			case *ast.CompositeLit:
				t := l.tableOf(node, cursor.Parent())
				if t == nil {
					return true
				}
				call := l.callBuilder(t, builders)
				originals[call] = node
				cursor.Replace(call)
				return false
			}
			return true
		}, nil)
		if len(originals) > before {
			edited = append(edited, file)
		}
	}
	return builders, func() {
		for _, file := range edited {
			astutil.Apply(file, func(cursor *astutil.Cursor) bool {
				original := originals[cursor.Node()]
				if original != nil {
					cursor.Replace(original)
				}
				return original == nil
			}, nil)
		}
	}
}

func (l *Linker) isGeneric(decl *ast.FuncDecl) bool {
	function, ok := l.Unit.Info.Defs[decl.Name].(*types.Func)
	return ok && function.Signature().TypeParams().Len()+function.Signature().RecvTypeParams().Len() > 0
}

// tableOf returns nil for a literal that must be compiled.
func (l *Linker) tableOf(literal *ast.CompositeLit, parent ast.Node) *table {
	switch parent.(type) {
	case *ast.UnaryExpr, *ast.ParenExpr: // its address may be taken
		return nil
	}
	t := &table{literal: literal, holeOf: map[ast.Expr]int{}, byText: map[string]int{}}
	if !l.survey(t, literal) || t.parts < longLiteral {
		return nil
	}
	return t
}

// survey counts the parts of e and finds its holes. It reports whether a builder can make e.
func (l *Linker) survey(t *table, e ast.Expr) bool {
	t.parts++
	e = ast.Unparen(e)
	if parts, ok := l.partsOf(e); ok {
		for _, part := range parts {
			if !l.survey(t, part) {
				return false
			}
		}
		return true
	}
	acts, local := l.examine(e)
	if typed := l.Unit.Info.Types[e]; !local && (typed.Value != nil || typed.IsNil()) {
		return true
	}
	if acts {
		return false
	}
	text := types.ExprString(e) + " " + l.Unit.Info.TypeOf(e).String()
	if _, seen := t.byText[text]; !seen {
		t.byText[text] = len(t.holes)
		t.holes = append(t.holes, e)
	}
	t.holeOf[e] = t.byText[text]
	return len(t.holes) <= maxHoles
}

// partsOf returns what a literal, the address of one, or a plain call is made from.
func (l *Linker) partsOf(e ast.Expr) (parts []ast.Expr, ok bool) {
	switch e := e.(type) {
	case *ast.UnaryExpr:
		if literal, ok := e.X.(*ast.CompositeLit); ok && e.Op == token.AND {
			return []ast.Expr{literal}, true
		}
	case *ast.CallExpr:
		return e.Args, l.plainCallee(e) != nil
	case *ast.CompositeLit:
		_, isMap := literalType(l.Unit.Info.TypeOf(e)).Underlying().(*types.Map)
		for _, element := range e.Elts {
			if pair, keyed := element.(*ast.KeyValueExpr); keyed {
				if isMap {
					parts = append(parts, pair.Key)
				}
				element = pair.Value
			}
			parts = append(parts, element)
		}
		return parts, true
	}
	return nil, false
}

// literalType is the T of a literal that may stand for &T{...}.
func literalType(t types.Type) types.Type {
	if pointer, ok := t.Underlying().(*types.Pointer); ok {
		return pointer.Elem()
	}
	return t
}

// plainCallee returns the function that a call such as time.Date(...) runs. It must be compiled, and take
// only numbers, strings and the library's own values, so that it cannot change what a hole has read.
func (l *Linker) plainCallee(call *ast.CallExpr) *types.Func {
	callee := typeutil.StaticCallee(l.Unit.Info, call)
	if callee == nil || library.Of(callee.Pkg()) == nil || library.SourceOf(callee.Pkg()) != nil || l.Unit.AfterCalls[call.Lparen] != 0 {
		return nil
	}
	signature := callee.Signature()
	if signature.Recv() != nil || signature.TypeParams() != nil || signature.Variadic() || signature.Params().Len() != len(call.Args) {
		return nil
	}
	for parameter := range signature.Params().Variables() {
		if _, basic := parameter.Type().Underlying().(*types.Basic); !basic && parameter.Type().String() != "*time.Location" {
			return nil
		}
	}
	return callee
}

// examine reports whether evaluating e may have an effect or make something new, and whether e names anything
// of the notebook's. Such a name must stay in the syntax, from which a function's guards are found.
func (l *Linker) examine(e ast.Expr) (acts, local bool) {
	isConstant := l.Unit.Info.Types[e].Value != nil
	for node := range ast.Preorder(e) {
		switch node := node.(type) {
		case *ast.Ident:
			_, named := l.Unit.Info.Uses[node].(*types.Const)
			local = local || named && identity.InNotebook(l.Unit.Info.Uses[node])
		case *ast.CallExpr, *ast.FuncLit, *ast.CompositeLit:
			acts = !isConstant
		case *ast.UnaryExpr:
			acts = acts || node.Op == token.ARROW
		}
	}
	return acts, local
}

// callBuilder declares a table's builder in a file, and returns the call of it.
func (l *Linker) callBuilder(t *table, file *ast.File) *ast.CallExpr {
	info, pos := l.Unit.Info, t.literal.Pos()
	variable := func(e ast.Expr) *types.Var {
		return types.NewParam(pos, l.Unit.Package, "", types.Default(info.TypeOf(e)))
	}
	var parameters []*types.Var
	for _, hole := range t.holes {
		parameters = append(parameters, variable(hole))
	}
	signature := types.NewSignatureType(nil, nil, nil, types.NewTuple(parameters...), types.NewTuple(variable(t.literal)), false)
	t.builder = types.NewFunc(pos, l.Unit.Package, fmt.Sprint("table ", len(l.tables)), signature)
	l.tables[t.builder] = t

	declared, used := ast.NewIdent(t.builder.Name()), &ast.Ident{Name: t.builder.Name(), NamePos: pos}
	file.Decls = append(file.Decls, &ast.FuncDecl{Name: declared, Type: &ast.FuncType{Params: &ast.FieldList{}}})
	call := &ast.CallExpr{Fun: used, Lparen: pos, Args: append([]ast.Expr(nil), t.holes...), Rparen: t.literal.Rbrace}
	asValue := info.Types[t.literal]
	info.Defs[declared], info.Uses[used], info.Types[call] = t.builder, t.builder, asValue
	asValue.Type = signature
	info.Types[used] = asValue
	return call
}
