package session

import (
	"fmt"
	"strings"
	"testing"
)

// BenchmarkCells times whole cells, from their text to their end. None of the loops is numeric.
func BenchmarkCells(b *testing.B) {
	for _, c := range []struct{ name, setup, code string }{
		{"trivial", "", "%d + 1"},
		{"define", "", "x := %d"},
		{"print", "", `fmt.Println("line", %d)`},
		{"literal", "", "xs := []float64{" + strings.Repeat("1.5, ", 10000) + "%d}"},
		{"records", "type P struct { name string; x, y float64 }", "ps := []P{" + strings.Repeat("{\"a\", 1, 2},\n", 2000) + "{x: %d}}"},
		{"long", "n := 0", strings.Repeat("if n++; n == 0 { fmt.Println(n) }\n", 1000) + "n = %d"},
		{"words", `words := strings.Fields(strings.Repeat("the quick brown fox jumps over it ", 1000))`,
			"counts := map[string]int{}\nfor _, w := range words { counts[strings.ToUpper(w)] += %d }"},
		{"strings", "", "var parts []string\nfor i := range 7000 { parts = append(parts, fmt.Sprint(i, %d)) }"},
		{"methods", "type Shape interface{ Name() string }\ntype Box struct{ a, b string }\nfunc (b Box) Name() string { return b.a }",
			"var s Shape = Box{\"%d\", \"\"}\nn := 0\nfor range 7000 { n += len(s.Name()) }"},
		{"tree", "type Node struct { key string; left, right *Node }\nfunc (n *Node) add(key string) *Node {\nif n == nil { return &Node{key: key} }\n" +
			"if key < n.key { n.left = n.left.add(key) } else { n.right = n.right.add(key) }\nreturn n\n}",
			"var root *Node\nfor i := range 700 { root = root.add(strconv.Itoa((i + %d) * 7919 %% 1009)) }"},
		{"sort", "type Person struct { name string; age int }",
			"people := make([]Person, 700)\nfor i := range people { people[i].name = strconv.Itoa((i + %d) * 7919 %% 1009) }\n" +
				"slices.SortFunc(people, func(a, b Person) int { return cmp.Compare(a.name, b.name) })"},
	} {
		b.Run(c.name, func(b *testing.B) {
			s := newTester(b)
			s.mustRun(c.setup)
			for i := 0; b.Loop(); i++ {
				s.mustRun(fmt.Sprintf(c.code, i))
			}
		})
	}
}

// BenchmarkPictures times a figure from its cell to its PNG.
func BenchmarkPictures(b *testing.B) {
	const peak = `lib3d.Plot("5.%d*cos(r/1.5)*exp(-r/5)").X(-10, 10).Y(-10, 10)`
	for _, c := range [][2]string{
		{"50", peak + ".Samples(50, 50)"}, {"200", peak + ".Samples(200, 200)"}, {"1000", peak + ".Samples(1000, 1000)"},
		{"default", peak}, {"hidden", peak + ".HiddenLine()"}, {"complex", `lib3d.Complex("(z^2 - 1.%d)/(z^2 + 1)")`},
		{"bars", "z := make([][]float64, 10)\nfor k := range 100 { z[k/10] = append(z[k/10], 2+math.Sin(5.%d*float64(k/10*(k%%10))/100)) }\nlib3d.Bars(z)"},
	} {
		b.Run(c[0], func(b *testing.B) {
			s := newTester(b)
			for i := 0; b.Loop(); i++ {
				s.mustRun(fmt.Sprintf(c[1], i))
			}
		})
	}
}

func BenchmarkPastedTable(b *testing.B) {
	s := newTester(b)
	code := "type Row struct { X, Y float64; Name string }\nrows := []Row{\n" + strings.Repeat("{1234.5, -2, \"name\"},\n", 40_000) + "}"
	for b.Loop() {
		s.mustRun(code)
	}
}
