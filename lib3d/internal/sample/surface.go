package sample

import (
	"cmp"
	"context"

	"example.com/lib3d-kernel/lib3d/internal/parallel"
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
	if v.needsNoMore() {
		surface := v.wholeGrid()
		surface.Findings, surface.Contourer = v.findings(report{}), v.contourer()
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
		needles := m.needles()
		surface := m.assemble(triangles, cells)
		surface.Needles = needles
		m.exhausted = m.exhausted || v.spent() || m.unresolved > 100
		surface.Findings, surface.Contourer = v.findings(m.report), v.contourer()
		return surface, v.failure()
	}
}

// needsNoMore reports whether the grid is the surface.
func (v *survey) needsNoMore() bool {
	if v.limits != unlimited() {
		return false
	}
	if v.adaptive() {
		return v.calm && v.unsettled.count() == 0 && len(v.curved()) == 0
	}
	return v.continuous || v.scout == nil && len(v.blemishes) == 0 && !v.aliasing && v.undefined == 0
}

// surveySurface surveys the fixed grid, or else the one that suits the function.
func (s *source) surveySurface(ctx context.Context) (*survey, error) {
	if !s.adaptive() {
		return newSurvey(ctx, s, s.Samples[0], s.Samples[1])
	}
	first, err := s.firstSurvey(ctx)
	if err != nil {
		return nil, err
	}
	v, err := first.onIsland()
	if err != nil || v.noisy || v.empty() {
		return v, err
	}
	if !v.aliasing && (v.plain || v.isFineEnough()) {
		return v, nil
	}
	return v.regridded(v.plan())
}

// isFineEnough reports whether so few cells are curved that dividing them costs less than a finer grid.
func (v *survey) isFineEnough() bool { return len(v.curved()) < firstCells*firstCells/50 }

// firstSurvey has another core write out the derivatives that will be bounded, while it samples the grid.
func (s *source) firstSurvey(ctx context.Context) (v *survey, err error) {
	steps := []func(){func() { v, err = newSurvey(ctx, s, firstCells+1, firstCells+1) }}
	if c := s.scout(); c != nil && c.isShort() && parallel.Workers() > 1 {
		steps = append(steps, func() { s.shape.Prepare(numeric.Fourths, 2, 1) })
	}
	interrupt := parallel.For(ctx, len(steps), func(i int) { steps[i]() })
	return v, cmp.Or(err, interrupt)
}

// onIsland returns a survey that shows a function well though it is defined on little of the domain, or else v.
func (v *survey) onIsland() (island *survey, err error) {
	island = v
	if v.scout != nil && v.sparse() {
		if s := v.narrowed(); s != nil {
			island, err = v.again(newSurvey(v.ctx, s, firstCells+1, firstCells+1))
		}
	}
	for cells := 2 * firstCells; err == nil && v.scout == nil && cells <= mostCells && island.grid.nodes()-island.undefined < 100; cells *= 2 {
		island, err = newSurvey(v.ctx, v.source, cells+1, cells+1)
	}
	return island, err
}

func (v *survey) regridded(p plan) (*survey, error) {
	if p.tooFine != [2]bool{} && len(v.fenced) == 0 {
		s := *v.source
		s.banded = true
		g, err := s.bandGrid(v.ctx, p)
		if err != nil {
			return nil, err
		}
		return v.again(surveyOf(v.ctx, g))
	}
	if p.cells[0] <= v.grid.nu && p.cells[1] <= v.grid.nv {
		return v, v.failure()
	}
	next, err := newSurvey(v.ctx, v.source, p.cells[0]+1, p.cells[1]+1)
	if err == nil {
		next.overrun = p.overrun
	}
	if v.first != v {
		return v.again(next, err)
	}
	return next, err
}

// again returns a later survey, which cannot tell shares of the domain for itself.
func (v *survey) again(next *survey, err error) (*survey, error) {
	if err == nil {
		next.first = v.first
	}
	return next, err
}
