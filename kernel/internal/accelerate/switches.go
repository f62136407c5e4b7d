package accelerate

import (
	"cmp"
	"go/constant"
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"example.com/lib3d-kernel/lib3d/numeric/vm"
)

// SSA makes a chain of comparisons of a switch. A long one on an integer is searched by halves instead.

// A switchCase is a block that leads to its first successor if the switch's value is a constant.
type switchCase struct {
	block *ssa.BasicBlock
	value *ssa.Const
}

const fewCases = 6

func (b *body) branch(v *ssa.If) {
	subject, cases := b.casesFrom(v.Block())
	if len(cases) < 2*fewCases {
		b.followIf(b.scalar(v.Cond), v.Block())
		b.follow(v.Block(), 1)
		return
	}
	last, otherwise := cases[len(cases)-1].block, b.NewLabel()
	for _, c := range cases {
		b.searched[c.block] = true
	}
	slices.SortStableFunc(cases, func(x, y switchCase) int { return cmp.Compare(x.value.Int64(), y.value.Int64()) })
	b.search(b.scalar(subject), slices.CompactFunc(cases, func(x, y switchCase) bool { return x.value.Int64() == y.value.Int64() }), otherwise)
	b.Place(otherwise)
	b.follow(last, 1)
}

func (b *body) followIf(condition vm.Reg, from *ssa.BasicBlock) {
	b.when(condition, func() { b.follow(from, 0) })
}

// casesFrom lists the comparisons of one value that a block's test starts.
func (b *body) casesFrom(block *ssa.BasicBlock) (subject ssa.Value, cases []switchCase) {
	for ; b.contains(block) && !b.searched[block]; block = block.Succs[1] {
		branch, ok := block.Instrs[len(block.Instrs)-1].(*ssa.If)
		if !ok {
			break
		}
		test, ok := branch.Cond.(*ssa.BinOp)
		if !ok || test.Op != token.EQL || !is(test.X.Type(), types.IsInteger) || block.Succs[0] == block.Succs[1] {
			break
		}
		value, ok := test.Y.(*ssa.Const)
		onlyTests := test.X == subject && len(block.Preds) == 1 && len(block.Instrs) == 2 && block.Instrs[0] == test && len(*test.Referrers()) == 1
		if !ok || !isInt64(value) || subject != nil && !onlyTests {
			break
		}
		subject, cases = test.X, append(cases, switchCase{block, value})
	}
	return subject, cases
}

func isInt64(c *ssa.Const) bool {
	_, exact := constant.Int64Val(constant.ToInt(c.Value))
	return exact
}

func (b *body) search(subject vm.Reg, cases []switchCase, otherwise vm.Label) {
	if len(cases) > fewCases {
		middle := len(cases) / 2
		b.when(b.op(vm.Less, subject, b.scalar(cases[middle].value)), func() { b.search(subject, cases[:middle], otherwise) })
		b.search(subject, cases[middle:], otherwise)
		return
	}
	for _, c := range cases {
		b.followIf(b.op(vm.Eq, subject, b.scalar(c.value)), c.block)
	}
	b.jump(otherwise)
}
