package lib3d

import (
	"context"
	"fmt"
	"maps"
	"math"
	"slices"

	"example.com/lib3d-kernel/lib3d/geom"
	"example.com/lib3d-kernel/lib3d/mesh"
)

// A layer is one plot with all that is drawn on it. Its parts are sampled together,
// so that they never show two states of one function.
type layer struct {
	recipe *recipe
	settings
	lets    map[string]float64
	where   []function
	colorBy function
	matrix  geom.Matrix // zero where the layer is not transformed
	parts   []part      // the plot itself comes first
	sampled *lazy[[]*drawing]
}

// A part is a layer's plot, or something drawn on it, in a style of its own.
type part struct {
	style style
	// draw samples the part, given the layer's job and the plot's drawing.
	draw     func(*job, *drawing) (*drawing, error)
	function function // sampled by draw besides the layer's own
	// derive makes the part in plot coordinates, without sampling, once the axes are known.
	derive func(plot *piece, s *stage) (*drawing, error)
	// thin says that the part has no surface, so that a surface's style passes it by.
	thin bool
	// above says that draw takes the job's function for a height above (x, y), and smooth that it takes its derivative.
	above, smooth bool
}

// resample forgets the layer's samples.
func (l *layer) resample() { l.sampled = new(lazy[[]*drawing]) }

// changed forgets the samples if they depend on a setting.
func (l *layer) changed(setting inputs) {
	if l.recipe.reads&setting != 0 {
		l.resample()
	}
}

// let sets a name, and forgets the samples if a formula uses it.
func (l *layer) let(name string, value float64) {
	lets := map[string]float64{}
	maps.Copy(lets, l.lets)
	lets[name] = value
	l.lets = lets
	if l.recipe.function.uses(name) || l.colorBy.uses(name) ||
		slices.ContainsFunc(l.where, func(fn function) bool { return fn.uses(name) }) ||
		slices.ContainsFunc(l.parts, func(p part) bool { return p.function.uses(name) }) {
		l.resample()
	}
}

// adopt fits a graph's samples, or bars, to the z axis of the figure that it joins.
// Samples of a Go function are kept, since it may have changed since; they are cut to the axis instead.
func (l *layer) adopt(sp space) {
	if (l.recipe.graph || l.recipe.counts) && !l.callsGo() && (sp.logZ != l.logZ || sp.z.set && !l.z.set) {
		l.logZ, l.z = sp.logZ, sp.z
		l.resample()
	}
}

// callsGo reports whether the layer samples a Go function, which may not give the same values every time.
func (l *layer) callsGo() bool {
	fromGo := func(fn function) bool { return fn.goFunc != nil }
	return fromGo(l.recipe.function) || fromGo(l.colorBy) || slices.ContainsFunc(l.where, fromGo) ||
		slices.ContainsFunc(l.parts, func(p part) bool { return fromGo(p.function) })
}

// shareLets gives each layer the free names that it lacks and another has set.
func shareLets(layers []layer) {
	known := map[string]float64{}
	for _, l := range slices.Backward(layers) {
		maps.Copy(known, l.lets)
	}
	for i := range layers {
		for _, formula := range layers[i].recipe.function.parsed {
			for _, name := range formula.Free() {
				_, has := layers[i].lets[name]
				if value, ok := known[name]; ok && !has {
					layers[i].let(name, value)
				}
			}
		}
	}
}

// drawings returns the drawing of each part up to the last that is sampled.
func (l *layer) drawings(ctx context.Context) ([]*drawing, error) {
	return l.sampled.get(ctx, func() ([]*drawing, error) {
		j, err := l.job(ctx)
		if err != nil {
			return nil, err
		}
		plot, err := l.recipe.draw(j)
		if err != nil {
			return nil, err
		}
		if plot = plot.finished(l.recipe.equal); l.recipe.reads&readsWhere == 0 && (j.where != nil || l.tooCoarseToColor(plot)) {
			if plot, err = plot.restricted(j); err != nil {
				return nil, err
			}
		}
		if plot, err = l.colored(ctx, plot); err != nil {
			return nil, err
		}
		return l.drawParts(j, plot)
	})
}

func (l *layer) drawParts(j *job, plot *drawing) (drawings []*drawing, err error) {
	if !l.recipe.graph && slices.ContainsFunc(l.parts, func(p part) bool { return p.above }) {
		if j, err = j.asGraph(plot); err != nil {
			return nil, err
		}
	}
	drawings = make([]*drawing, len(l.parts))
	drawings[0] = plot
	for i, p := range l.parts {
		if p.draw == nil {
			continue
		}
		if j.other, err = p.function.compile(l.lets); err != nil {
			return nil, err
		}
		if drawings[i], err = p.draw(j, plot); err != nil {
			return nil, err
		}
		drawings[i] = drawings[i].finished(false)
	}
	return drawings, nil
}

func (l *layer) job(ctx context.Context) (j *job, err error) {
	if l.logZ && l.z.set && l.z.lo <= 0 {
		return nil, errLogRange(l.z)
	}
	j = &job{settings: l.settings, ctx: ctx}
	if j.function, err = l.recipe.function.compile(l.lets); err != nil {
		return nil, err
	}
	j.where, err = allOf(l.where, l.lets)
	return j, err
}

func errLogRange(z span) error {
	return fmt.Errorf("Z(%g, %g): a log axis cannot reach zero or below; give a positive range", z.lo, z.hi)
}

// smoothBelow is the number of triangles past which they are about as small as pixels, and need no normals.
const smoothBelow = 400_000

// finished returns d with the bounds and normals of its surfaces.
func (d *drawing) finished(equal bool) *drawing {
	out := *d
	out.surfaces = slices.Clone(d.surfaces)
	for i := range out.surfaces {
		s := &out.surfaces[i]
		if s.bounds == (geom.Box{}) {
			s.bounds = s.mesh.Bounds()
		}
		if n := len(s.mesh.Triangles); len(s.mesh.Normals) == 0 && !s.faceted && n > 0 && n < smoothBelow {
			s.mesh = s.smoothed(equal)
		}
	}
	return &out
}

// smoothed finds normals and creases as they will look in a box with equal sides.
// Stretching by powers of two leaves the positions exact.
func (s *surface) smoothed(equal bool) *mesh.Mesh {
	crease := float64(mesh.DefaultCrease)
	if s.values != nil {
		crease = 180 // copies no vertex, so the values still match
	}
	if equal {
		return s.mesh.Smooth(crease)
	}
	power := func(side float64) float64 {
		_, exponent := math.Frexp(side)
		return math.Ldexp(1, exponent)
	}
	size := s.bounds.Size()
	sides := geom.V(power(size.X), power(size.Y), power(size.Z))
	return s.mesh.Transform(geom.Scale(geom.V(1, 1, 1).Div(sides))).Smooth(crease).Transform(geom.Scale(sides))
}
