package lib3d_test

import (
	"fmt"

	"example.com/lib3d-kernel/lib3d"
)

func ExampleFigure_Spin() {
	fmt.Println(lib3d.Plot("x^2 - y^2").Spin().Len())
	// Output: 36
}

func ExampleAnimate() {
	wave := lib3d.Animate(12, func(t float64) *lib3d.Figure {
		return lib3d.Plot("sin(r - 2pi*t)").Let("t", t).Samples(30, 30)
	})
	fmt.Println(wave.FPS(6).Len(), wave.Err())
	// Output: 12 <nil>
}
