package sample

import "math/bits"

// A siteTable gives the vertex at each site that has one. Division asks it many times for each triangle,
// and it answers in a third of the time of a map. Nodes are never in it, so the zero site marks a free slot.
type siteTable struct {
	slots []siteSlot // a power of two, at most half in use
	used  int
}

type siteSlot struct {
	site
	vertex int32
}

func newSiteTable(room int) siteTable {
	return siteTable{slots: make([]siteSlot, 2<<bits.Len(uint(room)))}
}

func (t *siteTable) slotOf(s site) *siteSlot {
	hash := (uint64(uint32(s.i)) | uint64(s.j)<<32) * 0x9e3779b97f4a7c15
	last := uint64(len(t.slots) - 1)
	for k := hash >> bits.LeadingZeros64(last); ; k = (k + 1) & last {
		if slot := &t.slots[k]; slot.site == s || slot.site == (site{}) {
			return slot
		}
	}
}

func (t *siteTable) get(s site) (vertex int32, ok bool) {
	slot := t.slotOf(s)
	return slot.vertex, slot.site != site{}
}

// add needs a site that is not yet there.
func (t *siteTable) add(s site, vertex int32) {
	*t.slotOf(s) = siteSlot{s, vertex}
	t.used++
	if old := t.slots; 2*t.used > len(old) {
		t.slots = make([]siteSlot, 4*len(old))
		for _, slot := range old {
			if slot.site != (site{}) {
				*t.slotOf(slot.site) = slot
			}
		}
	}
}
