package raster

import (
	"context"
	"encoding/binary"
	"image"
	"math/bits"

	"example.com/lib3d-kernel/lib3d/internal/parallel"
)

// A tile is a square of pixels whose rows fit in a word of bits and whose buffers fit in the fastest cache.
// The outermost pixels are an apron, which belongs to other tiles and is drawn only to be compared with.
const (
	tileSize  = 64
	tileInner = tileSize - 2
	tileArea  = tileSize * tileSize
)

// A pixelSet has a bit for each pixel of a tile.
type pixelSet [tileSize]uint64

func (s *pixelSet) has(p int) bool { return s[p/tileSize&(tileSize-1)]>>(p&(tileSize-1))&1 != 0 }

func (s *pixelSet) add(p int) { s[p/tileSize&(tileSize-1)] |= 1 << (p & (tileSize - 1)) }

func (s *pixelSet) each(visit func(p int)) {
	for row, todo := range s {
		eachBit(todo, func(column int) { visit(row*tileSize + column) })
	}
}

func eachBit(set uint64, visit func(bit int)) {
	for ; set != 0; set &= set - 1 {
		visit(bits.TrailingZeros64(set))
	}
}

// dropApron leaves only the tile's own pixels.
func (s *pixelSet) dropApron() {
	s[0], s[tileSize-1] = 0, 0
	for row := range s {
		s[row] &^= 1 | 1<<(tileSize-1)
	}
}

type tile struct {
	*view
	bin *bin
	// left and top are the view's pixel at the corner of the apron.
	left, top int32

	// colors is the picture so far, base is that without translucent layers, and ground is only the backdrop. All are premultiplied.
	colors, base, ground [tileArea]uint32

	runs          []run // those of the bin
	translucent   bool
	centres, fine samples
	layers        []layer
	crowd
	// open has the rough pixels that may yet change.
	rough, open pixelSet
	// firstSample says where the samples of each rough pixel start in fine.
	firstSample [tileArea]int32

	wet      pixelSet // the pixels of the stroke being drawn
	wetInk   [tileArea]ink
	inked    pixelSet
	inks     []ink
	inkHeads [tileArea]int32
	cloud    cloud
	coverage coverage

	requests  []request
	shades    []uint32 // the answers to requests
	fragments [batchSize]fragment
	// sampleShades says which shade each sample of fine has.
	sampleShades []int32
	sortedLayers []layer
	sortedInks   []ink

	// lastSurface and plane are the last ones looked up.
	lastSurface *surface
	plane       plane
	// fetched keeps the compiler from dropping the loads of fetch.
	fetched int32
}

var tiles parallel.Pool[tile]

// eachTile calls work for every tile of the view, in parallel.
func (v *view) eachTile(ctx context.Context, work func(*tile)) error {
	defer tiles.Discard(func(t *tile) bool { return 48*(cap(t.layers)+cap(t.inks)+cap(t.runs)) > maxPooledBytes })
	return parallel.For(ctx, len(v.bins), func(i int) {
		t := tiles.Get()
		t.view, t.bin = v, &v.bins[i]
		t.left, t.top = int32(i%v.columns*tileInner-1), int32(i/v.columns*tileInner-1)
		work(t)
		t.view, t.bin, t.lastSurface, t.plane = nil, nil, nil, plane{}
		tiles.Put(t)
	})
}

// local converts a box of the view's pixels to the tile's, and cuts off what is outside the tile.
func (t *tile) local(b box) box {
	return box{max(b.left-t.left, 0), max(b.top-t.top, 0), min(b.right-t.left, tileSize-1), min(b.bottom-t.top, tileSize-1)}
}

// centre returns the subpixel at the centre of pixel p.
func (t *tile) centre(p int) (x, y int32) {
	return (t.left + int32(p&(tileSize-1))) << subpixelBits, (t.top + int32(uint(p)/tileSize)) << subpixelBits
}

