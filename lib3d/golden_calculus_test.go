package lib3d

func goldenTrefoil() *Figure {
	return Curve("sin(t) + 2sin(2t)", "cos(t) - 2cos(2t)", "-sin(3t)").View(-55, 60)
}

var _ = addGoldens(map[string]func() *Figure{
	"vectors":         course["cross product and its parallelogram"],
	"frame":           course["helix with its frame and osculating circle"],
	"normals":         course["cap, normals and rim"],
	"back-color":      course["orientation by two colours"],
	"contours-of":     course["level curves of a function on a sphere"],
	"directional":     course["directional derivative in a vertical plane"],
	"polar-boxes":     course["polar boxes"],
	"trajectories":    course["predator and prey"],
	"lagrange":        course["Lagrange's method in two variables"],
	"critical-points": course["contour map with critical points"],
	"crossings":       func() *Figure { return goldenTrefoil().Oriented() },
	"tube":            func() *Figure { return goldenTrefoil().Tube(0.15).ColorBy("t").Colormap("twilight") },
	"flat-taylor":     func() *Figure { return Plot2D("sin(x)").X(-4, 4).Riemann(8).SampleAt("left").Taylor(3, 0) },
})
