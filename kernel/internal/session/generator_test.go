package session

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
)

// prelude is shared by the generated programs. @ stands for a program's number.
var prelude = []string{
	"type Day@ int8",
	`func (d Day@) String() string { return "day" + strconv.Itoa(int(d)) }`,
	"func (d Day@) Size() int { return int(d) }",
	"type Vec@ struct { X float64; n int; on bool }",
	"func (v Vec@) Size() int { v.n++; return v.n }",
	"func (v *Vec@) Grow(by int) int { v.n += by; return v.n }",
	"type Box@ struct { Vec@; Name string; Row [3]int; days []Day@ }",
	"type Sized@ interface{ Size() int }",
	"type Pair@[A, B any] struct { First A; second B }",
	"func (p Pair@[A, B]) Swap() Pair@[B, A] { return Pair@[B, A]{p.second, p.First} }",
	"func id@[T any](x T) T { return x }",
	"func pick@[T any](first bool, a, b T) T { if first { return a }; return b }",
	"func upTo@(n int) iter.Seq2[int, string] { return func(yield func(int, string) bool) { for i := range n { if !yield(i, strconv.Itoa(i)) { return } } } }",
}

var (
	integerTypes    = []string{"int", "int8", "int16", "int32", "int64", "uint", "uint8", "uint16", "uint32", "uint64", "Day@"}
	numberTypes     = append([]string{"float64", "float32"}, integerTypes...)
	comparableTypes = append([]string{"string", "bool", "complex128", "Vec@", "[3]int", "Sized@", "Pair@[int, string]"}, numberTypes...)
	printableTypes  = append([]string{"Box@", "[]int", "[][]int", "[]Vec@", "map[string]int", "map[Day@]Vec@", "any", "*Vec@"}, comparableTypes...)
	allTypes        = append([]string{"func(int) int"}, printableTypes...)
)

// forms lists the ways to make a value of each type. <T> is an expression of type T, [T] a variable,
// and # a digit. None can panic, and none has a side effect.
var forms = map[string][]string{
	"int": {"len(<string>)", "len(<[]int>)", "len(<map[string]int>)", "<Vec@>.n", "<Box@>.Row[<uint8>%3]", "<Box@>.Size()", "<Sized@>.Size()", "<*Vec@>.n",
		"<map[string]int>[<string>]", "<[]int>[0]", "<[][]int>[0][0]", "<func(int) int>(<int>)", "Vec@.Size(<Vec@>)", "<Pair@[int, string]>.Swap().second",
		"slices.Max(<[]int>)", "int(id@(<string> + \"x\")[0])", "func() (n int) { defer func() { n++ }(); return <int> }()"},
	"float64":            {"<Vec@>.X", "real(<complex128>)", "math.Abs(<float64>)", "math.Floor(<float64>)", "<Box@>.X", "<[]Vec@>[0].X"},
	"complex128":         {"complex(<float64>, <float64>)", "(<complex128> + <complex128>)", "(-<complex128>)"},
	"string":             {`"π#"`, `""`, "(<string> + <string>)", "fmt.Sprint(<Day@>)", "string(rune(<uint8>))", "<Box@>.Name", "min(<string>, <string>)", "string([]byte(<string> + \"ab\")[1:])", `fmt.Sprintf("%T", <any>)`},
	"bool":               {"(!<bool>)", "(<bool> && <bool>)", "(<bool> || <bool>)", "(<string> < <string>)", "<Vec@>.on", "(<any> == nil)", "slices.Contains(<[]int>, <int>)"},
	"Vec@":               {"(Vec@{<float64>, <int>, <bool>})", "(Vec@{n: <int>})", "<Box@>.Vec@", "(*<*Vec@>)", "<map[Day@]Vec@>[<Day@>]"},
	"*Vec@":              {"(&Vec@{n: <int>})", "(&[Vec@])", "new(<Vec@>)", "(&[Box@].Vec@)"},
	"Box@":               {"(Box@{<Vec@>, <string>, <[3]int>, []Day@{<Day@>}})", "(Box@{Name: <string>})"},
	"[3]int":             {"([3]int{<int>, <int>})", "([...]int{2: <int>})", "<Box@>.Row"},
	"[]int":              {"([]int{<int>, <int>})", "append(slices.Clip(<[]int>), <int>)", "<[]int>[:1]", "[[3]int][1:]", "slices.Sorted(slices.Values(<[]int>))", "<[][]int>[0]"},
	"[][]int":            {"([][]int{<[]int>, {#}})"},
	"[]Vec@":             {"([]Vec@{<Vec@>, {X: #}})", "append(slices.Clip(<[]Vec@>), <[]Vec@>[0])"},
	"map[string]int":     {"(map[string]int{\"a\": <int>})", "maps.Clone(<map[string]int>)"},
	"map[Day@]Vec@":      {"(map[Day@]Vec@{<Day@>: <Vec@>})"},
	"Sized@":             {"Sized@(<Day@>)", "Sized@(<Vec@>)"},
	"any":                {"any(nil)", "any(<int>)", "any(<Day@>)", "any(<Box@>)", "any(<Sized@>)", "any(<string>)", "any(<[]Vec@>)", "any(<Pair@[int, string]>)"},
	"Pair@[int, string]": {"(Pair@[int, string]{<int>, <string>})", "(Pair@[string, int]{<string>, <int>}).Swap()"},
	"func(int) int":      {"(func(k int) int { return k + [int] })", "id@[int]", "func(size func() int) func(int) int { return func(k int) int { return k * size() } }(<Vec@>.Size)"},
}

