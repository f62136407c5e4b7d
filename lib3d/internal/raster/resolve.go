package raster

import (
	"cmp"
	"slices"
)

// scratch is what a tile remembers from one sample to the next.
type scratch struct {
	sortedLayers []key
	sortedInks   []ink
	// surface is the last one looked up.
	surface *surface
	// shaded holds the colours of the triangles met in the present pixel, by the low bits of their ids.
	shaded [32]struct {
		pixel     int32 // counted from 1
		id, color uint32
	}
	plane plane
}

func (t *tile) surfaceAt(k key) *surface {
	if t.surface == nil || !t.surface.holds(k.id()) {
		t.surface = t.surfaceOf(k.id())
	}
	return t.surface
}

// shadeCentres colours each pixel in the box by what is seen at its centre.
func (t *tile) shadeCentres(pixels box) {
	for row := int(pixels.top); row <= int(pixels.bottom); row++ {
		start, end := row*tileSize+int(pixels.left), row*tileSize+int(pixels.right)+1
		for p := start; p < end; {
			k := t.centres.opaque[p]
			if k == 0 {
				p++
				continue
			}
			x, y := t.centre(p)
			p += t.surfaceAt(k).shadeRow(t.colors[p:end], t.centres.opaque[p:end], x, y)
		}
		for p := start; p < end && t.translucent; p++ {
			if head := t.centres.heads[p]; head != 0 {
				x, y := t.centre(p)
				t.colors[p] = t.composite(t.colors[p], head, nil, p, x, y).packed()
			}
		}
	}
}

// markContrasts marks as rough the neighbours that show different things in sharply different colours.
// That finds creases and the lines where surfaces cross, which are on no outline.
func (t *tile) markContrasts(pixels box) {
	for row := max(int(pixels.top), 1); row <= min(int(pixels.bottom)+1, tileSize-1); row++ {
		first, last := row*tileSize+max(int(pixels.left), 1), row*tileSize+min(int(pixels.right)+1, tileSize-1)
		left, above := t.colors[first-1], t.colors[first-tileSize:]
		for i, c := range t.colors[first : last+1] {
			if contrasts(c, left) {
				t.markIfDifferent(first+i, first+i-1)
			}
			if contrasts(c, above[i]) {
				t.markIfDifferent(first+i, first+i-tileSize)
			}
			left = c
		}
	}
}

func (t *tile) markIfDifferent(p, q int) {
	a, b := t.centres.opaque[p], t.centres.opaque[q]
	same := a == 0 && b == 0 || a != 0 && b != 0 && a.id() == b.id() && !t.surfaceAt(a).banded
	if !same || t.centres.head(p)|t.centres.head(q) != 0 {
		t.rough.add(p)
		t.rough.add(q)
	}
}

// resolve gives the rough and the inked pixels their final colours.
func (t *tile) resolve() {
	clear(t.shaded[:])
	todo := t.rough
	for row := range todo {
		todo[row] |= t.inked[row]
	}
	todo.dropApron()
	todo.each(func(p int) {
		inks := t.inksAt(p)
		if t.rough.has(p) {
			t.colors[p] = t.resolveRough(p, inks)
			return
		}
		x, y := t.centre(p)
		base, head := t.colors[p], t.centres.head(p)
		if head != 0 {
			base = t.base(t.centres.opaque[p], p, x, y)
		}
		t.colors[p] = t.composite(base, head, inks, p, x, y).packed()
	})
}

func (t *tile) resolveRough(p int, inks []ink) uint32 {
	first := int(t.firstSample[p])
	x, y := t.centre(p)
	var layered blend
	var even, odd uint32
	for i, k := range t.fine.opaque[first : first+samplesPerPixel] {
		dx, dy := sampleOffset(i)
		base := t.base(k, p, x+dx, y+dy)
		if t.translucent {
			layered = layered.plus(t.composite(base, t.fine.heads[first+i], inks, p, x+dx, y+dy), 1.0/samplesPerPixel)
		}
		even, odd = even+base&evenBytes, odd+base>>8&evenBytes
	}
	if t.translucent {
		return layered.packed()
	}
	const half = 0x00010001 * samplesPerPixel / 2
	mean := (even+half)/samplesPerPixel&evenBytes | (odd+half)/samplesPerPixel&evenBytes<<8
	if len(inks) == 0 {
		return mean
	}
	return t.composite(mean, 0, inks, p, x, y).packed()
}

// base returns the premultiplied colour behind all the translucent layers at a sample.
func (t *tile) base(k key, p int, x, y int32) uint32 {
	if k == 0 {
		return t.ground[p]
	}
	return t.colorAt(k, p, x, y)
}

// colorAt shades a triangle at a sample of pixel p, unless it has been shaded at another.
func (t *tile) colorAt(k key, p int, x, y int32) uint32 {
	memo := &t.shaded[k.id()%uint32(len(t.shaded))]
	if memo.pixel != int32(p+1) || memo.id != k.id() {
		s := t.surfaceAt(k)
		color, keys := [1]uint32{}, [1]key{k}
		s.shadeRow(color[:], keys[:], x, y)
		if s.banded {
			return color[0]
		}
		memo.pixel, memo.id, memo.color = int32(p+1), k.id(), color[0]
	}
	return memo.color
}

// composite lays a sample's translucent layers on base, farthest first, and the inks among them.
// An ink goes under the first layer that hides it, so one that lies on a layer is never veiled by it.
func (t *tile) composite(base uint32, head int32, inks []ink, p int, x, y int32) blend {
	color := unpack(base)
	t.sortedLayers = t.sortedLayers[:0]
	for ; head != 0; head = t.layers[head].next {
		t.sortedLayers = append(t.sortedLayers, t.layers[head].key)
	}
	slices.Sort(t.sortedLayers)
	for _, k := range t.sortedLayers {
		for ; len(inks) > 0 && t.hides(k, x, y, inks[0].spot, t.slack); inks = inks[1:] {
			color = color.under(inks[0].color, inks[0].alpha)
		}
		own := t.colorAt(k, p, x, y)
		color = color.under(own, alphaOf(own)*t.surfaceAt(k).opacity)
	}
	for i := range inks {
		color = color.under(inks[i].color, inks[i].alpha)
	}
	return color
}

// inksAt returns the inks on pixel p, farthest first.
func (t *tile) inksAt(p int) []ink {
	if !t.inked.has(p) {
		return nil
	}
	inks := t.sortedInks[:0]
	for i := t.inkHeads[p]; i != 0; i = t.inks[i].next {
		inks = append(inks, t.inks[i])
	}
	if len(inks) > 1 {
		slices.SortStableFunc(inks, func(a, b ink) int { return cmp.Compare(a.z+a.lift, b.z+b.lift) })
	}
	t.sortedInks = inks
	return inks
}
