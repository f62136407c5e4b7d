package axes

import (
	"math"
	"strings"
	"unicode/utf8"

	"example.com/lib3d-kernel/lib3d/geom"
	"example.com/lib3d-kernel/lib3d/internal/scene"
	"example.com/lib3d-kernel/lib3d/internal/text"
)

// A placed label knows the room it takes. One with no text only keeps that room free.
type placed struct {
	scene.Label
	corners [4]geom.Point
	bounds  geom.Rect
}

func place(l scene.Label) placed {
	p := placed{Label: l, corners: l.Corners(), bounds: geom.EmptyRect()}
	for _, corner := range p.corners {
		p.bounds = p.bounds.Extend(corner)
	}
	return p
}

func (p placed) moved(offset geom.Point) placed {
	p.At, p.bounds = p.At.Add(offset), p.bounds.Translate(offset)
	for i := range p.corners {
		p.corners[i] = p.corners[i].Add(offset)
	}
	return p
}

// within moves p the least way that brings it inside r.
func (p placed) within(r geom.Rect) placed {
	return p.moved(geom.P(
		max(r.Min.X-p.bounds.Min.X, 0)+min(r.Max.X-p.bounds.Max.X, 0),
		max(r.Min.Y-p.bounds.Min.Y, 0)+min(r.Max.Y-p.bounds.Max.Y, 0)))
}

func (p *placed) inside(r geom.Rect) bool {
	return r.Contains(p.bounds.Min) && r.Contains(p.bounds.Max)
}

// shadow returns the range that p covers along a unit direction.
func (p *placed) shadow(direction geom.Point) (lo, hi float64) {
	lo, hi = math.Inf(1), math.Inf(-1)
	for _, corner := range p.corners {
		d := corner.Dot(direction)
		lo, hi = min(lo, d), max(hi, d)
	}
	return lo, hi
}

// near reports whether p and q come within gap of each other, by the separating axis test.
func (p *placed) near(q *placed, gap float64) bool {
	if !p.bounds.Grow(gap).Overlaps(q.bounds) {
		return false
	}
	for _, r := range [...]*placed{p, q} {
		along := r.corners[1].Sub(r.corners[0]).Normalize()
		for _, direction := range [...]geom.Point{along, along.Perpendicular()} {
			pLo, pHi := p.shadow(direction)
			qLo, qHi := q.shadow(direction)
			if pHi+gap <= qLo || qHi+gap <= pLo {
				return false
			}
		}
	}
	return true
}

// A page is labels that keep clear of each other.
type page []placed

func (g page) free(p placed, gap float64) bool {
	for i := range g {
		if g[i].near(&p, gap) {
			return false
		}
	}
	return true
}

// add takes p if there is room for it.
func (g *page) add(p placed, gap float64) bool {
	ok := g.free(p, gap)
	if ok {
		*g = append(*g, p)
	}
	return ok
}

// squeeze adds p inside r, moved along its own line if it must be.
func (g *page) squeeze(p placed, r geom.Rect) {
	along := p.corners[1].Sub(p.corners[0])
	for step := 0.0; step <= 0.6; step += 0.03 {
		if g.add(p.moved(along.Scale(step)).within(r), 0) || g.add(p.moved(along.Scale(-step)).within(r), 0) {
			return
		}
	}
}

func (g page) bounds() geom.Rect {
	bounds := geom.EmptyRect()
	for i := range g {
		bounds = bounds.Union(g[i].bounds)
	}
	return bounds
}

// maxLetters is more than three lines of any picture hold. It bounds the work of fitting.
const maxLetters = 600

// fitted returns l no wider than width: broken into up to three lines, then smaller, and at last cut short.
func fitted(l scene.Label, width float64) scene.Label {
	if l.Extent().X <= width {
		return l
	}
	whole, letters := l.Text, min(utf8.RuneCountInString(l.Text), maxLetters)
	l.Text = text.Prefix(whole, letters)
	smallest := min(l.Size, max(8, math.Round(0.6*l.Size)))
	lines := min(3, int(math.Ceil(0.85*l.Extent().X/width)))
	for {
		l.Text = wrapped(l.Text, lines)
		l.Size = max(smallest, min(l.Size, math.Floor(l.Size*width/l.Extent().X)))
		if l.Extent().X <= width || letters == 0 {
			return l
		}
		letters = letters * 9 / 10
		l.Text = text.Prefix(whole, letters) + "…"
	}
}

// wrapped breaks text into lines of about equal length, at spaces outside markup.
func wrapped(text string, lines int) string {
	if lines < 2 || strings.Contains(text, "\n") {
		return text
	}
	best, target, depth, inMath := -1, len(text)/lines, 0, false
	for i, r := range text {
		switch r {
		case '{', '(':
			depth++
		case '}', ')':
			depth--
		case '$':
			inMath = !inMath
		case ' ':
			if depth <= 0 && !inMath && (best < 0 || i-target < target-best) {
				best = i
			}
		}
	}
	if best < 0 {
		return text
	}
	return text[:best] + "\n" + wrapped(text[best+1:], lines-1)
}

// readable returns the angle of text that runs along a direction on the picture and is not upside down.
func readable(direction geom.Point) float64 {
	angle := geom.Degrees(math.Atan2(-direction.Y, direction.X))
	angle = math.Mod(angle+360+80, 180) - 80
	if math.Abs(angle-90) < 0.5 || math.Abs(angle) < 0.5 {
		return math.Round(angle)
	}
	return angle
}
