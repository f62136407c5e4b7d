package lib3d

import (
	"cmp"
	"slices"

	"example.com/lib3d-kernel/lib3d/host"
	"example.com/lib3d-kernel/lib3d/internal/axes"
)

// scales are the ranges that a figure finds for itself. The frames of an animation share theirs.
type scales struct {
	ranges [3]axes.Axis
	colors []span // for each piece
	shapes shapes
	titled bool
	panels []scales
}

func (f *Figure) scales() (scales, error) {
	if f == nil || f.panels == nil || f.err != nil {
		s, err := f.stage(host.Context())
		if err != nil {
			return scales{}, err
		}
		own := s.scales
		own.titled = f.look.title != ""
		return own, nil
	}
	all := scales{titled: f.look.title != "", panels: make([]scales, len(f.panels))}
	for i, panel := range f.panels {
		var err error
		if all.panels[i], err = panel.scales(); err != nil {
			return scales{}, err
		}
	}
	return all, nil
}

// union returns the scales that hold both. The zero value holds nothing.
func (s scales) union(t scales) scales {
	for i, a := range t.ranges {
		if own := &s.ranges[i]; s.colors == nil {
			*own = a
		} else if t.colors != nil && own.Log == a.Log {
			own.Lo, own.Hi = min(own.Lo, a.Lo), max(own.Hi, a.Hi)
		}
	}
	s.shapes, s.titled = s.shapes|t.shapes, s.titled || t.titled
	s.colors, s.panels = zipped(s.colors, t.colors, span.union), zipped(s.panels, t.panels, scales.union)
	return s
}

// zipped joins the elements of a and b in pairs, and keeps the rest of the longer.
func zipped[T any](a, b []T, join func(T, T) T) []T {
	out := slices.Clone(a)
	for i, element := range b {
		if i < len(out) {
			out[i] = join(out[i], element)
		} else {
			out = append(out, element)
		}
	}
	return out
}

// holding returns f with its ranges widened to s. It samples nothing.
func (f *Figure) holding(s scales) *Figure {
	if s.titled && f != nil && f.look.title == "" {
		f = f.Title(" ") // keeps the room that other frames' titles take
	}
	if f == nil || f.panels == nil {
		return f.editSpace(func(sp *space) { sp.held = &s })
	}
	g := f.clone()
	g.panels = slices.Clone(g.panels)
	for i := range min(len(g.panels), len(s.panels)) {
		g.panels[i] = g.panels[i].holding(s.panels[i])
		g.err = cmp.Or(g.err, g.panels[i].err)
	}
	return g
}
