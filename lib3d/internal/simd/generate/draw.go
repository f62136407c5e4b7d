package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
)

// Pixels are drawn in blocks of four across and two down. Lanes hold keys in the order 0, 1, 4, 5, 2, 3, 6, 7,
// which zipping them with their ids puts right.

const (
	tall      = 10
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

// keys is gauge.key for eight points, less those that are outside in a mask, if there is one.
func (f facet) keys(x, y Op, size float32, outside Op) [2]Op {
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
	var dx, dy [3]Op
	for k := range 3 {
		dx[k], dy[k] = sub(f.get("x", k), x), sub(f.get("y", k), y)
	}
	inside := over(cross(dx[1], dy[1], dx[2], dy[2]), 0)
	wb, wc := cross(dx[2], dy[2], dx[0], dy[0]), cross(dx[0], dy[0], dx[1], dy[1])
	inside = and(inside, and(over(wb, 1), over(wc, 2)))
	if outside != nil {
		inside = butNot(outside, inside)
	}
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

// eachBlock runs a body for the blocks that each live facet may show in, with the number of the first pixel.
func eachBlock(t register, body func(f facet, p register, x, y, outside Op)) {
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
				x, rows, bottom := toFloat(columns), addInt(spread(row), integers(0, 0, 1, 1, 0, 0, 1, 1)), spread(last)
				for _, r := range []register{row, last} {
					SHLQ(U8(6), r)
					ADDQ(column, r)
				}
				repeat(JLE, func() {
					body(f, row, x, toFloat(rows), or(beside, greaterInt(rows, bottom)))
					VPADDD(integer(2), rows, rows)
					ADDQ(U32(2*side), row)
					CMPQ(row, last)
				})
			})
			ADDQ(U8(cellWidth), column)
			CMPL(column.As32(), f.field("Right", 0))
		})
	})
}

// narrow cuts the rows from first to last down to the cells of a column that the facet may show in.
func (f facet) narrow(t, column register, left Op, first, last register) {
	middle := func(band float32) float32 { return band*cellHeight + (cellHeight-1)/2.0 }
	y := floats(middle(0), middle(1), middle(4), middle(5), middle(2), middle(3), middle(6), middle(7))
	cells := addressOf(element(wide(field(t, "Target_Cells")), column, 8))
	shown := nearerSet(f.keys(add(left, float((cellWidth-1)/2.0)), y, cellScale, nil), element(cells, column, 8), vectorBytes)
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
	eachBlock(t, func(f facet, p register, x, y, outside Op) {
		keys := f.keys(x, y, 0, outside)
		insert(t, p, keyRowBytes, keys[:]...)
	})
}

func drawSamples() {
	t := argument("t")
	// offsets has the x of the first eight samples, then that of the others, and then the y.
	var offsets [4]Mem
	for i := range offsets {
		offsets[i] = spill(shuffleWide(global("sampleOffsets").Offset(i*vectorBytes), 0xd8))
	}
	eachBlock(t, func(f facet, corner register, x, y, outside Op) {
		floors := wide(field(t, "Target_Floor"))
		eachBit(nearerSet(f.keys(x, y, 1, outside), element(floors, corner, 8), keyRowBytes), func(p register) {
			// Bits 4 to 7 stand for the second row.
			below := wide(p)
			ANDQ(U8(cellWidth), below)
			IMUL3Q(U32(side/cellWidth-1), below, below)
			ADDQ(below, p)
			ADDQ(corner, p)
			all := spread(p)
			column, row := toFloat(and(all, integer(side-1))), toFloat(shiftRight(all, 6))
			first := word(element(wide(field(t, "Target_First")), p, 4))
			a := f.keys(add(column, offsets[0]), add(row, offsets[2]), 0, nil)
			b := f.keys(add(column, offsets[1]), add(row, offsets[3]), 0, nil)
			insert(t, first, vectorBytes, a[0], a[1], b[0], b[1])

			last := wide(field(t, "Target_Planes"))
			DECQ(last)
			IMULQ(field(t, "Target_Size"), last)
			ADDQ(first, last)
			keys := element(wide(field(t, "Target_Keys")), last, 8)
			four := farther(farther(load(keys), keys.Offset(vectorBytes)), farther(load(keys.Offset(2*vectorBytes)), keys.Offset(3*vectorBytes)))
			raiseTo(element(floors, p, 8), four)
		})
	})
}
