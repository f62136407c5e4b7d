package recipe

import (
	"cmp"
	"errors"

	"example.com/lib3d-kernel/lib3d/internal/sample"
	"example.com/lib3d-kernel/lib3d/internal/scale"
)

// SetWindow has each layer's plot run over a window's ranges, along the axes on which it shares the range of the first.
// What is drawn on a plot stays where it was, unless it too is there to fill the axes.
func SetWindow(layers []*Layer, window [2]scale.Span) {
	for i := range layers {
		l := layers[i]
		for axis, own := range l.ownRanges() {
			measured := l.Fill != nil || l.Recipe.Reads&ReadsBins != 0
			if own == layers[0].ownRanges()[axis] && !(measured && axis == 0) {
				l.window[axis] = window[axis]
			}
		}
		l.forget(func(k int, p *Part) bool { return k == 0 && l.Recipe.Reads&(ReadsX|ReadsY) != 0 || p.fills })
	}
}

func (l *Layer) ownRanges() [2]scale.Span { return [2]scale.Span{l.X, l.Y} }

// windowed returns a job over the layer's window, if it has one.
func (l *Layer) windowed(j *job) *job {
	out := *j
	out.X = cmp.Or(l.window[0], j.X)
	out.Y = cmp.Or(l.window[1], j.Y)
	return &out
}

// looksPast reports whether a mistake says only that the layer's window has been moved off its plot.
func (l *Layer) looksPast(err error) bool {
	return l.window != [2]scale.Span{} && (errors.Is(err, sample.ErrUndefined) || errors.Is(err, sample.ErrNowhere))
}
