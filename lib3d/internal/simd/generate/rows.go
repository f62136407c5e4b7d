package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
)

func rows() {
	kernel("paeth", "(steps []uint32, row, above []byte)", paeth)
	kernel("survey", "(sums *[3][Lanes]uint32, hashes []uint32, repeats []byte, around []uint32)", survey)
	kernel("changes", "(set []byte, row, above []byte)", changes)
	kernel("commonLength", "(a, b []uint32) int", commonLength)
}

// eachIndex runs a body for every eighth number below n, which is not zero.
func eachIndex(n register, body func(i register)) {
	i := number(0)
	repeat(JB, func() {
		body(i)
		ADDQ(U8(lanes), i)
		CMPQ(i, n)
	})
}

// paeth follows foretell, but stays within bytes by taking differences that stop at zero.
func paeth() {
	least, most, minus, same := binary(VPMINUB), binary(VPMAXUB), binary(VPSUBUSB), binary(VPCMPEQB)
	pick := func(mask, yes, no Op) Op {
		result := YMM()
		VPBLENDVB(mask, yes, no, result)
		return result
	}
	steps, n := slice("steps")
	row, _ := slice("row")
	above, _ := slice("above")
	eachIndex(n, func(i register) {
		left, corner, up := load(element(row, i, 4)), load(element(above, i, 4)), load(element(above, i, 4).Offset(4))
		low, high := least(left, up), most(left, up)
		below, over := minus(corner, low), minus(high, corner)
		guess := pick(same(minus(below, minus(over, below)), zero()), high, corner)
		guess = pick(same(minus(over, minus(below, over)), zero()), low, guess)
		store(binary(VPSUBB)(load(element(row, i, 4).Offset(4)), guess), element(steps, i, 4))
	})
}

func survey() {
	hashes, n := slice("hashes")
	repeats, _ := slice("repeats")
	around, _ := slice("around")
	plain, running, byByte := zero(), zero(), zero()
	eachIndex(n, func(i register) {
		step := func(k int) Op { return load(element(around, i, 4).Offset(4 * k)) }
		own := step(1)
		hash := xor(addInt(xor(own, shiftLeft(step(2), 1)), shiftLeft(step(3), 3)), shiftLeft(step(4), 5))
		reversed := integers(0x00010203, 0x04050607, 0x08090a0b, 0x0c0d0e0f, 0x00010203, 0x04050607, 0x08090a0b, 0x0c0d0e0f)
		hash = xor(addInt(hash, shiftLeft(step(5), 2)), binary(VPSHUFB)(step(6), reversed))
		store(binary(VPMULLD)(hash, integer(0x9e3779b1-1<<32)), element(hashes, i, 4))

		MOVB(signs(equalInt(own, step(0))).As8(), at(repeats, 0))
		INCQ(repeats)

		weighed := func(weights int32) Op {
			return binary(VPMADDWD)(binary(VPMADDUBSW)(own, integer(weights)), integer(0x10001))
		}
		VPADDD(weighed(0x01010101), plain, plain)
		VPADDD(plain, running, running)
		VPADDD(weighed(0x03020100), byByte, byByte)
	})
	sums := argument("sums")
	for i, sum := range []Op{plain, running, byByte} {
		store(sum, at(sums, i*vectorBytes))
	}
}

func changes() {
	set, n := slice("set")
	row, _ := slice("row")
	above, _ := slice("above")
	times(n, func() {
		alike := signs(equalInt(load(at(row, 0)), at(above, 0)))
		NOTQ(alike)
		MOVB(alike.As8(), at(set, 0))
		INCQ(set)
		ADDQ(U8(vectorBytes), row)
		ADDQ(U8(vectorBytes), above)
	})
}

func commonLength() {
	a, n := slice("a")
	b, _ := slice("b")
	SUBQ(U8(lanes), n)
	i, unlike, found := number(0), GP64(), newLabel()
	repeat(JB, func() {
		MOVQ(signs(equalInt(load(element(a, i, 4)), element(b, i, 4))), unlike)
		XORQ(U32(1<<lanes-1), unlike)
		JNZ(found)
		ADDQ(U8(lanes), i)
		CMPQ(i, n)
	})
	Label(string(found))
	TZCNTQ(unlike, unlike)
	ADDQ(unlike, i)
	Store(i, ReturnIndex(0))
}
