#include "textflag.h"

// DX carries a call's closure, and is not used for arguments.
#define ENTRY(i) PCALIGN $16; MOVQ ·slots+(8*(i))(SB), DX; MOVQ (DX), DX; JMP (DX)
#include "entries.h"

TEXT entries<>(SB), NOSPLIT|NOFRAME, $0-0
	ENTRIES

// func entryAddress(i int) unsafe.Pointer
TEXT ·entryAddress(SB), NOSPLIT, $0-16
	MOVQ i+0(FP), AX
	SHLQ $4, AX
	LEAQ entries<>(SB), BX
	ADDQ BX, AX
	MOVQ AX, ret+8(FP)
	RET

TEXT forward<>(SB), NOSPLIT|NOFRAME, $0-0
	MOVQ 8(DX), DX
	JMP (DX)

// func forwardAddress() unsafe.Pointer
TEXT ·forwardAddress(SB), NOSPLIT, $0-8
	LEAQ forward<>(SB), AX
	MOVQ AX, ret+0(FP)
	RET

// func Goroutine() uintptr
TEXT ·Goroutine(SB), NOSPLIT, $0-8
	MOVQ TLS, AX
	MOVQ 0(AX)(TLS*1), AX
	MOVQ AX, ret+0(FP)
	RET

// func StackInUse() uintptr
TEXT ·StackInUse(SB), NOSPLIT, $0-8
	MOVQ TLS, AX
	MOVQ 0(AX)(TLS*1), AX
	MOVQ 8(AX), AX // a goroutine starts with the bounds of its stack
	SUBQ SP, AX
	MOVQ AX, ret+0(FP)
	RET
