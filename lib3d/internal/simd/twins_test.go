package simd

import (
	"bytes"
	"fmt"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"
)

// holdTwins demands the same result with vectors and without, from each of many seeds.
func holdTwins(t *testing.T, seeds uint64, run func(random *rand.Rand) any) {
	t.Helper()
	if !useVectors {
		t.Skip("this processor runs only the plain Go")
	}
	defer func() { useVectors = true }()
	for seed := range seeds {
		useVectors = false
		want := run(rand.New(rand.NewPCG(seed, 1)))
		useVectors = true
		if got := run(rand.New(rand.NewPCG(seed, 1))); !reflect.DeepEqual(got, want) {
			a, b, i := fmt.Sprint(got), fmt.Sprint(want), 0
			for i < min(len(a), len(b)) && a[i] == b[i] {
				i++
			}
			t.Fatalf("seed %d: from letter %d, got %.80s, want %.80s", seed, i, a[max(i-20, 0):], b[max(i-20, 0):])
		}
	}
}

func pick[T any](random *rand.Rand, from ...T) T { return from[random.IntN(len(from))] }

// randomMesh has triangles from specks to thousands of tiles across. Some share edges, have no area, or have corners on centres.
func randomMesh(random *rand.Rand) *Mesh {
	const pixel = 1 << SubpixelBits
	m := &Mesh{
		FirstID: random.Uint32N(1 << 28), Left: (random.Int32N(2000) - 1) * pixel, Top: (random.Int32N(2000) - 1) * pixel,
		CentreX: 400 * random.Float32(), CentreY: -300 * random.Float32(), Convergence: pick[float32](random, 0, 1.0/1500), Bias: pick[float32](random, 0, 0.001),
	}
	if random.IntN(2) == 0 {
		m.Period, m.PerPeriod = 50, 1.0/50
	}
	for n := range int32(MaxFacets) {
		size, grain := pick[float64](random, 0.3, 2, 6.5, 8, 40, 300, 100_000), pick[int32](random, 1, 1, pixel/32, pixel)
		x, y, z := Side*random.Float64(), Side*random.Float64(), 100*random.NormFloat64()
		snap := func(middle float64) int32 { return int32((middle+size*(2*random.Float64()-1))*pixel) / grain * grain }
		for range 3 {
			m.Vertices = append(m.Vertices, Vertex{m.Left + snap(x), m.Top + snap(y), float32(z + pick[float64](random, 0, 30)*random.Float64()), 90*random.Float32() - 20})
		}
		m.Triangles = append(m.Triangles, pick(random, [3]int32{3 * n, 3*n + 1, 3*n + 2}, [3]int32{3 * n, max(3*n-1, 0), max(3*n-2, 0)}))
	}
	return m
}

func facetsOf(m *Mesh, first, count int) *Facets {
	f := &Facets{Count: count}
	for i := range count {
		f.ID[i] = m.FirstID + uint32(first+i)
	}
	return f
}

func planes(size, count int) []Key { return make([]Key, size*count, size*count+Spare) }

// drawTwice draws some of a mesh as opaque, and the rest as layers before that.
func drawTwice(random *rand.Rand, t *Target, reach Reach, draw func(*Facets, uint32, *Target)) []any {
	m, solid := randomMesh(random), 1+random.IntN(MaxFacets-1)
	t.Keys, t.Planes, t.Cells = planes(t.Size, 1), 1, &Cells{}
	f := facetsOf(m, 0, solid)
	live := f.SetUp(m, reach)
	draw(f, live, t)
	plain := *f
	plain.setUpPlain(m, reach)
	for i := range solid {
		if !new(gauge).set(&plain, i) { // either twin may leave out a facet with no area
			live &^= 1 << i
		}
	}
	if t.Floor != nil {
		t.Cells.Raise((*[Area]Key)(t.Floor[:]))
	} else {
		t.Cells.Raise((*[Area]Key)(t.Keys))
	}
	t.Behind, t.Planes = t.Keys, 1+random.IntN(5)
	t.Keys = planes(t.Size, t.Planes)
	f = facetsOf(m, solid, MaxFacets-solid)
	draw(f, f.SetUp(m, reach), t)
	return []any{live, t.Behind, t.Cells, t.Keys[:cap(t.Keys)], t.Floor}
}

