package lib3d

import (
	"flag"
	"math"
	"path/filepath"
	"strings"
	"testing"
)

var coursePictures = flag.String("course", "", "a folder in which to save the figures of the calculus course, to be looked at")

// course has figures from a course in vector calculus, each as the one cell that draws it.
var course = map[string]func() *Figure{
	"cross product and its parallelogram": func() *Figure {
		a, b := Arrow(2, 0, 0).Label(`\mathbf{a}`), Arrow(0.5, 1.2, 0).Label(`\mathbf{b}`)
		return a.Add(b, Cross(a, b).Label(`\mathbf{a} \times \mathbf{b}`), Angle(a, b).Label(`\theta`), Polygon(a, b)).NoAxes()
	},
	"plane through three intercepts": func() *Figure {
		return Polygon(Point(2, 0, 0).Label("P"), Point(0, 3, 0).Label("Q"), Point(0, 0, 4).Label("R")).AxesAtOrigin()
	},
	"two planes, their line and a normal": func() *Figure {
		return Implicit("x + y + 2z = 1").Opacity(0.7).Normals(1).Color("k").Add(Implicit("x - 2y + z = 1").Opacity(0.7)).Intersect("x + y + 2z = 1")
	},
	"six quadrics": func() *Figure {
		return Gallery(3, Implicit("x^2/9 + y^2/4 + z^2 = 1"), Implicit("z = x^2 + y^2"), Implicit("z = x^2 - y^2"),
			Implicit("z^2 = x^2 + y^2"), Implicit("x^2 + y^2 - z^2 = 1"), Implicit("z^2 - x^2 - y^2 = 1"))
	},
	"traces of a hyperboloid": func() *Figure {
		return Implicit("x^2 + y^2 - z^2 = 1").Z(-2, 2).Opacity(0.5).TracesZ(-2, -1, 0, 1, 2).TracesX(0).Color("navy")
	},
	"hyperbola as a section of a cone": func() *Figure {
		return Implicit("z^2 = x^2 + y^2").Opacity(0.7).Intersect("x + z/4 = 1").Add(Implicit("x + z/4 = 1").Opacity(0.3))
	},
	"from one sheet to two": func() *Figure { return Implicit("x^2 + y^2 - z^2 = c").Let("c", -0.3) },
	"helix with its frame and osculating circle": func() *Figure {
		return Curve("cos(t)", "sin(t)", "t/4").T(0, 3*math.Pi).Osculating(5.5).Frame(5.5)
	},
	"twisted cubic on two cylinders": func() *Figure {
		return Implicit("y = x^2").Opacity(0.6).Add(Implicit("z = x^3").Opacity(0.6)).X(-1.2, 1.2).Y(0, 1.5).Z(-1.7, 1.7).Intersect("y = x^2")
	},
	"Viviani's curve": func() *Figure {
		return Sphere(2).Color("lightblue").Intersect("(x-1)^2 + y^2 = 1").Add(Implicit("(x-1)^2 + y^2 = 1").Z(-2.3, 2.3).Opacity(0.3)).View(-20, 20)
	},
	"trefoil with its crossings": func() *Figure {
		return Curve("sin(t) + 2sin(2t)", "cos(t) - 2cos(2t)", "-sin(3t)").Tube(0.15).View(-55, 60)
	},
	"helix coloured by its parameter": func() *Figure { return Curve("cos(t)", "sin(t)", "sin(t/4)").T(0, 20).ColorBy("t").Colorbar() },
	"partial derivative as a slope":   func() *Figure { return Plot("4 - x^2 - 2y^2").Where("z >= 0").Directional(1, 0.5, 1, 0) },
	"tangent plane to a paraboloid":   func() *Figure { return Plot("2x^2 + y^2").TangentPlane(1, 1) },
	"quadratic Taylor surface":        func() *Figure { return Plot("exp(-x^2 - y^2)").X(-2, 2).Y(-2, 2).Taylor(2, 0, 0) },
	"two limits that do not exist": func() *Figure {
		return Row(Plot("x*y/(x^2 + y^2)"), Plot("x*y^2/(x^2 + y^4)")).X(-1, 1).Y(-1, 1)
	},
	"contour map with critical points": func() *Figure {
		return Plot("x^4 + y^4 - 4x*y + 1").X(-1.6, 1.6).Y(-1.6, 1.6).ContourLineMap().ContoursAt(-0.5, 0, 0.5, 1, 2, 4, 8).CriticalPoints()
	},
	"monkey saddle's map":          func() *Figure { return Plot("x^3 - 3x*y^2").ContourLineMap().CriticalPoints() },
	"gradient field over contours": func() *Figure { return Plot("x^2 - y^2").ContourLineMap().Gradients(11, 11) },
	"gradient on a production function's map": func() *Figure {
		return Plot("x^0.75*y^0.25").X(0, 200).Y(0, 80).ContourMap().Gradient(100, 30)
	},
	"directional derivative in a vertical plane": func() *Figure {
		return Plot("9 - x^2 - y^2").X(-2, 2).Y(-2, 2).Directional(1, -0.5, 1, -2)
	},
	"Lagrange's method in two variables": func() *Figure {
		return Plot("x*y").ContourLineMap().Gradient(2, 1).Label(`\nabla f`).Add(Implicit2D("x^2 + 4y^2 = 8").Gradient(2, 1).Label(`\nabla g`))
	},
	"level curves of a function on a sphere": func() *Figure { return Sphere(1).ContoursOf("x*y*z", 10).Colorbar() },
	"nested level surfaces, cut open": func() *Figure {
		return Implicit("sin(pi*rho) = 0").Where("0.5 < rho < 3.1 && (x < 0 || y > 0)").X(-3.1, 3.1).Y(-3.1, 3.1).Z(-3.1, 3.1).ColorBy("rho")
	},
	"tangent plane and normal of an ellipsoid": func() *Figure { return Implicit("x^2/4 + y^2 + z^2/2 = 3").TangentPlaneAt(2, 0, 2) },
	"slices through a scalar field": func() *Figure {
		slice := func(plane string) *Figure { return Implicit(plane).ColorBy("x*exp(-rho^2/4)") }
		return slice("z = -1").Add(slice("x = -1"), slice("y = 1")).Colormap("viridis").Colorbar()
	},
	"midpoint boxes on both sides of zero": func() *Figure { return Plot("1 - x*y").X(0, 2).Y(0, 2).Opacity(0.4).Riemann(5, 5) },
	"midpoint boxes on a disc":             func() *Figure { return Plot("5 - r^2").Where("r <= 2").Opacity(0.4).Riemann(10, 10) },
	"corner, upper and lower sums": func() *Figure {
		boxes := Plot("16 - x^2 - 2y^2").X(0, 2).Y(0, 2).Opacity(0.5).Riemann(3, 3)
		return Row(boxes.SampleAt("lower right"), boxes.SampleAt("upper"), boxes.SampleAt("lower"))
	},
	"polar boxes": func() *Figure { return Polar("5 - r^2").U(0.5, 2).V(0, 3*math.Pi/2).Opacity(0.3).Riemann(3, 9) },
	"spherical volume element": func() *Figure {
		ray, foot := Arrow(0, 0, 1.5).RotateY(45).RotateZ(45).Label(`\rho`), Arrow(1, 0, 0).RotateZ(45).Dashed()
		return Region("1.5 <= rho <= 2 && pi/4 <= theta <= pi/3 && pi/4 <= phi <= pi/3").AxesAtOrigin().View(-10, 20).
			Add(ray, foot, Angle(Arrow(0, 0, 2), ray).Label(`\phi`), Angle(Arrow(2, 0, 0), foot).Label(`\theta`))
	},
	"tangent to a folium":  func() *Figure { return Implicit2D("x^3 + y^3 = 6x*y").TangentLine(3, 3) },
	"inverse-square field": func() *Figure { return Field("-x/rho^3", "-y/rho^3", "-z/rho^3").Samples(6).Add(Sphere(0.4)) },
	"oriented path in a field": func() *Figure {
		return Field2D("x - y", "x*y").Add(Curve2D("2cos(t)", "2sin(t)").T(0, 4.7).Oriented().Label("C").Color("r"))
	},
	"oriented helix in a field": func() *Figure { return Curve("cos(t)", "sin(t)", "t/5").T(0, 12).Oriented().FieldOn("x", "y", "z") },
	"line integral as a curtain": func() *Figure {
		return Parametric("cos(u)", "sin(u)", "v(2 + sin(3u)/2)").U(0, 4).V(0, 1).MeshLines(30, 1)
	},
	"cap, normals and rim":         func() *Figure { return Spherical("2").V(0, 1.1).Normals(10, 3).Oriented() },
	"field on a sphere":            func() *Figure { return Spherical("1").FieldOn("z", "y", "x") },
	"Moebius band with a grid":     func() *Figure { return moebius().MeshLines(48, 6) },
	"orientation by two colours":   func() *Figure { return moebius().Color("steelblue").BackColor("tan").Normals(24, 1) },
	"torus coloured by curvature":  func() *Figure { return torus().ColorBy("curvature").Colormap("coolwarm").Colorbar() },
	"bivariate normal with curves": func() *Figure { return Plot("exp(-(x^2 - x*y + y^2)/1.5)").FloorContours().TracesX(0).TracesY(0) },
	"predator and prey": func() *Figure {
		return Field2D("x(2 - y)", "y(x - 3)/2").Trajectory(3, 1, 5).Trajectory(3, 0.5, 5).Trajectory(3, 1.5, 5).Add(Point(3, 2))
	},
	"Van der Pol's limit cycle": func() *Figure {
		return Field2D("y", "(1 - x^2)y - x").Trajectory(0.1, 0, 30).Trajectory(-3, 3, 10).Color("navy")
	},
	"Lorenz attractor": func() *Figure { return Field("10(y - x)", "x(28 - z) - y", "x*y - 8z/3").Trajectory(1, 1, 1, 50) },
	"standing wave": func() *Figure {
		return Plot("sin(pi*x)cos(pi*t)").X(0, 2).T(0, 3).ZLabel("u").TracesY(0, 0.25, 1, 2.5)
	},
	"two sheets of the square root": func() *Figure {
		return Parametric("u cos(v)", "u sin(v)", "sqrt(u)cos(v/2)").U(0, 2).V(0, 4*math.Pi).ColorBy("v").Colormap("twilight").MeshLines(6, 48)
	},
	"image of a grid under the square": func() *Figure {
		return Parametric("u^2 - v^2", "2u*v", "0").U(0, 1).V(-1, 1).Wireframe().MeshLines(8, 16).View(-90, 90).Parallel().NoAxes()
	},
}

func moebius() *Figure {
	return Parametric("(2 + v cos(u/2))cos(u)", "(2 + v cos(u/2))sin(u)", "v sin(u/2)").V(-0.6, 0.6)
}

func torus() *Figure { return Parametric("(2 + cos(v))cos(u)", "(2 + cos(v))sin(u)", "sin(v)") }

func TestFiguresOfACalculusCourse(t *testing.T) {
	for name, cell := range course {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			f := cell()
			if err := f.Err(); err != nil {
				t.Fatal(err)
			}
			// Only a discontinuity, a pole or an endless surface may need a word.
			for _, note := range f.Notes() {
				if !strings.Contains(note, "jumps") && !strings.Contains(note, "arrows longer") && !strings.Contains(note, "cut") {
					t.Errorf("it has the note %q", note)
				}
			}
			if *coursePictures == "" {
				return
			}
			if err := f.Save(filepath.Join(*coursePictures, name+".png")); err != nil {
				t.Fatal(err)
			}
		})
	}
}
