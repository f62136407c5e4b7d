package session

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"example.com/lib3d-kernel/lib3d/abi"
	"example.com/lib3d-kernel/lib3d/numeric/vm"
)

func (c *client) wantPrinted(r ran, want string) {
	if r.Error != nil {
		c.t.Fatal(r.traceback())
	}
	c.want(strings.Split(r.stdout, "\n"), strings.Split(want, "\n"))
}

func printsWhenStepped(t *testing.T, declarations, body, want string) {
	c := newClient(t, tiers[0])
	c.ask("disconnect", nil)
	printed := c.run(declarations).stdout
	c.ask("attach", nil)
	c.breakAt(body, 1)
	c.start(body)
	c.stop()
	for {
		c.ask("stepIn", nil)
		select {
		case <-c.stops:
		case r := <-c.ended:
			r.stdout = printed + r.stdout
			c.wantPrinted(r, want)
			return
		}
	}
}

func printsWhenProbed(t *testing.T, declarations, body, want string) {
	c := newClient(t, tiers[1])
	printed := c.run(declarations).stdout
	r := c.run(body)
	r.stdout = printed + r.stdout
	c.wantPrinted(r, want)
}

func onEachTier(t *testing.T, test func(*testing.T, tier)) {
	for _, tier := range tiers {
		t.Run(tier.name, func(t *testing.T) { test(t, tier) })
	}
}

const norms = `type vec struct{ x, y float64 }
func (v vec) norm() float64 {
	s := v.x*v.x + v.y*v.y
	return math.Sqrt(s)
}
func total(n int) (sum float64) {
	v := vec{3, 4}
	for i := 0; i < n; i++ {
		v.x, v.y = 2*v.x, 2*v.y
		sum += v.norm() + v.norm()
		sum++
	}
	return sum
}
func spare() {}`

func (c *client) isFast(function string) bool {
	return vm.ClosureOf((*abi.Slot)(c.notebook.Binding(function).Address).Target) != nil
}

func TestStepsPassThroughFastCalls(t *testing.T) {
	onEachTier(t, func(t *testing.T, tier tier) {
		c := newClient(t, tier, norms)
		c.setBreakpoints(norms, object{"line": 4, "condition": "math.Sqrt(s) > 15"})
		c.start("total(3)")
		c.want(c.stop(), "breakpoint: vec.norm:4 v={x:12 y:16} s=400 < total:10 n=3 sum=21 v={x:12 y:16} i=1 < cell 2:1")
		c.want(c.isFast("total"), !tier.interpretOnly)
		c.breakAt(norms)
		c.want(c.step("next"), "step: total:11 n=3 sum=61 v={x:12 y:16} i=1 < cell 2:1") // not in the second call of norm
		c.want(c.step("next"), "step: total:9 n=3 sum=62 v={x:12 y:16} i=2 < cell 2:1")
		c.step("next")
		c.want(c.step("stepIn"), "step: vec.norm:3 v={x:24 y:32} < total:10 n=3 sum=62 v={x:24 y:32} i=2 < cell 2:1")
		c.want(c.isFast("spare"), !tier.interpretOnly)
		c.want(c.step("stepOut"), "step: total:11 n=3 sum=142 v={x:24 y:32} i=2 < cell 2:1")
		c.breakAt(norms, 13) // in a call that is under way
		c.want(c.step("continue"), "breakpoint: total:13 n=3 sum=143 v={x:24 y:32} < cell 2:1")
		c.want(c.isFast("total"), false)
		c.breakAt(norms)
		c.want(c.isFast("total"), !tier.interpretOnly)
		c.want(c.finish(), "143")
	})
}

func TestStepsPassOverAnIterator(t *testing.T) {
	const code = "func twice(yield func(int) bool) {\n\tyield(1)\n\tyield(2)\n}\nfor v := range twice {\n\t_ = v\n}\n_ = 0"
	c := newClient(t, tiers[1])
	c.breakAt(code, 5)
	c.start(code)
	c.stop()
	for _, want := range []string{"cell 1:6 v=1 < twice:2", "cell 1:6 v=2 < twice:3", "cell 1:8"} {
		if got := c.step("next"); !strings.HasPrefix(got, "step: "+want) {
			t.Errorf("got %s, want %s", got, want)
		}
	}
	c.finish()
}

func TestPauseStopsAnyLoop(t *testing.T) {
	const loops = "var begun atomic.Bool\nfunc idle() {\n\tbegun.Store(true)\n\tfor {}\n}\nfunc jump() {\n\tbegun.Store(true)\nagain:\n\tgoto again\n}\nfunc count(n int) {\n\tbegun.Store(true)\n\tfor n != 0 { n += 2 }\n}"
	onEachTier(t, func(t *testing.T, tier tier) {
		c := newClient(t, tier, loops)
		begun := c.Variable("begun").Addr().Interface().(interface{ Swap(bool) bool })
		for _, loop := range [][2]string{{"idle()", "idle:4"}, {"jump()", "jump:9"}, {"count(1)", "count:13"}, {"begun.Store(true)\nfor {}", "cell 5:2"}} {
			c.start(loop[0])
			for !begun.Swap(false) {
				time.Sleep(time.Millisecond)
			}
			time.Sleep(5 * time.Millisecond)
			c.ask("pause", nil)
			c.want(strings.HasPrefix(c.stop(), "pause: "+loop[1]), true)
			c.Halt()
			c.want((<-c.ended).Error.Name, "Interrupted")
		}
	})
}

