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

// average returns the mean colour, not premultiplied, of the parallelogram of texels round centre with sides across and down.
func (t *texture) average(centre, across, down geom.Point) blend {
	taps := func(side geom.Point) float64 { return float64(int(clamp(side.Length()+0.75, 1, maxTaps))) }
	columns, rows := taps(across), taps(down)
	across, down = across.Scale(1/columns), down.Scale(1/rows)
	// A texel that is larger than a pixel stays a sharp square, with edges one pixel soft.
	sharpness := geom.P(1/clamp(math.Abs(across.X)+math.Abs(down.X), 1e-6, 1), 1/clamp(math.Abs(across.Y)+math.Abs(down.Y), 1e-6, 1))
	start := centre.Sub(across.Scale((columns - 1) / 2)).Sub(down.Scale((rows - 1) / 2))
	// Many taps smooth each other, and need no blending of their own.
	many := columns > 1 && rows > 1
	var sum uint64
	for range int(rows) {
		at := start
		for range int(columns) {
			if many {
				sum += spread(t.texel(int(at.X), int(at.Y)))
			} else {
				sum += spread(t.tap(at, sharpness))
			}
			at = at.Add(across)
		}
		start = start.Add(down)
	}
	mean := blend{}.plus(blend{float32(uint16(sum)), float32(uint16(sum >> 32)), float32(uint16(sum >> 16)), float32(sum >> 48)}, float32(1/(rows*columns)))
	if sum>>48 == 0xff*uint64(rows*columns) {
		return mean
	}
	return mean.straight()
}

// tap blends the four texels round a point.
func (t *texture) tap(at, sharpness geom.Point) uint32 {
	split := func(place, sharpness float64) (int, uint32) {
		place = clamp(place, 0, math.MaxInt32)
		border := int(place + 0.5)
		return border, simd.WeightOf(float32(clamp(0.5+(place-float64(border))*sharpness, 0, 1)))
	}
	x, right := split(at.X, sharpness.X)
	y, below := split(at.Y, sharpness.Y)
	if (right|below)&0xff == 0 {
		return t.texel(x-1+int(right>>8), y-1+int(below>>8))
	}
	return simd.Mix(simd.Mix(t.texel(x-1, y-1), t.texel(x, y-1), right), simd.Mix(t.texel(x-1, y), t.texel(x, y), right), below)
}

func (s *surface) textureColors(batch *simd.Batch, m *simd.Mesh) {
	size := s.texture.size()
	for i, id := range batch.ID[:batch.Count] {
		t := &s.Triangles[id-s.firstID]
		a, b, c := s.corners(id - s.firstID)
		p, q, r := s.UVs[t[0]], s.UVs[t[1]], s.UVs[t[2]]
		// The texel at a subpixel. In perspective, nearer corners count for more.
		texel := func(x, y int32) geom.Point {
			at := &vertex{X: x, Y: y}
			wa := float32(doubleArea(at, b, c)) * (1 + a.Z*m.Convergence)
			wb := float32(doubleArea(at, c, a)) * (1 + b.Z*m.Convergence)
			wc := float32(doubleArea(at, a, b)) * (1 + c.Z*m.Convergence)
			k := 1 / (wa + wb + wc)
			return geom.P(float64((wa*p.U+wb*q.U+wc*r.U)*k)*size.X, float64(1-(wa*p.V+wb*q.V+wc*r.V)*k)*size.Y)
		}
		across, down := batch.Place[i].XY()
		x, y := m.Left+int32(across*subpixels), m.Top+int32(down*subpixels)
		centre := texel(x, y)
		setColor(batch, i, s.texture.average(centre, texel(x+subpixels, y).Sub(centre), texel(x, y+subpixels).Sub(centre)))
	}
}
