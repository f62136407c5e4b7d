package main

import (
	"fmt"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// This file has the general registers, memory and jumps.

type register = reg.GPVirtual

// argument loads a pointer or an integer, and slice the start and the length of a slice.
func argument(name string) register {
	r := GP64()
	Load(Param(name), r)
	return r
}

func slice(name string) (start, length register) {
	start, length = GP64(), GP64()
	Load(Param(name).Base(), start)
	Load(Param(name).Len(), length)
	return start, length
}

// vectorOf returns a vector of an argument of four bytes.
func vectorOf(name string) Op {
	place, err := Param(name).Resolve()
	check(err)
	word := XMM()
	VMOVSS(place.Addr, word)
	return broadcast(word)
}

// field returns a structure's field, by its name in go_asm.h.
func field(base register, name string) Mem { return Mem{Symbol: Symbol{Name: name}, Base: base} }

func global(name string) Mem { return Mem{Symbol: Symbol{Name: "·" + name}, Base: reg.StaticBase} }

func at(base register, bytes int) Mem { return Mem{Base: base, Disp: bytes} }

func element(base, index register, size uint8) Mem { return Mem{Base: base, Index: index, Scale: size} }

// wide copies eight bytes to a new register, and word four.
func wide(from Op) register {
	r := GP64()
	MOVQ(from, r)
	return r
}

func word(from Mem) register {
	r := GP64()
	MOVL(from, r.As32())
	return r
}

func number(n int) register { return wide(I32(n)) }

func addressOf(m Mem) register {
	r := GP64()
	LEAQ(m, r)
	return r
}

// local frees a general register.
func local(r register) Mem {
	m := AllocLocal(8)
	MOVQ(r, m)
	return m
}

// join adds some bits to a set, from the given one up. It spoils them.
func join(set, bits register, from int) {
	SHLQ(U8(from), bits)
	ORQ(bits, set)
}

var labels int

func newLabel() LabelRef {
	labels++
	return LabelRef(fmt.Sprint("l", labels))
}

// unless writes a body that is skipped if the jump is taken.
func unless(jump func(Op), body func()) {
	end := newLabel()
	jump(end)
	body()
	Label(string(end))
}

// either writes two bodies, of which the second runs if the jump is taken.
func either(jump func(Op), first, second func()) {
	end := newLabel()
	unless(jump, func() {
		first()
		JMP(end)
	})
	second()
	Label(string(end))
}

// repeat writes a body that runs once, and again while the jump is taken.
func repeat(jump func(Op), body func()) {
	start := newLabel()
	Label(string(start))
	body()
	jump(start)
}

// times runs a body as many times as count says, which is at least once, and leaves count zero.
func times(count register, body func()) {
	repeat(JNZ, func() {
		body()
		DECQ(count)
	})
}

// eachBit runs a body for each bit of a set, lowest first, and empties the set.
func eachBit(set register, body func(bit register)) {
	TESTQ(set, set)
	unless(JZ, func() {
		repeat(JNZ, func() {
			bit := GP64()
			TZCNTQ(set, bit)
			body(bit)
			BLSRQ(set, set)
		})
	})
}

// eachVector moves a pointer to a structure along its arrays, a vector at a time, over as many values as the count in it.
func eachVector(structure register, count string, body func()) {
	end := local(addressOf(element(structure, wide(field(structure, count)), 4)))
	repeat(JB, func() {
		body()
		ADDQ(U8(vectorBytes), structure)
		CMPQ(structure, end)
	})
}
