package recipe

import (
	"cmp"
	"image/color"
	"math"
	"slices"

	"example.com/lib3d-kernel/lib3d/geom"
	"example.com/lib3d-kernel/lib3d/internal/drawing"
	"example.com/lib3d-kernel/lib3d/mesh"
)

// mostEdged is the most rings whose edges are drawn. More would run together.
const mostEdged = 50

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
		var faces []*mesh.Mesh
		for i := 0; i < count && j.ctx.Err() == nil; i++ {
			middle := first + (float64(i)+0.5)*width
			for ends := range slices.Chunk(crossingsAt(sections, turned, middle), 2) {
				lo, hi := settled(holds, middle, ends[0], -size.Y), settled(holds, middle, ends[len(ends)-1], size.Y)
				ring := geom.RectOf(turned(geom.P(middle-width/2, lo)), turned(geom.P(middle+width/2, hi)))
				if hi-lo > 1e-5*size.Y {
					sum += math.Pi * (ring.Max.Y*ring.Max.Y - ring.Min.Y*ring.Min.Y) * ring.Size().X
					faces = append(faces, p.ringFaces(ring, turned(geom.P(1e-5*size.X, 0)), count, ringColors[i%2])...)
				}
			}
		}
		d := &drawing.Drawing{Reading: &drawing.Reading{Name: RiemannSum, Value: sum}, Edged: count <= mostEdged}
		d.Surfaces = []drawing.Surface{{Mesh: mesh.Merge(faces...), Lattice: drawing.LatticeUV}}
		if j.where != nil {
			d, err = j.restricted(d.Finished())
		}
		return d, cmp.Or(j.ctx.Err(), inside.Err(), err)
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

// ringFaces returns the faces that a rectangle sweeps. It shrinks by a gap, so that each of a stack is a solid of its own.
func (p profile) ringFaces(ring geom.Rect, gap geom.Point, count int, c color.NRGBA) (faces []*mesh.Mesh) {
	lo, hi := ring.Min.Add(gap), ring.Max.Sub(gap)
	if ring.Min.Y < gap.Y {
		lo.Y = 0
	}
	corners := []geom.Point{lo, geom.P(hi.X, lo.Y), hi, geom.P(lo.X, hi.Y), lo}
	segments := drawing.FullDetail
	if count > 200 {
		segments /= 2
	}
	for k := range 4 {
		if m := p.Round(corners[k:k+2], ring.Size(), segments); m != nil {
			faces = append(faces, allIn(m, c))
		}
	}
	return faces
}
