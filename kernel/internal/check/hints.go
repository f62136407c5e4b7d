package check

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"regexp"
	"slices"
	"strings"

	"example.com/lib3d-kernel/kernel/internal/cell"
	"example.com/lib3d-kernel/kernel/internal/library"
)

// errorHints explains the type checker's messages that newcomers meet most.
var errorHints = []struct{ pattern, hint string }{
	{`operator \^ not defined`, "^ is exclusive or in Go: write x*x or math.Pow(x, 2)"},
	{`cannot indirect .*(float|constant|int)`, "Go has no ** operator: write x*x or math.Pow(x, 2)"},
	{`operator % not defined on .*float`, "for floats, write math.Mod(x, y)"},
	{`mismatched types (int\w* and float64|float64 and int\w*)|type int\w*\) as float64 value`, "Go never converts numbers by itself: write float64(n)"},
	{`type float64\) as int value|type float64\) must be integer`, "Go never converts numbers by itself: write int(x), which drops the fraction"},
	{`untyped float constant\) (truncated to int|as int value)`, "a variable made from a whole number is an int: start it as 1.0, or write float64(n)"},
	{`^append\(.* is not used$`, "append returns the longer slice: assign it, as in xs = append(xs, x)"},
	{`^missing return$`, "a function with a result must end in return, on every path"},
	{`^too many return values\n.*\n\twant \(\)`, "name the result's type after the parameters, as in func f(x float64) float64"},
	{`^undefined: (help|dir)$`, "for help, write ? before a name, as in ?lib3d or ?lib3d.Plot; %help lists the commands"},
	{`string constant\) as .*color\.Color value|constant of type string\) as .*color\.Color value`, "this takes a colour value, such as classic.RGB(255, 0, 0)"},
	{`classic\.\w+\) as \*lib3d\.Figure value`, "classic.Row puts any pictures side by side"},
	{`as string value in argument to lib3d\.(Plot|Parametric|Curve|Implicit|Complex|Field|SlopeField|Polar|Spherical|Region|Revolve)(2D)?$`, "this takes a formula in quotes; its twin, such as PlotFunc for Plot, takes a Go function"},
	{`mismatched types (untyped )?string and (int|float)|mismatched types (int|float)\w* and (untyped )?string|untyped string constant\) to type (int|float)`, "to join text and numbers, write fmt.Sprint(a, b)"},
	{`type time\.Time\) as float64 value`, "on an axis or in a column, a date is its seconds since 1970: write float64(date.Unix())"},
	{`type \[\]int\w*\) as \[\]float64 value`, "Go never converts slices by itself: make it a []float64, or copy it in a loop with float64(n)"},
	{`^no new variables`, "a cell can define a name once: assign to it with ="},
	{`^undefined: (True|False|None)$`, "Go spells these true, false and nil"},
}

// cellProblems turns the type checker's errors in the cell into problems with hints.
func (t *trial) cellProblems() (problems cell.Problems) {
	for _, problem := range t.errors {
		problems = append(problems, cell.Problem{Place: t.Place(problem.Pos), Message: Visible(strings.ReplaceAll(problem.Msg, " in argument to "+Show, "")), Hint: t.hint(problem)})
	}
	return problems
}

func (t *trial) hint(problem types.Error) string {
	for _, known := range errorHints {
		if regexp.MustCompile(known.pattern).MatchString(problem.Msg) {
			return known.hint
		}
	}
	if strings.HasSuffix(problem.Msg, "is not used") {
		return t.unusedHint(problem.Pos)
	}
	if name, bare := strings.CutPrefix(problem.Msg, "use of package "); bare {
		return packageHint(strings.Fields(name)[0])
	}
	if regexp.MustCompile(`^undefined: \w+\.\w+$|has no field or method \w+\)$`).MatchString(problem.Msg) {
		if hint := t.memberHint(problem.Pos); hint != "" {
			return hint
		}
	}
	name, undefined := strings.CutPrefix(problem.Msg, "undefined: ")
	if undefined {
		if why := t.broken[t.lookup(name)]; why != "" {
			return why
		}
		return t.undefinedHint(name, problem.Pos)
	}
	words := mentionedWords(problem.Msg)
	for _, d := range t.included {
		if words[d.keys[0]] && (t.frozen[d] || hasReplacedType(d)) {
			return fmt.Sprintf("%s was made before its type was redefined: run cell %d again", d.keys[0], d.Source.Count)
		}
		if d.variableType != nil && words[d.keys[0]] && (library.Named(d.keys[0]) != nil || types.Universe.Lookup(d.keys[0]) != nil) {
			return fmt.Sprintf("the variable %s from cell %d hides Go's own %s", d.keys[0], d.Source.Count, d.keys[0])
		}
	}
	if strings.Contains(problem.Msg, "main.") {
		return "a type here has been redefined: run the cells that made its earlier values again"
	}
	return ""
}

