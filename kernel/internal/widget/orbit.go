package widget

import (
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"math"

	"example.com/lib3d-kernel/kernel/internal/display"
	"example.com/lib3d-kernel/kernel/internal/engine"
	"example.com/lib3d-kernel/lib3d"
)

//go:embed orbit.js
var orbitScript string

// The range of the wheel.
const minZoom, maxZoom = 0.2, 20

// A camera is where the user has turned a figure to. Zoom is relative to the figure's own.
type camera struct {
	Azimuth   float64 `json:"azimuth"`
	Elevation float64 `json:"elevation"`
	Zoom      float64 `json:"zoom"`
}

// rounded has only the digits that the caption shows, so that pasting it gives the very same view.
func (c camera) rounded() camera {
	round := func(x, per float64) float64 { return math.Round(x*per)/per + 0 } // adding zero turns -0 into 0
	return camera{
		Azimuth:   round(math.Remainder(c.Azimuth, 360), 10),
		Elevation: round(min(max(c.Elevation, -90), 90), 10),
		Zoom:      round(min(max(c.Zoom, minZoom), maxZoom), 100),
	}
}

func (c camera) code() string {
	code := fmt.Sprintf(".View(%v, %v)", c.Azimuth, c.Elevation)
	if c.Zoom != 1 {
		code += fmt.Sprintf(".Zoom(%v)", c.Zoom)
	}
	return code
}

// An orbit is a figure that the mouse turns.
type orbit struct {
	*Widget
	model         *model
	figure, shown *lib3d.Figure // as given, and as last drawn; shown is nil once the camera has moved
	camera        *camera       // nil for the figure's own view
	pointer       *[2]float64   // in nominal pixels; nil when it is elsewhere
}

// Orbit shows a figure that the mouse turns. Called from the function of an Interact, it keeps its
// camera from one call to the next.
func Orbit(figure *lib3d.Figure) (*Widget, error) {
	if figure == nil {
		return nil, errors.New("notebook.Orbit: the figure is nil")
	}
	mu.Lock()
	in := calling
	mu.Unlock()
	if in != nil {
		figure = figure.Unturned()
	}
	adopted := in != nil && !in.orbitUsed
	o := &orbit{}
	if adopted && in.orbit != nil {
		o = in.orbit
	}
	o.figure = figure.Steady()
	outputs, frame, err := o.draw()
	if err != nil {
		return nil, err
	}
	if o.model == nil {
		o.openModel(frame)
	} else {
		o.model.set(frame)
	}
	if adopted {
		in.orbit, in.orbitUsed = o, true
	}
	outputs[0] = o.model.view(outputs[0])
	display.Send(outputs...)
	return o.Widget, nil
}

func (o *orbit) openModel(frame state) {
	frame["_esm"], frame["_anywidget_id"] = orbitScript, "lib3d.Orbit"
	frame["camera"], frame["pointer"], frame["zooms"] = nil, nil, []float64{minZoom, maxZoom}
	o.Widget = newWidget()
	o.refresh = func(string) { o.update() }
	o.model = o.open(anyModule, "Any", frame)
	o.model.changed = o.changed
}

func (o *orbit) changed(name string, value json.RawMessage) bool {
	var turned *camera
	var pointer *[2]float64
	switch {
	case name == "camera" && json.Unmarshal(value, &turned) == nil:
		o.camera, o.shown = turned, nil
	case name == "pointer" && json.Unmarshal(value, &pointer) == nil:
		o.pointer = pointer
	default:
		return false
	}
	o.invalidate()
	return true
}

// update answers the mouse: a new frame if the camera has moved, and the point under the pointer.
func (o *orbit) update() {
	news := state{}
	failure := guarded(func() {
		if o.shown == nil {
			_, frame, err := o.draw()
			if err != nil {
				panic(display.Failure{Err: err})
			}
			news = frame
		}
		news["reading"] = o.reading()
	})
	if failure != nil {
		news["reading"] = failure.Name + ": " + failure.Value
	}
	o.model.set(news)
}

// draw renders the figure from the camera, as outputs and as the model's attributes.
func (o *orbit) draw() ([]engine.Display, state, error) {
	home := camera{Zoom: 1}
	home.Azimuth, home.Elevation = o.figure.Angles()
	figure, view := o.figure, home.rounded()
	if o.camera != nil {
		view = o.camera.rounded()
		figure = figure.View(view.Azimuth, view.Elevation).Zoom(view.Zoom)
	}
	outputs, err := display.Render(figure)
	if err != nil {
		return nil, nil, err
	}
	o.shown = figure
	encoded, size, _ := display.Picture(outputs[0])
	return outputs, state{"frame": encoded, "size": size, "home": home, "code": view.code(), "reading": ""}, nil
}

func (o *orbit) reading() string {
	if o.pointer == nil {
		return ""
	}
	x, y, z, ok := o.shown.Pick(o.pointer[0], o.pointer[1])
	if !ok {
		return ""
	}
	return fmt.Sprintf("x = %.4g, y = %.4g, z = %.4g", x, y, z)
}
