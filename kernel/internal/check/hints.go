package check

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/constant"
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
	{`is not used$`, "only a cell's last expression is shown: assign this one, print it, or pass it to notebook.Show"},
	{`string constant\) as .*color\.Color value|constant of type string\) as .*color\.Color value`, "this takes a colour value, such as classic.RGB(255, 0, 0)"},
	{`classic\.\w+\) as \*lib3d\.Figure value`, "classic.Row puts any pictures side by side"},
	{`as string value in argument to lib3d\.(Plot|Parametric|Curve|Implicit|Complex|Field|Polar|Spherical)$`, "this takes a formula in quotes; its twin, such as PlotFunc for Plot, takes a Go function"},
	{`mismatched types (untyped )?string and (int|float)|mismatched types (int|float)\w* and (untyped )?string|untyped string constant\) to type (int|float)`, "to join text and numbers, write fmt.Sprint(a, b)"},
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
	name, undefined := strings.CutPrefix(problem.Msg, "undefined: ")
	if undefined {
		if why := t.broken[t.lookup(name)]; why != "" {
			return why
		}
		return cmp.Or(mathHint(name), t.undefinedHint(name, problem.Pos))
	}
	words := mentionedWords(problem.Msg)
	for _, d := range t.included {
		if t.frozen[d] && words[d.keys[0]] {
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

func (t *trial) undefinedHint(name string, pos token.Pos) string {
	for _, statement := range t.statements {
		assign, ok := statement.(*ast.AssignStmt)
		switch {
		case ok && assign.Tok == token.ASSIGN && assign.Pos() == pos:
			return "a new variable is defined with := in place of ="
		case statement.Pos() < pos && pos < statement.End() && slices.Contains(identNames(definedBy(statement)), name):
			return "a function that calls itself is declared as func " + name + "(...) { ... }"
		}
	}
	if slices.ContainsFunc(t.own, func(d *Declaration) bool { return d.Node.Pos() <= pos && pos < d.Node.End() }) && !strings.Contains(name, ".") {
		return "a declaration can use names from this cell and earlier ones: put those that need each other in one cell"
	}
	return ""
}

func mentionedWords(message string) nameSet {
	words := nameSet{}
	for _, word := range regexp.MustCompile(`[\pL\d_]+`).FindAllString(message, -1) {
		words[word] = true
	}
	return words
}

func mathHint(name string) string {
	if math, err := library.Import("math"); err == nil {
		for _, member := range math.Types.Scope().Names() {
			if len(name) > 1 && strings.EqualFold(member, name) {
				return "did you mean math." + member + "?"
			}
		}
	}
	return ""
}

// doubts finds code that compiles and is almost surely not what its author meant.
func (t *trial) doubts() (doubts cell.Problems) {
	for node := range ast.Preorder(t.Files[1]) {
		binary, ok := node.(*ast.BinaryExpr)
		if !ok {
			continue
		}
		x, y := t.Info.Types[binary.X], t.Info.Types[binary.Y]
		text := func() string { return Visible(types.ExprString(binary)) }
		switch result := t.Info.Types[binary]; {
		case binary.Op == token.QUO && result.Value != nil && isKind(result.Type, types.IsFloat|types.IsComplex) && dropsFraction(x.Value, y.Value, result.Value):
			doubts = append(doubts, cell.Problem{Place: t.Place(binary.OpPos), Message: fmt.Sprintf("%s is %s, since whole numbers divide as integers", text(), result.Value),
				Hint: "to keep the fraction, give one of them a decimal point, as in 1.0/2"})
		case binary.Op == token.XOR && x.Value != nil && isDecimal(binary.X) && isDecimal(binary.Y) && (x.Value.String() == "2" || x.Value.String() == "10"):
			doubts = append(doubts, cell.Problem{Place: t.Place(binary.OpPos), Message: fmt.Sprintf("%s is %s, since ^ is exclusive or", text(), result.Value),
				Hint: "for a power, write math.Pow(x, y)"})
		case binary.Op == token.XOR && x.Value == nil && isDecimal(binary.Y) && y.Value.String() == "2":
			doubts = append(doubts, cell.Problem{Place: t.Place(binary.OpPos), Message: text() + " is an exclusive or", Hint: "for a square, write x*x"})
		}
	}
	return doubts
}

// dropsFraction reports whether a constant quotient is whole only because it was cut short.
func dropsFraction(x, y, quotient constant.Value) bool {
	if x == nil || y == nil || constant.ToInt(quotient).Kind() != constant.Int || constant.ToInt(x).Kind() != constant.Int || constant.ToInt(y).Kind() != constant.Int {
		return false
	}
	return constant.Sign(constant.BinaryOp(constant.ToInt(x), token.REM, constant.ToInt(y))) != 0
}

func isKind(t types.Type, kinds types.BasicInfo) bool {
	basic, ok := t.Underlying().(*types.Basic)
	return ok && basic.Info()&kinds != 0
}

func isDecimal(e ast.Expr) bool {
	literal, ok := e.(*ast.BasicLit)
	return ok && literal.Kind == token.INT && !strings.HasPrefix(literal.Value, "0")
}
