"""The cells that are timed, in Go and in Python. AMP stands for a number between 4 and 6 that changes on every run."""

from textwrap import indent

DOMAIN = ".X(-10, 10).Y(-10, 10)"
PEAK = """func(x, y float64) float64 {
	r := math.Sqrt(x*x + y*y)
	return AMP * math.Cos(r/1.5) * math.Exp(-r/5)
}"""
FORMULA = 'lib3d.Plot("AMP*cos(r/1.5)*exp(-r/5)")' + DOMAIN
FUNCTION = f"lib3d.PlotFunc({PEAK}){DOMAIN}"


def sized(figure: str, n: int) -> str:
    return f"{figure}.Samples({n}, {n}).Size(800, 600)"


# Each pair prints the same number.
LOOPS = {
    "Sum of sines": (
        "sum := 0.0\nfor i := range 1_000_000 { sum += math.Sin(AMP * float64(i)) * float64(i%7) }\nfmt.Println(sum)",
        "from math import sin\ntotal = 0.0\nfor i in range(1_000_000): total += sin(AMP * i) * (i % 7)\nprint(total)",
    ),
    "Sieve": (
        """n := int(math.Floor(AMP)) + 1_000_000
composite, primes := make([]bool, n), 0
for i := 2; i < n; i++ {
	if !composite[i] {
		primes++
		for j := i * i; j < n; j += i { composite[j] = true }
	}
}
fmt.Println(primes)""",
        """n = int(AMP) + 1_000_000
composite, primes = [False] * n, 0
for i in range(2, n):
    if not composite[i]:
        primes += 1
        for j in range(i * i, n, i): composite[j] = True
print(primes)""",
    ),
    "Mandelbrot set": (
        """steps := 0
for i := range 40_000 {
	c, z := complex(float64(i%200)/80-2, float64(i/200)/80-AMP/4), 0i
	for k := 0; k < 50 && real(z)*real(z)+imag(z)*imag(z) < 4; k++ { z = z*z + c; steps++ }
}
fmt.Println(steps)""",
        """steps = 0
for i in range(40_000):
    c, z = complex(i % 200 / 80 - 2, i // 200 / 80 - AMP / 4), 0j
    for k in range(50):
        if z.real * z.real + z.imag * z.imag >= 4: break
        z = z * z + c; steps += 1
print(steps)""",
    ),
}


def in_functions(go: str, python: str) -> tuple[str, str]:
    return f"func work() {{\n{go}\n}}\nwork()", f"def work():\n{indent(python, '    ')}\nwork()"


RECURSION = (
    "func fib(n int, a float64) float64 { if n < 2 { return a }; return fib(n-1, a) + fib(n-2, a) }\nfmt.Println(fib(27, AMP))",
    "def fib(n, a): return a if n < 2 else fib(n - 1, a) + fib(n - 2, a)\nprint(fib(27, AMP))",
)

OTHER_CELLS = {
    "Count 100,000 words in a map": (
        'counts := map[string]int{}\nfor i := range 100_000 { counts["AMP"+strconv.Itoa(i%999)]++ }\nfmt.Println(len(counts))',
        'counts = {}\nfor i in range(100_000):\n    w = "AMP" + str(i % 999); counts[w] = counts.get(w, 0) + 1\nprint(len(counts))',
    ),
    "Sort 100,000 numbers": (
        "xs := make([]float64, 100_000)\nfor i := range xs { xs[i] = math.Sin(AMP * float64(i)) }\nslices.Sort(xs); fmt.Println(xs[9999])",
        "import math\nprint(sorted(math.sin(AMP * i) for i in range(100_000))[9999])",
    ),
    "Print 100,000 lines": ("for i := range 100_000 { fmt.Println(i) }", "for i in range(100_000): print(i)"),
}

# compiled.go has their twins.
SAMPLES = {
    "Called in a loop": f"peak := {PEAK}\n"
    "sum := 0.0\nfor i := range 1000 { for j := range 1000 { sum += peak(float64(i)/50-10, float64(j)/50-10) } }",
    "Sampled for a plot": f"fig := {FUNCTION}.Samples(1000, 1000)",
}

