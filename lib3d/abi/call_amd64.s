#include "textflag.h"
#include "funcdata.h"

// LOAD and STORE move a Registers, whose address is in R12, to and from the processor's.
#define LOAD \
	MOVQ 0(R12), AX; MOVQ 8(R12), BX; MOVQ 16(R12), CX; MOVQ 24(R12), DI; MOVQ 32(R12), SI; \
	MOVQ 40(R12), R8; MOVQ 48(R12), R9; MOVQ 56(R12), R10; MOVQ 64(R12), R11; \
	MOVQ 72(R12), X0; MOVQ 80(R12), X1; MOVQ 88(R12), X2; MOVQ 96(R12), X3; MOVQ 104(R12), X4; \
	MOVQ 112(R12), X5; MOVQ 120(R12), X6; MOVQ 128(R12), X7; MOVQ 136(R12), X8; MOVQ 144(R12), X9; \
	MOVQ 152(R12), X10; MOVQ 160(R12), X11; MOVQ 168(R12), X12; MOVQ 176(R12), X13; MOVQ 184(R12), X14
#define STORE \
	MOVQ AX, 0(R12); MOVQ BX, 8(R12); MOVQ CX, 16(R12); MOVQ DI, 24(R12); MOVQ SI, 32(R12); \
	MOVQ R8, 40(R12); MOVQ R9, 48(R12); MOVQ R10, 56(R12); MOVQ R11, 64(R12); \
	MOVQ X0, 72(R12); MOVQ X1, 80(R12); MOVQ X2, 88(R12); MOVQ X3, 96(R12); MOVQ X4, 104(R12); \
	MOVQ X5, 112(R12); MOVQ X6, 120(R12); MOVQ X7, 128(R12); MOVQ X8, 136(R12); MOVQ X9, 144(R12); \
	MOVQ X10, 152(R12); MOVQ X11, 160(R12); MOVQ X12, 168(R12); MOVQ X13, 176(R12); MOVQ X14, 184(R12)

// Go code expects its goroutine in R14 and zero in X15.
#define CALL_GO MOVQ TLS, R14; MOVQ 0(R14)(TLS*1), R14; XORPS X15, X15; CALL (DX)

// The frame is room for the callee to spill its registers.
// func Call(f unsafe.Pointer, registers *Registers)
TEXT ·Call(SB), 0, $192-16
	NO_LOCAL_POINTERS
	MOVQ f+0(FP), DX
	MOVQ registers+8(FP), R12
	LOAD
	CALL_GO
	MOVQ registers+8(FP), R12
	STORE
	RET

// func CallWithStack(f unsafe.Pointer, arguments *Arguments, size uintptr)
TEXT ·CallWithStack(SB), 0, $1216-24
	NO_LOCAL_POINTERS
	MOVQ arguments+8(FP), R12
	MOVQ size+16(FP), CX
in:
	MOVQ 184(R12)(CX*1), AX
	MOVQ AX, -8(SP)(CX*1)
	SUBQ $8, CX
	JGT in
	MOVQ f+0(FP), DX
	LOAD
	CALL_GO
	MOVQ arguments+8(FP), R12
	STORE
	MOVQ size+16(FP), CX
out:
	MOVQ -8(SP)(CX*1), AX
	MOVQ AX, 184(R12)(CX*1)
	SUBQ $8, CX
	JGT out
	RET

// DX is the func value, whose second word points to a Callback.
TEXT callback<>(SB), NOSPLIT|NOFRAME, $0-0
	MOVQ 8(DX), R12
	MOVQ (R12), R12
	TESTQ R12, R12
	JNE detour
	MOVQ 8(DX), R12
	MOVQ 8(R12), R12
	TESTQ R12, R12
	JNE shortcut
	JMP receive<>(SB)
shortcut:
	JMP R12
detour:
	MOVQ (DX)(R12*1), DX
	JMP (DX)

TEXT receive<>(SB), NOSPLIT, $216-0
	NO_LOCAL_POINTERS
	LEAQ 24(SP), R12
	STORE
	MOVQ DX, 0(SP)
	MOVQ R12, 8(SP)
	LEAQ stack+0(FP), AX
	MOVQ AX, 16(SP)
	CALL ·handle(SB)
	LEAQ 24(SP), R12
	LOAD
	RET

// func LongWay() uintptr
TEXT ·LongWay(SB), NOSPLIT, $0-8
	LEAQ receive<>(SB), AX
	MOVQ AX, ret+0(FP)
	RET

// func callbackAddress() uintptr
TEXT ·callbackAddress(SB), NOSPLIT, $0-8
	LEAQ callback<>(SB), AX
	MOVQ AX, ret+0(FP)
	RET
