package e2e

import (
	"fmt"
	"math"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"example.com/lib3d-kernel/lib3d"
)

// touch moves fingers, each given as x0, y0, x1, y1.
func (p page) touch(fingers ...[4]float64) {
	send := func(kind input.DispatchTouchEventType, along float64, fingers [][4]float64) {
		points := []*input.TouchPoint{}
		for i, f := range fingers {
			points = append(points, &input.TouchPoint{X: f[0] + along*(f[2]-f[0]), Y: f[1] + along*(f[3]-f[1]), ID: new(float64(i))})
		}
		_, err := chromedp.Call(p.Browser, input.DispatchTouchEvent, input.DispatchTouchEventParams{Type: kind, TouchPoints: points})
		Must(p.t, err)
	}
	send(input.DispatchTouchEventTypeTouchStart, 0, fingers)
	for along := 0.25; along <= 1; along += 0.25 {
		send(input.DispatchTouchEventTypeTouchMove, along, fingers)
	}
	send(input.DispatchTouchEventTypeTouchEnd, 1, nil)
}

// pasteGivesFrame runs a figure with the caption of a cell's Orbit on its end, and waits for the Orbit to show the same.
func (p page) pasteGivesFrame(cell int, figure string) {
	p.t.Helper()
	Eventually(p.t, "the pasted caption gives the frame of "+figure, func() bool {
		code := figure + p.text(output(cell)+"code")
		return p.Eval(fmt.Sprintf(`(async () => {
			const image = new Image(), run = jupyterapp.shell.currentWidget.sessionContext.session.kernel.requestExecute({code: %q});
			run.onIOPub = ({content}) => content.data?.["image/png"] && (image.src = "data:image/png;base64," + content.data["image/png"]);
			await run.done;
			await image.decode();
			return %s === %s;
		})()`, code, pixelsOf("image"), pixels(output(cell)+"img"))) == true
	})
}

// window waits until the caption of a flat Orbit has an x range, to within a pixel or two.
func (p page) window(cell int, low, high float64) {
	p.t.Helper()
	Eventually(p.t, fmt.Sprintf("x runs from %v to %v", low, high), func() bool {
		var x0, x1 float64
		fmt.Sscanf(p.text(output(cell)+"code"), ".Window(%g, %g", &x0, &x1)
		return math.Abs(x0/low-1)+math.Abs(x1/high-1) < 0.08
	})
}

func TestThoroughOrbitFeelsLikeAMap(t *testing.T) {
	needs(t, *thorough, "-thorough")
	p := page{StartLab(t), t}
	defer p.screenshot("map-end")
	figures := []string{
		`lib3d.Plot("x*y").Size(400, 300)`,
		`lib3d.Plot2D("sin(log(x))").X(1, 100).LogX().Size(400, 200)`,
		`lib3d.Row(lib3d.Plot("x*y").Eye(9, -7, 20), lib3d.Plot("cos(r)").View(20, 40), lib3d.Plot("x*y").ContourMap()).Size(750, 220)`,
	}
	var cells []string
	for _, figure := range figures {
		cells = append(cells, "notebook.Orbit("+figure+")")
	}
	p.Open("map.ipynb", append(cells, strings.Repeat("// room to scroll\n", 100))...)
	p.Command("notebook:run-all-cells")
	const panel = `document.querySelector(".jp-WindowedPanel-outer")`
	toTop := func() {
		p.Eval(panel + ".scrollTo(0, 0)")
		p.Until(panel + ".scrollTop === 0")
	}
	toTop()
	surface, curve, row := output(0)+".lib3d-orbit img", output(1)+".lib3d-orbit img", output(2)+".lib3d-orbit img"
	reads := func(text string) { t.Helper(); p.reads(output(0)+".lib3d-orbit", text) }
	const home, control = ".View(-55, 26).Steady()", 2

	// The wheel scrolls past, until it is asked to zoom.
	x, y := p.point(surface, 0.5, 0.5)
	p.wheel(x, y, -100, control)
	reads(".View(-55, 26).Zoom(1.16)")
	p.wheel(x, y, 60, 0)
	p.Until(panel + ".scrollTop === 60")
	toTop()
	p.drag(surface, 60, 20)
	reads(".View(-85, 36).Zoom(1.16)")
	p.pasteGivesFrame(0, figures[0])

	p.Do(chromedp.KeyEvent("0"))
	reads(home)
	p.Do(chromedp.KeyEvent(kb.ArrowLeft + kb.ArrowDown + "+"))
	reads(".View(-45, 36).Zoom(1.25)")
	p.Do(chromedp.KeyEvent("0"))
	reads(home)

	// While answers are slow to come, movements are merged rather than queued.
	p.settle()
	p.Eval(`(kernel => {
		kernel.requestExecute({code: 'for { if _, err := os.Stat("go on"); err == nil { break }; time.Sleep(20 * time.Millisecond) }'});
		window.sent = 0;
		kernel.anyMessage.connect((_, {direction, msg}) => (sent += direction === "send" && msg.header.msg_type === "comm_msg"));
	})(jupyterapp.shell.currentWidget.sessionContext.session.kernel)`)
	p.Do(chromedp.KeyEvent(strings.Repeat(kb.ArrowLeft, 12)))
	writeText(t, "", p.Dir, "go on")
	reads(".View(65, 26)")
	if sent := p.Eval("sent").(float64); sent > 4 {
		t.Errorf("twelve movements made %v messages", sent)
	}
	p.Do(chromedp.KeyEvent("0"))
	reads(home)

	// The point under the mouse stays under it, also on a log axis.
	x, y = p.point(curve, 0.5, 0.5)
	p.Do(chromedp.MouseEvent(chromedp.MouseMoved, x, y))
	p.reads(output(1), "x = ")
	var held float64
	fmt.Sscanf(p.text(output(1)+".lib3d-orbit span"), "x = %g", &held)
	p.wheel(x, y, -math.Ln2/0.0015, control)
	p.window(1, math.Sqrt(held), math.Sqrt(held*100))
	before := p.text(output(1) + "code")
	p.changes(curve, func() { p.drag(curve, -150, 30) }, output(1), ".Window(")
	p.Until(fmt.Sprintf("%s.textContent !== %q", element(output(1)+"code"), before))
	p.pasteGivesFrame(1, figures[1])

	p.drag(row, 40, 10)
	p.reads(output(2), ".Orbited(-20, 5, 1)")
	x, y = p.point(row, 0.85, 0.5)
	p.wheel(x, y, -300, control)
	p.reads(output(2), ".Orbited(-20, 5, 1).WindowOf(3, ")
	p.pasteGivesFrame(2, figures[2])
	p.screenshot("map")

	// A dense screen that is worked by touch.
	p.Do(chromedp.EmulateViewport(1000, 900, chromedp.EmulateScale(2), chromedp.EmulateTouch))
	toTop()
	x, y = p.point(surface, 0.5, 0.5)
	p.touch([4]float64{x, y, x, y})
	reads("z = ")
	p.Until(element(surface) + ".naturalWidth === 800 && " + element(surface) + ".offsetWidth === 400")
	p.touch([4]float64{x - 40, y, x - 120, y}, [4]float64{x + 40, y, x + 120, y})
	reads(".View(-55, 26).Zoom(3)")
	p.touch([4]float64{x, y, x + 100, y + 20})
	reads(".View(-105, 36).Zoom(3)")
	p.pasteGivesFrame(0, figures[0]+".Resolution(2)")
	p.touch([4]float64{x, y + 100, x, y - 60})
	p.Until(panel + ".scrollTop > 100")
	p.settle()
	reads(".View(-105, 36).Zoom(3)")
}

