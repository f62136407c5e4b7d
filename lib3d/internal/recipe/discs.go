package recipe

import (
	"cmp"
	"fmt"
	"image/color"
	"math"
	"slices"

	"example.com/lib3d-kernel/lib3d/geom"
	"example.com/lib3d-kernel/lib3d/internal/drawing"
	"example.com/lib3d-kernel/lib3d/internal/implicit"
	"example.com/lib3d-kernel/lib3d/mesh"
	"example.com/lib3d-kernel/lib3d/numeric"
)

const (
	// MostRings is the most discs or shells that a solid may have.
	MostRings = 1000
	// fewRings is the most whose edges are drawn, and that are closed where they are cut. More would run together.
	fewRings = 50
)

// ringColors take turns.
var ringColors = [2]color.NRGBA{{0xff, 0xa9, 0x55, 255}, {0xff, 0xd2, 0xa3, 255}}

// Discs returns so many discs or washers across a solid of revolution's axis, each as wide as the solid is at its middle.
func Discs(count int) Part { return rings(count, false) }

// Shells returns so many cylindrical shells round a solid of revolution's axis, each as long as the solid is at its middle.
func Shells(count int) Part { return rings(count, true) }

func rings(count int, shells bool) Part {
	// Turning is swapping a point's coordinates for shells, so that X is always the one that is divided.
	turned := func(p geom.Point) geom.Point {
		if shells {
			return geom.P(p.Y, p.X)
		}
		return p
	}
	draw := func(j *job, _ *drawing.Drawing) (*drawing.Drawing, error) {
		p, err := j.profile()
		if err != nil {
			return nil, err
		}
		sections, _, err := j.sections(p)
		if err != nil {
			return nil, err
		}
		bounds, inside := boundsOf(sections), p.inside().Evaluator()
		holds := func(at geom.Point) bool {
			v := p.Place(turned(at), 0, 1)
			return turned(at).Y >= 0 && inside.At(v.X, v.Y, v.Z) == 1
		}
		first, size := turned(bounds.Min).X, turned(bounds.Size())
		width, sum := size.X/float64(count), 0.0
		var found []ring
		for i := 0; i < count && j.ctx.Err() == nil; i++ {
			middle := first + (float64(i)+0.5)*width
			for ends := range slices.Chunk(crossingsAt(sections, turned, middle), 2) {
				lo, hi := settled(holds, middle, ends[0], -size.Y), settled(holds, middle, ends[len(ends)-1], size.Y)
				whole := geom.RectOf(turned(geom.P(middle-width/2, lo)), turned(geom.P(middle+width/2, hi)))
				if hi-lo > 1e-5*size.Y {
					sum += math.Pi * (whole.Max.Y*whole.Max.Y - whole.Min.Y*whole.Min.Y) * whole.Size().X
					found = append(found, ring{shrunk(whole, turned(geom.P(1e-5*size.X, 0))), ringColors[i%2]})
				}
			}
			if len(found) > MostRings {
				return nil, fmt.Errorf("the slices of this solid fall into more than %d rings; take fewer, or narrow X", MostRings)
			}
		}
		d, err := j.drawRings(p, found)
		if err != nil {
			return nil, err
		}
		d.Reading = &drawing.Reading{Name: RiemannSum, Value: sum}
		return d, cmp.Or(j.ctx.Err(), inside.Err())
	}
	return Part{draw: draw}
}

// crossingsAt returns, in order, the heights at which some outlines cross the line at x, once they are turned.
func crossingsAt(sections []section, turned func(geom.Point) geom.Point, x float64) (heights []float64) {
	for _, s := range sections {
		for _, side := range s.sides {
			for i := 1; i < len(side); i++ {
				if a, b := turned(side[i-1]), turned(side[i]); a.X <= x != (b.X <= x) {
					heights = append(heights, a.Y+(b.Y-a.Y)*(x-a.X)/(b.X-a.X))
				}
			}
		}
	}
	slices.Sort(heights)
	return heights
}

// settled moves the end of a strip from the sampled outline onto the true one. Outwards has the strip's way out, and the outline's size.
func settled(holds func(geom.Point) bool, x, end, outwards float64) float64 {
	in, out := end-1e-3*outwards, end+1e-3*outwards
	if !holds(geom.P(x, in)) || holds(geom.P(x, out)) || end == 0 {
		return end
	}
	for range 48 {
		if middle := (in + out) / 2; holds(geom.P(x, middle)) {
			in = middle
		} else {
			out = middle
		}
	}
	return in
}

// A ring is what a rectangle sweeps round an axis.
type ring struct {
	geom.Rect
	color color.NRGBA
}

// shrunk leaves a gap on each side of a rectangle but the axis, so that each ring of a stack is a solid of its own.
func shrunk(r geom.Rect, gap geom.Point) geom.Rect {
	out := geom.Rect{Min: r.Min.Add(gap), Max: r.Max.Sub(gap)}
	if r.Min.Y < gap.Y {
		out.Min.Y = 0
	}
	return out
}

func (j *job) drawRings(p profile, rings []ring) (*drawing.Drawing, error) {
	few, segments := len(rings) <= fewRings, drawing.FullDetail
	if len(rings) > 4*fewRings {
		segments /= 2
	}
	var meshes []*mesh.Mesh
	for _, r := range rings {
		m := p.turn(r.Rect, segments)
		if j.where != nil && few {
			var err error
			m, err = j.cutRing(p, r.Rect, m.Bounds())
			if err != nil {
				return nil, err
			}
		}
		meshes = append(meshes, allIn(m, r.color))
	}
	d := &drawing.Drawing{Surfaces: []drawing.Surface{{Mesh: mesh.Merge(meshes...), Lattice: drawing.LatticeUV}}, Edged: few}
	if j.where != nil {
		d.Notes = []string{"the sum is that of the whole rings, before Where cuts them"}
	}
	if j.where != nil && !few {
		return j.restricted(d.Finished())
	}
	return d, nil
}

// turn returns the mesh that a rectangle sweeps.
func (p profile) turn(r geom.Rect, segments int) *mesh.Mesh {
	corners := []geom.Point{r.Min, geom.P(r.Max.X, r.Min.Y), r.Max, geom.P(r.Min.X, r.Max.Y), r.Min}
	var faces []*mesh.Mesh
	for k := range 4 {
		if m := p.Round(corners[k:k+2], r.Size(), segments); m != nil {
			faces = append(faces, m)
		}
	}
	return mesh.Merge(faces...)
}

// cutRing returns what Where leaves of a ring with some bounds, closed again.
func (j *job) cutRing(p profile, r geom.Rect, bounds geom.Box) (*mesh.Mesh, error) {
	along, radius, samples := "x", "hypot(y - "+literal(p.At)+", z)", [3]int{6, 34, 34}
	if p.Upright {
		along, radius, samples = "y", "hypot(x - "+literal(p.At)+", z)", [3]int{34, 6, 34}
	}
	condition := fmt.Sprintf("%s <= %s <= %s && %s <= %s", literal(r.Min.X), along, literal(r.Max.X), radius, literal(r.Max.Y))
	if r.Min.Y > 0 {
		condition += " && " + radius + " >= " + literal(r.Min.Y)
	}
	cut, err := implicit.Solid(j.ctx, numeric.Combine(SpaceVariables, nil, condition), implicit.Options{Box: roomy(bounds), Samples: samples, Where: j.where})
	if err != nil {
		return nil, err
	}
	return cut.Mesh, nil
}