func TestTwinsDrawCentres(t *testing.T) {
	holdTwins(t, 150, func(random *rand.Rand) any {
		return drawTwice(random, &Target{Size: Area}, Centred, (*Facets).DrawCentres)
	})
}

func TestTwinsDrawSamples(t *testing.T) {
	holdTwins(t, 100, func(random *rand.Rand) any {
		target := &Target{Floor: new([Area + Spare]Key), First: new([Area]int32)}
		for p := range target.Floor {
			target.Floor[p] = Closed
			if p < Area && random.IntN(8) == 0 {
				target.Floor[p], target.First[p] = 0, int32(target.Size)
				target.Size += Samples
			}
		}
		return drawTwice(random, target, Touched, (*Facets).DrawSamples)
	})
}

func TestTrianglesRoundAVertexCoverEachCentreOnce(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 3))
	for range 200 {
		const pixel, n = 1 << SubpixelBits, 12
		grain, radius := pick[int32](random, 1, pixel), pick[float64](random, 150, 3000, 100_000)
		m := &Mesh{Vertices: []Vertex{{X: random.Int32N(Side*pixel) / grain * grain, Y: random.Int32N(Side*pixel) / grain * grain}}}
		for i := range int32(n) {
			sin, cos := math.Sincos((float64(i) + pick(random, 0, random.Float64())) * 2 * math.Pi / n)
			m.Vertices = append(m.Vertices, Vertex{X: m.Vertices[0].X + int32(radius*cos*pixel)/grain*grain, Y: m.Vertices[0].Y + int32(radius*sin*pixel)/grain*grain})
			m.Triangles = append(m.Triangles, pick(random, [3]int32{0, 1 + i, 1 + (i+1)%n}, [3]int32{1 + i, 0, 1 + (i+1)%n}))
		}
		f, target := facetsOf(m, 0, n), &Target{Keys: planes(Area, 2), Planes: 2, Size: Area, Cells: &Cells{}}
		f.DrawCentres(f.SetUp(m, Centred), target)
		if slices.Min(target.Keys[:Area]) == 0 || slices.Max(target.Keys[Area:]) != 0 {
			t.Fatalf("a centre is bare or covered twice in %v", m.Vertices)
		}
	}
}

func randomQuads(random *rand.Rand, n int, low, high float32) []Quad {
	quads := make([]Quad, n)
	for i := range 4 * n {
		quads[i/4][i%4] = low + (high-low)*random.Float32()
	}
	return quads
}

func TestTwinsShade(t *testing.T) {
	holdTwins(t, 200, func(random *rand.Rand) any {
		m := randomMesh(random)
		f, target := facetsOf(m, 0, MaxFacets), &Target{Keys: planes(Area, 1), Planes: 1, Size: Area, Cells: &Cells{}}
		f.DrawCentres(f.SetUp(m, Centred)&random.Uint32(), target)
		var ids [Area + Lanes]uint32
		var places [Area + Lanes]Place
		n := Collect(&ids, &places, (*[Area]Key)(target.Keys), random.IntN(Side/2), Side-1-random.IntN(Side/2))
		results := []any{ids[:n], places[:n]}
		if n == 0 {
			return results
		}
		b := &Batch{Count: 1 + random.IntN(BatchSize)}
		for i := range b.Count {
			j := random.IntN(n)
			b.ID[i], b.Place[i] = ids[j], places[j]
		}
		keep := func(arrays [][BatchSize]float32) {
			for _, values := range arrays {
				results = append(results, values[:b.Count])
			}
		}
		b.Locate(m)
		keep(b.Weights[:])
		b.LookUp(m, randomQuads(random, 50, 0, 255))
		b.Interpolate(&b.Normal, m, randomQuads(random, len(m.Vertices), -1, 1))
		keep(b.Normal[:])
		b.Orient(m)
		keep(b.Normal[:])
		b.Light(&SoftLight{Key: [3]float32{-0.3, 0.5, 0.6}, Fill: [3]float32{0.2, 0, 0.1}, Halfway: [3]float32{0, 0.6, 0.8}, Ambient: 0.5}, random.Float32())
		keep(b.Color[:])
		b.Pack(random.Float32())
		return append(results, b.Shades[:b.Count])
	})
}

