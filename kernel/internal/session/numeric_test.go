package session

import (
	"cmp"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"runtime"
	"strconv"
	"strings"
	"testing"
	"time"
	"weak"

	gocmp "github.com/google/go-cmp/cmp"

	"example.com/lib3d-kernel/lib3d/abi"
	"example.com/lib3d-kernel/lib3d/numeric/vm"
)

// tierOf names the tier that has run a function.
func tierOf(function any) string {
	closure := vm.ClosureOf(abi.FuncWord(reflect.ValueOf(function)))
	if closure == nil {
		return "yaegi"
	}
	if translated, _ := closure.Function().Translated(); translated {
		return "machine code"
	}
	return "vm"
}

// function returns the value of a Go expression.
func (s *tester) function(expression string) any {
	s.t.Helper()
	s.mustRun("var fetched any = " + expression)
	return s.Variable("fetched").Interface()
}

// numericOracle is the compiler, or else yaegi: other processors' compilers fuse multiplications with
// additions, and under Wine there is none.
func numericOracle(t *testing.T, program string) string {
	if _, err := exec.LookPath("go"); err != nil || runtime.GOARCH != "amd64" {
		t.Log("comparing with yaegi, not with the compiler")
		return tiers[len(tiers)-1].newTester(t).mustRun(program)
	}
	path := filepath.Join(t.TempDir(), "main.go")
	if err := os.WriteFile(path, []byte(program), 0o600); err != nil {
		t.Fatal(err)
	}
	command := exec.Command("go", "run", path)
	command.Env = append(os.Environ(), "GOAMD64=v1")
	output, err := command.CombinedOutput()
	if err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	return string(output)
}

// TestNumericProgramsMatchTheCompiler takes other programs from NUMERIC_SEED.
func TestNumericProgramsMatchTheCompiler(t *testing.T) {
	seed, _ := strconv.ParseUint(cmp.Or(os.Getenv("NUMERIC_SEED"), "1"), 10, 64)
	program := generateNumeric(seed, 45)
	want := numericOracle(t, program)
	for _, tier := range tiers {
		s := tier.newTester(t)
		if diff := gocmp.Diff(strings.Split(want, "\n"), strings.Split(s.mustRun(program), "\n")); diff != "" {
			t.Errorf("seed %d, on %s:\n%s", seed, tier.name, diff)
		}
		for i, function := range s.Variable("whole").Interface().([]any) {
			if tierOf(function) != tier.name {
				t.Errorf("function %d of whole ran on %s, not on %s", i, tierOf(function), tier.name)
			}
		}
	}
}

