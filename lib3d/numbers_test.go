package lib3d

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"
)

// refusal returns what a function panics with.
func refusal(f func()) (message string) {
	defer func() { message = fmt.Sprint(recover()) }()
	f()
	return ""
}

func TestIntegralsOfATextbook(t *testing.T) {
	t.Parallel()
	const pi, fine, coarse = math.Pi, 1e-9, 1e-5
	circle, dome := Curve("cos(t)", "sin(t)", "0"), Plot("sqrt(4 - x^2 - y^2)")
	ring := func(u, v float64) (x, y, z float64) {
		return (2 + math.Cos(v)) * math.Cos(u), (2 + math.Cos(v)) * math.Sin(u), -math.Sin(v)
	}
	calls := 0
	peak := func(x, _, _ float64) float64 {
		calls++
		return math.Exp(-x * x)
	}
	position := func(x, y, z float64) (fx, fy, fz float64) { return x, y, z }
	for name, c := range map[string]struct{ got, want, tolerance float64 }{
		"helix":                   {Curve("cos(t)", "sin(t)", "t").Integral("1"), 2 * math.Sqrt2 * pi, fine},
		"in the parameter":        {circle.Integral("t*x^2"), pi * pi, fine},
		"with a free name":        {circle.Let("a", 3).Integral("a"), 6 * pi, fine},
		"half a curve":            {circle.Where("y >= 0").Integral("y"), 2, fine},
		"zero but for rounding":   {circle.Integral("x^2 + y^2 - 1"), 0, 0},
		"work":                    {circle.Work("-y", "x", "0"), 2 * pi, fine},
		"work past a field":       {circle.Add(Field("x", "y", "z"), Point(1, 0, 0)).Work("-y", "x", "0"), 2 * pi, fine},
		"no work":                 {circle.Work("x", "y", "0"), 0, 0},
		"hemisphere":              {dome.Integral("1"), 8 * pi, fine},
		"round a steep rim":       {dome.Oriented().Work("-y", "x", "x*y + 1"), 8 * pi, 1e-7},
		"paraboloid cut by Z":     {Plot("x^2 + y^2").Z(0, 4).Integral("1"), pi / 6 * (17*math.Sqrt(17) - 1), fine},
		"creases":                 {Plot("abs(x) + abs(y)").Integral("1"), 36 * math.Sqrt(3), fine},
		"needle":                  {Plot("0").Integral("exp(-1e5((x - 0.123)^2 + (y - 0.321)^2))"), pi / 1e5, fine},
		"out of Spherical":        {Spherical("1").Flux("x/rho^3", "y/rho^3", "z/rho^3"), 4 * pi, fine},
		"up from Polar":           {Polar("r").U(0, 2).Flux("0", "0", "1"), 4 * pi, fine},
		"out of a torus":          {ParametricFunc(ring).FluxFunc(position), 12 * pi * pi, fine},
		"along u × v":             {Parametric("v", "u", "0").U(0, 1).V(0, 2).Flux("0", "0", "1"), -2, fine},
		"out of a level":          {Implicit("1 = x^2 + y^2 + z^2").Flux("x", "y", "z"), 4 * pi, coarse},
		"out of its mirror image": {Implicit("rho = 1").Scale(1, -2, 1).Flux("x", "y", "z"), 8 * pi, coarse},
		"towards rising":          {Implicit("x = z").X(0, 1).Y(0, 1).Flux("0", "0", "1"), -1, coarse},
		"on a Go level":           {ImplicitFunc(func(x, y, z float64) float64 { return x*x + y*y + z*z - 1 }).Integral("1"), 4 * pi, coarse},
		"on a level":              {Implicit("rho = 1").Scale(2).IntegralFunc(func(x, _, _ float64) float64 { return x * x }), 64 * pi / 3, coarse},
		"round a level's rim":     {Implicit("rho = 2").Where("z >= 1").Oriented().Work("-y", "x", "1"), 6 * pi, coarse},
		"ball":                    {Sphere(1).Move(3, 0, 0).Integral("x"), 4 * pi, coarse},
		"cap":                     {Sphere(2).Where("z >= 1").Integral("1"), 4 * pi, fine},
		"mirrored cube":           {Cube(2).Scale(1, -2, 1).RotateX(30).Flux("x", "y", "z"), 48, fine},
		"frustum":                 {Cone(1, 3).Z(-2, 0).Flux("x", "y", "z"), 21 * pi / 8, coarse},
		"between parabolas":       {Region2D("2x^2 <= y <= 1 + x^2").Integral("x + 2y"), 32.0 / 15, fine},
		"too thin to draw":        {Region2D("abs(y) <= 1e-4 && 0 <= x <= 3 || abs(x) <= 1 && abs(y) <= 1").Integral("1"), 4.0004, fine},
		"round a disc":            {Region2D("r <= 1").Work("-y/r^2", "x/r^2"), 2 * pi, fine},
		"astroid":                 {Implicit2D("x^(2/3) + y^(2/3) = 1").Integral("1"), 6, 1e-8},
		"anticlockwise":           {Implicit2D("1 = x^2 + y^2").Work("-y", "x"), 2 * pi, fine},
		"out of a flat curve":     {Curve2D("sin(t)", "cos(t)").Flux("x", "y"), 2 * pi, fine},
		"up from a flat graph":    {Plot2D("x^2").X(0, 2).Flux("0", "1"), 2, fine},
		"swept twice":             {Polar2D("2cos(theta)").FillTo(0).Integral("1"), pi, fine},
		"cardioid":                {Polar2D("1 + cos(theta)").Integral("1"), 8, fine},
		"improper":                {Plot2D("1/sqrt(x)").X(0, 1).FillTo(0).Integral("1"), 2, fine},
		"both sides of a level":   {Plot2D("sin(x)").X(0, 2*pi).FillTo(0).Work("0", "x"), 4, fine},
		"segments":                {Segment(Point(0, 0), Point(1, 0), Point(0, 1), Point(0, 0)).Work("x^4", "x*y"), 1.0 / 6, fine},
		"clockwise polygon":       {Polygon(Point(0, 0), Point(0, 2), Point(1, 1), Point(2, 2), Point(2, 0)).Work("0", "x"), 3, fine},
		"triangle in space":       {Polygon(Point(1, 0, 0), Point(0, 1, 0), Point(0, 0, 1)).Oriented().Work("z", "x", "y"), 1.5, fine},
		"touching petals":         {Polar2D("cos(2theta)").FillTo(0).Integral("1"), pi / 2, 1e-7},
		"spindle":                 {Torus(1, 2).Flux("x", "y", "z"), 6 * pi * (8*pi/3 + 3*math.Sqrt(3)), fine},
		"under a needle":          {Plot("1 + 100exp(-1e4((x - 0.3)^2 + y^2))").FillTo(0).Integral("1"), 36 + pi/100, coarse},
		"under a pole":            {Polar("log(r)").U(0, 1).FillTo(0).Integral("1"), pi / 2, coarse},
		"negative radii":          {Polar("2").U(-1, 1).V(0, pi).FillTo(0).Integral("1"), 2 * pi, coarse},
		"filled twice":            {Polar("1 - r^2").U(0, 1).V(0, 4*pi).FillTo(0).Integral("1"), pi / 2, coarse},
		"a quadrant":              {Region2D("x >= 0 && y >= 0").Integral("exp(-r^2)"), pi / 4, fine},
		"an endless tail":         {Region2D("0 <= y <= 1/(1 + x^2)").Integral("1"), pi, coarse},
		"an endless cup":          {Region("z >= r^2").Integral("exp(-z)"), pi, coarse},
		"an untraced peak":        {Curve("t", "0", "0").T(-1000, 2000).IntegralFunc(peak), math.Sqrt(pi), fine},
		"a peak on a segment":     {Segment(Point(-1000, 0), Point(2000, 0)).Work("exp(-x^2)", "0"), math.Sqrt(pi), fine},
		"a peak on a polygon":     {Polygon(Point(0, 0), Point(3, 0), Point(0, 3)).Integral("exp(-1e9((x - 1)^2 + (y - 0.7)^2))"), pi / 1e9, 1e-8},
		"a ridge across a level":  {Implicit2D("r = 1").Integral("exp(-1e9(0.6x + 0.8y - 0.6)^2)"), 2.5 * math.Sqrt(pi/1e9), 1e-8},
		"grid":                    {Grid(nil, nil, [][]float64{{0, 1}, {0, 1}}).Integral("y^2"), math.Sqrt2 / 3, fine},
	} {
		if !near(c.got, c.want, c.tolerance*math.Abs(c.want)) {
			t.Errorf("%s: got %.13g, want %.13g", name, c.got, c.want)
		}
	}
}

