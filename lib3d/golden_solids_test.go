package lib3d

var _ = addGoldens(map[string]func() *Figure{
	"region": func() *Figure { return Region("x^2 + y^2 <= z <= 8 - x^2 - y^2").Shadow("xy") },
	"region-hidden": func() *Figure {
		return Region("1 <= rho <= 2 && pi/6 <= theta <= pi/3 && pi/6 <= phi <= pi/3").HiddenLine().DashHidden()
	},
	"fill-to":        func() *Figure { return Plot("1 + y").Where("x^2 <= y <= 1").FillTo(0) },
	"revolve-discs":  func() *Figure { return Revolve("sqrt(x)").X(0, 4).Discs(8) },
	"revolve-washer": func() *Figure { return Revolve("x", "x^2").X(0, 1).About("y") },
	"edges":          func() *Figure { return Cylinder(1, 2).Color("lightblue").Edges().DashHidden() },
	"implicit-lines": func() *Figure { return Implicit("x^2 y^2 + y^2 z^2 + z^2 x^2 = x*y*z") },
})
