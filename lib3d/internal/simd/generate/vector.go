package main

import (
	"fmt"
	"math"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
)

// This file lets a kernel be written as expressions. Each operation puts its result in a new register,
// and its last operand may be in memory.

const (
	lanes       = 8
	vectorBytes = 32
)

func unary(instruction func(...Op), first ...Op) func(a Op) Op {
	return func(a Op) Op {
		result := YMM()
		instruction(append(first, a, result)...)
		return result
	}
}

func binary(instruction func(...Op), first ...Op) func(a, b Op) Op {
	return func(a, b Op) Op {
		result := YMM()
		instruction(append(first, b, a, result)...)
		return result
	}
}

// three lets an instruction with three operands pass for one with any number.
func three(instruction func(a, b, c Op)) func(...Op) {
	return func(ops ...Op) { instruction(ops[0], ops[1], ops[2]) }
}

var (
	load, broadcast         = unary(VMOVUPS), unary(VBROADCASTSS)
	toFloat, truncate, sqrt = unary(VCVTDQ2PS), unary(VCVTTPS2DQ), unary(VSQRTPS)
	roundToEven, floor      = unary(three(VROUNDPS), U8(8)), unary(three(VROUNDPS), U8(9))

	add, sub, mul, div   = binary(VADDPS), binary(VSUBPS), binary(VMULPS), binary(VDIVPS)
	atLeast, atMost      = binary(VMAXPS), binary(VMINPS)
	less, greater, equal = binary(VCMPPS, U8(0x11)), binary(VCMPPS, U8(0x1e)), binary(VCMPPS, U8(0))

	// butNot is the second operand without the bits of the first.
	and, or, xor, butNot = binary(VANDPS), binary(VORPS), binary(VXORPS), binary(VANDNPS)

	addInt, subInt, minInt, maxInt = binary(VPADDD), binary(VPSUBD), binary(VPMINSD), binary(VPMAXSD)
	greaterInt, equalInt           = binary(VPCMPGTD), binary(VPCMPEQD)
	addShort, subShort             = binary(VPADDW), binary(VPSUBW)

	nearer, farther, nearerThan = binary(VMAXPD), binary(VMINPD), binary(VPCMPGTQ)

	// These work within each half of a vector.
	zipLow, zipHigh = binary(VUNPCKLPS), binary(VUNPCKHPS)
	addPairs        = binary(three(VHADDPS))
)

func shuffle(a, b Op, order uint8) Op  { return binary(VSHUFPS, U8(order))(a, b) }
func shuffleWide(a Op, order uint8) Op { return unary(VPERMPD, U8(order))(a) }
func shiftLeft(a Op, bits uint8) Op    { return unary(VPSLLD, U8(bits))(a) }
func shiftRight(a Op, bits uint8) Op   { return unary(VPSRLD, U8(bits))(a) }
func shiftSigned(a Op, bits uint8) Op  { return unary(VPSRAD, U8(bits))(a) }
func abs(a Op) Op                      { return and(a, integer(math.MaxInt32)) }
func signOf(a Op) Op                   { return and(a, integer(math.MinInt32)) }
func cross(ax, ay, bx, by Op) Op       { return sub(mul(ax, by), mul(ay, bx)) }
func dot(ax, ay, az, bx, by, bz Op) Op { return add(add(mul(ax, bx), mul(ay, by)), mul(az, bz)) }

// lowWords and highWords return the halves of the eight wide values in a and b, in order.
func lowWords(a, b Op) Op  { return shuffleWide(shuffle(a, b, 0x88), 0xd8) }
func highWords(a, b Op) Op { return shuffleWide(shuffle(a, b, 0xdd), 0xd8) }

func choose(mask, yes, no Op) Op {
	result := YMM()
	VBLENDVPS(mask, yes, no, result)
	return result
}

func zero() Op {
	result := YMM()
	VPXOR(result, result, result)
	return result
}

// spread returns a vector of the low word of a general register.
func spread(r register) Op {
	word := XMM()
	VMOVD(r.As32(), word)
	return broadcast(word)
}

// signs returns the top bit of each lane, and wideSigns that of each pair.
func signs(a Op) register {
	result := GP64()
	VMOVMSKPS(a, result.As32())
	return result
}

func wideSigns(a Op) register {
	result := GP64()
	VMOVMSKPD(a, result.As32())
	return result
}

func store(a Op, at Mem) { VMOVUPS(a, at) }

// spill frees the register of a vector.
func spill(a Op) Mem {
	at := AllocLocal(vectorBytes)
	store(a, at)
	return at
}

var constants = map[[lanes]int32]Mem{}

func integers(values ...int32) Mem {
	words := [lanes]int32(values)
	if _, made := constants[words]; !made {
		constants[words] = GLOBL(fmt.Sprint("constant", len(constants)), RODATA|NOPTR)
		for i := 0; i < lanes; i += 2 {
			DATA(4*i, U64(uint64(uint32(words[i]))|uint64(words[i+1])<<32))
		}
	}
	return constants[words]
}

func integer(n int32) Mem { return integers(n, n, n, n, n, n, n, n) }

func floats(values ...float32) Mem {
	var words []int32
	for _, x := range values {
		words = append(words, int32(math.Float32bits(x)))
	}
	return integers(words...)
}

func float(x float32) Mem { return floats(x, x, x, x, x, x, x, x) }

// transposed loads four words from each of eight places, and returns the first of each, the second, and so on.
func transposed(at func(lane int) Mem) [4]Op {
	var rows [4]Op
	for i := range rows {
		row := YMM()
		VBROADCASTF128(at(i), row)
		VINSERTF128(U8(1), at(i+4), row, row)
		rows[i] = row
	}
	low, high := zipLow(rows[0], rows[1]), zipHigh(rows[0], rows[1])
	nextLow, nextHigh := zipLow(rows[2], rows[3]), zipHigh(rows[2], rows[3])
	return [4]Op{shuffle(low, nextLow, 0x44), shuffle(low, nextLow, 0xee), shuffle(high, nextHigh, 0x44), shuffle(high, nextHigh, 0xee)}
}

// compactor returns a function that moves the lanes of a set to the front of a vector.
func compactor(set register) func(a Op) Op {
	order := unary(VPMOVZXBD)(Mem{Base: addressOf(global("compaction")), Index: set, Scale: 8})
	return func(a Op) Op { return binary(VPERMPS)(order, a) }
}