func TestThoroughOrbitIsAPictureWithoutAnywidget(t *testing.T) {
	needs(t, *thorough, "-thorough")
	settings := t.TempDir()
	writeText(t, `{"disabledExtensions": {"anywidget": true}}`, settings, "labconfig", "page_config.json")
	t.Setenv("JUPYTER_CONFIG_PATH", settings)
	p := page{StartLab(t), t}
	defer p.screenshot("without-anywidget")
	p.Open("plain.ipynb", `notebook.Interact(func(n int) { notebook.Orbit(lib3d.Plot("x^n").Let("n", float64(n)).Size(240, 160)) }, notebook.IntSlider("n", 1, 3))`)
	p.Command("notebook:run-all-cells")
	p.drag(".noUi-handle", 300, 0)
	p.showsOnly(0, p.frameOf(".widget-image", lib3d.Plot("x^n").Let("n", 3).Size(240, 160).View(-55, 26).Steady()))
	wantEqual(t, p.Eval(`document.querySelectorAll(".lib3d-orbit, .jupyter-widgets-error-widget").length`), any(0.0))
}

func TestThoroughLabExportsARightPage(t *testing.T) {
	needs(t, *thorough, "-thorough")
	p := page{StartLab(t), t}
	path := filepath.Join(p.Dir, "page.ipynb")
	WriteNotebook(t, path,
		"notebook.Show(notebook.Markdown(\"# Heading\\n\\nA *word*.\\n\\n|a|\\n|-|\\n|1|\"), notebook.Table([]int{7}, \"n\"))",
		"notebook.HTML(`<script>ran = true</script><img src=x onerror='ran = true'><a href='javascript:ran = true'>link</a>`)",
		`notebook.Orbit(lib3d.Plot("x*y").Size(240, 160))`)
	markdown := `"cells":[{"cell_type":"markdown","id":"m","metadata":{},"source":"## Title\n\nSome **bold** $x < y$.\n\n- item"},`
	writeText(t, strings.Replace(readText(t, path), `"cells":[`, markdown, 1), path)
	p.Visit("/lab/tree/page.ipynb")
	p.Command("notebook:run-all-cells")
	picture := p.picture(".lib3d-orbit img")
	p.Command("docmanager:save")

	// The request that "Export as HTML" makes by default. The page is only parsed, since it would load MathJax from the web.
	p.Eval(fmt.Sprintf(`fetch(%q).then(reply => reply.text()).then(text => (window.exported = new DOMParser().parseFromString(text, "text/html").body, true))`,
		p.URL("/nbconvert/html/page.ipynb")+"&sanitize_html=true"))
	for selector, want := range map[string]string{"h2": "Title¶", "p > strong": "bold", "li": "item", "h1": "Heading¶", "thead th": "a", ".jp-RenderedHTML th": "n"} {
		wantText(t, fmt.Sprint(p.Eval(fmt.Sprintf("[...exported.querySelectorAll(%q)].map(e => e.textContent)", selector))), want)
	}
	wantEqual(t, p.Eval(`exported.querySelectorAll("script, [onerror], [href^=javascript]").length`), any(0.0))
	wantEqual(t, p.Eval(fmt.Sprintf(`(image => (image.src = exported.querySelector(".jp-RenderedImage img").src, image.decode().then(() => %s)))(new Image())`, pixelsOf("image"))), any(picture))
}
