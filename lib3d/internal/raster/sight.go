package raster

import (
	"context"
	"image"
	"math"
	"math/bits"
	"slices"

	"example.com/lib3d-kernel/lib3d/internal/scene"
	"example.com/lib3d-kernel/lib3d/internal/simd"
)

// Slack returns how far behind a surface a line may be and still lie on it, in the pixels of a view of some size and scale.
func Slack(size image.Point, scale float64) float64 {
	return max(scale, 0.002*float64(min(size.X, size.Y)))
}

// Lift returns what is added to the nearness of a line to stack it among others, in nominal pixels: the thicker is on top.
func Lift(s scene.Stroke) float64 { return float64(liftOf(newNib(s, 1))) }

func liftOf(n nib) float32 { return 3 * n.Reach }

// A spot is a place on the picture, in pixels, and its nearness.
type spot struct{ x, y, z float32 }

func spotOf(n scene.Node) spot { return spot{float32(n.X), float32(n.Y), float32(n.Nearness)} }

// hides reports whether the triangle seen at a place hides a spot close by.
//
// The spot is the middle of a line or a marker, not the part of it that covers the place. It is compared
// with the triangle's plane, carried on to the spot. So a line that lies on a surface keeps its whole width
// however steep the surface is, while one behind a silhouette is cut exactly there.
func (t *tile) hides(k key, from place, at spot, slack float32) bool {
	gap := k.Nearness() - at.z
	if k == 0 || gap <= slack {
		return false
	}
	s := t.surfaceAt(k.ID())
	p := simd.TiltOf(s.corners(k.ID() - s.firstID))
	x, y := from.XY()
	dx, dy := at.x-0.5-float32(t.left)-x, at.y-0.5-float32(t.top)-y
	// This is the rule of simd.Strokes.Draw.
	return gap+p.DX*dx+p.DY*dy > slack*p.Grazing+p.Slope*sqrt(dx*dx+dy*dy)
}

// findFarthest sets each cell to the farthest opaque thing that is seen in it.
func (t *tile) findFarthest() {
	copy(t.floor[:], t.centres.opaque)
	t.rough.each(func(p int) { t.floor[p] = slices.Min(t.fine.plane(p, 0)[:]) })
	t.cells = simd.Cells{}
	t.cells.Raise((*[tileArea]key)(t.floor[:]))
}

// buried reports whether a piece is far behind all that is seen round it.
func (t *tile) buried(p *piece, reach float32) bool {
	x, y, margin := float32(t.left)+0.5, float32(t.top)+0.5, reach+p.flare+1
	left, right := pixelRange(p.a.x-x, p.b.x-x, margin)
	top, bottom := pixelRange(p.a.y-y, p.b.y-y, margin)
	nearest := simd.NewKey(max(p.a.z, p.b.z)+simd.MaxGrazing*t.slack, 0)
	return left > right || top > bottom || !t.aboveCells(nearest, box{int32(left), int32(top), int32(right), int32(bottom)})
}

// survey fills in the sights of the wet patches that have none yet.
func (t *tile) survey() {
	var fresh patchSet
	for i, wet := range t.wet {
		fresh[i], t.surveyed[i] = wet&^t.surveyed[i], wet|t.surveyed[i]
	}
	patches, keys := fresh.list(&t.members), (*[tileArea]key)(t.centres.opaque)
	look := func(s *surface, patches []simd.Patch) {
		m := t.meshOf(s)
		m.Look(&t.sights, keys, patches, t.slack)
	}
	first := &t.surfaces[t.solid.runs[0].surface]
	look(first, patches)
	for i, patch := range patches {
		for lane, last := 0, first; t.only == nil && lane < simd.Lanes; lane++ {
			column, row := patch.Pixel(lane)
			if k := keys[row*tileSize+column]; k != 0 && !first.holds(k.ID()) && !last.holds(k.ID()) {
				last = t.surfaceAt(k.ID())
				look(last, patches[i:i+1])
			}
		}
		eachBit(uint64(t.rough.lanesOf(patch)), func(lane int) {
			column, row := patch.Pixel(lane)
			p := row*tileSize + column
			t.sights[patch.Number()].Doubt(lane, max(slices.Max(t.fine.plane(p, 0)[:]), keys[p], simd.NewKey(-math.MaxFloat32, 0)).Nearness())
		})
	}
}

// inSight returns the share of the rough pixel p in which no opaque surface hides the spot.
func (t *tile) inSight(p int, at spot) float32 {
	share := float32(1)
	var coats [samplesPerPixel]simd.Coat
	for i := range simd.Split(&coats, t.fine.plane(p, 0)) {
		if c := &coats[i]; t.hides(c.Key, placeOf(c, p), at, t.slack) {
			share -= float32(bits.OnesCount32(c.Samples)) / samplesPerPixel
		}
	}
	return share
}

// markerSlack is how far behind a surface the centre of a marker may be. Half sunk into it, a marker still shows.
func (v *view) markerSlack(reach float32) float32 { return max(v.slack, reach/2) }

// findHidden tells which of n spots an opaque surface hides. Those outside the view count as in sight.
func (v *view) findHidden(ctx context.Context, n int, probe func(i int) (at spot, slack float32)) ([]bool, error) {
	hidden := make([]bool, n)
	if len(v.surfaces) == 0 || n == 0 {
		return hidden, nil
	}
	byTile := make([][]int32, len(v.bins))
	for i := range n {
		if at, _ := probe(i); at.x >= 0 && at.y >= 0 && at.x < float32(v.viewport.Dx()) && at.y < float32(v.viewport.Dy()) {
			bin := int(at.y)/tileInner*v.columns + int(at.x)/tileInner
			byTile[bin] = append(byTile[bin], int32(i))
		}
	}
	return hidden, v.eachTile(ctx, func(t *tile) {
		own := byTile[int(t.top+1)/tileInner*v.columns+int(t.left+1)/tileInner]
		if len(own) == 0 || t.findSurfaces().empty() {
			return
		}
		for _, i := range own {
			at, slack := probe(int(i))
			p := (int(at.y)-int(t.top))*tileSize + int(at.x) - int(t.left)
			hidden[i] = t.hides(t.centres.opaque[p], simd.Centre(p), at, slack)
		}
	})
}

// Hidden tells which of some nodes on the picture are behind an opaque surface of the view, by the rule that
// hides lines and markers, to within a pixel of the scene's image. It lets vector formats remove them.
// sizes has the size of each node that is a marker, by its index.
func Hidden(ctx context.Context, s *scene.Scene, source *scene.View, nodes []scene.Node, sizes map[int]float64) ([]bool, error) {
	v := newView(s, source)
	defer v.release()
	if err := v.addSurfaces(ctx, source.Surfaces); err != nil {
		return nil, err
	}
	return v.findHidden(ctx, len(nodes), func(i int) (spot, float32) {
		at, k := spotOf(nodes[i]), float32(v.scale)
		return spot{at.x * k, at.y * k, at.z * k}, v.markerSlack(k * newNib(scene.Stroke{Width: sizes[i]}, 1).Reach)
	})
}
