package lib3d

import (
	"cmp"
	"context"
	"errors"
	"math"
	"slices"

	"example.com/lib3d-kernel/lib3d/geom"
	"example.com/lib3d-kernel/lib3d/host"
	"example.com/lib3d-kernel/lib3d/internal/axes"
)

// A stage is a figure's geometry, ready for any camera. It is in plot coordinates,
// which are data units except that a log axis holds log₁₀ z.
type stage struct {
	pieces    []*piece
	box       axes.Box
	logZ      bool
	hasMap    bool
	held      bool // its scales are those of a whole animation
	following bool // it is one of a series that a control steps through
	scales    scales
	notes     []string
}

// A piece is a part on the stage.
type piece struct {
	*drawing
	layer *layer
	part  part
	style style
	plot  *piece // the layer's plot, which may be this piece

	limits [3]span  // at which it was cut
	bounds geom.Box // of what is left
	paint  paint
	ruled  []geom.Vector // mesh lines, as broken polylines
	levels []level
}

func (f *Figure) stage(ctx context.Context) (*stage, error) {
	switch {
	case f != nil && f.err != nil:
		return nil, f.err
	case f == nil || len(f.layers) == 0:
		return nil, errEmpty
	}
	return f.staged.get(ctx, func() (*stage, error) {
		s := &stage{logZ: f.space.logZ, held: f.space.held != nil, following: host.Following()}
		if err := s.gather(ctx, f.layers); err != nil {
			return nil, err
		}
		if err := s.place(f.space); err != nil {
			return nil, err
		}
		if err := s.measure(f.space); err != nil {
			return nil, err
		}
		for _, p := range s.pieces {
			if err := cmp.Or(ctx.Err(), s.finish(p)); err != nil {
				return nil, err
			}
		}
		s.choosePaints(f.look.colorbar)
		return s, nil
	})
}

// gather samples the layers and transforms them.
func (s *stage) gather(ctx context.Context, layers []layer) error {
	for i := range layers {
		l := &layers[i]
		drawings, err := l.drawings(ctx)
		if err != nil {
			return err
		}
		first := len(s.pieces)
		for k, part := range l.parts {
			p := &piece{drawing: &drawing{trimmed: true}, layer: l, part: part, style: part.style}
			if part.derive == nil {
				p.drawing = drawings[k]
			}
			if p.style.texture != nil {
				p.drawing = p.draped()
			}
			if l.transformed() {
				p.drawing = p.transformed(l.matrix)
			}
			s.pieces = append(s.pieces, p)
			p.plot, s.hasMap = s.pieces[first], s.hasMap || p.isMap()
			s.note(p.notes...)
		}
	}
	return nil
}

func (s *stage) note(notes ...string) { s.notes = appendNew(s.notes, notes...) }

// appendNew appends the notes that the list lacks.
func appendNew(list []string, notes ...string) []string {
	for _, note := range notes {
		if !slices.Contains(list, note) {
			list = append(list, note)
		}
	}
	return list
}

// place takes each piece to plot coordinates and cuts it at its limits.
func (s *stage) place(sp space) error {
	for _, p := range s.pieces {
		p.limits = p.plot.findLimits(sp)
	}
	if s.logZ {
		if err := s.takeLogs(sp); err != nil {
			return err
		}
	}
	seen, lost := false, false
	for _, p := range s.pieces {
		marks := p.countDots()
		if !p.trimmed {
			p.drawing = p.clipped(limitsBox(p.limits))
		}
		if p != p.plot && p.countDots() < marks && !p.trimmed {
			s.note("a mark lies outside the axes and is not shown (X, Y and Z set their ranges)")
		}
		p.bounds = p.drawing.bounds()
		seen, lost = seen || !p.bounds.Empty(), lost || p == p.plot && p.bounds.Empty()
		if p == p.plot && p.bounds.Empty() && p.layer.where != nil {
			s.note("Where leaves nothing to draw here (for the curve of an equation, use Constraint)")
		}
	}
	if !seen {
		s.note("nothing lies within the axes (X, Y and Z set their ranges)")
	} else if lost {
		s.note("a layer has nothing within the axes (X, Y and Z set their ranges)")
	}
	return nil
}

