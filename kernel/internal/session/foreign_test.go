package session

import (
	"encoding/json"
	"fmt"
	"go/ast"
	"go/doc"
	"go/parser"
	"go/token"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

// TestForeignModule runs a published module's own tests as cells. FOREIGN_TESTS has the module, its version
// and any patterns of packages, as in "gonum.org/v1/gonum@v0.17.0 ./mat ./stat/...".
func TestForeignModule(t *testing.T) {
	words := strings.Fields(os.Getenv("FOREIGN_TESTS"))
	if len(words) == 0 {
		t.Skip("FOREIGN_TESTS is not set")
	}
	if len(words) == 1 {
		words = append(words, "./...")
	}
	t.Chdir(t.TempDir())
	var module struct{ Dir, GoMod string }
	if err := goJSON(t, "mod", "download", "-json", words[0]).Decode(&module); err != nil {
		t.Fatal(err)
	}
	if err := os.CopyFS(".", os.DirFS(module.Dir)); err != nil {
		t.Fatal(err)
	}
	requirements, _ := os.ReadFile(module.GoMod) // an old module has none of its own
	write(t, "go.mod", string(requirements))
	counts := map[string]int{}
	for listing := goJSON(t, append([]string{"list", "-e", "-json", "-mod=mod", "-tags=noasm,purego,safe,appengine"}, words[1:]...)...); listing.More(); {
		var p foreignPackage
		if err := listing.Decode(&p); err != nil {
			t.Fatal(err)
		}
		if p.Name != "main" && len(p.TestGoFiles)+len(p.XTestGoFiles) > 0 {
			t.Run(path.Base(p.ImportPath), func(t *testing.T) { p.run(t, counts) })
		}
	}
	t.Logf("%s: %d pass, %d fail, %d skip themselves", words[0], counts["PASS"], counts["FAIL"], counts["SKIP"])
}

func goJSON(t *testing.T, arguments ...string) *json.Decoder {
	output, err := exec.Command("go", arguments...).Output()
	if err != nil {
		t.Fatal(arguments, err, string(output))
	}
	return json.NewDecoder(strings.NewReader(string(output)))
}

type foreignPackage struct {
	Name, ImportPath, Dir     string
	TestGoFiles, XTestGoFiles []string
}

// run makes the test files ordinary ones, imports them, and calls each test from a cell of the same name.
func (p foreignPackage) run(t *testing.T, counts map[string]int) {
	t.Chdir(p.Dir)
	imports := fmt.Sprintf("import inner %q\n", p.ImportPath)
	if p.XTestGoFiles != nil {
		imports += fmt.Sprintf("import outer %q\n", p.ImportPath+"/outertests")
	}
	cells := append(exposeTests(t, p.TestGoFiles, ".", "inner"), exposeTests(t, p.XTestGoFiles, "outertests", "outer")...)
	s := newTester(t)
	if r := s.runFor(10*time.Minute, imports); r.Error != nil {
		counts["FAIL"] += len(cells)
		t.Fatalf("%d tests lost: %s", len(cells), r.traceback())
	}
	for _, code := range cells {
		name, _, _ := strings.Cut(strings.TrimPrefix(code, "func "), "(")
		t.Run(name, func(t *testing.T) {
			switch r := s.runFor(10*time.Minute, code+"\n%test -short ^"+name+"$"); {
			case r.Error != nil:
				counts["FAIL"]++
				t.Errorf("%s:\n%.1500s\n%.3000s", name, r.stdout, r.traceback())
			case strings.Contains(r.stdout, "--- SKIP: "+name+" "):
				counts["SKIP"]++
			default:
				counts["PASS"]++
			}
		})
	}
}

// exposeTests copies test files into a folder for as long as t runs, and returns a cell for each of their tests.
func exposeTests(t *testing.T, names []string, folder, pkg string) (cells []string) {
	for _, name := range names {
		text, _ := os.ReadFile(name)
		exposed, _ := filepath.Abs(filepath.Join(folder, strings.TrimSuffix(name, "_test.go")+"_tested.go"))
		write(t, exposed, string(text))
		t.Cleanup(func() { os.Remove(exposed) })
		file, err := parser.ParseFile(token.NewFileSet(), name, text, parser.ParseComments)
		if err != nil {
			t.Fatal(err)
		}
		for _, decl := range file.Decls {
			if f, ok := decl.(*ast.FuncDecl); ok && f.Recv == nil && strings.HasPrefix(f.Name.Name, "Test") && f.Name.Name != "TestMain" && f.Type.Params.NumFields() == 1 {
				cells = append(cells, fmt.Sprintf("func %s(t *testing.T) { %s.%[1]s(t) }", f.Name, pkg))
			}
		}
		for _, example := range doc.Examples(file) {
			heading := map[bool]string{false: "Output:", true: "Unordered output:"}[example.Unordered]
			if example.Output != "" {
				comment := strings.ReplaceAll("\n"+heading+"\n"+example.Output, "\n", "\n// ")
				cells = append(cells, fmt.Sprintf("func Example%s() {\n%s.Example%[1]s()%[3]s\n}", example.Name, pkg, comment))
			}
		}
	}
	return cells
}
