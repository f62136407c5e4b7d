package recipe

import (
	"context"
	"slices"
	"sync"

	"example.com/lib3d-kernel/lib3d/host"
	"example.com/lib3d-kernel/lib3d/internal/drawing"
	"example.com/lib3d-kernel/lib3d/internal/scale"
)

// A sampling is one pass over a layer's parts. It makes their jobs only if some part needs them.
type sampling struct {
	*Layer
	ctx   context.Context
	job   func() (*job, error)
	above *job // whose function is the height of the plot
}

func newSampling(ctx context.Context, l *Layer) *sampling {
	return &sampling{Layer: l, ctx: ctx, job: sync.OnceValues(func() (*job, error) { return l.newJob(ctx) })}
}

// drawing returns that of a part, and samples it if that has not been done.
func (s *sampling) drawing(part int) (*drawing.Drawing, error) {
	p := s.parts[part]
	d, err := p.sampled.Get(s.ctx, func() (*drawing.Drawing, error) {
		if part == 0 {
			return s.plot()
		}
		if p.leads {
			return s.part(*p, nil)
		}
		plot, err := s.drawing(0)
		if err != nil {
			return nil, err
		}
		return s.part(*p, built(plot))
	})
	if err != nil {
		return nil, host.Blame(err, p.Origin)
	}
	return d, nil
}

func (l *Layer) newJob(ctx context.Context) (*job, error) {
	if err := l.Scales.Check(l.limits()); err != nil {
		return nil, err
	}
	function, err := l.Recipe.Function.compile(l.lets)
	if err != nil {
		return nil, err
	}
	if l.Recipe.Function.goFunc != nil {
		l.history.see(function)
	}
	where, err := allOf(l.where, l.lets)
	return &job{Settings: l.Settings, shading: l.shading(), ctx: ctx, recipe: l.Recipe, function: function, where: where, repeatable: l.OnlyFormulas() && l.where == nil && l.colorBy.Variables == nil}, err
}

// plot runs the recipe, and applies Where and ColorBy to what it draws.
func (s *sampling) plot() (*drawing.Drawing, error) {
	j, err := s.jobFor(Part{}, nil)
	if err != nil {
		return nil, err
	}
	drawn, err := s.Recipe.draw(s.windowed(j))
	if s.looksPast(err) {
		drawn, err = new(drawing.Drawing), nil
	}
	if err != nil {
		return nil, err
	}
	plot := drawn.Copy()
	plot.Hints = plot.Hints.Or(s.Recipe.Hints)
	if j.names != nil {
		plot.Scales[0] = scale.Scale{Marks: scale.Named, Names: j.names}
	}
	plot.Notes = slices.Concat(s.Recipe.notes, plot.Notes)
	if j.where != nil {
		plot.IfEmpty = "Where leaves nothing to draw here (for the curve of an equation, use Constraint)"
	}
	if j.where != nil || s.colorBy.Variables != nil {
		plot = built(plot)
	}
	plot = plot.Finished()
	if s.Recipe.Reads&ReadsWhere == 0 && (j.where != nil || s.tooCoarseToColor(plot)) {
		plot, err = j.restricted(plot)
		if err != nil {
			return nil, err
		}
	}
	return s.colored(j, plot)
}

// part draws something on the plot.
func (s *sampling) part(p Part, plot *drawing.Drawing) (*drawing.Drawing, error) {
	j, err := s.jobFor(p, plot)
	if err != nil {
		return nil, err
	}
	j.other, err = p.Function.compile(s.lets)
	if err != nil {
		return nil, err
	}
	if p.fills {
		j = s.windowed(j)
	}
	d, err := j.drawPlaced(p, plot)
	if err != nil {
		return nil, err
	}
	return d.Finished(), nil
}

func (s *sampling) jobFor(p Part, plot *drawing.Drawing) (*job, error) {
	j, err := s.job()
	if err == nil && !p.leads {
		j, err = s.following(j)
	}
	if err != nil || !p.above || s.Recipe.Subject == OfGraph || s.Recipe.polar && p.counts != nil {
		return j, err
	}
	if plot.Flat {
		return j.asPlane(plot), nil
	}
	if s.above == nil {
		s.above, err = j.asGraph(plot)
	}
	return s.above, err
}