GO_DATA = """xs, ys, zs := make([]float64, 10_000), make([]float64, 10_000), make([]float64, 10_000)
for i := range xs { xs[i], ys[i] = rand.Float64(), rand.Float64(); zs[i] = math.Sin(6*xs[i]) * ys[i] }
heights := func(n int, a float64) [][]float64 {
	z := make([][]float64, n)
	for j := range z { for i := range n { z[j] = append(z[j], 2+math.Sin(a*float64(i*j)/float64(n*n))) } }
	return z
}"""
PYTHON_DATA = """xs, ys = np.random.rand(2, 10_000); zs = np.sin(6 * xs) * ys
u, v = square(0, 2 * np.pi, 100); t = np.linspace(0, 20, 1000); i, j = np.indices((10, 10)).reshape(2, -1)
x, y, z = np.meshgrid(*[np.linspace(-3, 3, 7)] * 3)"""

# Default settings in Go. The Python is matplotlib's counterpart, if it has one, drawn on axes named a.
PLOTS = {
    "Surface": (FORMULA, "surface(a, *peak(50, AMP))"),
    "Translucent": (FORMULA + ".Opacity(0.5)", "surface(a, *peak(50, AMP), alpha=0.5)"),
    "Wireframe": (FORMULA + ".Wireframe()", "a.plot_wireframe(*peak(50, AMP))"),
    "Hidden lines": (FORMULA + ".HiddenLine()", "a.plot_surface(*peak(50, AMP), color='w', edgecolor='k', shade=False)"),
    "Contours": (FORMULA + ".Contours(12)", "(surface(a, *peak(50, AMP)), a.contour(*peak(50, AMP), 12))"),
    "Saddle": ('lib3d.Plot("x^2 - AMP*y^2")', "graph(a, lambda x, y: x**2 - AMP * y**2)"),
    "Waves": ('lib3d.Plot("AMP*sin(x*y)")', "graph(a, lambda x, y: AMP * np.sin(x * y))"),
    "Hemisphere": ('lib3d.Plot("sqrt(AMP - r^2)")', "graph(a, lambda x, y: np.sqrt(np.maximum(AMP - x**2 - y**2, 0)))"),
    "Poles": ('lib3d.Plot("AMP/(x^2 + y^2 - 1)")', ""),
    "Needle": ('lib3d.Plot("x + AMP*exp(-1e5((x-0.123)^2 + (y-0.321)^2))")', ""),
    "477 waves": ('lib3d.Plot("AMP*sin(x)").X(0, 3000)', ""),
    "Region": ('lib3d.Plot("x*y").Where("x^2 + y^2 <= AMP")', ""),
    "Tangent plane": ('lib3d.Plot("x^2 - AMP*y^2").TangentPlane(0.5, -0.5).Opacity(0.6)', ""),
    "Riemann sum": ('lib3d.Plot("16 - x^2 - AMP*y^2/2").X(0, 2).Y(0, 2).Opacity(0.4).Riemann(4, 4)', ""),
    "Intersection": ('lib3d.Sphere(2).Intersect("(x-1)^2 + y^2 = AMP/5")', ""),
    "Trajectory": ('lib3d.Field("2*AMP*(y - x)", "x(28 - z) - y", "x*y - 8z/3").Trajectory(1, 1, 1, 50)', ""),
    "Parametric": (
        'lib3d.Parametric("(AMP+cos(v))*cos(u)", "(AMP+cos(v))*sin(u)", "sin(v)").U(0, 2*math.Pi).V(0, 2*math.Pi)',
        "surface(a, (AMP + np.cos(v)) * np.cos(u), (AMP + np.cos(v)) * np.sin(u), np.sin(v))",
    ),
    "Curve": ('lib3d.Curve("cos(t)", "sin(t)", "t/AMP").T(0, 20)', "a.plot(np.cos(t), np.sin(t), t / AMP)"),
    "Implicit": ('lib3d.Implicit("x^2 + y^2 - z^2 = AMP/5")', ""),
    "Implicit, two close spheres": ('lib3d.Implicit("(rho^2 - 4)(rho^2 - 4 - AMP/25) = 0")', ""),
    "Solid region": ('lib3d.Region("x^2 + y^2 <= z <= AMP")', ""),
    "Complex": ('lib3d.Complex("(z^2 - AMP/5)/(z^2 + 1)")', ""),
    "Vector field": ('lib3d.Field("-y", "x", "z/AMP")', "a.quiver(x, y, z, -y, x, z / AMP, length=0.2)"),
    "Grid, 100²": (
        "var at []float64; for i := range 100 { at = append(at, float64(i)) }; lib3d.Grid(at, at, heights(100, AMP))",
        "surface(a, u, v, 2 + np.sin(AMP * u * v / 40))",
    ),
    "Points, 10,000": ("zs[0] = AMP/6; lib3d.Points(xs, ys, zs)", "a.scatter(xs, ys, zs * AMP, c=zs)"),
    "Scattered, 10,000": ("zs[0] = AMP/6; lib3d.Scattered(xs, ys, zs)", "a.plot_trisurf(xs, ys, zs * AMP, cmap='viridis')"),
    "Bars, 10²": ("lib3d.Bars(heights(10, AMP))", "a.bar3d(i, j, 0, 0.8, 0.8, 2 + np.sin(AMP * i * j / 100))"),
    "Gallery of solids": ("lib3d.Gallery(3, lib3d.Sphere(AMP), lib3d.Cube(1).RotateY(AMP), lib3d.Cylinder(1, AMP))", ""),
    "Spin": (FORMULA + ".Spin()", ""),
    "Classic cube": ("classic.Cube{Side: 100, Focal: 300, TurnY: 6 * AMP}", ""),
    "Classic cylinder": ("classic.Cylinder{Width: 200, Height: 300, LightAngle: -9 * AMP, EyeAngle: 20}", ""),
    "Classic horizon": (f"classic.Horizon{{F: {PEAK}, X: 45, Y: 25, Z: 15}}", ""),
}

