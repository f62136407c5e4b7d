package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
)

const coatBytes = 16

func blend() {
	kernel("veil", "(colors *[Area]uint32, planes [][Area]uint32)", veil)
	kernel("split", "(coats *[Samples]Coat, keys *[Samples]Key) int", split)
	kernel("blend", "(ground uint32, coats []Coat, solid int) uint32", blendCoats)
}

func round(x Op) Op { return truncate(add(atMost(atLeast(x, float(0)), float(255)), float(0.5))) }

func pack(c [4]Op) Op {
	return or(or(round(c[0]), shiftLeft(round(c[1]), 8)), or(shiftLeft(round(c[2]), 16), shiftLeft(round(c[3]), 24)))
}

func channel(packed Op, c int) Op {
	if c > 0 {
		packed = shiftRight(packed, uint8(8*c))
	}
	if c < 3 {
		packed = and(packed, integer(0xff))
	}
	return toFloat(packed)
}

func unpack(packed Op) [4]Op {
	return [4]Op{channel(packed, 0), channel(packed, 1), channel(packed, 2), channel(packed, 3)}
}

// towards changes c.
func towards(c, top, share Op) { VADDPS(mul(sub(top, c), share), c, c) }

// lay is towards for whole colours, with a packed one on top.
func lay(c [4]Op, top, share Op) {
	for i := range 3 {
		towards(c[i], channel(top, i), share)
	}
	towards(c[3], load(float(255)), share)
}

func alphaOf(packed Op) Op { return mul(channel(packed, 3), float(1.0/255)) }

func veil() {
	const planeBytes = 4 * side * side
	colors := argument("colors")
	planes, count := slice("planes")
	all := GP64()
	IMUL3Q(U32(planeBytes), count, all)
	times(number(side*side/lanes), func() {
		c, offset := unpack(load(at(colors, 0))), wide(all)
		repeat(JNZ, func() {
			top := load(element(planes, offset, 1).Offset(-planeBytes))
			lay(c, top, alphaOf(top))
			SUBQ(U32(planeBytes), offset)
		})
		store(pack(c), at(colors, 0))
		ADDQ(U8(vectorBytes), colors)
		ADDQ(U8(vectorBytes), planes)
	})
}

func split() {
	coat, keys, n := argument("coats"), argument("keys"), number(0)
	var ids [2]Op
	var seen [2]register
	for i := range ids {
		a, b := load(at(keys, 2*i*vectorBytes)), load(at(keys, (2*i+1)*vectorBytes))
		ids[i], seen[i] = lowWords(a, b), signs(greaterInt(highWords(a, b), zero()))
	}
	todo := seen[0]
	join(todo, seen[1], lanes)
	unless(JZ, func() {
		repeat(JNZ, func() {
			first := GP64()
			TZCNTQ(todo, first)
			id := broadcast(element(keys, first, 8))
			same := signs(equalInt(ids[0], id))
			join(same, signs(equalInt(ids[1], id)), lanes)
			ANDQ(todo, same)
			MOVQ(wide(element(keys, first, 8)), field(coat, "Coat_Key"))
			MOVL(U32(0), field(coat, "Coat_Color"))
			MOVL(same.As32(), field(coat, "Coat_Samples"))
			ADDQ(U8(coatBytes), coat)
			INCQ(n)
			XORQ(same, todo)
		})
	})
	Store(n, ReturnIndex(0))
}

func blendCoats() {
	coat, count := slice("coats")
	solid := argument("solid")
	halves := [2][4]Op{unpack(vectorOf("ground")), unpack(vectorOf("ground"))}
	TESTQ(count, count)
	unless(JZ, func() {
		times(count, func() {
			color := broadcast(field(coat, "Coat_Color"))
			share := alphaOf(color)
			DECQ(solid)
			isSolid := greaterInt(spread(solid), integer(-1))
			share = choose(isSolid, float(1), share)
			color = or(color, butNot(isSolid, integer(-1<<24)))
			set := broadcast(field(coat, "Coat_Samples"))
			shares := [2]Op{
				and(share, greaterInt(and(set, integers(1, 2, 4, 8, 16, 32, 64, 128)), integer(0))),
				and(share, greaterInt(and(set, integers(1<<8, 2<<8, 4<<8, 8<<8, 16<<8, 32<<8, 64<<8, 128<<8)), integer(0))),
			}
			for c := range 4 {
				top := channel(color, c)
				towards(halves[0][c], top, shares[0])
				towards(halves[1][c], top, shares[1])
			}
			ADDQ(U8(coatBytes), coat)
		})
	})
	both := func(c int) Op { return add(halves[0][c], halves[1][c]) }
	sums := addPairs(addPairs(both(0), both(1)), addPairs(both(2), both(3)))
	mean := round(mul(add(sums, shuffleWide(sums, 0x4e)), float(1.0/16)))
	bytes, result := YMM(), GP32()
	VPSHUFB(integer(0x0c080400), mean, bytes)
	VMOVD(bytes.AsX(), result)
	Store(result, ReturnIndex(0))
}
