package pdf

import (
	"bytes"
	"compress/zlib"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"io"

	"example.com/lib3d-kernel/lib3d/internal/encode"
)

// A reference is the number of an object. It prints as one object names another.
type reference int

func (r reference) String() string { return fmt.Sprintf("%d 0 R", int(r)) }

// header ends in bytes above 127, which tell programs that the file is not text.
const header = "%PDF-1.4\n%\xe2\xe3\xcf\xd3\n"

// A file is numbered objects, and where each starts.
type file struct {
	body    bytes.Buffer
	offsets []int
}

// next returns the number that the next object will get.
func (f *file) next() reference { return reference(len(f.offsets) + 1) }

func (f *file) object(format string, args ...any) reference {
	r := f.next()
	f.offsets = append(f.offsets, len(header)+f.body.Len())
	fmt.Fprintf(&f.body, "%d 0 obj\n%s\nendobj\n", int(r), fmt.Sprintf(format, args...))
	return r
}

// stream adds data, compressed, with some more entries in its dictionary.
func (f *file) stream(entries string, data []byte) reference {
	var packed bytes.Buffer
	w := zlib.NewWriter(&packed)
	// Writing to memory cannot fail.
	_, _ = w.Write(data)
	_ = w.Close()
	return f.packedStream(entries, packed.Bytes())
}

func (f *file) packedStream(entries string, packed []byte) reference {
	return f.object("<<%s/Filter/FlateDecode/Length %d>>\nstream\n%s\nendstream", entries, len(packed), packed)
}

// finish writes the objects and their index.
func (f *file) finish(w io.Writer, catalog reference) error {
	start := len(header) + f.body.Len()
	fmt.Fprintf(&f.body, "xref\n0 %d\n0000000000 65535 f \n", int(f.next()))
	for _, offset := range f.offsets {
		fmt.Fprintf(&f.body, "%010d 00000 n \n", offset)
	}
	fmt.Fprintf(&f.body, "trailer\n<</Size %d/Root %s>>\nstartxref\n%d\n%%%%EOF\n", int(f.next()), catalog, start)
	_, err := io.Copy(w, io.MultiReader(bytes.NewBufferString(header), &f.body))
	return err
}

// image adds an image, with its alpha as a mask of its own. Readers scale the two apart, so the colour
// of clear pixels shows along edges; it is made the paper's.
func (f *file) image(img image.Image, paper color.NRGBA) (reference, error) {
	size := img.Bounds().Size()
	colors := image.NewRGBA(image.Rectangle{Max: size})
	draw.Draw(colors, colors.Rect, img, img.Bounds().Min, draw.Src)
	kind := fmt.Sprintf("/Type/XObject/Subtype/Image/Width %d/Height %d/BitsPerComponent 8", size.X, size.Y)
	var mask string
	if !colors.Opaque() {
		mask = "/SMask " + f.stream(kind+"/ColorSpace/DeviceGray", takeAlpha(colors, paper)).String()
	}
	rows, err := encode.Rows(colors)
	const pngRows = "/ColorSpace/DeviceRGB/DecodeParms<</Predictor 15/Colors 3/Columns %d>>"
	return f.packedStream(kind+mask+fmt.Sprintf(pngRows, size.X), rows), err
}

// takeAlpha makes an image opaque, and returns the alpha that each pixel had.
func takeAlpha(img *image.RGBA, paper color.NRGBA) []byte {
	alphas := make([]byte, len(img.Pix)/4)
	for i := range alphas {
		pixel := img.Pix[4*i:][:4]
		alphas[i] = pixel[3]
		if pixel[3] == 0xff {
			continue
		}
		straight := paper
		if pixel[3] > 0 {
			straight = color.NRGBAModel.Convert(color.RGBA{pixel[0], pixel[1], pixel[2], pixel[3]}).(color.NRGBA)
		}
		pixel[0], pixel[1], pixel[2], pixel[3] = straight.R, straight.G, straight.B, 0xff
	}
	return alphas
}
