package main

import (
	"math"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
)

// Here vectors hold four float64s. The coefficients for sine and cosine are those of the Cephes library,
// and the exponential is Naoki Shibata's method, as in package math.

func functions() {
	const signature = "(out, xs []float64) int"
	kernel("sin", signature, func() { eachFour(func(x Op, _ register, stop func(Op)) Op { return sine(x, 0, stop) }) })
	kernel("cos", signature, func() { eachFour(func(x Op, _ register, stop func(Op)) Op { return sine(x, 2, stop) }) })
	kernel("exp", signature, func() { eachFour(exp) })
	kernel("sqrt", signature, func() { eachFour(func(x Op, _ register, _ func(Op)) Op { return sqrtWide(x) }) })
	kernel("hypot", "(out, xs, ys []float64) int", func() { eachFour(hypot) })
	kernel("multiply", "(out, xs []float64, k float64) int", func() { withScalar(mulWide) })
	kernel("divide", "(out, xs []float64, k float64) int", func() { withScalar(divWide) })
}

func withScalar(operation func(a, b Op) Op) {
	k := YMM()
	VBROADCASTSD(Load(Param("k"), XMM()), k)
	eachFour(func(x Op, _ register, _ func(Op)) Op { return operation(x, k) })
}

var (
	addWide, subWide, mulWide, divWide = binary(VADDPD), binary(VSUBPD), binary(VMULPD), binary(VDIVPD)
	sqrtWide, lessWide                 = unary(VSQRTPD), binary(VCMPPD, U8(0x11))
)

func bitsWide(bits uint64) Mem {
	low, high := int32(bits), int32(bits>>32)
	return integers(low, high, low, high, low, high, low, high)
}

func double(x float64) Mem { return bitsWide(math.Float64bits(x)) }

func absWide(x Op) Op { return and(x, bitsWide(math.MaxInt64)) }

// wholeBits is a number so large that, added to a small whole one, it leaves that in its low bits.
const wholeBits = 0x1.8p52

// eachFour maps whole vectors, and returns how many values it did. The body ends it by giving stop a mask that is not all set.
func eachFour(body func(x Op, i register, stop func(ordinary Op)) Op) {
	out, n := slice("out")
	xs, _ := slice("xs")
	i, end := number(0), newLabel()
	ANDQ(I8(-4), n)
	JZ(end)
	repeat(JB, func() {
		store(body(load(element(xs, i, 8)), i, func(ordinary Op) {
			CMPQ(wideSigns(ordinary), U8(15))
			JNE(end)
		}), element(out, i, 8))
		ADDQ(U8(4), i)
		CMPQ(i, n)
	})
	Label(string(end))
	Store(i, ReturnIndex(0))
}

func polynomial(x Op, coefficients ...float64) Op {
	sum := load(double(coefficients[0]))
	for _, c := range coefficients[1:] {
		sum = addWide(mulWide(sum, x), double(c))
	}
	return sum
}

// sine returns the sine of x and some eighths of a turn: 0 or 2.
func sine(x Op, eighths float64, stop func(Op)) Op {
	z := absWide(x)
	stop(lessWide(z, double(1<<29)))
	floorWide := unary(three(VROUNDPD), U8(9))
	octant := floorWide(mulWide(z, double(4/math.Pi)))
	octant = floorWide(mulWide(addWide(octant, double(1)), double(0.5)))
	octant = addWide(octant, octant)
	for _, part := range []float64{7.85398125648498535156e-1, 3.77489470793079817668e-8, 2.69515142907905952645e-15} {
		z = subWide(z, mulWide(octant, double(part)))
	}
	zz := mulWide(z, z)
	sin := addWide(z, mulWide(mulWide(z, zz), polynomial(zz, 1.58962301576546568060e-10, -2.50507477628578072866e-8,
		2.75573136213857245213e-6, -1.98412698295895385996e-4, 8.33333333332211858878e-3, -1.66666666666666307295e-1)))
	cos := addWide(subWide(load(double(1)), mulWide(zz, double(0.5))), mulWide(mulWide(zz, zz), polynomial(zz, -1.13585365213876817300e-11,
		2.08757008419747316778e-9, -2.75573141792967388112e-7, 2.48015872888517045348e-5, -1.38888888888730564116e-3, 4.16666666666665929218e-2)))
	bits, result := addWide(octant, double(wholeBits+eighths)), YMM()
	VBLENDVPD(unary(VPSLLQ, U8(62))(bits), cos, sin, result)
	sign := unary(VPSLLQ, U8(61))(bits)
	if eighths == 0 {
		sign = xor(sign, x)
	}
	return xor(result, and(sign, bitsWide(1<<63)))
}

func exp(x Op, _ register, stop func(Op)) Op {
	stop(lessWide(absWide(x), double(700)))
	power := unary(three(VROUNDPD), U8(8))(mulWide(x, double(math.Log2E)))
	VFNMADD231PD(double(0.69314718055966295651160180568695068359375), power, x)
	VFNMADD231PD(double(0.28235290563031577122588448175013436025525412068e-12), power, x)
	// This is the series of e^(x/16) − 1, which is then squared four times.
	x = mulWide(x, double(1.0/16))
	sum := load(double(1.0 / 40320))
	for _, factorial := range []float64{5040, 720, 120, 24, 6, 2, 1} {
		VFMADD213PD(double(1/factorial), x, sum)
	}
	x = mulWide(x, sum)
	for range 3 {
		x = mulWide(x, addWide(x, double(2)))
	}
	VFMADD213PD(double(1), addWide(x, double(2)), x)
	return mulWide(x, unary(VPSLLQ, U8(52))(addWide(power, double(wholeBits+1023))))
}

func hypot(x Op, i register, stop func(Op)) Op {
	ys, _ := slice("ys")
	x, y := absWide(x), absWide(load(element(ys, i, 8)))
	sum := addWide(x, y)
	stop(and(lessWide(sum, double(math.Inf(1))), lessWide(zero(), sum)))
	larger := binary(VMAXPD)(x, y)
	ratio := divWide(binary(VMINPD)(x, y), larger)
	return mulWide(larger, sqrtWide(addWide(mulWide(ratio, ratio), double(1))))
}
