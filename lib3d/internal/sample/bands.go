package sample

import (
	"cmp"
	"context"

	"example.com/lib3d-kernel/lib3d/host"
	"example.com/lib3d-kernel/lib3d/internal/parallel"
)

// bandSize is about how many samples are worked on between looks at the context.
const bandSize = 4096

// bands divides rows of some length into runs, in a way that does not depend on the number of cores.
type bands struct{ rows, each int }

func bandsOf(rows, length int) bands { return bands{rows, max(1, bandSize/length, rows/64)} }

func (b bands) count() int { return (b.rows + b.each - 1) / b.each }

// all does work that calls no user's function and cannot fail, on all cores.
func (b bands) all(work func(band, from, to int)) {
	_ = parallel.Ranges(context.Background(), b.rows, b.each, func(from, to int) { work(from/b.each, from, to) })
}

// sample does work that calls a user's function: on all cores if that is pure, and else in order on the
// caller's goroutine. The error is that of the first band that has one.
func (b bands) sample(ctx context.Context, pure bool, work func(band, from, to int) error) error {
	if pure {
		errs := make([]error, b.count())
		interrupt := parallel.Ranges(ctx, b.rows, b.each, func(from, to int) { errs[from/b.each] = work(from/b.each, from, to) })
		return cmp.Or(append(errs, interrupt)...)
	}
	defer host.Progress("Sampling", b.rows, b.rows)
	for row := range b.rows {
		host.Progress("Sampling", row, b.rows)
		if err := ctx.Err(); err != nil {
			return err
		}
		if err := work(row/b.each, row, row+1); err != nil {
			return err
		}
	}
	return nil
}

// A watch looks at a context now and then. Once that has ended, samples count as undefined,
// so that all work comes to an end without another call of a function that may be slow.
type watch struct {
	ctx   context.Context
	calls uint8
	ended bool
}

func (w *watch) interrupted() bool {
	if w.calls++; w.calls%32 == 0 {
		w.ended = w.ctx.Err() != nil
	}
	return w.ended
}
