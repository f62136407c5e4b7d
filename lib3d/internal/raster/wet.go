package raster

import (
	"math"
	"slices"

	"example.com/lib3d-kernel/lib3d/internal/simd"
)

// A wetness is the line that a tile is drawing.
type wetness struct {
	// The first stroked of the strokes wait to be drawn together, on the first listed of the patches.
	strokes         simd.Strokes
	patches         [4 * simd.Patches]simd.Patch
	stroked, listed int
	// behind tells that a surface may hide some of those.
	behind bool

	// wet has the patches of wetInk that are in use. Elsewhere its alphas are zero.
	wet    patchSet
	wetInk [simd.Patches]simd.Ink
	// soaked has the patches that more of the line cannot change, while soaking.
	soaked  patchSet
	soaking bool
	// surveyed has the patches whose sights are known.
	surveyed patchSet
	sights   [simd.Patches]simd.Sight
	// members is room for a list of a set's patches.
	members [simd.Patches]simd.Patch
}

type patchSet [tileSize / simd.PatchHeight]uint16

func (s *patchSet) has(p simd.Patch) bool {
	return s[p.Number()/simd.PatchesAcross]>>(p%simd.PatchesAcross)&1 != 0
}

// list returns the patches of the set, in the given room.
func (s *patchSet) list(room *[simd.Patches]simd.Patch) []simd.Patch {
	n := 0
	for i := 0; i < len(s); i += 4 {
		eachBit(uint64(s[i])|uint64(s[i+1])<<16|uint64(s[i+2])<<32|uint64(s[i+3])<<48, func(bit int) {
			room[n&(simd.Patches-1)] = simd.Patch(i*simd.PatchesAcross + bit)
			n++
		})
	}
	return room[:n]
}

// lanesOf returns the lanes of a patch that are in the set.
func (s *pixelSet) lanesOf(p simd.Patch) uint16 {
	column, row := p.Pixel(0)
	return uint16(s[row&63]>>(column&63)&15 | s[(row+1)&63]>>(column&63)&15<<simd.PatchWidth)
}

// coverSteps is the number of shades in the soft edge of a line or a marker: as many as a surface's edge has.
// More could not be seen, and would only make the file larger.
const coverSteps = samplesPerPixel

func headNib(alpha float32) nib { return nib{Reach: 0.5, Alpha: alpha} }

// aim makes a piece the next stroke: with a nib, or if it is an arrowhead, with an alpha.
func (t *tile) aim(p *piece, n nib, head float32) *simd.Stroke {
	s := &t.strokes.List[t.stroked%simd.MaxStrokes]
	dx, dy := p.b.x-p.a.x, p.b.y-p.a.y
	s.X, s.Y, s.Z, s.DZ = p.a.x-0.5-float32(t.left), p.a.y-0.5-float32(t.top), p.a.z, p.b.z-p.a.z
	s.Length, s.DX, s.DY, s.PerLength = sqrt(dx*dx+dy*dy), 1, 0, 0
	if s.Length > 1e-6 {
		s.PerLength = 1 / s.Length
		s.DX, s.DY = dx*s.PerLength, dy*s.PerLength
	}
	s.Along, s.Flare, s.From, s.To = p.along, p.flare, p.colorA, p.colorB
	s.Seen, s.Hidden, s.Steps = n, nib{}, coverSteps
	if p.flare > 0 {
		s.Seen = headNib(head)
	}
	return s
}

