package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
)

// inkBytes is the size of an Ink, and of a Sight.
const inkBytes = 5 * vectorBytes

const strokeBytes = 4 * 21

func strokes() {
	kernel("stroke", "(all *Strokes, inks *[Patches]Ink, sights *[Patches]Sight, patches []Patch) int", stroke)
	kernel("paint", "(colors *[Area]uint32, inks *[Patches]Ink, patches []Patch)", paint)
	kernel("wash", "(colors *[Area]uint32, pixels *[Side]uint64, color, weight uint32)", wash)
}

func unit(x Op) Op { return atMost(atLeast(x, float(0)), float(1)) }

func weightOf(fraction Op) Op { return truncate(add(mul(fraction, float(256)), float(0.5))) }

func mix(a, b, weight Op) Op {
	times, odd := binary(VPMULLW), unary(VPSRLW, U8(8))
	even := func(c Op) Op { return and(c, integer(0x00ff00ff)) }
	weight = or(weight, shiftLeft(weight, 16))
	rest := subShort(load(integer(0x01000100)), weight)
	sum := func(half func(Op) Op) Op {
		return addShort(addShort(times(half(a), rest), times(half(b), weight)), integer(0x00800080))
	}
	return or(odd(sum(even)), and(sum(odd), integer(^0x00ff00ff)))
}

// eachPatch runs a body with each patch, its number, and the offset of its ink.
func eachPatch(body func(patch Mem, number, offset register)) {
	patches, n := slice("patches")
	times(n, func() {
		number, offset := GP64(), GP64()
		MOVWQZX(at(patches, 0), number)
		IMUL3Q(U32(inkBytes), number, offset)
		body(at(patches, 0), number, offset)
		ADDQ(U8(4), patches)
	})
}

// firstPixel turns the number of a patch into that of its first pixel. Two rows are 32 patches long.
func firstPixel(number register) register {
	row := wide(number)
	ANDQ(I8(-16), row)
	ADDQ(row, number)
	SHLQ(U8(2), number)
	return number
}

// ifSet writes a body that runs if a float32 in memory is not zero.
func ifSet(m Mem, body func()) {
	CMPL(m, U8(0))
	unless(JEQ, body)
}

func stroke() {
	all, s, inks, sights := argument("all"), GP64(), argument("inks"), argument("sights")
	doubtful, _ := slice("patches")
	n := number(0)
	own := func(name string) Mem { return field(s, "Stroke_"+name) }
	get := func(name string) Op { return broadcast(own(name)) }
	cover := func(nib string, distance, within Op) Op {
		get := func(name string) Op { return get(nib + "+Nib_" + name) }
		alpha := mul(unit(sub(get("Reach"), distance)), get("Alpha"))
		ifSet(own(nib+"+Nib_Period"), func() {
			period, half := get("Period"), float(0.5)
			phase := add(add(within, broadcast(own("Along"))), mul(sub(period, get("Dash")), half))
			phase = sub(phase, mul(floor(div(phase, period)), period))
			VMULPS(unit(sub(add(mul(get("Dash"), half), half), abs(sub(phase, mul(period, half))))), alpha, alpha)
		})
		return alpha
	}
	eachPatch(func(patch Mem, _, offset register) {
		MOVBQZX(patch.Offset(3), s)
		IMUL3Q(U32(strokeBytes), s, s)
		ADDQ(all, s)
		bits := broadcast(patch)
		column := toFloat(or(shiftLeft(and(bits, integer(15)), 2), integers(0, 1, 2, 3, 0, 1, 2, 3)))
		row := toFloat(or(shiftRight(and(bits, integer(0x1f0)), 3), integers(0, 0, 0, 0, 1, 1, 1, 1)))
		x, y := sub(column, get("X")), sub(row, get("Y"))
		along, aside := add(mul(x, get("DX")), mul(y, get("DY"))), abs(cross(x, y, get("DX"), get("DY")))
		within := atMost(atLeast(along, float(0)), get("Length"))
		beyond := sub(along, within)
		between := sqrt(add(mul(aside, aside), mul(beyond, beyond)))
		distance := load(between)
		ifSet(own("Flare"), func() {
			length, flare := get("Length"), get("Flare")
			side := div(cross(aside, sub(length, along), flare, length), sqrt(add(mul(length, length), mul(flare, flare))))
			VMAXPS(xor(along, integer(-1<<31)), side, distance)
		})
		ifSet(own("Steps"), func() { VDIVPS(get("Steps"), floor(add(mul(distance, get("Steps")), float(0.5))), distance) })
		share := mul(within, get("PerLength"))
		spot := [3]Op{add(get("X"), mul(within, get("DX"))), add(get("Y"), mul(within, get("DY"))), add(get("Z"), mul(share, get("DZ")))}
		alpha := cover("Seen", distance, within)
		TESTQ(sights, sights)
		unless(JZ, func() {
			sight := addressOf(element(sights, offset, 1))
			of := func(name string) Mem { return field(sight, "Sight_"+name) }
			gap, tilt := sub(load(of("Z")), spot[2]), add(mul(sub(spot[0], column), of("DX")), mul(sub(spot[1], row), of("DY")))
			hidden := and(greater(gap, broadcast(field(all, "Strokes_Slack"))), greater(add(gap, tilt), add(mul(between, of("Slope")), of("Slack"))))
			faint := zero()
			ifSet(own("Hidden+Nib_Alpha"), func() { VMOVUPS(cover("Hidden", distance, within), faint) })
			doubt := and(and(hidden, of("Slack")), greater(or(alpha, faint), float(0)))
			VBLENDVPS(hidden, choose(doubt, float(0), faint), alpha, alpha)
			lanes := signs(doubt)
			SHLL(U8(16), lanes.As32())
			listed := word(patch)
			ORL(lanes.As32(), listed.As32())
			MOVL(listed.As32(), element(doubtful, n, 4))
			NEGL(lanes.As32())
			ADCQ(U8(0), n)
		})
		ADDQ(inks, offset)
		CMPB(field(all, "Strokes_Placed"), U8(0))
		either(JNE, func() {
			store(atLeast(alpha, field(offset, "Ink_Alpha")), field(offset, "Ink_Alpha"))
			store(get("From"), field(offset, "Ink_Color"))
		}, func() { addInk(offset, own, spot, share, alpha) })
	})
	Store(n, ReturnIndex(0))
}