func TestNumbersRefuseWhatTheyCannotFind(t *testing.T) {
	t.Parallel()
	line := Curve("t", "0", "0").T(-1, 1)
	for i, c := range []struct {
		take  func()
		cause string
	}{
		{func() { line.Integral("1/x") }, "diverges"},
		{func() { line.Integral("1/(x - 0.3)^2") }, "diverges"},
		{func() { line.Work("1/x", "0", "0") }, "diverges"},
		{func() { Plot2D("1/x").X(0, 1).FillTo(0).Integral("1") }, "diverges"},
		{func() { Plot2D("tan(x)").Integral("1") }, "diverges"},
		{func() { Region2D("r <= 1").Integral("x/r^3") }, "diverges"},
		{func() { line.Integral("sqrt(x)") }, "undefined or infinite"},
		{func() { line.Integral("exp(1000x)") }, "infinite"},
		{func() { Region2D("y >= x^2").Integral("1") }, "no end"},
		{func() { Region2D("0 <= y <= 1/x && x >= 1").Integral("1") }, "diverges"},
		{func() { Region2D("0 <= x <= 1/y^4 && y >= 1").Integral("y^3") }, "diverges"},
		{func() { Region2D("r <= 1").Integral("1/(1 - r^2)") }, "diverges"},
		{func() { Region2D("y >= x^2").Flux("x", "y") }, "no end"},
		{func() { line.Integral("q") }, `unknown name "q"`},
		{func() { line.Work("x", "y") }, "2 components"},
		{func() { line.Flux("x", "y", "z") }, "Work goes along it"},
		{func() { Plot("x").Work("x", "y", "z") }, "Oriented"},
		{func() { Plot("x").Intersect("r = 1").Oriented().Work("x", "y", "z") }, "with Where"},
		{func() { Field("x", "y", "z").Integral("1") }, "must be a curve"},
		{func() { Point(1, 2, 3).Flux("x", "y", "z") }, "must be a surface"},
		{func() { Row(line, line).Integral("1") }, "Row or Gallery"},
		{func() { Plot("x +").Integral("1") }, "formula"},
		{func() { line.IntegralFunc(func(_, _, _ float64) float64 { panic("mine") }) }, "mine"},
		{func() { line.WorkFunc(nil) }, "nil"},
		{func() { Formula("x*y").At(1) }, "give x, y"},
		{func() { Formula("x").D("t") }, "the variables are"},
	} {
		if got := refusal(c.take); !strings.Contains(got, c.cause) {
			t.Errorf("case %d: got %q, want a mistake with %q", i, got, c.cause)
		}
	}
}

