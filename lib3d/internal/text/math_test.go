package text

import (
	"math"
	"strings"
	"testing"

	"example.com/lib3d-kernel/lib3d/geom"
)

var formulas = []string{
	`$\frac{\partial f}{\partial x} = \sqrt[3]{x}$`,
	`$x = \frac{-b \pm \sqrt{b^2-4ac}}{2a}$`,
	`$\sum_{n=1}^{\infty} \frac{(-1)^n}{(2n+1)!} \prod_{\substack{i \\ j}} \lim_{x\to 0} \int_0^1 \oint\limits_C$`,
	`$\hat{\mathbf{n}} \tilde y \bar z \ddot\theta \vec{F} \overleftarrow{AB} \underline{z} \widehat{ABC}$`,
	`$\left\{ x \middle| \frac{1}{1+\frac{1}{x}} \right\rangle^2 \left.\binom{n}{k}\right\rfloor_0 \Bigg\|$`,
	`$\begin{pmatrix} a & -b \\ c & d \end{pmatrix} \begin{cases} x & \text{if } x \ge 0 \\[2pt] 0 \end{cases}$`,
	`$\left[\begin{array}{cc|r} 1&2&30\\4&5&6\end{array}\right] \begin{aligned} x &= 1 \\ y &= 2\end{aligned}$`,
	`$\underbrace{a+b}_{n} \overbrace{x}^{m} \overset{?}{=} \xrightarrow{T} \boxed{E} \not\equiv b \pmod{n} \operatorname*{div}_x$`,
	"$\\begin{vmatrix}\n a & b \\\\\n c & d\n\\end{vmatrix}$",
}

func inkOfLabel(l Label) geom.Rect {
	var outline []Contour
	for _, run := range l.Runs() {
		outline = append(outline, l.Outline(run)...)
	}
	return inkOf(outline)
}

// inksOf returns the bounds of each run of a formula by its text, in ems with y down. The last drawn one is under "".
func inksOf(markup string) map[string]geom.Rect {
	label, inks := Label{Text: markup, Size: 1}, map[string]geom.Rect{}
	for _, run := range label.Runs() {
		inks[run.Text] = inkOf(label.Outline(run))
	}
	return inks
}

func TestAFormulasBoxHoldsItsInk(t *testing.T) {
	for _, formula := range formulas {
		if err := Check(formula); err != nil || Missing(formula) != nil {
			t.Errorf("%s: %v, and %q missing", formula, err, Missing(formula))
		}
		label := Label{Text: formula, Size: 1}
		ink, box := inkOfLabel(label), label.Bounds()
		if box.Grow(0.03).Union(ink) != box.Grow(0.03) || ink.Grow(0.3).Union(box) != ink.Grow(0.3) {
			t.Errorf("%s has ink in %v and the box %v", formula, ink, box)
		}
	}
}

func TestPartsAreStackedInOrderAndCentred(t *testing.T) {
	for formula, parts := range map[string][]string{
		`$\frac{gy}{Hbdk}$`:                           {"gy", "", "Hbdk"},
		`$\sum_{k}^{n}$`:                              {"n", "∑", "k"},
		`$\lim_{h}$`:                                  {"lim", "h"},
		`$\vec{\mathrm{F}}$`:                          {"", "F"},
		`$\begin{matrix}g\\100\\h\end{matrix}$`:       {"g", "100", "h"},
		`$\underbrace{abc}_{n}$`:                      {"abc", "", "n"},
		`$\overset{a}{\underset{b}{\Rightarrow}} {}$`: {"a", "⇒", "b"},
	} {
		inks := inksOf(formula)
		for i, name := range parts[1:] {
			above, below := inks[parts[i]], inks[name]
			if gap := below.Min.Y - above.Max.Y; gap < 0.05 || gap > 0.6 || math.Abs(above.Center().X-below.Center().X) > 0.06 {
				t.Errorf("in %s, %q is at %v and %q at %v", formula, parts[i], above, name, below)
			}
		}
	}
}

func TestScriptsDoNotTouch(t *testing.T) {
	inks := inksOf(`$x_{\frac{1}{2}}^{g_y}$`)
	if inks["y"].Max.Y >= inks["1"].Min.Y {
		t.Errorf("the superscript reaches down to %v, and the subscript up to %v", inks["y"], inks["1"])
	}
}

func TestBracketsAndRootsGrowToHoldWhatIsInThem(t *testing.T) {
	const tower = `\dfrac{\dfrac{a}{b}}{\dfrac{c}{d}}`
	formulas := []string{`$\left.` + tower + `\right\}$`, `$\left.` + tower + `\right\|$`}
	for _, sign := range ")]⌋⌉⟩|/" {
		formulas = append(formulas, `$\left.`+tower+`\right`+string(sign)+"$")
	}
	for _, formula := range formulas {
		inks := inksOf(formula)
		if bracket := inks[""]; bracket.Min.Y > inks["a"].Min.Y || bracket.Max.Y < inks["d"].Max.Y || bracket.Min.X < inks["d"].Max.X {
			t.Errorf("in %s the bracket is at %v", formula, bracket)
		}
	}
	inks := inksOf(`$\sqrt{\begin{matrix}a\\b\\c\end{matrix}}$`)
	if sign := inks[""]; sign.Union(inks["a"]).Union(inks["c"]) != sign {
		t.Errorf("the root is at %v, and its body from %v to %v", sign, inks["a"], inks["c"])
	}
}

func TestIntegralsAreTallInADisplay(t *testing.T) {
	for _, sign := range integrals {
		small, large := Ornate.glyph(sign), (Ornate | tall).glyph(sign)
		if small.font != &mathFont || large.ink.Size().Y < 1.8*small.ink.Size().Y || math.Abs(large.Advance-small.Advance) > 0.2 {
			t.Errorf("%c is %v, and tall %v", sign, small.ink, large.ink)
		}
	}
}

