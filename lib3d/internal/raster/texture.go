package raster

import (
	"encoding/binary"
	"image"
	"image/draw"
	"math"

	"example.com/lib3d-kernel/lib3d/geom"
	"example.com/lib3d-kernel/lib3d/internal/simd"
)

// maxTaps bounds the texels averaged along each side of a pixel.
const maxTaps = 6

type texture struct {
	*image.RGBA
	width, height int
}

// newTexture copies img unless it is an *image.RGBA.
func newTexture(img image.Image) texture {
	rgba, ok := img.(*image.RGBA)
	if !ok {
		rgba = image.NewRGBA(img.Bounds())
		draw.Draw(rgba, rgba.Rect, img, rgba.Rect.Min, draw.Src)
	}
	return texture{rgba, rgba.Rect.Dx(), rgba.Rect.Dy()}
}

func (t *texture) size() geom.Point { return geom.P(float64(t.width), float64(t.height)) }

func (t *texture) texel(x, y int) uint32 {
	return binary.LittleEndian.Uint32(t.Pix[min(max(y, 0), t.height-1)*t.Stride+4*min(max(x, 0), t.width-1):])
}

// A footprint is how a pixel's parallelogram of texels is tapped.
type footprint struct {
	columns, rows int
	// first is the way from the centre to the first tap, and across and down are the steps between taps.
	first, across, down geom.Point
	// A texel that is larger than a pixel stays a sharp square, with edges one pixel soft.
	sharpness geom.Point
}

func newFootprint(across, down geom.Point) footprint {
	taps := func(side geom.Point) float64 {
		return float64(int(clamp(math.Sqrt(side.X*side.X+side.Y*side.Y)+0.75, 1, maxTaps)))
	}
	columns, rows := taps(across), taps(down)
	across, down = across.Scale(1/columns), down.Scale(1/rows)
	return footprint{
		int(columns), int(rows), across.Scale((1 - columns) / 2).Add(down.Scale((1 - rows) / 2)), across, down,
		geom.P(1/clamp(math.Abs(across.X)+math.Abs(down.X), 1e-6, 1), 1/clamp(math.Abs(across.Y)+math.Abs(down.Y), 1e-6, 1)),
	}
}

// average returns the mean colour, not premultiplied, of the texels in a footprint round centre.
func (t *texture) average(centre geom.Point, f *footprint) blend {
	start := centre.Add(f.first)
	// Many taps smooth each other, and need no blending of their own.
	many := f.columns > 1 && f.rows > 1
	var sum uint64
	for range f.rows {
		at := start
		for range f.columns {
			if many {
				sum += spread(t.texel(int(at.X), int(at.Y)))
			} else {
				sum += spread(t.tap(at, f.sharpness))
			}
			at = at.Add(f.across)
		}
		start = start.Add(f.down)
	}
	mean := blend{}.plus(blend{float32(uint16(sum)), float32(uint16(sum >> 32)), float32(uint16(sum >> 16)), float32(sum >> 48)}, 1/float32(f.rows*f.columns))
	if sum>>48 == 0xff*uint64(f.rows*f.columns) {
		return mean
	}
	return mean.straight()
}

// tap blends the four texels round a point.
func (t *texture) tap(at, sharpness geom.Point) uint32 {
	x, right := nearestBorder(at.X, sharpness.X)
	y, below := nearestBorder(at.Y, sharpness.Y)
	if x < 1 || y < 1 || x >= t.width || y >= t.height {
		return simd.Mix(simd.Mix(t.texel(x-1, y-1), t.texel(x, y-1), right), simd.Mix(t.texel(x-1, y), t.texel(x, y), right), below)
	}
	corner := t.Pix[(y-1)*t.Stride+4*(x-1):]
	upper, lower := binary.LittleEndian.Uint64(corner), binary.LittleEndian.Uint64(corner[t.Stride:])
	return simd.Mix(simd.Mix(uint32(upper), uint32(upper>>32), right), simd.Mix(uint32(lower), uint32(lower>>32), right), below)
}

// nearestBorder returns the border between texels that is nearest a place, and the weight of the texel after it.
func nearestBorder(place, sharpness float64) (int, uint32) {
	place = clamp(place, 0, math.MaxInt32)
	border := int(place + 0.5)
	return border, uint32(min(max(int(128.5+256*(place-float64(border))*sharpness), 0), 256))
}

func (s *surface) textureColors(batch *simd.Batch, m *simd.Mesh) {
	size := s.texture.size()
	var own footprint
	for i, id := range batch.ID[:batch.Count] {
		t := &s.Triangles[id-s.firstID]
		p, q, r := s.UVs[t[0]], s.UVs[t[1]], s.UVs[t[2]]
		texel := func(wa, wb, wc float32) geom.Point {
			return geom.P(float64(wa*p.U+wb*q.U+wc*r.U)*size.X, float64(1-(wa*p.V+wb*q.V+wc*r.V))*size.Y)
		}
		centre := texel(batch.Weights[0][i], batch.Weights[1][i], batch.Weights[2][i])
		// Without perspective, a triangle has one footprint all over.
		if i == 0 || id != batch.ID[i-1] || m.Convergence != 0 {
			a, b, c := s.corners(id - s.firstID)
			x, y := batch.Place[i].XY()
			side := func(x, y float32) geom.Point {
				at := &vertex{X: m.Left + int32(x*subpixels), Y: m.Top + int32(y*subpixels)}
				wa := float32(doubleArea(at, b, c)) * (1 + a.Z*m.Convergence)
				wb := float32(doubleArea(at, c, a)) * (1 + b.Z*m.Convergence)
				wc := float32(doubleArea(at, a, b)) * (1 + c.Z*m.Convergence)
				k := 1 / (wa + wb + wc)
				return texel(wa*k, wb*k, wc*k).Sub(centre)
			}
			own = newFootprint(side(x+1, y), side(x, y+1))
		}
		setColor(batch, i, s.texture.average(centre, &own))
	}
}
