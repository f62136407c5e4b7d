package simd

import "math/bits"

// A packed colour has its channels in the order of an image's bytes: red lowest, alpha highest.
func pack(r, g, b, a float32) uint32 {
	if c, fits := packInRange(r, g, b, a); fits {
		return c
	}
	return rounded(r) | rounded(g)<<8 | rounded(b)<<16 | rounded(a)<<24
}

// packInRange needs only one test for the usual colour, whose channels all round to a level.
func packInRange(r, g, b, a float32) (c uint32, fits bool) {
	i, j, k, l := int32(r+0.5), int32(g+0.5), int32(b+0.5), int32(a+0.5)
	return uint32(i | j<<8 | k<<16 | l<<24), uint32(i|j|k|l) < 256
}

// rounded returns the nearest level of a channel. NaN gives 0.
func rounded(x float32) uint32 {
	if x > 0 && x < 255 {
		return uint32(int32(x + 0.5))
	}
	return 255 * over(x, 0)
}

// A tint is a premultiplied colour that keeps its fractions through many layers.
type tint struct{ r, g, b, a float32 }

func unpack(c uint32) tint {
	return tint{float32(c & 0xff), float32(c >> 8 & 0xff), float32(c >> 16 & 0xff), float32(c >> 24)}
}

func (c tint) towards(top tint, share float32) tint {
	return tint{c.r + mul(top.r-c.r, share), c.g + mul(top.g-c.g, share), c.b + mul(top.b-c.b, share), c.a + mul(top.a-c.a, share)}
}

// asCoat returns what a colour that is not premultiplied draws others towards, and how far.
func asCoat(c uint32) (tint, float32) { return unpack(c | 0xff<<24), mul(float32(c>>24), 1.0/255) }

// Veil lays planes of colours, which are not premultiplied and come nearest first, on a tile's.
func Veil(colors *[Area]uint32, planes [][Area]uint32) {
	if len(planes) == 0 {
		return
	}
	if useVectors {
		veilAVX2(colors, planes)
		return
	}
	for p := range colors {
		var veiled uint32
		for i := range planes {
			veiled |= planes[i][p]
		}
		if veiled == 0 {
			continue
		}
		c := unpack(colors[p])
		for i := len(planes) - 1; i >= 0; i-- {
			if planes[i][p] != 0 {
				c = c.towards(asCoat(planes[i][p]))
			}
		}
		colors[p] = pack(c.r, c.g, c.b, c.a)
	}
}

// A Coat is a colour on some of a pixel's samples.
type Coat struct {
	// Key is that of the first of the samples.
	Key     Key
	Color   uint32
	Samples uint32
}

// Split writes a coat, with no colour yet, for each triangle that the samples of a pixel show. It returns their number.
func Split(coats *[Samples]Coat, keys *[Samples]Key) int {
	if useVectors {
		return splitAVX2(coats, keys)
	}
	var todo uint32
	for i := Samples - 1; i >= 0; i-- {
		todo = todo<<1 | uint32(-keys[i]>>63)
	}
	n := 0
	for ; todo != 0; n++ {
		first := keys[bits.TrailingZeros32(todo)%Samples]
		var alike uint32
		for i := Samples - 4; i >= 0; i -= 4 {
			is := func(k Key) uint32 { return uint32((uint64(uint32(k^first)) - 1) >> 63) }
			alike = alike<<4 | is(keys[i]) | is(keys[i+1])<<1 | is(keys[i+2])<<2 | is(keys[i+3])<<3
		}
		coats[n] = Coat{Key: first, Samples: alike & todo}
		todo &^= alike
	}
	return n
}

// Blend returns the mean colour of a pixel's samples. They start as ground. The solid coats, which are
// premultiplied and share no sample, take its place, and then the others are laid on in turn.
func Blend(ground uint32, coats []Coat, solid int) uint32 {
	if solid == len(coats) {
		return meanOfSolids(ground, coats)
	}
	if useVectors {
		return blendAVX2(ground, coats, solid)
	}
	var samples [Samples]tint
	bare := unpack(ground)
	for i := range samples {
		samples[i] = bare
	}
	for _, coat := range coats[:solid] {
		top := unpack(coat.Color)
		for todo := coat.Samples; todo != 0; todo &= todo - 1 {
			samples[bits.TrailingZeros32(todo)&(Samples-1)] = top
		}
	}
	for _, coat := range coats[solid:] {
		top, share := asCoat(coat.Color)
		for todo := coat.Samples; todo != 0; todo &= todo - 1 {
			s := &samples[bits.TrailingZeros32(todo)&(Samples-1)]
			*s = s.towards(top, share)
		}
	}
	// This is the order in which vectors add up.
	plus := func(c, d tint) tint { return tint{c.r + d.r, c.g + d.g, c.b + d.b, c.a + d.a} }
	pair := func(i int) tint { return plus(plus(samples[i], samples[i+8]), plus(samples[i+1], samples[i+9])) }
	sum := plus(plus(pair(0), pair(2)), plus(pair(4), pair(6)))
	return pack(mul(sum.r, 1.0/Samples), mul(sum.g, 1.0/Samples), mul(sum.b, 1.0/Samples), mul(sum.a, 1.0/Samples))
}

// meanOfSolids is Blend in whole numbers, which give the same where no sample has two coats.
func meanOfSolids(ground uint32, coats []Coat) uint32 {
	bare, sum := uint64(Samples), uint64(Samples/2*everyChannel)
	for _, coat := range coats {
		n := uint64(bits.OnesCount32(coat.Samples))
		bare, sum = bare-n, sum+n*spread(coat.Color)
	}
	mean := (sum + bare*spread(ground)) / Samples & (0xff * everyChannel)
	return uint32(mean | mean>>24)
}

const everyChannel = 0x0001000100010001

// spread gives each channel 16 bits, with room for sums: red, blue, green, alpha.
func spread(c uint32) uint64 { return (uint64(c) | uint64(c)<<24) & (0xff * everyChannel) }