// queueStroke lists the patches that the stroke last aimed may touch, and counts them as wet.
func (t *tile) queueStroke(s *simd.Stroke) {
	margin := s.Seen.Reach + s.Flare
	if s.Flare > 0 {
		// The soft edge of a sharp tip runs on past it.
		margin++
	}
	top, bottom := pixelRange(s.Y, s.Y+s.DY*s.Length, margin)
	left, right := pixelRange(s.X, s.X+s.DX*s.Length, margin)
	if left > right || top > bottom {
		return
	}
	// Only the pixels between the two long sides need be tried.
	run, halfSpan := float32(0), float32(1<<20)
	if abs(s.DY) > 1e-3 {
		perRise := 1 / s.DY
		run, halfSpan = s.DX*perRise, (margin+abs(s.DX)/2)*abs(perRise)
	}
	const wide = 4 * simd.PatchWidth
	if bottom-top > wide && abs(s.DX) > 1e-3 {
		rise, halfRise := s.DY/s.DX, margin/abs(s.DX)
		a, b := pixelRange(s.Y+(float32(left)-s.X)*rise, s.Y+(float32(right)-s.X)*rise, halfRise)
		top, bottom = max(top, a), min(bottom, b)
	}
	n, row := t.listed, top>>1
	x, patch := s.X+(float32(row*simd.PatchHeight)+0.5-s.Y)*run+1, simd.Patch(t.stroked)*simd.NextStroke+simd.Patch(row*simd.PatchesAcross)
	for ; row <= bottom>>1; row, x, patch = row+1, x+simd.PatchHeight*run, patch+simd.PatchesAcross {
		from, to := max(int(x-halfSpan), left)>>2, min(int(x+halfSpan)-1, right)>>2
		if from > to {
			continue
		}
		t.wet[row&(len(t.wet)-1)] |= 2<<(to&15) - 1<<(from&15)
		// Writing four at a time, whether or not they are needed, leaves the processor less to guess.
		for column := from; column <= to; column += 4 {
			four, first := (*[4]simd.Patch)(t.patches[n+column-from:]), patch+simd.Patch(column)
			four[0], four[1], four[2], four[3] = first, first+1, first+2, first+3
		}
		n += to - from + 1
	}
	if t.soaking && s.Flare == 0 {
		n = t.listed + len(slices.DeleteFunc(t.patches[t.listed:n], t.soaked.has))
	}
	t.stroked, t.listed = t.stroked+1, n
	if t.stroked == simd.MaxStrokes || n+simd.Patches+4 > len(t.patches) {
		t.drawStrokes()
	}
}

// drawStrokes draws the strokes that wait, as far as they are in sight. They may be so in only part of a rough pixel.
func (t *tile) drawStrokes() {
	var sights *[simd.Patches]simd.Sight
	if t.behind {
		t.survey()
		sights, t.strokes.Slack = &t.sights, t.slack
	}
	for _, patch := range t.strokes.Draw(&t.wetInk, sights, t.patches[:t.listed]) {
		s := &t.strokes.List[patch.Stroke()]
		eachBit(uint64(patch.Lanes()), func(lane int) {
			var d simd.Dab
			column, row := patch.Pixel(lane)
			s.At(&d, column, row)
			share := t.inSight(row*tileSize+column, t.inView(d.X, d.Y, d.Z))
			t.wetInk[patch.Number()].Add(lane, s, &d, d.Hidden+(d.Seen-d.Hidden)*share)
		})
	}
	t.stroked, t.listed, t.behind = 0, 0, false
}

// findSoaked notes the patches that are within a level of the most alpha that they can get, and reports whether all are.
func (t *tile) findSoaked(most float32) bool {
	t.drawStrokes()
	all := ^uint16(0)
	for i := range t.soaked {
		eachBit(uint64(t.wet[i]&^t.soaked[i]), func(bit int) {
			if !slices.ContainsFunc(t.wetInk[i*simd.PatchesAcross+bit].Alpha[:], func(alpha float32) bool { return alpha < most-1.0/256 }) {
				t.soaked[i], t.soaking = t.soaked[i]|1<<bit, true
			}
		})
		all &= t.soaked[i]
	}
	return all == ^uint16(0)
}

// wetPatches finishes the line, and lists the wet patches, which the caller must dry.
func (t *tile) wetPatches() []simd.Patch {
	t.drawStrokes()
	patches := t.wet.list(&t.members)
	t.wet, t.soaked, t.soaking, t.strokes.Placed = patchSet{}, patchSet{}, false, false
	return patches
}

func (t *tile) paintWet() { simd.Paint(&t.colors, &t.wetInk, t.wetPatches()) }

// takeWet visits each wet pixel, and leaves it dry.
func (t *tile) takeWet(visit func(p int, k *simd.Ink, lane int)) {
	for _, patch := range t.wetPatches() {
		k, lanes := &t.wetInk[patch.Number()], uint64(0)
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
