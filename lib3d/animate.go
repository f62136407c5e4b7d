package lib3d

import (
	"errors"
	"fmt"
	"reflect"
	"slices"

	"example.com/lib3d-kernel/lib3d/host"
	"example.com/lib3d-kernel/lib3d/internal/compose"
	"example.com/lib3d-kernel/lib3d/internal/list"
	"example.com/lib3d-kernel/lib3d/internal/movie"
	"example.com/lib3d-kernel/lib3d/internal/recipe"
)

const (
	// Animate keeps the samples of formulas up to keptFormulaBytes, and samples the rest again when it draws them.
	// Other frames cannot be made again without calling the user, so it keeps more of those.
	keptFormulaBytes = 32 << 20
	keptBytes        = 256 << 20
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

	shared framing
	angles compose.Angles
	turns  bool
	notes  tally
}

// A shot is what is kept of a frame.
type shot struct {
	// figure is nil if it must be asked for again.
	figure *Figure
	// unsampled tells that the figure is to stay without samples.
	unsampled bool
	framing   framing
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
	a.notes = r.notes
	return a
}

func (r *reel) add(i int) error {
	f := r.frame(i)
	own, err := f.framing()
	if err != nil {
		return frameError(i, err)
	}
	p, err := f.picture(host.Context())
	if err != nil {
		return err
	}
	size := 0
	var notes []string
	for _, s := range p.Stages {
		size += s.Bytes()
		notes = list.AppendNew(notes, s.Notes...)
	}
	r.notes.add(notes)
	var angles compose.Angles
	angles.Azimuth, angles.Elevation = f.Angles()
	if i == 0 {
		r.angles = angles
	}
	r.turns = r.turns || angles != r.angles
	kept := shot{framing: own}
	switch {
	case f.onlyFormulas() && r.bytes+size > keptFormulaBytes:
		kept.figure, kept.unsampled = f.unsampled(), true
	case r.bytes+size <= keptBytes || i == 0:
		kept.figure = f
		r.bytes += size
	}
	r.shots = append(r.shots, kept)
	r.shared = r.shared.union(own)
	return nil
}

func frameError(i int, err error) error { return fmt.Errorf("frame %d: %w", i+1, err) }

func (r *reel) figure(i int) (*Figure, error) {
	f := r.shots[i].figure
	if f == nil {
		f = r.frame(i)
		if own, err := f.framing(); err != nil {
			return nil, frameError(i, err)
		} else if !reflect.DeepEqual(own, r.shots[i].framing) {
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

// onlyFormulas reports whether sampling the figure again is sure to give the same.
func (f *Figure) onlyFormulas() bool {
	return !slices.ContainsFunc(f.panels, func(panel *Figure) bool { return !panel.onlyFormulas() }) &&
		!slices.ContainsFunc(f.layers, func(l *recipe.Layer) bool { return !l.OnlyFormulas() })
}

// unsampled returns a copy that shares no samples with f.
func (f *Figure) unsampled() *Figure {
	return f.edit(func(g *Figure) error {
		for i := range g.layers {
			g.layers[i].Resample()
		}
		return nil
	})
}
