package session

import (
	"strings"
	"testing"
	"time"
)

func TestEvaluateTakesAnyExpression(t *testing.T) {
	const code = `const limit = 7
var x, calls = "outer", 0
func first[T any](list []T) T { calls++; return list[0] }
func f[T any](x float64, b []byte, p *vec, extra T) {
	const half = 0.5
	unused, shared := 1, 2
	func() {
		shared++
	}()
	fmt.Println(unused, shared, p.x)
}
func g() {
	type pair struct{ a, b int }
	q := []pair{{1, 2}}
	fmt.Println(q)
}`
	c := newClient(t, tiers[1], norms, code)
	c.breakAt(code, 7, 8, 15)
	c.start(`f(16, []byte("hi"), &vec{3, 4}, "e"); g()`)
	c.stop()
	for _, e := range [][2]string{
		{"math.Sqrt(x)", "4"}, {"p.norm() * half", "2.5"}, {"string(b) + extra", `"hie"`}, {"limit << 2", "28"}, {"total(1)", "21"},
		{"first(b)", "104"}, {"calls", "1"}, {"vec{x: x}", "{x:16 y:0}"}, {"func(x int) int { return x + unused }(2)", "3"},
		{`strconv.Atoi("12")`, "12"}, {"math.Modf(2.5)", "2, 0.5"}, {"any(nil)", "<nil>"}, {"y := x / 2; y + 1", "9"},
		{"p.x = 5", ""}, {"shared = 10", ""},
		{"x = 1", "error: x was not changed: the debugger has only a copy of it"}, {"x", "16"},
		{"b[5]", "error: panic: runtime error: index out of range [5] with length 2"},
		{"x + b", "error: invalid operation: x + b (mismatched types float64 and []byte)"},
		{"nobody", "error: undefined: nobody"}, {"os.Exit(1)", "error: the cell called os.Exit(1)"},
		{"func h() {}", "error: imports, functions, types and constants can be declared only in a cell"},
	} {
		c.want(e[0]+": "+c.valueOf(e[0]), e[0]+": "+e[1])
	}
	c.want(c.ask("copyToGlobals", object{"srcFrameId": c.topmost, "srcVariableName": "p", "dstVariableName": "kept"})["type"], "*vec")
	_, failure := c.try("copyToGlobals", object{"srcFrameId": c.topmost, "srcVariableName": "x", "dstVariableName": "x"})
	c.want(failure, "cannot copy the variable: the notebook already uses the name x for something else")
	c.step("continue")
	c.want(c.valueOf("shared"), "10")
	c.want(strings.HasPrefix(c.valueOf("x"), "error: x cannot be seen here"), true)
	c.step("continue")
	c.want(c.valueOf("q[0] == pair{a: 1, b: 2}"), "true")
	c.want(c.finish(), "1 11 5\n[{1 2}]\n")
	c.topmost = 0
	c.want(c.valueOf("x + fmt.Sprint(kept.x)"), `"outer5"`)
	c.want(c.mustRun("kept.y"), "4")
}

func TestEvaluateSeesAVariableThatTheCellRedefines(t *testing.T) {
	const code = "_ = 0\nx := fmt.Sprint(x)\nfor range 1 {\n\tx += \"!\"\n}\nx"
	c := newClient(t, tiers[1], "x := 1")
	c.breakAt(code, 2, 4)
	c.start(code)
	c.stop()
	c.want(c.valueOf("x"), "1")
	c.step("continue")
	c.want(c.valueOf("x"), `"1"`)
	c.valueOf(`x = "2"`)
	c.want(c.finish(), `"2!"`)
}

func TestInterruptEndsAnEvaluation(t *testing.T) {
	c := newClient(t, tiers[1])
	const code = "fmt.Println(1)"
	c.breakAt(code, 1)
	for _, endless := range []string{"for {}", "<-make(chan int)"} {
		c.start(code)
		c.stop()
		time.AfterFunc(100*time.Millisecond, c.Halt)
		c.want(c.valueOf(endless), "error: the cell was interrupted")
		r := <-c.ended
		c.want(r.stdout+r.Error.Name, "Interrupted")
	}
}
