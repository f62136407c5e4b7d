package vector

import (
	"cmp"
	"maps"
	"slices"

	"example.com/lib3d-kernel/lib3d/geom"
)

// A corner is a point as a file holds it, so that those that are written alike are equal.
type corner struct{ x, y int32 }

func (c corner) point() geom.Point { return geom.P(float64(c.x)/grain, float64(c.y)/grain) }

func (c corner) compare(d corner) int { return cmp.Or(cmp.Compare(c.x, d.x), cmp.Compare(c.y, d.y)) }

type edge struct{ from, to corner }

// A region is a union of polygons that all turn one way. It counts their edges, less those that two of them share.
type region map[edge]int32

func (r region) add(polygon ...geom.Point) {
	cornerAt := func(p geom.Point) corner { return corner{grains(p.X), grains(p.Y)} }
	from := cornerAt(polygon[len(polygon)-1])
	for _, p := range polygon {
		to := cornerAt(p)
		switch back := (edge{to, from}); {
		case from == to:
		case r[back] == 0:
			r[edge{from, to}]++
		case r[back] == 1:
			delete(r, back)
		default:
			r[back]--
		}
		from = to
	}
}

// outline joins the edges into loops, and leaves the region empty. As many edges reach each corner
// as leave it, so every walk closes; and the nonzero rule fills the same area whichever way it goes.
func (r region) outline() Path {
	edges := slices.SortedFunc(maps.Keys(r), func(a, b edge) int { return cmp.Or(a.from.compare(b.from), a.to.compare(b.to)) })
	leaving := func(from corner) edge {
		i, _ := slices.BinarySearchFunc(edges, from, func(e edge, c corner) int { return e.from.compare(c) })
		for r[edges[i]] == 0 {
			i++
		}
		return edges[i]
	}
	var p Path
	for _, first := range edges {
		for r[first] > 0 {
			loop := []corner{first.from}
			for e := first; ; e = leaving(e.to) {
				r[e]--
				loop = extended(loop, e.to)
				if e.to == first.from {
					break
				}
			}
			if len(loop) > 3 {
				p.addPolygon(pointsAt(loop[:len(loop)-1]))
			}
		}
	}
	return p
}

// extended adds a corner to a polyline, in place of its last if that would be no corner at all.
func extended(line []corner, c corner) []corner {
	for len(line) > 1 {
		a, b := line[len(line)-2], line[len(line)-1]
		if int64(b.x-a.x)*int64(c.y-b.y) != int64(b.y-a.y)*int64(c.x-b.x) {
			break
		}
		line = line[:len(line)-1]
	}
	return append(line, c)
}

func pointsAt(corners []corner) []geom.Point {
	points := make([]geom.Point, len(corners))
	for i, c := range corners {
		points[i] = c.point()
	}
	return points
}
