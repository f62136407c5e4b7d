package main

import (
	"math"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
)

func sights() {
	kernel("look", "(m *Mesh, sights *[Patches]Sight, keys *[Area]Key, patches []Patch, slack float32)", look)
}

func look() {
	const maxGrazing = 8
	m := argument("m")
	first, count := spill(fromMesh(m, "FirstID")), spill(fromMesh(m, "Triangles+8"))
	eachPatch(func(_ Mem, number, sight register) {
		keys := element(argument("keys"), firstPixel(number), 8)
		upper, lower := load(keys), load(keys.Offset(keyRowBytes))
		index, high := subInt(lowWords(upper, lower), first), highWords(upper, lower)
		seen := greaterInt(high, integer(0))
		own := and(seen, butNot(shiftSigned(index, 31), greaterInt(load(count), index)))
		ADDQ(argument("sights"), sight)
		set := func(name string, lanes, v Op) {
			store(choose(lanes, v, load(field(sight, "Sight_"+name))), field(sight, "Sight_"+name))
		}
		bits := shiftLeft(high, 1)
		nearness := xor(bits, or(greaterInt(bits, integer(-1)), integer(math.MinInt32)))
		set("Z", or(own, equalInt(high, integer(0))), choose(seen, nearness, load(float(-math.MaxFloat32))))
		VPTEST(own, own)
		unless(JZ, func() {
			corner, vertices := corners(m, spill(addInt(and(index, own), first))), wide(field(m, "Mesh_Vertices"))
			a := corner(vertices, 0)
			towards := func(v [4]Op) (x, y, z Op) {
				return toFloat(subInt(v[0], a[0])), toFloat(subInt(v[1], a[1])), sub(v[2], a[2])
			}
			ux, uy, uz := towards(corner(vertices, 1))
			vx, vy, vz := towards(corner(vertices, 2))
			perArea := div(load(float(1<<subpixelBits)), cross(ux, uy, vx, vy))
			dx, dy := mul(cross(uz, uy, vz, vy), perArea), mul(cross(ux, uz, vx, vz), perArea)
			square := add(mul(dx, dx), mul(dy, dy))
			set("DX", own, dx)
			set("DY", own, dy)
			set("Slope", own, sqrt(square))
			set("Slack", own, mul(vectorOf("slack"), atMost(sqrt(add(square, float(1))), float(maxGrazing))))
		})
	})
}
