package raster

import (
	"math/bits"
	"slices"

	"example.com/lib3d-kernel/lib3d/internal/parallel"
	"example.com/lib3d-kernel/lib3d/internal/simd"
)

// shadeCentres colours each pixel in the box by what is seen at its centre.
func (t *tile) shadeCentres(pixels box) {
	t.shadePlane(&t.colors, t.centres.opaque, pixels)
	t.veils = parallel.Resize(t.veils, t.centres.depth)
	if len(t.veils) == 0 {
		return
	}
	clear(t.veils)
	for i := range t.veils {
		t.shadePlane(&t.veils[i], t.centres.layer(i), pixels)
	}
	t.base = t.colors
	simd.Veil(&t.colors, t.veils)
}

func (t *tile) shadePlane(colors *[tileArea]uint32, keys []key, pixels box) {
	n := simd.Collect(&t.ids, &t.places, (*[tileArea]key)(keys), int(pixels.top), int(pixels.bottom))
	t.shade(n)
	for i, shade := range t.shades[:n] {
		colors[t.places[i].Pixel()] = shade
	}
}

// resolveInks gives the inked pixels that are not rough their final colours.
func (t *tile) resolveInks() {
	todo := t.inked
	for row := range todo {
		todo[row] &^= t.rough[row]
	}
	todo.dropApron()
	todo.each(func(p int) {
		inks, color := t.inksAt(p), unpack(t.colors[p])
		if t.centres.depth > 0 {
			color = unpack(t.base[p])
		}
		// An ink goes under the first layer that hides it, so one that lies on a layer is never veiled by it.
		for i := t.centres.depth - 1; i >= 0; i-- {
			k, shade := t.centres.layers[i*planeSize+p], t.veils[i][p]
			for ; len(inks) > 0 && t.hides(k, simd.Centre(p), inks[0].spot, t.slack); inks = inks[1:] {
				color = color.under(inks[0].color, inks[0].alpha)
			}
			color = color.under(shade, alphaOf(shade))
		}
		for i := range inks {
			color = color.under(inks[i].color, inks[i].alpha)
		}
		t.colors[p] = color.packed()
	})
}

// A pile is the coats of a rough pixel, farthest first, among those of the tile. The opaque ones end at solid.
type pile struct{ p, start, solid, end int }

// resolveRough gives the rough pixels their final colours. A triangle has one shade in a pixel, unless it has bands.
func (t *tile) resolveRough() {
	t.rough.each(func(p int) {
		own := pile{p: p, start: len(t.coats)}
		t.addCoats(t.fine.plane(p, 0))
		own.solid = len(t.coats)
		for i := t.fine.layersAt(p); i > 0; i-- {
			t.addCoats(t.fine.plane(p, i))
		}
		own.end = len(t.coats)
		t.piles = append(t.piles, own)
		if len(t.coats) > tileArea/4 {
			t.blendPiles()
		}
	})
	t.blendPiles()
}

func (t *tile) addCoats(keys *[samplesPerPixel]key) {
	start := len(t.coats)
	n := simd.Split((*[samplesPerPixel]simd.Coat)(take(&t.coats, samplesPerPixel)), keys)
	t.coats = t.coats[:start+n]
	for i := start; t.banded && i < start+n; i++ {
		if set := t.coats[i].Samples; t.surfaceAt(t.coats[i].Key.ID()).banded {
			t.coats[i].Samples = set & -set
			eachBit(uint64(set&(set-1)), func(sample int) { t.coats = append(t.coats, simd.Coat{Key: keys[sample], Samples: 1 << sample}) })
		}
	}
}

// placeOf returns the first sample of a coat on pixel p.
func placeOf(c *simd.Coat, p int) place {
	return simd.Centre(p).Sample(bits.TrailingZeros32(c.Samples))
}

// blendPiles shades the coats so far, and blends them.
func (t *tile) blendPiles() {
	done, n := 0, 0
	answer := func() {
		t.shade(n)
		for i, shade := range t.shades[:n] {
			t.coats[done+i].Color = shade
		}
		done, n = done+n, 0
	}
	for _, own := range t.piles {
		for i := own.start; i < own.end; i++ {
			if n == len(t.shades) {
				answer()
			}
			t.ids[n], t.places[n] = t.coats[i].Key.ID(), placeOf(&t.coats[i], own.p)
			n++
		}
	}
	answer()
	for _, own := range t.piles {
		coats := t.coats[own.start:own.end]
		if t.inked.has(own.p) {
			coats = t.withInks(own)
		}
		t.colors[own.p] = simd.Blend(t.ground[own.p], coats, own.solid-own.start)
	}
	t.coats, t.piles = t.coats[:0], t.piles[:0]
}

// withInks returns a pixel's coats with its inks among them: on each sample, under the first layer that hides it.
func (t *tile) withInks(own pile) []simd.Coat {
	inks, coats := t.inksAt(own.p), append(t.inkedCoats[:0], t.coats[own.start:own.solid]...)
	t.laid = parallel.Resize(t.laid, len(inks))
	clear(t.laid)
	lay := func(i int, samples uint32) {
		if fresh := samples &^ t.laid[i]; fresh != 0 {
			coats = append(coats, simd.Coat{Color: inks[i].color&^opaque | uint32(inks[i].alpha*255+0.5)<<24, Samples: fresh})
			t.laid[i] |= fresh
		}
	}
	for _, layer := range t.coats[own.solid:own.end] {
		for i := 0; i < len(inks) && t.hides(layer.Key, placeOf(&layer, own.p), inks[i].spot, t.slack); i++ {
			lay(i, layer.Samples)
		}
		coats = append(coats, layer)
	}
	for i := range inks {
		lay(i, 1<<samplesPerPixel-1)
	}
	t.inkedCoats = coats
	return coats
}

// inksAt returns the inks on pixel p, which must have some, farthest first.
func (t *tile) inksAt(p int) []ink {
	head := t.inkHeads[p]
	if t.inks[head].next == 0 {
		return t.inks[head : head+1]
	}
	// Of two that are equally near, the earlier is on top.
	order := t.inkOrder[:0]
	for ; head != 0; head = t.inks[head].next {
		if k := &t.inks[head]; k.z+k.lift >= t.inkFloors[p] {
			order = append(order, simd.NewKey(k.z+k.lift, ^uint32(head)))
		}
	}
	slices.Sort(order)
	t.inkOrder, t.sortedInks = order, t.sortedInks[:0]
	for _, k := range order {
		t.sortedInks = append(t.sortedInks, t.inks[^k.ID()])
	}
	return t.sortedInks
}
