package library

import (
	"fmt"
	"go/constant"
	"go/types"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"testing"
)

// The stubs' layouts must be the compiler's, since cells and compiled code share memory.
func TestEveryPackageLoadsAndAgreesWithItsCompiledForm(t *testing.T) {
	sizes := types.SizesFor("gc", runtime.GOARCH)
	for _, importPath := range Paths() {
		p, err := Import(importPath)
		if err != nil {
			t.Errorf("%s: %v", importPath, err)
			continue
		}
		if p.Types.Name() != Name(importPath) {
			t.Errorf("%s is named %s", importPath, p.Types.Name())
		}
		for _, name := range p.Types.Scope().Names() {
			named, ok := p.Types.Scope().Lookup(name).Type().(*types.Named)
			if !ok || named.Obj().Name() != name || named.TypeParams() != nil || importPath+name == "cmpOrdered" {
				continue
			}
			compiled := p.Type(name)
			if compiled == nil {
				t.Errorf("%s has no compiled type", named)
			} else if int64(compiled.Size()) != sizes.Sizeof(named) || compiled.Comparable() != types.Comparable(named) {
				t.Errorf("%s differs from its compiled type in size or comparability", named)
			}
		}
	}
}

func TestConstantsAreExact(t *testing.T) {
	lookup := func(importPath, name string) constant.Value {
		p, err := Import(importPath)
		if err != nil {
			t.Fatal(err)
		}
		return p.Types.Scope().Lookup(name).(*types.Const).Val()
	}
	for name, want := range map[string]float64{"Pi": math.Pi, "Log2E": math.Log2E, "MaxFloat64": math.MaxFloat64, "SmallestNonzeroFloat64": math.SmallestNonzeroFloat64} {
		if got, _ := constant.Float64Val(lookup("math", name)); got != want {
			t.Errorf("math.%s = %v, want %v", name, got, want)
		}
	}
	if got := constant.StringVal(lookup("runtime", "GOOS")); got != runtime.GOOS {
		t.Errorf("runtime.GOOS = %q", got)
	}
}

func TestDocs(t *testing.T) {
	for _, c := range [][3]string{{"strings", "Builder.Len", "accumulated bytes"}, {"slices", "Sort", "ascending"}, {"math", "", "Package math"}, {"math", "Pi", "Mathematical constants"}, {"lib3d", "Plot", "Plot"}} {
		p, err := Import(c[0])
		if err != nil {
			t.Fatal(err)
		}
		if doc := p.Doc(c[1]); !strings.Contains(doc, c[2]) {
			t.Errorf("%s %s has the doc %q", c[0], c[1], doc)
		}
	}
}

// Go's own record of its API is the oracle. It has the generic names, which the generator cannot supply.
func TestEveryExportedNameExists(t *testing.T) {
	root, err := exec.Command("go", "env", "GOROOT").Output()
	if err != nil {
		t.Fatal(err)
	}
	declaration, checked := regexp.MustCompile(`(?m)^pkg ([\w/]+), (?:func|type|var|const) (\w+)`), 0
	for minor := range 27 {
		name := strings.Replace(fmt.Sprintf("go1.%d.txt", minor), "1.0", "1", 1)
		api, err := os.ReadFile(filepath.Join(strings.TrimSpace(string(root)), "api", name))
		if err != nil {
			t.Skip("this Go has no record of its API: ", err)
		}
		for _, match := range declaration.FindAllStringSubmatch(string(api), -1) {
			p, err := Import(match[1])
			if err != nil || match[1] == "syscall" { // of which cells have only the errors and signals
				continue
			}
			checked++
			if p.Types.Scope().Lookup(match[2]) == nil {
				t.Errorf("%s.%s is missing", match[1], match[2])
			}
		}
	}
	if checked < 5000 {
		t.Errorf("only %d names were checked", checked)
	}
}
