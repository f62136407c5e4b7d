package editing

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"example.com/lib3d-kernel/kernel/internal/cell"
	"example.com/lib3d-kernel/kernel/internal/check"
	"example.com/lib3d-kernel/kernel/internal/engine"
)

const earlierCell = `import m "math"

// Vec is an arrow.
type Vec struct {
	// X is across.
	X float64
	up float64 // the height
}

// Len measures it.
func (v *Vec) Len() float64 { return m.Hypot(v.X, v.up) }

type Ray struct {
	Vec
	X    string
	next *Ray
}

fmt.Println("peak")
// peak is a hill.
peak := func(x, y float64) float64 { return x * y }
fig := lib3d.PlotFunc(peak)
var ray Ray
größe := 3 // in metres
`

func sampleNotebook(t testing.TB) *check.Notebook {
	notebook := check.New()
	syntax, problems := cell.Parse(1, earlierCell)
	if problems != nil {
		t.Fatal(problems)
	}
	unit, problems := notebook.Check(syntax)
	if problems != nil {
		t.Fatal(problems)
	}
	unit.Commit()
	unit.Finish(4)
	return notebook
}

// withCursor takes out the ‸ that marks the cursor, which is otherwise at the end.
func withCursor(marked string) (code string, cursor int) {
	before, after, _ := strings.Cut(marked, "‸")
	return before + after, len(before)
}

func TestComplete(t *testing.T) {
	notebook := sampleNotebook(t)
	t.Chdir(t.TempDir())
	os.MkdirAll("data/old", 0o755)
	os.WriteFile("data/survey.csv", nil, 0o644)
	// Each case wants exactly the names given; after "…", at least those, and none marked with a minus.
	for marked, want := range map[string]string{
		"lib3":                              "lib3d",
		"lib3d.":                            "… Plot PlotFunc Figure -newFigure",
		"lib3d.plotf":                       "PlotFunc",
		"math.Hy":                           "Hypot",
		"m.Hy":                              "Hypot",
		"m":                                 "… m math make map -fig",
		"import s \"strings\"\ns.ToLowerS":  "ToLowerSpecial",
		"import . \"strings\"\nToLowerS":    "ToLowerSpecial",
		"rand.NormF":                        "NormFloat64",
		"ran":                               "rand range",
		"go":                                "… go goto gob",
		"pe":                                "peak pem",
		"grö":                               "größe",
		"x := 1 + grö‸xyz":                  "größe",
		"fig.Tit":                           "Title",
		"fig.":                              "… View Save Image -Plot",
		"lib3d.Plot(\"x\").X(0, 1).\n\tTit": "Title",
		"lib3d.Plot(\"x\").Tit‸.View(1, 2)": "Title",
		"fig. // turn\n\tTit":               "Title",
		"ray.":                              "Vec X next up Len",
		"ray.next.next.Vec.":                "X up Len",
		"math := ray\nmath.L":               "Len",
		"[]Vec{{}}[0].u":                    "up",
		"var w io.Writer\nw.":               "Write",
		"strings.NewReader(\"\").Unread":    "UnreadByte UnreadRune",
		"var b strings.Builder\nb.":         "… WriteString -buf",
		"type P[T any] struct{ val T }\nP[Vec]{}.val.u": "up",
		"unknown.":   "",
		"1.":         "",
		"x := 12":    "",
		"// fig.":    "",
		"/* fi‸ */":  "",
		"`a\r\nfig.": "",
		`"fig.`:      "",

		"func f(radius float64) { rate := 2; ra":                     "rate radius ray rand range",
		"func f() { { hidden := 1 }; hid":                            "",
		"lat‸\nlater := 1":                                           "",
		"for i, vec := range []Vec{} {\n\tif vec.u":                  "up",
		"for i := 0; i < ray.L":                                      "Len",
		"for index := 0; ind":                                        "index",
		"for _, c := range ray.n":                                    "next",
		"if v := ray.next; v.L":                                      "Len",
		"if x { } else if fmt.Sprint(ray.u":                          "up",
		"switch v := any(1).(type) {\ncase Vec:\n\tv.u":              "up",
		"for _, v := range []Vec{} { switch { case v.u":              "up",
		"lib3d.PlotFunc(func(x, y float64) float64 { return math.Hy": "Hypot",
		"func f(v Vec) {\n\tv.u‸\n\treturn\n}":                       "up",
		"fmt.Println(made().u‸\nfunc made() Vec { return Vec{} }":    "up",
		"x := ) 3 {\nray.L":                                          "Len",
		"go func(wg *sync.WaitGroup) { defer wg.Do":                  "Done",
		"func f(left, right int) { left, rig":                        "right",
		"outer:\nfor { for { break ou":                               "outer",
		"func g(t time.Dur":                                          "Duration",
		"top := Vec{}\nfunc f() { top.u":                             "up",

		"Vec{":                    "X up",
		"&Vec{X: 1, ":             "up",
		"[]Vec{{u‸: 1}}":          "… up uint",
		"Vec{X: pea":              "peak",
		"classic.Cylinder{LightA": "LightAngle",
		`import "math/b`:          "math/big math/bits",
		"import (\n\t\"fmt\"\n\tc \"class‸\"\n)": "classic",
		`os.ReadFile("da`:                        "data/",
		`fig.Save("data/‸")`:                     "old/ survey.csv",
		`lib3d.Plot("da`:                         "",
		"%load data/s":                           "survey.csv",
		"%":                                      "%help %who %time %timeit %test %bench %forget %reset %load %require %sh",
		"x := 1\n%ti":                            "%time %timeit",
		"x := (5\n%grö":                          "größe",
		"%reset\n%time math.Hy":                  "Hypot",
		"?math.Hy":                               "Hypot",
	} {
		code, cursor := withCursor(marked)
		found := Complete(notebook, code, cursor)
		var got []string
		for _, match := range found.Matches {
			got = append(got, match.Text)
			if !strings.HasPrefix(strings.ToLower(match.Text), strings.ToLower(code[found.Start:found.End])) || found.End != cursor {
				t.Errorf("%q: %s would replace %q", marked, match.Text, code[found.Start:found.End])
			}
		}
		some, isPartial := strings.CutPrefix(want, "…")
		wrong := func(name string) bool {
			bare, absent := strings.CutPrefix(name, "-")
			return slices.Contains(got, bare) == absent
		}
		if slices.ContainsFunc(strings.Fields(some), wrong) || !isPartial && len(got) != len(strings.Fields(want)) {
			t.Errorf("%q: got %q, want %q", marked, got, want)
		}
	}
}

