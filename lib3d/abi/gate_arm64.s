#include "go_asm.h"
#include "funcdata.h"
#include "textflag.h"

// REFRESH takes where Enter's stack pointer points. It spoils no register that carries a result.
#define REFRESH(base) \
	MOVBU runtime·writeBarrier(SB), R16 \
	MOVD  R16, const_GateMarking(base) \
	MOVD  const_GateStop(base), R16 \
	MOVBU (R16), R16 \
	CBZ   R16, 2(PC) \
	MOVD  ZR, const_GateLimit(base)

// room grows the stack, if need be, by the gate's frame. So the gate, which cannot, takes none of the
// margin that its callee may count on.
TEXT room<>(SB), 0, $304-0
	NO_LOCAL_POINTERS
	RET

// func Enter(code, entry uintptr, frame *unsafe.Pointer, limit uintptr, stop *bool)
TEXT ·Enter(SB), 0, $320-40
	NO_LOCAL_POINTERS
	CALL room<>(SB)
	MOVD frame+16(FP), R0
	MOVD R0, const_GateFrame(RSP)
	MOVD (R0), R24
	MOVD limit+24(FP), R0
	MOVD R0, const_GateLimit(RSP)
	MOVD stop+32(FP), R0
	MOVD R0, const_GateStop(RSP)
	REFRESH(RSP)
	MOVD entry+8(FP), R26
	MOVD code+0(FP), R0
	CALL (R0)
	RET

// ENTERED finds where Enter's stack pointer points: a word below the arguments that there would be.
#define ENTERED(r) MOVD $arguments+0(FP), r; SUB $8, r

// While the callee runs, the address at 0(RSP) says that Enter called this.
TEXT gate<>(SB), NOSPLIT, $272-0
	NO_LOCAL_POINTERS
	MOVD R30, (8+const_gateSpill)(RSP)
	MOVD R24, (16+const_gateSpill)(RSP)
	ENTERED(R19)
	MOVD const_GateReturn(R19), R16
	MOVD R16, 0(RSP)
	MOVD (R26), R16
	CALL (R16)
	MOVD (8+const_gateSpill)(RSP), R16
	MOVD (16+const_gateSpill)(RSP), R24
	MOVD R16, 0(RSP)
	ENTERED(R19)
	MOVBU runtime·writeBarrier(SB), R16
	MOVD const_GateMarking(R19), R17
	CMP  R16, R17
	BEQ  2(PC)
	MOVD ZR, const_GateLimit(R19)
	REFRESH(R19)
	RET

// func Gate() uintptr
TEXT ·Gate(SB), NOSPLIT, $0-8
	MOVD $gate<>(SB), R0
	MOVD R0, ret+0(FP)
	RET

// func MarkingFlag() uintptr
TEXT ·MarkingFlag(SB), NOSPLIT, $0-8
	MOVD $runtime·writeBarrier(SB), R0
	MOVD R0, ret+0(FP)
	RET
