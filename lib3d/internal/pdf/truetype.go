package pdf

import (
	"encoding/binary"
	"math"

	"example.com/lib3d-kernel/lib3d/geom"
	"example.com/lib3d-kernel/lib3d/internal/text"
)

// An extent is a bounding box in font units, as TrueType lays it out.
type extent struct{ MinX, MinY, MaxX, MaxY int16 }

func (e extent) union(f extent) extent {
	return extent{min(e.MinX, f.MinX), min(e.MinY, f.MinY), max(e.MaxX, f.MaxX), max(e.MaxY, f.MaxY)}
}

func units(ems float64) int16 { return int16(math.Round(ems * text.UnitsPerEm)) }

// bigEndian returns the bytes of values of fixed size.
func bigEndian(values ...any) []byte {
	var b []byte
	for _, v := range values {
		var err error
		b, err = binary.Append(b, binary.BigEndian, v)
		if err != nil {
			panic(err)
		}
	}
	return b
}

// trueType returns a font program of the glyphs, in order, with the six tables that a PDF needs.
// It is built from their outlines and not cut from a font file, since italics are in none.
func trueType(glyphs []*text.Glyph) (program []byte, bounds extent) {
	var glyf, hmtx []byte
	loca := []uint32{0}
	var widest, mostPoints, mostContours int16
	for _, g := range glyphs {
		data, own, points := glyphData(g)
		glyf = padded(append(glyf, data...))
		loca = append(loca, uint32(len(glyf)))
		hmtx = append(hmtx, bigEndian(units(g.Advance), own.MinX)...)
		bounds = bounds.union(own)
		widest, mostPoints, mostContours = max(widest, units(g.Advance)), max(mostPoints, points), max(mostContours, int16(len(g.Outline)))
	}
	const version, magic, longOffsets = uint32(1 << 16), uint32(0x5f0f3cf5), int16(1)
	count := uint16(len(glyphs))
	var dates [2]int64
	head := bigEndian(version, version, uint32(0), magic, uint16(3), uint16(text.UnitsPerEm), dates, bounds, []int16{0, 8, 2, longOffsets, 0})
	hhea := bigEndian(version, []int16{units(0.76), units(-0.24), 0, widest, bounds.MinX, 0, bounds.MaxX, 1}, [7]int16{}, count)
	maxp := bigEndian(version, count, []int16{mostPoints, mostContours, 0, 0, 1}, [8]int16{})
	return assemble([]table{{"glyf", glyf}, {"head", head}, {"hhea", hhea}, {"hmtx", hmtx}, {"loca", bigEndian(loca)}, {"maxp", maxp}}), bounds
}

// glyphData returns a glyph's entry in the glyf table, with no hints.
func glyphData(g *text.Glyph) (data []byte, bounds extent, points int16) {
	if len(g.Outline) == 0 {
		return nil, bounds, 0
	}
	const offCurve, onCurve = 0, 1
	var flags []byte
	var ends, dx, dy []int16
	var lastX, lastY int16
	bounds = extent{math.MaxInt16, math.MaxInt16, math.MinInt16, math.MinInt16}
	add := func(p geom.Point, flag byte) {
		x, y := units(p.X), units(p.Y)
		flags, dx, dy = append(flags, flag), append(dx, x-lastX), append(dy, y-lastY)
		lastX, lastY = x, y
		bounds = bounds.union(extent{x, y, x, y})
	}
	for _, contour := range g.Outline {
		for _, step := range contour {
			if step.Control != step.To {
				add(step.Control, offCurve)
			}
			add(step.To, onCurve)
		}
		ends = append(ends, int16(len(flags)-1))
	}
	const hintLength = uint16(0)
	return bigEndian(int16(len(ends)), bounds, ends, hintLength, flags, dx, dy), bounds, int16(len(flags))
}

type table struct {
	tag  string
	data []byte
}

// assemble joins from four to seven tables, in the order of their tags, under a directory.
func assemble(tables []table) []byte {
	const entrySize, searchRange, searchSteps, wholeSum = 16, 64, 2, 0xb1b0afba
	n := uint16(len(tables))
	directory := bigEndian(uint32(1<<16), []uint16{n, searchRange, searchSteps, n*entrySize - searchRange})
	start := len(directory) + len(tables)*entrySize
	var body []byte
	var adjustmentAt int
	for _, t := range tables {
		if t.tag == "head" {
			adjustmentAt = start + len(body) + 8
		}
		directory = append(directory, bigEndian([]byte(t.tag), checksum(padded(t.data)), uint32(start+len(body)), uint32(len(t.data)))...)
		body = padded(append(body, t.data...))
	}
	program := append(directory, body...)
	binary.BigEndian.PutUint32(program[adjustmentAt:], wholeSum-checksum(program))
	return program
}

func padded(b []byte) []byte { return append(b, make([]byte, -len(b)&3)...) }

func checksum(words []byte) (sum uint32) {
	for ; len(words) > 0; words = words[4:] {
		sum += binary.BigEndian.Uint32(words)
	}
	return sum
}
