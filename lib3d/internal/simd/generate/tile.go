package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
)

const (
	side                  = 64
	keyRowBytes           = 8 * side
	cellWidth, cellHeight = 4, 8
	subpixelBits          = 12
	pixelRight            = 32
)

func tile() {
	kernel("raise", "(c *Cells, keys *[Area]Key)", raise)
	kernel("collect", "(ids *[Area + Lanes]uint32, places *[Area + Lanes]Place, rows []Key, first int32) int", collect)
	kernel("findBreaks", "(rows []uint64, around []uint32)", findBreaks)
}

// raiseTo lifts a key in memory to the farthest of four, if that is nearer.
func raiseTo(key Mem, four Op) {
	two := farther(four, shuffleWide(four, 0x4e))
	one := YMM()
	VMINPD(shuffle(two, two, 0x4e), two, one)
	VMAXSD(key, one.AsX(), one.AsX())
	VMOVSD(one.AsX(), key)
}

func raise() {
	cell, keys := argument("c"), argument("keys")
	times(number(side/cellWidth), func() {
		band := wide(keys)
		times(number(side/cellHeight), func() {
			four := load(at(band, 0))
			for row := 1; row < cellHeight; row++ {
				four = farther(four, at(band, row*keyRowBytes))
			}
			raiseTo(at(cell, 0), four)
			ADDQ(U8(8), cell)
			ADDQ(U32(cellHeight*keyRowBytes), band)
		})
		ADDQ(U8(vectorBytes), keys)
	})
}

func collect() {
	ids, places, n := argument("ids"), argument("places"), number(0)
	keys, rows := slice("rows")
	SHRQ(U8(6), rows)
	place := addInt(vectorOf("first"), integers(0, pixelRight, 2*pixelRight, 3*pixelRight, 4*pixelRight, 5*pixelRight, 6*pixelRight, 7*pixelRight))
	times(rows, func() {
		times(number(side/lanes), func() {
			a, b := load(at(keys, 0)), load(at(keys, vectorBytes))
			seen := signs(greaterInt(highWords(a, b), zero()))
			compact := compactor(seen)
			store(compact(lowWords(a, b)), element(ids, n, 4))
			store(compact(place), element(places, n, 4))
			POPCNTQ(seen, seen)
			ADDQ(seen, n)
			ADDQ(U8(2*vectorBytes), keys)
			VPADDD(integer(lanes*pixelRight), place, place)
		})
		VPADDD(integer(pixelRight<<16-side*pixelRight), place, place)
	})
	Store(n, ReturnIndex(0))
}

func findBreaks() {
	const contrast, rowBytes = 8, 4 * side
	out, rows := slice("rows")
	colors, _ := slice("around")
	times(rows, func() {
		bytes := number(0)
		times(number(side/lanes), func() {
			// Even bytes and odd ones are summed apart, with 16 bits each.
			off := func(half func(Op) Op) Op {
				sum := subShort(load(integer(contrast*0x10001)), shiftLeft(half(load(at(colors, rowBytes))), 2))
				for _, neighbour := range []int{0, rowBytes - 4, rowBytes + 4, 2 * rowBytes} {
					sum = addShort(sum, half(load(at(colors, neighbour))))
				}
				return sum
			}
			both := or(off(func(c Op) Op { return and(c, integer(0x00ff00ff)) }), off(unary(VPSRLW, U8(8))))
			smooth := signs(equalInt(and(both, integer(^((2*contrast-1)*0x10001))), zero()))
			ORQ(smooth, bytes)
			RORQ(U8(lanes), bytes)
			ADDQ(U8(vectorBytes), colors)
		})
		NOTQ(bytes)
		MOVQ(bytes, at(out, 0))
		ADDQ(U8(8), out)
	})
}
