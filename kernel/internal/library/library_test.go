package library

import (
	"go/constant"
	"go/types"
	"math"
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
	for _, c := range [][3]string{{"strings", "Builder.Len", "accumulated bytes"}, {"slices", "Sort", "ascending"}, {"math", "", "Package math"}, {"lib3d", "Plot", "Plot"}} {
		p, err := Import(c[0])
		if err != nil {
			t.Fatal(err)
		}
		if doc := p.Doc(c[1]); !strings.Contains(doc, c[2]) {
			t.Errorf("%s %s has the doc %q", c[0], c[1], doc)
		}
	}
}