func TestStopOnPanicShowsLocals(t *testing.T) {
	onEachTier(t, func(t *testing.T, tier tier) {
		c := newClient(t, tier, "func at(xs []int, i int) int {\n\tvar big [40]int8\n\tbig[1]++; i += int(big[1]); return xs[i]\n}")
		c.ask("setExceptionBreakpoints", object{"filters": []string{"panic"}})
		c.start("for k := range 5 {\n\tat([]int{7, 8}, k)\n}")
		stop := c.stop()
		c.want(stop[:strings.Index(stop, " big=")], "exception (panic: runtime error: index out of range [2] with length 2): at:3 xs=[7 8] i=2")
		c.want(stop[strings.Index(stop, " < "):], " < cell 2:2 k=1")
		c.want(c.valueOf("big[:3]"), "[0 1 0]")
		c.want(strings.Contains(c.finish(), "out of range"), true)
	})
}

func TestBlockedGoroutinesAreThreads(t *testing.T) {
	const code = `func receive(c chan int, n int) { <-c }
func lock(m *sync.Mutex, n int) { m.Lock() }
func nap(n int) { time.Sleep(time.Hour) }
var m sync.Mutex
m.Lock()
go receive(nil, 1)
go lock(&m, 2)
go nap(3)
time.Sleep(200 * time.Millisecond)
m.Unlock()`
	onEachTier(t, func(t *testing.T, tier tier) {
		c := newClient(t, tier)
		c.breakAt(code, 10)
		c.start(code)
		c.stop()
		var seen string
		for _, thread := range c.ask("threads", nil)["threads"].([]any) {
			seen += c.stack(thread.(object)["id"]) + "\n"
		}
		for _, want := range []string{"cell 1:10\n", "receive:1 c=<nil> n=1\n", "lock:2 n=2\n", "nap:3 n=3\n"} {
			if !strings.Contains(seen, want) {
				t.Errorf("no %q in:\n%s", want, seen)
			}
		}
		c.finish()
	})
}

func TestBreakpointsMoveToStatements(t *testing.T) {
	const code = "// a comment\nfunc f(n int) {\n\n\tif n > 1 {\n\t} else if n > 0 {\n\t\t_ = max(1,\n\t\t\t2)\n\t}\n}\n%%\nvar (\n\ta = 1\n)\nf(a);\n// the end"
	c := newClient(t, tiers[0])
	var got []string
	for _, b := range c.breakAt(code, 1, 5, 7, 10, 13, 15, -1) {
		got = append(got, fmt.Sprint(b.(object)["line"], b.(object)["verified"]))
	}
	c.want(got, []string{"4 true", "5 true", "9 true", "12 true", "14 true", "15 false", "-1 false"})
	c.start(code)
	c.want(c.stop(), "breakpoint: cell 1:12")
	for _, want := range []string{"cell 1:14", "f:4 n=1 < cell 1:14", "f:5 n=1 < cell 1:14", "f:9 n=1 < cell 1:14"} {
		c.want(c.step("continue"), "breakpoint: "+want)
	}
	c.finish()
}

func TestPlottedFunctionStopsOnlyWhenArmed(t *testing.T) {
	const code = "func height(x float64) float64 {\n\treturn x * x\n}\nfigure := lib3d.PlotFunc(func(x, y float64) float64 {\n\treturn height(x) + y\n})"
	c := newClient(t, tiers[1])
	if timed := c.mustRun("%time\n" + code); strings.Contains(timed, "slow") {
		t.Error(timed)
	}
	for i, want := range []string{"height:3", "a function literal:6"} {
		c.breakAt("%time\n"+code, 3*i+3)
		c.start(fmt.Sprintf("figure.X(0, %d)", i+2))
		if stop := c.stop(); !strings.HasPrefix(stop, "breakpoint: "+want) || !strings.Contains(stop, "< cell") {
			t.Error(stop)
		}
		c.breakAt("%time\n" + code)
		c.finish()
	}
}

func TestValuesMadeBeforeTheDebuggerStop(t *testing.T) {
	const code = `const scale = 10
type box struct{ n int }
func counter[T int | float64](start, step T) func() T {
	return func() T {
		defer func() { start += step }()
		return step*0 + start
	}
}
next, offset := counter(5, 2), 1
var list []func(box) int
for i := range 2 {
	var later int
	later = 100
	list = append(list, func(b box) int {
		return later + i*scale + b.n + offset
	})
}`
	for _, tier := range tiers[:2] {
		t.Run(tier.name, func(t *testing.T) {
			c := newClient(t, tier, code, "next(); list[1](box{})", "const scale = 10\noffset = 2")
			c.breakAt(code, 6, 15)
			c.start("next() + list[1](box{3})")
			c.want(c.stop(), "breakpoint: a function literal in counter:6 start=7 step=2 < cell 4:1")
			c.want(c.step("stepIn"), "step: a function literal in a function literal in counter:5 start=7 step=2 < a function literal in counter:6 start=7 step=2 < cell 4:1")
			c.want(c.step("continue"), "breakpoint: a function literal:15 i=1 later=100 b={n:3} < cell 4:1")
			c.want(c.finish(), "122")
			c.ask("disconnect", nil)
			c.want(c.mustRun("next() + list[0](box{})"), "111")
			first := vm.ClosureOf(abi.FuncWord(c.Variable("list").Index(0)))
			c.want(strings.Contains(first.Function().String(), "Keep"), false)
			c.ask("attach", nil)
			c.breakAt(code, 15)
			c.start("list[0](box{})")
			c.want(c.stop(), "breakpoint: a function literal:15 i=0 later=100 b={n:0} < cell 6:1")
			c.want(c.finish(), "102")
		})
	}
}
