package lib3d

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"example.com/lib3d-kernel/lib3d/internal/compose"
	"example.com/lib3d-kernel/lib3d/internal/lazy"
	"example.com/lib3d-kernel/lib3d/internal/recipe"
	"example.com/lib3d-kernel/lib3d/internal/stage"
)

// A Figure is a picture in the making: layers of plots, their axes and a camera, or a gallery of other figures.
// It never changes, so it is safe to share. It samples its functions when it is first needed, and once.
// A nil *Figure is an empty one, to which layers can be added.
type Figure struct {
	err error

	layers []recipe.Layer
	newest partIndex
	space  stage.Space
	look   compose.Look
	camera compose.Camera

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
	f.layers = []recipe.Layer{recipe.NewLayer(r)}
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
		g.staged = new(lazy.Value[*stage.Stage])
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
		g.layers = slices.Clone(g.layers)
		g.staged = new(lazy.Value[*stage.Stage])
		g.err = change(g)
	})
}

// Add returns f with the layers of other figures. Each layer keeps its own domain and style;
// one with no X or Y takes those set on f. The title, axes and camera are those of the first figure that sets them.
func (f *Figure) Add(others ...*Figure) *Figure {
	return f.edit(func(g *Figure) error {
		var added []recipe.Layer
		for _, other := range others {
			switch {
			case other == nil:
				return errors.New("Add: the figure is nil")
			case other.err != nil:
				return other.err
			case other.panels != nil:
				return errors.New("Add: a Row or Gallery cannot be a layer; add to its figures first")
			case len(other.layers) > 0:
				g.newest = partIndex{len(g.layers) + len(added) + other.newest.layer, other.newest.part}
			}
			added = append(added, other.layers...)
			g.space = g.space.Or(other.space)
			g.look = g.look.Or(other.look)
			g.camera = g.camera.Or(other.camera)
		}
		g.layers = recipe.Join(g.layers, added, g.space.Z, g.space.Scales)
		return nil
	})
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
	return f.edit(func(g *Figure) error {
		if len(g.layers) == 0 {
			return errEmpty
		}
		change(&g.layers[g.newest.layer])
		return nil
	})
}

// newestReading returns the newest layer that reads a setting, or nil.
func (f *Figure) newestReading(setting recipe.Inputs) *recipe.Layer {
	return f.newestLayer(func(r *recipe.Recipe) bool { return r.Reads&setting != 0 })
}

func (f *Figure) newestLayer(suits func(*recipe.Recipe) bool) *recipe.Layer {
	for i := len(f.layers) - 1; i >= 0; i-- {
		if suits(f.layers[i].Recipe) {
			return &f.layers[i]
		}
	}
	return nil
}

// addPart draws a part on one of the layers, and makes it the newest.
func (f *Figure) addPart(layer int, p recipe.Part) {
	f.newest = partIndex{layer, f.layers[layer].Add(p)}
}
