package lib3d

import (
	"bytes"
	"image/png"
	"math"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"example.com/lib3d-kernel/lib3d/internal/pdf/pdftest"
)

func savedAs(t *testing.T, f *Figure, name string) (path string, data []byte) {
	t.Helper()
	path = filepath.Join(t.TempDir(), name)
	if err := f.Save(path); err != nil {
		t.Fatal(err)
	}
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return path, data
}

func TestAPDFLooksLikeItsPNG(t *testing.T) {
	saddle := Plot("x^2 - y^2").Title(`A saddle, $\frac{\partial f}{\partial x} = 2x$`)
	for name, c := range map[string]struct {
		figure     *Figure
		holdsImage bool
	}{
		"shaded":      {saddle.Contours(6).Colorbar().Mark(1, 1, "P"), true},
		"flat":        {Row(Plot2D("x^2").X(0, 2).FillTo(0).TangentLine(1), Histogram([]float64{1, 2, 2, 3, 5})).Title("A saddle, cut"), false},
		"calculus":    {Row(saddle.BackColor("tan").Oriented().Normals(2, 2), Region2D("r <= 1").Oriented().Label("D")), true},
		"hidden line": {saddle.HiddenLine(), false},
		"row":         {Row(saddle.Opacity(0.6), saddle.ContourMap().Background("black")), true},
	} {
		t.Run(name, func(t *testing.T) {
			f := c.figure.Size(480, 320)
			path, data := savedAs(t, f, "figure.pdf")
			pdftest.Match(t, path, imageOf(t, f.Resolution(3)), 24, 24)
			if got := bytes.Contains(data, []byte("/Subtype/Image")); got != c.holdsImage {
				t.Errorf("holds an image: %t", got)
			}
			if found := pdftest.Run(t, "pdftotext", path, "-"); !strings.Contains(found, "A saddle,") {
				t.Errorf("the title is not in %q", found)
			}
		})
	}
}

func TestPrintWidthIsInEveryFormat(t *testing.T) {
	f := Plot("x*y").Size(400, 300).PrintWidth(127, "mm")
	if _, svg := savedAs(t, f, "f.svg"); !bytes.Contains(svg, []byte(`width="360pt" height="270pt" viewBox="0 0 400 300"`)) {
		t.Errorf("the SVG starts %.200s", svg)
	}
	_, file := savedAs(t, f.Resolution(2), "f.png")
	if _, err := png.Decode(bytes.NewReader(file)); err != nil {
		t.Fatal(err)
	}
	// 800 pixels in 0.127 m are 6299 to the metre.
	if _, density, _ := bytes.Cut(file, []byte("pHYs")); !bytes.HasPrefix(density, []byte{0, 0, 0x18, 0x9b, 0, 0, 0x18, 0x9b, 1}) {
		t.Errorf("the PNG's density is %.9x", density)
	}
	path, _ := savedAs(t, f, "f.pdf")
	if info := pdftest.Run(t, "pdfinfo", path); !strings.Contains(info, " 360 x 270 pts") {
		t.Errorf("the PDF is\n%s", info)
	}
	if images := pdftest.Run(t, "pdfimages", "-list", path); !regexp.MustCompile(` 30[01] +30[01] `).MatchString(images) {
		t.Errorf("the surface is not at 300 pixels to the inch:\n%s", images)
	}
}

func TestTextHasItsSizeOnPaper(t *testing.T) {
	f := Plot("x*y").Wireframe()
	for name, c := range map[string]struct {
		figure *Figure
		points float64
	}{
		"set":           {f.PrintWidth(12, "cm").TextSize(10), 10},
		"with no width": {f.TextSize(14), 14},
		"in a row":      {Row(f.TextSize(9), Plot("x")).PrintWidth(6.5, "in"), 9},
		"kept legible":  {f.PrintWidth(7, "cm"), 8},
		"on a poster":   {f.PrintWidth(1600, "pt"), 30},
	} {
		path, _ := savedAs(t, c.figure, "f.pdf")
		// Poppler's box round a level word is one em high.
		box := regexp.MustCompile(`yMin="([\d.]+)".*yMax="([\d.]+)">z<`).FindStringSubmatch(pdftest.Run(t, "pdftotext", "-bbox", path, "-"))
		if box == nil {
			t.Fatalf("%s: the z axis has no name", name)
		}
		top, _ := strconv.ParseFloat(box[1], 64)
		bottom, _ := strconv.ParseFloat(box[2], 64)
		if !near(bottom-top, c.points, 0.02) {
			t.Errorf("%s: the text is %.3f points, want %g", name, bottom-top, c.points)
		}
	}
	wantMistake(t, f.PrintWidth(12, "ells"), `"cm", "mm"`)
	wantMistake(t, f.PrintWidth(0, "in"), "from 0.0417 to 200 in")
	wantMistake(t, f.TextSize(math.NaN()), "from 1 to 1000")
	if _, err := f.PrintWidth(2, "cm").TextSize(40).Image(); err == nil || !strings.Contains(err.Error(), "at most 10.6 points") {
		t.Errorf("got %v", err)
	}
}

func TestAMistakeInAFormulaIsNamed(t *testing.T) {
	const markup = `$\alhpa$`
	f := Plot("x")
	for method, g := range map[string]*Figure{
		"Title": f.Title(markup), "XLabel": f.XLabel(markup), "ZLabel": Row(f, f).ZLabel(markup), "Mark": f.Mark(0, 0, markup),
		"Legend": f.Legend(markup), "Bars2D": Bars2D([]string{"a", markup}, []float64{1, 2}),
	} {
		wantMistake(t, g, method+`: unknown command \alhpa`)
	}
	if err := f.Title(`\alhpa costs $5 or $6`).Err(); err != nil {
		t.Error(err)
	}
}

func TestATitleLeavesAPrintedRowItsRoom(t *testing.T) {
	graph := Plot2D("exp(-x^2)")
	row := Row(graph, graph, graph).PrintWidth(14, "cm").TextSize(10)
	width, plain := row.DisplaySize()
	_, titled := row.Title(`$\frac{a}{b}$`).DisplaySize()
	if points := float64(titled-plain) / float64(width) * 14 * 72 / 2.54; points < 25 || points > 35 {
		t.Errorf("the title gets %.0f points", points)
	}
}
