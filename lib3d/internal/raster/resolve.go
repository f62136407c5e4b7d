package raster

import (
	"cmp"
	"slices"
)

// shadeCentres colours each pixel in the box by what is seen at its centre.
func (t *tile) shadeCentres(pixels box) {
	t.shadeRequests()
	layers := len(t.requests)
	width := int(pixels.right-pixels.left) + 1
	for row := pixels.top; row <= pixels.bottom; row++ {
		first := int(row*tileSize + pixels.left)
		x, y := t.centre(first)
		requests := take(&t.requests, width)
		requests = requests[:requestRow(requests, t.centres.opaque[first:first+width], x, y)]
		t.requests = t.requests[:layers+len(requests)]
		t.shadeRequests()
		for i, shade := range t.shades[layers:] {
			t.colors[(first+int(requests[i].x-x)>>subpixelBits)&(tileArea-1)] = shade
		}
		t.requests, t.shades = t.requests[:layers], t.shades[:layers]
	}
	if !t.translucent {
		return
	}
	t.base = t.colors
	for p, head := range t.centres.heads {
		if head != 0 {
			t.colors[p] = t.composite(t.base[p], head, nil, 0, 0).packed()
		}
	}
}

// requestRow writes a request for each triangle seen on a row that starts at (x, y), and returns their number.
func requestRow(requests []request, keys []key, x, y int32) int {
	n := 0
	for _, k := range keys {
		if k != 0 {
			requests[n] = request{k.id(), x, y}
			n++
		}
		x += subpixels
	}
	return n
}

// shadeSamples finds the shades of the opaque triangles in the rough pixels: one for each triangle in a pixel, unless it has bands.
func (t *tile) shadeSamples() {
	t.sampleShades = t.sampleShades[:0]
	t.rough.each(func(p int) {
		x, y := t.centre(p)
		start := int32(len(t.requests))
		// latest has the last request for an id with these low bits.
		var latest [32]int32
		shades := take(&t.sampleShades, samplesPerPixel)
		for i, k := range t.fine.opaque[t.firstSample[p]:][:samplesPerPixel] {
			if k == 0 {
				continue
			}
			shade := &latest[k.id()%uint32(len(latest))]
			if *shade <= start || t.requests[*shade-1].id != k.id() || t.surfaceAt(k.id()).banded {
				x, y := sampleAt(i, x, y)
				t.request(k, x, y)
				*shade = int32(len(t.requests))
			}
			shades[i] = *shade - 1
		}
	})
	t.shadeRequests()
}

// resolve gives the rough and the inked pixels their final colours.
func (t *tile) resolve() {
	todo := t.rough
	for row := range todo {
		todo[row] |= t.inked[row]
	}
	todo.dropApron()
	todo.each(func(p int) {
		inks := t.inksAt(p)
		x, y := t.centre(p)
		base, head := t.colors[p], t.centres.head(p)
		switch {
		case t.rough.has(p):
			t.colors[p] = t.resolveRough(p, inks)
			return
		case head != 0:
			base = t.base[p]
		}
		t.colors[p] = t.composite(base, head, inks, x, y).packed()
	})
}

func (t *tile) resolveRough(p int, inks []ink) uint32 {
	first := int(t.firstSample[p])
	x, y := t.centre(p)
	var layered blend
	sum := spread(0x01010101) * samplesPerPixel / 2
	for i, k := range t.fine.opaque[first : first+samplesPerPixel] {
		base := t.ground[p]
		if k != 0 {
			base = t.shades[t.sampleShades[first+i]]
		}
		if sum += spread(base); t.translucent {
			x, y := sampleAt(i, x, y)
			layered = layered.plus(t.composite(base, t.fine.heads[first+i], inks, x, y), 1.0/samplesPerPixel)
		}
	}
	if t.translucent {
		return layered.packed()
	}
	return t.composite(gather(sum/samplesPerPixel), 0, inks, x, y).packed()
}

// composite lays the translucent layers at subpixel (x, y) on base, farthest first, and the inks among them.
// An ink goes under the first layer that hides it, so one that lies on a layer is never veiled by it.
func (t *tile) composite(base uint32, head int32, inks []ink, x, y int32) blend {
	color := unpack(base)
	for _, l := range t.layersFrom(head) {
		for ; len(inks) > 0 && t.hides(l.key, x, y, inks[0].spot, t.slack); inks = inks[1:] {
			color = color.under(inks[0].color, inks[0].alpha)
		}
		shade := t.shades[l.shade]
		color = color.under(shade, alphaOf(shade)*t.surfaceAt(l.key.id()).opacity)
	}
	for i := range inks {
		color = color.under(inks[i].color, inks[i].alpha)
	}
	return color
}

// layersFrom returns a list of layers, farthest first.
func (t *tile) layersFrom(head int32) []layer {
	if next := t.layers[head].next; next == 0 {
		return t.layers[head : head+min(head, 1)]
	}
	layers := t.sortedLayers[:0]
	for ; head != 0; head = t.layers[head].next {
		layers = append(layers, t.layers[head])
	}
	slices.SortFunc(layers, func(a, b layer) int { return cmp.Compare(a.key, b.key) })
	t.sortedLayers = layers
	return layers
}

// inksAt returns the inks on pixel p, farthest first.
func (t *tile) inksAt(p int) []ink {
	if !t.inked.has(p) {
		return nil
	}
	head := t.inkHeads[p]
	if t.inks[head].next == 0 {
		return t.inks[head : head+1]
	}
	inks := t.sortedInks[:0]
	for ; head != 0; head = t.inks[head].next {
		inks = append(inks, t.inks[head])
	}
	slices.SortStableFunc(inks, func(a, b ink) int { return cmp.Compare(a.z+a.lift, b.z+b.lift) })
	t.sortedInks = inks
	return inks
}
