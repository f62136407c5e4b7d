package session

import (
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
)

var testTime = regexp.MustCompile(` \(\d+\.\d\ds\)`)

const mixedTests = `func near(t *testing.T, got, want int) {
	t.Helper()
	if got != want {
		t.Errorf("got %d,\nwant %d", got, want)
	}
}
func TestPasses(t *testing.T) { t.Log("only with -v"); kept++ }
func TestTable(t *testing.T) {
	for _, n := range []int{1, 2} {
		t.Run(fmt.Sprint("n is ", n), func(t *testing.T) {
			near(t, n, 1)
		})
	}
	t.Run("skips", func(t *testing.T) { t.Skip("later") })
}
func TestFatal(t *testing.T) {
	t.Cleanup(func() { t.Log("cleaned", t.Context().Err() != nil) })
	defer func() { t.Log("deferred", recover()) }()
	t.Fatal("stop")
	t.Error("not reached")
}
func TestPanics(t *testing.T) { _ = []int{}[kept] }
func Testament() {}
func FuzzHalf(f *testing.F) {
	f.Add(2)
	f.Add(3)
	f.Fuzz(func(t *testing.T, n int) { near(t, n/2*2, n) })
}
func Example_right() {
	fmt.Println("b\na")
	// Unordered output:
	// a
	// b
}
func Example_wrong() {
	fmt.Println(1)
	// Output: 2
}
func Example_silent() { panic("it has no Output, and is not run") }
%test`

const mixedReport = `--- PASS: TestPasses
--- FAIL: TestTable
    --- FAIL: TestTable/n_is_2
        cell 2, line 11: got 2,
            want 1
--- FAIL: TestFatal
    cell 2, line 19: stop
    cell 2, line 18: deferred <nil>
    cell 2, line 17: cleaned true
--- FAIL: TestPanics
    cell 2, line 22: panic: runtime error: index out of range [2] with length 0
        cell 2, line 22, in TestPanics
--- FAIL: FuzzHalf
    --- FAIL: FuzzHalf/seed#1
        cell 2, line 27: got 2,
            want 3
--- PASS: Example_right
--- FAIL: Example_wrong
    cell 2, line 35: got "1", want "2"
FAIL
`

func TestTestsAreReportedByCellAndLine(t *testing.T) {
	for _, tier := range tiers {
		s := tier.newTester(t)
		s.mustRun("kept := 1")
		r := s.run(mixedTests)
		if diff := cmp.Diff(mixedReport, testTime.ReplaceAllString(r.stdout, "")); diff != "" {
			t.Errorf("(-want +got):\n%s", diff)
		}
		if !strings.HasPrefix(r.traceback(), "TestFailure: 5 of 7 failed: TestTable, TestFatal,") || !strings.Contains(r.traceback(), "near(t, n, 1)") {
			t.Errorf("got %s", r.traceback())
		}
		got := testTime.ReplaceAllString(s.mustRun("%test 'Passes|Table/1|skips' -v\nkept"), "")
		if want := "--- PASS: TestPasses\n    cell 2, line 7: only with -v\n--- PASS: TestTable\n    --- PASS: TestTable/n_is_1\n" +
			"    --- SKIP: TestTable/skips\n        cell 2, line 14: later\nPASS\n3"; got != want {
			t.Errorf("got %s", got)
		}
		s.expectFailure("%test Nothing", "no test matches Nothing")
		s.expectFailure("func TestWrong() {}\n%test", "it must be func TestWrong(t *testing.T)")
	}
}

func TestACellsOwnTestsStandAlone(t *testing.T) {
	s := newTester(t)
	s.expectFailure("func TestFirst(t *testing.T) { panic(\"not done\") }\n%test -cell", "TestFirst: panic: not done\n")
	s.mustRun("func TestSecond(t *testing.T) {}\n%test -cell")
	s.expectFailure("%test -cell", "no test ran")
	s.expectFailure("%test", "1 of 2 failed: TestFirst")
}

func TestParallelTestsMeet(t *testing.T) {
	s := newTester(t)
	s.mustRun(`%test -short
var steps []string
func TestMain(m *testing.M) { steps = append(steps, "main"); os.Exit(m.Run()) }
func TestMeet(t *testing.T) {
	meeting := make(chan string)
	t.Cleanup(func() { steps = append(steps, "cleaned") })
	t.Run("send", func(t *testing.T) { t.Parallel(); meeting <- "met" })
	t.Run("receive", func(t *testing.T) { t.Parallel(); steps = append(steps, <-meeting) })
	steps = append(steps, fmt.Sprint("short ", testing.Short()))
}
func TestEnvironment(t *testing.T) { t.Setenv("LIB3D_TESTED", "1"); t.Chdir(t.TempDir()) }`)
	s.expect(`fmt.Println(steps, os.Getenv("LIB3D_TESTED") == "")`, "[main short true met cleaned] true")
	s.expectFailure("func TestLate(t *testing.T) { t.Parallel(); t.Fail() }\n%test", "TestFailure: 1 of 3 failed: TestLate")
}

func TestTestsThatNeverEnd(t *testing.T) {
	s := newTester(t)
	s.mustRun("cleaned := false\nfunc TestSpin(t *testing.T) { t.Run(\"\", func(*testing.T) { defer func() { cleaned = true }(); started <- true; for {} }) }\nvar started = make(chan bool, 1)")
	started := s.Variable("started").Interface().(chan bool)
	go func() {
		<-started
		s.Halt()
	}()
	if r := s.runFor(time.Minute, "%test"); r.Error == nil || r.Error.Name != "Interrupted" || r.stdout != "" {
		t.Errorf("got %s%s", r.stdout, r.traceback())
	}
	s.expect("cleaned", "true")
	s.expectFailure("func TestStuck(t *testing.T) { select {} }\n%test Stuck", "deadlock", "in TestStuck")
	s.expectFailure("func TestExit(t *testing.T) { os.Exit(0) }\n%test Exit", "os.Exit(0)")
}

func TestBenchmarks(t *testing.T) {
	s := newTester(t)
	got := s.mustRun(`var turns, counted int
func BenchmarkLoop(b *testing.B) { b.ReportAllocs(); for b.Loop() { turns++ }; counted = b.N }
func BenchmarkSizes(b *testing.B) {
	b.Run("small", func(b *testing.B) { for range b.N { time.Sleep(time.Millisecond) }; b.ReportMetric(7, "legs") })
}
%bench -benchtime 10ms`)
	want := `allocations are not counted.\nBenchmarkLoop\s+\d+\s+[\d.]+ ns/op\nBenchmarkSizes/small\s+\d+\s+\d{7,} ns/op\s+7.000 legs\nPASS\n$`
	if !regexp.MustCompile(want).MatchString(got) {
		t.Errorf("got %s", got)
	}
	s.expect("turns == counted && turns > 0", "true")
	s.expectFailure("func BenchmarkBad(b *testing.B) {\n\tb.Fatal(\"no\")\n}\n%bench Bad", "cell 3, line 2: no", "TestFailure")
}
