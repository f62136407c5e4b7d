package encode

import (
	"encoding/binary"
	"slices"
)

const censusBits = 10

// A census lists the colours of an opaque image for as long as they fit in a palette. The zero value is empty.
type census struct {
	colors []uint32
	// slots has each colour at or after its hash, and entries its place in the palette.
	slots   [1 << censusBits]uint32
	entries [1 << censusBits]uint8
	changes changeSet
}

func (c *census) slotOf(color uint32) uint32 {
	slot := color * 0x9e3779b1 >> (32 - censusBits)
	for c.slots[slot] != color && c.slots[slot] != 0 {
		slot = (slot + 1) % (1 << censusBits)
	}
	return slot
}

// add lists the colours of p, and reports whether all so far fit.
func (c *census) add(p pixels) bool {
	for y := 0; y < p.height && len(c.colors) <= paletteSize; y++ {
		row := p.row(y)
		c.changes.find(p, y, y > 0)
		for x := c.changes.next(0); x < p.width && len(c.colors) <= paletteSize; x = c.changes.next(x + 1) {
			color := binary.LittleEndian.Uint32(row[4*x:])
			if slot := c.slotOf(color); c.slots[slot] == 0 {
				c.slots[slot], c.colors = color, append(c.colors, color)
			}
		}
	}
	return len(c.colors) <= paletteSize
}

// number gives the colours their entries, whatever the order in which they came, and returns the palette.
func (c *census) number() (table []byte) {
	slices.Sort(c.colors)
	for entry, color := range c.colors {
		c.entries[c.slotOf(color)] = uint8(entry)
		table = append(table, byte(color), byte(color>>8), byte(color>>16))
	}
	return table
}

// index sets the steps of the pixels that have changed to their entries.
func (c *census) index(steps []uint32, row []byte, changed changeSet) {
	for x := changed.next(0); x < len(steps); x = changed.next(x + 1) {
		steps[x] = uint32(c.entries[c.slotOf(binary.LittleEndian.Uint32(row[4*x:]))])
	}
}
