package table

import (
	"bytes"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"example.com/lib3d-kernel/lib3d/internal/input"
)

// A terrain is the header of an Esri ASCII grid, the usual text form of an elevation model: its values by lower-case name.
type terrain map[string]float64

// terrainHeader returns nil for any other file.
func terrainHeader(text []byte) terrain {
	header := terrain{}
	for at, line := 0, 0; at < len(text) && line < 6; line++ {
		end, next := input.LineEnd(text[:min(len(text), at+100)], at)
		words := bytes.Fields(text[at:end])
		if len(words) != 2 || isNumber(words[0]) || isMissing(words[0]) {
			break
		}
		value, err := strconv.ParseFloat(strings.Replace(string(words[1]), ",", ".", 1), 64)
		if err != nil {
			return nil
		}
		header[strings.ToLower(string(words[0]))], at = value, next
	}
	if header["ncols"] == 0 || header["nrows"] == 0 || header["cellsize"] == 0 {
		return nil
	}
	return header
}

// settle returns options under which the heights below the header read as a table.
func (h terrain) settle(o Options) Options {
	o.Skip, o.Header, o.Separator = len(h), None, " "
	if gap, ok := h["nodata_value"]; ok {
		o.Missing = append(slices.Clip(o.Missing), strconv.FormatFloat(gap, 'g', -1, 64))
	}
	return o
}

// place gives m the map coordinates of the cells' middles. The first row is the northernmost.
func (h terrain) place(m *Matrix) error {
	if columns, rows := len(m.Z[0]), len(m.Z); float64(columns) != h["ncols"] || float64(rows) != h["nrows"] {
		return fmt.Errorf("the header has ncols %g and nrows %g, but there are %d columns and %d rows", h["ncols"], h["nrows"], columns, rows)
	}
	m.Xs, m.Ys = h.middles("x", len(m.Z[0])), h.middles("y", len(m.Z))
	slices.Reverse(m.Ys)
	return nil
}

func (h terrain) middles(axis string, n int) []float64 {
	first, centred := h[axis+"llcenter"]
	if !centred {
		first = h[axis+"llcorner"] + h["cellsize"]/2
	}
	places := make([]float64, n)
	for i := range places {
		places[i] = first + float64(i)*h["cellsize"]
	}
	return places
}
