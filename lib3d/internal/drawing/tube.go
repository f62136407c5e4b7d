package drawing

import (
	"math"

	"example.com/lib3d-kernel/lib3d/geom"
	"example.com/lib3d-kernel/lib3d/mesh"
)

// A joint is a point of a tube's spine.
type joint struct {
	at    geom.Vector
	value float64
}

// Tubed returns d with a closed tube in place of each curve. Arrowed tubes bear cones that point along them.
func (d *Drawing) Tubed(radius float64, arrowed bool) *Drawing {
	out := d.Copy()
	out.Curves = nil
	out.Shape = Rigid
	sides := 24
	if d.CountPoints() > 10_000 {
		sides = 8
	}
	for _, c := range d.Curves {
		for _, spine := range spinesOf(c, radius) {
			out.Surfaces = append(out.Surfaces, tubeRound(spine, radius, sides))
			if arrowed {
				out.Surfaces = append(out.Surfaces, conesAlong(spine, radius, sides)...)
			}
		}
	}
	return out.Finished()
}

// spinesOf returns the runs of a curve, without the points that are too close together to show in a tube.
func spinesOf(c Curve, radius float64) (spines [][]joint) {
	var spine []joint
	for i, p := range c.Points {
		last := i+1 == len(c.Points) || !c.Points[i+1].Finite()
		if !p.Finite() {
			continue
		}
		next := joint{at: p}
		if c.Values != nil {
			next.value = c.Values[i]
		}
		switch n := len(spine); {
		case n == 0 || p.Distance(spine[n-1].at) > radius/8:
			spine = append(spine, next)
		case last && n > 1:
			spine[n-1] = next
		}
		if last && len(spine) > 1 {
			spines = append(spines, spine)
		}
		if last {
			spine = nil
		}
	}
	return spines
}

// tubeRound carries a ring along a spine without twisting it, but for what it takes to close a loop.
func tubeRound(spine []joint, radius float64, sides int) Surface {
	last := len(spine) - 1
	closed := last > 2 && spine[0].at.Distance(spine[last].at) < 1e-6*radius
	step := func(i int) geom.Vector { // the direction from joint i, beyond the ends too
		if closed {
			i = (i + last) % last
		}
		i = min(max(i, 0), last-1)
		return spine[i+1].at.Sub(spine[i].at).Normalize()
	}
	tangents, ups := make([]geom.Vector, len(spine)), make([]geom.Vector, len(spine))
	up := step(0).Perpendicular()
	for i := range spine {
		tangents[i] = step(i - 1).Add(step(i)).Normalize()
		if tangents[i] == (geom.Vector{}) {
			tangents[i] = step(i)
		}
		up = up.Sub(tangents[i].Scale(up.Dot(tangents[i]))).Normalize()
		if up == (geom.Vector{}) {
			up = tangents[i].Perpendicular()
		}
		ups[i] = up
	}
	twist := 0.0
	if closed {
		twist = math.Atan2(ups[last].Cross(ups[0]).Dot(tangents[0]), ups[last].Dot(ups[0]))
	}
	t := tube{sides: sides, Surface: Surface{Mesh: new(mesh.Mesh), Lattice: LatticeUV}}
	for i, j := range spine {
		along := float64(i) / float64(last)
		r := ring{joint: j, axis: tangents[i], up: geom.Rotate(tangents[i], geom.Degrees(twist*along)).Direction(ups[i]), along: along}
		if closed && i == last {
			r.at, r.up = spine[0].at, ups[0]
		}
		// At a corner the ring is wider, so that the tube is not pinched.
		wide := radius / max(tangents[i].Dot(step(i)), 0.7)
		if i == 0 && !closed {
			t.add(r, 0, -1, false)
			t.add(r, wide, -1, true)
		}
		t.add(r, wide, 0, i > 0)
		if i == last && !closed {
			t.add(r, wide, 1, false)
			t.add(r, 0, 1, true)
		}
	}
	return t.Surface
}

// conesAlong returns a few arrowheads, evenly spaced along a tube.
func conesAlong(spine []joint, radius float64, sides int) (cones []Surface) {
	var length float64
	for i, j := range spine[1:] {
		length += j.at.Distance(spine[i].at)
	}
	spacing := length / min(max(math.Round(length/(60*radius)), 1), 8)
	ahead := spacing / 2
	for i, j := range spine[1:] {
		step := j.at.Sub(spine[i].at)
		for ; ahead < step.Length(); ahead += spacing {
			axis := step.Normalize()
			base := ring{joint: joint{spine[i].at.Add(axis.Scale(ahead - radius)), j.value}, axis: axis, up: axis.Perpendicular()}
			tip := base
			tip.at = base.at.Add(axis.Scale(6 * radius))
			t := tube{sides: sides, Surface: Surface{Mesh: new(mesh.Mesh), Lattice: LatticeUV}}
			t.add(base, 0, -1, false)
			t.add(base, 2.4*radius, -1, true)
			t.add(base, 2.4*radius, 0.37, false)
			t.add(tip, 0, 0.37, true)
			cones = append(cones, t.Surface)
		}
		ahead -= step.Length()
	}
	return cones
}

// A ring is a joint with its frame.
type ring struct {
	joint
	axis, up geom.Vector
	along    float64
}

type tube struct {
	Surface
	sides int
}

// add adds a circle of vertices, whose normals lean along the axis by a share, and may join it to the one before.
func (t *tube) add(r ring, radius, lean float64, joined bool) {
	m, first := t.Mesh, int32(len(t.Mesh.Positions))
	across := r.axis.Cross(r.up)
	for k := range t.sides + 1 {
		round := float64(k) / float64(t.sides)
		sin, cos := geom.SinCos(360 * math.Mod(round, 1))
		out := r.up.Scale(cos).Add(across.Scale(sin))
		m.Positions = append(m.Positions, r.at.Add(out.Scale(radius)))
		m.Normals = append(m.Normals, out.Scale(math.Sqrt(1-lean*lean)).Add(r.axis.Scale(lean)))
		m.UVs = append(m.UVs, mesh.UV{U: float32(r.along), V: float32(round)})
		t.Values = append(t.Values, r.value)
		if v, before := first+int32(k), first+int32(k-t.sides-1); joined && k > 0 {
			m.Triangles = append(m.Triangles, mesh.Triangle{before - 1, before, v}, mesh.Triangle{before - 1, v, v - 1})
		}
	}
}
