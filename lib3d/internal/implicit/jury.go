package implicit

import (
	"cmp"
	"context"
	"slices"

	"example.com/lib3d-kernel/lib3d/host"
	"example.com/lib3d-kernel/lib3d/internal/parallel"
)

// A jury judges cubes on all cores if the fields are pure, and else in order on the caller's goroutine.
type jury struct {
	*lattice
	ctx    context.Context
	judges chan *judge
	budget int
}

func newJury(ctx context.Context, s *shape, l *lattice, uncut bool) *jury {
	j := &jury{lattice: l, ctx: ctx, judges: make(chan *judge, parallel.Workers()), budget: mostLeaves}
	if s.guessed() {
		j.budget = mostGuessed
	}
	if slices.ContainsFunc(s.fields, func(f field) bool { return !f.f.Pure() }) {
		j.judges = make(chan *judge, 1)
	}
	for range cap(j.judges) {
		j.judges <- &judge{gauge: s.gauge(ctx, l), uncut: uncut}
	}
	return j
}

// growth returns how many eighths of a cube in doubt are likely not to be empty. It tries a few, if that matters to the room that is left.
func (j *jury) growth(cubes []cube, verdicts []verdict, size int32, room int) (int, error) {
	const most, tried = 8, 200
	var unsettled []cube
	for i := 0; i < len(cubes) && most*len(cubes) > room && size <= cellSide && !j.fixed; i += len(cubes)/tried | 1 {
		if verdicts[i].kind >= curved {
			unsettled = j.appendEighths(unsettled, cubes[i], size)
		}
	}
	if len(unsettled) < tried {
		return most / 2, nil
	}
	eighths, err := j.judgeAll(unsettled, size/2)
	live := len(slices.DeleteFunc(eighths, func(v verdict) bool { return v.kind == empty }))
	return 1 + most*live/(len(unsettled)+1), err
}

// judgeAll also records in each cube what it learns of the signs there.
func (j *jury) judgeAll(cubes []cube, size int32) ([]verdict, error) {
	const batch = 256
	verdicts := make([]verdict, len(cubes))
	errs := make([]error, (len(cubes)+batch-1)/batch)
	work := func(from, to int) {
		judge := <-j.judges
		defer func() { j.judges <- judge }()
		for i := from; i < to; i++ {
			verdicts[i] = judge.cube(&cubes[i], size)
		}
		errs[from/batch] = judge.err()
	}
	if cap(j.judges) > 1 {
		interrupt := parallel.Ranges(j.ctx, len(cubes), batch, work)
		return verdicts, cmp.Or(cmp.Or(errs...), interrupt)
	}
	defer host.Progress("Sampling", len(cubes), len(cubes))
	for from := 0; from < len(cubes); from += batch {
		host.Progress("Sampling", from, len(cubes))
		work(from, min(from+batch, len(cubes)))
		if errs[from/batch] != nil {
			return nil, errs[from/batch]
		}
	}
	return verdicts, nil
}
