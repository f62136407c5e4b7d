package lib3d

import (
	"bytes"
	"os"
	"path/filepath"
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

func TestAMistakeInAFormulaIsNamed(t *testing.T) {
	const markup = `$\alhpa$`
	f := Plot("x")
	for method, g := range map[string]*Figure{
		"Title": f.Title(markup), "XLabel": f.XLabel(markup), "ZLabel": Row(f, f).ZLabel(markup), "Mark": f.Mark(0, 0, markup),
	} {
		wantMistake(t, g, method+`: unknown command \alhpa`)
	}
	if err := f.Title(`\alhpa costs $5 or $6`).Err(); err != nil {
		t.Error(err)
	}
}
