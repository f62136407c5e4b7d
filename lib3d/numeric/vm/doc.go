// Package vm is the register machine behind formulas and Go functions.
//
// A [Builder] makes a [Function], which may branch, call and use memory, and runs one call at a
// time. A [Graph] makes a [Kernel], which is straight-line arithmetic and runs on many points at
// once. Both hold the same instructions, and [Closure.Trace] turns the first into the second.
//
// The machine trusts its code as a processor does: only a front end that has checked types may
// feed it.
//
// # Registers
//
// A register is a [Cell]: a word, and beside it a pointer that the collector sees. Registers have
// no types; each instruction knows which half it means. Writing one half spoils the other. A Go
// value is spread over registers as its [Layout] says, and in memory lies exactly as compiled Go
// would have it, so nothing is converted on the way in or out.
//
// # Frames
//
// A call from Go takes a machine, whose stack is a slice of cells that moves as it grows. A frame is
//
//	r0      the instruction that made the call
//	r1...   the parameters, the bindings of a closure, then the other registers
//	kept    what the function's owner needs if a panic passes, such as its deferred calls
//	spare   the operands of an Extern, or the frame of a callee
//
// The calling instruction holds the size of its own frame, so a return or a traceback needs no more.
//
// Beside the stack is the shelf, which has the variables that compiled Go would keep on its stack. Registers
// are not cleared as they die: the machine sweeps them when the collector runs.
//
// # Code
//
// An [Instr] reads up to three registers and a constant, and writes one register. Those with more
// operands, such as calls, list them in a [Site]. [Function.String] prints the code. This is the sum
// of a slice, whose pointer, length and capacity arrive in r1 to r3:
//
//	1  r4 = Const 0
//	2  r5 = Const 0
//	3  JumpLess not r5 r2 -> 8
//	4  r6 = LoadWordElem r1 r5 r2 8
//	5  r4 = Add r4 r6
//	6  r5 = AddK r5 1
//	7  JumpLess r5 r2 -> 4
//	8  ReturnOne (r4)
//
// A front end emits only plain instructions. The builder inlines small callees behind a guard.
// [Builder.Finish] drops what is unused, fuses common
// pairs, removes moves and turns loops round.
//
// # Running
//
// One loop, spin, does all that needs no call of Go. It hands the rest to the machine: calls of Go,
// a stack that must grow, and every instruction that is about to panic. A jump back or a call first
// looks at a stop flag, which is how work is interrupted.
//
// A function that has a [Translator] becomes machine code once it is hot. That code keeps to the same
// frames, and spin is the reference for what it must do.
package vm
