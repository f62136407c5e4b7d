package session

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"testing"
	"time"

	"golang.org/x/text/encoding/unicode"
)

func TestWhoAndReset(t *testing.T) {
	s := newTester(t)
	got := s.mustRun(`import "fmt"
const Limit = 3
type Vec struct{ X float64 }
func twice(x int) int { return 2 * x }
name, xs, wait := "a b", make([]float64, 1000), time.Second
%who`)
	want := `Limit  constant  untyped int      3
Vec    type      struct
name   variable  string           "a b"
twice  function  func(x int) int
wait   variable  time.Duration    1s
xs     variable  []float64        length 1000
`
	if got != want {
		t.Errorf("got\n%s", got)
	}
	if got := s.mustRun("%reset\n%who"); got != "No names are declared.\n" {
		t.Errorf("got %q", got)
	}
	if got := s.run("xs").traceback(); !strings.Contains(got, "undefined: xs") {
		t.Errorf("got %q", got)
	}
}

func TestForget(t *testing.T) {
	s := newTester(t)
	const declare = "const k, kept = 2, 7\nv := 3\nfunc f() int { return 5 }\nliteral := func() int { return 1 }"
	s.mustRun(declare + "\nfunc sum() int { return k + v + f() + literal() }\ntype T int\nimport \"os\"")
	for _, name := range []string{"k", "v", "f", "literal"} {
		if s.run("%forget "+name+", unknown // a comment\nfunc broken( {").traceback() == "" {
			t.Error("a broken cell ran")
		}
		for _, use := range []string{"_ = " + name, "sum()"} {
			if got := s.run(use).traceback(); !strings.Contains(got, "undefined: "+name) {
				t.Errorf("after forgetting %s, %s gave %q", name, use, got)
			}
		}
		s.expect("kept", "7", declare+"\nsum()", "11")
	}
	for code, want := range map[string]string{"%forget": "needs names", "%forget T.M": "needs names", "%forget v os": "%reset"} {
		if got := s.run(code).traceback(); !strings.Contains(got, want) {
			t.Errorf("%s gave %q", code, got)
		}
	}
	s.expect("v", "3")
}

func TestForgetAType(t *testing.T) {
	for _, kind := range []*strings.Replacer{strings.NewReplacer(), strings.NewReplacer("[T any]", "", "[T]", "", "[int]", "")} {
		s := newTester(t)
		start := kind.Replace("%forget Stack\ntype Stack[T any] struct{ n int }\nfunc (s *Stack[T]) Push() { s.n++ }\n")
		right := start + kind.Replace("func (s *Stack[T]) Pop() int { return s.n }")
		s.mustRun(right)
		s.mustRun(kind.Replace("var kept Stack[int]\nfunc check() int { var s Stack[int]; s.Push(); return s.Pop() }"))
		s.mustRun(right)
		s.expect("kept.Push(); check() + kept.Pop()", "2")

		s.expectFailure(start+"func broken( {", "syntax error")
		s.expectFailure("check()", "undefined: Stack")
		s.expect("kept", "{n:1}")
		s.mustRun(start)
		s.expectFailure("check()", "Pop undefined")
		s.mustRun(right)
		s.expect("kept.Push(); check() + kept.Pop()", "3")
	}
}

func TestTime(t *testing.T) {
	s := newTester(t)
	got := s.mustRun("fmt.Println(1)\n%time time.Sleep(20 * time.Millisecond); n := 2\nn + 1")
	parts := regexp.MustCompile(`^1\nWall time: (.*)\n3$`).FindStringSubmatch(got)
	if parts == nil {
		t.Fatalf("got %q", got)
	}
	if took, _ := time.ParseDuration(parts[1]); took < 20*time.Millisecond {
		t.Errorf("took %s", parts[1])
	}
	if got := s.mustRun("%%time\nm := n\nm * 2"); !strings.HasPrefix(got, "Wall time") || !strings.HasSuffix(got, "\n4") {
		t.Errorf("got %q", got)
	}
	if got := s.run("n = 1\n\n%time nothing()").traceback(); !strings.Contains(got, "cell 3, line 3") {
		t.Errorf("got %s", got)
	}
}

func TestTimeSaysWhyAPlotWasSlow(t *testing.T) {
	s := newTester(t)
	const plot = "%%time lib3d.PlotFunc(func(x, y float64) float64 { %s; return x }).Samples(5, 5).Size(100, 100)"
	if got := s.mustRun(fmt.Sprintf(plot, "_ = unsafe.Add(nil, 0)")); !strings.Contains(got, "slow path: it uses arithmetic on addresses") {
		t.Errorf("got %q", got)
	}
	if got := s.mustRun(fmt.Sprintf(plot, "x *= y")); strings.Count(got, "\n") != 1 {
		t.Errorf("got %q", got)
	}
}

func TestLoad(t *testing.T) {
	s := newTester(t)
	t.Chdir(t.TempDir())
	const source = "package course\r\n\r\nimport \"math\"\r\n\r\n// Größe is a size.\r\nfunc Größe(x float64) float64 { return math.Sqrt(x) }\r\n"
	wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(source)
	for _, saved := range []string{source, "\ufeff" + source, wide} {
		os.WriteFile("week 1.go", []byte(saved), 0o644)
		if got := s.mustRun("%reset\n%load \"week 1.go\"\nGröße(9)"); got != "3" {
			t.Errorf("got %q", got)
		}
	}
	if page := s.run("Größe?").Page["text/plain"].(string); !strings.Contains(page, "Größe is a size.") {
		t.Errorf("got %q", page)
	}
	os.WriteFile("bad.go", []byte("package bad\n\nvar x int = \"\"\n"), 0o644)
	if got := s.run("%load bad.go").traceback(); !strings.Contains(got, "line 3") || !strings.Contains(got, "bad.go") {
		t.Errorf("got %s", got)
	}
}

