package raster

import (
	"image"
	"math"

	"example.com/lib3d-kernel/lib3d/geom"
	"example.com/lib3d-kernel/lib3d/internal/scene"
	"example.com/lib3d-kernel/lib3d/internal/simd"
	"example.com/lib3d-kernel/lib3d/internal/text"
)

// A shape is one of the three things that a scene's shape can ask for: an image, a fill or a stroke. Or it is an area.
type shape struct {
	texture texture
	area    geom.Rect // of the image

	color uint32
	// corners is the polygon to fill, and nil for a stroke.
	corners []spot
	// borders are those of an area, and nil for a shape.
	borders *area

	nib                  nib
	firstPiece, endPiece int
}

func (v *view) addShapes(sources []scene.Shape, listOf func(*bin) *[]int32) {
	enter := func(bounds geom.Rect) {
		for b := range v.binsOver(pixelsOver(bounds)) {
			*listOf(b) = append(*listOf(b), int32(len(v.shapes)))
		}
	}
	for _, source := range sources {
		source = v.scaleShape(source)
		if source.Image != nil && !source.Image.Bounds().Empty() {
			enter(source.Bounds())
			v.shapes = append(v.shapes, shape{texture: newTexture(source.Image), area: source.Bounds()})
		}
		if source.Fill.A > 0 && len(source.Points) > 2 {
			enter(source.Bounds().Grow(1))
			v.shapes = append(v.shapes, shape{color: pack(source.Fill), corners: spotsOf(source.Points)})
		}
		if source.Stroke.Visible() {
			s := shape{color: pack(source.Stroke.Color), nib: newNib(source.Stroke, v.scale), firstPiece: len(v.pieces)}
			sharpen(&source, source.Stroke.Width*v.scale)
			v.pieces = v.appendPieces(v.pieces, source.Outline(), s.nib.Reach, 0)
			for i := s.firstPiece; i < len(v.pieces); i++ {
				v.binPiece(&v.pieces[i], s.nib.Reach, len(v.shapes), listOf)
			}
			s.endPiece = len(v.pieces)
			v.shapes = append(v.shapes, s)
		}
	}
}

// scaleShape returns a copy of s whose points and arrowhead are in image pixels.
func (v *view) scaleShape(s scene.Shape) scene.Shape {
	points := make([]geom.Point, len(s.Points))
	for i, p := range s.Points {
		points[i] = p.Scale(v.scale)
	}
	s.Points, s.Stroke.Head = points, s.Stroke.Head*v.scale
	return s
}

func spotsOf(points []geom.Point) []spot {
	spots := make([]spot, len(points))
	for i, p := range points {
		spots[i] = spotOf(scene.Node{Point: p})
	}
	return spots
}

// sharpen moves level and upright stretches so that a line of the given width covers whole pixels.
func sharpen(s *scene.Shape, width float64) {
	half := max(math.Round(width), 1) / 2
	snap := func(a, b *float64) {
		if math.Abs(*a-*b) < 1e-6 {
			*a = math.Round(*a-half) + half
			*b = *a
		}
	}
	for i := range s.Points {
		if a, b := &s.Points[i], &s.Points[(i+1)%len(s.Points)]; (s.Closed || i+1 < len(s.Points)) && a.Distance(*b) >= 2 {
			snap(&a.X, &b.X)
			snap(&a.Y, &b.Y)
		}
	}
}

func (t *tile) paintShapes(ids []int32) {
	for _, id := range ids {
		switch s := &t.shapes[id]; {
		case s.texture.RGBA != nil:
			t.paintImage(s)
		case s.borders != nil:
			t.paintArea(s)
		case s.corners != nil:
			t.paintFill(s)
		default:
			t.paintStroke(s)
		}
	}
}

// faint is the alpha below which a line needs only half as many shades.
const faint = 0.25

func (t *tile) paintStroke(s *shape) {
	// Distances are rounded to steps too fine to see, so that a slanted line repeats itself and compresses well.
	steps := float32(coverSteps)
	if s.nib.Alpha < faint {
		steps /= 2
	}
	for i := s.firstPiece; i < s.endPiece; i++ {
		stroke := t.aim(&t.pieces[i], s.nib, alphaOf(s.color))
		stroke.Steps = steps
		t.queueStroke(stroke)
	}
	t.paintWet()
}

// paintFill fills a polygon by the even-odd rule. A pixel that an edge crosses is covered by its centre's distance from that edge.
func (t *tile) paintFill(s *shape) {
	var inside pixelSet
	for i, a := range s.corners {
		b := s.corners[(i+1)%len(s.corners)]
		t.queueStroke(t.aim(&piece{a: a, b: b}, nib{Reach: 0.5, Alpha: 1}, 0))
		if a.y > b.y {
			a, b = b, a
		}
		rowAfter := func(y float32) int { return int(clamp(y+0.5-float32(t.top), 0, tileSize)) }
		run := (b.x - a.x) / (b.y - a.y)
		for row := rowAfter(a.y); row < rowAfter(b.y); row++ {
			crossing := a.x + (float32(int(t.top)+row)+0.5-a.y)*run
			inside[row] ^= ^uint64(0) << uint(clamp(crossing+0.5-float32(t.left), 0, tileSize))
		}
	}
	alpha := alphaOf(s.color)
	t.takeWet(func(p int, k *simd.Ink, lane int) {
		cover := k.Alpha[lane]
		if inside.has(p) {
			cover = 1 - cover
			inside[p/tileSize] &^= 1 << (p % tileSize)
		}
		t.colors[p] = paint(t.colors[p], s.color, alpha*cover)
	})
	simd.Wash(&t.colors, (*[tileSize]uint64)(&inside), s.color, simd.WeightOf(alpha))
}

// paintImage stretches an image over the pixels whose centres are in its area.
func (t *tile) paintImage(s *shape) {
	size := s.texture.size()
	across, down := geom.Point{X: size.X / s.area.Size().X}, geom.Point{Y: size.Y / s.area.Size().Y}
	area := s.area.Translate(geom.P(-0.5-float64(t.left), -0.5-float64(t.top)))
	left, right := pixelRange(float32(area.Min.X), float32(area.Max.X), 0)
	top, bottom := pixelRange(float32(area.Min.Y), float32(area.Max.Y), 0)
	own := newFootprint(across, down)
	for row := top; row <= bottom; row++ {
		for column := left; column <= right; column++ {
			color := s.texture.average(geom.P((float64(column)-area.Min.X)*across.X, (float64(row)-area.Min.Y)*down.Y), &own).packed()
			p := row*tileSize + column
			t.colors[p] = paint(t.colors[p], color, alphaOf(color))
		}
	}
}

func (t *tile) paintStamp(s *text.Stamp) {
	corner := image.Pt(int(t.left), int(t.top))
	area := s.Bounds().Sub(corner).Intersect(image.Rect(0, 0, tileSize, tileSize))
	color := pack(s.Color)
	alpha := alphaOf(color) / 255
	for y := area.Min.Y; y < area.Max.Y; y++ {
		from := image.Pt(area.Min.X, y).Add(corner).Sub(s.Offset)
		for i, cover := range s.Mask.Pix[s.Mask.PixOffset(from.X, from.Y):][:area.Dx()] {
			if p := y*tileSize + area.Min.X + i; cover != 0 {
				t.colors[p] = paint(t.colors[p], color, alpha*float32(cover))
			}
		}
	}
}
