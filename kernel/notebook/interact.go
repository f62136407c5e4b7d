package notebook

import (
	"example.com/lib3d-kernel/kernel/internal/widget"
	"example.com/lib3d-kernel/lib3d"
)

// Interact shows one control for each parameter of a function, in order, and under them whatever
// the function returns, shows or prints. It calls the function again whenever a control changes.
//
//	notebook.Interact(func(a float64) *lib3d.Figure {
//		return lib3d.Plot("x^2 + a*y^2").Let("a", a)
//	}, notebook.Slider("a", -2, 2))
//
// The controls are [Slider], [IntSlider], [Dropdown], [Checkbox] and [ColorPicker]. If the function
// panics or returns an error, that shows in place and the controls go on working. Where nobody is
// watching, as under nbconvert or a grader, a failure of the first call also fails the cell.
func Interact(function any, controls ...Control) *Widget {
	described := make([]widget.Control, len(controls))
	for i, c := range controls {
		described[i] = c.control
	}
	w, err := widget.Interact(function, described)
	must(err)
	return &Widget{w}
}

// Orbit shows a figure that the hand moves: drag to turn it, or to pan a flat one; pinch, or click and then
// use the wheel, to zoom; double-click to reset; hover or tap to read a point. The arrow keys, + and - work too.
// The caption under the picture can be pasted on the end of the figure's chain.
//
// Call it in the function given to [Interact] to have controls too; the view stays as they change.
func Orbit(figure *lib3d.Figure) *Widget {
	w, err := widget.Orbit(figure)
	must(err)
	return &Widget{w}
}

// A Widget is a live output, made by [Interact] or [Orbit]. It lasts until its cell runs again.
type Widget struct{ widget *widget.Widget }

// Close removes the controls and frees what the widget holds. Its last picture stays.
func (w *Widget) Close() { w.widget.Close() }

// MIMEBundle is empty: the widget is in its place already.
func (w *Widget) MIMEBundle() (map[string]any, error) { return nil, nil }

// A Control gives one argument to the function of an [Interact].
type Control struct{ control widget.Control }

// Slider is a control for a number from low to high. It starts in the middle; see [Control.Value]
// and [Control.Step]. For an integer parameter it moves in whole steps.
func Slider(label string, low, high float64) Control {
	return Control{widget.Control{Kind: widget.Slider, Label: label, Min: low, Max: high}}
}

// IntSlider is a control for a whole number from low to high. It starts in the middle.
func IntSlider(label string, low, high int) Control {
	return Control{widget.Control{Kind: widget.IntSlider, Label: label, Min: float64(low), Max: float64(high)}}
}

// Dropdown is a control for one of several values of the parameter's type. It starts at the first.
// The options may also be one slice, or one map from labels to values.
//
//	notebook.Dropdown("colours", "viridis", "magma")
//	notebook.Dropdown("f", map[string]func(float64) float64{"sin": math.Sin, "exp": math.Exp})
func Dropdown(label string, options ...any) Control {
	return Control{widget.Control{Kind: widget.Dropdown, Label: label, Options: options}}
}

// Checkbox is a control for a bool.
func Checkbox(label string, checked bool) Control {
	return Control{widget.Control{Kind: widget.Checkbox, Label: label, Start: checked}}
}

// ColorPicker is a control for a colour, starting at a CSS name or "#rrggbb". The parameter is a
// string, which gets "#rrggbb", or a color.Color.
func ColorPicker(label, start string) Control {
	return Control{widget.Control{Kind: widget.ColorPicker, Label: label, Start: start}}
}

// Value returns the control with another starting value: notebook.Slider("a", 0, 5).Value(1).
func (c Control) Value(start any) Control {
	c.control.Start = start
	return c
}

// Step returns the slider with the given distance between its positions.
func (c Control) Step(size float64) Control {
	c.control.Step = size
	return c
}
