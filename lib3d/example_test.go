package lib3d_test

import (
	"fmt"
	"math"

	"example.com/lib3d-kernel/lib3d"
)

func ExamplePlot() {
	fig := lib3d.Plot("sin(x) * cos(y)").Contours(10).Colorbar()
	img, err := fig.Image()
	fmt.Println(fig)
	fmt.Println(img.Bounds(), err)
	// Output:
	// Figure 800 × 600: graph of sin(x) * cos(y)
	// (0,0)-(800,600) <nil>
}

func ExamplePlotFunc() {
	peak := func(x, y float64) float64 {
		r := math.Hypot(x, y)
		return 5 * math.Cos(r/1.5) * math.Exp(-r/5)
	}
	surface, _ := lib3d.PlotFunc(peak).X(-10, 10).Y(-10, 10).Samples(21, 21).Mesh()
	fmt.Printf("the top is at z = %.1f\n", surface.Bounds().Max.Z)
	// Output: the top is at z = 5.0
}

func ExampleFigure_Let() {
	family := lib3d.Plot("x^2 + a*y^2")
	fmt.Println(family.Err() != nil, family.Let("a", -0.5).Err())
	// Output: true <nil>
}

func ExampleFigure_Add() {
	red := lib3d.Plot("x").Color("red").Unlit()
	blue := lib3d.Plot("-x").Color("blue").Unlit()
	fig := red.Add(blue).View(-90, 90)
	img, _ := fig.Image()
	px, py := fig.Project(1, 0, 1)
	fmt.Println(img.At(int(px), int(py)))
	// Output: {255 0 0 255}
}

func ExampleFigure_Err() {
	fmt.Println(lib3d.Plot("x*y").X(1, 1).Opacity(7).Err())
	// Output: X(1, 1): the range is empty
}

func ExampleFigure_Where() {
	ring, _ := lib3d.Plot("0").Where("1 <= r <= 2").Mesh()
	fmt.Printf("%.1fπ\n", ring.Area()/math.Pi)
	// Output: 3.0π
}

func ExampleFigure_Riemann() {
	fig := lib3d.Plot("16 - x^2 - 2y^2").X(0, 2).Y(0, 2).Opacity(0.4).Riemann(4, 4)
	fmt.Println(fig.RiemannSum())
	// Output: 48.25
}

func ExampleFigure_TangentPlane() {
	fmt.Println(lib3d.Plot("x^2 - y^2").TangentPlane(0.5, -0.5).Opacity(0.6).Err())
	fmt.Println(lib3d.Plot("abs(x)").TangentPlane(0, 1).Err())
	// Output:
	// <nil>
	// TangentPlane(0, 1): the function has no derivative there
}

func ExampleFigure_Pick() {
	fig := lib3d.Plot("x*y").ContourMap()
	x, y, z, _ := fig.Pick(fig.Project(1.5, 2, 0))
	fmt.Printf("%.1f %.1f %.1f\n", x, y, z)
	// Output: 1.5 2.0 3.0
}

func ExampleGallery() {
	fmt.Println(lib3d.Gallery(2, lib3d.Plot("x"), lib3d.Plot("y"), lib3d.Plot("x*y")).Size(900, 700))
	// Output: Figure 900 × 700: graph of x; graph of y; graph of x*y
}
