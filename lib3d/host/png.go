package host

import (
	"image"

	"example.com/lib3d-kernel/lib3d/internal/encode"
)

// PNG encodes any image as quickly as lib3d encodes its figures, for a host that shows both.
func PNG(img image.Image) ([]byte, error) { return encode.PNG(img) }
