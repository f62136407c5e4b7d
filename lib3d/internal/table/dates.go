package table

import (
	"context"
	"fmt"
	"math"
	"slices"
	"time"

	"example.com/lib3d-kernel/lib3d/internal/input"
)

// A dateColumn is what the cells of a column say about being dates or times.
type dateColumn struct {
	kind          Kind
	moments, rest int
	orders        []int  // those of dateOrders that fit every date so far
	varies        bool   // whether the order matters to any
	short         []byte // the first date whose year has two digits
	err           error
}

// readDates turns a column with no numbers into seconds, if its cells are dates or times.
// All dates of a column have one order of day and month, so a single 13th settles it.
func (r *rowReader) readDates(ctx context.Context, c *Column, order string) {
	d := dateColumn{orders: []int{0, 1, 2}}
	if order != "" {
		d.orders = []int{slices.Index(dateOrders[:], order)}
	}
	guess := d.orders[0]
	for cell := range r.body.cells(ctx, c.place) {
		if m, ok := d.weigh(cell, c.Name); ok {
			r.values[cell.row*r.stride+c.place] = m.seconds[guess]
		}
		if d.rest > d.moments+plainlyWords {
			break
		}
	}
	if d.moments <= d.rest {
		return
	}
	c.Kind, c.Err = d.kind, d.err
	if c.Err == nil && (len(d.orders) > 1 || d.orders[0] != guess) && d.varies {
		c.Err = r.settleOrder(ctx, c, d.orders)
	}
	if c.Err == nil && d.short != nil {
		m, _ := parseMoment(d.short)
		r.note("read %s in %q as %s", input.Quote(d.short), c.Name, spell(m.seconds[d.orders[0]]))
	}
}

func (d *dateColumn) weigh(cell placedCell, column string) (moment, bool) {
	fail := func(fault string) {
		if d.err == nil {
			d.err = cell.fault(column, fault)
		}
	}
	m, ok := parseMoment(cell.text)
	if ok && d.moments == 0 {
		d.kind = m.kind
	}
	if !ok || m.kind != d.kind {
		d.rest++
		fail("is not a date or time like the rest of the column " + leaveOut(cell.text))
		return m, false
	}
	d.moments++
	d.varies = d.varies || m.seconds[0] != m.seconds[1] || m.seconds[0] != m.seconds[2]
	if m.shortYear && d.short == nil {
		d.short = cell.text
	}
	fits := func(order int) bool { return !math.IsNaN(m.seconds[order]) }
	if slices.ContainsFunc(d.orders, fits) {
		d.orders = slices.DeleteFunc(d.orders, func(order int) bool { return !fits(order) })
	} else {
		fail(fmt.Sprintf("is no date in the order of day and month, %q, that the rest of the column has", dateOrders[d.orders[0]]))
	}
	return m, true
}

// settleOrder reads the column again, by orders that must agree on every date.
func (r *rowReader) settleOrder(ctx context.Context, c *Column, orders []int) error {
	for cell := range r.body.cells(ctx, c.place) {
		m, _ := parseMoment(cell.text)
		seconds := m.seconds[orders[0]]
		for _, other := range orders[1:] {
			if m.seconds[other] != seconds {
				return cell.fault(c.Name, fmt.Sprintf("is ambiguous, as the order of day and month could be either: in the TableOptions, set DateOrder: %q for %s, or DateOrder: %q for %s",
					dateOrders[orders[0]], spell(seconds), dateOrders[other], spell(m.seconds[other])))
			}
		}
		r.values[cell.row*r.stride+c.place] = seconds
	}
	return nil
}

func spell(seconds float64) string {
	return time.Unix(int64(seconds), 0).UTC().Format("2 January 2006")
}
