package order

import (
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
)

// skipOperand makes a loop that needs only the indexes of an array into one over its length. Go does
// not evaluate the array then, so "for i := range *p" is right though p is nil. The SSA builder would.
func (r *rewriter) skipOperand(loop *ast.RangeStmt) {
	operand := r.info.TypeOf(loop.X).Underlying()
	if pointer, ok := operand.(*types.Pointer); ok {
		operand = pointer.Elem().Underlying()
	}
	array, ok := operand.(*types.Array)
	if _, isName := loop.X.(*ast.Ident); !ok || isName || loop.Value != nil || r.acts(loop.X) {
		return
	}
	if loop.Key != nil && r.info.TypeOf(loop.Key) != nil && !types.Identical(r.info.TypeOf(loop.Key), types.Typ[types.Int]) {
		return
	}
	length := &ast.Ident{Name: "length", NamePos: loop.X.Pos()}
	typed := r.info.Types[loop.X]
	typed.Type, typed.Value = types.Typ[types.Int], constant.MakeInt64(array.Len())
	r.info.Types[length], r.originals[length] = typed, loop.X
	r.edited = append(r.edited, loop)
	loop.X = length
}

// acts reports whether e calls a function or receives from a channel.
func (r *rewriter) acts(e ast.Expr) bool {
	for node := range ast.Preorder(e) {
		if call, ok := node.(*ast.CallExpr); ok && r.info.Types[call].Value == nil && !r.info.Types[call.Fun].IsType() {
			return true
		}
		if unary, ok := node.(*ast.UnaryExpr); ok && unary.Op == token.ARROW {
			return true
		}
	}
	return false
}
