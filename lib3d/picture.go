package lib3d

import (
	"cmp"
	"context"
	"fmt"
	"image"
	"image/color"
	"math"
	"slices"

	"example.com/lib3d-kernel/lib3d/geom"
	"example.com/lib3d-kernel/lib3d/host"
	"example.com/lib3d-kernel/lib3d/internal/axes"
	"example.com/lib3d-kernel/lib3d/internal/scene"
	"example.com/lib3d-kernel/lib3d/internal/text"
)

// A picture is a figure laid out for its camera and size.
type picture struct {
	scene  scene.Scene
	stages []*stage // for each view; a gallery's titles come last and have none
	titles []scene.View
	notes  []string
}

func (f *Figure) picture(ctx context.Context) (*picture, error) {
	if f == nil || f.laidOut == nil {
		return nil, errEmpty
	}
	return f.laidOut.get(ctx, func() (*picture, error) {
		p := &picture{scene: scene.Scene{Scale: f.look.resolution, Background: *cmp.Or(f.look.background, &white)}}
		p.scene.Width, p.scene.Height = f.DisplaySize()
		if err := f.checkPixels("Size").err; err != nil {
			return nil, err
		}
		err := p.add(ctx, f, image.Rect(0, 0, p.scene.Width, p.scene.Height))
		p.scene.Views = append(p.scene.Views, p.titles...)
		return p, err
	})
}

// scene returns the figure as primitives. It is shared, and must not be changed.
func (f *Figure) scene(ctx context.Context) (*scene.Scene, error) {
	p, err := f.picture(ctx)
	if err != nil {
		return nil, err
	}
	return &p.scene, nil
}

// add lays a figure out in a part of the picture.
func (p *picture) add(ctx context.Context, f *Figure, viewport image.Rectangle) error {
	if f.panels != nil && f.err == nil {
		return p.addGallery(ctx, f, viewport)
	}
	s, err := f.stage(ctx)
	if err != nil {
		return err
	}
	background := p.scene.Background
	if own := f.look.background; own != nil && own.A > 0 {
		background = *own
	}
	d := dresser{stage: s, Theme: themeFor(background, viewport), model: s.box.Model(), annotated: !f.look.bare}
	plot, err := f.plot(&d, viewport)
	if err != nil {
		return err
	}
	view, notes := plot.Layout()
	view.Viewport, view.Lighting, d.view = viewport, f.look.lighting(), &view
	if background != p.scene.Background {
		paper := scene.Rectangle(geom.Rect{Max: sizeOf(viewport)})
		paper.Fill = background
		view.Backdrop = slices.Insert(view.Backdrop, 0, paper)
	}
	for _, piece := range s.pieces {
		d.dress(piece)
	}
	p.scene.Views, p.stages = append(p.scene.Views, view), append(p.stages, s)
	p.notes = appendNew(p.notes, slices.Concat(s.notes, notes, missingGlyphs(view.Labels))...)
	if f.look.colorbar && !f.look.bare && len(plot.Keys) == 0 {
		p.notes = appendNew(p.notes, "there is no colour bar, since no layer has a colour map (Colormap gives one)")
	}
	return nil
}

func missingGlyphs(labels []scene.Label) (notes []string) {
	for _, label := range labels {
		if missing := text.Missing(label.Text); len(missing) > 0 {
			notes = append(notes, fmt.Sprintf("the font lacks %q, drawn as boxes", string(missing)))
		}
	}
	return notes
}

func sizeOf(r image.Rectangle) geom.Point { return geom.P(float64(r.Dx()), float64(r.Dy())) }

func themeFor(background color.NRGBA, viewport image.Rectangle) axes.Theme {
	return axes.NewTheme(background, sizeOf(viewport))
}

// plot gathers all that the layout depends on.
func (f *Figure) plot(d *dresser, viewport image.Rectangle) (axes.Plot, error) {
	camera, err := f.aim(d.stage)
	plot := axes.Plot{
		Box: d.box, Theme: d.Theme, Size: sizeOf(viewport), Style: f.axesStyle(),
		Camera: camera, Zoom: cmp.Or(f.camera.zoom, 1), Steady: f.camera.steady,
	}
	for i := range plot.Axes {
		name := cmp.Or(f.layers[0].recipe.axisNames[i], "xyz"[i:i+1])
		plot.Axes[i].Name = *cmp.Or(f.look.axisNames[i], &name)
	}
	if !f.look.bare {
		plot.Title, plot.Keys = f.look.title, d.keys(f.look.colorbar, plot.Axes[2].Name)
		plot.Legend, plot.Annotations, plot.Obstacles = d.legend(), d.annotations(), d.obstacles()
	}
	return plot, err
}

// Project returns the pixel, counted from the top left of the picture at its DisplaySize, on which a point in
// data units lands. It returns NaNs for a point behind the camera and for a figure with a mistake.
// In a gallery, the point is one of the first figure's.
func (f *Figure) Project(x, y, z float64) (px, py float64) {
	if p, err := f.picture(host.Context()); err == nil {
		view, s := &p.scene.Views[0], p.stages[0]
		projection := view.Camera.Projection(s.box.Model())
		if at, ok := projection.Project(s.toPlot(geom.V(x, y, z))); ok {
			return at.X + float64(view.Viewport.Min.X), at.Y + float64(view.Viewport.Min.Y)
		}
	}
	return math.NaN(), math.NaN()
}

// Pick undoes Project: it returns the nearest point of a surface under a pixel, or else the nearest
// marker or point of a curve within a few pixels. If there is none, ok is false.
func (f *Figure) Pick(px, py float64) (x, y, z float64, ok bool) {
	p, err := f.picture(host.Context())
	if err != nil {
		return 0, 0, 0, false
	}
	for i, s := range p.stages {
		view := &p.scene.Views[i]
		pixel := geom.P(px-float64(view.Viewport.Min.X), py-float64(view.Viewport.Min.Y))
		if !(geom.Rect{Max: sizeOf(view.Viewport)}).Contains(pixel) {
			continue
		}
		point, surface := view.Pick(pixel)
		if ok = surface >= 0; !ok {
			point, ok = s.nearestPoint(view.Camera, pixel)
		}
		if ok {
			point = s.toData(point)
			return point.X, point.Y, point.Z, true
		}
	}
	return 0, 0, 0, false
}

func (s *stage) nearestPoint(camera scene.Camera, pixel geom.Point) (nearest geom.Vector, found bool) {
	projection, reach := camera.Projection(s.box.Model()), 8.0
	visit := func(points ...geom.Vector) {
		for _, point := range points {
			if at, ok := projection.Project(point); ok && at.Distance(pixel) < reach {
				nearest, found, reach = point, true, at.Distance(pixel)
			}
		}
	}
	for _, p := range s.pieces {
		p.eachRun(visit)
		visit(p.ruled...)
	}
	return nearest, found
}