// A wave is a·sin(k·p + phase) + b·xyz, whose derivatives are known without the code under test.
type wave struct {
	a, b, phase float64
	k           [3]float64
}

func randomField(random *rand.Rand) (field [3]wave) {
	for i := range field {
		field[i] = wave{random.NormFloat64(), random.NormFloat64(), 6 * random.Float64(), [3]float64{random.NormFloat64(), random.NormFloat64(), random.NormFloat64()}}
	}
	return field
}

func (w wave) angle() string {
	return fmt.Sprintf("(%v*x + %v*y + %v*z + %v)", w.k[0], w.k[1], w.k[2], w.phase)
}

func (w wave) String() string { return fmt.Sprintf("(%v*sin%s + %v*x*y*(z+1))", w.a, w.angle(), w.b) }

func (w wave) d(axis int) string {
	return fmt.Sprintf("(%v*cos%s + %v*%s)", w.a*w.k[axis], w.angle(), w.b, [3]string{"y*(z+1)", "x*(z+1)", "x*y"}[axis])
}

func wantEqual(t *testing.T, name string, f *Figure, boundary, inside, tolerance float64) {
	t.Helper()
	if !near(boundary, inside, tolerance*max(1, math.Abs(inside))) || math.Abs(inside) < 1e-4 {
		t.Errorf("%s on %v: %.12g on the boundary, and %.12g inside", name, f, boundary, inside)
	}
}