// Each sequence must end with the wanted text, and give the same output and traces on every tier.
func TestAccelerationChangesNothingButSpeed(t *testing.T) {
	for name, c := range map[string]struct {
		cells []string
		want  string
	}{
		"index in a callee":           {[]string{"func at(s []int, i int) int {\n\treturn s[i]\n}", "func sum(s []int) (t int) {\n\tfor i := 0; i <= len(s); i++ {\n\t\tt += at(s, i)\n\t}\n\treturn\n}", "sum([]int{1, 2})"}, "index out of range [2] with length 2"},
		"missing row":                 {[]string{"func at(grid [][]float64, i int) float64 {\n\treturn grid[i][0]\n}\nat([][]float64{{1}}, 3)"}, "index out of range [3] with length 1"},
		"missing string":              {[]string{"func at(names []string, i int) string {\n\treturn names[i]\n}\nat([]string{\"a\"}, -1)"}, "index out of range [-1]"},
		"top-level loop":              {[]string{"s, t := make([]float64, 3), 0\nfor i := range 5 {\n\tt++\n\ts[i] = 1\n}", "t"}, "4"},
		"division":                    {[]string{"n := 0\nfor i := 3; i > -3; i-- {\n\tn += 6 /\n\t\ti\n}"}, "divide by zero"},
		"nil pointer":                 {[]string{"type P struct{ X, Y int }\nfunc y(p *P) int {\n\treturn p.Y\n}\ny(nil)"}, "nil pointer dereference"},
		"nil function":                {[]string{"var g func(int) int\nfunc f() int {\n\treturn g(1)\n}\nf()"}, "nil pointer dereference"},
		"nil map":                     {[]string{"var m map[int]int\nfor i := range 2 {\n\tm[i] = m[i] + len(m)\n}"}, "assignment to entry in nil map"},
		"own panic":                   {[]string{"func f(n int) int {\n\tif n == 0 {\n\t\tpanic(fmt.Sprint(\"bottom \", n))\n\t}\n\treturn f(n-1)\n}\nf(30)"}, "29 more calls"},
		"through yaegi":               {[]string{"func slow(f func()) {\n\t_ = unsafe.Add(nil, 0)\n\tf()\n}\nfunc fast(n int) {\n\tslow(func() {\n\t\t_ = 1 / n\n\t})\n}\nfast(0)"}, "in slow"},
		"in a library":                {[]string{"for i := range 2 {\n\t_ = bits.Rem(1, 1, uint(i))\n}"}, "divide by zero"},
		"recovered":                   {[]string{"func f(s []int) (err any) { defer func() { _, err = recover().(runtime.Error) }(); for i := range 9 { s[i]++ }; return }\nf(nil)"}, "true"},
		"recover is direct":           {[]string{"func inner() { fmt.Println(recover()) }\nfunc outer() { inner() }\nfunc f() { defer outer(); panic(1) }\nf()"}, "<nil>"},
		"redefined callee":            {[]string{"func g(x int) int { return x }\nfunc f() int { return g(2) }\nheld := g\nh := func() int { return held(1) }", "func g(x int) int { return 10 * x }", "f() + h()"}, "30"},
		"live variable":               {[]string{"k := 2.0\nf := func(x float64) float64 { return k * x }", "k = 3", "f(2)"}, "6"},
		"outdated closure":            {[]string{"k := 2\nfs := []func() int{func() int { return k }}\nfunc call(f func() int) int { return f() }\ncall(fs[0])", "k := \"text\"", "call(fs[0])"}, "changed k"},
		"fresh variables":             {[]string{"var fs []func() int\nfor i := 0; i < 3; i++ { fs = append(fs, func() int { return i }) }\nfs[0]() + 10*fs[2]()"}, "20"},
		"many exits":                  {[]string{"func f(n int) int {\n\t_ = unsafe.Add(nil, 0)\nouter:\n\tfor i := range 9 {\n\t\tfor j := range 9 {\n\t\t\tif i*j == n { return 10*i + j }\n\t\t\tif i*j > 40 { break outer }\n\t\t}\n\t}\n\treturn -1\n}\nfmt.Println(f(12), f(11))"}, "26 -1"},
		"small arrays":                {[]string{"type M [2][3]int\nfunc flip(m M, k int) (r M) {\n\tfor i := range m {\n\t\tfor j, e := range m[i] {\n\t\t\tr[1-i][k-j] += e\n\t\t}\n\t}\n\treturn\n}\nfmt.Println(flip(M{{1, 2, 3}, {4, 5, 6}}, 2))", "flip(M{}, 3)"}, "[[6 5 4] [3 2 1]]"},
		"map keys":                    {[]string{"type K struct{ Name string; At int8; Any any }\nm := map[K][]int{}\nfor i := range 400 { k := K{fmt.Sprint(i % 50), int8(i % 2), i % 5}; m[k] = append(m[k], i); if i%99 == 0 { runtime.GC() } }\nfor i := range 3 { delete(m, K{\"0\", 0, i}) }\nfmt.Println(len(m), m[K{\"7\", 1, 2}][7])", "for range 1 {\n\tm[K{Any: m}] = nil\n}"}, "49 357"},
		"interfaces":                  {[]string{"type Shape interface{ Area() float64 }\ntype Square float64\nfunc (s Square) Area() float64 { return float64(s * s) }\ntype Box struct{ W, H float64 }\nfunc (b *Box) Area() float64 { return b.W * b.H }\nshapes, sum := []Shape{Square(2), &Box{2, 3}, nil}, 0.0\nfor _, s := range shapes[:2] { sum += s.Area(); switch s := s.(type) { case Square: sum += float64(s); case fmt.Stringer: sum = 0 }; if any(s) == any(Square(2)) { sum += 100 } }\nsum", "for _, s := range shapes {\n\tsum += s.Area()\n}", "for _, s := range shapes {\n\t_ = s.(Square)\n}", "func (s Square) Area() float64 { return 0 }\nfor range 1 { sum = shapes[0].Area() }\nsum"}, "112"},
		"ranges":                      {[]string{"m, n := map[string][2]int{\"é\": {1, 2}, \"ab\": {3, 4}}, 0\nfor k, v := range m { for i, r := range k { n += i + int(r)*v[1] }; for _, r := range k { n += int(r) } }\nfor _, v := range m { n += v[0] }\nfor range m { n++ }\nn"}, "1681"},
		"deferred wrapper":            {[]string{"func inner() { fmt.Println(recover()) }\ntype T int\nfunc (T) M() { inner() }\nfunc (T) N() { fmt.Println(recover()) }\nfunc f() { m, n := T(0).M, T(0).N; defer n(); defer m(); panic(1) }\nf()"}, "<nil>\n1"},
		"append overflow":             {[]string{"s := make([]struct{}, math.MaxInt)\nfor range 1 {\n\ts = append(s, s[0])\n}"}, "len out of range"},
		"library structs":             {[]string{"img, p, n := image.NewRGBA(image.Rect(0, 0, 4, 4)), geom.V(1, 2, 3), 0\nfor i := range 3 { img.SetRGBA(i, 1, color.RGBA{200, uint8(i), 3, 255}); img.Set(i, 2, color.White); p = p.Add(geom.V(1, 0, 0)); n += int(img.RGBAAt(i, 1).R) + strings.Count(\"aba\", \"a\") + img.Bounds().Dx() }\nfmt.Println(img.At(2, 1), img.At(2, 2), p.X, p.Z, n)"}, "{200 2 3 255} {255 255 255 255} 4 3 618"},
		"iterator":                    {[]string{"func upTo(n int) iter.Seq[int] { return func(yield func(int) bool) { for i := range n { if !yield(i) { return } } } }\nfunc f() (t int) { for i := range upTo(9) { if i == 5 { break }; t += i }; return }\nf()"}, "10"},
		"text":                        {[]string{"func f(s string) (r string) { for i := len(s) - 1; i >= 0; i-- { if s[i:i+1] > \"a\" { r += string(rune(s[i])) } }; return string(append([]byte(r), \"!\"...)) }\nfmt.Println(f(\"abc\"))"}, "cb!"},
		"sorted by library":           {[]string{"s := []float64{3, 1, 2}\nsort.Slice(s, func(i, j int) bool { return s[i] < s[j] })\nslices.Reverse(s)\nfmt.Println(s)"}, "[3 2 1]"},
		"inlined trace":               {[]string{"func at(s []int, i int) int {\n\treturn s[i]\n}\nfunc each(n int) iter.Seq[int] {\n\treturn func(yield func(int) bool) {\n\t\tfor i := range n {\n\t\t\tyield(i)\n\t\t}\n\t}\n}", "func f() {\n\tfor i := range each(3) {\n\t\tat([]int{1}, i)\n\t}\n}\nf()"}, "in a function literal in each"},
		"inlined and redefined":       {[]string{"func g(x int) int { return x }", "func f() (t int) { for i := range 3 { t += g(i) }; return }\nfunc h() int { return f() }\nh()", "func g(x int) int { return 10 * x }", "h()"}, "30"},
		"redefined to keep a pointer": {[]string{"var kept []*int\nfunc use(p *int) { *p += 1 }", "func f() { for i := range 3 { n := i; use(&n) } }\nf()", "func use(p *int) { kept = append(kept, p) }", "f()\nfmt.Println(*kept[0], *kept[1], *kept[2])"}, "0 1 2"},
		"make past its capacity":      {[]string{"func f(n int) (r any) { defer func() { r = recover() }(); _ = make([]int, n, 1); return }\nfmt.Println(f(1), f(2), f(-1))"}, "<nil> runtime error: makeslice: cap out of range runtime error: makeslice: len out of range"},
		"local that is kept later":    {[]string{"var kept []*int\nfunc use(p *int) { *p += 1 }", "func f(n int) { use(&n); if n > 1 { f(n - 2) } }\nf(3)", "func use(p *int) { kept = append(kept, p) }", "func g() { for range 2 { f(2) } }\ng()\nfmt.Println(*kept[0], *kept[1], kept[0] != kept[2])"}, "2 0 true"},
		"local that a panic hands on": {[]string{"var kept []*int\nfunc f(n int) { defer func() { if recover() != nil { panic(&n) } }(); _ = 1 / (n % 2) }\nfunc g(n int) { defer func() { kept = append(kept, recover().(*int)) }(); f(n) }\nfunc h() { g(2); g(4) }\nh()\nfmt.Println(*kept[0], *kept[1])"}, "2 4"},
		"passed and redefined":        {[]string{"func g(x int) int { return x }\nfunc sum(f func(int) int) (t int) { for i := range 3 { t += f(i) }; return }", "func h() int { return sum(g) }\nh()", "func g(x int) int { return 10 * x }", "h()"}, "30"},
		"joined keys":                 {[]string{"func f(m map[string]int) (n int) {\n\tfor i := range 300 {\n\t\ta := strings.Repeat(\"x\", i%100)\n\t\tm[a+\"-\"+a[:i%100/2]] += 2\n\t\tif _, ok := m[a+\"-\"]; ok { n += m[a+\"-\"] }\n\t}\n\treturn n + len(m)\n}\nfmt.Println(f(map[string]int{}))\nf(nil)"}, "124\n"},
		"inlined and outdated":        {[]string{"k := 2\nfunc g[T any]() int { return k }\nfs := []func() int{func() int { return g[int]() }}\nfs[0]()", "k := \"text\"", "fs[0]()"}, "changed"},
		"panic in a deferred call":    {[]string{"func f(p *int) {\n\tdefer fmt.Println(\"last\")\n\tdefer func() {\n\t\t*p = 1\n\t}()\n\tprintln()\n}\nf(nil)"}, "last"},
		"recover through yaegi":       {[]string{"type T int\nfunc (T) M() { _ = unsafe.Add(nil, 0); fmt.Println(recover()) }\nfunc f() { m := T(0).M; defer m(); panic(7) }\nf()"}, "7"},
		"library's Goexit":            {[]string{"func f(b *testing.B) { defer fmt.Println(\"outer\"); defer func() { fmt.Println(recover()) }(); b.SkipNow() }\n_ = testing.Benchmark(f)"}, "<nil>\nouter"},
		"earlier form":                {[]string{"type P struct{ X int }\nheld := make(chan any, 2)\nheld <- P{1}\nheld <- &P{2}\nfunc named(v any) bool { _, ok := v.(fmt.Stringer); return ok }\nnamed(P{})", "func (P) String() string { return \"p\" }\nfunc x(v any) int { switch v := v.(type) { case P: return v.X; case *P: return v.X }; return 0 }\nfor range 2 { v := <-held; fmt.Print(x(v), named(v), v == any(P{1}), \";\") }"}, "1 true true;2 true false;"},
		"closure left to yaegi":       {[]string{"func f(n int) func() int { return func() int { _ = unsafe.Add(nil, 0); n++; return n } }\ng := f(4)\ng() + g()"}, "11"},
		"goroutines":                  {[]string{"type node struct{ next *node; v []int }\nfunc grow(n int) *node { if n == 0 { runtime.GC(); return nil }; p := &node{v: []int{n}}; p.next = grow(n - 1); return p }\nvar wg sync.WaitGroup\nsums := make([]int, 4)\nfor i := range sums { wg.Go(func() { for p := grow(500); p != nil; p = p.next { sums[i] += p.v[0] } }) }\nwg.Wait()\nfmt.Println(sums)"}, "[125250 125250 125250 125250]"},
	} {
		t.Run(name, func(t *testing.T) {
			var transcripts [len(tiers)]string
			for way, tier := range tiers {
				s := tier.newTester(t)
				for _, code := range c.cells {
					r := s.run(code)
					transcripts[way] += r.stdout + r.result() + r.traceback() + "\n"
				}
				if transcripts[way] != transcripts[0] || !strings.Contains(transcripts[way], c.want) {
					t.Errorf("want %q; on %s:\n%s\non %s:\n%s", c.want, tiers[0].name, transcripts[0], tier.name, transcripts[way])
				}
			}
		})
	}
}

