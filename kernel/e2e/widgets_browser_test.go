package e2e

import (
	"encoding/base64"
	"fmt"
	"path/filepath"
	"testing"

	"github.com/chromedp/chromedp"

	"example.com/lib3d-kernel/lib3d"
)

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
	first, second := output(0), output(1)
	slider, plot := first+".noUi-handle", first+".widget-image"
	const orbit, code = ".lib3d-orbit img", ".lib3d-orbit code"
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
	p.changes(orbit, func() { p.wheel(x, y, -100, 0) }, code, ".Zoom(1.16)")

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

func TestThoroughWidgetsOutliveTheirKernel(t *testing.T) {
	needs(t, *thorough, "-thorough")
	p := page{StartLab(t), t}
	defer p.screenshot("outlived")
	p.outlivesItsKernel("/lab/tree/")
}

// outlivesItsKernel runs a slider, an Orbit and a widget that gets closed, and follows them to a new kernel.
func (p page) outlivesItsKernel(folder string) {
	const label = "the frequency of the wave, in turns for each unit of x, which is the only parameter here"
	WriteNotebook(p.t, filepath.Join(p.Dir, "lasting.ipynb"),
		`notebook.Interact(func(a, b, c float64) *lib3d.Figure {
	fmt.Printf("(%v, %v, %v)\n", a, b, c)
	return lib3d.Plot2D("sin(c*x)").Let("c", c).Size(320, 160)
}, notebook.Slider("a", -math.Pi, math.Pi).Value(0), notebook.Slider("b", 0, 1000).Value(2.5), notebook.Slider("`+label+`", -1, 1).Step(0.1).Value(0.1))`,
		`notebook.Orbit(lib3d.Plot("x*y").Size(240, 160))`,
		`w := notebook.Orbit(lib3d.Plot("x+y").Size(240, 160))`,
		`w.Close()`)
	p.Visit(folder + "lasting.ipynb")
	p.Command("notebook:run-all-cells")
	last := output(0) + ".widget-slider:nth-of-type(4) "
	plot, orbit := output(0)+".widget-image", output(1)+".lib3d-orbit img"
	p.picture(orbit)
	p.reads(last, label)
	p.settle()
	p.reads(output(0), "(0, 2.5, 0.1)")
	p.Until(fmt.Sprintf("(e => e.scrollWidth <= e.clientWidth && e.scrollHeight <= e.clientHeight)(%s)", element(last+"label")))
	step := p.Eval(element(last+".noUi-base")+".offsetWidth").(float64) / 20
	p.changes(plot, func() { p.drag(last+".noUi-handle", step, 0) }, output(0), "(0, 2.5, 0.2)")
	p.changes(orbit, func() { p.drag(orbit, 60, 20) }, output(1), ".View(-85, 36)")
	pictures := []float64{p.picture(plot), p.frameOf(orbit, lib3d.Plot("x*y").Size(240, 160).View(-85, 36).Steady()), p.picture(output(2) + "img")}
	for cell, picture := range pictures {
		p.holdsStill(cell, picture)
		p.showsOnly(cell, picture)
	}
	p.screenshot("live")

	p.Command("docmanager:save")
	p.Eval(`jupyterapp.shell.currentWidget.sessionContext.restartKernel().then(() => true)`)
	p.AwaitIdle()
	p.Until(fmt.Sprintf(`(style => style.opacity < 0.5 && style.pointerEvents === "none")(getComputedStyle(%s))`, element(last)))
	p.showsOnly(0, pictures[0])
	p.screenshot("restarted")

	p.reopen()
	for cell, picture := range pictures {
		p.showsOnly(cell, picture)
	}
	p.reads(output(0), "(0, 2.5, 0.2)")
	p.Until(element(output(0) + ".widget-output")) // so the notebook is trusted, or its widgets would not have been tried
	p.screenshot("reopened")
}

// frameOf waits until an image shows exactly a figure.
func (p page) frameOf(selector string, figure *lib3d.Figure) (picture float64) {
	bundle, err := figure.MIMEBundle()
	Must(p.t, err)
	encoded := base64.StdEncoding.EncodeToString(bundle["image/png"].([]byte))
	picture = p.Eval(fmt.Sprintf(`(image => (image.src = "data:image/png;base64,%s", image.decode().then(() => %s)))(new Image())`, encoded, pixelsOf("image"))).(float64)
	p.Until(fmt.Sprintf("%s === %.0f", pixels(selector), picture))
	return picture
}