func TestMatchesHaveKindsAndSignatures(t *testing.T) {
	notebook := sampleNotebook(t)
	for code, want := range map[string]engine.Match{
		"math.Hyp": {Text: "Hypot", Kind: "function", Signature: "func(p float64, q float64) float64"},
		"math.Ph":  {Text: "Phi", Kind: "constant", Signature: "untyped float"},
		"ray.L":    {Text: "Len", Kind: "method", Signature: "func() float64"},
		"ray.n":    {Text: "next", Kind: "field", Signature: "*Ray"},
		"fig":      {Text: "fig", Kind: "variable", Signature: "*lib3d.Figure"},
		"Ve":       {Text: "Vec", Kind: "type", Signature: "struct"},
		"cmpl":     {Text: "cmplx", Kind: "package", Signature: "math/cmplx"},
	} {
		if got := Complete(notebook, code, len(code)).Matches; len(got) != 1 || got[0] != want {
			t.Errorf("%s: got %v, want %v", code, got, want)
		}
	}
}

func TestInspect(t *testing.T) {
	notebook := sampleNotebook(t)
	// The parts of each answer, between bars, appear in that order.
	for marked, want := range map[string]string{
		"math.Hy‸pot":                    "func math.Hypot(p float64, q float64) float64\n\nHypot returns",
		"math.Hypot(1, ":                 "func math.Hypot",
		"math.Hypot(math.Abs(1), ‸2)":    "func math.Hypot",
		"math.Hypot(math.Abs(‸1), 2)":    "func math.Abs",
		"math.Hypot(1, 2)":               "func math.Hypot",
		"math.Hypot(nothing":             "func math.Hypot",
		"lib3d.Plot(\"sin(x":             "func lib3d.Plot(|*lib3d.Figure\n\nPlot ",
		"if true { fig.X(0, 1).View(":    "func (*lib3d.Figure) View(azimuth|\n\nView ",
		"math.Pi":                        "const math.Pi untyped float = 3.141592653589793",
		"os.Args":                        "var os.Args []string|command-line",
		"http.Server{Addr":               "field Addr string|TCP address",
		"var w io.Writer\nw.Write(":      "func (io.Writer) Write(p []byte)",
		"strings.Builder{":               "type strings.Builder struct|A Builder is|Methods:|WriteString",
		"slices.Sort(":                   "func slices.Sort[|ascending",
		"math":                           "package math|Package math|Functions:|Hypot|Constants:|Pi",
		"m‸.Abs":                         "package math",
		"import \"math/b‸ig\"":           "package big",
		"len(":                           "func len(v T) int\n\nlen returns",
		"float64":                        "type float64",
		"peak(":                          "var peak func(x float64, y float64) float64\n\npeak is a hill.\n\nDeclared in cell 1, line 21.",
		"größe":                          "var größe int\n\nin metres",
		"ray.Len":                        "func (*Vec) Len() float64\n\nLen measures it.\n\nDeclared in cell 1",
		"Vec":                            "type Vec struct\n\nVec is an arrow.|X float64|X is across.|up float64|the height|Methods:|Len",
		"// f is new.\nfunc f() {}\nf()": "func f()\n\nf is new.",
		"%ti‸me f()":                     "Time a statement",
		"%time math.Abs(":                "func math.Abs",
	} {
		code, cursor := withCursor(marked)
		got := Inspect(notebook, code, cursor)
		rest := got
		for part := range strings.SplitSeq(want, "|") {
			var found bool
			if _, rest, found = strings.Cut(rest, part); !found {
				t.Errorf("%q: no %q in\n%s", marked, part, got)
				break
			}
		}
	}
	for _, code := range []string{"", "nothing", "math.Nothing", "1 + 2", "// math", "ray.math"} {
		if got := Inspect(notebook, code, len(code)); got != "" {
			t.Errorf("%q: got %s", code, got)
		}
	}
	if code := "// f is new.\nfunc f(x‸ int) {}"; Inspect(notebook, strings.Replace(code, "‸", "", 1), strings.Index(code, "‸")) != "var x int" {
		t.Error("a parameter took its function's comment")
	}
}