// plain has a value of each type that needs no other.
var plain = map[string]string{
	"string": `"s#"`, "bool": "id@(# < 5)", "complex128": "id@(# + #i)", "Vec@": "(Vec@{#.5, #, true})", "*Vec@": "(&Vec@{n: #})", "Box@": "(Box@{})", "[3]int": "([3]int{#, #})",
	"[]int": "([]int{#})", "[][]int": "([][]int{{#}})", "[]Vec@": "([]Vec@{{}})", "map[string]int": "(map[string]int{})", "map[Day@]Vec@": "(map[Day@]Vec@{})",
	"Sized@": "Sized@(Day@(#))", "any": "any(#)", "Pair@[int, string]": "(Pair@[int, string]{})", "func(int) int": "id@[int]",
}

// statements are templates too: T and U are random types, N a number, I an integer, and {} a block.
var statements = []string{
	"[T] = <T>", "[T], [U] = <T>, <U>", "[T], [T] = [T], [T]", "[N] += <N>", "[N] *= <N>", "[I] ^= <I>", "[I] <<= <uint8> % 70", "[N]++", "[string] += <string>",
	"[Box@].Row[<uint8>%3] = <int>", "[Box@].X -= <float64>", "[[]int][0] = <int>", "[[][]int][0][0]++", "[[]Vec@][0].Grow(<int>)", "[*Vec@].on = <bool>", "*[*Vec@] = <Vec@>",
	"[map[string]int][<string>] += <int>", "delete([map[string]int], <string>)", "[map[Day@]Vec@][<Day@>] = <Vec@>", "[int], [bool] = [map[string]int][<string>]",
	"[int] = [Box@].Grow(<int>)", "[Day@], [bool] = <any>.(Day@)", "clear([[]int])", "copy([[3]int][:], <[]int>)", "fmt.Println([int], [Vec@].Grow(#), [Vec@])",
	"if <bool> {} else {}", "if v := <int>; v > <int> {} else if <bool> {}",
	"for i := 0; i < 3; i++ { if <bool> { continue }; {}; [func(int) int] = func(k int) int { return k + i } }",
	"for i, v := range [[3]int] { [[3]int][2-i] += v; {} }", "for _, v := range <[]Vec@>[:1] { v.n++; [Vec@] = v }", "for i, r := range \"aπ\" { [int] += i + int(r) }",
	"for i, s := range upTo@(3) { if <bool> { break }; [string] = s; [int] -= i; {} }", "for range 2 {}",
	"switch <uint8> % 4 { case 0, 3: {}; fallthrough; default: {}; case 1: if <bool> { break }; {} }", "switch { case <bool>, <bool>: {}; case <bool>: {} }",
	"switch v := <any>.(type) { case nil: {}; case int, string: fmt.Println(v); case Day@: [Day@] = v; case Sized@: [int] = v.Size(); default: fmt.Printf(\"%#v\\n\", v) }",
	"func() { defer fmt.Println(<P>); defer func() {}(); {} }()", "func() { for i := range upTo@(2) { defer func() { [int] += i; {} }() } }()",
	"func() { done := make(chan T); go func(v T) { done <- v }(<T>); [T] = <-done }()",
	"func() { defer func() { fmt.Println(recover()) }(); [int] = <[]int>[<int8>]; {} }()", "func() { defer func() { fmt.Println(recover()) }(); [I] /= <I> % 2 }()",
	"func() { defer func() { fmt.Println(recover()) }(); [Vec@] = <any>.(Vec@) }()", "func() { defer func() { fmt.Println(recover()) }(); {}; panic(<Sized@>) }()",
	"fmt.Println(<P>, <P>)", "fmt.Printf(\"%+v %[1]T\\n\", <P>)", "fmt.Printf(\"%#v\\n\", <P>)", "func() { text, err := json.Marshal(<P>); fmt.Println(string(text), err) }()",
}