// findLimits returns the user's ranges, and elsewhere the drawing's own.
// Once a layer is moved, its domain no longer says where it is.
func (p *piece) findLimits(sp space) [3]span {
	l := p.layer
	limits := [3]span{l.x, l.y, sp.z}
	for i, setting := range [...]inputs{readsX, readsY, 0} {
		if l.transformed() && l.recipe.reads&setting != 0 {
			limits[i] = span{}
		}
		limits[i] = cmp.Or(limits[i], p.extent[i])
	}
	return limits
}

func limitsBox(limits [3]span) (box geom.Box) {
	for i, limit := range limits {
		lo, hi := limit.or(math.Inf(-1), math.Inf(1))
		box.Min, box.Max = box.Min.WithComponent(i, lo), box.Max.WithComponent(i, hi)
	}
	return box
}

const noteLogs = "z ≤ 0 is left out of the log axis (LogZ)"

var errNoLogs = errors.New("LogZ: nothing in the figure has z > 0")

// takeLogs cuts the pieces off at a positive floor, and takes the logarithms of their heights and limits.
func (s *stage) takeLogs(sp space) error {
	if sp.z.set && sp.z.lo <= 0 {
		return errLogRange(sp.z)
	}
	floor := math.Inf(1)
	for _, p := range s.pieces {
		if p != p.plot {
			continue
		}
		least := p.leastPositiveZ()
		if p.drawing.bounds().Min.Z <= 0 {
			s.note(noteLogs)
			least /= 2 // so that the lowest bar still has a height
		}
		if limit := p.limits[2]; limit.set && limit.lo > 0 {
			least = limit.lo
		}
		floor = min(floor, least)
	}
	if math.IsInf(floor, 1) {
		return errNoLogs
	}
	for _, p := range s.pieces {
		p.drawing = p.clipped(limitsBox([3]span{2: {floor, math.Inf(1), true}})).logged()
		if z := &p.limits[2]; z.set {
			z.lo, z.hi = math.Log10(max(z.lo, floor)), math.Log10(max(z.hi, floor))
		}
	}
	return nil
}

// measure finds the ranges of the axes and the colours, and the box.
func (s *stage) measure(sp space) (err error) {
	if s.scales.ranges, err = sp.ranges(s.pieces); err != nil {
		return err
	}
	s.scales.colors = s.colorRanges()
	s.scales.shapes = shapesAmong(s.pieces)
	if sp.held != nil {
		s.scales = s.scales.union(*sp.held)
	}
	s.box = sp.box(s.scales, s.pieces)
	if sp.automatic() && s.scales.isNeedle() {
		s.note("the axes have different scales, since on one the plot would be a thin line (Equal gives one)")
	}
	return nil
}

// finish makes what depends on the box: trimmed and derived parts, mesh lines and level curves.
func (s *stage) finish(p *piece) (err error) {
	if p.part.derive != nil {
		if p.drawing, err = p.part.derive(p.plot, s); err != nil {
			return err
		}
	}
	if p.onFloor {
		p.drawing = p.mapped(func(v geom.Vector) geom.Vector { return geom.V(v.X, v.Y, s.box.Axes[2].Lo) })
	}
	if p.trimmed {
		p.drawing = p.clipped(s.box.Bounds())
		p.bounds = p.drawing.bounds()
	}
	if p.style.dashHidden && len(p.surfaces) > 0 && len(p.curves) == 0 && p.style.meshLines == [2]int{} && !p.style.contours.onSurface {
		p.style.rendering = hiddenLine
	}
	p.ruled, p.levels = s.rule(p), s.trace(p)
	return nil
}

func (s *stage) toPlot(p geom.Vector) geom.Vector {
	if s.logZ {
		p.Z = math.Log10(p.Z)
	}
	return p
}

func (s *stage) toData(p geom.Vector) geom.Vector {
	if s.logZ {
		p.Z = math.Pow(10, p.Z)
	}
	return p
}
