package sample

import (
	"context"

	"example.com/lib3d-kernel/lib3d/numeric"
)

// Graph samples z = f(x, y).
func Graph(ctx context.Context, f *numeric.Func, o Options) (*Surface, error) {
	return surfaceOf(ctx, source{Options: o, function: f}, 2)
}

// Modulus samples z = |f(x + iy)|, and gives the phase at each vertex. The outputs of f are the real and imaginary parts.
func Modulus(ctx context.Context, f *numeric.Func, o Options) (*Surface, error) {
	return surfaceOf(ctx, source{Options: o, function: f, complex: true}, 2)
}

// Parametric samples the surface whose x, y and z are the outputs of f(u, v). The mesh has texture coordinates.
func Parametric(ctx context.Context, f *numeric.Func, o Options) (*Surface, error) {
	return surfaceOf(ctx, source{Options: o, function: f, placed: true}, 0)
}

func surfaceOf(ctx context.Context, draft source, onAxes int) (*Surface, error) {
	s, err := newSource(draft, onAxes)
	if err != nil {
		return nil, err
	}
	return s.surface(ctx)
}

// The cells along each side of the first grid. Its lines pass through the whole numbers of the usual domains.
const (
	firstCells = 120
	mostCells  = 4 * firstCells
)

func (s *source) surface(ctx context.Context) (*Surface, error) {
	if err := s.checkSamples(); err != nil {
		return nil, err
	}
	v, err := s.surveySurface(ctx)
	if err != nil {
		return nil, err
	}
	if v.empty() {
		return nil, v.whyEmpty()
	}
	if !s.adaptive() && len(v.blemishes) == 0 && !v.aliasing && v.undefined == 0 && v.limits == unlimited() {
		surface := v.wholeGrid()
		surface.Findings = v.findings(report{})
		return surface, nil
	}
	for attempt := 0; ; attempt++ {
		m := newMesher(v)
		if err := m.refine(); err != nil {
			return nil, err
		}
		triangles, cells := m.cutCells()
		if attempt < 2 && v.learn(m.points) {
			v.samples /= 4
			continue
		}
		surface := m.assemble(triangles, cells)
		m.exhausted = m.exhausted || v.spent() || m.unresolved > 100
		surface.Findings = v.findings(m.report)
		return surface, v.failure()
	}
}

// surveySurface surveys the fixed grid, or else finer and finer ones while much of the surface is poorly shown:
// a node of a grid costs far less than a vertex that is added alone.
func (s *source) surveySurface(ctx context.Context) (*survey, error) {
	if !s.adaptive() {
		return newSurvey(ctx, s, s.Samples[0], s.Samples[1])
	}
	for cells := firstCells; ; {
		v, err := newSurvey(ctx, s, cells+1, cells+1)
		switch {
		case err != nil || cells >= mostCells-firstCells/4:
			return v, err
		case v.aliasing:
			cells = 2*cells - 2 // out of step with the last
		case v.grid.nodes()-v.undefined < 100, !v.plain && len(v.curvedCells()) > cells*cells/6:
			cells *= 2
		default:
			return v, nil
		}
	}
}
