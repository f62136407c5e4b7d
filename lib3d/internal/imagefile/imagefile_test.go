package imagefile

import (
	"bytes"
	"image"
	"strings"
	"testing"

	"golang.org/x/image/tiff"
)

func TestEachOrientationComesUpright(t *testing.T) {
	// How a camera stores "abc" above "def", by the sides at which the Exif standard puts the first row and column.
	for orientation, rows := range map[uint16]string{
		1: "abc def", 2: "cba fed", 3: "fed cba", 4: "def abc", 5: "ad be cf", 6: "cf be ad", 7: "fc eb da", 8: "da eb fc",
	} {
		width := strings.Index(rows, " ")
		img := upright(&image.Gray{Pix: []byte(rows), Stride: width + 1, Rect: image.Rect(0, 0, width, 6/width)}, orientation)
		var got []byte
		for i := range 6 {
			r, _, _, _ := img.At(i%3, i/3).RGBA()
			got = append(got, byte(r>>8))
		}
		if string(got) != "abcdef" {
			t.Errorf("orientation %d gave %q", orientation, got)
		}
	}
}

func TestTIFFsOfHeightsShowTheWayRound(t *testing.T) {
	var file bytes.Buffer
	if err := tiff.Encode(&file, image.NewGray16(image.Rect(0, 0, 2, 2)), nil); err != nil {
		t.Fatal(err)
	}
	// The last tag, ResolutionUnit, becomes SampleFormat; its value, 2, means signed.
	signed := strings.Replace(file.String(), "\x28\x01\x03\x00", "\x53\x01\x03\x00", 1)
	for data, want := range map[string]string{signed: "signed numbers", "II+\x00\x08\x00\x00\x00": "BigTIFF"} {
		if _, err := Read(t.Context(), []byte(data)); err == nil || !strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), "gdal_translate") {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