// render draws the tile on img, which is still without its background if blank.
func (t *tile) render(img *image.RGBA, blank bool) {
	corner := t.viewport.Min.Add(image.Pt(int(t.left), int(t.top)))
	own := image.Rect(1, 1, 1+tileInner, 1+tileInner).Add(corner).Intersect(t.viewport).Intersect(img.Rect)
	if own.Empty() || t.bin.size() == 0 && !blank {
		return
	}
	eachRow := func(visit func(pix []byte, colors []uint32)) {
		for y := own.Min.Y; y < own.Max.Y; y++ {
			visit(img.Pix[img.PixOffset(own.Min.X, y):][:4*own.Dx()], t.colors[(y-corner.Y)*tileSize+own.Min.X-corner.X:][:own.Dx()])
		}
	}
	fill(t.colors[:], premultiply(t.background))
	if !blank {
		eachRow(loadRow)
	}
	t.paintShapes(t.bin.backdrop)
	t.drawSpace()
	t.paintShapes(t.bin.overlay)
	for _, i := range t.bin.stamps {
		t.paintStamp(&t.stamps[i])
	}
	eachRow(storeRow)
}

// drawSpace draws the surfaces, lines and markers.
func (t *tile) drawSpace() {
	if len(t.bin.runs)+len(t.bin.pieces)+len(t.bin.dots) == 0 {
		return
	}
	t.ground, t.rough, t.inked, t.inks = t.colors, pixelSet{}, pixelSet{}, append(t.inks[:0], ink{})
	if covered := t.findSurfaces(); !covered.empty() {
		t.shadeCentres(covered)
		t.markOutlines()
		t.markContrasts(covered)
		t.rough.dropApron()
		t.refine()
		t.shadeSamples()
	}
	t.inkLines()
	t.inkMarkers()
	t.resolve()
}

// findSurfaces finds what is seen at the centre of each pixel, and returns a box round the pixels where that is anything.
func (t *tile) findSurfaces() box {
	t.runs = parallel.Resize(t.runs, len(t.bin.runs))
	runs := t.runs
	for i, n := range t.bin.runs {
		runs[i] = t.allRuns[n]
	}
	t.translucent = len(runs) > 0 && t.surfaces[runs[len(runs)-1].surface].translucent
	t.centres.reset(tileArea, t.translucent)
	t.layers, t.requests, t.shades = append(t.layers[:0], layer{}), t.requests[:0], t.shades[:0]
	covered, area := box{tileSize, tileSize, -1, -1}, 0
	for i := range runs {
		if pixels := t.local(runs[i].bounds.touched()); !pixels.empty() {
			covered = covered.union(pixels)
			area += int((pixels.right - pixels.left + 1) * (pixels.bottom - pixels.top + 1))
		}
	}
	if t.order = t.order[:0]; area >= crowdedArea {
		t.orderRuns()
	}
	t.eachRun(&t.centres, t.drawCentres)
	return covered
}

const runsPerFetch = 16

// fetch brings the triangles and vertices of some runs into the cache. The processor waits for all these
// loads at once, whereas drawing would wait for each in turn.
func (t *tile) fetch(runs []run) {
	var sum int32
	for i := range runs {
		r := &runs[i]
		s := &t.surfaces[r.surface]
		triangles := s.Triangles[r.first:][:r.length]
		for n := 0; n < len(triangles); n += 5 {
			sum += s.vertices[triangles[n][0]].x + s.vertices[triangles[n][2]].x
		}
	}
	t.fetched = sum
}

func fill(colors []uint32, color uint32) {
	const start = 16
	for i := range colors[:min(start, len(colors))] {
		colors[i] = color
	}
	for done := start; done < len(colors); done *= 2 {
		copy(colors[done:], colors[:done])
	}
}

func loadRow(pix []byte, colors []uint32) {
	for i := range colors {
		colors[i] = binary.LittleEndian.Uint32(pix[4*i:])
	}
}

func storeRow(pix []byte, colors []uint32) {
	for ; len(colors) >= 4 && len(pix) >= 16; colors, pix = colors[4:], pix[16:] {
		binary.LittleEndian.PutUint64(pix, uint64(colors[0])|uint64(colors[1])<<32)
		binary.LittleEndian.PutUint64(pix[8:], uint64(colors[2])|uint64(colors[3])<<32)
	}
	for i, c := range colors {
		binary.LittleEndian.PutUint32(pix[4*i:], c)
	}
}
