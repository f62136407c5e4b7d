package numeric

import (
	"errors"
	"math"
	"strings"
	"testing"
)

func spaced(n int, from, to float64) []float64 {
	xs := make([]float64, n)
	for i := range xs {
		xs[i] = from + (to-from)*float64(i)/float64(n-1)
	}
	return xs
}

func columns(count, length int) [][]float64 {
	all := make([][]float64, count)
	for i := range all {
		all[i] = make([]float64, length)
	}
	return all
}

func checkAllWaysAgree(t *testing.T, f *Func, width int) {
	t.Helper()
	as, bs := spaced(width, -2, 2), spaced(3, -1, 1)
	n := len(as) * len(bs)
	in, grid, batch := columns(3, n), columns(f.Outputs(), n), columns(f.Outputs(), n)
	for i := range n {
		in[0][i], in[1][i], in[2][i] = as[i%width], bs[i/width], 0.25
	}
	e := f.Evaluator()
	if err := errors.Join(e.Grid(as, bs, 0.25, grid), e.Batch(in[:f.Inputs()], batch)); err != nil {
		t.Fatal(err)
	}
	same := func(a, b float64) bool {
		return math.Float64bits(a) == math.Float64bits(b) || math.IsNaN(a) && math.IsNaN(b)
	}
	for i := range n {
		point := e.AllAt(in[0][i], in[1][i], in[2][i])
		for k := range f.Outputs() {
			if !same(point[k], grid[k][i]) || !same(point[k], batch[k][i]) {
				t.Fatalf("output %d of point %d: %v alone, %v in a grid, %v in a batch", k, i, point[k], grid[k][i], batch[k][i])
			}
		}
	}
}

func TestPointsBatchesAndGridsAgree(t *testing.T) {
	for _, text := range []string{
		"1", "x", "y", "z", "sin(x)*cos(y)", "sin(x)^2 + sin(x)*y + (x+1)*(y+1)*(x+2)", "5cos(r/1.5)exp(-r/5)", "(2-x)/(y-z)/3",
		"if(x < y || x = 0, min(x, z), max(y, |x|))", "(x != y && x <= 1)*sqrt(x)", "x^2 + x^3*y^-2 + 2/x + x^y + 2^x",
	} {
		for _, width := range []int{2, 600} {
			checkAllWaysAgree(t, mustCompile(t, Value, text, "x", "y", "z"), width)
		}
	}
	checkAllWaysAgree(t, mustCompile(t, Complex, "sin(z)/(z^2 + 1) + sqrt(x) + sqrt(y)", "z"), 300)
}

func TestGoFunctions(t *testing.T) {
	type named func(x, y float64) float64
	for _, c := range []struct {
		function any
		want     [3]float64
		pure     bool
	}{
		{math.Sqrt, [3]float64{2}, true},
		{named(math.Min), [3]float64{3}, true},
		{math.FMA, [3]float64{14}, true},
		{func(x, y float64) bool { return x > y }, [3]float64{1}, false},
		{func(u, v float64) (_, _, _ float64) { return v, u, u * v }, [3]float64{3, 4, 12}, false},
		{func(z complex128) complex128 { return z * z }, [3]float64{7, 24}, false},
	} {
		f, err := FromGo(c.function)
		if err != nil {
			t.Fatal(err)
		}
		if got := f.Evaluator().AllAt(4, 3, 2); got != c.want || f.Pure() != c.pure {
			t.Errorf("%T gives %v, want %v; pure: %v", c.function, got, c.want, f.Pure())
		}
		checkAllWaysAgree(t, f, 4)
	}
	for _, bad := range []any{nil, named(nil), 3, strings.ToUpper} {
		if _, err := FromGo(bad); err == nil {
			t.Errorf("a %T was accepted", bad)
		}
	}
}

func TestPanicNamesThePoint(t *testing.T) {
	cause := errors.New("no")
	f, _ := FromGo(func(u, v float64) float64 {
		if u == 2 && v == 3 {
			panic(cause)
		}
		return 0
	}, "u", "v")
	for _, sample := range []func(*Evaluator) error{
		func(e *Evaluator) error { e.At(2, 3, 0); return e.Err() },
		func(e *Evaluator) error { return e.Batch([][]float64{{1, 2}, {1, 3}}, columns(1, 2)) },
		func(e *Evaluator) error { return e.Grid([]float64{1, 2}, []float64{3, 4}, 0, columns(1, 4)) },
	} {
		e := f.Evaluator()
		if err := sample(e); !errors.Is(err, cause) || !strings.Contains(err.Error(), "u = 2, v = 3") || !math.IsNaN(e.At(0, 0, 0)) {
			t.Errorf("got %v", err)
		}
	}
}

func BenchmarkSample(b *testing.B) {
	native, _ := FromGo(func(x, y float64) float64 { r := math.Hypot(x, y); return 5 * math.Cos(r/1.5) * math.Exp(-r/5) })
	xs, out := spaced(200, -10, 10), columns(1, 200*200)
	run := func(name string, f *Func) {
		e := f.Evaluator()
		b.Run(name+"/grid of 40000", func(b *testing.B) {
			for b.Loop() {
				_ = e.Grid(xs, xs, 0, out)
			}
		})
		b.Run(name+"/point", func(b *testing.B) {
			for i := 0; b.Loop(); i++ {
				e.At(xs[i%200], 1, 0)
			}
		})
	}
	run("native peak", native)
	run("peak", mustCompile(b, Value, "5*cos(r/1.5)*exp(-r/5)", "x", "y"))
	run("rosenbrock", mustCompile(b, Value, "(1-x)^2 + 100(y - x^2)^2", "x", "y"))
}
