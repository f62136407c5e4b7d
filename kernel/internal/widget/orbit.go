package widget

import (
	_ "embed"
	"encoding/json"
	"errors"
	"slices"

	"example.com/lib3d-kernel/kernel/internal/display"
	"example.com/lib3d-kernel/kernel/internal/engine"
	"example.com/lib3d-kernel/lib3d"
	"example.com/lib3d-kernel/lib3d/geom"
	"example.com/lib3d-kernel/lib3d/host"
)

//go:embed orbit.js
var orbitScript string

// maxDensity is that of the densest phones.
const maxDensity = 4

// An orbit is a figure that the hand moves. It stands as a plain picture until the browser's half speaks,
// which it never does where anywidget is missing.
type orbit struct {
	*Widget
	stage *stage
	model *model // the browser's half
	heard bool

	figure   *lib3d.Figure
	views    []host.View // of the figure, before it is moved
	unturned bool        // it is under controls, and that changes its views
	drawn    frame

	// What the browser has said.
	pose    pose
	pointer *[2]float64 // in nominal pixels; nil when it is elsewhere
	moving  bool
	density float64 // the screen's pixels for each nominal one
}

// A frame is a picture of the figure in a pose.
type frame struct {
	chain
	outputs []engine.Display
	density float64 // that was asked for
	kept    bool    // the notebook has this pose
}

// Orbit shows a figure that the hand moves. Called from the function of an Interact, it keeps its
// pose from one call to the next.
func Orbit(figure *lib3d.Figure) (*Widget, error) {
	if figure == nil {
		return nil, errors.New("notebook.Orbit: the figure is nil")
	}
	mu.Lock()
	in := calling
	mu.Unlock()
	o := in.nextOrbit()
	if err := o.take(figure, in != nil); err != nil {
		return nil, err
	}
	if o.Widget == nil {
		o.open()
	}
	o.publish()
	o.keepFrame()
	in.adopt(o)
	o.show()
	return o.Widget, nil
}

// take draws a new figure in the present pose.
func (o *orbit) take(figure *lib3d.Figure, controlled bool) error {
	views, err := host.Views(figure)
	if err != nil {
		return err
	}
	o.figure, o.views, o.unturned = figure, views, false
	if controlled {
		o.views, err = host.Views(figure.Unturned())
		o.unturned = !slices.Equal(views, o.views)
	}
	if err != nil {
		return err
	}
	o.drawn = frame{}
	_, err = o.draw()
	return err
}

func (o *orbit) open() {
	o.Widget = newWidget()
	o.refresh = func(string) { o.update() }
	attributes := o.attributes()
	attributes["_esm"], attributes["_anywidget_id"] = orbitScript, "lib3d.Orbit"
	attributes["camera"], attributes["windows"], attributes["pointer"] = nil, state{}, nil
	attributes["moving"], attributes["density"], attributes["zooms"] = false, 0, []float64{minZoom, maxZoom}
	o.model = o.Widget.open(anyModule, "Any", attributes)
	o.model.changed = o.changed
	o.stage = newStage(o.Widget, nil, nil)
}

func (o *orbit) changed(name string, value json.RawMessage) bool {
	var taken bool
	switch name {
	case "camera":
		taken = decode(value, &o.pose.camera)
	case "windows":
		taken = decode(value, &o.pose.windows)
	case "pointer":
		taken = decode(value, &o.pointer)
	case "moving":
		taken = decode(value, &o.moving)
	case "density":
		taken = decode(value, &o.density)
	}
	if taken {
		o.invalidate()
	}
	return taken
}

// decode replaces the target whole, or not at all.
func decode[T any](value json.RawMessage, target *T) bool {
	var decoded T
	if json.Unmarshal(value, &decoded) != nil {
		return false
	}
	*target = decoded
	return true
}

// update answers the hand: a new frame if the pose has changed, and the point under the pointer.
func (o *orbit) update() {
	reading := ""
	failure := guarded(func() {
		redrawn, err := o.draw()
		if err != nil {
			panic(display.Failure{Err: err})
		}
		if redrawn || !o.heard {
			o.heard = true
			o.publish()
		}
		if o.pointer != nil {
			reading = host.Reading(o.drawn.figure, geom.P(o.pointer[0], o.pointer[1]))
		}
	})
	if failure != nil {
		reading = failure.Name + ": " + failure.Value
	}
	o.model.set(state{"reading": reading})
	if !o.moving {
		o.keepFrame()
	}
}

// draw brings the frame up to date. The pixels of a dense screen wait until the hand rests, so as not to slow it.
func (o *orbit) draw() (redrawn bool, err error) {
	density := min(max(o.density, 1), maxDensity)
	if o.moving {
		density = 1
	}
	next := frame{chain: o.pose.apply(o.figure, o.views, o.unturned), density: density}
	if o.drawn.figure != nil && next.code == o.drawn.code {
		if density <= o.drawn.density {
			return false, nil
		}
		next.chain, next.kept = o.drawn.chain, o.drawn.kept
	}
	next.outputs, err = display.Render(host.Sharpened(next.figure, density))
	if err == nil {
		o.drawn = next
	}
	return err == nil, err
}

func (o *orbit) keepFrame() {
	if !o.drawn.kept {
		o.drawn.kept = true
		o.keep(o.drawn.outputs)
	}
}

func (o *orbit) publish() {
	o.model.set(o.attributes())
	modelOf := o.stage.pictureOf
	if o.heard {
		modelOf = func(engine.Display) *model { return o.model }
	}
	o.stage.show(o.drawn.outputs, nil, modelOf)
}

// attributes are what the browser's half is told of the frame; orbit.js describes them.
func (o *orbit) attributes() state {
	edges := func(r geom.Rect) [4]float64 { return [4]float64{r.Min.X, r.Max.X, r.Max.Y, r.Min.Y} }
	shown, _ := host.Views(o.drawn.figure) // it has been drawn
	panels := make([]state, len(shown))
	for i, view := range shown {
		panels[i] = state{"area": edges(view.Area), "flat": nil}
		if view.Flat {
			panels[i]["flat"] = state{"frame": edges(view.Frame), "home": o.views[i].Window, "log": view.Log}
		}
	}
	encoded, size, _ := display.Picture(o.drawn.outputs[0])
	return state{"frame": encoded, "size": size, "panels": panels, "home": homeCamera(o.views), "code": o.drawn.code, "reading": ""}
}
