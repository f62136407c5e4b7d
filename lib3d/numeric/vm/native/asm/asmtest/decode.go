// Package asmtest reads machine code with decoders that owe nothing to our encoders.
package asmtest

import (
	"fmt"
	"strings"

	"golang.org/x/arch/arm64/arm64asm"
	"golang.org/x/arch/x86/x86asm"
)

// Decode returns the instructions in code, in the syntax of the processor's maker.
func Decode(arch string, code []byte) (lines []string, err error) {
	for at := 0; at < len(code); {
		line, size, err := decodeOne(arch, code[at:])
		if err != nil {
			return lines, fmt.Errorf("at %#x, in % x: %w", at, code[at:min(at+12, len(code))], err)
		}
		lines = append(lines, strings.TrimSpace(line))
		at += size
	}
	return lines, nil
}

func decodeOne(arch string, code []byte) (line string, size int, err error) {
	if arch == "arm64" {
		in, err := arm64asm.Decode(code)
		return arm64asm.GNUSyntax(in), 4, err
	}
	in, err := x86asm.Decode(code, 64)
	if err == nil && in.Op == 0 {
		err = x86asm.ErrUnrecognized
	}
	return x86asm.IntelSyntax(in, 0, nil), in.Len, err
}
