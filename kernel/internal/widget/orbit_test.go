package widget

import (
	"bytes"
	"errors"
	"fmt"
	"image/png"
	"math"
	"testing"

	"example.com/lib3d-kernel/kernel/internal/display/displaytest"
	"example.com/lib3d-kernel/kernel/internal/engine"
	"example.com/lib3d-kernel/lib3d"
)

func saddle(a float64) *lib3d.Figure {
	return lib3d.Plot("x^2 + a*y^2").Let("a", a).Samples(9, 9).Size(200, 150)
}

func pngOf(t *testing.T, figure *lib3d.Figure) []byte {
	t.Helper()
	bundle, err := figure.MIMEBundle()
	if err != nil {
		t.Fatal(err)
	}
	return bundle["image/png"].([]byte)
}

func (b browser) orbit(figure *lib3d.Figure) *Widget {
	b.t.Helper()
	w, err := Orbit(figure)
	if err != nil {
		b.t.Fatal(err)
	}
	return w
}

func (b browser) wantFrame(m state, figure *lib3d.Figure, code string) {
	b.t.Helper()
	if m["code"] != code || !bytes.Equal(m["frame"].([]byte), pngOf(b.t, figure)) {
		b.t.Errorf("not the frame of %s; the caption is %s, and the reading %q", code, m["code"], m["reading"])
	}
}

func TestCaptionGivesTheFrame(t *testing.T) {
	surface, eye := saddle(-1), saddle(-1).Eye(8, 0, 0)
	wave, growth := lib3d.Plot2D("sin(x)").Size(200, 150), lib3d.Plot2D("x^2").X(1, 100).LogX().LogY().Size(200, 150)
	row := lib3d.Row(surface.ContourMap(), surface.View(10, 20), surface.View(100, 40))
	for _, c := range []struct {
		figure       *lib3d.Figure
		update, code string
		pasted       *lib3d.Figure
	}{
		{surface, `{}`, ".View(-55, 26).Steady()", surface.View(-55, 26).Steady()},
		{surface, `{"camera":{"azimuth":270.01,"elevation":120,"zoom":1.2345}}`, ".View(-90, 90).Zoom(1.23).Steady()", surface.View(-90, 90).Zoom(1.23).Steady()},
		{eye, `{}`, ".Orbited(0, 0, 1)", eye.Steady()},
		{eye, `{"camera":{"azimuth":10,"elevation":5,"zoom":1}}`, ".Orbited(10, 5, 1)", eye.Orbited(10, 5, 1)},
		{wave, `{"camera":{"azimuth":10,"elevation":5,"zoom":1}}`, "", wave},
		{wave, `{"windows":{"0":[99.87654321,120.123456,-0.00001,2.0004]}}`, ".Window(99.88, 120.12, 0, 2)", wave.Window(99.88, 120.12, 0, 2)},
		{growth, `{"windows":{"0":[0.00123456,123456,1e-9,1e20]}}`, ".Window(0.00123, 123000, 1e-09, 1e+20)", growth.Window(0.00123, 123000, 1e-09, 1e+20)},
		{growth, `{"windows":{"0":[-1,1,1,2],"7":[0,1,0,1]}}`, "", growth},
		{
			row, `{"camera":{"azimuth":15,"elevation":30,"zoom":2},"windows":{"0":[0,1,2,3],"1":[0,1,2,3]}}`, ".Orbited(5, 10, 2).WindowOf(1, 0, 1, 2, 3)",
			lib3d.Row(surface.ContourMap().Window(0, 1, 2, 3), surface.View(15, 30).Zoom(2).Steady(), surface.View(105, 50).Zoom(2).Steady()),
		},
	} {
		b := newBrowser(t)
		b.orbit(c.figure)
		home := b.only("Any")["frame"].([]byte)
		b.change("Any", c.update, false)
		b.wantFrame(b.only("Any"), c.pasted, c.code)
		b.change("Any", `{"camera":null,"windows":{}}`, false)
		if !bytes.Equal(b.only("Any")["frame"].([]byte), home) {
			t.Errorf("after %s, resetting gives another picture", c.code)
		}
	}
}

func TestOrbitReadsThePointUnderThePointer(t *testing.T) {
	b := newBrowser(t)
	b.orbit(saddle(-1).View(-90, 90))
	px, py := saddle(-1).View(-90, 90).Steady().Project(1.5, 0.75, 1.6875)
	b.change("Any", fmt.Sprintf(`{"pointer":[%v,%v]}`, px, py), false)
	var x, y, z float64
	fmt.Sscanf(b.only("Any")["reading"].(string), "x = %g, y = %g, z = %g", &x, &y, &z)
	if math.Abs(x-1.5)+math.Abs(y-0.75)+math.Abs(z-1.6875) > 0.05 {
		t.Errorf("reading %q", b.only("Any")["reading"])
	}
	if _, err := Orbit(lib3d.Plot("x +")); err == nil {
		t.Error("a bad figure was accepted")
	}
}

func TestOrbitIsAPictureUntilItsScriptRuns(t *testing.T) {
	b := newBrowser(t)
	b.orbit(saddle(1))
	b.wantStage("picture 200")
	b.change("Any", `{"density":1}`, false)
	b.wantStage("orbit")
}

func TestDenseScreenGetsItsPixelsWhenTheHandRests(t *testing.T) {
	b := newBrowser(t)
	b.orbit(saddle(1))
	for _, c := range []struct {
		update string
		width  int
	}{
		{`{"density":2}`, 400},
		{`{"moving":true,"camera":{"azimuth":1,"elevation":2,"zoom":1}}`, 200},
		{`{"moving":false}`, 400},
		{`{"density":1e9}`, 800},
	} {
		b.change("Any", c.update, false)
		config, _ := png.DecodeConfig(bytes.NewReader(b.only("Any")["frame"].([]byte)))
		if size := fmt.Sprint(b.only("Any")["size"]); config.Width != c.width || size != "map[height:150 width:200]" {
			t.Errorf("after %s: %d pixels across, shown at %s", c.update, config.Width, size)
		}
	}
}

func TestOrbitsInInteractKeepTheirViews(t *testing.T) {
	b := newBrowser(t)
	b.interact(func(a float64) error {
		if a == 1 {
			return errors.New("one")
		}
		b.orbit(saddle(a))
		b.orbit(saddle(-a))
		return nil
	}, oneToNine)
	for i, m := range b.all("Any") {
		b.changeModel(m, fmt.Sprintf(`{"camera":{"azimuth":%d,"elevation":20,"zoom":1}}`, 10+i), false)
	}
	b.change("IntSlider", `{"value":1}`, false)
	b.wantStage("one")
	b.change("IntSlider", `{"value":2}`, false)
	b.wantStage("orbit; orbit")
	b.wantFrame(b.all("Any")[0], saddle(2).View(10, 20).Steady(), ".View(10, 20).Steady()")
	b.wantFrame(b.all("Any")[1], saddle(-2).View(11, 20).Steady(), ".View(11, 20).Steady()")
}

func BenchmarkDrag(b *testing.B) {
	page := displaytest.Attach()
	defer CloseAll()
	Orbit(lib3d.Plot("sin(x) * cos(y)"))
	id := page.Comms[0].ID
	for i := 0; b.Loop(); i++ {
		page.Comms = nil
		data := fmt.Appendf(nil, `{"method":"update","state":{"moving":true,"camera":{"azimuth":%d,"elevation":30,"zoom":1}}}`, i)
		Comm(engine.Comm{Kind: engine.CommMessage, ID: id, Data: data})
	}
}
