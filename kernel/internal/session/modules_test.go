package session

import (
	"archive/zip"
	"context"
	"fmt"
	"maps"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"example.com/lib3d-kernel/kernel/internal/display"
	"example.com/lib3d-kernel/kernel/internal/engine"
)

// useProxy publishes the modules in testdata/modules.txtar in a folder, and has the go command use that
// and an empty cache. The files under notebook/ go to the folder that it returns.
func useProxy(t *testing.T) (local string) {
	archive, err := txtar.ParseFile("testdata/modules.txtar")
	if err != nil {
		t.Fatal(err)
	}
	root := t.TempDir()
	versions := map[string][]txtar.File{}
	for _, file := range archive.Files {
		module, rest, published := strings.Cut(file.Name, "@")
		if !published {
			write(t, filepath.Join(root, file.Name), string(file.Data))
			continue
		}
		version, _, _ := strings.Cut(rest, "/")
		versions[module+"@"+version] = append(versions[module+"@"+version], file)
	}
	lists := map[string]string{}
	for name, files := range versions {
		module, version, _ := strings.Cut(name, "@")
		stem := filepath.Join(root, "proxy", module, "@v", version)
		var zipped strings.Builder
		writer := zip.NewWriter(&zipped)
		for _, file := range files {
			entry, _ := writer.Create(file.Name)
			entry.Write(file.Data)
			if file.Name == name+"/go.mod" {
				write(t, stem+".mod", string(file.Data))
			}
		}
		writer.Close()
		write(t, stem+".zip", zipped.String())
		write(t, stem+".info", fmt.Sprintf(`{"Version": %q}`, version))
		lists[filepath.Join(filepath.Dir(stem), "list")] += version + "\n"
	}
	for name, list := range lists {
		write(t, name, list)
	}
	for name, value := range map[string]string{
		"GOPROXY": "file:///" + strings.TrimPrefix(filepath.ToSlash(root), "/") + "/proxy", "GOMODCACHE": filepath.Join(root, "cache"),
		"GOSUMDB": "off", "GOFLAGS": "-modcacherw", "GOENV": "off", "GOPRIVATE": "", "GONOPROXY": "", "GOWORK": "", "GOTOOLCHAIN": "local",
	} {
		t.Setenv(name, value)
	}
	t.Chdir(t.TempDir())
	return filepath.Join(root, "notebook")
}

func write(t testing.TB, path, text string) {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
		t.Fatal(err)
	}
}

// expect runs cells and what each must print, in turn.
func (s *tester) expect(cellsAndOutputs ...string) {
	s.t.Helper()
	for i := 0; i < len(cellsAndOutputs); i += 2 {
		if got := strings.TrimSpace(s.mustRun(cellsAndOutputs[i])); got != cellsAndOutputs[i+1] {
			s.t.Errorf("%s\ngot  %s\nwant %s", cellsAndOutputs[i], got, cellsAndOutputs[i+1])
		}
	}
}

// expectFailure runs a cell, whose error must have each of some texts.
func (s *tester) expectFailure(code string, wanted ...string) {
	s.t.Helper()
	r := s.run(code)
	for _, want := range wanted {
		if r.Error == nil || !strings.Contains(r.stdout+r.traceback(), want) {
			s.t.Errorf("%s\ngot %s%s\nwant %q in it", code, r.stdout, r.traceback(), want)
		}
	}
}

// shown joins the text of what a cell displayed.
func (r ran) shown() (text string) {
	for _, display := range r.displays {
		line, _ := display.Data["text/plain"].(string)
		text += line + "\n"
	}
	return text
}

