"""Figures whose cost could run away. AMP stands for a new number on every run."""

DATA = """random := func(n int) []float64 {
	values := make([]float64, n)
	for i := range values { values[i] = rand.Float64() }
	return values
}
square := func(n int, height func(i, j int) float64) (at []float64, z [][]float64) {
	for j := range n {
		at, z = append(at, float64(j)), append(z, make([]float64, n))
		for i := range n { z[j][i] = height(i, j) }
	}
	return at, z
}
at, noise := square(1000, func(i, j int) float64 { return rand.Float64() })
_, wave := square(500, func(i, j int) float64 { return 2 + math.Sin(float64(i*j)/50_000) })
xs, ys, zs := random(1_000_000), random(1_000_000), random(1_000_000)"""

NOISE = "noise[0][0] = AMP/6; lib3d.Grid(at, at, noise)"
PEAK = 'lib3d.Plot("AMP*cos(r/1.5)*exp(-r/5)").X(-10, 10).Y(-10, 10)'
SCATTERED = "var all *lib3d.Figure\nfor i := range {} {{ all = all.Add({}) }}\nall.View(9*AMP, 30)"

FIGURES = {
    "2,000 spheres": SCATTERED.format(2000, "lib3d.Sphere(0.02).Move(xs[i], ys[i], zs[i])"),
    "10,000 separate lines": SCATTERED.format(10_000, "lib3d.Line(xs[i:i+2], ys[i:i+2], zs[i:i+2])"),
    "A random line of a million points": "zs[0] = AMP/6; lib3d.Line(xs, ys, zs)",
    "Bars, 500²": "wave[0][0] = AMP/3; lib3d.Bars(wave)",
    "Noise, 1000²": NOISE,
    "Noise with 10 contours": NOISE + ".Contours(10)",
    "Noise, translucent": NOISE + ".Opacity(0.5)",
    "Spin of a wireframe": PEAK + ".Wireframe().Spin()",
    "Spin of a field": 'lib3d.Field("-y", "x", "z/AMP").Spin()',
    "Spin of a gallery": "lib3d.Gallery(3, lib3d.Sphere(AMP), lib3d.Cube(1), lib3d.Cylinder(1, AMP)).Spin()",
}