func TestLoadSeveralFiles(t *testing.T) {
	t.Chdir(t.TempDir())
	write(t, "week/a.go", "package week\n\nimport \"math/rand\"\n\nvar A = b() + rand.Intn(1)")
	write(t, "week/b b.go", "package week\n\nfunc b() int { return 2 }\n\nfunc Fail() { panic(A) }\n")
	write(t, "week/c.go", "//go:build ignore\n\npackage main\n\nimport \"crypto/rand\"\n")
	write(t, "week/a_test.go", "package week\n\nimport \"testing\"\n\nfunc TestA(t *testing.T) { t.Error(A) }\n")
	s := newTester(t)
	for _, files := range []string{`week/a.go "week/b b.go"`, "week/[ab]*.go", "week"} {
		s.expect("%reset\n%load "+files+"\nA", "2")
		s.expectFailure("Fail()", filepath.Join("week", "b b.go")+", line 5, in Fail")
	}
	s.expectFailure("%test", "a_test.go, line 5: 2")
	s.expectFailure("%load week/*.go", "rand is math/rand in")
}

func TestShell(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("the lines are sh's")
	}
	s := newTester(t)
	s.expect("x := 1\n%sh echo '(a' // b | tr a c\nx", "(c // b\n1")
	s.expectFailure("%sh exit 3", "ShellError: exit status 3")
	if r := s.runFor(50*time.Millisecond, "%sh sleep 600 | cat"); r.Error == nil || r.Error.Name != "Interrupted" {
		t.Errorf("got %s", r.traceback())
	}
}

func TestGoNBCells(t *testing.T) {
	newTester(t).expect(
		"var who = flag.String(\"who\", \"world\", \"\")\nfunc sum(a, b int) int { return a + b }\n%%\nfmt.Println(*who)\nn := 1", "world",
		"%% --who=\"you all\" more\nflag.Parse()\nn := n + 1\nfmt.Println(*who, flag.Args(), os.Args[2])", "you all [more] more",
		"%main\nsum := sum(n, 2)\npath := *who\nfmt.Println(sum, path)", "4 world",
		"fmt.Println(sum(n, n), path.Base(\"a/b\"), len(os.Args))", "4 b 1",
	)
}

func TestTimeit(t *testing.T) {
	s := newTester(t)
	s.mustRun("calls := 0\nfunc slow() { calls++; time.Sleep(60 * time.Millisecond) }")
	got := s.mustRun("%timeit slow()")
	each, _, _ := strings.Cut(got, " per loop (median of ")
	if took, err := time.ParseDuration(each); err != nil || took < 60*time.Millisecond || s.Variable("calls").Int() < 5 {
		t.Errorf("got %q", got)
	}
	if got := s.mustRun("%%timeit\ncalls := 2.0\nmath.Sqrt(calls) + 1"); !strings.Contains(got, "s per loop") || !s.Variable("calls").CanInt() {
		t.Errorf("got %q", got)
	}
	s.expectFailure("%timeit slow(1)", "too many arguments", "slow(1)")
	s.expectFailure("%timeit []int{}[calls]", "index out of range")
}

func TestHelp(t *testing.T) {
	s := newTester(t)
	if got := s.mustRun("%help"); !strings.Contains(got, "%load file.go") {
		t.Errorf("got %q", got)
	}
	for code, want := range map[string]string{
		"?lib3d.Plot":            "func lib3d.Plot(",
		"?notebook":              "Interact",
		"? math/big":             "package big",
		`?lib3d.Plot("x").View`:  "View looks at",
		"?math.Sin\n?math.Cos\n": "radian argument x.",
	} {
		if page, _ := s.run(code).Page["text/plain"].(string); !strings.Contains(page, want) {
			t.Errorf("%s: got %q", code, page)
		}
	}
}

func TestMisusedCommandsSayWhatToDo(t *testing.T) {
	t.Chdir(t.TempDir())
	s := newTester(t)
	for code, want := range map[string]string{
		"%matplotlib inline":      "figures need no set-up",
		"!pip install numpy":      "nothing to install",
		"!go get example.com/x":   "nothing to install",
		"!ls -l":                  "os.ReadDir",
		"!curl x":                 "exec.Command",
		"%%bash\necho 'a":         "exec.Command",
		"%timeit":                 "needs a statement",
		"%sh":                     "needs a command",
		"%require gonum":          "needs a module and a version",
		"%test -race":             "there are -v",
		"%test":                   "no test ran",
		"fmt.Println(1)\n%nosuch": "the commands are",
		"%load":                   "needs a file",
		"%load nowhere.go":        "nowhere.go",
		"%load .":                 "no buildable Go source files",
		"%reset x":                "takes no argument",
		"?nothing":                "no help for nothing",
	} {
		if r := s.run(code); r.Error == nil || r.Error.Name != "UsageError" || !strings.Contains(r.Error.Value, want) || r.stdout != "" {
			t.Errorf("%s: got %q, %s", code, r.stdout, r.traceback())
		}
	}
	s.mustRun("ls := false")
	if got := s.mustRun("!ls"); got != "true" {
		t.Errorf("got %q", got)
	}
}
