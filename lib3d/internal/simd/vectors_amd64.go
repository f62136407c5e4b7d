//go:build !purego

package simd

import "golang.org/x/sys/cpu"

// useVectors is a variable so that the tests can run both twins.
var useVectors = cpu.X86.HasAVX2 && cpu.X86.HasFMA && cpu.X86.HasBMI1 && cpu.X86.HasBMI2

// compaction has, for each set of lanes, their numbers: a byte each, lowest first.
//
//lint:ignore U1000 the twins read it
var compaction = func() (table [1 << Lanes]uint64) {
	for set := 1; set < len(table); set++ {
		table[set] = table[set>>1]&0x0707070707070707 + 0x0101010101010101
		if set&1 != 0 {
			table[set] <<= 8
		}
	}
	return table
}()
