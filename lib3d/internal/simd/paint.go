package simd

import "math/bits"

// Paint lays the inks of some patches on the premultiplied colours, and clears their alphas.
func Paint(colors *[Area]uint32, inks *[Patches]Ink, patches []Patch) {
	if useVectors && len(patches) > 0 {
		paintAVX2(colors, inks, patches)
		return
	}
	for _, p := range patches {
		k := &inks[p.Number()]
		column, row := p.Pixel(0)
		for lane := range uint(Lanes) {
			if alpha := k.Alpha[lane]; alpha != 0 {
				pixel := &colors[(uint(row*Side+column)+lane/PatchWidth*Side+lane%PatchWidth)%Area]
				*pixel = Mix(*pixel, k.Color[lane]|0xff<<24, WeightOf(alpha))
			}
		}
		k.Alpha = [Lanes]float32{}
	}
}

// Wash lays one colour, whose own alpha is ignored, on the set pixels of a tile. The weight is as for Mix.
func Wash(colors *[Area]uint32, pixels *[Side]uint64, color, weight uint32) {
	color |= 0xff << 24
	if useVectors {
		washAVX2(colors, pixels, color, weight)
		return
	}
	ground, washed := uint32(0), Mix(0, color, weight)
	for row, todo := range pixels {
		for todo != 0 {
			// Adding the lowest bit clears the run that it starts.
			rest := todo & (todo + todo&-todo)
			run := colors[row*Side:][bits.TrailingZeros64(todo):bits.Len64(todo^rest)]
			for i, under := range run {
				if under != ground {
					ground, washed = under, Mix(under, color, weight)
				}
				run[i] = washed
			}
			todo = rest
		}
	}
}

// Mix returns the packed colour that is weight/256 of the way from a to b.
func Mix(a, b, weight uint32) uint32 {
	const evenBytes, half = 0x00ff00ff, 0x00800080
	even := (a&evenBytes)*(256-weight) + (b&evenBytes)*weight + half
	odd := (a>>8&evenBytes)*(256-weight) + (b>>8&evenBytes)*weight + half
	return even>>8&evenBytes | odd&^evenBytes
}

// WeightOf converts a fraction to a weight for Mix.
func WeightOf(fraction float32) uint32 { return uint32(int32(mul(fraction, 256) + 0.5)) }
