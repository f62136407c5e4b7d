package lib3d_test

import (
	"fmt"
	"math"

	"example.com/lib3d-kernel/lib3d"
)

func ExampleParametric() {
	torus, _ := lib3d.Parametric("(2+cos(v))*cos(u)", "(2+cos(v))*sin(u)", "sin(v)").Mesh()
	fmt.Printf("watertight: %v; volume: %.1fπ²\n", torus.Watertight(), torus.Volume()/(math.Pi*math.Pi))
	// Output: watertight: true; volume: 4.0π²
}

func ExampleCurve() {
	stairs := lib3d.Curve("cos(t)", "sin(t)", "floor(t)/5").T(0, 20)
	fmt.Println(stairs.Notes())
	// Output: [jumps are left open (Uncut joins them)]
}

func ExamplePolar() {
	disc, _ := lib3d.Polar("r^2 * cos(3theta)").U(0, 2).Mesh()
	fmt.Printf("the top is at z = %.2f\n", disc.Bounds().Max.Z)
	// Output: the top is at z = 4.00
}

func ExampleSpherical() {
	apple, _ := lib3d.Spherical("1 - cos(phi)").Mesh()
	fmt.Printf("the bottom is at z = %.2f\n", apple.Bounds().Min.Z)
	// Output: the bottom is at z = -2.00
}

func ExampleImplicit() {
	octahedron, _ := lib3d.Implicit("abs(x) + abs(y) + abs(z) = 1").Mesh()
	fmt.Printf("watertight: %v; volume: %.3f\n", octahedron.Watertight(), octahedron.Volume())
	// Output: watertight: true; volume: 1.333
}

func ExampleComplex() {
	fmt.Println(lib3d.Complex("(z^2 - 1)/(z^2 + 1)").Notes())
	// Output: [poles are cut where z > 3 (a wider range shows more; Uncut cuts nothing)]
}

func ExampleField() {
	whirl := lib3d.Field("-y", "x", "z/2").Streamlines(6)
	fmt.Println(whirl, whirl.Err())
	// Output: Figure 800 × 600: vector field (-y, x, z/2) <nil>
}
