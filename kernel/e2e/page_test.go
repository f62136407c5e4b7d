package e2e

import (
	"flag"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
)

var (
	screenshots = flag.String("screenshots", "", "a folder for screenshots of the browser tests")
	thorough    = flag.Bool("thorough", false, "also run the tests named TestThorough: the slow ones, most in a browser, and the Windows build under Wine")
)

func needs(t *testing.T, wanted bool, flag string) {
	if !wanted {
		t.Skip("runs with " + flag)
	}
}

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
func pixels(selector string) string { return pixelsOf(element(selector)) }

func pixelsOf(image string) string {
	return `(image => {
		if (!image.complete || !image.naturalWidth) return false;
		const {naturalWidth: width, naturalHeight: height} = image;
		const context = new OffscreenCanvas(width, height).getContext("2d");
		context.drawImage(image, 0, 0, width, height);
		return context.getImageData(0, 0, width, height).data.reduce((hash, byte) => (hash * 31 + byte) % 1000003, 0) + 1;
	})(` + image + ")"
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

// output selects within a cell's outputs, counting from 0.
func output(cell int) string {
	return fmt.Sprintf(`.jp-Cell[data-windowed-list-index="%d"] .jp-OutputArea `, cell)
}

func (p page) text(selector string) string {
	return p.Eval(element(selector) + ".textContent").(string)
}

func (p page) wheel(x, y, down float64, modifiers int64) {
	p.Do(chromedp.MouseEvent(chromedp.MouseWheel, x, y, func(params *input.DispatchMouseEventParams) {
		params.DeltaX, params.DeltaY = 1, down // a zero would be left out, and both are required
		params.Modifiers = modifiers
	}))
}

// settle waits until the kernel has answered all that the page has sent it.
func (p page) settle() {
	p.Eval(`jupyterapp.shell.currentWidget.sessionContext.session.kernel.requestCommInfo({}).then(() => true)`)
}

// holdsStill waits until the outputs that a cell would be saved with hold a picture.
func (p page) holdsStill(cell int, picture float64) {
	p.Eval(`(window.still = new Image(), true)`)
	p.Until(fmt.Sprintf(`(outputs => {
		const source = "data:image/png;base64," + outputs.find(output => output.data["image/png"]).data["image/png"];
		if (still.src !== source) still.src = source;
		return %s === %.0f;
	})(jupyterapp.shell.currentWidget.content.widgets[%d].model.toJSON().outputs)`, pixelsOf("still"), picture, cell))
}

// showsOnly waits until a cell shows one picture, and no word of a missing widget.
func (p page) showsOnly(cell int, picture float64) {
	p.Until(fmt.Sprintf("%s === %.0f", pixels(output(cell)+"img"), picture))
	p.Until(fmt.Sprintf(`document.querySelectorAll(%q).length === 1 && !/widget/i.test(%s.textContent)`, output(cell)+"img", element(output(cell))))
}

// reopen saves the notebook and opens it on a new kernel.
func (p page) reopen() {
	p.Command("docmanager:save")
	path := p.Eval("location.pathname").(string)
	session := p.Eval("jupyterapp.shell.currentWidget.sessionContext.session.id").(string)
	p.Do(chromedp.Navigate("about:blank"))
	end, _ := http.NewRequest(http.MethodDelete, p.URL("/api/sessions/"+session), nil)
	reply, err := http.DefaultClient.Do(end)
	Must(p.t, err)
	reply.Body.Close()
	wantEqual(p.t, reply.StatusCode, http.StatusNoContent)
	p.Visit(path)
}

func (p page) screenshot(name string) {
	if *screenshots != "" {
		picture, err := chromedp.Run(p.Browser, chromedp.CaptureScreenshot())
		Must(p.t, err)
		Must(p.t, os.WriteFile(filepath.Join(*screenshots, name+".png"), picture, 0o644))
	}
}