func TestModulesRunAsCompiled(t *testing.T) {
	useProxy(t)
	for _, tier := range tiers {
		s := tier.newTester(t)
		s.expect(
			"kept := 7", "",
			"%require example.test/shapes v1.0.0\nimport \"example.test/shapes/go-geo\"\nfmt.Println(geo.Order, geo.Version, kept)", "[late early init] 1 7",
			"p := geo.Point{3, 4}\nfmt.Printf(\"%T %v %v\", p, p, p.Length())", "geo.Point (3, 4) 5",
			"json.NewEncoder(os.Stdout).Encode(p)", `{"x":3,"y":4}`,
			"geo.Counter++\nfmt.Println(geo.Next(), geo.Next())", "2 3",
			"fmt.Println(geo.Greeting, len(geo.Bytes))", "hello\n 6",
			`fs.Glob(geo.Assets, "*/*")`, "[assets/a.txt]",
			"type city struct{ name string }\nvar q geo.Queue[city]\nq.Push(city{\"Oslo\"})\ngeo.Map(q.Items(), func(c city) string { return c.name })", "[Oslo]",
			"q.Push(city{\"Rome\"})\nfmt.Sprintf(\"%T %v\", q, &q)", `"geo.Queue[main.city] 2 waiting"`,
			"geo.Numbers().Push(1)\nvar numbers *geo.Queue[int] = geo.Numbers()\nfmt.Println(any(numbers) == geo.BoxedNumbers(), numbers.Items())", "true [1]",
			"type mine struct{ geo.Square }\ngeo.Describe(mine{geo.Square{Side: 2}})", `"4 corners"`,
			"func safely() (err error) { defer geo.Recover(&err); panic(\"oh\") }\nsafely()", "oh",
			"fmt.Println(geo.Shared(), geo.Locals())", "[3 3 3] false",
			"geo.Sum([]int{1, 2, 3})", "6",
			"var group sync.WaitGroup\nvar total atomic.Int64\nfor range 8 { group.Go(func() { total.Add(int64(geo.Fibonacci(10))) }) }\ngroup.Wait()\ntotal.Load()", "440",
		)
		s.expectFailure("geo.At(nil, 2)", "index out of range [2]", "example.test/shapes/go-geo/geo.go, line 33, in At", "return values[i]", "cell 16, line 1")
		s.expectFailure("geo.Profile()", "Profile cannot run in a cell: undefined: pprof.StopCPUProfile", "portable part")
		s.expectFailure("import _ \"embed\"", "a cell cannot embed files")
		s.expect("kept", "7", "pile := geo.NewPile[city]()", "", "pile.Push(city{\"Bern\"})\npile.Items()[0] == city{\"Bern\"}", "true", "pile", "1 waiting")
	}
}

func TestModulesSeeTheirCallers(t *testing.T) {
	useProxy(t)
	for _, tier := range tiers {
		tier.newTester(t).expect(`%require example.test/shapes v1.0.0
import "example.test/shapes/go-geo"
func trail[T any]() []string { return new(geo.Square).Trail() }
func sorted() (seen []string) {
	slices.SortFunc([]int{1, 2}, func(a, b int) int { seen = trail[int](); return 0 })
	return seen
}
var last []string
for range 3 {
	last = slices.DeleteFunc(sorted(), func(call string) bool { return strings.HasPrefix(call, "slices.") })
}
fmt.Print(strings.Join(last, "\n"))`, `example.test/shapes/go-geo.(*Square).Trail geo.go:39
main.trail[...] cell 1:3
main.sorted.func1 cell 1:5
main.sorted cell 1:5
main.main cell 1:10
runtime.goexit :0`)
	}
}

func TestModulesInCompletionAndHelp(t *testing.T) {
	useProxy(t)
	s := newTester(t)
	s.mustRun("import \"example.test/shapes/go-geo\"\np := geo.Point{}")
	for code, want := range map[string]string{"geo.Poi": "Point", "p.Le": "Length", `import "example.test/sh`: "example.test/shapes/go-geo"} {
		if matches := s.Complete(code, len(code)).Matches; len(matches) != 1 || matches[0].Text != want {
			t.Errorf("%s: got %v", code, matches)
		}
	}
	for code, want := range map[string]string{"?p.Length": "Length is the distance from the origin.", "?geo": "Package geo measures", "?geo.Point": "go-geo/geo.go, line 6"} {
		if page, _ := s.run(code).Page["text/plain"].(string); !strings.Contains(page, want) {
			t.Errorf("%s: got %q", code, page)
		}
	}
}

