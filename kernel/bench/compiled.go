package main

import (
	"fmt"
	"math"
	"strconv"
	"time"

	"example.com/lib3d-kernel/lib3d"
)

// compiledCommand is how tables.py asks for the compiled twins of the cells in work.SAMPLES.
const compiledCommand = "compiled"

// timeCompiled prints the seconds that a million samples take in a loop and in a plot, and the loop's sum.
func timeCompiled(args []string) error {
	amplitude, err := strconv.ParseFloat(args[len(args)-1], 64)
	if err != nil {
		return err
	}
	peak := func(x, y float64) float64 {
		r := math.Sqrt(x*x + y*y)
		return amplitude * math.Cos(r/1.5) * math.Exp(-r/5)
	}
	start, sum := time.Now(), 0.0
	for i := range 1000 {
		for j := range 1000 {
			sum += peak(float64(i)/50-10, float64(j)/50-10)
		}
	}
	loop := time.Since(start)
	start = time.Now()
	err = lib3d.PlotFunc(peak).X(-10, 10).Y(-10, 10).Samples(1000, 1000).Settle()
	fmt.Println(loop.Seconds(), time.Since(start).Seconds(), sum)
	return err
}
