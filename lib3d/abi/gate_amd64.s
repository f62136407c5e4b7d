#include "go_asm.h"
#include "funcdata.h"
#include "textflag.h"

// REFRESH takes where Enter's stack pointer points. It spoils R12 and R13, which carry no results.
#define REFRESH(base, offset) \
	MOVQ    (offset+const_GateFrame)(base), R15 \
	MOVQ    (R15), R15 \
	MOVBLZX runtime·writeBarrier(SB), R12 \
	MOVQ    R12, (offset+const_GateMarking)(base) \
	MOVQ    (offset+const_GateStop)(base), R12 \
	CMPB    (R12), $1 \
	SBBQ    R12, R12 \
	MOVQ    (offset+const_gateLimitAt)(base), R13 \
	ANDQ    (R13), R12 \
	MOVQ    R12, (offset+const_GateLimit)(base)

// func Enter(code, entry uintptr, frame *unsafe.Pointer, limit *uintptr, stop *bool)
TEXT ·Enter(SB), 0, $328-40
	NO_LOCAL_POINTERS
	MOVQ  frame+16(FP), AX
	MOVQ  AX, const_GateFrame(SP)
	MOVQ  limit+24(FP), AX
	MOVQ  AX, const_gateLimitAt(SP)
	MOVQ  stop+32(FP), AX
	MOVQ  AX, const_GateStop(SP)
	MOVQ  TLS, R14
	MOVQ  0(R14)(TLS*1), R14
	XORPS X15, X15
	REFRESH(SP, 0)
	MOVQ  entry+8(FP), DX
	MOVQ  code+0(FP), AX
	CALL  AX
	RET

// While the callee runs, the address at 8(BP) says that Enter called this.
TEXT gate<>(SB), NOSPLIT, $264-0
	NO_LOCAL_POINTERS
	MOVQ 8(BP), R12
	MOVQ R12, const_gateSpill(SP)
	MOVQ (16+const_GateReturn)(BP), R12
	MOVQ R12, 8(BP)
	MOVQ (DX), R12
	CALL R12
	MOVQ const_gateSpill(SP), R12
	MOVQ R12, 8(BP)
	REFRESH(BP, 16)
	RET

// func Gate() uintptr
TEXT ·Gate(SB), NOSPLIT, $0-8
	LEAQ gate<>(SB), AX
	MOVQ AX, ret+0(FP)
	RET
