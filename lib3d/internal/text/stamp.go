package text

import (
	"image"
	"image/color"
	"image/draw"
	"math"

	"golang.org/x/image/vector"

	"example.com/lib3d-kernel/lib3d/geom"
)

const (
	// maxCachedArea keeps the masks of posters out of the cache, in pixels.
	maxCachedArea = 1 << 15
	// maxArea is the largest label that is drawn at all, in pixels.
	maxArea = 1 << 26
)

// A Stamp is one colour to paint through a mask. The mask is shared and must not be changed.
type Stamp struct {
	Mask   *image.Alpha
	Offset image.Point
	Color  color.NRGBA
}

// Bounds returns the pixels of the picture that the stamp covers.
func (s Stamp) Bounds() image.Rectangle { return s.Mask.Rect.Add(s.Offset) }

type masks struct{ ink, halo *image.Alpha }

var maskCache cache[Label, masks]

// Stamps returns what to paint, in order, to draw the label.
func (l Label) Stamps() []Stamp {
	size := l.Bounds().Grow(l.Size).Size()
	area := size.X * size.Y
	if l.Text == "" || !(l.Size > 0 && area <= maxArea && l.At.Length() < math.MaxInt32) {
		return nil
	}
	// Equal labels share their masks, wherever they are to a quarter of a pixel.
	x, y := math.Round(4*l.At.X)/4, math.Round(4*l.At.Y)/4
	offset := image.Pt(int(math.Floor(x)), int(math.Floor(y)))
	shape := l
	shape.At = geom.Point{X: x - math.Floor(x), Y: y - math.Floor(y)}
	shape.Color, shape.Halo = color.NRGBA{}, color.NRGBA{A: min(l.Halo.A, 1)}
	var m masks
	if area <= maxCachedArea {
		m = maskCache.get(shape, shape.masks)
	} else {
		m = shape.masks()
	}
	if m.halo == nil {
		return []Stamp{{m.ink, offset, l.Color}}
	}
	return []Stamp{{m.halo, offset, l.Halo}, {m.ink, offset, l.Color}}
}

func (l Label) masks() masks {
	// Accents, descenders and the halo reach beyond the box.
	box := l.Bounds().Grow(0.35*l.Size + 1)
	bounds := image.Rect(int(math.Floor(box.Min.X)), int(math.Floor(box.Min.Y)), int(math.Ceil(box.Max.X)), int(math.Ceil(box.Max.Y)))
	r := vector.NewRasterizer(bounds.Dx(), bounds.Dy())
	r.DrawOp = draw.Src
	anchor := l.At.Sub(geom.P(float64(bounds.Min.X), float64(bounds.Min.Y)))
	for _, run := range l.Runs() {
		for _, contour := range l.sharpOutline(run, anchor) {
			r.MoveTo(float32(contour.Start().X), float32(contour.Start().Y))
			for _, step := range contour {
				if step.Control == step.To {
					r.LineTo(float32(step.To.X), float32(step.To.Y))
				} else {
					r.QuadTo(float32(step.Control.X), float32(step.Control.Y), float32(step.To.X), float32(step.To.Y))
				}
			}
		}
	}
	m := masks{ink: image.NewAlpha(bounds)}
	r.Draw(m.ink, bounds, image.Opaque, image.Point{})
	if l.Halo.A > 0 {
		m.halo = dilate(m.ink, l.HaloWidth())
		roundShades(m.halo)
	}
	roundShades(m.ink)
	return m
}

// roundShades leaves a mask as many shades as the edge of a line has. More could not be seen, and would only make the file larger.
func roundShades(mask *image.Alpha) {
	const steps = 32
	for i, cover := range mask.Pix {
		mask.Pix[i] = uint8(((int(cover)*steps+127)/255*255 + steps/2) / steps)
	}
}

// sharpOutline is Outline for pixels. Where the text runs along the pixel grid, baselines, bars and
// the tops of small letters and of capitals are moved to whole pixels, which keeps them sharp.
func (l Label) sharpOutline(run Run, anchor geom.Point) []Contour {
	turn, fine := newTurn(l.Angle), l.layout().fine
	origin := anchor.Add(turn.apply(run.Start))
	if turn.cos == 0 || turn.sin == 0 && !fine {
		origin.X = math.Round(origin.X)
	}
	if turn.sin == 0 || turn.cos == 0 && !fine {
		origin.Y = math.Round(origin.Y)
	}
	return run.outline(origin, turn, func(g *Glyph, h float64) float64 {
		switch {
		case !turn.rightAngled() || h <= 0 || run.Size < 7:
		case g.bar > 0:
			return min(h/g.bar, 1)*max(math.Round(g.bar*run.Size), 1) + max(h-g.bar, 0)*run.Size
		case run.Face&(Ornate|Drawn) == 0:
			return letterHeight(h, run.Size)
		}
		return h * run.Size
	})
}

// letterHeight converts a height in a letter from ems to pixels.
func letterHeight(h, size float64) float64 {
	small, capital := math.Round(xHeight*size), math.Round(capHeight*size)
	switch {
	case h <= xHeight:
		return h / xHeight * small
	case h <= capHeight:
		return small + (h-xHeight)/(capHeight-xHeight)*(capital-small)
	}
	return capital + (h-capHeight)*size
}

// dilate spreads a mask by radius pixels: by one pixel at a time, in turns square and diamond, which makes an octagon.
func dilate(mask *image.Alpha, radius float64) *image.Alpha {
	for step := range int(math.Round(radius)) {
		wider := image.NewAlpha(mask.Rect)
		row := mask.Stride
		for i := row + 1; i < len(mask.Pix)-row-1; i++ {
			p := mask.Pix
			wider.Pix[i] = max(p[i], p[i-1], p[i+1], p[i-row], p[i+row])
			if step%2 == 1 {
				wider.Pix[i] = max(wider.Pix[i], p[i-row-1], p[i-row+1], p[i+row-1], p[i+row+1])
			}
		}
		mask = wider
	}
	return mask
}
