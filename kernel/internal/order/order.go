// Package order makes a statement read its variables when compiled Go does.
//
// The language leaves open whether x is read before or after the call in "return x, f(&x)". The SSA
// builder reads it before; the compiler makes a statement's calls first, and programs rely on that.
package order

import (
	"go/ast"
	"go/token"
	"go/types"

	"golang.org/x/tools/go/ast/astutil"
)

// CallsFirst moves the calls in each simple statement into temporaries before it, keeping info
// true, and drops the operands of range that Go does not evaluate. It returns a function that puts the syntax back.
func CallsFirst(files []*ast.File, info *types.Info) (restore func()) {
	r := rewriter{info: info, lists: map[*[]ast.Stmt][]ast.Stmt{}, originals: map[*ast.Ident]ast.Expr{}}
	var lists []*[]ast.Stmt
	for _, file := range files {
		for node := range ast.Preorder(file) {
			switch node := node.(type) {
			case *ast.BlockStmt:
				lists = append(lists, &node.List)
			case *ast.RangeStmt:
				r.skipOperand(node)
			case *ast.CaseClause:
				lists = append(lists, &node.Body)
			case *ast.CommClause:
				lists = append(lists, &node.Body)
			}
		}
	}
	for _, list := range lists {
		r.rewrite(list)
	}
	return func() {
		for list, original := range r.lists {
			*list = original
		}
		for _, statement := range r.edited {
			r.putBack(statement)
		}
	}
}

type rewriter struct {
	info      *types.Info
	lists     map[*[]ast.Stmt][]ast.Stmt
	edited    []ast.Node
	originals map[*ast.Ident]ast.Expr
}

func (r *rewriter) rewrite(list *[]ast.Stmt) {
	var rewritten []ast.Stmt
	for _, statement := range *list {
		if first := head(statement); first != nil && r.readsBeforeCalling(first) {
			rewritten = append(rewritten, r.hoist(first)...)
		}
		rewritten = append(rewritten, statement)
	}
	if len(rewritten) > len(*list) {
		r.lists[list], *list = *list, rewritten
	}
}

// head returns the part of a statement that is evaluated first and once, or nil.
func head(statement ast.Stmt) ast.Node {
	switch s := statement.(type) {
	case *ast.AssignStmt, *ast.ReturnStmt, *ast.ExprStmt, *ast.SendStmt, *ast.IncDecStmt:
		return s
	case *ast.DeferStmt:
		return s.Call
	case *ast.GoStmt:
		return s.Call
	case *ast.DeclStmt:
		if specs := s.Decl.(*ast.GenDecl).Specs; len(specs) == 1 {
			return specs[0]
		}
	case *ast.IfStmt:
		if s.Init != nil {
			return s.Init
		}
		if !isLogical(s.Cond) {
			return s.Cond
		}
	}
	return nil
}

// readsBeforeCalling reports whether a variable is named before a call that does not contain it.
func (r *rewriter) readsBeforeCalling(head ast.Node) (found bool) {
	read := false
	ast.Inspect(head, func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.Ident:
			_, isVariable := r.info.Uses[node].(*types.Var)
			read = read || isVariable
		case *ast.CallExpr:
			function := r.info.Types[node.Fun]
			found = found || read && !function.IsType() && (!function.IsBuiltin() || types.ExprString(node.Fun) == "copy" || types.ExprString(node.Fun) == "append")
		case *ast.UnaryExpr:
			found = found || read && node.Op == token.ARROW
		case *ast.SliceExpr: // it can panic, and which panic comes first shows
			found = found || read
		case *ast.FuncLit:
			return false
		}
		return !found
	})
	return found
}

