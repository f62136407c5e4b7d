package lib3d

import (
	"context"
	"errors"
	"image"
	"slices"

	"example.com/lib3d-kernel/lib3d/host"
	"example.com/lib3d-kernel/lib3d/internal/compose"
	"example.com/lib3d-kernel/lib3d/internal/drawing"
	"example.com/lib3d-kernel/lib3d/internal/raster"
	"example.com/lib3d-kernel/lib3d/internal/recipe"
	"example.com/lib3d-kernel/lib3d/internal/scene"
	"example.com/lib3d-kernel/lib3d/internal/stage"
	"example.com/lib3d-kernel/lib3d/numeric"
)

// This file takes a figure down the pipeline, one step a method. Each keeps its result.

// drawings samples the layers.
func (f *Figure) drawings(ctx context.Context) ([]drawing.Layer, error) {
	layers := make([]drawing.Layer, len(f.layers))
	for i := range f.layers {
		layer, err := f.layers[i].Draw(ctx)
		if err != nil {
			return nil, err
		}
		layers[i] = layer
	}
	return layers, nil
}

// stage brings the layers together on their axes.
func (f *Figure) stage(ctx context.Context) (*stage.Stage, error) {
	switch {
	case f != nil && f.err != nil:
		return nil, f.err
	case f == nil || len(f.layers) == 0:
		return nil, errEmpty
	}
	return f.staged.Get(ctx, func() (*stage.Stage, error) {
		layers, err := f.drawings(ctx)
		if err != nil {
			return nil, err
		}
		return stage.New(ctx, layers, f.space)
	})
}

// panel stages the figure, or each of a gallery's.
func (f *Figure) panel(ctx context.Context) (compose.Panel, error) {
	panel := compose.Panel{Camera: f.camera, Look: f.look, Columns: f.columns}
	if f.panels == nil || f.err != nil {
		s, err := f.stage(ctx)
		panel.Stage = s
		return panel, err
	}
	for _, figure := range f.panels {
		inner, err := figure.panel(ctx)
		if err != nil {
			return panel, err
		}
		panel.Panels = append(panel.Panels, inner)
	}
	return panel, nil
}

// picture lays the figure out for its camera and size.
func (f *Figure) picture(ctx context.Context) (*compose.Picture, error) {
	if f == nil || f.laidOut == nil {
		return nil, errEmpty
	}
	return f.laidOut.Get(ctx, func() (*compose.Picture, error) {
		if err := f.checkPixels("Size").err; err != nil {
			return nil, err
		}
		panel, err := f.panel(ctx)
		if err != nil {
			return nil, err
		}
		width, height := f.DisplaySize()
		return compose.New(panel, width, height)
	})
}

// scene returns the figure as primitives. It is shared, and must not be changed.
func (f *Figure) scene(ctx context.Context) (*scene.Scene, error) {
	p, err := f.picture(ctx)
	if err != nil {
		return nil, err
	}
	return &p.Scene, nil
}

func (f *Figure) render(ctx context.Context) (*image.RGBA, error) {
	s, err := f.scene(ctx)
	if err != nil {
		return nil, err
	}
	return raster.Render(ctx, s)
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
	if len(f.layers) == 0 {
		return nil
	}
	ctx := host.Context()
	whole, err := f.sample(ctx)
	if err != nil || !whole || !f.small() {
		return err
	}
	s, err := f.stage(ctx)
	if err == nil {
		_, err = f.camera.Aim(s)
	}
	return err
}

// sample takes the samples that the layers lack, and reports false if any waits for Let.
func (f *Figure) sample(ctx context.Context) (whole bool, err error) {
	whole = true
	for i := int(f.settled.Load()); i < len(f.layers); i++ {
		if err := f.layers[i].Sample(ctx); errors.Is(err, numeric.ErrUnset) {
			whole = false
		} else if err != nil {
			return false, err
		}
		if whole {
			f.settled.Store(int64(i + 1))
		}
	}
	return whole, nil
}

// small reports whether the figure has so few parts that it can be staged after each one is added.
func (f *Figure) small() bool {
	const few = 8
	return len(f.layers) <= few && !slices.ContainsFunc(f.layers, func(l *recipe.Layer) bool { return l.Parts() > few })
}

// Notes says what was cut, dropped or capped to draw the figure, and how to switch that off.
func (f *Figure) Notes() []string {
	p, err := f.picture(host.Context())
	if err != nil {
		return nil
	}
	return slices.Clone(p.Notes)
}
