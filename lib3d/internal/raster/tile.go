package raster

import (
	"context"
	"image"
	"math/bits"
	"unsafe"

	"golang.org/x/sys/cpu"

	"example.com/lib3d-kernel/lib3d/internal/parallel"
	"example.com/lib3d-kernel/lib3d/internal/simd"
)

// A tile is a square of pixels whose rows fit in a word of bits and whose buffers fit in the fastest cache.
// The outermost pixels are an apron, which belongs to other tiles and is drawn only to be compared with.
const (
	tileSize  = simd.Side
	tileInner = tileSize - 2
	tileArea  = tileSize * tileSize
)

type tile struct {
	*view
	bin *bin
	// left and top are the view's pixel at the corner of the apron.
	left, top int32

	// colors is the picture so far, base is that without translucent layers, and ground is only the backdrop. All are premultiplied.
	colors, base, ground [tileArea]uint32

	runs         []run // those of the bin
	solid, clear group
	unsorted     []entry
	// only is the surface of all the runs, if they have just one. banded tells that any has bands, and allInked that all are inked.
	only             *surface
	banded, allInked bool
	// maxDepth is the most translucent layers that can be seen through each other here.
	maxDepth int
	// No opaque surface is nearer than front.
	front float32

	// facets are the triangles that wait to be drawn, all of the queued surface, and mesh is that as the tile sees it.
	facets simd.Facets
	queued *surface
	mesh   simd.Mesh

	centres centres
	fine    samples
	// Nothing need be drawn behind the key in cells, or in floor for a rough pixel.
	cells      simd.Cells
	floor      [tileArea + simd.Spare]key
	rough      pixelSet
	roughIndex pixelIndex

	wetness
	inked    pixelSet
	inks     []ink
	inkHeads [tileArea]int32
	// inkFloors has the nearness, with its lift, of the nearest solid ink on each pixel.
	inkFloors [tileArea]float32
	cloud     cloud
	coverage  coverage

	shading
	// veils has the shades of the layers at the centres.
	veils             [][tileArea]uint32
	coats, inkedCoats []simd.Coat
	piles             []pile
	// laid has, for each ink of a rough pixel, the samples that it is on so far.
	laid       []uint32
	inkOrder   []key
	sortedInks []ink

	// lastSurface is the last one looked up.
	lastSurface *surface
	// fetched keeps the compiler from dropping the loads of fetch.
	fetched int32
}

var tiles parallel.Pool[tile]

// eachTile calls work for every tile of the view, in parallel.
func (v *view) eachTile(ctx context.Context, work func(*tile)) error {
	defer tiles.Discard(func(t *tile) bool {
		return 8*(cap(t.centres.layers)+cap(t.fine.keys))+48*(cap(t.inks)+cap(t.runs)) > maxPooledBytes
	})
	return parallel.For(ctx, len(v.bins), func(i int) {
		t := tiles.Get()
		t.view, t.bin = v, &v.bins[i]
		t.left, t.top = int32(i%v.columns*tileInner-1), int32(i/v.columns*tileInner-1)
		work(t)
		t.view, t.bin, t.lastSurface, t.only, t.queued = nil, nil, nil, nil, nil
		t.mesh = simd.Mesh{}
		tiles.Put(t)
	})
}

// local converts a box of the view's pixels to the tile's, and cuts off what is outside the tile.
func (t *tile) local(b box) box {
	return box{max(b.left-t.left, 0), max(b.top-t.top, 0), min(b.right-t.left, tileSize-1), min(b.bottom-t.top, tileSize-1)}
}

// render draws the tile on img, which is still without its background if blank.
func (t *tile) render(img *image.RGBA, blank bool) {
	corner := t.viewport.Min.Add(image.Pt(int(t.left), int(t.top)))
	own := image.Rect(1, 1, 1+tileInner, 1+tileInner).Add(corner).Intersect(t.viewport).Intersect(img.Rect)
	if own.Empty() || t.bin.size() == 0 && !blank {
		return
	}
	eachRow := func(visit func(pix, colors []byte)) {
		colors := (*[4 * tileArea]byte)(unsafe.Pointer(&t.colors))
		for y := own.Min.Y; y < own.Max.Y; y++ {
			visit(img.Pix[img.PixOffset(own.Min.X, y):][:4*own.Dx()], colors[4*((y-corner.Y)*tileSize+own.Min.X-corner.X):])
		}
	}
	fill(t.colors[:], premultiply(t.background))
	if !blank {
		t.inByteOrder()
		eachRow(func(pix, colors []byte) { copy(colors, pix) })
		t.inByteOrder()
	}
	t.paintShapes(t.bin.backdrop)
	t.drawSpace()
	t.paintShapes(t.bin.overlay)
	for _, i := range t.bin.stamps {
		t.paintStamp(&t.stamps[i])
	}
	t.inByteOrder()
	eachRow(func(pix, colors []byte) { copy(pix, colors) })
}

// inByteOrder changes the colours to an image's order in memory, or back.
func (t *tile) inByteOrder() {
	for i := 0; cpu.IsBigEndian && i < len(t.colors); i++ {
		t.colors[i] = bits.ReverseBytes32(t.colors[i])
	}
}

// drawSpace draws the surfaces, lines and markers.
func (t *tile) drawSpace() {
	if len(t.bin.runs)+len(t.bin.pieces)+len(t.bin.dots) == 0 {
		return
	}
	t.rough, t.inked, t.inks = pixelSet{}, pixelSet{}, append(t.inks[:0], ink{})
	t.surveyed = patchSet{}
	if covered := t.findSurfaces(); !covered.empty() {
		t.ground = t.colors
		t.shadeCentres(covered)
		if !t.allInked {
			t.markOutlines(&t.solid)
			t.markOutlines(&t.clear)
			t.markContrasts(covered)
			t.rough.dropApron()
			t.refine()
		}
	}
	if t.needsNoSorting() {
		t.resolveRough()
		t.wetLines(true)
		return
	}
	t.wetLines(false)
	t.inkMarkers()
	t.resolveRough()
	t.resolveInks()
}

func fill[T any](values []T, value T) {
	const start = 16
	for i := range values[:min(start, len(values))] {
		values[i] = value
	}
	for done := start; done < len(values); done *= 2 {
		copy(values[done:], values[:done])
	}
}