FLAT_PLOTS = {
    "Curve": ('lib3d.Plot2D("sin(AMP*x)*exp(-x/4)").X(0, 10)', "a.plot(t / 2, np.sin(AMP * t / 2) * np.exp(-t / 8))"),
    "Histogram of 10,000": ("zs[0] = AMP/6; lib3d.Histogram(zs)", "a.hist(zs * AMP, bins='auto')"),
    "Heat map": (
        FORMULA + ".HeatMap()",
        "a.figure.colorbar(a.imshow(peak(200, AMP)[2], extent=(-10, 10, -10, 10), origin='lower'))",
    ),
    "Contour map": (FORMULA + ".ContourMap()", "(a.contourf(*peak(200, AMP), 12), a.clabel(a.contour(*peak(200, AMP), 12)))"),
    "Points, 10,000": ("zs[0] = AMP/6; lib3d.Points2D(xs, zs)", "a.plot(xs, zs * AMP, '.')"),
    "Phase portrait": ('lib3d.Complex2D("(z^2 - AMP/5)/(z^2 + 1)")', ""),
    "Streamlines": (
        'lib3d.Field2D("y", "-AMP*sin(x)/5").Streamlines(20)',
        "a.streamplot(u - np.pi, v - np.pi, v - np.pi, AMP * np.sin(u) / 5)",
    ),
}


def slider(sampling: str) -> str:
    return f"""notebook.Interact(func(a float64) *lib3d.Figure {{
	return lib3d.Plot("a*cos(r/1.5)*exp(-r/5)").Let("a", a){DOMAIN}{sampling}
}}, notebook.Slider("a", 4, 6))"""


ORBIT = f"notebook.Orbit({FORMULA})"
