package meshfile

import (
	"errors"
	"fmt"
	"math"
)

// A gltfAccessor says how a run of numbers or vectors lies in a file's binary chunk.
type gltfAccessor struct {
	BufferView                       *int
	ByteOffset, ComponentType, Count int
	Normalized                       bool
	Type                             string
	Sparse                           *struct{}
}

// component returns the size of one of a's numbers, and how to read it. The size is 0 if the type is unknown.
func (a gltfAccessor) component() (size int, read func([]byte) float64, full float64) {
	switch a.ComponentType {
	case glByte:
		return 1, func(b []byte) float64 { return float64(int8(b[0])) }, math.MaxInt8
	case glUnsignedByte:
		return 1, func(b []byte) float64 { return float64(b[0]) }, math.MaxUint8
	case glShort:
		return 2, func(b []byte) float64 { return float64(int16(little.Uint16(b))) }, math.MaxInt16
	case glUnsignedShort:
		return 2, func(b []byte) float64 { return float64(little.Uint16(b)) }, math.MaxUint16
	case glUnsignedInt:
		return 4, func(b []byte) float64 { return float64(little.Uint32(b)) }, 1
	case glFloat:
		return 4, func(b []byte) float64 { return float64(math.Float32frombits(little.Uint32(b))) }, 1
	}
	return 0, nil, 0
}

// each visits an accessor's items. The components that they lack are 1, as a colour's alpha should be.
func (r *glbReader) each(accessor int, visit func([4]float64)) error {
	a, err := item(r.Accessors, accessor, "accessor")
	if err != nil {
		return err
	}
	if a.Sparse != nil || a.BufferView == nil {
		return errors.New("it has a sparse accessor, which cannot be read: export it without those")
	}
	view, err := item(r.BufferViews, *a.BufferView, "buffer view")
	if err != nil {
		return err
	}
	if buffer, _ := item(r.Buffers, view.Buffer, "buffer"); view.Buffer != 0 || buffer.URI != "" {
		return errors.New("its vertices are in another file: export it as one .glb")
	}
	size, read, full := a.component()
	width := map[string]int{"SCALAR": 1, "VEC2": 2, "VEC3": 3, "VEC4": 4}[a.Type]
	stride := max(view.ByteStride, width*size)
	within := func(n, most int) bool { return n >= 0 && n <= most }
	if width*size == 0 || !within(view.ByteOffset, len(r.data)) || !within(view.ByteLength, len(r.data)-view.ByteOffset) ||
		!within(a.ByteOffset, view.ByteLength-width*size) || !within(a.Count, (view.ByteLength-a.ByteOffset-width*size)/stride+1) {
		return fmt.Errorf("it is damaged: accessor %d does not fit its data", accessor)
	}
	for i := range a.Count {
		v := [4]float64{1, 1, 1, 1}
		for k := range width {
			v[k] = read(r.data[view.ByteOffset+a.ByteOffset+i*stride+k*size:])
			if a.Normalized {
				v[k] = max(v[k]/full, -1)
			}
		}
		visit(v)
	}
	return r.ctx.Err()
}

func level(x float64) uint8 { return uint8(max(min(x, 1), 0)*255 + 0.5) }

// sRGBLevel undoes linearLevels.
func sRGBLevel(linear float64) uint8 {
	if linear <= 0.0031308 {
		return level(12.92 * linear)
	}
	return level(1.055*math.Pow(linear, 1/2.4) - 0.055)
}
