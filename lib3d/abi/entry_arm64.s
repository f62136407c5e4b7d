#include "textflag.h"

// R26 carries a call's closure. Neither it nor R16 is used for arguments.
#define ENTRY(i) PCALIGN $32; MOVD ·slots+(8*(i))(SB), R26; MOVD (R26), R26; MOVD (R26), R16; JMP (R16)
#include "entries.h"

TEXT entries<>(SB), NOSPLIT|NOFRAME, $0-0
	ENTRIES

// func entryAddress(i int) unsafe.Pointer
TEXT ·entryAddress(SB), NOSPLIT, $0-16
	MOVD i+0(FP), R0
	MOVD $entries<>(SB), R1
	ADD R0<<5, R1, R0
	MOVD R0, ret+8(FP)
	RET

TEXT forward<>(SB), NOSPLIT|NOFRAME, $0-0
	MOVD 8(R26), R26
	MOVD (R26), R16
	JMP (R16)

// func forwardAddress() unsafe.Pointer
TEXT ·forwardAddress(SB), NOSPLIT, $0-8
	MOVD $forward<>(SB), R0
	MOVD R0, ret+0(FP)
	RET

// func Goroutine() uintptr
TEXT ·Goroutine(SB), NOSPLIT, $0-8
	MOVD g, R0
	MOVD R0, ret+0(FP)
	RET

// func StackInUse() uintptr
TEXT ·StackInUse(SB), NOSPLIT, $0-8
	MOVD 8(g), R0 // a goroutine starts with the bounds of its stack
	MOVD RSP, R1
	SUB R1, R0, R0
	MOVD R0, ret+0(FP)
	RET
