package vm

import (
	"math"
	"reflect"
	"slices"
	"sync/atomic"
	"unsafe"

	"example.com/lib3d-kernel/lib3d/abi"
)

// A Cell is one register. A value uses either half. Pointers have a half of their own so that the
// garbage collector sees them.
//
// An integer is extended to 64 bits, a boolean is 0 or 1, and a float32 is held as a float64.
type Cell struct {
	W uint64
	P unsafe.Pointer
}

// Float returns a cell that holds x.
func Float(x float64) Cell { return Cell{W: math.Float64bits(x)} }

// Float returns the number in c.
func (c Cell) Float() float64 { return math.Float64frombits(c.W) }

// A Reg names a register by its byte offset in the frame. Zero is no register: a frame's first
// cell holds the return address.
type Reg uint32

const cellSize = Reg(unsafe.Sizeof(Cell{}))

func reg(index int) Reg  { return Reg(index) * cellSize }
func (r Reg) index() int { return int(r / cellSize) }

// firstRegs lists the first n cells of a frame.
func firstRegs(n int) []Reg {
	regs := make([]Reg, n)
	for i := range regs {
		regs[i] = reg(i)
	}
	return regs
}

// An Op says what an instruction does.
type Op uint8

// The operations. Unless noted, D = A op B. A leading F is for floats, a trailing U for unsigned.
// Only [Builder.Finish] makes the fused ones: FMulAdd, those of elements, and jumps that compare.
const (
	nop Op = iota

	// These cannot fail and have no effect but on D.

	Move   // D = A
	Const  // D = K, P
	Select // D = A if C, else B
	Add
	AddK // D = A + K
	Sub
	Mul
	And
	Or
	Xor
	AndNot
	Not // of a boolean
	Shl
	Shr
	ShrU
	Extend // D = A with its top K bits made copies of the sign below them
	Eq
	Less
	LessU
	FAdd
	FSub
	FMul
	FDiv
	FMin
	FMax
	FNeg
	FAbs
	FSqrt
	FEq
	FLess
	FLessEq
	Round32 // D = A rounded to a float32
	IntToFloat
	IntToFloat32
	UintToFloat
	UintToFloat32
	FloatToInt
	FloatToInt32
	FloatToUint
	Math1   // see [Apply1]
	Math2   // see [Apply2]
	EqPtr   // D = A and B are the same pointer
	Advance // D = A + B*K, or A if C is 0, since no pointer may pass the end of its object
	FMulAdd // D = A*B + C, rounded twice

	// These can panic.

	Div
	DivU
	Rem
	RemU
	Offset       // D = A + K, where A is not nil
	Index        // D = A + B*K, where B < C
	LoadWord     // D = *(A + K)
	LoadPtr      // D = *(A + K)
	LoadPair     // D = the pointer and the word at A + K, each in its half
	LoadSmall    // D = *(A + K), of the instruction's Kind
	LoadWordElem // D = A[B], where B < C
	LoadByteElem
	LoadPairElem // with elements of size K
	Deferrer     // D = see [Owner.Enter]; nil unless the call is that one, or comes from it through wrappers
	Shelved      // D = the memory of type K that this frame's shelf has at B, or nil

	// These have no D, or read it.

	StoreWord // *(A + K) = D
	StorePtr
	StoreSmall
	StoreWordElem // A[B] = D, where B < C
	StoreByteElem
	Check  // see [CheckAtMost]
	Keep   // the kept cell K = A; see [Builder.NewKept]
	Throw  // panics with the interface in A and B, without a panic of Go's; a Return must follow
	Shelve // puts A, of type K, on the shelf at B; with no A it empties that place
	Sweep  // clears the pointers that no call will read; see [SweepNow] and [SweepBeforeWait]

	// These use a [Site].

	Call   // calls the func value in A, or in the site's slot if there is no A
	Extern // calls the site's Do
	Return
	Pick // the one result = Args[A]
	Put  // Results[A] = B, where Args lists the same registers

	// Assembly makes these of the commonest calls and returns. Any call with one result has it in D.

	CallSlot  // with its first argument in B
	ReturnOne // returns A

	// These go to the instruction's label. Unless turns a condition round.

	Jump
	JumpIf
	JumpEq
	JumpEqK
	JumpLess
	JumpLessK
	JumpFLess
	JumpFLessEq

	halt
	label // marks a place, until the code is assembled
)

func (op Op) isTotal() bool  { return op >= Move && op <= FMulAdd }
func (op Op) isStore() bool  { return op >= StoreWord && op <= StoreByteElem }
func (op Op) hasSite() bool  { return op >= Call && op <= Put }
func (op Op) isJump() bool   { return op >= Jump && op <= JumpFLessEq }
func (op Op) isBranch() bool { return op > Jump && op <= JumpFLessEq }
func (op Op) endsFlow() bool { return op == Jump || op == Return || op == halt }

// An Instr is one instruction.
type Instr struct {
	Op         Op
	Unless     bool // of a branch: jump if the condition is false
	Unsigned   bool // of Index and Check: the operand's type, for the message
	NotNil     bool // of a load or Offset: it cannot panic, and so may be dropped
	cold       bool // it seldom runs, and is laid after the rest
	Kind       Kind // of LoadSmall and StoreSmall
	D, A, B, C Reg
	To         Label // once assembled, see beforeTarget
	K          uint64
	P          unsafe.Pointer

	pos   int32 // in the source, as the front end counts; if negative, in an inlined function
	index int32 // in its function's code
}

