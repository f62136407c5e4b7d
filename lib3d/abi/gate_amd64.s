#include "go_asm.h"
#include "funcdata.h"
#include "textflag.h"

// REFRESH takes how far above SP the stack pointer of Enter is. It spoils R12, which carries no result.
#define REFRESH(above) \
	MOVBLZX runtime·writeBarrier(SB), R12 \
	MOVQ    R12, (above+const_GateMarking)(SP) \
	MOVQ    (above+const_GateStop)(SP), R12 \
	CMPB    (R12), $0 \
	JEQ     2(PC) \
	MOVQ    $0, (above+const_GateLimit)(SP)

// room grows the stack, if need be, by the gate's frame. So the gate, which cannot, takes none of the
// margin that its callee may count on.
TEXT room<>(SB), 0, $304-0
	NO_LOCAL_POINTERS
	RET

// func Enter(code, entry uintptr, frame *unsafe.Pointer, limit uintptr, stop *bool)
TEXT ·Enter(SB), 0, $320-40
	NO_LOCAL_POINTERS
	CALL  room<>(SB)
	MOVQ  frame+16(FP), AX
	MOVQ  AX, const_GateFrame(SP)
	MOVQ  (AX), R15
	MOVQ  limit+24(FP), AX
	MOVQ  AX, const_GateLimit(SP)
	MOVQ  stop+32(FP), AX
	MOVQ  AX, const_GateStop(SP)
	MOVQ  TLS, R14
	MOVQ  0(R14)(TLS*1), R14
	XORPS X15, X15
	REFRESH(0)
	MOVQ  entry+8(FP), DX
	MOVQ  code+0(FP), AX
	CALL  AX
	RET

// ABOVE is the size of the gate's frame, with the saved BP and the return address.
#define ABOVE 288

// While the callee runs, the return address says that Enter called this.
TEXT gate<>(SB), NOSPLIT, $272-0
	NO_LOCAL_POINTERS
	MOVQ (ABOVE-8)(SP), R12
	MOVQ (ABOVE+const_GateReturn)(SP), R13
	MOVQ R12, const_gateSpill(SP)
	MOVQ R15, (const_gateSpill+8)(SP)
	MOVQ R13, (ABOVE-8)(SP)
	MOVQ (DX), R12
	CALL R12
	MOVQ const_gateSpill(SP), R12
	MOVQ (const_gateSpill+8)(SP), R15
	MOVQ R12, (ABOVE-8)(SP)
	MOVBLZX runtime·writeBarrier(SB), R12
	CMPQ R12, (ABOVE+const_GateMarking)(SP)
	JEQ  2(PC)
	MOVQ $0, (ABOVE+const_GateLimit)(SP)
	REFRESH(ABOVE)
	RET

// func Gate() uintptr
TEXT ·Gate(SB), NOSPLIT, $0-8
	LEAQ gate<>(SB), AX
	MOVQ AX, ret+0(FP)
	RET

// func MarkingFlag() uintptr
TEXT ·MarkingFlag(SB), NOSPLIT, $0-8
	LEAQ runtime·writeBarrier(SB), AX
	MOVQ AX, ret+0(FP)
	RET
