package session

import (
	"fmt"
	"runtime"
	"strings"
	"testing"
	"time"
)

func TestInterruptKeepsTheState(t *testing.T) {
	s := newTester(t)
	s.mustRun("n := 1\nadd := func(k int) func() int { return func() int { return n + k } }(2)\nvar mu sync.Mutex")
	for _, code := range []string{
		"for {}",
		"for x := 0.0; ; x++ { _ = math.Sqrt(x) }",
		"again: goto again",
		"func slow(n int) string { if n == 0 { return \"\" }; return slow(n-1) + slow(n-1) }\nslow(60)",
		"for { func() { defer func() { recover() }(); for {} }() }",
		"time.Sleep(time.Hour)",
		"<-make(chan int)",
		"make(chan int) <- 1",
		"select {}",
		"var wg sync.WaitGroup\nwg.Go(func() { for {} })\nwg.Wait()",
		"for range func(yield func() bool) { for yield() {} } {}",
		"mu.Lock()\ndefer mu.Unlock()\nfor {}",
	} {
		if r := s.runFor(20*time.Millisecond, code); r.Error == nil || r.Error.Name != "Interrupted" {
			t.Errorf("%s\nended with: %s", code, r.traceback())
		}
		if got := s.mustRun("add()"); got != "3" {
			t.Errorf("after %q a closure gives %s", code, got)
		}
	}
	if got := s.mustRun("mu.Lock()\n\"unlocked\""); !strings.Contains(got, "unlocked") {
		t.Error(got)
	}
}

func TestAbandonedCellDoesNotResume(t *testing.T) {
	s := newTester(t)
	s.mustRun("var mu sync.Mutex\nmu.Lock()\nn := 0")
	s.runFor(20*time.Millisecond, "mu.Lock()\nn = 1")
	if got := s.mustRun("mu.Unlock()\ntime.Sleep(20 * time.Millisecond)\nn"); got != "0" {
		t.Errorf("n = %s", got)
	}
}

func TestInterruptSparesEarlierGoroutines(t *testing.T) {
	s := newTester(t)
	s.mustRun("squares := make(chan int)\ngo func() { for i := 2; ; i++ { squares <- i * i } }()")
	s.runFor(20*time.Millisecond, "for {}")
	if got := s.mustRun("<-squares"); got != "4" {
		t.Errorf("got %s", got)
	}
}

func TestEndlessRecursionIsAnError(t *testing.T) {
	s := newTester(t)
	s.program.InterpretOnly = true // the numeric engine's own stack has its own test
	s.mustRun("kept := 1\nfunc depth(s string, n int) int { if n == 0 { return len(s) }; return depth(s[:], n-1) + 1 }")
	if got := s.mustRun(`depth("", 50000)`); got != "50000" {
		t.Errorf("got %s", got)
	}
	r := s.run("type T struct{}\nfunc (t T) String() string { defer func() { recover() }(); return fmt.Sprint(t) }\n_ = fmt.Sprint(T{})")
	if !strings.Contains(r.traceback(), "stack overflow") {
		t.Errorf("ended with %s", r.traceback())
	}
	if got := s.mustRun("kept"); got != "1" {
		t.Errorf("kept = %s", got)
	}
}

func TestRunningAgainFreesWhatItReplaces(t *testing.T) {
	s := newTester(t)
	heapAfter := func(runs int) int64 {
		for range runs {
			s.mustRun("type B struct{ data []byte }\nfunc (b B) size() int { return len(b.data) }\nbig := B{make([]byte, 1<<20)}\n" +
				"f := func(b B) func() int { return func() int { return b.size() } }(big)\nfmt.Println(f())")
		}
		runtime.GC()
		runtime.GC()
		var stats runtime.MemStats
		runtime.ReadMemStats(&stats)
		return int64(stats.HeapAlloc)
	}
	before := heapAfter(5)
	if growth := heapAfter(200) - before; growth > 200<<10 {
		t.Errorf("200 runs kept %d bytes", growth)
	}
}

func TestNoCellRunsBesideAStoppedCall(t *testing.T) {
	s := newTester(t)
	s.mustRun("xs := make([]int, 1_500_000)\nfunc shuffle() { for i := range xs { xs[i] = i * 7919 % 1_000_003 } }")
	for _, code := range []string{
		"sort.Ints(xs)",
		"go sort.Ints(xs)\nselect {}",
		"go sort.Sort(sort.IntSlice(xs))\nfor xs[1] == 7919 && xs[len(xs)/2] == len(xs)/2*7919%1_000_003 {}\npanic(0)",
	} {
		s.mustRun("shuffle()")
		s.runFor(20*time.Millisecond, code)
		s.mustRun("for i := range xs { xs[i] = -i }\ntime.Sleep(50 * time.Millisecond)")
		if got := s.mustRun("spoilt := 0\nfor i, x := range xs { if x != -i { spoilt++ } }\nspoilt"); got != "0" {
			t.Errorf("%s spoilt %s values", code, got)
		}
	}
}

func TestAbandonedWaitLeavesTheLockFree(t *testing.T) {
	s := newTester(t)
	s.mustRun("var mu sync.Mutex\nmu.Lock()")
	s.runFor(20*time.Millisecond, "mu.Lock()")
	s.mustRun("mu.Unlock()\ntime.Sleep(20 * time.Millisecond)\nmu.Lock()")
}

func TestResetFreesTheMethods(t *testing.T) {
	s := newTester(t)
	declare := func(edit int) ran {
		return s.run(fmt.Sprintf("type Mine struct { *lib3d.Figure; *big.Int; *testing.T; field%d int }\nany(Mine{Figure: lib3d.Plot(\"x\")}).(interface{ Err() error }).Err()", edit))
	}
	edit := 0
	for ; declare(edit).Error == nil; edit++ {
	}
	if full := declare(edit).traceback(); edit == 0 || !strings.Contains(full, "%reset") {
		t.Fatalf("edit %d: %s", edit, full)
	}
	s.mustRun("%reset")
	if r := declare(edit); r.Error != nil {
		t.Error(r.traceback())
	}
}
