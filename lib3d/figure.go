package lib3d

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"sync/atomic"

	"example.com/lib3d-kernel/lib3d/internal/compose"
	"example.com/lib3d-kernel/lib3d/internal/lazy"
	"example.com/lib3d-kernel/lib3d/internal/list"
	"example.com/lib3d-kernel/lib3d/internal/recipe"
	"example.com/lib3d-kernel/lib3d/internal/stage"
)

// A Figure is a picture in the making: layers of plots, their axes and a camera, or a gallery of other figures.
// It never changes, so it is safe to share. It samples its functions when it is first needed, and once.
// A nil *Figure is an empty one, to which layers can be added.
type Figure struct {
	err error

	layers []*recipe.Layer
	// Building a figure in a loop takes linear time, since Add grows layers into the tail,
	// and Settle passes over those that it has found sampled and free of mistakes.
	tail    *list.Tail[*recipe.Layer]
	settled *atomic.Int64
	newest  partIndex
	space   stage.Space
	look    compose.Look
	camera  compose.Camera

	panels  []*Figure
	columns int

	staged  *lazy.Value[*stage.Stage]     // shared by figures that differ only in look and camera
	laidOut *lazy.Value[*compose.Picture] // never shared
}

// A partIndex finds a part in a figure.
type partIndex struct{ layer, part int }

var errEmpty = errors.New("the figure is empty: start with a constructor such as lib3d.Plot")

func newFigure(r *recipe.Recipe) *Figure { return figureOf(r, r.Function.Err) }

// figureOf returns the figure of a recipe, or of the mistake that kept it from being made.
func figureOf(r *recipe.Recipe, err error) *Figure {
	if err != nil {
		return failed(err)
	}
	f := (*Figure)(nil).clone()
	f.layers = []*recipe.Layer{recipe.NewLayer(r)}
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
	g.laidOut = new(lazy.Value[*compose.Picture])
	if g.staged == nil {
		g.restage(0)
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
		g.layers = list.Map(g.layers, (*recipe.Layer).Copy)
		g.restage(0)
		g.err = change(g)
	})
}

// restage forgets the stage, and what was known of the layers from the one that has changed on.
func (f *Figure) restage(changed int) {
	f.staged = new(lazy.Value[*stage.Stage])
	settled := new(atomic.Int64)
	if changed > 0 {
		settled.Store(min(f.settled.Load(), int64(changed)))
	}
	f.settled = settled
}

// Add returns f with the layers of other figures. Each layer keeps its own domain and style;
// one with no X or Y takes those set on f. The title, axes and camera are those of the first figure that sets them.
func (f *Figure) Add(others ...*Figure) *Figure {
	return f.adjust(func(g *Figure) { g.err = g.add(others) })
}

// add does not copy the earlier layers unless it must change them, so that adding in a loop takes linear time.
func (f *Figure) add(others []*Figure) error {
	before := recipe.Axes{Z: f.space.Z, Scales: f.space.Scales}
	var added []*recipe.Layer
	for _, other := range others {
		switch {
		case other == nil:
			return errors.New("Add: the figure is nil")
		case other.err != nil:
			return other.err
		case other.panels != nil:
			return errors.New("Add: a Row or Gallery cannot be a layer; add to its figures first")
		case len(other.layers) > 0:
			f.newest = partIndex{len(f.layers) + len(added) + other.newest.layer, other.newest.part}
		}
		added = append(added, list.Map(other.layers, (*recipe.Layer).Copy)...)
		f.space = f.space.Or(other.space)
		f.look = f.look.Or(other.look)
		f.camera = f.camera.Or(other.camera)
	}
	layers, tail := f.tail.Append(f.layers, added...)
	layers, changed := recipe.Join(layers, len(f.layers), before, recipe.Axes{Z: f.space.Z, Scales: f.space.Scales})
	f.layers, f.tail = layers, tail
	f.restage(changed)
	return nil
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
		names = append(names, l.Recipe.Name)
	}
	const listed = 4
	if len(names) > listed {
		names = append(names[:listed], fmt.Sprintf("and %d more", len(names)-listed))
	}
	if f.look.Title != "" {
		return f.look.Title + " (" + strings.Join(names, "; ") + ")"
	}
	return strings.Join(names, "; ")
}

// editLayer changes the newest layer.
func (f *Figure) editLayer(change func(*recipe.Layer)) *Figure {
	return f.editNewest(func(l *recipe.Layer, _ int) { change(l) })
}

// editNewest changes the newest layer, given the index of its newest part. It copies no other.
func (f *Figure) editNewest(change func(l *recipe.Layer, part int)) *Figure {
	return f.adjust(func(g *Figure) {
		if len(g.layers) == 0 {
			g.err = errEmpty
			return
		}
		i := g.newest.layer
		g.layers = slices.Clone(g.layers)
		g.layers[i] = g.layers[i].Copy()
		g.restage(i)
		change(g.layers[i], g.newest.part)
	})
}

// newestReading returns the newest layer that reads a setting, or nil.
func (f *Figure) newestReading(setting recipe.Inputs) *recipe.Layer {
	return f.newestLayer(func(r *recipe.Recipe) bool { return r.Reads&setting != 0 })
}

func (f *Figure) newestLayer(suits func(*recipe.Recipe) bool) *recipe.Layer {
	for i := len(f.layers) - 1; i >= 0; i-- {
		if suits(f.layers[i].Recipe) {
			return f.layers[i]
		}
	}
	return nil
}

// addPart draws a part on one of the layers, and makes it the newest.
func (f *Figure) addPart(layer int, p recipe.Part) {
	f.newest = partIndex{layer, f.layers[layer].Add(p)}
}
