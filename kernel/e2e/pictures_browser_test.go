package e2e

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
	"math"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"testing"

	"github.com/chromedp/chromedp"

	"example.com/lib3d-kernel/lib3d"
)

func TestChromiumShowsSavedPictures(t *testing.T) {
	browser, dir := Browser(t), t.TempDir()
	server := httptest.NewServer(http.FileServer(http.Dir(dir)))
	defer server.Close()
	const title = `<script>a & "b"</script>`
	figure := lib3d.Row(
		lib3d.Plot("x^2 - y^2").Contours(8).Colorbar().TangentPlane(0.5, -0.5).Opacity(0.6),
		lib3d.Plot("cos(r)").HiddenLine().Title(title),
	).Size(800, 400)
	spin := lib3d.Plot("x*y").Size(120, 90).SpinIn(5)
	Must(t, figure.Save(filepath.Join(dir, "figure.svg")))
	Must(t, spin.Save(filepath.Join(dir, "spin.png")))
	Must(t, spin.Save(filepath.Join(dir, "spin.gif")))
	evaluate := func(script string) string {
		t.Helper()
		value, err := chromedp.Run(browser, chromedp.Evaluate[string]("(async () => {"+script+"})()", chromedp.EvalAwaitPromise))
		Must(t, err)
		return value
	}

	Must(t, chromedp.Do(browser, chromedp.Navigate(server.URL+"/figure.svg")))
	got := evaluate(`return document.querySelectorAll("parsererror, script").length + [...document.querySelectorAll("text")].map(e => e.textContent).find(s => s.includes("&"))`)
	if got != "0"+title {
		t.Errorf("the count of errors and scripts, and the title, are %q", got)
	}
	screenshot, err := chromedp.Run(browser, chromedp.CaptureScreenshot())
	Must(t, err)
	shown, err := png.Decode(bytes.NewReader(screenshot))
	Must(t, err)
	drawn, err := figure.Image()
	Must(t, err)
	// Squares are compared, not pixels, since the browser sets text and smooths lines in its own way.
	const side = 25
	for i := range (800 / side) * (400 / side) {
		square := image.Rect(0, 0, side, side).Add(image.Pt(i%(800/side), i/(800/side)).Mul(side))
		if got, want := meanGreen(shown, square), meanGreen(drawn, square); math.Abs(got-want) > 25 {
			t.Errorf("in %v the SVG's green is %.0f, and the PNG's %.0f", square, got, want)
		}
	}

	for _, format := range []string{"png", "gif"} {
		got := evaluate(fmt.Sprintf(`const decoder = new ImageDecoder({type: "image/%s", data: await (await fetch("spin.%[1]s")).arrayBuffer()});
			await decoder.tracks.ready; await decoder.completed;
			const {frameCount, repetitionCount} = decoder.tracks.selectedTrack;
			return [frameCount, repetitionCount, (await decoder.decode({frameIndex: 4})).image.displayWidth].join(" ")`, format))
		if got != "5 Infinity 120" {
			t.Errorf("%s: the frames, repeats and width are %s", format, got)
		}
	}
}

func meanGreen(img image.Image, r image.Rectangle) float64 {
	var sum float64
	for y := r.Min.Y; y < r.Max.Y; y++ {
		for x := r.Min.X; x < r.Max.X; x++ {
			_, green, _, _ := img.At(x, y).RGBA()
			sum += float64(green >> 8)
		}
	}
	return sum / float64(r.Dx()*r.Dy())
}
