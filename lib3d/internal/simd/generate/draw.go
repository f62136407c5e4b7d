package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
)

// Pixels are drawn in blocks of four across and two down. Lanes hold keys in the order 0, 1, 4, 5, 2, 3, 6, 7,
// which zipping them with their ids puts right.

const (
	tall      = 20
	cellScale = cellHeight + 0.5
)

func draw() {
	kernel("drawCentres", "(f *Facets, live uint64, t *Target)", drawCentres)
	kernel("drawSamples", "(f *Facets, live uint64, t *Target)", drawSamples)
}

// A facet points at its own place in the first array of Facets.
type facet struct{ register }

func (f facet) field(name string, k int) Mem {
	return field(f.register, "Facets_"+name).Offset(k * facetBytes)
}

func (f facet) get(name string, k int) Op { return broadcast(f.field(name, k)) }

// from returns the way from eight points to each corner, along the axis x or y.
func (f facet) from(axis string, points Op) [3]Op {
	return [3]Op{sub(f.get(axis, 0), points), sub(f.get(axis, 1), points), sub(f.get(axis, 2), points)}
}

// keys is gauge.key for eight points. One at NaN is outside.
func (f facet) keys(dx [3]Op, y Op, size float32) [2]Op {
	scaled := func(name string, k int) Op {
		if size == 1 {
			return f.get(name, k)
		}
		return mul(f.get(name, k), float(size))
	}
	over := func(weight Op, k int) Op {
		if size == 0 {
			return greater(weight, f.get("tie", k))
		}
		return greater(weight, scaled("margin", k))
	}
	dy := f.from("y", y)
	inside := over(cross(dx[1], dy[1], dx[2], dy[2]), 0)
	wb, wc := cross(dx[2], dy[2], dx[0], dy[0]), cross(dx[0], dy[0], dx[1], dy[1])
	inside = and(inside, and(over(wb, 1), over(wc, 2)))
	z := f.get("z", 0)
	if size > 0 {
		z = add(z, scaled("rise", 0))
	}
	z = atMost(add(z, add(mul(wb, f.get("zb", 0)), mul(wc, f.get("zc", 0)))), f.get("near", 0))
	high := and(inside, shiftRight(xor(z, or(shiftSigned(z, 31), integer(-1<<31))), 1))
	low := and(inside, f.get("ID", 0))
	return [2]Op{zipLow(low, high), zipHigh(low, high)}
}

// nearerSet returns a bit for each of eight keys that is nearer than its floor.
func nearerSet(keys [2]Op, floors Mem, step int) register {
	set := wideSigns(nearerThan(keys[0], floors))
	join(set, wideSigns(nearerThan(keys[1], floors.Offset(step))), 4)
	return set
}

// eachBlock runs a body for the blocks that each live facet may show in, with the number of the first pixel,
// and then finishes the facet.
func eachBlock(t register, body func(f facet, p register, dx [3]Op, y Op), finish func(f facet)) {
	first := local(argument("f"))
	eachBit(argument("live"), func(i register) {
		f := facet{addressOf(element(wide(first), i, 4))}
		column := word(f.field("Left", 0))
		ANDQ(I8(-cellWidth), column)
		repeat(JLE, func() {
			row, last := word(f.field("Top", 0)), word(f.field("Bottom", 0))
			left := spread(column)
			CMPQ(addressOf(at(row, tall)), last)
			unless(JG, func() { f.narrow(t, column, toFloat(left), row, last) })
			CMPQ(row, last)
			unless(JG, func() {
				columns := addInt(left, integers(0, 1, 0, 1, 2, 3, 2, 3))
				beside := or(greaterInt(f.get("Left", 0), columns), greaterInt(columns, f.get("Right", 0)))
				dx := f.from("x", or(toFloat(columns), beside))
				y, bottom := add(toFloat(spread(row)), floats(0, 0, 1, 1, 0, 0, 1, 1)), toFloat(spread(last))
				for _, r := range []register{row, last} {
					SHLQ(U8(6), r)
					ADDQ(column, r)
				}
				repeat(JLE, func() {
					body(f, row, dx, or(y, greater(y, bottom)))
					VADDPS(float(2), y, y)
					ADDQ(U32(2*side), row)
					CMPQ(row, last)
				})
			})
			ADDQ(U8(cellWidth), column)
			CMPL(column.As32(), f.field("Right", 0))
		})
		finish(f)
	})
}

