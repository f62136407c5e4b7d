package lib3d

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"example.com/lib3d-kernel/lib3d/host"
	"example.com/lib3d-kernel/lib3d/numeric"
)

// A Figure is a picture in the making: layers of plots, their axes and a camera, or a gallery of other figures.
// It never changes, so it is safe to share. It samples its functions when it is first needed, and once.
// A nil *Figure is an empty one, to which layers can be added.
type Figure struct {
	err error

	layers []layer
	newest partIndex
	space  space
	look   look
	camera camera

	panels  []*Figure
	columns int

	staged  *lazy[*stage]   // shared by figures that differ only in look and camera
	laidOut *lazy[*picture] // never shared
}

// A partIndex finds a part in a figure.
type partIndex struct{ layer, part int }

func newFigure(r *recipe) *Figure {
	if r.function.err != nil {
		return failed(r.function.err)
	}
	f := (*Figure)(nil).clone()
	f.layers = []layer{{recipe: r, parts: []part{{}}, sampled: new(lazy[[]*drawing])}}
	return f
}

func failed(err error) *Figure { return (*Figure)(nil).fail(err) }

// fail returns f carrying err, unless it carries an earlier mistake.
func (f *Figure) fail(err error) *Figure {
	g := f.clone()
	g.err = cmp.Or(g.err, err)
	return g
}

func (f *Figure) failf(format string, args ...any) *Figure {
	return f.fail(fmt.Errorf(format, args...))
}

// clone returns a copy that shares the samples and the stage.
func (f *Figure) clone() *Figure {
	var g Figure
	if f != nil {
		g = *f
	}
	g.laidOut = new(lazy[*picture])
	if g.staged == nil {
		g.staged = new(lazy[*stage])
	}
	return &g
}

// adjust returns a copy with another look or camera. In a gallery it changes every panel.
func (f *Figure) adjust(change func(*Figure)) *Figure {
	g := f.clone()
	switch {
	case g.err != nil:
	case g.panels == nil:
		change(g)
	default:
		g.panels = slices.Clone(g.panels)
		for i, panel := range g.panels {
			g.panels[i] = panel.adjust(change)
			g.err = cmp.Or(g.err, g.panels[i].err)
		}
	}
	return g
}

// edit returns a copy with other layers or another space, which must be staged anew.
func (f *Figure) edit(change func(*Figure) error) *Figure {
	return f.adjust(func(g *Figure) {
		g.layers, g.staged = slices.Clone(g.layers), new(lazy[*stage])
		g.err = change(g)
	})
}

// Add returns f with the layers of other figures. Each layer keeps its own domain and style.
// The title, axes and camera are those of the first figure that sets them.
func (f *Figure) Add(others ...*Figure) *Figure {
	return f.edit(func(g *Figure) error {
		for _, other := range others {
			switch {
			case other == nil:
				return errors.New("Add: the figure is nil")
			case other.err != nil:
				return other.err
			case other.panels != nil:
				return errors.New("Add: a Row or Gallery cannot be a layer; add to its figures first")
			case len(other.layers) > 0:
				g.newest = partIndex{len(g.layers) + other.newest.layer, other.newest.part}
			}
			g.layers = append(g.layers, other.layers...)
			g.space, g.look, g.camera = g.space.or(other.space), g.look.or(other.look), g.camera.or(other.camera)
		}
		shareLets(g.layers)
		for i := range g.layers {
			g.layers[i].adopt(g.space)
		}
		return nil
	})
}

// Err returns the figure's first mistake, which is what would keep it from being shown.
// It samples the figure if that has not been done.
func (f *Figure) Err() error {
	_, err := f.picture(host.Context())
	return err
}

// Settle samples the figure now, so that it shows its functions as they are at this moment, and returns its
// first mistake. Unlike Err, it forgives an empty figure and a formula whose free name waits for Let.
func (f *Figure) Settle() error {
	if f == nil {
		return nil
	}
	if f.err != nil {
		return f.err
	}
	for _, panel := range f.panels {
		if err := panel.Settle(); err != nil {
			return err
		}
	}
	// A loop that adds layers settles each figure on the way, and must not stage them all again each time.
	const stagedEarly = 8
	ctx, whole := host.Context(), len(f.layers) > 0 && len(f.layers) <= stagedEarly
	for i := range f.layers {
		if _, err := f.layers[i].drawings(ctx); errors.Is(err, numeric.ErrUnset) {
			whole = false
		} else if err != nil {
			return err
		}
	}
	if !whole {
		return nil
	}
	s, err := f.stage(ctx)
	if err == nil {
		_, err = f.aim(s)
	}
	return err
}

// eachStage visits the stage of the figure, or of each of its panels.
func (f *Figure) eachStage(ctx context.Context, visit func(*stage)) error {
	p, err := f.picture(ctx)
	if err != nil {
		return err
	}
	for _, s := range p.stages {
		visit(s)
	}
	return nil
}

// Notes says what was cut, dropped or capped to draw the figure, and how to switch that off.
func (f *Figure) Notes() []string {
	p, err := f.picture(host.Context())
	if err != nil {
		return nil
	}
	return slices.Clone(p.notes)
}

// String describes the figure in one line. It samples nothing.
func (f *Figure) String() string {
	if f != nil && f.err != nil {
		cause, _, _ := strings.Cut(f.err.Error(), "\n")
		return "Figure with a mistake: " + cause
	}
	width, height := f.DisplaySize()
	return strings.Join(strings.Fields(fmt.Sprintf("Figure %d × %d: %s", width, height, f.contents())), " ")
}

// description is String with what only sampling can tell.
func (f *Figure) description() string {
	if sum := f.RiemannSum(); !math.IsNaN(sum) {
		return fmt.Sprintf("%s; Riemann sum %.10g", f, sum)
	}
	return f.String()
}

func (f *Figure) contents() string {
	if f == nil || len(f.layers)+len(f.panels) == 0 {
		return "empty"
	}
	var names []string
	for _, panel := range f.panels {
		names = append(names, panel.contents())
	}
	for _, l := range f.layers {
		names = append(names, l.recipe.name)
	}
	const listed = 4
	if len(names) > listed {
		names = append(names[:listed], fmt.Sprintf("and %d more", len(names)-listed))
	}
	if f.look.title != "" {
		return f.look.title + " (" + strings.Join(names, "; ") + ")"
	}
	return strings.Join(names, "; ")
}

// finite reports whether no value is NaN or infinite.
func finite(values ...float64) bool {
	return !slices.ContainsFunc(values, func(v float64) bool { return v-v != 0 })
}