// addInk is Ink.Add.
func addInk(ink register, stroke func(string) Mem, spot [3]Op, share, alpha Op) {
	of := func(name string) Mem { return field(ink, "Ink_"+name) }
	color := broadcast(stroke("From"))
	CMPL(word(stroke("From")).As32(), stroke("To"))
	unless(JEQ, func() { VMOVUPS(mix(color, broadcast(stroke("To")), weightOf(share)), color) })
	old, oldColor := load(of("Alpha")), load(of("Color"))
	fresh := greater(alpha, float(0))
	alike := or(equal(old, float(0)), equalInt(color, oldColor))
	wins := and(fresh, choose(butNot(equal(alpha, old), alike), greater(alpha, old), binary(VCMPPS, U8(0x1d))(spot[2], of("Z"))))
	for i, name := range []string{"X", "Y", "Z"} {
		store(choose(wins, spot[i], load(of(name))), of(name))
	}
	most := atLeast(alpha, old)
	store(most, of("Alpha"))
	top := choose(wins, color, oldColor)
	// Unless two colours meet, the winner's is the answer.
	VPTEST(fresh, alike)
	unless(JCS, func() {
		mixed := mix(choose(wins, oldColor, color), top, weightOf(div(choose(wins, alpha, old), most)))
		VBLENDVPS(fresh, mixed, top, top)
	})
	store(top, of("Color"))
}

func paint() {
	colors, inks := argument("colors"), argument("inks")
	eachPatch(func(_ Mem, number, ink register) {
		ADDQ(inks, ink)
		first, pixels := element(colors, firstPixel(number), 4), YMM()
		VBROADCASTF128(first, pixels)
		VINSERTF128(U8(1), first.Offset(4*side), pixels, pixels)
		VMOVUPS(mix(pixels, or(load(field(ink, "Ink_Color")), integer(-1<<24)), weightOf(load(field(ink, "Ink_Alpha")))), pixels)
		VMOVUPS(pixels.AsX(), first)
		VEXTRACTF128(U8(1), pixels, first.Offset(4*side))
		store(zero(), field(ink, "Ink_Alpha"))
	})
}

func wash() {
	colors, sets, color, weight := argument("colors"), argument("pixels"), vectorOf("color"), vectorOf("weight")
	times(number(side), func() {
		set, eight := wide(at(sets, 0)), wide(colors)
		TESTQ(set, set)
		unless(JZ, func() {
			repeat(JNZ, func() {
				ground := load(at(eight, 0))
				store(choose(binary(VPSLLVD)(spread(set), integers(31, 30, 29, 28, 27, 26, 25, 24)), mix(ground, color, weight), ground), at(eight, 0))
				ADDQ(U8(vectorBytes), eight)
				SHRQ(U8(lanes), set)
			})
		})
		ADDQ(U8(8), sets)
		ADDQ(U32(4*side), colors)
	})
}