func TestGreensTheorem(t *testing.T) {
	t.Parallel()
	random := rand.New(rand.NewPCG(3, 4))
	for range 3 {
		f := randomField(random)
		p, q, curl, divergence := f[0].String(), f[1].String(), f[1].d(0)+"-"+f[0].d(1), f[0].d(0)+"+"+f[1].d(1)
		radius := fmt.Sprintf("(1.5 + %v*cos(2theta + 1) + %v*sin(5theta))", 0.6*random.Float64(), 0.3*random.Float64())
		region := Region2D("r <= " + radius)
		circulation, outflow := region.Integral(curl), region.Integral(divergence)
		for _, boundary := range []*Figure{Polar2D(radius), Implicit2D("r = " + radius), region} {
			wantEqual(t, "Green", boundary, boundary.Work(p, q), circulation, 1e-8)
			wantEqual(t, "Green's normal form", boundary, boundary.Flux(p, q), outflow, 1e-8)
		}
		holed := Region2D(fmt.Sprintf("0.5 <= r <= 2 && y <= %v*x + 1", random.NormFloat64())).Scale(-1, 0.7, 1).RotateZ(20).Move(0.3, 0, 0)
		wantEqual(t, "Green", holed, holed.Work(p, q), holed.Integral(curl), 1e-8)
		wantEqual(t, "Green's normal form", holed, holed.Flux(p, q), holed.Integral(divergence), 1e-8)
	}
}

func TestStokesTheorem(t *testing.T) {
	t.Parallel()
	random := rand.New(rand.NewPCG(5, 6))
	for round := range 2 {
		f := randomField(random)
		field := []string{f[0].String(), f[1].String(), f[2].String()}
		curl := []string{f[2].d(1) + "-" + f[1].d(2), f[0].d(2) + "-" + f[2].d(0), f[1].d(0) + "-" + f[0].d(1)}
		a, b := random.NormFloat64(), random.NormFloat64()
		height := fmt.Sprintf("%v*x*y + %v*sin(x)", a, b)
		rim := Curve("cos(t)", "sin(t)", strings.NewReplacer("x", "cos(t)", "y", "sin(t)").Replace(height))
		for tolerance, surfaces := range map[float64][]*Figure{
			1e-8: {Polar(height+" + 1 - r^2").U(0, 1), Plot(height).Where("r <= 1")},
			1e-5: []*Figure{Implicit("z = " + height).Where("r <= 1")}[round:],
		} {
			for _, surface := range surfaces {
				wantEqual(t, "Stokes", surface, rim.Work(field...), surface.Flux(curl...), tolerance)
				wantEqual(t, "the rim", surface, surface.Oriented().Work(field...), rim.Work(field...), 1e-5)
			}
		}
		patch := Parametric("u + 0.3sin(v)", fmt.Sprintf("v + %v*u^2", a), "u*v").U(0, 1).V(-1, 1).Scale(1, -1, 2).RotateX(40).Oriented()
		wantEqual(t, "Stokes", patch, patch.Work(field...), patch.Flux(curl...), 1e-8)
	}
}

