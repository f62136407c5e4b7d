package session

import (
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/tools/imports"
	"golang.org/x/tools/txtar"
)

var (
	firstSeed = flag.Int("seed", 1, "the first seed of the generated programs")
	seeds     = flag.Int("seeds", 12, "how many programs to generate")
)

const separator = "\x00next program\x00"

// goRun builds files as a module with the Go compiler, runs it, and cuts its output at separators.
func goRun(t *testing.T, files map[string]string) []string {
	folder := t.TempDir()
	files["go.mod"] = "module oracle\ngo 1.26\n"
	for name, text := range files {
		path := filepath.Join(folder, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	var complaints strings.Builder
	command := exec.Command("go", "run", ".")
	command.Dir, command.Stderr = folder, &complaints
	output, err := command.Output()
	if err != nil {
		t.Fatalf("%v: %.2000s", err, &complaints)
	}
	return strings.Split(string(output), separator)
}

func TestGeneratedProgramsMatchTheCompiler(t *testing.T) {
	source := `package main
import ("encoding/json"; "fmt"; "iter"; "maps"; "math"; "slices"; "strconv")
var _, _, _, _ = json.Marshal, maps.Clone[map[int]int], math.Abs, slices.Max[[]int]
`
	var calls string
	for seed := *firstSeed; seed < *firstSeed+*seeds; seed++ {
		declarations, body := generate(seed)
		source += fmt.Sprintf("%s\nfunc run%d() {\n%s\n}\n", strings.Join(declarations, "\n"), seed, strings.Join(body, "\n"))
		calls += fmt.Sprintf("run%d(); fmt.Print(%q)\n", seed, separator)
	}
	outputs := goRun(t, map[string]string{"main.go": source + "func main() {\n" + calls + "}"})
	for i, want := range outputs[:*seeds] {
		declarations, body := generate(*firstSeed + i)
		for layout, cells := range map[string][]string{
			"program": {fmt.Sprintf("%s\nfunc main() {\n%s\n}", strings.Join(declarations, "\n"), strings.Join(body, "\n"))},
			"cells":   append(declarations, body...),
		} {
			t.Run(fmt.Sprint(*firstSeed+i, "/", layout), func(t *testing.T) { matches(t, cells, want) })
		}
	}
}

// matches runs cells on every tier.
func matches(t *testing.T, cells []string, want string) {
	for _, tier := range tiers {
		t.Run(tier.name, func(t *testing.T) { prints(t, cells, want, tier) })
	}
}

func prints(t *testing.T, cells []string, want string, tier tier) {
	s := tier.newTester(t)
	var got string
	for _, code := range cells {
		r := s.run(code)
		if got += r.stdout; r.Error != nil {
			t.Fatalf("%.300s\n%s", code, r.traceback())
		}
	}
	if diff := cmp.Diff(strings.Split(want, "\n"), strings.Split(got, "\n")); diff != "" {
		t.Errorf("(-compiler +cells):\n%s", diff)
	}
}

// TestCoursePrograms runs the programs in testdata/programs, each a set of declarations, a line of
// three dashes, and statements.
func TestCoursePrograms(t *testing.T) {
	var programs []txtar.File
	paths, _ := filepath.Glob("testdata/programs/*.txtar")
	for _, path := range paths {
		archive, err := txtar.ParseFile(path)
		if err != nil {
			t.Fatal(err)
		}
		programs = append(programs, archive.Files...)
	}
	files := map[string]string{}
	var imported, calls string
	for i, program := range programs {
		declarations, body, _ := strings.Cut(string(program.Data), "---\n")
		source, err := imports.Process("", fmt.Appendf(nil, "package program%d\n%s\nfunc Run() {\n%s}", i, declarations, body), nil)
		if err != nil {
			t.Fatalf("%s: %v", program.Name, err)
		}
		files[fmt.Sprintf("program%d/program.go", i)] = string(source)
		imported += fmt.Sprintf("import \"oracle/program%d\"\n", i)
		calls += fmt.Sprintf("program%d.Run(); fmt.Print(%q)\n", i, separator)
	}
	files["main.go"] = "package main\nimport \"fmt\"\n" + imported + "func main() {\n" + calls + "}"
	for i, output := range goRun(t, files)[:len(programs)] {
		want := regexp.MustCompile(`(oracle/)?program\d+\.`).ReplaceAllString(output, "main.")
		declarations, body, _ := strings.Cut(string(programs[i].Data), "---\n")
		t.Run(programs[i].Name+"/program", func(t *testing.T) { matches(t, []string{declarations + "func main() {\n" + body + "}"}, want) })
		t.Run(programs[i].Name+"/cells", func(t *testing.T) { matches(t, []string{declarations, body, declarations}, want) })
		t.Run(programs[i].Name+"/stepped", func(t *testing.T) { printsWhenStepped(t, declarations, body, want) })
		t.Run(programs[i].Name+"/probed", func(t *testing.T) { printsWhenProbed(t, declarations, body, want) })
	}
}
