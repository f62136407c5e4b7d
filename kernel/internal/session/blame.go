package session

import (
	"errors"
	"go/ast"
	"go/token"
	"slices"
	"strconv"
	"strings"

	"example.com/lib3d-kernel/kernel/internal/cell"
	"example.com/lib3d-kernel/kernel/internal/rt"
	"example.com/lib3d-kernel/lib3d/host"
)

// blamed returns a panic's trace. A figure's mistake is raised at the end of its chain, or when it is
// shown, so the trace then starts with the argument or call that made the mistake.
func blamed(p *rt.Panic) []rt.TracedCall {
	mistake, ok := errors.AsType[*host.Mistake](p.Unwrap())
	if !ok {
		return p.Trace
	}
	origin := mistake.Origin.(rt.TracedCall)
	call, statement := callAt(origin.Place)
	if call == nil {
		return p.Trace
	}
	if culprit := quotedArgument(mistake.Error(), call, statement); culprit != nil {
		origin.Place.Offset = cell.Offset(culprit.Pos())
	}
	rest := p.Trace
	if len(rest) > 0 && rest[0].Place.Source == origin.Place.Source && holds(statement, rest[0].Place) {
		rest = rest[1:]
	}
	return append([]rt.TracedCall{origin}, rest...)
}

func holds(node ast.Node, place cell.Place) bool {
	return cell.Offset(node.Pos()) <= place.Offset && place.Offset < cell.Offset(node.End())
}

// callAt finds the call whose parenthesis opens at a place, and the statement or declaration that it is in.
func callAt(place cell.Place) (found *ast.CallExpr, statement ast.Node) {
	if place.Source == nil {
		return nil, nil
	}
	syntax, _ := cell.Parse(place.Source.Count, place.Source.Text)
	cellNodes := &ast.BlockStmt{List: syntax.Statements}
	for _, decl := range syntax.Declarations {
		cellNodes.List = append(cellNodes.List, &ast.DeclStmt{Decl: decl})
	}
	ast.PreorderStack(cellNodes, nil, func(node ast.Node, ancestors []ast.Node) bool {
		call, ok := node.(*ast.CallExpr)
		if !ok || cell.Offset(call.Lparen) != place.Offset {
			return true
		}
		found = call
		for _, ancestor := range ancestors {
			if _, ok := ancestor.(ast.Stmt); ok {
				statement = ancestor
			}
		}
		return false
	})
	return found, statement
}

// quotedArgument finds the one argument that a message speaks of: of the call, or else a string
// elsewhere in the statement, such as the condition of a later Where. Failing that, it is a call's only argument.
func quotedArgument(message string, call *ast.CallExpr, statement ast.Node) ast.Node {
	words := strings.FieldsFunc(message, func(r rune) bool { return strings.ContainsRune(" \n(),:;", r) })
	own := slices.DeleteFunc(slices.Clone(call.Args), func(argument ast.Expr) bool {
		return !quotes(message, argument) && !slices.Contains(words, numberText(argument))
	})
	if len(own) == 1 {
		return own[0]
	}
	for node := range ast.Preorder(statement) {
		if node.Pos() > call.Lparen && quotes(message, node) {
			return node
		}
	}
	if len(call.Args) == 1 {
		return call.Args[0]
	}
	return nil
}

// quotes reports whether node is a string that a message has in quotes or, as a formula, on a line of its own.
func quotes(message string, node ast.Node) bool {
	literal, ok := node.(*ast.BasicLit)
	if !ok || literal.Kind != token.STRING {
		return false
	}
	text, _ := strconv.Unquote(literal.Value)
	if strings.Contains(message, "^\n") || strings.HasSuffix(message, "^") { // what a formula's mistake quotes is a part of it
		return strings.Contains(message, "\n    "+text+"\n")
	}
	return strings.Contains(message, strconv.Quote(text))
}

// numberText spells a number as it is written, or is "".
func numberText(e ast.Expr) string {
	switch e := e.(type) {
	case *ast.BasicLit:
		return e.Value
	case *ast.UnaryExpr:
		return e.Op.String() + numberText(e.X)
	}
	return ""
}
