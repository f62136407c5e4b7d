package sample

import (
	"context"
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"example.com/lib3d-kernel/lib3d/geom"
	"example.com/lib3d-kernel/lib3d/mesh"
	"example.com/lib3d-kernel/lib3d/numeric"
)

var trials = flag.Int("trials", 2, "how many random poses of each family to try")

// A family is a function on about [−1, 1]² whose troubles are known.
type family struct {
	name    string
	formula string                     // in X and Y
	f       func(x, y float64) float64 // made of the formula
	// edge is zero on the rims, jumps and poles, and about the distance from them; nil if there are none.
	edge  func(x, y float64) float64
	poles bool
	top   float64 // the height of a peak that adaptive sampling must reach, or zero
}

func fromWhole(v float64) float64 { return math.Abs(v - math.Round(v)) }

func onAxis(x, _ float64) float64   { return x }
func onCircle(x, y float64) float64 { return math.Hypot(x, y) - 0.5 }

func onCut(x, y float64) float64 { return math.Hypot(max(x, 0), y) }

var families = []family{
	{name: "waves", formula: "sin(7X)cos(5Y)"},
	{name: "steep", formula: "tanh(3000X)"},
	{name: "steep ring", formula: "atan(1e7(hypot(X, Y) - 0.5))"},
	{name: "creases", formula: "max(abs(X), Y^2 + Y)"},
	{name: "cusp", formula: "1 - abs(X)^0.3", top: 1},
	{name: "cube root", formula: "cbrt(X + Y^2)"},
	{name: "spike", formula: "2 - (X^2 + Y^2)^0.2", top: 2},
	{name: "narrow bell", formula: "exp(-1e5(X^2 + Y^2))", top: 1},
	{name: "bell on waves", formula: "9exp(-5e4(X^2 + Y^2)) + cos(2X)cos(Y)", top: 10},
	{name: "near pole", formula: "1/(X^2 + Y^2 + 1e-10)", top: 1e10},
	{name: "thin ridge", formula: "1/(X^2 + 1e-7)", top: 1e7},
	{name: "removable", formula: "(1 - cos(4X))/X^2", top: 8},
	{name: "dome", formula: "sqrt(0.25 - X^2 - Y^2)", edge: onCircle, top: 0.5},
	{name: "cliff", formula: "(0.5 - hypot(X, Y))^0.2", edge: onCircle},
	{name: "hole", formula: "sqrt(X^2 + Y^2 - 0.25)", edge: onCircle},
	{name: "step", formula: "sin(3Y) + X - if(X < 0, -0.05, 0.05)", edge: onAxis},
	{name: "plateau", formula: "X*Y + if(hypot(X, Y) < 0.5, -1, 1)", edge: onCircle},
	{name: "branch cut", formula: "atan2(Y, X)", edge: onCut},
	{
		name: "terraces", formula: "floor(X) + floor(2Y)",
		edge: func(x, y float64) float64 { return min(fromWhole(x), fromWhole(2*y)) },
	},
	{name: "odd pole", formula: "(2 + Y)/X", edge: onAxis, poles: true},
	{name: "even pole", formula: "-1/X^2", edge: onAxis, poles: true},
	{name: "ring pole", formula: "1/(hypot(X, Y) - 0.5)", edge: onCircle, poles: true},
	{name: "point pole", formula: "X + 0.2/hypot(X, Y)", edge: math.Hypot, poles: true},
	{name: "dipole", formula: "X/(X^2 + Y^2)", edge: math.Hypot, poles: true},
	{name: "log point", formula: "ln(X^2 + 30Y^2)", edge: math.Hypot, poles: true},
	{name: "log rim", formula: "ln(0.5 - hypot(X, Y))", edge: onCircle, poles: true},
	{name: "cancelling", formula: "(2 + Y)/(1 - cos(2X))", edge: onAxis, poles: true},
	{name: "log of cancelling", formula: "ln(1 - cos(2X))", edge: onAxis, poles: true},
	{name: "essential", formula: "exp(0.3/X)", edge: onAxis, poles: true},
}

