// Package parameters reads the cell that papermill injects. papermill cannot write Go, so it is
// run with -l python, and its assignments of Python literals are translated here.
package parameters

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"regexp"
	"strconv"
	"strings"
)

const heading = "# Parameters"

// Translate returns Go for a parameters cell, and any other cell unchanged. lookup finds the
// notebook's default for a parameter, whose type the new value takes.
func Translate(code string, lookup func(name string) types.Object) (string, error) {
	first, assignments, _ := strings.Cut(code, "\n")
	if strings.TrimSpace(first) != heading {
		return code, nil
	}
	list, err := parse(assignments)
	if err != nil {
		return "", fmt.Errorf("cannot read the injected parameters: %w", err)
	}
	lines := []string{"// Parameters"}
	for _, assign := range list {
		name := types.ExprString(assign.Lhs[0])
		switch old := lookup(name).(type) {
		case *types.Var:
			lines = append(lines, name+" = "+literal(assign.Rhs[0], old.Type()))
		case *types.Const:
			lines = append(lines, "const "+name+" = "+constant(assign.Rhs[0], old.Type()))
		default:
			t := infer(assign.Rhs[0])
			lines = append(lines, "var "+name+" "+spell(t)+" = "+literal(assign.Rhs[0], t))
		}
	}
	return strings.Join(lines, "\n"), nil
}

// pythonToken matches the parts of a Python literal that Go spells differently.
const pythonToken = `"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|[\[\]{}]|\b(?:True|False|None)\b`

var goSpelling = map[string]string{"[": "list{", "]": "}", "{": "dict{", "}": "}", "True": "true", "False": "false", "None": "nil"}

// parse respells the literals so that Go's parser can find their structure.
func parse(assignments string) (list []*ast.AssignStmt, err error) {
	source := regexp.MustCompile(pythonToken).ReplaceAllStringFunc(assignments, func(text string) string {
		if spelling, ok := goSpelling[text]; ok {
			return spelling
		}
		return strconv.Quote(unquote(text))
	})
	// Formatters break long values across lines, where Go would insert semicolons.
	source = regexp.MustCompile(`\n(\s|[})])`).ReplaceAllString(source, "$1")
	body, err := parser.ParseExpr("func() {\n" + source + "\n}")
	if err != nil {
		return nil, err
	}
	function, ok := body.(*ast.FuncLit)
	if !ok {
		return nil, fmt.Errorf("a } closes nothing")
	}
	for _, statement := range function.Body.List {
		assign, ok := statement.(*ast.AssignStmt)
		if !ok || len(assign.Lhs) != 1 || len(assign.Rhs) != 1 {
			return nil, fmt.Errorf("each line must be name = value")
		}
		list = append(list, assign)
	}
	return list, nil
}

// unquote reads a Python string, in which \xe9 is a character and not a byte.
func unquote(quoted string) string {
	var text strings.Builder
	for rest := quoted[1 : len(quoted)-1]; rest != ""; {
		r, _, tail, err := strconv.UnquoteChar(rest, quoted[0])
		if err != nil {
			r, tail = rune(rest[0]), rest[1:]
		}
		text.WriteRune(r)
		rest = tail
	}
	return text.String()
}

func constant(value ast.Expr, t types.Type) string {
	switch {
	case t == types.Typ[types.UntypedFloat]:
		return "1.0 * " + literal(value, t)
	case types.Default(t) == t:
		return spell(t) + "(" + literal(value, t) + ")"
	}
	return literal(value, t)
}

// literal writes a value as Go of a type. The type checker reports one that does not fit.
func literal(value ast.Expr, t types.Type) string {
	switch value := ast.Unparen(value).(type) {
	case *ast.CallExpr: // float("nan") and float("-inf")
		special := map[string]string{`float("nan")`: "math.NaN()", `float("inf")`: "math.Inf(1)", `float("-inf")`: "math.Inf(-1)"}
		if text, ok := special[types.ExprString(value)]; ok {
			return text
		}
	case *ast.CompositeLit:
		container, ok := t.Underlying().(interface{ Elem() types.Type })
		if !ok {
			t = infer(value)
			container = t.(interface{ Elem() types.Type })
		}
		elements := make([]string, len(value.Elts))
		for i, element := range value.Elts {
			if entry, ok := element.(*ast.KeyValueExpr); ok {
				elements[i], element = types.ExprString(entry.Key)+": ", entry.Value
			}
			elements[i] += literal(element, container.Elem())
		}
		return spell(t) + "{" + strings.Join(elements, ", ") + "}"
	}
	return types.ExprString(value)
}

func spell(t types.Type) string {
	return strings.ReplaceAll(types.TypeString(t, (*types.Package).Name), "main.", "")
}

var anyType = types.Universe.Lookup("any").Type()

// infer picks a type for a parameter that has no default.
func infer(value ast.Expr) types.Type {
	switch value := ast.Unparen(value).(type) {
	case *ast.UnaryExpr:
		return infer(value.X)
	case *ast.KeyValueExpr:
		return infer(value.Value)
	case *ast.CallExpr:
		return types.Typ[types.Float64]
	case *ast.BasicLit:
		return types.Typ[map[token.Token]types.BasicKind{token.INT: types.Int, token.FLOAT: types.Float64, token.STRING: types.String}[value.Kind]]
	case *ast.Ident:
		if value.Name != "nil" {
			return types.Typ[types.Bool]
		}
	case *ast.CompositeLit:
		if types.ExprString(value.Type) == "dict" {
			return types.NewMap(types.Typ[types.String], common(value.Elts))
		}
		return types.NewSlice(common(value.Elts))
	}
	return anyType
}

func common(values []ast.Expr) types.Type {
	if len(values) == 0 {
		return anyType
	}
	isNumber := func(t types.Type) bool { return t == types.Typ[types.Int] || t == types.Typ[types.Float64] }
	shared := infer(values[0])
	for _, value := range values[1:] {
		switch t := infer(value); {
		case types.Identical(t, shared):
		case isNumber(t) && isNumber(shared):
			shared = types.Typ[types.Float64]
		default:
			return anyType
		}
	}
	return shared
}