// A generator writes one well-typed program whose output the language, or the compiler's order of
// evaluation, determines.
type generator struct {
	*rand.Rand
	scope     map[string][]string // variables by type
	functions [][2]string         // parameter and result type
	names     int
}

// generate returns a program's declarations and the statements that run it.
func generate(seed int) (declarations, body []string) {
	g := &generator{Rand: rand.New(rand.NewPCG(uint64(seed), 0)), scope: map[string][]string{}}
	declarations = slices.Clone(prelude)
	for _, t := range allTypes {
		declarations = append(declarations, fmt.Sprintf("var %s %s = %s", g.declare(t), t, g.leaf(t, false)))
	}
	for i := range 3 {
		in, out := choose(g, allTypes), choose(g, allTypes)
		declarations = append(declarations, g.scoped(func() string {
			header := fmt.Sprintf("func f%d_@(%s %s) (result %s, n int) {\nresult = %s\n", i, g.declare(in), in, out, g.leaf(out, false))
			g.scope[out] = append(g.scope[out], "result")
			return header + g.block(2) + g.fill("\nreturn <"+out+">, <int>\n}", 2)
		}))
		g.functions = append(g.functions, [2]string{in, out})
	}
	for range 12 {
		body = append(body, g.statement(2))
	}
	for _, t := range printableTypes {
		body = append(body, "fmt.Println("+strings.Join(g.scope[t], ", ")+")")
	}
	number := func(texts []string) []string {
		return strings.Split(strings.ReplaceAll(strings.Join(texts, "\x00"), "@", fmt.Sprint(seed)), "\x00")
	}
	return number(declarations), number(body)
}

func choose(g *generator, from []string) string { return from[g.IntN(len(from))] }

func (g *generator) declare(t string) string {
	g.names++
	g.scope[t] = append(g.scope[t], fmt.Sprintf("v%d_@", g.names))
	return g.scope[t][len(g.scope[t])-1]
}

func (g *generator) scoped(write func() string) string {
	lengths := map[string]int{}
	for t, names := range g.scope {
		lengths[t] = len(names)
	}
	text := write()
	for t := range g.scope {
		g.scope[t] = g.scope[t][:lengths[t]]
	}
	return text
}

func (g *generator) block(depth int) string {
	return g.scoped(func() string {
		var lines []string
		for range 1 + g.IntN(1+2*max(depth, 0)) {
			lines = append(lines, g.statement(depth-1))
		}
		return "{\n" + strings.Join(lines, "\n") + "\n}"
	})
}

