package check

import (
	"fmt"
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"strings"

	"example.com/lib3d-kernel/kernel/internal/cell"
)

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