func TestAcceleratedCodeCanBeInterrupted(t *testing.T) {
	s := newTester(t)
	s.mustRun("func fib(n int) int { if n < 2 { return n }; return fib(n-1) + fib(n-2) }\ncleaned := 0")
	for i, endless := range []string{"for {}", "fib(99)", "for x := 1.0; x > 0; { x = math.Cos(x) }", "again: goto again"} {
		r := s.runFor(30*time.Millisecond, "func() { defer func() { if cleaned >= 0 { cleaned++ } }(); "+endless+" }()")
		if r.Error == nil || r.Error.Name != "Interrupted" {
			t.Errorf("%s: %s", endless, r.traceback())
		}
		for deadline := time.Now().Add(time.Minute); s.mustRun("cleaned") != fmt.Sprint(i+1); time.Sleep(10 * time.Millisecond) {
			if time.Now().After(deadline) {
				t.Fatalf("%s is still running", endless)
			}
		}
	}
	if got := s.mustRun("fib(10)"); got != "55" {
		t.Errorf("after the interrupts fib(10) is %s", got)
	}
}

// The interrupt comes while the function runs, wherever in it the loop then is.
func TestInterruptLeavesNoMutexLocked(t *testing.T) {
	for _, interpretOnly := range []bool{false, true} {
		s := newTester(t)
		s.program.InterpretOnly = interpretOnly
		s.mustRun("var mu sync.Mutex\nvar rw sync.RWMutex\nfunc f() { mu.Lock(); defer mu.Unlock(); rw.RLock(); defer rw.RUnlock() }")
		for range 15 {
			s.runFor(5*time.Millisecond, "for { f() }")
			if r := s.run("mu.Lock(); mu.Unlock(); rw.Lock(); rw.Unlock()"); r.Error != nil {
				t.Fatalf("interpreted %v: %s", interpretOnly, r.traceback())
			}
		}
	}
}