// randomColors has smooth stretches and sharp steps.
func randomColors(random *rand.Rand) *[Area]uint32 {
	colors := new([Area]uint32)
	ground, noise := random.Uint32(), pick[uint32](random, 0x03030303, 0x07030107, 0x0f000000, math.MaxUint32)
	for p := range colors {
		colors[p] = ground ^ random.Uint32()&noise
	}
	return colors
}

func TestTwinsFindBreaks(t *testing.T) {
	holdTwins(t, 100, func(random *rand.Rand) any {
		var breaks [Side]uint64
		FindBreaks(&breaks, randomColors(random), 1+random.IntN(9), Side-2-random.IntN(9))
		return breaks
	})
}

func TestTwinsVeil(t *testing.T) {
	holdTwins(t, 50, func(random *rand.Rand) any {
		colors, veils := randomColors(random), make([][Area]uint32, random.IntN(4))
		for i := range veils {
			veils[i] = *randomColors(random)
			clear(veils[i][:random.IntN(Area)])
		}
		Veil(colors, veils)
		return colors
	})
}

func TestTwinsSplitAndBlend(t *testing.T) {
	holdTwins(t, 3000, func(random *rand.Rand) any {
		var coats []Coat
		var solid int
		for plane := range random.IntN(4) {
			var keys [Samples]Key
			kinds := 1 + random.Uint32N(20)
			for i := range keys {
				keys[i] = pick(random, 0, NewKey(float32(random.NormFloat64()), random.Uint32N(kinds)))
			}
			var own [Samples]Coat
			for _, c := range own[:Split(&own, &keys)] {
				c.Color ^= random.Uint32()
				coats = append(coats, c)
			}
			if plane == 0 {
				solid = pick(random, 0, len(coats))
			}
		}
		return []any{coats, Blend(random.Uint32(), coats, solid)}
	})
}

func TestTwinsFilterRows(t *testing.T) {
	holdTwins(t, 400, func(random *rand.Rand) any {
		steps := make([]uint32, random.IntN(300))
		pixels, low, spread := make([]byte, 8*len(steps)+8), random.Uint32(), pick[uint32](random, 2, 7, 256)
		for i := range pixels {
			pixels[i] = byte(low + random.Uint32N(spread))
		}
		for range random.IntN(3) {
			clear(pixels[random.IntN(len(pixels)):])
		}
		copy(pixels[len(pixels)/2:], pixels[:random.IntN(len(pixels)/2)])
		Paeth(steps, pixels, pixels[len(pixels)/2:])
		return steps
	})
}

func TestTwinsSurveyRows(t *testing.T) {
	holdTwins(t, 60, func(random *rand.Rand) any {
		n := pick(random, Lanes, Lanes*(1+random.IntN(100)), MaxSurvey)
		hashes, repeats, around, noise := make([]uint32, n), make([]byte, n/Lanes), make([]uint32, 1+n+Hashed), pick(random, 0, 1, random.Uint32())
		for i := range around {
			around[i] = ^(random.Uint32() & noise)
		}
		clear(around[:random.IntN(n)])
		return []any{Survey(hashes, repeats, around), hashes, repeats}
	})
}

