#include "textflag.h"
#include "funcdata.h"

// LOAD and STORE move a Registers, whose address is in R20, to and from the processor's.
#define LOAD \
	LDP 0(R20), (R0, R1); LDP 16(R20), (R2, R3); LDP 32(R20), (R4, R5); LDP 48(R20), (R6, R7); \
	LDP 64(R20), (R8, R9); LDP 80(R20), (R10, R11); LDP 96(R20), (R12, R13); LDP 112(R20), (R14, R15); \
	FLDPD 128(R20), (F0, F1); FLDPD 144(R20), (F2, F3); FLDPD 160(R20), (F4, F5); FLDPD 176(R20), (F6, F7); \
	FLDPD 192(R20), (F8, F9); FLDPD 208(R20), (F10, F11); FLDPD 224(R20), (F12, F13); FLDPD 240(R20), (F14, F15)
#define STORE \
	STP (R0, R1), 0(R20); STP (R2, R3), 16(R20); STP (R4, R5), 32(R20); STP (R6, R7), 48(R20); \
	STP (R8, R9), 64(R20); STP (R10, R11), 80(R20); STP (R12, R13), 96(R20); STP (R14, R15), 112(R20); \
	FSTPD (F0, F1), 128(R20); FSTPD (F2, F3), 144(R20); FSTPD (F4, F5), 160(R20); FSTPD (F6, F7), 176(R20); \
	FSTPD (F8, F9), 192(R20); FSTPD (F10, F11), 208(R20); FSTPD (F12, F13), 224(R20); FSTPD (F14, F15), 240(R20)

// The frame is room for the callee to spill its registers.
// func Call(f unsafe.Pointer, registers *Registers)
TEXT ·Call(SB), 0, $256-16
	NO_LOCAL_POINTERS
	MOVD f+0(FP), R26
	MOVD registers+8(FP), R20
	LOAD
	MOVD (R26), R16
	CALL (R16)
	MOVD registers+8(FP), R20
	STORE
	RET

// A callee's part of the stack starts after the saved link register.
// func CallWithStack(f unsafe.Pointer, arguments *Arguments, size uintptr)
TEXT ·CallWithStack(SB), 0, $1280-24
	NO_LOCAL_POINTERS
	MOVD arguments+8(FP), R20
	MOVD size+16(FP), R2
	ADD $256, R20, R0
	ADD $8, RSP, R1
in:
	MOVD.P 8(R0), R3
	MOVD.P R3, 8(R1)
	SUBS $8, R2
	BGT in
	MOVD f+0(FP), R26
	LOAD
	MOVD (R26), R16
	CALL (R16)
	MOVD arguments+8(FP), R20
	STORE
	MOVD size+16(FP), R2
	ADD $256, R20, R0
	ADD $8, RSP, R1
out:
	MOVD.P 8(R1), R3
	MOVD.P R3, 8(R0)
	SUBS $8, R2
	BGT out
	RET

// R26 is the func value, whose second word points to a Callback.
TEXT callback<>(SB), NOSPLIT|NOFRAME, $0-0
	MOVD 8(R26), R16
	MOVD (R16), R16
	CBNZ R16, detour
	MOVD 8(R26), R16
	MOVD 8(R16), R16
	CBNZ R16, shortcut
	JMP receive<>(SB)
shortcut:
	JMP (R16)
detour:
	MOVD (R26)(R16), R26
	MOVD (R26), R16
	JMP (R16)

TEXT receive<>(SB), NOSPLIT, $280-0
	NO_LOCAL_POINTERS
	ADD $32, RSP, R20
	STORE
	MOVD R26, 8(RSP)
	MOVD R20, 16(RSP)
	MOVD $stack+0(FP), R0
	MOVD R0, 24(RSP)
	CALL ·handle(SB)
	ADD $32, RSP, R20
	LOAD
	RET

// func LongWay() uintptr
TEXT ·LongWay(SB), NOSPLIT, $0-8
	MOVD $receive<>(SB), R0
	MOVD R0, ret+0(FP)
	RET

// func callbackAddress() uintptr
TEXT ·callbackAddress(SB), NOSPLIT, $0-8
	MOVD $callback<>(SB), R0
	MOVD R0, ret+0(FP)
	RET