// narrow cuts the rows from first to last down to the cells of a column that the facet may show in.
func (f facet) narrow(t, column register, left Op, first, last register) {
	middle := func(band float32) float32 { return band*cellHeight + (cellHeight-1)/2.0 }
	y := floats(middle(0), middle(1), middle(4), middle(5), middle(2), middle(3), middle(6), middle(7))
	cells := addressOf(element(wide(field(t, "Target_Cells")), column, 8))
	shown := nearerSet(f.keys(f.from("x", add(left, float((cellWidth-1)/2.0))), y, cellScale), element(cells, column, 8), vectorBytes)
	bound := GP64()
	TZCNTQ(shown, bound)
	SHLQ(U8(3), bound)
	CMPQ(first, bound)
	CMOVQLT(bound, first)
	// With no cell shown, first is already past the tile.
	ORQ(U8(1), shown)
	BSRQ(shown, bound)
	SHLQ(U8(3), bound)
	ADDQ(U8(cellHeight-1), bound)
	CMPQ(last, bound)
	CMOVQGT(bound, last)
}

// insert is Target.insert for vectors of keys that lie step bytes apart, from point i.
func insert(t, i register, step int, keys ...Op) {
	behind := wide(field(t, "Target_Behind"))
	TESTQ(behind, behind)
	unless(JZ, func() {
		for n, k := range keys {
			VANDPS(nearerThan(k, element(behind, i, 8).Offset(n*step)), k, k)
		}
	})
	plane, planes := addressOf(element(wide(field(t, "Target_Keys")), i, 8)), wide(field(t, "Target_Planes"))
	done := newLabel()
	repeat(JNZ, func() {
		for n, k := range keys {
			old := load(at(plane, n*step))
			store(nearer(old, k), at(plane, n*step))
			VMINPD(old, k, k)
		}
		DECQ(planes)
		JZ(done)
		LEAQ(element(plane, wide(field(t, "Target_Size")), 8), plane)
		left := keys[0]
		for _, k := range keys[1:] {
			left = or(left, k)
		}
		VPTEST(left, left)
	})
	Label(string(done))
}

func drawCentres() {
	t := argument("t")
	eachBlock(t, func(f facet, p register, dx [3]Op, y Op) {
		keys := f.keys(dx, y, 0)
		insert(t, p, keyRowBytes, keys[:]...)
	}, func(facet) {})
}

// drawSamples first lists a facet's pixels, so that no jump waits for a long sum.
func drawSamples() {
	t := argument("t")
	// offsets has the x of the first eight samples, then that of the others, and then the y.
	var offsets [4]Mem
	for i := range offsets {
		offsets[i] = spill(shuffleWide(global("sampleOffsets").Offset(i*vectorBytes), 0xd8))
	}
	pixels, n := AllocLocal(4*side*side+vectorBytes), number(0)
	floor := func(p register) Mem { return element(wide(field(t, "Target_Floor")), p, 8) }
	eachBlock(t, func(f facet, corner register, dx [3]Op, y Op) {
		set := nearerSet(f.keys(dx, y, 1), floor(corner), keyRowBytes)
		store(compactor(set)(addInt(spread(corner), integers(0, 1, 2, 3, side, side+1, side+2, side+3))), pixels.Idx(n, 4))
		POPCNTQ(set, set)
		ADDQ(set, n)
	}, func(f facet) {
		TESTQ(n, n)
		unless(JZ, func() {
			times(n, func() {
				p, all := word(pixels.Idx(n, 4).Offset(-4)), broadcast(pixels.Idx(n, 4).Offset(-4))
				column, row := toFloat(and(all, integer(side-1))), toFloat(shiftRight(all, 6))
				first := word(element(wide(field(t, "Target_First")), p, 4))
				a := f.keys(f.from("x", add(column, offsets[0])), add(row, offsets[2]), 0)
				b := f.keys(f.from("x", add(column, offsets[1])), add(row, offsets[3]), 0)
				insert(t, first, vectorBytes, a[0], a[1], b[0], b[1])
				raiseTo(floor(p), farthestSamples(t, first))
			})
		})
	})
}

// farthestSamples returns four keys, among which is the farthest in the last plane of the samples from first on.
func farthestSamples(t, first register) Op {
	last := wide(field(t, "Target_Planes"))
	DECQ(last)
	IMULQ(field(t, "Target_Size"), last)
	ADDQ(first, last)
	keys := element(wide(field(t, "Target_Keys")), last, 8)
	return farther(farther(load(keys), keys.Offset(vectorBytes)), farther(load(keys.Offset(2*vectorBytes)), keys.Offset(3*vectorBytes)))
}
