package implicit

import "math/bits"

// A table holds a number for each key. Looking up corners and edges is most of the cut's work, and this takes a third of a map's time.
// The zero value is empty.
type table struct {
	slots []entry // open addressing
	count int
}

type entry struct {
	key   uint64 // one more than the key, so that 0 is "free"
	value int32
}

// slot returns the entry that holds key, or the free one where it belongs.
func (t *table) slot(key uint64) *entry {
	high, low := bits.Mul64(key+1, golden)
	for hash, last := high^low>>32, uint64(len(t.slots)-1); ; hash++ {
		if e := &t.slots[hash&last]; e.key == 0 || e.key == key+1 {
			return e
		}
	}
}

func (t *table) get(key uint64) (value int32, ok bool) {
	if t.count == 0 {
		return 0, false
	}
	e := t.slot(key)
	return e.value, e.key != 0
}

// put sets the value of a key that is new.
func (t *table) put(key uint64, value int32) {
	if 3*t.count >= 2*len(t.slots) {
		t.reserve(max(512, 2*t.count))
	}
	*t.slot(key) = entry{key + 1, value}
	t.count++
}

// reserve makes room for so many keys in all.
func (t *table) reserve(keys int) {
	old := t.slots
	t.slots = make([]entry, 1<<bits.Len(uint(keys*3/2)))
	for _, e := range old {
		if e.key != 0 {
			*t.slot(e.key - 1) = e
		}
	}
}

// add reports whether a key is new.
func (t *table) add(key uint64) bool {
	_, known := t.get(key)
	if !known {
		t.put(key, 0)
	}
	return !known
}