func TestVersions(t *testing.T) {
	useProxy(t)
	s := newTester(t)
	const use = "import \"example.test/shapes/go-geo\"\ngeo.Version"
	first := s.run(use)
	if !strings.Contains(first.shown(), "%require example.test/shapes v1.1.0") || !strings.Contains(first.shown(), "downloading example.test/shapes") || first.result() != "2" {
		t.Fatalf("got %q, %s%s", first.result(), first.shown(), first.traceback())
	}
	s.expectFailure("import other \"example.test/demanding\"\ndemanding.Origin", `import "example.test/demanding"`)
	if again := s.run(use); again.shown() != "" {
		t.Errorf("run again: %s", again.shown())
	}
	s.expect(
		"old := geo.Point{3, 4}\nfunc version() int { return geo.Version }", "",
		use+"\n%require example.test/shapes v1.0.0", "1",
		"fmt.Println(version(), old.Length())", "1 5",
	)
	s.expectFailure(`import "example.test/demanding"`, "%require gives example.test/shapes v1.0.0, but another module needs at least v1.1.0")
	s.expectFailure("%require example.test/shapes v1.9.0", "v1.9.0")
	s.expectFailure(`import "example.test/absent"`, "example.test/absent")
	s.expect("version()", "1")

	t.Setenv("GOPROXY", "off")
	s.expect("%reset\n"+use, "2", "%reset\n%require example.test/shapes v1.0.0\n"+use, "1")

	t.Setenv("PATH", "")
	s.expectFailure(`import "example.test/demanding"`, "need Go")
	s.expect(use, "1", `import "math"`+"\nmath.Abs(-1)", "1")
}

func TestRefusedModulesChangeNothing(t *testing.T) {
	useProxy(t)
	s := newTester(t)
	s.mustRun("%require example.test/hard v1.0.0\nx := 1")
	for path, want := range map[string]string{
		"c":       "package example.test/hard/c cannot be used in a cell: it needs cgo",
		"mixed":   "package example.test/hard/mixed cannot be used in a cell: it needs cgo",
		"asm":     "package example.test/hard/asm cannot be used in a cell: Add is in assembly",
		"user":    "import p \"example.test/hard/user\"",
		"panics":  "panics/panics.go, line 3",
		"program": "is a program",
	} {
		s.expectFailure(fmt.Sprintf("import p \"example.test/hard/%s\"\nx := 2\nfunc f() {}", path), want)
		s.expect("%who", "x  variable  int  1")
	}
	s.expectFailure("import \"example.test/hard/twin\"\nundeclared", "undefined: undeclared")
	s.expect("import \"example.test/hard/twin\"\ntwin.Add(1, 2)", "starting\n3")
}

func TestOnlyTheFunctionsThatCannotRunFail(t *testing.T) {
	useProxy(t)
	s := newTester(t)
	s.expect("%require example.test/hard v1.0.0\nimport \"example.test/hard/typo\"\ntypo.Right()", "1")
	s.expectFailure("typo.Wrong()", "syntax error", "typo/typo.go, line 7")
	if runtime.GOOS != "windows" {
		s.expect("import \"example.test/hard/terminal\"\n_, err := terminal.Width(-1)\nterminal.IsBad(err)", "true")
		s.expectFailure("terminal.Sync()", "unix.Sync", "only errors, signals and terminal calls")
	}
}