func TestSamplingCanBeInterrupted(t *testing.T) {
	r := newTester(t).runFor(100*time.Millisecond, "lib3d.PlotFunc(func(x, y float64) float64 { for x > 0 { y++ }; return y })")
	if r.Error == nil || r.Error.Name != "Interrupted" {
		t.Errorf("got %s", r.traceback())
	}
}

func TestAcceleratedRecursionHasALimit(t *testing.T) {
	s := newTester(t)
	s.mustRun("func depth(n int) int { if n == 0 { return 0 }; return 1 + depth(n-1) }")
	if got := s.mustRun("depth(1000000)"); got != "1000000" {
		t.Errorf("got %s", got)
	}
	s.mustRun("func spiral(x, y float64) float64 { return spiral(y, x) }")
	for _, endless := range []string{"depth(-1)", "lib3d.PlotFunc(spiral).Samples(2, 2)"} {
		if r := s.run(endless); !strings.Contains(r.traceback(), "stack overflow") {
			t.Errorf("%s: got %s", endless, r.traceback())
		}
	}
}

func TestTimeNamesHotCodeThatStayedSlow(t *testing.T) {
	s := newTester(t)
	s.mustRun("func peek(p *int) int {\n\treturn *(*int)(unsafe.Add(unsafe.Pointer(p), 0))\n}\nn := 0")
	for code, want := range map[string]string{
		"for i := range 5000 { n += peek(&i) }":                     "peek stayed on the slow path: it uses arithmetic on addresses (cell 1, line 2)",
		"for range 5000 { defer func() {}() }":                      "a loop stayed on the slow path: it uses defer",
		"if n > 0 { goto b }; a: n++; b: if n%9000 != 0 { goto a }": "a loop stayed on the slow path: it uses a goto",
		"for i := range 5 { n += peek(&i) }":                        "",
		"for i := range 5000 { n += i }":                            "",
	} {
		_, got, _ := strings.Cut(s.mustRun("n = 1\n%time "+code), "\n")
		if !strings.HasPrefix(got, want) || want == "" && got != "" {
			t.Errorf("%s: got %q, want %q", code, got, want)
		}
	}
}

