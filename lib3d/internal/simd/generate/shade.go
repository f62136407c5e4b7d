package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
)

// batchBytes is the size of one of the arrays of a Batch.
const batchBytes = 4 * 128

func shade() {
	kernel("locate", "(b *Batch, m *Mesh)", locate)
	kernel("interpolate", "(b *Batch, into *Channels, m *Mesh, given []Quad)", interpolate)
	kernel("lookUp", "(b *Batch, m *Mesh, ramp []Quad, last float32)", lookUp)
	kernel("orient", "(b *Batch)", orient)
	kernel("light", "(b *Batch, l *SoftLight, shine float32)", light)
	kernel("pack", "(b *Batch, opacity float32)", packBatch)
}

// eachEight runs a body for each eight fragments of the batch, with a function that gives their part of an array.
func eachEight(body func(part func(name string, k int) Mem)) {
	b := argument("b")
	eachVector(b, "Batch_Count", func() {
		body(func(name string, k int) Mem { return field(b, "Batch_"+name).Offset(k * batchBytes) })
	})
}

func locate() {
	m := argument("m")
	eachEight(func(part func(string, int) Mem) {
		place := load(part("Place", 0))
		inTile := func(v Op) Mem {
			return spill(mul(toFloat(subInt(v, integer(pixelRight/2))), float(1.0/pixelRight)))
		}
		placeX, placeY := inTile(and(place, integer(0xffff))), inTile(shiftSigned(place, 16))
		corner, vertices := corners(m, part("ID", 0)), wide(field(m, "Mesh_Vertices"))
		var x, y, z, value, w [3]Op
		for k := range 3 {
			v := corner(vertices, k)
			z[k], value[k] = spill(v[2]), spill(v[3])
			x[k] = sub(inPixels(subInt(v[0], fromMesh(m, "Left"))), placeX)
			y[k] = sub(inPixels(subInt(v[1], fromMesh(m, "Top"))), placeY)
		}
		convergence := fromMesh(m, "Convergence")
		for k := range 3 {
			i, j := (k+1)%3, (k+2)%3
			w[k] = mul(cross(x[i], y[i], x[j], y[j]), add(mul(convergence, z[k]), float(1)))
		}
		sum := add(add(w[0], w[1]), w[2])
		store(sum, part("side", 0))
		perSum := div(load(float(1)), sum)
		for k := range 3 {
			w[k] = mul(w[k], perSum)
			store(w[k], part("Weights", k))
		}
		towards := func(k int) Op {
			step := sub(load(value[k]), value[0])
			return mul(w[k], sub(step, mul(fromMesh(m, "Period"), roundToEven(mul(step, fromMesh(m, "PerPeriod"))))))
		}
		store(add(add(towards(1), towards(2)), value[0]), part("value", 0))

		ux, uy, uz := sub(x[1], x[0]), sub(y[1], y[0]), sub(load(z[1]), z[0])
		vx, vy, vz := sub(x[2], x[0]), sub(y[2], y[0]), sub(load(z[2]), z[0])
		nx, ny, nz := cross(vy, vz, uy, uz), cross(uz, ux, vz, vx), cross(vx, vy, ux, uy)
		eyeX, eyeY := sub(fromMesh(m, "CentreX"), placeX), sub(load(placeY), fromMesh(m, "CentreY"))
		tilt := add(sub(mul(nx, sub(x[0], eyeX)), mul(ny, add(y[0], eyeY))), mul(nz, z[0]))
		store(nx, part("facet", 0))
		store(ny, part("facet", 1))
		store(add(nz, mul(tilt, convergence)), part("facet", 2))
		store(mul(eyeX, convergence), part("toEye", 0))
		store(mul(eyeY, convergence), part("toEye", 1))
	})
}

func interpolate() {
	into := local(argument("into"))
	eachEight(func(part func(string, int) Mem) {
		corner := corners(argument("m"), part("ID", 0))
		given, _ := slice("given")
		var sums [4]Op
		for k := range 3 {
			weight := load(part("Weights", k))
			for c, v := range corner(given, k) {
				v = mul(v, weight)
				if k > 0 {
					v = add(sums[c], v)
				}
				sums[c] = v
			}
		}
		out := wide(into)
		for c, sum := range sums {
			store(sum, at(out, c*batchBytes))
		}
		ADDQ(U8(vectorBytes), into)
	})
}

func lookUp() {
	m := argument("m")
	ramp, _ := slice("ramp")
	period, perPeriod, last := fromMesh(m, "Period"), fromMesh(m, "PerPeriod"), vectorOf("last")
	eachEight(func(part func(string, int) Mem) {
		value := load(part("value", 0))
		value = sub(value, mul(period, floor(mul(value, perPeriod))))
		offsets := spill(shiftLeft(truncate(atMost(atLeast(value, zero()), last)), 4))
		for c, v := range transposed(func(lane int) Mem { return element(ramp, word(offsets.Offset(4*lane)), 1) }) {
			store(v, part("Color", c))
		}
	})
}

func orient() {
	const horizon = -0.3
	eachEight(func(part func(string, int) Mem) {
		n := [3]Op{load(part("Normal", 0)), load(part("Normal", 1)), load(part("Normal", 2))}
		square := func() Op { return dot(n[0], n[1], n[2], n[0], n[1], n[2]) }
		cancelled := less(square(), float(0.25))
		for k := range n {
			n[k] = choose(cancelled, part("facet", k), n[k])
		}
		scale := xor(div(load(float(1)), sqrt(square())), signOf(less(zero(), part("side", 0))))
		for k := range n {
			n[k] = mul(n[k], scale)
		}
		ex, ey := load(part("toEye", 0)), load(part("toEye", 1))
		facing, eyeSquare := add(add(mul(n[0], ex), mul(n[1], ey)), n[2]), add(add(mul(ex, ex), mul(ey, ey)), float(1))
		away := signOf(and(less(n[2], float(horizon)), less(mul(facing, abs(facing)), mul(eyeSquare, float(-horizon*horizon)))))
		for k := range n {
			store(xor(n[k], away), part("Normal", k))
		}
	})
}

func light() {
	l, shine := argument("l"), vectorOf("shine")
	eachEight(func(part func(string, int) Mem) {
		x, y, z := load(part("Normal", 0)), load(part("Normal", 1)), load(part("Normal", 2))
		facing := func(name string) Op {
			way := field(l, "SoftLight_"+name)
			return dot(x, y, z, broadcast(way), broadcast(way.Offset(4)), broadcast(way.Offset(8)))
		}
		brightness := add(add(atLeast(facing("Key"), zero()), broadcast(field(l, "SoftLight_Ambient"))), atLeast(facing("Fill"), zero()))
		gloss := facing("Halfway")
		gloss = and(gloss, greater(gloss, float(0.8)))
		for range 5 {
			gloss = mul(gloss, gloss)
		}
		gloss = mul(gloss, shine)
		k, white := sub(brightness, mul(brightness, gloss)), mul(gloss, float(255))
		for c := range 3 {
			store(add(mul(k, part("Color", c)), white), part("Color", c))
		}
	})
}

func packBatch() {
	opacity := vectorOf("opacity")
	eachEight(func(part func(string, int) Mem) {
		store(pack([4]Op{load(part("Color", 0)), load(part("Color", 1)), load(part("Color", 2)), mul(opacity, part("Color", 3))}), part("Shades", 0))
	})
}
