package recipe

import (
	"cmp"
	"context"
	"maps"
	"math"
	"slices"

	"example.com/lib3d-kernel/lib3d/geom"
	"example.com/lib3d-kernel/lib3d/internal/drawing"
	"example.com/lib3d-kernel/lib3d/internal/lazy"
	"example.com/lib3d-kernel/lib3d/internal/scale"
)

// A Layer is one plot with all that is drawn on it. A copy can be changed, and shares
// the samples until a change makes them stale.
type Layer struct {
	Recipe *Recipe
	Settings
	Matrix geom.Matrix // zero where the layer is not transformed

	lets    map[string]float64
	where   []Function
	colorBy Function
	window  [2]scale.Span
	parts   []*Part // the plot itself comes first
	history *history
}

// A Part is a layer's plot, or something drawn on it, in a style of its own.
type Part struct {
	Style drawing.Style
	// Function is sampled by the part besides the layer's own.
	Function Function
	// Thin says that the part has no surface, so that a surface's style passes it by.
	Thin bool
	// Lined says that the part is curves, which can be oriented or made tubes.
	Lined bool
	// Origin is the call that made the part, if the host has said.
	Origin any

	// draw samples the part, given the layer's job and the plot's drawing.
	draw func(*job, *drawing.Drawing) (*drawing.Drawing, error)
	// above says that draw takes the job's function for a height above (x, y).
	above bool
	// fills says that the part is spread over the whole of the axes, wherever a window puts them.
	fills bool
	// leads says that the part needs no plot, and that the plot's default ranges follow it.
	leads bool
	// placed says that the part is drawn where matrix, which is the layer's at the time, has put the plot.
	placed bool
	matrix geom.Matrix
	// counts are those of the cells of a Riemann sum.
	counts []int
	// derived says that draw calls no function.
	derived bool
	sampled *lazy.Value[*drawing.Drawing]
}

// NewLayer returns a layer with nothing drawn on its plot.
func NewLayer(r *Recipe) *Layer {
	alone := []*Layer{{Recipe: r, history: new(history), parts: []*Part{{Style: r.style, sampled: new(lazy.Value[*drawing.Drawing])}}}}
	seatCategories(alone)
	return alone[0]
}

// Copy returns a layer that can be changed.
func (l *Layer) Copy() *Layer { return new(*l) }

// Add draws a part on the plot, and returns its index.
func (l *Layer) Add(p Part) int {
	if p.placed {
		p.matrix = l.Matrix
	}
	p.sampled = new(lazy.Value[*drawing.Drawing])
	l.parts = append(slices.Clip(l.parts), &p)
	if !p.derived && l.CallsGo() && !l.steady() {
		l.Resample() // so that the parts never show two states of one function
	} else if p.leads {
		l.forget(func(_ int, p *Part) bool { return !p.leads })
	}
	return len(l.parts) - 1
}

// Focus widens the default ranges, if they would leave a point out or on their edge.
func (l *Layer) Focus(coordinates ...float64) {
	const edge, farthest = 2.8, 1e100
	if !slices.Contains([]Subject{OfGraph, OfFlatGraph, OfLevel, OfFlatLevel}, l.Recipe.Subject) {
		return
	}
	for axis, at := range coordinates[:min(len(coordinates), l.Recipe.Dimensions())] {
		if size := math.Abs(at); size > edge && size < farthest && !l.limits()[axis].Set {
			l.focus[axis] = l.focus[axis].Union(scale.Between(at-size/2, at+size/2))
			l.Resample()
		}
	}
}

// Part returns one of the parts, of which the plot is the first.
func (l *Layer) Part(i int) Part { return *l.parts[i] }

// Parts returns their number.
func (l *Layer) Parts() int { return len(l.parts) }

// edit changes a copy of one part, since other layers share them.
func (l *Layer) edit(part int, change func(*Part)) {
	l.parts = slices.Clone(l.parts)
	l.parts[part] = new(*l.parts[part])
	change(l.parts[part])
}

// Restyle changes the style of a part.
func (l *Layer) Restyle(part int, change func(*drawing.Style)) {
	before := l.shading()
	l.edit(part, func(p *Part) { change(&p.Style) })
	if l.shading() != before {
		l.Changed(ReadsFill) // as only graphs of functions do
	}
}

