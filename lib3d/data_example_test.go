package lib3d_test

import (
	"fmt"
	"log"
	"os"

	"example.com/lib3d-kernel/lib3d"
)

func ExampleReadTable() {
	file, err := os.CreateTemp("", "*.csv")
	if err != nil {
		log.Fatal(err)
	}
	defer os.Remove(file.Name())
	fmt.Fprint(file, "Survey of May\nEast;North;Height (m)\n0;0;1,5\n10;0;2\n0;10;2,25\n10;10;4\n")
	file.Close()

	t := lib3d.ReadTable(file.Name())
	fmt.Println(t.Column("height"), t.Notes())
	fmt.Println(t.Surface("east", "north", "height"))
	// Output:
	// [1.5 2 2.25 4] [skipped line 1 above the data]
	// Figure 800 × 600: grid of 2 × 2 heights
}

func ExampleGrid() {
	xs, ys := []float64{0, 1, 2}, []float64{10, 20}
	fmt.Println(lib3d.Grid(xs, ys, [][]float64{{1, 2, 1}, {3, 5, 4}}))
	// Output: Figure 800 × 600: grid of 3 × 2 heights
}

func ExampleScattered() {
	f := lib3d.Scattered([]float64{0, 4, 1, 1}, []float64{0, 1, 3, 3}, []float64{5, 6, 7, 9})
	fmt.Println(f.Notes())
	// Output: [averaged 1 point with others at the same x and y (Points shows each)]
}

func ExamplePoints() {
	xs, ys, zs := []float64{0, 1, 2}, []float64{0, 1, 0}, []float64{1, 3, 2}
	fmt.Println(lib3d.Points(xs, ys, zs).ColorValues([]float64{20, 25, 31}).Colorbar().Add(lib3d.Line(xs, ys, zs)))
	// Output: Figure 800 × 600: 3 points; line through 3 points
}

func ExampleSphere() {
	fmt.Println(lib3d.Sphere(1).Add(lib3d.Torus(2, 0.2).RotateX(20), lib3d.Cube(1).RotateY(30).Move(0, 0, 2)))
	// Output: Figure 800 × 600: Sphere(1); Torus(2, 0.2); Cube(1)
}

func ExampleFigure_Solid() {
	block, err := lib3d.Plot("x*y").Solid(2).Fit(60, 60, 30).Mesh()
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("watertight: %v; %.1f cm³\n", block.Watertight(), block.Volume()/1000)
	// Output: watertight: true; 59.4 cm³
}
