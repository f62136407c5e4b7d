package encode

import (
	"cmp"
	"encoding/binary"
	"image"
	"maps"
	"math"
	"slices"
)

const (
	paletteSize      = 256
	transparentIndex = paletteSize - 1
	// maxCounted bounds the colours that are told apart. Beyond it, low bits are dropped.
	maxCounted = 1 << 17
)

// An rgb is a colour, with channels from 0 to 255.
type rgb [3]int32

func rgbOf(pixel uint32) rgb {
	return rgb{int32(pixel & 0xff), int32(pixel >> 8 & 0xff), int32(pixel >> 16 & 0xff)}
}

// Colors counts the colours of some images, to choose a palette for them. The zero value is empty.
type Colors struct {
	counts map[uint32]int
	// dropped has the bits of a colour that are not told apart.
	dropped uint32
}

// Add counts the colours of img.
func (c *Colors) Add(img image.Image) error {
	p, err := newPixels(img)
	if err == nil {
		p.alpha = !p.opaque()
		c.add(p)
	}
	return err
}

func (c *Colors) add(p pixels) {
	if c.counts == nil {
		c.counts = map[uint32]int{}
	}
	var buffer []byte
	for y := range p.height {
		for row := p.straightRow(y, &buffer); len(row) > 0; {
			pixel, n := binary.LittleEndian.Uint32(row), 1
			for 4*n < len(row) && binary.LittleEndian.Uint32(row[4*n:]) == pixel {
				n++
			}
			if row = row[4*n:]; visible(pixel) {
				c.counts[c.coarsen(onWhite(pixel))] += n
			}
		}
		if len(c.counts) > maxCounted {
			fine := c.counts
			c.counts, c.dropped = map[uint32]int{}, c.dropped<<1|0x010101
			for pixel, n := range fine {
				c.counts[c.coarsen(pixel)] += n
			}
		}
	}
}

// coarsen replaces the dropped bits by the top ones, which keeps black and white as they are.
func (c *Colors) coarsen(pixel uint32) uint32 {
	return pixel&0xffffff&^c.dropped | (pixel>>7&0x010101)*0xff&c.dropped
}

// visible tells the pixels that a GIF shows. It has no partial transparency, so all but the faintest are laid on white.
func visible(pixel uint32) bool { return pixel>>24 >= 0x10 }

func onWhite(pixel uint32) uint32 {
	alpha, ink := pixel>>24, ^pixel
	fade := func(shift uint) uint32 { return (ink>>shift&0xff*alpha + 0x7f) / 0xff << shift }
	return ^(fade(0) | fade(8) | fade(16))
}

// A swatch is a colour and how much it matters.
type swatch struct {
	color  rgb
	weight float64
}

// A cluster is swatches that will share an entry of the palette.
type cluster struct {
	swatches []swatch
	mean     [3]float64
	// spread is the weighted sum of squares along axis, where it is greatest.
	spread float64
	axis   int
}

func newCluster(swatches []swatch) cluster {
	c := cluster{swatches: swatches}
	for axis := range c.mean {
		var weight, sum, squares float64
		for _, s := range swatches {
			x := float64(s.color[axis])
			weight, sum, squares = weight+s.weight, sum+s.weight*x, squares+s.weight*x*x
		}
		c.mean[axis] = sum / weight
		if spread := squares - sum*sum/weight; spread > c.spread && len(swatches) > 1 {
			c.spread, c.axis = spread, axis
		}
	}
	return c
}

func (c cluster) split() (low, high cluster) {
	n := 0
	for i, s := range c.swatches {
		if float64(s.color[c.axis]) <= c.mean[c.axis] {
			c.swatches[n], c.swatches[i] = s, c.swatches[n]
			n++
		}
	}
	return newCluster(c.swatches[:n]), newCluster(c.swatches[n:])
}

// palette keeps the colours of large flat areas exactly, and shares the other entries by splitting the widest cluster again and again.
func (c *Colors) palette(transparent bool) *palette {
	size := paletteSize
	if transparent {
		size--
	}
	total := 0
	for _, n := range c.counts {
		total += n
	}
	p := &palette{}
	var swatches []swatch
	for _, pixel := range slices.Sorted(maps.Keys(c.counts)) {
		if n := c.counts[pixel]; len(c.counts) <= size || n > total/100 {
			p.colors = append(p.colors, rgbOf(pixel))
		} else {
			// The root keeps entries for colours that are rare but stand out, such as a marker's.
			swatches = append(swatches, swatch{rgbOf(pixel), math.Sqrt(float64(n))})
		}
	}
	if len(swatches) == 0 {
		return p
	}
	clusters := []cluster{newCluster(swatches)}
	for len(p.colors)+len(clusters) < size {
		slices.SortStableFunc(clusters, func(a, b cluster) int { return cmp.Compare(b.spread, a.spread) })
		low, high := clusters[0].split()
		clusters[0], clusters = low, append(clusters, high)
	}
	for _, cluster := range clusters {
		p.colors = append(p.colors, rgb{int32(cluster.mean[0] + 0.5), int32(cluster.mean[1] + 0.5), int32(cluster.mean[2] + 0.5)})
	}
	return p
}