// Sign sets the origin of a part.
func (l *Layer) Sign(part int, origin any) {
	l.edit(part, func(p *Part) { p.Origin = origin })
}

// Resample forgets the layer's samples.
func (l *Layer) Resample() {
	l.history = new(history)
	l.forget(func(int, *Part) bool { return true })
}

// forget forgets the samples of the parts that are stale.
func (l *Layer) forget(stale func(i int, p *Part) bool) {
	l.parts = slices.Clone(l.parts)
	for i, p := range l.parts {
		if stale(i, p) {
			l.parts[i] = new(*p)
			l.parts[i].sampled = new(lazy.Value[*drawing.Drawing])
		}
	}
}

// Sampled reports whether the plot's samples are held.
func (l *Layer) Sampled() bool { return l.parts[0].sampled.Done() }

// Changed forgets the samples if they depend on a setting.
func (l *Layer) Changed(setting Inputs) {
	if l.Recipe.Reads&setting != 0 {
		l.Resample()
	}
}

// Transform moves the layer by m, after any earlier transform.
func (l *Layer) Transform(m geom.Matrix) {
	if l.Matrix != (geom.Matrix{}) {
		m = m.Mul(l.Matrix)
	}
	l.Matrix = m
	if l.colorBy.uses(curvatureName) {
		l.Resample()
	}
}

// anyFunction reports whether any function that the layer samples passes a test.
func (l *Layer) anyFunction(test func(Function) bool) bool {
	return test(l.Recipe.Function) || test(l.colorBy) || slices.ContainsFunc(l.where, test) ||
		slices.ContainsFunc(l.parts, func(p *Part) bool { return test(p.Function) })
}

// CallsGo reports whether the layer samples a Go function, which may not give the same values every time.
func (l *Layer) CallsGo() bool {
	return l.anyFunction(func(fn Function) bool { return fn.goFunc != nil })
}

// OnlyFormulas reports whether the layer is made from formulas, so that its samples can be taken again at will.
func (l *Layer) OnlyFormulas() bool { return l.Recipe.Function.parsed != nil && !l.CallsGo() }

// Let sets a name, and forgets the samples if a formula uses it.
func (l *Layer) Let(name string, value float64) {
	lets := map[string]float64{}
	maps.Copy(lets, l.lets)
	lets[name] = value
	l.lets = lets
	if l.anyFunction(func(fn Function) bool { return fn.uses(name) }) {
		l.Resample()
	}
}

// Draw returns the drawing of each part, and samples those that have not been.
func (l *Layer) Draw(ctx context.Context) (drawing.Layer, error) {
	out := drawing.Layer{Matrix: l.Matrix, Limits: l.cuts(), Parts: make([]drawing.Part, len(l.parts))}
	run := newSampling(ctx, l)
	for i, p := range l.parts {
		d, err := run.drawing(i)
		if err != nil {
			return drawing.Layer{}, err
		}
		if len(l.parts) > 1 {
			d = built(d) // for the parts that are fitted to it
		}
		out.Parts[i] = drawing.Part{Drawing: d, Style: p.Style}
	}
	return out, nil
}

// Sample is Draw for its mistake alone. It starts at the last part that is sampled, since those before it then are too.
func (l *Layer) Sample(ctx context.Context) error {
	from := len(l.parts) - 1
	for from > 0 && !l.parts[from].sampled.Done() {
		from--
	}
	run := newSampling(ctx, l)
	_, err := run.drawing(0)
	for i := max(from, 1); i < len(l.parts) && err == nil; i++ {
		_, err = run.drawing(i)
	}
	return err
}

// cuts returns where the layer is cut along x and y. Once it is moved, its domain no longer says where it is.
func (l *Layer) cuts() [2]scale.Span {
	cuts := [2]scale.Span{cmp.Or(l.window[0], l.X), cmp.Or(l.window[1], l.Y)}
	for i, setting := range [...]Inputs{ReadsX, ReadsY} {
		if l.Matrix != (geom.Matrix{}) && l.Recipe.Reads&setting != 0 {
			cuts[i] = scale.Span{}
		}
	}
	if l.Axis.Upright { // the solid reaches round to the other side
		cuts[0] = scale.Span{}
	}
	return cuts
}
