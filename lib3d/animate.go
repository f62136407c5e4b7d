package lib3d

import (
	"errors"
	"fmt"
	"reflect"
	"slices"

	"example.com/lib3d-kernel/lib3d/geom"
	"example.com/lib3d-kernel/lib3d/host"
	"example.com/lib3d-kernel/lib3d/internal/movie"
)

const (
	// Animate keeps the samples of formulas up to keptFormulaBytes, and samples the rest again when it draws them.
	// Other frames cannot be made again without calling the user, so it keeps more of those.
	keptFormulaBytes = 32 << 20
	keptBytes        = 256 << 20
	// maxFrameNotes bounds the notes from frames after the first, which often differ only in a number.
	maxFrameNotes = 3
)

// Animate returns an animation of up to 10,000 figures, in which frame i is frame(i/frames): t runs over [0, 1).
// All frames share the axes, colour scales and framing that hold them all.
//
// The function is called now, once for each frame, in order. If the frames hold more than 256 MB of data or of samples
// of Go functions, it is called again for the later ones when they are drawn, and must then give the same figures.
func Animate(frames int, frame func(t float64) *Figure) *Animation {
	if frame == nil {
		return &Animation{err: errors.New("Animate: the function is nil")}
	}
	return steadyAnimation(frames, func(i int) *Figure { return frame(float64(i) / float64(frames)) })
}

// A reel is what a first pass over the frames of an animation has learnt.
type reel struct {
	frame func(i int) *Figure
	shots []shot
	bytes int

	shared scales
	angles [2]float64
	turns  bool
	notes  []string
}

// A shot is what is kept of a frame.
type shot struct {
	// figure is nil if it must be asked for again.
	figure *Figure
	// unsampled tells that the figure is to stay without samples.
	unsampled bool
	scales    scales
}

func steadyAnimation(n int, frame func(i int) *Figure) *Animation {
	r := &reel{frame: frame}
	if err := (movie.Movie{Frames: n}).Check(); err != nil {
		return &Animation{err: err}
	}
	if err := movie.Each(host.Context(), "Sampling frames", n, r.add); err != nil {
		return &Animation{err: err}
	}
	a := figureAnimation(n, r.figure)
	a.notes = r.notes[:min(len(r.notes), maxFrameNotes)]
	return a
}

func (r *reel) add(i int) error {
	f := r.frame(i)
	own, err := f.scales()
	if err != nil {
		return frameError(i, err)
	}
	size := 0
	err = f.eachStage(host.Context(), func(s *stage) {
		size += s.bytes()
		if len(r.notes) < maxFrameNotes {
			r.notes = appendNew(r.notes, s.notes...)
		}
	})
	var angles [2]float64
	if angles[0], angles[1] = f.Angles(); i == 0 {
		r.angles = angles
	}
	r.turns = r.turns || angles != r.angles
	kept := shot{scales: own}
	switch {
	case f.onlyFormulas() && r.bytes+size > keptFormulaBytes:
		kept.figure, kept.unsampled = f.unsampled(), true
	case r.bytes+size <= keptBytes || i == 0:
		kept.figure, r.bytes = f, r.bytes+size
	}
	r.shots, r.shared = append(r.shots, kept), r.shared.union(own)
	return err
}

func frameError(i int, err error) error { return fmt.Errorf("frame %d: %w", i+1, err) }

func (r *reel) figure(i int) (*Figure, error) {
	f := r.shots[i].figure
	if f == nil {
		f = r.frame(i)
		if own, err := f.scales(); err != nil {
			return nil, frameError(i, err)
		} else if !reflect.DeepEqual(own, r.shots[i].scales) {
			return nil, frameError(i, errors.New("the frames hold over 256 MB, so Animate called its function again, and got another figure: "+
				"make it depend only on t, or use fewer frames or samples"))
		}
	} else if r.shots[i].unsampled {
		f = f.unsampled()
	}
	if r.turns {
		f = f.Steady()
	}
	return f.holding(r.shared), nil
}

// bytes returns about the memory that the stage's geometry takes.
func (s *stage) bytes() (n int) {
	const perVector, perTriangle = 24, 12
	for _, p := range s.pieces {
		for _, surface := range p.surfaces {
			n += perVector*(len(surface.mesh.Positions)+len(surface.mesh.Normals)) + perTriangle*len(surface.mesh.Triangles)
		}
		p.eachRun(func(points ...geom.Vector) { n += perVector * len(points) })
		n += perVector * len(p.ruled)
	}
	return n
}

// onlyFormulas reports whether sampling the figure again is sure to give the same.
func (f *Figure) onlyFormulas() bool {
	return !slices.ContainsFunc(f.panels, func(panel *Figure) bool { return !panel.onlyFormulas() }) &&
		!slices.ContainsFunc(f.layers, func(l layer) bool { return l.recipe.function.parsed == nil || l.callsGo() })
}

// unsampled returns a copy that shares no samples with f.
func (f *Figure) unsampled() *Figure {
	return f.edit(func(g *Figure) error {
		for i := range g.layers {
			g.layers[i].resample()
		}
		return nil
	})
}
