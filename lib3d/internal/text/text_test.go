package text

import (
	"image"
	"image/color"
	"math"
	"strings"
	"testing"

	"example.com/lib3d-kernel/lib3d/geom"
)

func runsOf(markup string) []Run {
	return new(parser).set(markup, context{size: 1, display: true}).runs
}

// outline writes raised text in [ ] and lowered text in < >, and ▪ for what is drawn.
func outline(markup string) string {
	var b strings.Builder
	for _, run := range runsOf(markup) {
		switch {
		case run.Face == Drawn:
			b.WriteString("▪")
		case run.Start.Y > 0:
			b.WriteString("\x01" + run.Text + "\x02")
		case run.Start.Y < 0:
			b.WriteString("\x03" + run.Text + "\x04")
		default:
			b.WriteString(run.Text)
		}
	}
	// Runs are marked by control characters, so that brackets in the text stay.
	return strings.NewReplacer("\x02\x01", "", "\x04\x03", "", "\x01", "[", "\x02", "]", "\x03", "<", "\x04", ">").Replace(b.String())
}

func TestMarkup(t *testing.T) {
	for markup, want := range map[string]string{
		`x^2 + y^10.`: "x[2] + y[10].", `10^-3`: "10[−3]", `e^{-x}`: "e[−x]", `e^(x+y)`: "e[x+y]", `x^0.5`: "x[0.5]", `e^\pi`: "e[π]",
		`x_1`: "x<1>", `v_x (m/s)`: "v<x> (m/s)", `z_{max}`: "z<max>", `\theta_0^2`: "θ<0>[2]", `CO_{2}`: "CO<2>",
		`\nabla f \in \mathbb{R}^3`: "∇ f ∈ ℝ[3]", `$a-b_{ij}$`: "a−b<ij>", `$\Delta x$`: "Δx", `$\sin x$`: "sinx",
		`\sqrt{x+1}`: "▪x+1", `\frac{\pi}{2}x`: "[π]▪<2>x", `50\%`: "50%", `$\frac12$`: "[1]▪<2>", `$\sqrt[3]x$`: "[3]▪x",
		`$x_\mathrm{max}$`: "x<max>", `$f'^2$`: "f′[2]", `$$a^2$$`: "a[2]", `$ \alpha + 1 $`: "α+1", `$\pm$5`: "±5", `$a\$b$`: "a$b",
		`CO$_2$ for $5`: "CO<2> for $5", `$\mathcal{LA}$`: "ℒ𝒜", `$\text{a_long-word}$`: "a_long-word", `\left( x`: "( x",
		`$\left(x\right)$`: "(x)", `$\left(\frac ab\right)$`: "▪[a]▪<b>▪", `$\begin{matrix}a&b\\c&d\\\end{matrix}$`: "[ab]<cd>",
	} {
		if got := outline(markup); got != want {
			t.Errorf("%s is %s, want %s", markup, got, want)
		}
	}
}

func TestPlainTextStaysAsTyped(t *testing.T) {
	for _, s := range []string{
		"wind_speed", "sensor_1", "x_max", "a_b_c", "_id", "temp_", "__init__", "cost from $5 to $10", "$", `C:\data\new`,
		"{a, b}", "a ^ b", "x^", "x^{", `\`, `\frac{1}`, "naïve ≤ 5 µm", "$5 and $6", "$5-$6", "US$ and A$",
		"cost ($) and price ($)", "$/kg,$/lb", "$$ to $$$", "$HOME_DIR and $PATH", `\foo{x}`, `D:\it\big`, `5$ in C:\data or 6$`,
	} {
		if got := outline(s); got != s {
			t.Errorf("%s became %s", s, got)
		}
		if err := Check(s); err != nil {
			t.Errorf("%s: %v", s, err)
		}
	}
}

func FuzzMarkup(f *testing.F) {
	for _, seed := range []string{`$\frac{x_1^2}{\sqrt{}}$`, `\alpha^\`, "x_\xff^-", "a][b><c", "$\\Big\x89$", "\ne", "a\theta", "\begin{matrix}", `\(x\)`, strings.Repeat("^{", 40) + strings.Repeat("}", 40)} {
		f.Add(seed)
	}
	for _, seed := range formulas {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, s string) {
		if size := Measure(s, 10); !(size.X >= 0 && size.Y >= 0 && size.Length() < math.Inf(1)) {
			t.Errorf("%q measures %v", s, size)
		}
		if ink := inkOfLabel(Label{Text: s, Size: 10}); math.IsNaN(ink.Size().Length()) {
			t.Errorf("%q has ink in %v", s, ink)
		}
		if err := Check(Escape(s)); err != nil {
			t.Errorf("%q, escaped: %v", s, err)
		}
		if plain := strings.Map(printable, s); outline(Escape(plain)) != plain {
			t.Errorf("%q, escaped, became %q", plain, outline(Escape(plain)))
		}
	})
}

func TestMeasureUsesTheFontsWidths(t *testing.T) {
	// Each digit of DejaVu Sans is 1303 of 2048 units wide.
	if got, want := Measure("1234", 20), geom.P(4*20*1303.0/2048, 20); got.Distance(want) > 1e-9 {
		t.Errorf("got %v, want %v", got, want)
	}
	if one, two := Measure("12", 10), Measure("12\n3", 10); two.X != one.X || two.Y <= 2*one.Y {
		t.Errorf("one line is %v and two are %v", one, two)
	}
	if stacked, apart := Measure("x_1^2", 10), Measure("x^{12}", 10); stacked.X >= apart.X {
		t.Errorf("a superscript does not stand over its subscript: %v, %v", stacked, apart)
	}
}

func TestInkFillsTheBoxAtAnyAngle(t *testing.T) {
	for _, angle := range []float64{0, 30, 90, -135} {
		for _, anchor := range []geom.Point{{}, {X: 0.5, Y: 0.5}, {X: 1, Y: 1}} {
			label := Label{Text: "HOHOH", Size: 20, Color: color.NRGBA{A: 255}, At: geom.P(100, 100), Anchor: anchor, Angle: angle}
			stamp, ink := label.Stamps()[0], geom.EmptyRect()
			for i, a := range stamp.Mask.Pix {
				if pixel := stamp.Bounds().Min.Add(image.Pt(i%stamp.Mask.Stride, i/stamp.Mask.Stride)); a > 64 {
					ink = ink.Extend(geom.P(float64(pixel.X)+0.5, float64(pixel.Y)+0.5))
				}
			}
			if box := label.Bounds(); ink.Center().Distance(box.Center()) > 1 || math.Abs(ink.Size().X-box.Size().X+6) > 3 {
				t.Errorf("at %g° from %v: ink in %v, box %v", angle, anchor, ink, box)
			}
		}
	}
}

func TestMissing(t *testing.T) {
	if got := string(Missing(`\nabla 温度温 é`)); got != "温度" {
		t.Errorf("got %q", got)
	}
}
