package lib3d

import (
	"image"
	"image/color"
	"math"
)

func goldenBump() *Figure { return Plot("x*exp(-x^2-y^2)").X(-2, 2).Y(-2, 2) }

// goldenSpiral returns points that fill a disc evenly, and their heights on a saddle.
func goldenSpiral(n int) (xs, ys, zs []float64) {
	for i := range n {
		radius := math.Sqrt(float64(i+1) / float64(n))
		sin, cos := math.Sincos(2.4 * float64(i))
		xs = append(xs, radius*cos)
		ys = append(ys, radius*sin)
		zs = append(zs, radius*radius*cos*sin)
	}
	return xs, ys, zs
}

func goldenChecks() image.Image {
	img := image.NewNRGBA(image.Rect(0, 0, 64, 32))
	for i := range 64 * 32 {
		x, y := i%64, i/64
		img.Set(x, y, color.NRGBA{uint8(4 * x), uint8(255 * ((x/8 + y/8) % 2)), 160, 255})
	}
	return img
}

var goldenHeights = [][]float64{{1, 2, 1, 0.5}, {3, 5, 4, 2}, {2, math.NaN(), 3, 1}, {1, 2, 2, 0.2}}

var _ = addGoldens(map[string]func() *Figure{
	"graph":     goldenBump,
	"poles":     func() *Figure { return Plot("1/(x^2 + y^2 - 1)").X(-2, 2).Y(-2, 2) },
	"jumps":     func() *Figure { return Plot("floor(x) + floor(y)") },
	"where":     func() *Figure { return Plot("x*y").Where("r < 2").Where("x < 1") },
	"polar":     func() *Figure { return Polar("r*cos(3theta)") },
	"spherical": func() *Figure { return Spherical("1 + 0.3cos(2phi)") },
	"parametric": func() *Figure {
		return Parametric("(2+v*cos(u/2))*cos(u)", "(2+v*cos(u/2))*sin(u)", "v*sin(u/2)").V(-0.6, 0.6).MeshLines(24, 4)
	},
	"curve":     func() *Figure { return Curve("cos(t)", "sin(t)", "t/5").T(0, 15).Colormap("plasma") },
	"implicit":  func() *Figure { return Implicit("x^2 + y^2 - z^2 = 1") },
	"complex":   func() *Figure { return Complex("(z^2 - 1)/(z^2 + 1)") },
	"field":     func() *Figure { return Field("-y", "x", "1").Samples(4).Streamlines(2) },
	"grid":      func() *Figure { return Grid(nil, nil, goldenHeights).Mark(1, 1, "top") },
	"bars":      func() *Figure { return Bars(goldenHeights).Colorbar() },
	"log-bars":  func() *Figure { return Bars(goldenHeights).LogZ() },
	"scattered": func() *Figure { return Scattered(goldenSpiral(80)).Add(Points(goldenSpiral(80))) },
	"line": func() *Figure {
		xs, ys, zs := goldenSpiral(12)
		return Line(xs, ys, zs).ColorValues(zs).Add(Arrows(xs, ys, zs, ys, zs, xs).Legend("arrows"))
	},
	"solids": func() *Figure {
		return Sphere(1).Add(Cube(1).RotateZ(30).Move(2, 0, 0), Cone(1, 2).Move(0, 2, 0), Torus(1, 0.3).Move(2, 2, 0), Text(0, 0, 1.4, `\theta`))
	},
	"printable":     func() *Figure { return goldenBump().Solid(0.1).Fit(50, 50, 20) },
	"texture":       func() *Figure { return Cylinder(1, 2).Texture(goldenChecks()) },
	"tangent-plane": func() *Figure { return Plot("-x^2-y^2").TangentPlane(0.5, -1) },
	"slices":        func() *Figure { return goldenBump().SliceX(0.7).SliceZ(-0.2) },
	"gradients":     func() *Figure { return goldenBump().Gradients(8, 8).Gradient(0, 0) },
	"constraint": func() *Figure {
		return Plot("x*y").Constraint("x^2 + y^2 = 4").Path([]float64{-2, 0, 2}, []float64{0, -2, -2}).Dashed()
	},
	"riemann":        func() *Figure { return Plot("16 - x^2 - 2y^2").X(0, 2).Y(0, 2).Opacity(0.4).Riemann(4, 4) },
	"contours":       func() *Figure { return goldenBump().Contours(10).Colormap("coolwarm").Colorbar().Title("A dipole") },
	"floor-contours": func() *Figure { return goldenBump().FloorContours() },
	"contour-map":    func() *Figure { return goldenBump().ContourMap().Gradients(8, 8).Mark(0.7, 0, "peak").Colorbar() },
	"log-map": func() *Figure {
		return Plot("(1-x)^2 + 100(y - x^2)^2").X(-2, 2).Y(-1, 3).LogZ().ContourMap().Mark(1, 1, "minimum")
	},
	"log-z":       func() *Figure { return Plot("exp(x + y)").LogZ().Contours(5) },
	"wireframe":   func() *Figure { return goldenBump().Wireframe().MeshLines(12, 12) },
	"hidden-line": func() *Figure { return goldenBump().HiddenLine().MeshLines(16, 16) },
	"dash-hidden": func() *Figure { return Cube(1).DashHidden().NoAxes() },
	"translucent": func() *Figure {
		return Plot("x^2 + y^2").Z(0, 8).Legend("bowl").Add(Plot("4 - x").Opacity(0.6).Legend("plane"))
	},
	"color-by": func() *Figure { return Torus(2, 0.7).ColorBy("sqrt(x)").Colorbar() },
	"lights": func() *Figure {
		return Sphere(1).Color("white").ColoredLight(0, 40, "orange").Light(-120, 10).Shine(0.8).Background("#102030")
	},
	"origin-axes": func() *Figure { return Plot("1 - x^2 - y^2").Where("r < 1").Equal().AxesAtOrigin() },
	"eye":         func() *Figure { return goldenBump().Eye(3, -4, 1).LookAt(0, 0, 0).Zoom(1.2) },
	"edge-on":     func() *Figure { return Plot("x") },
	"gallery": func() *Figure {
		return Row(goldenBump().Parallel().View(30, 15).Unlit(), Cube(1).Bare()).Title("Two").Size(480, 240)
	},
})
