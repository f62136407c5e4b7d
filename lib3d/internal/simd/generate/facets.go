package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
)

// facetBytes is the size of one of the arrays of Facets.
const facetBytes = 4 * 32

func facets() {
	kernel("setUp", "(f *Facets, m *Mesh, low, high int32) uint32", setUp)
}

// corners finds the mesh's triangles with eight ids. It returns a function that loads the
// four words which an array has for the vertex at one corner of each.
func corners(m register, ids Mem) func(array register, corner int) [4]Op {
	first, triangles := word(field(m, "Mesh_FirstID")), wide(field(m, "Mesh_Triangles"))
	IMUL3Q(U32(12), first, first)
	SUBQ(first, triangles)
	var places [lanes]register
	for lane := range places {
		id := word(ids.Offset(4 * lane))
		LEAQ(element(id, id, 2), id)
		LEAQ(element(triangles, id, 4), id)
		places[lane] = id
	}
	return func(array register, corner int) [4]Op {
		return transposed(func(lane int) Mem {
			vertex := word(at(places[lane], 4*corner))
			ADDQ(vertex, vertex)
			return element(array, vertex, 8)
		})
	}
}

func fromMesh(m register, name string) Op { return broadcast(field(m, "Mesh_"+name)) }

func inPixels(subpixels Op) Op { return mul(toFloat(subpixels), float(1.0/(1<<subpixelBits))) }

func setUp() {
	f, m := argument("f"), argument("m")
	low, high := spill(vectorOf("low")), spill(vectorOf("high"))
	live, done := local(number(0)), local(number(0))
	eachVector(f, "Facets_Count", func() {
		out := func(name string, k int) Mem { return field(f, "Facets_"+name).Offset(k * facetBytes) }
		corner, vertices := corners(m, out("ID", 0)), wide(field(m, "Mesh_Vertices"))
		var x, y, z [3]Op
		for k := range 3 {
			v := corner(vertices, k)
			x[k], y[k], z[k] = subInt(v[0], fromMesh(m, "Left")), subInt(v[1], fromMesh(m, "Top")), spill(v[2])
		}
		missed := func(v [3]Op, firstName, lastName string) Op {
			first := maxInt(shiftSigned(addInt(minInt(minInt(v[0], v[1]), v[2]), low), subpixelBits), zero())
			last := minInt(shiftSigned(addInt(maxInt(maxInt(v[0], v[1]), v[2]), high), subpixelBits), integer(side-1))
			store(first, out(firstName, 0))
			store(last, out(lastName, 0))
			return greaterInt(first, last)
		}
		dead := or(missed(x, "Left", "Right"), missed(y, "Top", "Bottom"))
		for k := range 3 {
			x[k], y[k] = inPixels(x[k]), inPixels(y[k])
		}
		area := cross(sub(x[1], x[0]), sub(y[1], y[0]), sub(x[2], x[0]), sub(y[2], y[0]))
		bits, shift := signs(or(dead, equal(area, zero()))), wide(done)
		XORQ(U32(1<<lanes-1), bits)
		SHLXQ(shift, bits, bits)
		ORQ(bits, live)
		ADDQ(U8(lanes), done)

		for _, v := range []*[3]Op{&x, &y} {
			v[1], v[2] = choose(area, v[2], v[1]), choose(area, v[1], v[2])
		}
		az, bz, cz := load(z[0]), choose(area, z[2], load(z[1])), choose(area, z[1], load(z[2]))
		store(add(az, fromMesh(m, "Bias")), out("z", 0))
		store(add(atLeast(atLeast(az, bz), cz), fromMesh(m, "Bias")), out("near", 0))
		perArea := div(load(float(1)), abs(area))
		store(mul(sub(bz, az), perArea), out("zb", 0))
		store(mul(sub(cz, az), perArea), out("zc", 0))

		var across, down [3]Op
		for k := range 3 {
			store(x[k], out("x", k))
			store(y[k], out("y", k))
			across[k], down[k] = sub(y[(k+1)%3], y[(k+2)%3]), sub(x[(k+2)%3], x[(k+1)%3])
			topLeft := or(greater(across[k], float(0)), and(equal(across[k], float(0)), greater(down[k], float(0))))
			store(and(topLeft, float(-0x1p-100)), out("tie", k))
			store(mul(add(abs(across[k]), abs(down[k])), float(-0.5)), out("margin", k))
		}
		slope := func(v [3]Op) Op { return abs(add(mul(v[1], out("zb", 0)), mul(v[2], out("zc", 0)))) }
		store(add(mul(add(slope(across), slope(down)), float(0.5)), float(0.01)), out("rise", 0))
	})
	Store(wide(live).As32(), ReturnIndex(0))
}