func TestLocalPackages(t *testing.T) {
	folder := useProxy(t)
	t.Chdir(filepath.Join(folder, "week1"))
	t.Setenv("GOFLAGS", "-modcacherw -mod=mod")
	contents := func() map[string]string {
		found := map[string]string{}
		for _, name := range []string{"go.mod", "go.sum"} {
			text, _ := os.ReadFile(filepath.Join(folder, name))
			found[name] = string(text)
		}
		return found
	}
	before, s := contents(), newTester(t)
	s.expect(
		"import (\"course/answers\"; \"course/report\")\nfunc twice() int { return 2 * answers.Best() }\nfirst := answers.New()\nfmt.Println(twice(), report.Text())", "2 best 1",
		"answers.Calls = 5", "",
		"import \"course/answers\"\nanswers.Calls", "5",
	)
	if r := s.run("answers.Figure()"); len(r.displays) == 0 || r.displays[0].Data["image/png"] == nil {
		t.Errorf("no picture: %s", r.traceback())
	}
	path := filepath.Join(folder, "answers", "answers.go")
	text, _ := os.ReadFile(path)
	write(t, path, strings.Replace(string(text), "+ 0", "+ nothing", 1))
	s.expectFailure(`import "course/answers"`, "undefined: nothing", "course/answers/answers.go, line 12")
	s.expect("twice()", "2")
	write(t, path, strings.Replace(string(text), "+ 0", "+ 9", 1))
	s.expect("import \"course/answers\"\nfmt.Println(twice(), report.Text(), first.Value(), answers.New().Value(), answers.Calls)", "20 best 10 1 10 0")

	s.expectFailure("func value(a answers.Answer) {}\nvalue(first)", "run cell 1 again")
	s.expectFailure("%require example.test/shapes v1.1.0", "go.mod", "v1.0.0")
	s.expectFailure(`import "./answers"`, "start with the module path")
	s.expectFailure(`import "course/cycle"`, "import cycle")
	s.expect("import \"example.test/hard/twin\"\ntwin.Add(1, 1)", "starting\n2")
	if !maps.Equal(before, contents()) {
		t.Errorf("go.mod or go.sum changed: %v", contents())
	}
}

func TestVendorAndWorkspaceSettingsHold(t *testing.T) {
	folder := useProxy(t)
	t.Chdir(folder)
	write(t, "answers/answers.go", "package answers\n\nimport \"example.test/shapes/go-geo\"\n\nfunc Best() int { return geo.Version }\n")
	for _, step := range []string{"tidy", "vendor"} {
		if output, err := exec.Command("go", "mod", step).CombinedOutput(); err != nil {
			t.Fatal(err, string(output))
		}
	}
	t.Setenv("GOMODCACHE", t.TempDir())
	t.Setenv("GOPROXY", "off")
	s := newTester(t)
	s.expect("import \"course/answers\"\nanswers.Best()", "1")
	s.expectFailure("%require example.test/hard v1.0.0", "vendor decides")

	t.Chdir(t.TempDir())
	t.Setenv("GOFLAGS", "")
	write(t, "go.work", "go 1.24\n\nuse ./tools\n")
	write(t, "tools/go.mod", "module tools\n\ngo 1.24\n")
	write(t, "tools/tools.go", "package tools\n\nconst N = 5\n")
	newTester(t).expect("import \"tools\"\ntools.N", "5")
}

func TestGonumValuesShow(t *testing.T) {
	useProxy(t)
	s := newTester(t)
	r := s.run("import (\"gonum.org/v1/plot\"; \"gonum.org/v1/gonum/mat\")\nnew(plot.Plot)")
	if _, size, ok := display.Picture(r.displays[len(r.displays)-1]); !ok || size != (display.Size{Width: 432, Height: 288}) {
		t.Errorf("got %v, %s", size, r.traceback())
	}
	s.expect("mat.Dense{2, 2}", "2 × 2\n  0  0.25\n  1  1.25", "&mat.Dense{1, 100}", "1 × 100\n  0  0.25  0.5  0.75  …  24  24.25  24.5  24.75")
}

func TestChecksumsHold(t *testing.T) {
	folder := useProxy(t)
	t.Chdir(folder)
	write(t, "go.sum", "example.test/shapes v1.0.0 h1:AAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAA=\n")
	newTester(t).expectFailure(`import "course/answers"`, "checksum mismatch")
}

func TestInterruptEndsADownload(t *testing.T) {
	useProxy(t)
	ctx, interrupt := context.WithCancel(t.Context())
	proxy := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		interrupt()
		<-r.Context().Done()
	}))
	defer proxy.Close()
	t.Setenv("GOPROXY", proxy.URL)
	s := newTester(t)
	const code = `import "example.test/shapes/go-geo"`
	s.Complete(code+"\ngeo.", len(code)+5)
	if ctx.Err() != nil {
		t.Error("completion downloads")
	}
	if outcome := s.Execute(ctx, engine.Cell{Code: code, Count: 1}); outcome.Error == nil || outcome.Error.Name != "Interrupted" {
		t.Errorf("got %+v", outcome.Error)
	}
}
