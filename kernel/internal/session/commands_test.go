package session

import (
	"fmt"
	"os"
	"regexp"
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
	s := newTester(t)
	for code, want := range map[string]string{
		"%matplotlib inline":      "figures need no set-up",
		"!pip install numpy":      "nothing to install",
		"!go get example.com/x":   "nothing to install",
		"!ls -l":                  "os.ReadDir",
		"!curl x":                 "exec.Command",
		"%%bash\necho 'a":         "exec.Command",
		"%timeit f()":             "use %time",
		"fmt.Println(1)\n%nosuch": "the commands are",
		"%load":                   "needs a file",
		"%load nowhere.go":        "nowhere.go",
		"%load .":                 "not a file",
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