// enclosing returns the innermost node of the cell that starts at a position, and then those around it.
func (t *trial) enclosing(pos token.Pos) (path []ast.Node) {
	ast.PreorderStack(t.Files[1], nil, func(node ast.Node, ancestors []ast.Node) bool {
		if node.Pos() == pos {
			path = append(slices.Clone(ancestors), node)
		}
		return true
	})
	slices.Reverse(path)
	return path
}

// unusedHint explains a value that is dropped, by what its function could do with it.
func (t *trial) unusedHint(pos token.Pos) string {
	path := t.enclosing(pos)
	for i, node := range path {
		var signature *ast.FuncType
		switch function := node.(type) {
		case *ast.FuncDecl:
			signature = function.Type
		case *ast.FuncLit:
			signature = function.Type
		default:
			continue
		}
		if signature.Results != nil {
			return "a function gives its result with return: write return before this, or assign it"
		}
		if path[i-1] != t.Statements {
			return "assign this value, print it, or pass it to notebook.Show"
		}
	}
	return "only a cell's last expression is shown: assign this one, print it, or pass it to notebook.Show"
}

func packageHint(name string) string {
	return fmt.Sprintf("the package %s needs a dot and a name after it: ?%[1]s lists the names", name)
}

// otherTypeNames has the names that other languages give to Go's types.
var otherTypeNames = map[string]string{"float": "float64", "double": "float64", "str": "string", "boolean": "bool"}

// standsAlone reports whether a path leads to a whole statement. Elsewhere a
// name such as list or path is more likely a variable than a package.
func standsAlone(path []ast.Node) bool {
	if len(path) < 2 {
		return false
	}
	_, isStatement := path[1].(*ast.ExprStmt)
	return isStatement
}

// isAssigned reports whether a path leads to the left of an assignment.
func isAssigned(path []ast.Node) bool {
	if len(path) < 2 {
		return false
	}
	assign, ok := path[1].(*ast.AssignStmt)
	return ok && assign.Tok == token.ASSIGN && path[0].Pos() < assign.TokPos
}

// namesUntypedParameter reports whether a function on the path has the name as the x of func(x, y), which Go takes for a type.
func namesUntypedParameter(path []ast.Node, name string) bool {
	return slices.ContainsFunc(path, func(node ast.Node) bool {
		var parameters []*ast.Field
		switch function := node.(type) {
		case *ast.FuncDecl:
			parameters = function.Type.Params.List
		case *ast.FuncLit:
			parameters = function.Type.Params.List
		}
		return slices.ContainsFunc(parameters, func(field *ast.Field) bool { return field.Names == nil && types.ExprString(field.Type) == name })
	})
}

func (t *trial) undefinedHint(name string, pos token.Pos) string {
	path := t.enclosing(pos)
	switch {
	case namesUntypedParameter(path, name):
		return "each parameter needs a type after its name, as in func(x, y float64)"
	case library.Named(name) != nil && standsAlone(path):
		return packageHint(name)
	case importPathOf(name, path) != "" && !standsAlone(path):
		return fmt.Sprintf("a module's package needs a written import: import %q", importPathOf(name, path))
	case otherTypeNames[name] != "":
		return "Go calls this type " + otherTypeNames[name]
	case qualifiedHint(name, "math") != "" && !isAssigned(path):
		return qualifiedHint(name, "math")
	}
	for _, statement := range t.statements {
		if statement.Pos() < pos && pos < statement.End() && slices.Contains(identNames(definedBy(statement)), name) && slices.ContainsFunc(path, isFunctionLiteral) {
			return "a function that calls itself is declared as func " + name + "(...) { ... }"
		}
	}
	if isAssigned(path) {
		return "a new variable is defined with := in place of ="
	}
	if slices.ContainsFunc(t.own, func(d *Declaration) bool { return d.Node.Pos() <= pos && pos < d.Node.End() }) && !strings.Contains(name, ".") {
		return "if a later cell declares " + name + ", run that first, or put both in one cell"
	}
	if isCalled(path) {
		return cmp.Or(qualifiedHint(name, "lib3d"), qualifiedHint(name, "notebook"))
	}
	return ""
}

func isFunctionLiteral(node ast.Node) bool {
	_, ok := node.(*ast.FuncLit)
	return ok
}

func mentionedWords(message string) nameSet {
	words := nameSet{}
	for _, word := range regexp.MustCompile(`[\pL\d_]+`).FindAllString(message, -1) {
		words[word] = true
	}
	return words
}
