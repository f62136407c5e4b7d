package raster

import (
	"math"
	"slices"

	"example.com/lib3d-kernel/lib3d/internal/simd"
)

// A cloud is the markers on each pixel of a tile, blended from the front.
type cloud struct {
	colors [tileArea]blend // premultiplied, and zero between tiles
	// covered has the pixels through whose markers nothing more can show.
	touched, covered pixelSet
}

// covering is the alpha of such a pixel.
const covering = 254.5

// inkMarkers inks the tile's markers, nearest first, so that a cloud of millions costs only what shows.
// Where nothing else could come between them, all the markers on a pixel make one ink.
func (t *tile) inkMarkers() {
	slices.Sort(t.bin.dots)
	t.cloud.touched, t.cloud.covered = pixelSet{}, pixelSet{}
	alone, solid := t.maxDepth == 0 && t.inked == pixelSet{}, true
	for _, k := range slices.Backward(t.bin.dots) {
		d := &t.dots[k.ID()]
		set := &t.dotSets[d.set]
		solid = solid && set.Alpha == 1
		x, y := d.x-0.5-float32(t.left), d.y-0.5-float32(t.top)
		left, right := pixelRange(x, x, set.Reach)
		top, bottom := pixelRange(y, y, set.Reach)
		if alone && set.corners == nil && !set.hollow {
			t.cloud.addDisc(x, y, box{int32(left), int32(top), int32(right), int32(bottom)}, d.color, set)
			continue
		}
		columns := box{left: int32(left), right: int32(right)}.columns()
		for row := top; row <= bottom; row++ {
			eachBit(columns&^t.cloud.covered[row], func(column int) {
				dx, dy := float32(column)-x, float32(row)-y
				distance := sqrt(dx*dx + dy*dy)
				if set.corners != nil && distance < set.Reach {
					distance = set.outside(dx, dy)
				}
				if distance < set.edge {
					t.inkDot(row*tileSize+column, d, set, set.edge-distance)
				}
			})
		}
	}
	t.layCloud(solid)
}

// layCloud paints the cloud, or makes inks of it where they must be sorted. If its markers are solid, any alpha is an edge's.
func (t *tile) layCloud(solid bool) {
	steps := float32(1 << 10)
	if solid {
		steps = coverSteps
	}
	t.cloud.touched.each(func(p int) {
		c := &t.cloud.colors[p%tileArea]
		if c.a > 0 && !t.inked.has(p) {
			color, alpha := blend{}.plus(*c, 255/c.a).packed(), float32(int32(c.a*(steps/255)+0.5))/steps
			if t.rough.has(p) {
				t.addInk(p, ink{color: color, alpha: alpha})
			} else {
				t.colors[p%tileArea] = paint(t.colors[p%tileArea], color, alpha)
			}
		}
		*c = blend{}
	})
}

// addDisc is inkDot for all the pixels of a filled disc, with no jump for the processor to guess.
func (c *cloud) addDisc(x, y float32, pixels box, color uint32, set *dotSet) {
	core := unpack(color | opaque)
	rim := unpack(simd.Mix(color|opaque, set.other|opaque, simd.WeightOf(alphaOf(set.other))))
	columns := pixels.columns()
	for row := pixels.top; row <= pixels.bottom; row++ {
		todo, dy := columns&^c.covered[row%tileSize], float32(row)-y
		if todo == 0 {
			continue
		}
		c.touched[row%tileSize] |= todo
		var covered uint64
		colors, dx := c.colors[row*tileSize:][pixels.left:pixels.right+1], float32(pixels.left)-x
		for i := range colors {
			own, depth := &colors[i], set.edge-sqrt(dx*dx+dy*dy)
			share, inside := set.Alpha*(1-own.a*(1.0/255)), unit(depth-set.band)
			if set.band > 0 {
				*own = own.plus(rim, share*(unit(depth)-inside))
			}
			*own = own.plus(core, share*inside)
			covered |= uint64(math.Float32bits(covering-own.a)>>31) << (i & 63)
			dx++
		}
		c.covered[row%tileSize] |= covered << (pixels.left & 63)
	}
}

// unit keeps a number between 0 and 1. As integers, the bits of numbers that are not negative have the same order.
func unit(x float32) float32 {
	const one = 0x3f800000
	return math.Float32frombits(uint32(min(max(int32(math.Float32bits(x)), 0), one)))
}

// inkDot inks a pixel that lies so deep within the marker.
func (t *tile) inkDot(p int, d *dot, set *dotSet, depth float32) {
	color, cover := d.color, clamp(depth, 0, 1)
	if set.hollow {
		inside := clamp(depth-set.band, 0, 1)
		core := inside * alphaOf(set.other)
		cover += core - inside
		if cover <= 0 {
			return
		}
		color = paint(color, set.other, core/cover)
	} else if set.band > 0 {
		color = paint(color, set.other, (1-clamp(depth-set.band, 0, 1)/cover)*alphaOf(set.other))
	}
	if t.maxDepth > 0 || t.inked.has(p) {
		t.addInk(p, ink{spot: d.spot, color: color, alpha: set.Alpha * cover, lift: set.lift()})
	}
	c := &t.cloud.colors[p]
	t.cloud.touched.add(p)
	if *c = c.plus(unpack(color|opaque), set.Alpha*cover*(1-c.a/255)); c.a > covering {
		t.cloud.covered.add(p)
	}
}
