package debugger

import (
	"encoding/binary"
	"fmt"

	"example.com/lib3d-kernel/kernel/internal/cell"
)

// A cell's path is made from a hash of its text, which the client works out too. No file is written.
const (
	pathPrefix = "/lib3d/ipykernel_style/" // JupyterLab shows a path as "Cell [1]" only if it has "ipykernel_"
	pathSuffix = ".go"
	hashSeed   = 0xc70f6907
)

// remember returns a cell's path.
func (d *Debugger) remember(code string) string {
	path := fmt.Sprint(pathPrefix, murmur2([]byte(code), hashSeed), pathSuffix)
	d.sources[path] = code
	return path
}

func (d *Debugger) pathOf(source *cell.Source) string {
	if d.paths[source] == "" {
		code := source.Cell
		if code == "" || source.Parts != nil {
			code = source.Text
		}
		d.paths[source] = d.remember(code)
	}
	return d.paths[source]
}

// murmur2 is Austin Appleby's 32-bit MurmurHash2, the one hash that JupyterLab offers.
func murmur2(data []byte, seed uint32) uint32 {
	const m = 0x5bd1e995
	hash := seed ^ uint32(len(data))
	for ; len(data) >= 4; data = data[4:] {
		word := binary.LittleEndian.Uint32(data) * m
		hash = hash*m ^ (word^word>>24)*m
	}
	if len(data) > 0 {
		var tail [4]byte
		copy(tail[:], data)
		hash = (hash ^ binary.LittleEndian.Uint32(tail[:])) * m
	}
	hash = (hash ^ hash>>13) * m
	return hash ^ hash>>15
}
