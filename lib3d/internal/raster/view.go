package raster

import (
	"context"
	"image"
	"iter"
	"slices"

	"example.com/lib3d-kernel/lib3d/geom"
	"example.com/lib3d-kernel/lib3d/internal/parallel"
	"example.com/lib3d-kernel/lib3d/internal/scene"
	"example.com/lib3d-kernel/lib3d/internal/simd"
	"example.com/lib3d-kernel/lib3d/internal/text"
)

// A view is a scene's view made ready for its tiles: projected, in image pixels from its own
// top left corner, and sorted into bins. Tiles only read it.
type view struct {
	viewport   image.Rectangle
	scale      float64
	camera     scene.Camera
	background uint32 // not premultiplied
	lighting   lighting
	// slack is how far behind a surface a line may be and still count as lying on it, in pixels.
	// A mesh strays about this far from the smooth surface that it stands for.
	slack float32

	surfaces []surface
	// surfaceEnds holds, for each surface, the id after that of its last triangle.
	surfaceEnds []uint32

	pens    []pen
	shapes  []shape
	dotSets []dotSet
	stamps  []text.Stamp

	columns, rows int
	memory
}

// memory is the part of a view that the next one reuses.
type memory struct {
	bins        []bin
	vertices    []vertex
	quads       []simd.Quad
	outline     []uint32
	parts       [maxParts]part
	allRuns     []run
	ramps       []simd.Quad
	pieces      []piece
	dots        []dot
	coarseSlots []int32
	mosaicNodes []mosaicNode
}

// A bin lists what may touch one tile, in the order of drawing.
type bin struct {
	backdrop, overlay []int32 // into shapes
	runs              []int32
	pieces            []int32
	dots              []key
	stamps            []int32
}

func (b *bin) size() int {
	return len(b.backdrop) + len(b.overlay) + len(b.runs) + len(b.pieces) + len(b.dots) + len(b.stamps)
}

var views parallel.Pool[view]

func newView(s *scene.Scene, source *scene.View) *view {
	v := views.Get()
	v.viewport, v.scale, v.background = s.Pixels(s.Viewport(source)), s.PixelScale(), pack(s.Background)
	v.camera, v.lighting = source.Camera, newLighting(source.Lighting, source.Camera)
	v.camera.Scale, v.camera.Center = v.camera.Scale*v.scale, v.camera.Center.Scale(v.scale)
	v.slack = float32(Slack(v.viewport.Size(), v.scale))
	v.columns, v.rows = (v.viewport.Dx()+tileInner-1)/tileInner, (v.viewport.Dy()+tileInner-1)/tileInner
	v.bins = parallel.Resize(v.bins, v.columns*v.rows)
	for i, b := range v.bins {
		v.bins[i] = bin{b.backdrop[:0], b.overlay[:0], b.runs[:0], b.pieces[:0], b.dots[:0], b.stamps[:0]}
	}
	v.mosaicNodes = v.mosaicNodes[:0]
	v.allRuns, v.pieces, v.dots, v.ramps = v.allRuns[:0], v.pieces[:0], v.dots[:0], v.ramps[:0]
	return v
}

func (v *view) release() {
	bytes := 16*(cap(v.vertices)+cap(v.quads)) + 4*cap(v.coarseSlots) + 80*cap(v.allRuns) + 48*cap(v.pieces) + 24*cap(v.dots) + 32*cap(v.mosaicNodes)
	for i := range v.bins {
		bytes += 4 * v.bins[i].size()
	}
	if bytes <= maxPooledBytes {
		*v = view{memory: v.memory}
		views.Put(v)
	}
}

func (v *view) prepare(ctx context.Context, source *scene.View) error {
	if err := v.addLines(ctx, source.Lines); err != nil {
		return err
	}
	v.addShapes(source.Backdrop, func(b *bin) *[]int32 { return &b.backdrop })
	for _, area := range source.Areas {
		v.addArea(area)
	}
	if err := v.addSurfaces(ctx, slices.DeleteFunc(slices.Clone(source.Surfaces), v.addMosaic)); err != nil {
		return err
	}
	v.addShapes(source.Overlay, func(b *bin) *[]int32 { return &b.overlay })
	for _, label := range source.Labels {
		v.addLabel(label)
	}
	return v.addMarkers(ctx, source.Markers)
}

func (v *view) addLabel(label scene.Label) {
	label.At, label.Size = label.At.Scale(v.scale), label.Size*v.scale
	for _, stamp := range label.Stamps() {
		for b := range v.binsOver(stamp.Bounds()) {
			b.stamps = append(b.stamps, int32(len(v.stamps)))
		}
		v.stamps = append(v.stamps, stamp)
	}
}

// binsOver yields the bins of the tiles that share a pixel with r, counting their aprons.
func (v *view) binsOver(r image.Rectangle) iter.Seq[*bin] {
	return func(yield func(*bin) bool) {
		if r.Max.X < 0 || r.Max.Y < 0 {
			return
		}
		left, right := max(r.Min.X-1, 0)/tileInner, min(r.Max.X/tileInner, v.columns-1)
		for row := max(r.Min.Y-1, 0) / tileInner; row <= min(r.Max.Y/tileInner, v.rows-1); row++ {
			for column := left; column <= right; column++ {
				if !yield(&v.bins[row*v.columns+column]) {
					return
				}
			}
		}
	}
}

// area returns the view's own rectangle.
func (v *view) area() geom.Rect {
	return geom.Rect{Max: geom.P(float64(v.viewport.Dx()), float64(v.viewport.Dy()))}
}

// pixelsOver returns a rectangle of whole pixels that holds r, or as much of it as could be in any view.
func pixelsOver(r geom.Rect) image.Rectangle {
	floor := func(x float64) int { return int(clamp(x, -4, MaxSide+4)+8) - 8 }
	return image.Rectangle{image.Pt(floor(r.Min.X), floor(r.Min.Y)), image.Pt(floor(r.Max.X)+1, floor(r.Max.Y)+1)}
}

// clamp is faster than min and max, which must handle NaN and −0. It turns NaN into low.
func clamp[T float32 | float64](x, low, high T) T {
	if x > high {
		return high
	}
	if x >= low {
		return x
	}
	return low
}
