package native

import (
	"unsafe"

	"example.com/lib3d-kernel/lib3d/numeric/vm"
	"example.com/lib3d-kernel/lib3d/numeric/vm/native/asm"
)

// A variable is what a processor's register holds: half a register of the vm, a constant, or a
// temporary, which lives for a few steps and never leaves its register.
type variable struct {
	home      int32 // in the frame; 0 for none
	isPointer bool
	knowledge
	pinned asm.Reg // for the few that stand for one register, and otherwise None
	votes  int     // for a float's register, less those for an integer's

	next int32   // the position of its next use, while a block is being worked on
	last asm.Reg // where it has been, and so is best put again
}

func (v *variable) isConstant() bool { return v.state != varying }

// An operand is a variable as one step sees it.
type operand struct {
	*variable
	kind   vm.Kind // which says what sort of register it must be in
	either bool    // unless any will do
	after  int32   // the position of its next use
}

func isFloat(kind vm.Kind) bool { return kind == vm.Float64 || kind == vm.Float32 }

// An action is what a step does.
type action uint8

const (
	// These have no effect but on their one result.

	doMove action = iota
	doBinary
	doUnary
	doSet
	doSelect // reads then and otherwise, after the operands of its test
	doAddress
	doLoad

	doNothing // but keep its operands alive
	doStore   // reads the value, after the operands of its address
	doGuard   // panics as its source would, if its test holds
	doExit    // has the vm go on from its source, if its test holds
	doAssume  // the same, unless the assumption with its number holds
	doBranch  // ends a block
	doPoll    // lets the scheduler, the collector and interrupts in
	doSettle  // sees to it that its operands are at home
	doForget  // notes that its results have been written at home
	doReceive // gives the parameters
	doReturn

	// These spoil every register.

	doCompare // compares two strings, without the gate
	doCallGo  // calls target
	doCall    // calls what its source does; any func value is its last operand
	doAssist  // has the vm run its source, which reads and writes homes
)

func (a action) isPure() bool { return a <= doLoad }
func (a action) isCall() bool { return a >= doCompare }

// A step is an instruction for an [asm.Encoder], on variables.
//
// A test or a binary operation reads two operands, or one and number. An address is a base, then
// an index if indexed is set, and number is its offset.
type step struct {
	do      action
	in, out []operand
	op      asm.Op
	cond    asm.Cond
	kind    vm.Kind
	shift   uint8
	indexed bool
	literal bool // number is the second operand
	number  int32
	blamed  [2]vm.Reg // of a guard: where the vm looks for the two sides, to word the panic
	target  unsafe.Pointer

	source   *vm.Instr
	position int32 // in its block, where a call counts as long
}

// A block is a run of steps with one way in.
type block struct {
	start int // in the vm's code
	last  *vm.Instr
	steps []step
	// taken is where a final branch leads. Otherwise control goes to next, unless it has returned.
	taken, next *block
	from        []*block
	// resumable marks a place where the vm may hand a running call over.
	resumable bool
	assumes   *assumption  // if the branch is not taken
	trusts    []assumption // at its start, without checking

	rank   int // in an order that has only loops go backwards, from 1; 0 if out of reach
	loop   *loop
	depth  int // in loops
	length int32
	live   []use // at its start

	before, after registers
	test          asm.Test // of its branch
	label, tail   *asm.Piece
}

func (b *block) successors(visit func(*block) bool) {
	if b.next != nil && !visit(b.next) {
		return
	}
	if b.taken != nil {
		visit(b.taken)
	}
}

func (b *block) isHeader() bool { return b.loop != nil && b.loop.header == b }

// A function is a [vm.Function] as steps.
type function struct {
	*vm.Function
	code   []vm.Instr
	halves []variable // by the place of their home
	blocks []*block   // as the vm has them, after one that receives the arguments
	order  []*block   // by rank

	assumptions []assumption
}

// A refusal is panicked to say why a function is left to the vm.
type refusal string

// Error returns the reason.
func (r refusal) Error() string { return string(r) }

// offset narrows a number that must fit in an instruction.
func offset[T int64 | uint64 | uintptr](n T) int32 {
	if !isSmall(uint64(n)) {
		panic(refusal("an offset is over 2 GB"))
	}
	return int32(n)
}

func isSmall(bits uint64) bool { return bits == uint64(int32(bits)) }
