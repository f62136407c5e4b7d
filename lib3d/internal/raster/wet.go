package raster

import (
	"math"
	"slices"

	"example.com/lib3d-kernel/lib3d/internal/simd"
)

// A wetness is the line that a tile is drawing.
type wetness struct {
	stroke simd.Stroke
	// wet has the patches of wetInk that are in use. Elsewhere its alphas are zero.
	wet    patchSet
	wetInk [simd.Patches]simd.Ink
	// patches is room for a list of them.
	patches [simd.Patches]simd.Patch
	// culling tells that the cells hold the farthest thing seen in each.
	culling bool
	// soaked has the patches that more of the line cannot change.
	soaked patchSet
	// fronted and surveyed have the patches whose fronts and whose sights are known.
	fronted, surveyed patchSet
	fronts            [simd.Patches]float32
	roughFronts       [tileArea]float32 // those of the rough pixels alone
	sights            [simd.Patches]simd.Sight
}

type patchSet [simd.Patches / 64]uint64

func (s *patchSet) has(p simd.Patch) bool { return s[p.Number%simd.Patches/64]>>(p.Number%64)&1 != 0 }

func (s *patchSet) add(p simd.Patch) { s[p.Number%simd.Patches/64] |= 1 << (p.Number % 64) }

// lanesOf returns the lanes of a patch that are in the set.
func (s *pixelSet) lanesOf(p simd.Patch) uint16 {
	column, row := p.Pixel(0)
	return uint16(s[row&63]>>(column&63)&15 | s[(row+1)&63]>>(column&63)&15<<simd.PatchWidth)
}

// coverSteps is the number of shades in the soft edge of a line or a marker: twice as many as a surface's edge has.
// More could not be seen, and would only make the file larger.
const coverSteps = 2 * samplesPerPixel

func headNib(alpha float32) nib { return nib{Reach: 0.5, Alpha: alpha} }

// aim makes a piece the stroke to be drawn: with a nib, or if it is an arrowhead, with an alpha.
func (t *tile) aim(p *piece, n nib, head float32) *simd.Stroke {
	s := &t.stroke
	dx, dy := p.b.x-p.a.x, p.b.y-p.a.y
	s.X, s.Y, s.Z, s.DZ = p.a.x-0.5-float32(t.left), p.a.y-0.5-float32(t.top), p.a.z, p.b.z-p.a.z
	s.Length, s.DX, s.DY, s.PerLength = sqrt(dx*dx+dy*dy), 1, 0, 0
	if s.Length > 1e-6 {
		s.PerLength = 1 / s.Length
		s.DX, s.DY = dx*s.PerLength, dy*s.PerLength
	}
	s.Along, s.Flare, s.From, s.To = p.along, p.flare, p.colorA, p.colorB
	s.Seen, s.Hidden, s.Steps, s.Slack = n, nib{}, coverSteps, t.slack
	if p.flare > 0 {
		s.Seen = headNib(head)
	}
	return s
}

// findPatches returns the patches that the stroke may touch, and counts them as wet.
func (t *tile) findPatches() []simd.Patch {
	s := &t.stroke
	margin := s.Seen.Reach + s.Flare
	if s.Flare > 0 {
		// The soft edge of a sharp tip runs on past it.
		margin++
	}
	top, bottom := pixelRange(s.Y, s.Y+s.DY*s.Length, margin)
	left, right := pixelRange(s.X, s.X+s.DX*s.Length, margin)
	if left > right || top > bottom {
		return nil
	}
	// Only the pixels between the two long sides need be tried.
	slanted := right-left >= 2*simd.PatchWidth && abs(s.DY) > 1e-3
	var run, halfSpan float32
	if slanted {
		run, halfSpan = s.DX/s.DY, (margin+abs(s.DX)/2)/abs(s.DY)
		if abs(s.DX) > 1e-3 {
			rise, halfRise := s.DY/s.DX, margin/abs(s.DX)
			a, b := pixelRange(s.Y+(float32(left)-s.X)*rise, s.Y+(float32(right)-s.X)*rise, halfRise)
			top, bottom = max(top, a), min(bottom, b)
		}
	}
	n := 0
	for row := top / simd.PatchHeight; row*simd.PatchHeight <= bottom; row++ {
		from, to := left, right
		if slanted {
			x := s.X + (float32(row*simd.PatchHeight)+0.5-s.Y)*run
			from, to = max(int(x-halfSpan+1), left), min(int(x+halfSpan+1)-1, right)
		}
		if from > to {
			continue
		}
		const rowsPerWord = 64 / simd.PatchesAcross
		word := row / rowsPerWord % len(t.wet)
		set := uint64(2<<(to>>2&15)-1<<(from>>2&15)) << (row % rowsPerWord * simd.PatchesAcross & 63)
		if s.Flare == 0 {
			set &^= t.soaked[word]
		}
		t.wet[word] |= set
		eachBit(set, func(bit int) {
			t.patches[n&(simd.Patches-1)] = simd.Patch{Number: uint16(64*word + bit)}
			n++
		})
	}
	return t.patches[:n]
}

// findSoaked notes the patches that are within a level of the most alpha that they can get, and reports whether all are.
func (t *tile) findSoaked(most float32) bool {
	all := ^uint64(0)
	for i := range t.soaked {
		eachBit(t.wet[i]&^t.soaked[i], func(bit int) {
			if !slices.ContainsFunc(t.wetInk[64*i+bit].Alpha[:], func(alpha float32) bool { return alpha < most-1.0/256 }) {
				t.soaked[i] |= 1 << bit
			}
		})
		all &= t.soaked[i]
	}
	return all == ^uint64(0)
}

// wetPatches lists the wet patches, which the caller must dry.
func (t *tile) wetPatches() []simd.Patch {
	patches := t.patches[:0]
	for i, word := range t.wet {
		eachBit(word, func(bit int) { patches = append(patches, simd.Patch{Number: uint16(64*i + bit)}) })
	}
	t.wet = patchSet{}
	return patches
}

func (t *tile) paintWet() { simd.Paint(&t.colors, &t.wetInk, t.wetPatches()) }

// takeWet visits each wet pixel, and leaves it dry.
func (t *tile) takeWet(visit func(p int, k *simd.Ink, lane int)) {
	for _, patch := range t.wetPatches() {
		k, lanes := &t.wetInk[patch.Number], uint64(0)
		for lane, alpha := range k.Alpha {
			lanes |= uint64(-int32(math.Float32bits(alpha))>>31) & (1 << lane)
		}
		eachBit(lanes, func(lane int) {
			column, row := patch.Pixel(lane)
			visit(row*tileSize+column, k, lane)
		})
		k.Alpha = [simd.Lanes]float32{}
	}
}
