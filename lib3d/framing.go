package lib3d

import (
	"cmp"
	"slices"

	"example.com/lib3d-kernel/lib3d/host"
	"example.com/lib3d-kernel/lib3d/internal/compose"
	"example.com/lib3d-kernel/lib3d/internal/list"
	"example.com/lib3d-kernel/lib3d/internal/stage"
)

// A framing is what a figure finds for itself, and the frames of an animation share. The zero value holds nothing.
type framing struct {
	ranges stage.Ranges
	titled bool
	panels []framing
}

func (f *Figure) framing() (framing, error) {
	if f == nil {
		return framing{}, errEmpty
	}
	panel, err := f.panel(host.Context())
	if err != nil {
		return framing{}, err
	}
	return framingOf(panel), nil
}

func framingOf(panel compose.Panel) framing {
	own := framing{titled: panel.Look.Title != "", panels: list.Map(panel.Panels, framingOf)}
	if panel.Stage != nil {
		own.ranges = panel.Stage.Ranges
	}
	return own
}

// union returns the framing that holds both.
func (a framing) union(b framing) framing {
	return framing{
		ranges: a.ranges.Union(b.ranges),
		titled: a.titled || b.titled,
		panels: list.Zip(a.panels, b.panels, framing.union),
	}
}

// holding returns f with its ranges widened to s. It samples nothing.
func (f *Figure) holding(s framing) *Figure {
	if s.titled && f != nil && f.look.Title == "" {
		f = f.Title(" ") // keeps the room that other frames' titles take
	}
	if f == nil || f.panels == nil {
		return f.editSpace(func(sp *stage.Space) { sp.Held = &s.ranges })
	}
	g := f.clone()
	g.panels = slices.Clone(g.panels)
	for i := range min(len(g.panels), len(s.panels)) {
		g.panels[i] = g.panels[i].holding(s.panels[i])
		g.err = cmp.Or(g.err, g.panels[i].err)
	}
	return g
}
