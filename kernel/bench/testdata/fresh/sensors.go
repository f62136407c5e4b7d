// Sensors send batches of readings to one goroutine, which keeps running means until it is cancelled.
package main

import (
	"context"
	"fmt"
	"sync"
)

type batch struct {
	sensor   string
	readings []float64
}

func gather(ctx context.Context, batches <-chan batch, peaks chan<- map[string]float64) {
	highest := map[string]float64{}
	for {
		select {
		case b := <-batches:
			window := 0.0
			for i, x := range b.readings {
				if window += x; i >= 8 {
					window -= b.readings[i-8]
				}
				highest[b.sensor] = max(highest[b.sensor], window/8)
			}
		case <-ctx.Done():
			peaks <- highest
			return
		}
	}
}

func main() {
	ctx, cancel := context.WithCancel(context.Background())
	batches, peaks := make(chan batch), make(chan map[string]float64)
	go gather(ctx, batches, peaks)
	var group sync.WaitGroup
	for k, sensor := range []string{"roof", "cellar", "garden"} {
		group.Go(func() {
			for n := range 12_000 {
				readings := make([]float64, 32)
				for i := range readings {
					readings[i] = float64((n + i*i) % (50 + k))
				}
				batches <- batch{sensor, readings}
			}
		})
	}
	group.Wait()
	cancel()
	fmt.Println(<-peaks)
}
