package sample

import (
	"sync"

	"example.com/lib3d-kernel/lib3d/internal/parallel"
)

// mostShares is how many stretches some jobs are dealt into. It is fixed, so that results do not depend on the cores.
const mostShares = 16

// A worker returns what does jobs with a survey of its own. A job may change only that survey's findings, and its own result.
type worker func(own *survey) (do func(job int))

// shareOut does some jobs on all cores if the function has bounds, and there are more than would fill one share.
//
// Each share gets a part of the budget, and no spare work. A job that runs short, or ends in doubt, is done again
// afterwards with v itself.
func (v *survey) shareOut(jobs, leastPerShare int, start worker) {
	again := make([]bool, jobs)
	if v.scout == nil || jobs <= leastPerShare {
		for job := range again {
			again[job] = true
		}
	} else {
		v.doShares(again, max(leastPerShare, (jobs+mostShares-1)/mostShares), start)
	}
	do := start(v)
	for job, undone := range again {
		if undone {
			do(job)
		}
	}
}

func (v *survey) doShares(again []bool, step int, start worker) {
	before, samples, hasSpare := *v, v.samples, v.scout.spare > 0
	allowance := v.scout.work / ((len(again) + step - 1) / step)
	var mutex sync.Mutex
	// Once the context has ended, so has the need for results.
	_ = parallel.Ranges(v.ctx, len(again), step, func(from, to int) {
		own := before
		own.field = v.helpers.Get()
		defer v.helpers.Put(own.field)
		if own.probe == nil {
			*own.field = *newField(v.ctx, v.source)
		}
		own.view, own.samples = v.view, samples
		own.scout.work, own.scout.spare = allowance, 0
		do := start(&own)
		for job := from; job < to; job++ {
			own.doubt, own.scout.missedSpare = before.doubt, false
			if !own.scout.spent() {
				do(job)
			}
			again[job] = own.scout.spent() || own.scout.missedSpare && hasSpare || own.doubt != before.doubt
		}
		mutex.Lock()
		defer mutex.Unlock()
		v.samples += own.samples - samples
		v.scout.work -= allowance - own.scout.work
		v.bowed, v.hairlines = v.bowed || own.bowed, v.hairlines || own.hairlines
	})
	v.ended = v.ctx.Err() != nil
}
