// Package compose turns stages into a scene: it aims the camera, has the axes laid out, and dresses each
// piece as surfaces, lines and markers in the theme of its panel. It samples nothing and knows no plot types.
package compose

import (
	"cmp"
	"fmt"
	"image"
	"slices"
	"strings"

	"example.com/lib3d-kernel/lib3d/geom"
	"example.com/lib3d-kernel/lib3d/internal/axes"
	"example.com/lib3d-kernel/lib3d/internal/list"
	"example.com/lib3d-kernel/lib3d/internal/scale"
	"example.com/lib3d-kernel/lib3d/internal/scene"
	"example.com/lib3d-kernel/lib3d/internal/stage"
	"example.com/lib3d-kernel/lib3d/internal/text"
)

// A Panel is one figure, or a gallery of panels.
type Panel struct {
	Stage  *stage.Stage // nil in a gallery
	Camera Camera
	Look   Look

	Panels  []Panel
	Columns int
}

// A Picture is a panel laid out for its cameras and size. Nothing changes it once it is made.
type Picture struct {
	Scene  scene.Scene
	Stages []*stage.Stage // for each view; a gallery's titles come last and have none
	Boxes  []scale.Box    // for each stage, with the sides that the layout gave it
	Notes  []string

	titles []scene.View
	// The size of text that was asked for, and the least that is legible on paper, in pixels. Either may be 0.
	textSize, leastTextSize float64
}

// New lays a panel out on a picture of the given size.
func New(panel Panel, width, height int) (*Picture, error) {
	look := panel.Look
	p := &Picture{Scene: scene.Scene{Width: width, Height: height, Scale: look.Resolution, PrintWidth: look.PrintWidth, Background: look.Paper()}}
	if err := p.sizeText(look); err != nil {
		return nil, err
	}
	if err := p.add(panel, image.Rect(0, 0, width, height)); err != nil {
		return nil, err
	}
	p.Scene.Views = append(p.Scene.Views, p.titles...)
	return p, nil
}

// add lays a panel out in a part of the picture.
func (p *Picture) add(panel Panel, viewport image.Rectangle) error {
	if panel.Stage == nil {
		return p.addGallery(panel, viewport)
	}
	background := p.Scene.Background
	if own := panel.Look.Background; own != nil && own.A > 0 {
		background = *own
	}
	d := newDresser(panel, p.theme(background, viewport))
	plot, err := d.plot(panel, viewport)
	if err != nil {
		return err
	}
	if panel.Stage.Keyed() && !panel.Look.Bare && len(plot.Keys) == 0 {
		p.note("there is no colour bar, since no layer has a colour map (Colormap gives one)")
	}
	view, notes := plot.Layout()
	view.Viewport = viewport
	view.Lighting = panel.Look.lighting()
	if background != p.Scene.Background {
		paper := scene.Rectangle(geom.Rect{Max: sizeOf(viewport)})
		paper.Fill = background
		view.Backdrop = slices.Insert(view.Backdrop, 0, paper)
	}
	d.dress(&view, plot.Box)
	p.Boxes = append(p.Boxes, plot.Box)
	p.Scene.Views = append(p.Scene.Views, view)
	p.Stages = append(p.Stages, panel.Stage)
	p.note(panel.Stage.Notes...)
	p.note(notes...)
	p.noteMissingGlyphs(view.Labels)
	return nil
}

func (p *Picture) note(notes ...string) { p.Notes = list.AppendNew(p.Notes, notes...) }

func (p *Picture) noteMissingGlyphs(labels []scene.Label) {
	for _, label := range labels {
		if missing := text.Missing(label.Text); len(missing) > 0 {
			p.note(fmt.Sprintf("the font lacks %q, drawn as boxes", string(missing)))
		}
	}
}

func sizeOf(r image.Rectangle) geom.Point { return geom.P(float64(r.Dx()), float64(r.Dy())) }

// plot gathers all that the layout depends on.
func (d *dresser) plot(panel Panel, viewport image.Rectangle) (axes.Plot, error) {
	camera, err := panel.Camera.Aim(d.Stage)
	plot := axes.Plot{
		Box: d.Box, Theme: d.Theme, Size: sizeOf(viewport), Style: panel.style(),
		Camera: camera, Zoom: cmp.Or(panel.Camera.Zoom, 1), Steady: panel.Camera.Steady,
	}
	if d.flat {
		plot.Frame = axes.Flat
	}
	for i := range plot.Axes {
		name := strings.TrimSpace(cmp.Or(d.Pieces[0].AxisNames[i], "xyz"[i:i+1]))
		plot.Axes[i].Name = *cmp.Or(panel.Look.AxisNames[i], &name)
	}
	if !panel.Look.Bare {
		plot.Title = panel.Look.Title
		plot.Keys = d.keys(plot.Axes[2].Name)
		plot.Legend = d.legend()
		plot.Annotations = d.annotations()
		plot.Obstacles = d.obstacles(plot.Annotations)
		plot.Hides = newSight(d.Stage, camera).hides
	}
	return plot, err
}

// style returns the way in which the panel's axes are drawn.
func (p Panel) style() axes.Style {
	switch {
	case p.Look.Bare || p.Look.NoAxes:
		return axes.None
	case p.Stage.AtOrigin():
		return axes.AtOrigin
	}
	return axes.Ruled
}
