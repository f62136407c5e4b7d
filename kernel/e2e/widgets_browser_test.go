package e2e

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
)

var screenshots = flag.String("screenshots", "", "a folder for screenshots of the widgets in JupyterLab")

// A page is a notebook in JupyterLab, worked with the mouse.
type page struct {
	*Lab
	t *testing.T
}

func element(selector string) string { return fmt.Sprintf("document.querySelector(%q)", selector) }

// point scrolls to an element and returns the place at a fraction of its width and height.
func (p page) point(selector string, across, down float64) (x, y float64) {
	p.Until(element(selector) + ".offsetWidth")
	box := p.Eval(fmt.Sprintf(`(%[1]s.scrollIntoView({block: "nearest"}), %[1]s.getBoundingClientRect().toJSON())`, element(selector))).(Object)
	return box["x"].(float64) + across*box["width"].(float64), box["y"].(float64) + down*box["height"].(float64)
}

func (p page) drag(selector string, dx, dy float64) {
	x, y := p.point(selector, 0.5, 0.5)
	held := func(params *input.DispatchMouseEventParams) {
		chromedp.ButtonLeft(params)
		params.Buttons = 1
	}
	p.Do(chromedp.MouseEvent(chromedp.MouseMoved, x, y), chromedp.MouseEvent(chromedp.MousePressed, x, y, held, chromedp.ClickCount(1)))
	for step := 1.0; step <= 4; step++ {
		p.Do(chromedp.MouseEvent(chromedp.MouseMoved, x+dx*step/4, y+dy*step/4, held))
	}
	p.Do(chromedp.MouseEvent(chromedp.MouseReleased, x+dx, y+dy, chromedp.ButtonLeft, chromedp.ClickCount(1)))
}

// pixels is JavaScript for what an image shows, or for false while it is loading.
func pixels(selector string) string {
	return `(image => {
		if (!image.complete || !image.naturalWidth) return false;
		const context = new OffscreenCanvas(64, 48).getContext("2d");
		context.drawImage(image, 0, 0, 64, 48);
		return context.getImageData(0, 0, 64, 48).data.reduce((hash, byte) => (hash * 31 + byte) % 1000003, 0) + 1;
	})(` + element(selector) + ")"
}

func (p page) picture(selector string) (hash float64) {
	p.Until(pixels(selector))
	Eventually(p.t, "the picture has loaded", func() bool { hash, _ = p.Eval(pixels(selector)).(float64); return hash > 0 })
	return hash
}

// changes does something, and waits for an image to change and for an element to hold a text.
func (p page) changes(image string, action func(), selector, text string) {
	before := p.picture(image)
	action()
	p.reads(selector, text)
	p.Until(fmt.Sprintf("![false, %.0f].includes(%s)", before, pixels(image)))
}

func (p page) reads(selector, text string) {
	p.Until(fmt.Sprintf("%s.textContent.includes(%q)", element(selector), text))
}

func (p page) screenshot(name string) {
	if *screenshots != "" {
		picture, err := chromedp.Run(p.Browser, chromedp.CaptureScreenshot())
		Must(p.t, err)
		Must(p.t, os.WriteFile(filepath.Join(*screenshots, name+".png"), picture, 0o644))
	}
}

func TestWidgetsInJupyterLab(t *testing.T) {
	p := page{StartLab(t), t}
	defer p.screenshot("end")
	p.Open("widgets.ipynb",
		`notebook.Interact(func(a float64, colour string, bare bool, title string) *lib3d.Figure {
	if a == -2 { panic("too low") }
	fmt.Println("a is", a, colour, bare, title)
	return lib3d.Plot("x^2 + a*y^2").Let("a", a).Color(colour).Colorbar().Title(title).Size(320, 240).Resolution(2)
}, notebook.Slider("a", -2, 2), notebook.ColorPicker("colour", "teal"), notebook.Checkbox("bare", false), notebook.Dropdown("title of the plot", "One", "Two"))`,
		`notebook.Interact(func(k float64) { notebook.Orbit(lib3d.Plot("k*x*y").Let("k", k).View(-60, 30).Size(320, 240)) }, notebook.IntSlider("k", -3, 5))`)
	p.Command("notebook:run-all-cells")
	const (
		first, second = `.jp-Cell[data-windowed-list-index="0"] .jp-OutputArea `, `.jp-Cell[data-windowed-list-index="1"] .jp-OutputArea `
		slider, plot  = first + ".noUi-handle", first + ".widget-image"
		orbit, code   = ".lib3d-orbit img", ".lib3d-orbit code"
	)
	p.reads(first, "a is 0")
	p.Until(element(first) + `.textContent.split("no colour bar").length === 2`) // the figure's note, once
	p.changes(plot, func() { p.drag(slider, 300, 0) }, first, "a is 2")
	p.Until(element(plot) + `.width === 320 && ` + element(first) + `.textContent.split("a is").length === 2`)

	enter := func(selector, value string) {
		p.Eval(fmt.Sprintf(`(%[1]s.value = %[2]q, %[1]s.dispatchEvent(new Event("change", {bubbles: true})))`, element(selector), value))
	}
	p.Eval(element(first+"[type=checkbox]") + ".click()")
	enter(first+"select", "Two")
	p.changes(plot, func() { enter(first+"[type=color]", "#ff8000") }, first, "a is 2 #ff8000 true Two")

	home := p.picture(orbit)
	x, y := p.point(orbit, 0.5, 0.5)
	p.Do(chromedp.MouseEvent(chromedp.MouseMoved, x, y))
	p.reads(".lib3d-orbit", "z = ")
	p.screenshot("hover")
	p.changes(orbit, func() { p.drag(orbit, 60, 20) }, code, ".View(-90, 40)")
	p.Do(chromedp.MouseClickXY(x, y, chromedp.ClickCount(2)))
	p.Until(fmt.Sprintf("%s === %.0f", pixels(orbit), home))
	p.changes(orbit, func() {
		p.Do(chromedp.MouseEvent(chromedp.MouseWheel, x, y, func(params *input.DispatchMouseEventParams) {
			params.DeltaX, params.DeltaY = 1, -100 // a zero would be left out, and both are required
		}))
	}, code, ".Zoom(1.16)")

	p.Command("docmanager:save")
	p.Do(chromedp.Reload())
	p.AwaitIdle()
	p.reads(first, "a is 2")
	p.drag(slider, -400, 0)
	p.reads(first, "panic: too low")
	p.Until(`!` + element(first) + `.textContent.includes("a is")`)
	p.screenshot("panic")
	p.drag(slider, 100, 0)
	p.changes(plot, func() { p.drag(slider, 400, 0) }, first, "a is 2")
	p.changes(orbit, func() { p.drag(orbit, -40, 0) }, code, ".View(-40, 30).Zoom(1.16)")
	p.changes(orbit, func() { p.drag(second+".noUi-handle", -300, 0) }, code, ".View(-40, 30).Zoom(1.16)")

	const countModels = `jupyterapp.shell.currentWidget.sessionContext.session.kernel
		.requestCommInfo({target_name: "jupyter.widget"}).then(reply => Object.keys(reply.content.comms).length)`
	before := p.Eval(countModels)
	p.Eval(`jupyterapp.shell.currentWidget.content.widgets[0].model.sharedModel.source += " // edited"`)
	p.Command("notebook:run-all-cells")
	p.reads(first, "a is 0")
	if after := p.Eval(countModels); after != before {
		t.Errorf("running the cells again took the models from %v to %v", before, after)
	}
}