func TestSpacingFollowsTheRoleOfASign(t *testing.T) {
	width := func(markup string) float64 { return Measure(markup, 1).X }
	for formula, want := range map[string]float64{
		`$1 - 2$`: width("1−2") + 2*mediumGap, `$-2$`: width("−2"), `$1=-2$`: width("1=−2") + 2*thickGap, `$(-2)$`: width("(−2)"),
		`$\sin 2$`: width("sin2") + thinGap, `$\sin(2)$`: width("sin(2)"), `$2^{1+1}$`: width("2^{1+1}"), `$1\quad 2$`: width("12") + 1,
		`$\mathrm{wind speed}$`: width("wind speed"),
	} {
		if got := width(formula); math.Abs(got-want) > 0.001 {
			t.Errorf("%s is %.3f ems wide, want %.3f", formula, got, want)
		}
	}
}

func TestFaces(t *testing.T) {
	for markup, want := range map[string]Face{
		`x`: 0, `\theta`: 0, `$x$`: Italic, `$\theta$`: Italic, `$\Theta$`: 0, `$2$`: 0, `$\cos$`: 0, `$\mathrm d$`: 0, `$\text{x}$`: 0,
		`$\mathbf{n}$`: Bold, `\mathbf{n}`: Bold, `$\boldsymbol\omega$`: Bold | Italic, `\textbf{\emph{a}}`: Bold | Italic, `${\bf v}$`: Bold,
	} {
		if got := runsOf(markup)[0].Face; got != want {
			t.Errorf("%s has face %d, want %d", markup, got, want)
		}
	}
}

func TestEverySymbolAndAlphabetHasGlyphs(t *testing.T) {
	markup := `\mathbb{0123456789}`
	for name := range symbols() {
		markup += `\` + name + " "
	}
	for _, name := range []string{"mathbb", "mathcal", "mathfrak"} {
		markup += `\` + name + "{ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz}"
	}
	if missing := Missing(markup); missing != nil {
		t.Errorf("the fonts lack %q", missing)
	}
}

func TestMistakesBetweenDollarSignsAreNamed(t *testing.T) {
	deep := "$" + strings.Repeat("{", 40) + strings.Repeat("}", 40) + "$"
	for markup, want := range map[string]string{
		`a $x + \alhpa$ b`: `unknown command \alhpa in $x + \alhpa$`, "ok\n$\\frac{\\foo}{2}$": `\foo`, `$\text{\baz}$`: `\baz`,
		`$ \foo $`: `\foo`, `$\frac{1}$`: `\frac lacks an argument`, `$\sqrt$`: `\sqrt lacks`, `$x^$`: "^ has nothing",
		`$x^{2$`: "^ has nothing", `${x$`: "never closed", `$x}$`: "closes nothing", `$\left(x$`: `\left has no \right`,
		`$x\right)$`: `\right has no \left`, `$\left x\right)$`: `\left needs a bracket`, `$\begin{foo}\end{foo}$`: `\begin{foo}`,
		`$\begin{matrix}a\end{cases}$`: `no \end{matrix}`, `$\begin{array}a\end{array}$`: "columns", deep: "nesting",
		"$\theta$": `\theta needs backquotes`, "$\frac{1}{2}$": `\frac needs backquotes`,
		"$\nu$": `\nu needs`, "if $a \ne b$": `\ne needs`, "angle \alpha": `\alpha needs`, "\tau": `\tau needs`, "the \nabla f": `\nabla needs`,
		`$a\hspace{wide}b$`: `\hspace needs a length`,
	} {
		if err := Check(markup); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", markup, err, want)
		}
	}
}

func TestLineBreaksAreNoLostBackslashes(t *testing.T) {
	for _, markup := range []string{"speed\nu", "$x$\nu is $y$", "$5\ne.g. $6", "is\tan", "$\\begin{pmatrix}\nu \\\\ v\\end{pmatrix}$"} {
		if err := Check(markup); err != nil {
			t.Errorf("%q: %v", markup, err)
		}
	}
}

func TestOtherSpellings(t *testing.T) {
	for markup, same := range map[string]string{
		`$a\hspace{2em}b$`: `$a\qquad b$`, `$a\hspace*{ 10 pt}b$`: `$a\quad b$`, `$a\thinspace b$`: `$a\,b$`,
		`$\Bbb{R}$`: `$\mathbb{R}$`, `$\R^2$`: `$\mathbb{R}^2$`, `${\cal L}$`: `$\mathcal{L}$`,
		`\( x_a \) and \(\frac{1}{2}\)`: `$x_a$ and $\frac{1}{2}$`,
	} {
		got, want := Label{Text: markup, Size: 20}, Label{Text: same, Size: 20}
		if err := Check(markup); err != nil || got.Bounds() != want.Bounds() || outline(withDollars(markup)) != outline(same) {
			t.Errorf("%s is set as %q in %v, with the mistake %v; want %q in %v", markup, outline(markup), got.Bounds(), err, outline(same), want.Bounds())
		}
	}
}

func TestPrefixLeavesFormulasWhole(t *testing.T) {
	const markup = `é $a + \frac{b}{c} + d$ costs $5`
	for n, want := range map[int]string{0: "", 2: "é ", 3: "é ", 6: "é $a +$", 16: "é $a +$", 18: `é $a + \frac{b}{c}$`, 31: markup[:32], 99: markup} {
		if got := Prefix(markup, n); got != want {
			t.Errorf("%d characters: got %q, want %q", n, got, want)
		}
	}
}

func BenchmarkFormula(b *testing.B) {
	for b.Loop() {
		runsOf(formulas[1])
	}
}
