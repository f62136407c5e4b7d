package colormap

import (
	"image/color"
	"math"
	"strings"
	"testing"
)

func TestParse(t *testing.T) {
	for name, want := range map[string]color.NRGBA{
		"red": {255, 0, 0, 255}, "Steel Blue": {70, 130, 180, 255}, "#0000ff": {0, 0, 255, 255},
		"#F80": {255, 136, 0, 255}, "#f808": {255, 136, 0, 136}, "#01020304": {1, 2, 3, 4}, "transparent": {},
	} {
		if got, err := Parse(name); got != want || err != nil {
			t.Errorf("Parse(%q) = %v, %v; want %v", name, got, err, want)
		}
	}
	for _, name := range []string{"", "#", "#12", "#12345", "#gggggg", "redd", "#é1"} {
		if _, err := Parse(name); err == nil {
			t.Errorf("Parse(%q) succeeded", name)
		}
	}
	if _, err := Parse("viridis"); err == nil || !strings.Contains(err.Error(), "Colormap") {
		t.Errorf("a map's name gives %v, with no hint", err)
	}
}

// lightness is CIE L*.
func lightness(c color.NRGBA) float64 {
	linear := func(v uint8) float64 {
		if s := float64(v) / 255; s > 0.04045 {
			return math.Pow((s+0.055)/1.055, 2.4)
		}
		return float64(v) / 255 / 12.92
	}
	y := 0.2126*linear(c.R) + 0.7152*linear(c.G) + 0.0722*linear(c.B)
	if y < 0.008856 {
		return 903.3 * y
	}
	return 116*math.Cbrt(y) - 16
}

func TestPerceptualMapsLightenEvenly(t *testing.T) {
	for _, name := range []string{"viridis", "plasma", "inferno", "magma", "cividis"} {
		m := known(name)
		dark, light := lightness(m.At(0)), lightness(m.At(1))
		const step = 1.0 / 8
		for at := 0.0; at < 1; at += step {
			if rise := (lightness(m.At(at+step)) - lightness(m.At(at))) / (step * (light - dark)); rise < 0.7 || rise > 1.3 {
				t.Errorf("%s at %g lightens at %.2f of its mean rate", name, at, rise)
			}
		}
	}
}

func TestEveryMap(t *testing.T) {
	for _, name := range Names() {
		m, reversed := known(strings.ToUpper(name)), known(name+"_r")
		if m.At(0) != reversed.At(1) || m.At(1) != reversed.At(0) {
			t.Errorf("%s_r is not its reverse", name)
		}
		if closed := m.At(0) == m.At(1); closed != (m.Kind == Cyclic) {
			t.Errorf("%s: equal ends = %v, kind %v", name, closed, m.Kind)
		}
		if m.Kind == Diverging && lightness(m.At(0.5)) < 30+max(lightness(m.At(0)), lightness(m.At(1))) {
			t.Errorf("%s is not lightest in the middle", name)
		}
		for i, c := range m.Colors {
			if c.A != 255 {
				t.Fatalf("%s has a bad stop near entry %d", name, i)
			}
		}
	}
}
