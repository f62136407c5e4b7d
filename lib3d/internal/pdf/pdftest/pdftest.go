// Package pdftest reads PDF files back with poppler's programs, for tests.
package pdftest

import (
	"bytes"
	"image"
	"image/png"
	"os"
	"os/exec"
	"strconv"
	"testing"
)

// Run returns the output of one of poppler's programs, and fails on any complaint about the file.
// Where poppler is lacking it skips the test, except in CI.
func Run(t *testing.T, program string, args ...string) string {
	t.Helper()
	if _, err := exec.LookPath(program); err != nil && os.Getenv("CI") == "" {
		t.Skip("poppler-utils is not installed")
	}
	var complaints bytes.Buffer
	command := exec.Command(program, args...)
	command.Stderr = &complaints
	output, err := command.Output()
	if err != nil || complaints.Len() > 0 {
		t.Fatalf("%s: %v\n%s", program, err, &complaints)
	}
	return string(output)
}

// Match fails unless poppler draws the file as want looks. The two smooth edges differently,
// so they are compared by the mean of each block of pixels, which may differ by tolerance in 255.
func Match(t *testing.T, path string, want image.Image, block, tolerance int) {
	t.Helper()
	size := want.Bounds().Size()
	page := Run(t, "pdftoppm", "-png", "-scale-to-x", strconv.Itoa(size.X), "-scale-to-y", strconv.Itoa(size.Y), path)
	got, err := png.Decode(bytes.NewBufferString(page))
	if err != nil {
		t.Fatal(err)
	}
	worst, where := 0, image.Point{}
	for y := 0; y+block <= size.Y; y += block {
		for x := 0; x+block <= size.X; x += block {
			area := image.Rect(x, y, x+block, y+block)
			a, b := mean(got, area), mean(want, area)
			for i := range a {
				if difference := max(a[i]-b[i], b[i]-a[i]); difference > worst {
					worst, where = difference, area.Min
				}
			}
		}
	}
	t.Logf("the greatest difference is %d, at %v", worst, where)
	if worst > tolerance {
		t.Errorf("the PDF does not look like the PNG")
	}
}

// mean returns the mean red, green and blue of an area, laid on white.
func mean(img image.Image, area image.Rectangle) (sum [3]int) {
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			r, g, b, a := img.At(x, y).RGBA()
			for i, level := range [...]uint32{r, g, b} {
				sum[i] += int(level+0xffff-a) >> 8
			}
		}
	}
	for i := range sum {
		sum[i] /= area.Dx() * area.Dy()
	}
	return sum
}
