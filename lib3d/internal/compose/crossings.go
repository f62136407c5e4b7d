package compose

import (
	"cmp"
	"image"
	"math"
	"slices"

	"example.com/lib3d-kernel/lib3d/geom"
	"example.com/lib3d-kernel/lib3d/internal/drawing"
	"example.com/lib3d-kernel/lib3d/internal/scene"
	"example.com/lib3d-kernel/lib3d/internal/stage"
)

// Past these counts, curves are a tangle that gaps would only shred.
const (
	mostStrandPoints = 30_000
	mostCrossings    = 120
)

// A strand is a curve on the picture, with the stretches of it that are to be left out.
type strand struct {
	track
	piece *stage.Piece
	curve drawing.Curve
	gaps  [][2]float64
}

// A link is the step that leads to a point of a strand.
type link struct {
	*strand
	to int
}

// crossings returns the curves of each piece that hangs in space, broken where another passes in front.
func (d *dresser) crossings() map[*stage.Piece][]drawing.Curve {
	var strands []*strand
	points := 0
	for _, p := range d.Pieces {
		if !p.Strands || d.flat {
			continue
		}
		points += p.CountPoints()
		if points > mostStrandPoints {
			return nil
		}
		for _, c := range p.Curves {
			line := d.line(p, c.Points, black, cmp.Or(c.Width, curveWidth))
			strands = append(strands, &strand{track: newTrack(line, d.view.Camera), piece: p, curve: c})
		}
	}
	if !d.findGaps(strands) {
		return nil
	}
	broken := map[*stage.Piece][]drawing.Curve{}
	for _, s := range strands {
		broken[s.piece] = append(broken[s.piece], s.broken())
	}
	return broken
}

// findGaps tries each pair of steps that share a square of the picture, and reports whether there are few enough gaps.
func (d *dresser) findGaps(strands []*strand) bool {
	const side, mostPairs = 12, 2_000_000
	squareOf := func(p geom.Point) image.Point {
		return image.Pt(int(min(max(p.X/side, -1), 400)), int(min(max(p.Y/side, -1), 400)))
	}
	projection := d.view.Camera.Projection(d.model)
	squares := map[image.Point][]link{}
	found, pairs := 0, 0
	for _, s := range strands {
		for i := 1; i < len(s.Points) && found <= mostCrossings && pairs <= mostPairs; i++ {
			if !s.joins(i) {
				continue
			}
			bounds := geom.RectOf(s.pixels[i-1], s.pixels[i])
			first, last := squareOf(bounds.Min), squareOf(bounds.Max)
			for k := range (last.X - first.X + 1) * (last.Y - first.Y + 1) {
				square := first.Add(image.Pt(k%(last.X-first.X+1), k/(last.X-first.X+1)))
				pairs += 1 + len(squares[square])
				for _, other := range squares[square] {
					if at, own, theirs, ok := meet(link{s, i}, other); ok && squareOf(at) == square && d.part(link{s, i}, other, own, theirs, &projection) {
						found++
					}
				}
				squares[square] = append(squares[square], link{s, i})
			}
		}
	}
	return found > 0 && found <= mostCrossings && pairs <= mostPairs
}

func (l link) way() geom.Point { return l.pixels[l.to].Sub(l.pixels[l.to-1]) }

// meet returns the pixel at which two steps cross, and how far along each that is.
func meet(a, b link) (at geom.Point, alongA, alongB float64, ok bool) {
	offset, turn := b.pixels[b.to-1].Sub(a.pixels[a.to-1]), a.way().Cross(b.way())
	alongA, alongB = offset.Cross(b.way())/turn, offset.Cross(a.way())/turn
	return a.pixels[a.to-1].Add(a.way().Scale(alongA)), alongA, alongB, alongA >= 0 && alongA < 1 && alongB >= 0 && alongB < 1
}

// part opens a gap in the farther of two steps that cross, unless they truly meet or only graze.
func (d *dresser) part(a, b link, alongA, alongB float64, projection *scene.Projection) bool {
	nearness := func(l link, along float64) float64 {
		return projection.Screen(projection.ToCamera.Apply(l.Points[l.to-1].Lerp(l.Points[l.to], along))).Z
	}
	lead := nearness(a, alongA) - nearness(b, alongB)
	sine := math.Abs(a.way().Normalize().Cross(b.way().Normalize()))
	if math.Abs(lead) < a.Width+b.Width || sine < 0.2 {
		return false
	}
	if lead < 0 {
		a, b, alongB = b, a, alongA
	}
	middle := b.distances[b.to-1] + alongB*b.way().Length()
	half := (a.Width/2+3*d.Unit)/max(sine, 0.4) + b.Width/2
	b.gaps = append(b.gaps, [2]float64{middle - half, middle + half})
	return true
}

// broken returns the curve without its gaps.
func (s *strand) broken() drawing.Curve {
	slices.SortFunc(s.gaps, func(a, b [2]float64) int { return cmp.Compare(a[0], b[0]) })
	out := s.curve
	out.Points, out.Values = nil, nil
	add := func(p geom.Vector, i int) {
		out.Points = append(out.Points, p)
		if s.curve.Values != nil {
			out.Values = append(out.Values, s.curve.Values[i])
		}
	}
	gaps, open := s.gaps, 0.0 // the line is left out up to this distance
	for i, p := range s.Points {
		to := s.distances[i]
		if i > 0 && s.joins(i) {
			from := s.distances[i-1]
			at := func(distance float64) geom.Vector { return s.Points[i-1].Lerp(p, (distance-from)/(to-from)) }
			for {
				if open > from && open <= to && (len(gaps) == 0 || gaps[0][0] > open) {
					add(at(open), i)
				}
				if len(gaps) == 0 || gaps[0][0] > to {
					break
				}
				if gaps[0][0] > max(open, from) {
					add(at(gaps[0][0]), i)
				}
				add(drawing.Break, i)
				open, gaps = max(open, gaps[0][1]), gaps[1:]
			}
		}
		if to >= open || !p.Finite() {
			add(p, i)
		}
	}
	return out
}
