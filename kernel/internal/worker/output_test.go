package worker

import (
	"bytes"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"example.com/lib3d-kernel/kernel/internal/engine"
)

type byteCounter struct {
	engine.Console
	printed atomic.Int64
}

func (c *byteCounter) Print(_ engine.Stream, text string) { c.printed.Add(int64(len(text))) }

func TestAStalledFloodIsShownByDegrees(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const size = 5_000_000
		console := &byteCounter{}
		o := &output{console: console}
		o.write(0, bytes.Repeat([]byte("x"), size))
		time.Sleep(3 * trickleDelay / 2)
		if shown := console.printed.Load(); shown > 2*burstBytes {
			t.Errorf("%d bytes are shown after one short pause", shown)
		}
		time.Sleep(6 * trickleDelay)
		if shown := console.printed.Load(); shown != size {
			t.Errorf("%d of %d bytes are shown after a long pause", shown, size)
		}
	})
}