// A Site holds the operands of an instruction that has any number of them.
type Site struct {
	Args, Results []Reg

	// Signature and Slot are for Call. The slot holds a func value and is read at each call.
	Signature *Signature
	Slot      *unsafe.Pointer
	last      atomic.Pointer[callee]
	// Fixed says that the slot will always hold the same compiled Go.
	Fixed bool
	// Sure says that the slot will always hold what is likely, or its equal, so that inlining needs no guard.
	Sure bool
	// Deferred marks a call that starts although the stop flag is set: a deferred one, or a wrapper's.
	Deferred bool

	// Do is for Extern. It finds the arguments at the start of cells and leaves the results there.
	Do func(cells []Cell)
	// Reach says what Do may do.
	Reach Reach
	// Native is the library function that Do applies, if any. Bounds and derivatives go by it.
	Native Native
	// Borrows says that Do keeps and returns no pointer into the memory that it is given.
	Borrows bool

	makes     *Function    // whose func value is the result
	allocates reflect.Type // of which the result points to a new one
	zeroed    bool         // which must be zero

}

func (s *Site) clone() *Site {
	return &Site{
		Args: slices.Clone(s.Args), Results: slices.Clone(s.Results),
		Signature: s.Signature, Slot: s.Slot, Fixed: s.Fixed, Deferred: s.Deferred,
		Do: s.Do, Reach: s.Reach, Native: s.Native, Borrows: s.Borrows,
		makes: s.makes, allocates: s.allocates, zeroed: s.zeroed,
	}
}

// A callee is what a slot held at the last call. Finding that out again would double a call's cost.
type callee struct {
	value  unsafe.Pointer
	stop   *bool // under which it was admitted
	header *Instr
	reach  uintptr // from the caller's frame
}

var noCallee callee

// A Reach bounds what an Extern instruction does.
type Reach uint8

// The reaches.
const (
	Anything  Reach = iota
	Allocates       // it may make new memory or panic, and touches no memory that was there
	Total           // it computes numbers from numbers and never panics
)

// Instr returns the instruction op, which is one that uses a site, at s.
func (s *Site) Instr(op Op) Instr { return Instr{Op: op, P: unsafe.Pointer(s)} }

// Apply1 returns the instruction D = f(a). The function must have no effect and never panic.
func Apply1(f func(float64) float64, a Reg) Instr {
	return Instr{Op: Math1, A: a, P: abi.FuncPointer(f)}
}

// Apply2 is [Apply1] for D = f(a, b).
func Apply2(f func(x, y float64) float64, a, b Reg) Instr {
	return Instr{Op: Math2, A: a, B: b, P: abi.FuncPointer(f)}
}

// CheckAtMost returns an instruction that panics unless 0 <= a <= b.
func CheckAtMost(a, b Reg, failure *abi.Bounds) Instr {
	return Instr{Op: Check, A: a, B: b, P: unsafe.Pointer(failure)}
}

func (in *Instr) site() *Site  { return (*Site)(in.P) }
func (in *Instr) next() *Instr { return (*Instr)(unsafe.Add(unsafe.Pointer(in), unsafe.Sizeof(*in))) }

// beforeTarget returns the instruction before a jump's label, since spin steps on after each.
func (in *Instr) beforeTarget() *Instr { return (*Instr)(unsafe.Add(unsafe.Pointer(in), in.To)) }

// eachUse visits the registers that in reads.
func (in *Instr) eachUse(visit func(*Reg)) {
	for _, r := range [...]*Reg{&in.A, &in.B, &in.C} {
		if *r != 0 {
			visit(r)
		}
	}
	switch {
	case in.Op.isStore():
		visit(&in.D)
	case in.Op.hasSite():
		for i := range in.site().Args {
			visit(&in.site().Args[i])
		}
	}
}

// eachDef visits the registers that in writes.
func (in *Instr) eachDef(visit func(*Reg)) {
	switch {
	case in.Op.hasSite():
		for i := range in.site().Results {
			visit(&in.site().Results[i])
		}
	case in.D != 0 && !in.Op.isStore():
		visit(&in.D)
	}
}

// isDroppable reports whether in does nothing but give its results.
func (in *Instr) isDroppable() bool {
	return in.Op.isTotal() || in.NotNil || in.Op == Pick || in.Op == Extern && (in.site().Reach == Total || in.site().makes != nil)
}

// ComplexFunc returns a [Site.Do] that applies f to four floats and gives two.
func ComplexFunc(f func(z, w complex128) complex128) func([]Cell) {
	return func(c []Cell) {
		z := f(complex(c[0].Float(), c[1].Float()), complex(c[2].Float(), c[3].Float()))
		c[0].W, c[1].W = math.Float64bits(real(z)), math.Float64bits(imag(z))
	}
}

// DivideComplex is the [Site.Do] for a quotient.
var DivideComplex = ComplexFunc(func(z, w complex128) complex128 { return z / w })