func (g *generator) statement(depth int) string {
	switch kind := g.IntN(8); {
	case kind == 0:
		t := choose(g, allTypes)
		value := g.expression(t, 2)
		return fmt.Sprintf("%s := %s; _ = %[1]s", g.declare(t), value)
	case kind == 1 && len(g.functions) > 0 && depth > 0:
		i := g.IntN(len(g.functions))
		return g.fill(fmt.Sprintf("[%s], [int] = f%d_@(<%s>)", g.functions[i][1], i, g.functions[i][0]), depth)
	}
	template := choose(g, statements)
	for depth < 0 && strings.Contains(template, "{}") {
		template = choose(g, statements)
	}
	var replacements []string
	for letter, types := range map[string]string{"T": choose(g, allTypes), "U": choose(g, allTypes), "N": choose(g, numberTypes), "I": choose(g, integerTypes), "P": choose(g, printableTypes)} {
		replacements = append(replacements, "["+letter+"]", "["+types+"]", "<"+letter+">", "<"+types+">", " "+letter+")", " "+types+")")
	}
	return g.fill(strings.NewReplacer(replacements...).Replace(template), depth)
}

// fill replaces a template's holes.
func (g *generator) fill(template string, depth int) string {
	var text strings.Builder
next:
	for template != "" {
		for _, t := range allTypes {
			if rest, ok := strings.CutPrefix(template, "<"+t+">"); ok {
				text.WriteString(g.expression(t, min(depth+1, 2)))
				template = rest
				continue next
			}
			// A bracket after a letter belongs to a map or generic type.
			if rest, ok := strings.CutPrefix(template, "["+t+"]"); ok && !strings.HasSuffix(text.String(), "map") && !strings.HasSuffix(text.String(), "@") {
				text.WriteString(choose(g, g.scope[t]))
				template = rest
				continue next
			}
		}
		if rest, ok := strings.CutPrefix(template, "{}"); ok && strings.HasSuffix(text.String(), " ") {
			text.WriteString(g.block(depth))
			template = rest
		} else {
			text.WriteString(strings.Replace(template[:1], "#", fmt.Sprint(g.IntN(10)), 1))
			template = template[1:]
		}
	}
	return text.String()
}

func (g *generator) expression(t string, depth int) string {
	if depth <= 0 || g.IntN(5) == 0 {
		return g.leaf(t, g.IntN(4) > 0)
	}
	options := slices.Concat(forms[t], []string{"pick@(<bool>, <T>, <T>)"})
	if slices.Contains(numberTypes, t) {
		// The conversions keep the compiler from fusing a product with a sum.
		options = append(options, "(<T> + <T>)", "(<T> - <T>)", t+"(<T> * <T>)", "(-<T>)", "max(<T>, <T>, #)", t+"(<"+choose(g, integerTypes)+">)")
	}
	switch {
	case slices.Contains(integerTypes, t):
		options = append(options, "(<T> / (<T> | 1))", "(<T> % 7)", "(<T> &^ <T>)", "(^<T>)", "(<T> >> (<uint8> % 70))", "(<T> << #)")
	case strings.HasPrefix(t, "float"):
		options = append(options, "(<T> / <T>)", t+"(<float32>)", t+"(<float64>)", "(<T> + 1/3.0)")
	case t == "bool":
		equal, ordered := choose(g, comparableTypes), choose(g, numberTypes)
		options = append(options, "(<"+equal+"> == <"+equal+">)", "(<"+equal+"> != <"+equal+">)", "(<"+ordered+"> <= <"+ordered+">)", "(<"+ordered+"> > <"+ordered+">)")
	}
	return g.fill(strings.ReplaceAll(choose(g, options), "<T>", "<"+t+">"), depth-2)
}

func (g *generator) leaf(t string, variable bool) string {
	switch {
	case variable:
		return choose(g, g.scope[t])
	case plain[t] == "":
		return fmt.Sprintf("id@(%s(%d))", t, g.IntN(128))
	case t == "string":
		return g.fill("id@("+plain[t]+")", 0)
	}
	return g.fill(plain[t], 0)
}
