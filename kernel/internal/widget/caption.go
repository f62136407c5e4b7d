package widget

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"example.com/lib3d-kernel/lib3d"
	"example.com/lib3d-kernel/lib3d/host"
)

// The range of the wheel, in space.
const minZoom, maxZoom = 0.2, 20

// A camera is where the user has turned the first figure in space to. Zoom is relative to the figure's own.
type camera struct {
	Azimuth   float64 `json:"azimuth"`
	Elevation float64 `json:"elevation"`
	Zoom      float64 `json:"zoom"`
}

// A pose is all that the user has moved. The zero value is the figure's own view.
type pose struct {
	camera  *camera
	windows map[int][4]float64 // of flat figures, by their index
}

// A chain is a figure and the calls that made it. Each frame is drawn from its own caption, with only the
// digits that the caption shows, so that pasting it gives the same pixels.
type chain struct {
	figure *lib3d.Figure
	code   string
}

// then records a call that gave a figure.
func (c *chain) then(figure *lib3d.Figure, method string, arguments ...float64) {
	texts := make([]string, len(arguments))
	for i, x := range arguments {
		format := byte('g')
		if size := math.Abs(x); 1e-4 <= size && size < 1e15 {
			format = 'f'
		}
		texts[i] = strconv.FormatFloat(x, format, -1, 64)
	}
	c.figure = figure
	c.code += fmt.Sprintf(".%s(%s)", method, strings.Join(texts, ", "))
}

func inSpace(view host.View) bool { return !view.Flat }

// homeCamera returns that of the first figure in space, or nil if all are flat.
func homeCamera(views []host.View) *camera {
	i := slices.IndexFunc(views, inSpace)
	if i < 0 {
		return nil
	}
	return &camera{views[i].Azimuth, views[i].Elevation, 1}
}

// apply moves a figure that has the given views. If unturned, the views are those that Unturned gives it.
func (p pose) apply(figure *lib3d.Figure, views []host.View, unturned bool) chain {
	c := chain{figure: figure}
	home := homeCamera(views)
	switch {
	case home == nil:
	case len(views) == 1 && !views[0].Eye:
		p.look(&c, *home)
	default:
		if unturned {
			c.then(c.figure.Unturned(), "Unturned")
		}
		p.orbit(&c, *home)
	}
	for i, view := range views {
		w, moved := p.window(i, view)
		switch {
		case moved && len(views) == 1:
			c.then(c.figure.Window(w[0], w[1], w[2], w[3]), "Window", w[:]...)
		case moved:
			c.then(c.figure.WindowOf(i+1, w[0], w[1], w[2], w[3]), "WindowOf", float64(i+1), w[0], w[1], w[2], w[3])
		}
	}
	return c
}

// look serves a lone figure whose angles say all about its view.
func (p pose) look(c *chain, view camera) {
	if p.camera != nil {
		pole := max(90, math.Abs(view.Elevation))
		view = camera{p.camera.Azimuth, min(max(p.camera.Elevation, -pole), pole), p.camera.Zoom}.rounded()
	}
	c.then(c.figure.View(view.Azimuth, view.Elevation), "View", view.Azimuth, view.Elevation)
	if view.Zoom != 1 {
		c.then(c.figure.Zoom(view.Zoom), "Zoom", view.Zoom)
	}
	c.then(c.figure.Steady(), "Steady")
}

// orbit moves every figure in space as far as the first has been moved.
func (p pose) orbit(c *chain, home camera) {
	by := camera{Zoom: 1}
	if p.camera != nil {
		by = camera{p.camera.Azimuth - home.Azimuth, p.camera.Elevation - home.Elevation, p.camera.Zoom}.rounded()
	}
	c.then(c.figure.Orbited(by.Azimuth, by.Elevation, by.Zoom), "Orbited", by.Azimuth, by.Elevation, by.Zoom)
}

func (c camera) rounded() camera {
	round := func(x, per float64) float64 { return math.Round(x*per)/per + 0 } // adding zero turns -0 into 0
	return camera{
		Azimuth:   round(math.Remainder(c.Azimuth, 360), 10),
		Elevation: round(c.Elevation, 10),
		Zoom:      round(min(max(c.Zoom, minZoom), maxZoom), 100),
	}
}

// window returns where a flat figure has been moved to, rounded to less than a pixel.
// A control may since have put a figure in its place that the window does not suit.
func (p pose) window(index int, view host.View) (window [4]float64, moved bool) {
	window, moved = p.windows[index]
	for axis, log := range view.Log {
		low, high := window[2*axis], window[2*axis+1]
		if !moved || !view.Flat || !(low < high) || log && low <= 0 {
			return window, false
		}
		for end := 2 * axis; end < 2*axis+2; end++ {
			span := high - low
			if log {
				span = window[end] * min(math.Log(high/low), 10)
			}
			window[end] = roundTo(window[end], span/1000)
		}
	}
	return window, true
}

// roundTo rounds x to a multiple of the greatest power of ten that is no more than grain.
func roundTo(x, grain float64) float64 {
	power := math.Floor(math.Log10(grain))
	rounded, err := strconv.ParseFloat(fmt.Sprintf("%.0fe%.0f", x/math.Pow(10, power), power), 64)
	if err != nil {
		return x
	}
	return rounded + 0
}