// hoist returns definitions of temporaries, innermost first, and puts their names in head.
func (r *rewriter) hoist(head ast.Node) (definitions []ast.Stmt) {
	statement, _ := head.(*ast.ExprStmt)
	astutil.Apply(head, func(c *astutil.Cursor) bool {
		_, isLiteral := c.Node().(*ast.FuncLit)
		expression, isExpression := c.Node().(ast.Expr)
		conditional := c.Name() == "Y" && isLogical(c.Parent())
		return !isLiteral && !conditional && (!isExpression || r.info.Types[expression].Value == nil && !r.info.Types[expression].IsType())
	}, func(c *astutil.Cursor) bool {
		expression, ok := c.Node().(ast.Expr)
		isWhole := c.Node() == head || statement != nil && (expression == statement.X || expression == ast.Unparen(statement.X))
		if ok && !isWhole && r.isEvaluatedEarly(expression, c) {
			definition, use := r.temporary(expression)
			definitions = append(definitions, definition)
			c.Replace(use)
		}
		return true
	})
	r.edited = append(r.edited, head)
	return definitions
}

func (r *rewriter) isEvaluatedEarly(expression ast.Expr, at *astutil.Cursor) bool {
	t := r.info.Types[expression]
	if _, isTuple := t.Type.(*types.Tuple); isTuple || !t.IsValue() {
		return false
	}
	switch e := expression.(type) {
	case *ast.CallExpr:
		if !r.info.Types[e.Fun].IsType() {
			return true
		}
	case *ast.SliceExpr, *ast.TypeAssertExpr:
		return true
	case *ast.UnaryExpr:
		if e.Op == token.ARROW {
			return true
		}
	}
	call, isCall := at.Parent().(*ast.CallExpr)
	return isLogical(expression) || isCall && at.Name() == "Args" && r.isCopiedToInterface(expression, call, at.Index())
}

// isCopiedToInterface reports whether the compiler copies an argument at once, to pass its address.
func (r *rewriter) isCopiedToInterface(argument ast.Expr, call *ast.CallExpr, index int) bool {
	signature, ok := r.info.TypeOf(call.Fun).(*types.Signature)
	if !ok || !r.info.Types[call.Fun].IsValue() {
		return false
	}
	last := signature.Params().Len() - 1
	parameter := signature.Params().At(min(index, last)).Type()
	if slice, ok := parameter.(*types.Slice); ok && signature.Variadic() && index >= last {
		parameter = slice.Elem()
	}
	ident, isIdent := argument.(*ast.Ident)
	hasAddress := r.info.Types[argument].Addressable()
	if object := r.info.Uses[ident]; isIdent && object != nil && object.Pkg() != nil {
		// A cell's own variables have no position, and stand for the locals of a main function.
		hasAddress = object.Parent() == object.Pkg().Scope() && object.Pos().IsValid()
	}
	return types.IsInterface(parameter) && !hasAddress && !passedByValue(r.info.TypeOf(argument))
}

func passedByValue(t types.Type) bool {
	switch u := t.Underlying().(type) {
	case *types.Struct:
		return u.NumFields() == 1 && passedByValue(u.Field(0).Type())
	case *types.Array:
		return u.Len() == 1 && passedByValue(u.Elem())
	case *types.Basic:
		return u.Info()&(types.IsComplex|types.IsBoolean) == 0 && u.Kind() != types.Int8 && u.Kind() != types.Uint8
	}
	return true
}

func (r *rewriter) temporary(expression ast.Expr) (ast.Stmt, *ast.Ident) {
	t := r.info.Types[expression]
	t.Type = types.Default(t.Type)
	variable := types.NewVar(expression.Pos(), nil, "temporary", t.Type)
	defined, use := &ast.Ident{Name: variable.Name(), NamePos: expression.Pos()}, &ast.Ident{Name: variable.Name(), NamePos: expression.Pos()}
	r.info.Defs[defined], r.info.Uses[use], r.info.Types[use] = variable, variable, t
	r.originals[use] = expression
	return &ast.AssignStmt{Lhs: []ast.Expr{defined}, Tok: token.DEFINE, Rhs: []ast.Expr{expression}}, use
}

func (r *rewriter) putBack(node ast.Node) {
	astutil.Apply(node, func(c *astutil.Cursor) bool {
		if use, ok := c.Node().(*ast.Ident); ok && r.originals[use] != nil {
			r.putBack(r.originals[use])
			c.Replace(r.originals[use])
		}
		return true
	}, nil)
}

func isLogical(node ast.Node) bool {
	binary, ok := node.(*ast.BinaryExpr)
	return ok && (binary.Op == token.LAND || binary.Op == token.LOR)
}
