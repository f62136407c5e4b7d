package parallel

import (
	"context"
	"errors"
	"slices"
	"sync/atomic"
	"testing"
)

func TestRangesVisitEachNumberOnce(t *testing.T) {
	for _, n := range []int{0, 1, 7, 100} {
		visits := make([]int, n)
		err := Ranges(context.Background(), n, 7, func(start, end int) {
			for i := start; i < end; i++ {
				visits[i]++
			}
		})
		if err != nil || !slices.Equal(visits, slices.Repeat([]int{1}, n)) {
			t.Errorf("got %v, %v", visits, err)
		}
	}
}

func TestForStopsWhenCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()
	var calls atomic.Int64
	err := For(ctx, 10000, func(int) { calls.Add(1); cancel() })
	if !errors.Is(err, context.Canceled) || calls.Load() > int64(Workers()) {
		t.Errorf("got %v after %d calls", err, calls.Load())
	}
}

func TestAPanicReachesTheCaller(t *testing.T) {
	defer func() {
		if got := recover(); got != "oops" {
			t.Errorf("recovered %v", got)
		}
	}()
	_ = For(context.Background(), 50, func(int) { panic("oops") })
}