func TestIsComplete(t *testing.T) {
	for want, samples := range map[string][]string{
		"complete":   {"", "x := 1", "x++ // more", "func f() {\n}", "1;", "%who", "?fig", "fig?", "%time f()", "!ok", "%load it's.go", "// hi"},
		"incomplete": {"func f() {", "f(1,", "x := 1 +", "fig.", "x := `a\n", "/* a", "import (", "if x {\n} else", "%time for {", "x := // one"},
		"invalid":    {"}", "f(]", `"abc`, "x := 1 2", "import = 7q", "$", "if x"},
	} {
		for _, code := range samples {
			if got := IsComplete(code).Status; got != want {
				t.Errorf("%q is %s, want %s", code, got, want)
			}
		}
	}
	if got := IsComplete("for {\n    if x {").Indent; got != "        " {
		t.Errorf("indent %q", got)
	}
}

func TestSteps(t *testing.T) {
	for code, want := range map[string]string{
		"x := 5 %\n2":                "[Go x := 5 %\n2]",
		"s := `\n%who\n`":            "[Go s := `\n%who\n`]",
		"// %who\nf()":               "[Go // %who\nf()]",
		"f() // why?":                "[Go f() // why?]",
		"// note\n  %who\r\n":        "[%who@2]",
		"%load it's `a.go\nf()":      "[%load@1 it's `a.go][Go f()]",
		"a()\n%time b(\n); c()\nd()": "[Go a()][%time@2 b(\n); c()][Go d()]",
		"%time // all\na()\nb()":     "[%time@1 // all\na()\nb()]",
		"%%time\na()\nb()":           "[%time@1 a()\nb()]",
		"?math.Abs":                  "[?@1 math.Abs]",
		"math.Abs??":                 "[?@1 math.Abs]",
		"!ok":                        "[Go !ok]",
		"ls := true\n!ls":            "[Go ls := true\n!ls]",
		"!math.IsNaN(1)":             "[Go !math.IsNaN(1)]",
		"!(1 < 2)":                   "[Go !(1 < 2)]",
		"!ls -la":                    "[!@1 ls -la]",
		"!go get x":                  "[!@1 go get x]",
		"!./run":                     "[!@1 ./run]",
	} {
		var got string
		for _, step := range Steps(code, func(name string) bool { return name == "ok" }) {
			text := strings.TrimSpace(step.Go)
			if at := strings.Index(step.Go, text); code[at:at+len(text)] != text {
				t.Errorf("%q: %q has moved", code, text)
			}
			head := fmt.Sprintf("%s@%d", step.Command, step.Line)
			if step.Command == "" {
				head = "Go"
			} else if text == "" {
				text = step.Argument
			}
			got += "[" + strings.TrimSpace(head+" "+text) + "]"
		}
		if got != want {
			t.Errorf("%q: got %q, want %q", code, got, want)
		}
	}
}

func FuzzEditing(f *testing.F) {
	for _, code := range []string{"for i := range ray.", "%time f(\"a", "Vec{X: fig.View(", "x?\n!ls\nimport \"m", "func (v Vec) f[T any](", "%load \n%%time"} {
		f.Add(code, len(code))
	}
	notebook := sampleNotebook(f)
	f.Fuzz(func(t *testing.T, code string, cursor int) {
		cursor = min(max(cursor, 0), len(code))
		if found := Complete(notebook, code, cursor); found.Start < 0 || found.Start > found.End || found.End > cursor {
			t.Errorf("replaces %d to %d", found.Start, found.End)
		}
		Inspect(notebook, code, cursor)
		IsComplete(code)
	})
}

func BenchmarkComplete(b *testing.B) {
	notebook := sampleNotebook(b)
	long := strings.Repeat("for i := range 10 {\n\tfmt.Println(peak(float64(i), ray.Len()))\n}\n", 100)
	for name, code := range map[string]string{"chain": `lib3d.Plot("x").X(0, 1).`, "anything": "f(", "300 lines": long + "if fig."} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				Complete(notebook, code, len(code))
			}
		})
	}
}
