package session

import (
	"fmt"
	"strings"
	"testing"
)

// Long literals are built as data, so they are held to the compiler apart from short ones.
func TestLongLiteralsMatchTheCompiler(t *testing.T) {
	const declarations = `type colour int
const (red colour = iota; green)
func (c colour) String() string { return [...]string{"red", "green"}[c] }
type inner struct{ n int8; tags []string }
type row struct { X float32; _ int; label string; inner; next *inner; value any; shade fmt.Stringer }
type rows []row
var scale = 2.5
func twice(x float64) float64 { return 2 * x }
`
	// Each is an opening, an element in which # is its number, and a closing.
	literals := [][3]string{
		{"rows{", `{#.1, 7, "a", inner{-3, []string{"#"}}, nil, 'x', green},`, "}"},
		{"[]row{", `{label: "#", value: [2]any{1.5, nil}, shade: time.Second, inner: inner{n: 1}},`, "{}}"},
		{"map[string]inner{", `"k#": {2, nil},`, "}"},
		{"map[[2]int]map[colour]bool{", `{#, 1}: {red: true, 1: 2 > #},`, "}"},
		{"[...][3]complex64{500: {1i},", `{2: #}, `, "3: {}}"},
		{"[][]float64{", `{#, scale, -scale, math.Sqrt(#), math.Inf(-1), 1 << 3},`, "nil}"},
		{"[]any{", `#, "s", red, []byte{1}, struct{ A uint8 }{2}, scale,`, "}"},
		{"[]time.Time{", `time.Date(2020, 1, #, 0, 0, 0, 0, time.UTC),`, "}"},
		{"[]float64{", `twice(#), 1, 2,`, "}"},
	}
	var functions, calls string
	for i, literal := range literals {
		var elements strings.Builder
		for n := range 100 {
			elements.WriteString(strings.ReplaceAll(literal[1], "#", fmt.Sprint(n)))
		}
		text := literal[0] + elements.String() + literal[2]
		functions += fmt.Sprintf("func table%d() any { return %s }\n", i, text)
		calls += fmt.Sprintf("fmt.Printf(\"%%T %%[1]v\\n\", table%d())\n", i)
	}
	calls += "fresh := func() []*inner { return []*inner{" + strings.Repeat(`{1, []string{"a"}}, &inner{n: 2},`, 100) + `} }
first := fresh()
first[0].n, first[0].tags[0] = 9, "changed"
fmt.Println(*first[0], *first[2], *fresh()[0], *first[199], cap(first))
`
	program := declarations + functions + "func main() {\n" + calls + "}"
	want := goRun(t, map[string]string{"main.go": "package main\nimport (\"fmt\"; \"math\"; \"time\")\n" + program})[0]
	t.Run("program", func(t *testing.T) { matches(t, []string{program}, want) })
	t.Run("cells", func(t *testing.T) { matches(t, []string{declarations, functions, declarations, calls}, want) })
}