// A pose turns, moves and scales a family. The first is none of those, so that its troubles fall right on the grid.
type pose struct {
	sin, cos      float64
	shift         geom.Point
	scale, origin geom.Vector
}

func poseOf(trial int) pose {
	if trial == 0 {
		return pose{cos: 1, scale: geom.V(1, 1, 1)}
	}
	r := rand.New(rand.NewPCG(uint64(trial), 7))
	size := func() float64 { return math.Pow(10, 18*r.Float64()-9) }
	p := pose{shift: geom.P(0.6*r.Float64()-0.3, 0.6*r.Float64()-0.3), scale: geom.V(size(), size(), size())}
	p.sin, p.cos = math.Sincos(7 * r.Float64())
	p.origin = p.scale.Scale(20 * r.Float64())
	return p
}

// standard returns a point of the data in the units of the family.
func (p pose) standard(at geom.Vector) geom.Vector {
	at = at.Sub(p.origin).Div(p.scale)
	x, y := at.X-p.shift.X, at.Y-p.shift.Y
	return geom.V(p.cos*x+p.sin*y, p.cos*y-p.sin*x, at.Z)
}

func (p pose) sample(t *testing.T, fam family, samples int, traced bool) *Surface {
	x, y := fmt.Sprintf("((x - %v)/%v", p.origin.X, p.scale.X), fmt.Sprintf("((y - %v)/%v", p.origin.Y, p.scale.Y)
	formula := strings.NewReplacer("(x -", x+" -", "(y -", y+" -").Replace(p.posed(fam.formula))
	f := compile(t, numeric.Value, fmt.Sprintf("%v + %v*(%s)", p.origin.Z, p.scale.Z, formula), "x", "y")
	if !traced {
		f = untraced(f)
	}
	lo, hi := p.origin.Sub(p.scale), p.origin.Add(p.scale)
	s, err := Graph(context.Background(), f, Options{Domain: [3]Range{{lo.X, hi.X}, {lo.Y, hi.Y}}, Samples: [3]int{samples, samples}})
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func TestFamiliesInAnyPose(t *testing.T) {
	for _, fam := range families {
		upright := compile(t, numeric.Value, fam.formula, "x", "y").Evaluator()
		fam.f = func(x, y float64) float64 { return upright.At(x, y, 0) }
		for trial := range *trials {
			for way, samples := range []int{0, 41 + trial*13%60, 0, 41 + trial*13%60} {
				traced := way >= 2
				if *trials == 2 && way == 3*trial { // the usual run is kept short
					continue
				}
				t.Run(fmt.Sprintf("%s/pose %d/samples %d/traced %v", fam.name, trial, samples, traced), func(t *testing.T) {
					p := poseOf(trial)
					s := p.sample(t, fam, samples, traced)
					if cut := s.Extent[2].Set(); cut != fam.poles || hasNote(s.Notes, "budget") {
						t.Fatalf("poles cut: %v, with notes %q", cut, s.Notes)
					}
					m := &mesh.Mesh{Triangles: s.Mesh.Triangles}
					for _, at := range s.Mesh.Positions {
						m.Positions = append(m.Positions, p.standard(at))
					}
					m = m.Weld()
					checkRange(t, fam, m.Bounds(), samples == 0)
					checkTears(t, fam, m, p)
					checkCover(t, fam, m, p)
					if samples == 0 {
						checkFaithful(t, fam, m)
					} else if fam.edge != nil {
						checkNoWalls(t, fam, m)
					}
				})
			}
		}
	}
}

func checkRange(t *testing.T, fam family, bounds geom.Box, adaptive bool) {
	if adaptive && fam.top != 0 && math.Abs(bounds.Max.Z/fam.top-1) > 0.002 {
		t.Errorf("the top is at %g, want %g", bounds.Max.Z, fam.top)
	}
	if fam.poles && bounds.Size().Z > 600 {
		t.Errorf("a pole has set the range %g to %g", bounds.Min.Z, bounds.Max.Z)
	}
}

// checkTears wants each open edge on the domain's border, a limit or a known trouble.
func checkTears(t *testing.T, fam family, m *mesh.Mesh, p pose) {
	bounds := m.Bounds()
	for _, e := range m.Boundary() {
		at := m.Positions[e[0]].Lerp(m.Positions[e[1]], 0.5)
		x, y := p.cos*at.X-p.sin*at.Y+p.shift.X, p.sin*at.X+p.cos*at.Y+p.shift.Y
		onLimit := fam.poles && min(at.Z-bounds.Min.Z, bounds.Max.Z-at.Z) < 1e-9*bounds.Size().Z
		if max(math.Abs(x), math.Abs(y)) < 1-1e-9 && !onLimit && (fam.edge == nil || math.Abs(fam.edge(at.X, at.Y)) > 0.002) {
			t.Fatalf("torn at %v", at)
		}
	}
}

// checkCover compares the mesh's shadow with the share of many points at which the function is in range.
func checkCover(t *testing.T, fam family, m *mesh.Mesh, p pose) {
	const points = 20000
	area, want, bounds := 0.0, 0.0, m.Bounds()
	for _, tri := range m.Triangles {
		a, b, c := m.Corners(tri)
		area += b.Sub(a).Cross(c.Sub(a)).Z / 2
	}
	for k := range points {
		u, v := scatter(k)
		at := p.standard(geom.V(2*u-1, 2*v-1, 0).Mul(p.scale).Add(p.origin))
		if z := fam.f(at.X, at.Y); !math.IsNaN(z) && (!fam.poles || z >= bounds.Min.Z && z <= bounds.Max.Z) {
			want += 4.0 / points
		}
	}
	if math.Abs(area-want) > 0.015 {
		t.Errorf("the mesh covers an area of %g, want %g", area, want)
	}
}

// checkFaithful wants the middle of each triangle to have a value that the function takes within a pixel or so.
func checkFaithful(t *testing.T, fam family, m *mesh.Mesh) {
	slack := 0.005 * m.Bounds().Size().Z
	for _, tri := range m.Triangles {
		a, b, c := m.Corners(tri)
		at := a.Add(b).Add(c).Scale(1.0 / 3)
		if math.Abs(fam.f(at.X, at.Y)-at.Z) < slack {
			continue
		}
		lo, hi := math.Inf(1), math.Inf(-1)
		for _, q := range []geom.Vector{a, b, c} {
			if q.WithComponent(2, 0).Distance(at.WithComponent(2, 0)) < 0.006 {
				lo, hi = min(lo, q.Z), max(hi, q.Z)
			}
		}
		for k := 0; k < 4000 && (at.Z < lo-slack || at.Z > hi+slack); k++ {
			u, v := scatter(k)
			if z := fam.f(at.X+0.012*(u-0.5), at.Y+0.012*(v-0.5)); !math.IsNaN(z) {
				lo, hi = min(lo, z), max(hi, z)
			}
		}
		if at.Z < lo-slack || at.Z > hi+slack {
			t.Fatalf("the triangle %v %v %v is far from the function", a, b, c)
		}
	}
	if fam.edge != nil {
		checkNoWalls(t, fam, m)
	}
}

// checkNoWalls wants no triangle to climb much across a jump or a pole.
func checkNoWalls(t *testing.T, fam family, m *mesh.Mesh) {
	height := m.Bounds().Size().Z
	for _, tri := range m.Triangles {
		for k, v := range tri {
			a, b := m.Positions[v], m.Positions[tri[(k+1)%3]]
			if math.Abs(a.Z-b.Z) < 0.02*height || math.Hypot(a.X, a.Y) < 0.004 {
				continue
			}
			from, to := a.Lerp(b, 0.1), a.Lerp(b, 0.9)
			for range 50 {
				half := from.Lerp(to, 0.5)
				if z := fam.f(half.X, half.Y); math.Abs(z-fam.f(from.X, from.Y)) > math.Abs(z-fam.f(to.X, to.Y)) {
					to = half
				} else {
					from = half
				}
			}
			if math.Abs(fam.f(from.X, from.Y)-fam.f(to.X, to.Y)) > 0.02*height && math.Abs(fam.f(a.X, a.Y)-a.Z)+math.Abs(fam.f(b.X, b.Y)-b.Z) < 0.01*height {
				t.Fatalf("a wall runs from %v to %v", a, b)
			}
		}
	}
}