func TestGaussTheorem(t *testing.T) {
	t.Parallel()
	random := rand.New(rand.NewPCG(7, 8))
	lens := Region(fmt.Sprintf("x^2 + %v*y^2 <= z <= 1 + %v*x", 1+random.Float64(), random.Float64()))
	hill := Plot(fmt.Sprintf("2 + sin(%v*x + y)", random.NormFloat64())).Where("r <= 1").FillTo(0)
	for _, solid := range []*Figure{Sphere(1.2), Cube(1.5), Cylinder(1, 2), Cone(1, 2), Torus(1, 0.4), lens, hill} {
		f := randomField(random)
		solid = solid.Scale(1, 0.5+random.Float64(), -1).RotateX(360*random.Float64()).Move(random.Float64(), 0, 0)
		wantEqual(t, "Gauss", solid, solid.Flux(f[0].String(), f[1].String(), f[2].String()), solid.Integral(f[0].d(0)+"+"+f[1].d(1)+"+"+f[2].d(2)), 1e-5)
	}
}

func TestFormulaDerivatives(t *testing.T) {
	nan := math.NaN()
	twisted := Formula("if(r == 0, 0, x*y*(x^2 - y^2)/r^2)")
	for name, c := range map[string]struct{ got, want float64 }{
		"first":         {Formula("x^2*y").D("x").At(1, 2), 4},
		"mixed":         {Formula("x^2*y*z^3").D("x").D("z", "z").At(1, 2, 3), 72},
		"value":         {Formula("a*x").Let("a", 3).At(2), 6},
		"seventh":       {Formula("tan(x)").D("x", "x", "x", "x", "x", "x", "x").At(0), 272},
		"high, mixed":   {Formula("x^5*y^2 + sqrt(1 + x)").D("x", "x", "y", "x", "x", "x", "y").At(0, 0), 240},
		"high, a piece": {Formula("if(x > 1, x^7, sqrt(1 + x))").D("x", "x", "x", "x", "x").At(0), 105.0 / 32},
		"0/0":           {Formula("cos(r)").D("x", "x").At(0, 0), -1},
		"a filled hole": {Formula("if(x == 0, 1, sin(x)/x)").D("x", "x").At(0), -1.0 / 3},
		"xy":            {twisted.D("x", "y").At(0, 0), -1},
		"yx":            {twisted.D("y", "x").At(0, 0), 1},
		"smooth join":   {Formula("x*abs(x)").D("x").At(0), 0},
		"crease":        {Formula("abs(x)").D("x").At(0), nan},
		"jump":          {Formula("floor(x)").D("x").At(1), nan},
		"upright":       {Formula("cbrt(x)").D("x").At(0), nan},
		"undefined":     {Formula("log(x)").D("x").At(-1), nan},
		"Go":            {FormulaFunc(func(x, y, _ float64) float64 { return math.Exp(x * y) }).D("x", "y").At(0, 2), 1},
	} {
		if !near(c.got, c.want, 1e-7) && !(math.IsNaN(c.got) && math.IsNaN(c.want)) {
			t.Errorf("%s: got %v, want %v", name, c.got, c.want)
		}
	}
}

func BenchmarkNumbers(b *testing.B) {
	curve, patch, level, solid := Curve("cos(t)", "sin(t)", "t"), Spherical("2"), Implicit("x^2/4 + y^2 + z^2 = 1"), Region("x^2 + y^2 <= z <= 4")
	for name, take := range map[string]func() float64{
		"curve": func() float64 { return curve.Work("-y", "x", "z") }, "patch": func() float64 { return patch.Flux("x^3", "y^3", "z^3") },
		"level": func() float64 { return level.Integral("1") }, "solid": func() float64 { return solid.Integral("exp(x)") },
	} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				take()
			}
		})
	}
}