func TestRunningACellAgainFreesItsFunctions(t *testing.T) {
	s := newTester(t)
	const code = "func table() func(int) int { t := make([]int, 1000); return func(i int) int { return t[i] } }\nf := table()\nf(1)"
	s.mustRun(code)
	first := weak.Make(vm.ClosureOf(abi.FuncWord(s.Variable("f"))))
	if first.Value() == nil {
		t.Fatal("f is not accelerated")
	}
	s.mustRun(code)
	if runtime.GC(); first.Value() != nil {
		t.Error("the first closure is still alive")
	}
}

// numericCells have a name, a cell to run first, and the cell to time.
var numericCells = [][3]string{
	{"integers", "", "s := 0\nfor i := range 1000000 { s += i * i % 7 }"},
	{"floats", "func f() float64 { s := 0.0; for i := 1; i <= 1000000; i++ { x := float64(i); s += 1 / (x * x) }; return s }", "f()"},
	{"math", "", "s := 0.0\nfor i := range 1000000 { s += math.Sin(float64(i)) * math.Sqrt(float64(i)) }"},
	{"fib", "func fib(n int) int { if n < 2 { return n }; return fib(n-1) + fib(n-2) }", "fib(30)"},
	{"sieve", "", "c := make([]bool, 1000000)\nfor i := 2; i < len(c); i++ { if !c[i] { for j := 2 * i; j < len(c); j += i { c[j] = true } } }"},
	{"matrices", "m := make([][]float64, 100)\nfor i := range m { m[i] = make([]float64, 100) }", "for i := range m { for j := range m { t := 0.0; for k := range m { t += m[i][k] * m[k][j] }; m[i][j] = t } }"},
	{"structs", "type V struct{ X, Y, Z float64 }\nfunc (a V) Add(b V) V { return V{a.X + b.X, a.Y + b.Y, a.Z + b.Z} }", "var p V\nfor i := range 1000000 { p = p.Add(V{1, float64(i), 2}) }"},
	{"arrays", "func add(a, b [3]float64) (c [3]float64) { for i := range a { c[i] = a[i] + b[i] }; return }", "var p [3]float64\nfor range 1000000 { p = add(p, p) }"},
	{"append", "", "var s []float64\nfor i := range 1000000 { s = append(s, float64(i)) }"},
	{"random", "", "n := 0\nfor range 1000000 { x, y := rand.Float64(), rand.Float64(); if x*x+y*y < 1 { n++ } }"},
	{"complex", "", "z := 1i\nfor range 1000000 { z = 1 / (z*z + 1); _ = cmplx.Abs(z) }"},
	{"map", "", "m := map[int]int{}\nfor i := range 1000000 { m[i%1000]++ }"},
	{"struct map", "", "m := map[[2]int]float64{}\nfor i := range 1000000 { m[[2]int{i % 10, i % 7}]++ }"},
}

func BenchmarkNumericCell(b *testing.B) {
	for _, c := range numericCells {
		b.Run(c[0], func(b *testing.B) {
			stdout, s := os.Stdout, newTester(b)
			os.Stdout = stdout
			s.mustRun(c[1])
			for b.Loop() {
				s.mustRun(c[2])
			}
		})
	}
}