func randomStroke(random *rand.Rand) *Stroke {
	between := func(low, high float32) float32 { return low + (high-low)*random.Float32() }
	sin, cos := math.Sincos(pick(random, 0, 7*random.Float64()))
	length := pick(random, 0, 3, between(0, 90))
	s := &Stroke{
		X: between(-9, 70), Y: between(-9, 70), Z: pick(random, 0, between(-9, 9)), DX: float32(cos), DY: float32(sin), DZ: pick(random, 0, between(-9, 9)),
		Length: length, PerLength: 1 / max(length, 1e-6), Along: between(0, 500), Flare: pick(random, 0, 0, between(1, 9)), Steps: pick[float32](random, 0, 16),
		From: pick(random, 7, random.Uint32()), To: pick(random, 7, random.Uint32()),
	}
	s.Seen = Nib{between(1, 9), pick(random, 1, between(0, 1)), 3, pick[float32](random, 0, 7)}
	s.Hidden = Nib{s.Seen.Reach * 0.7, pick[float32](random, 0, 0.5), 2, pick[float32](random, 0, 5)}
	return s
}

func TestTwinsDrawAndPaintStrokes(t *testing.T) {
	holdTwins(t, 40, func(random *rand.Rand) any {
		inks, sights := new([Patches]Ink), new([Patches]Sight)
		for n := range sights {
			for lane, q := range randomQuads(random, Lanes, -3, 3) {
				v := &sights[n]
				v.Z[lane], v.DX[lane], v.DY[lane], v.Slope[lane], v.Slack[lane] = 3*q[0], q[1], q[2], abs(q[3]), 1
			}
			sights[n].Doubt(random.IntN(Lanes), float32(random.NormFloat64()))
		}
		var doubtful []Patch
		for range 4 {
			all := &Strokes{Slack: 1, Placed: random.IntN(4) > 0}
			var patches []Patch
			for range 3 {
				i := Patch(random.IntN(MaxStrokes))
				all.List[i] = *randomStroke(random)
				for _, p := range somePatches(random) {
					patches = append(patches, p+i*NextStroke)
				}
			}
			doubtful = append(doubtful, all.Draw(inks, pick(random, nil, sights), patches)...)
			if !all.Placed {
				// A dry lane's colour means nothing.
				for n := range inks {
					inks[n].Color = [Lanes]uint32{}
				}
			}
		}
		drawn, colors := *inks, randomColors(random)
		Paint(colors, inks, somePatches(random))
		return []any{doubtful, drawn, inks, colors}
	})
}

func somePatches(random *rand.Rand) (patches []Patch) {
	for p := Patch(random.IntN(9)); p < Patches; p++ {
		patches = append(patches, p)
	}
	return patches
}

func TestTwinsLook(t *testing.T) {
	holdTwins(t, 40, func(random *rand.Rand) any {
		m, sights := randomMesh(random), new([Patches]Sight)
		f, target := facetsOf(m, 0, MaxFacets), &Target{Keys: planes(Area, 1), Planes: 1, Size: Area, Cells: &Cells{}}
		f.DrawCentres(f.SetUp(m, Centred)&random.Uint32(), target)
		// The triangles at either end are left to other meshes.
		m.FirstID, m.Triangles = m.FirstID+3, m.Triangles[3:MaxFacets-3]
		m.Look(sights, (*[Area]Key)(target.Keys), somePatches(random), 1+random.Float32())
		return sights
	})
}

func TestTwinsWash(t *testing.T) {
	holdTwins(t, 30, func(random *rand.Rand) any {
		colors, pixels := randomColors(random), new([Side]uint64)
		for row := range pixels {
			pixels[row] = random.Uint64() >> random.IntN(80)
		}
		Wash(colors, pixels, random.Uint32(), pick(random, 0, 256, random.Uint32N(256)))
		return colors
	})
}

func TestTwinsCompareRows(t *testing.T) {
	holdTwins(t, 500, func(random *rand.Rand) any {
		steps := make([]uint32, 200)
		steps[random.IntN(len(steps))] = 1 << random.IntN(32)
		return CommonLength(steps[:random.IntN(90)], steps[100:][:random.IntN(90)])
	})
	holdTwins(t, 500, func(random *rand.Rand) any {
		row := make([]byte, 4*(1+random.IntN(70)))
		above, set := slices.Clone(row), bytes.Repeat([]byte{0x55}, 10)
		for range random.IntN(8) {
			above[random.IntN(len(above))] = 1 << random.IntN(8)
		}
		Changes(set, row, above)
		return set
	})
}
