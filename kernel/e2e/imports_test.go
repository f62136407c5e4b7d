package e2e

import (
	"os/exec"
	"regexp"
	"strings"
	"testing"
)

// importRules pairs packages with those that they must not depend on, however indirectly.
var importRules = [][2]string{
	{`lib3d.*`, `kernel/.*|install.*|notebooks|.*/yaegi/.*|.*/zmq4`},
	{`lib3d/.+`, `lib3d`},
	{`lib3d/geom`, `lib3d/.*`},
	{`lib3d/numeric.*`, `lib3d/(mesh|classic|internal/(scene|axes|raster|sample))`},
	{`lib3d/mesh`, `lib3d/internal/(scene|axes|raster|sample)`},
	{`lib3d/internal/scene`, `lib3d/internal/(axes|raster|sample)`},
	{`lib3d/internal/(raster|sample)`, `lib3d/internal/(axes|raster|sample)`},
	{`lib3d/internal/vector`, `lib3d/internal/(svg|pdf|axes|sample)`},
	{`lib3d/internal/scale`, `lib3d/internal/.*`},
	{`lib3d/internal/drawing`, `lib3d/internal/(recipe|stage|compose|axes|raster)`},
	{`lib3d/internal/recipe`, `lib3d/internal/(stage|compose|axes|raster)`},
	{`lib3d/internal/stage`, `lib3d/internal/(recipe|compose|axes|raster)`},
	{`lib3d/internal/compose`, `lib3d/internal/(recipe|raster)`},
	{`lib3d/internal/(axes|raster|vector)`, `lib3d/internal/(drawing|recipe|stage|compose)`},
	{`lib3d/classic`, `lib3d/internal/(scene|axes|raster|sample)`},
	{`kernel/internal/(engine|wire|socket)`, `(kernel|lib3d).*`},
	{`kernel/internal/(server|worker)`, `kernel/internal/(session|server|worker)|lib3d.*|.*/yaegi/.*|go/types`},
	{`kernel/internal/session|kernel/notebook`, `kernel/internal/(server|worker|wire|socket)|.*/zmq4`},
	{`lib3d(/(geom|mesh|classic|numeric|numeric/vm))?`, `lib3d/numeric/vm/native.*`},
	{`lib3d/internal/simd`, `(kernel|lib3d).*`},
	{`lib3d/abi`, `(kernel|lib3d).*`},
	{`kernel/internal/(rt|standin|flow|probe)`, `kernel/internal/(check|link|interpret|accelerate)|lib3d/numeric.*|.*/yaegi/.*`},
	{`kernel/internal/(source|modules|standin/testing|shell)`, `kernel/internal/(check|link|session)`},
	{`kernel/internal/link`, `kernel/internal/(interpret|accelerate|session)|.*/yaegi/.*`},
	{`kernel/internal/debugger`, `kernel/internal/(interpret|accelerate|session|server|worker)`},
	{`kernel/internal/interpret`, `kernel/internal/(accelerate|session)`},
	{`kernel/internal/accelerate`, `kernel/internal/(interpret|session)|.*/yaegi/.*`},
	{`kernel/cmd/.*`, `kernel/e2e|kernel/internal/testbed|.*/chromedp|.*/avo/.*|golang.org/x/arch/.*`},
}

func TestImportsPointOneWay(t *testing.T) {
	const module = "example.com/lib3d-kernel/"
	listing := Output(t, exec.Command("go", "list", "-f", `{{.ImportPath}} {{join .Deps " "}}`, module+"..."))
	for _, rule := range importRules {
		subject, forbidden, applied := regexp.MustCompile("^("+rule[0]+")$"), regexp.MustCompile("^("+rule[1]+")$"), false
		for line := range strings.Lines(strings.ReplaceAll(listing, module, "")) {
			packages := strings.Fields(line)
			if !subject.MatchString(packages[0]) {
				continue
			}
			applied = true
			for _, dependency := range packages[1:] {
				if forbidden.MatchString(dependency) {
					t.Errorf("%s depends on %s", packages[0], dependency)
				}
			}
		}
		if !applied {
			t.Errorf("no package matches %s", rule[0])
		}
	}
}
