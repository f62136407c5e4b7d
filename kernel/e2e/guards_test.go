package e2e

import (
	"fmt"
	"os"
	"regexp"
	"strconv"
	"strings"
	"testing"
)

func TestComputingCallKeepsItsCellBusy(t *testing.T) {
	k := Start(t)
	const endless = "new(big.Int).Exp(big.NewInt(3), new(big.Int).Lsh(big.NewInt(1), 1<<22), new(big.Int).Lsh(big.NewInt(7), 1<<16).Add(big.NewInt(1), new(big.Int).Lsh(big.NewInt(7), 1<<16)))"
	k.Run("started := make(chan bool)\ngo func() { x := 1; close(started); " + endless + " }()\n<-started; time.Sleep(200 * time.Millisecond)")
	id := k.Submit("%reset")
	wantText(t, fmt.Sprint(k.Await(IOPub, func(m Message) bool { return m.Type == "stream" }).Content["text"]), "second interrupt", "loses the variables")
	k.Interrupt()
	k.Interrupt()
	wantText(t, k.Wait(id).Failure(), "by force")

	k.Run("xs := rand.Perm(2_000_000)")
	id = begin(k, "sort.Ints(xs)")
	k.Interrupt()
	k.Wait(id)
	wantEqual(t, k.Run("for i := range xs { xs[i] = -i }; time.Sleep(50 * time.Millisecond); slices.Reverse(xs); sort.IntsAreSorted(xs)").Value(), "true")
}

func TestMemoryIsGuarded(t *testing.T) {
	const limit = 300 << 20
	k := StartWith(t, Connection{Variables: map[string]string{"MEM_LIMIT": fmt.Sprint(limit)}})
	k.Run("kept := 7\ntype node struct { next *node; pad [100]int }\nvar s []int\nvar list *node\nvar m map[int][16]int")
	for _, code := range []string{
		"for { s = append(s, 1) }",
		"for { list = &node{next: list} }",
		"m = map[int][16]int{}; for i := 0; ; i++ { m[i] = [16]int{} }",
		`for text := "x"; ; text += text {}`,
		`func() { var b strings.Builder; for line := strings.Repeat("x", 1000); ; { b.WriteString(line) } }()`,
		`func() { var b bytes.Buffer; for { fmt.Fprintf(&b, "%01000d", 1) } }()`,
		"len(make([]float64, 1e12))",
		"var a [100000][100000]float64",
		"func local() float64 { var a [100000][100000]float64; return a[kept][0] }; local()",
		`strings.Repeat("ab", 1e12)`,
		"make(map[int]int, 1e11)",
		"make(chan int, 1e11)",
		"io.ReadAll(rand.NewChaCha8([32]byte{}))",
	} {
		failure := k.Try(code).Failure()
		wantText(t, code+"\n"+failure, "out of memory", "MEM_LIMIT", "Variables are kept")
		wantEqual(t, len(k.Run(`lib3d.Plot("x*y").Size(80, 60)`).Pictures(t)), 1)
		wantEqual(t, k.Run("s, list, m = nil, nil, nil; kept").Value(), "7")
	}
	wantText(t, k.Try("func deep(n int) int { return deep(n+1) + 1 }; deep(0)").Failure(), "stack overflow")
	k.Run("s = make([]int, 60<<20/8); for range 20 { garbage := make([]byte, 40<<20); garbage[0] = 1 }; for range 300_000 { list = &node{} }")
	wantPeakUnder(t, k, limit)
}

func TestProgramsEndAsCompiledOnesDo(t *testing.T) {
	k := Start(t)
	k.Run("kept := 7")
	wantEqual(t, k.Run("runtime.NumGoroutine()").Value(), "1")
	wantEqual(t, k.Run(`fmt.Print("done"); os.Exit(0)`).Stream("stdout"), "done")
	wantEqual(t, k.Run(`testing.Benchmark(func(b *testing.B) { defer fmt.Print("cleaned"); b.SkipNow() });`).Stream("stdout"), "cleaned")
	wantText(t, k.Try("testing.Benchmark(func(b *testing.B) { _ = []int{}[b.N] })").Failure(), "index out of range")
	wantText(t, k.Try("var mu sync.Mutex\nmu.Lock()\ngo func() { mu.Lock() }()\nmu.Lock()").Failure(), "deadlock", "line 3", "line 4")
	wantText(t, k.Try("new(sync.Mutex).Unlock()").Failure(), "unlock of unlocked mutex")
	wantText(t, k.Try("testing.Main(nil, nil, nil, nil)").Failure(), "cannot be used in a cell")
	wantEqual(t, k.Run("kept").Value(), "7")

	for edit := 0; ; edit++ {
		code := fmt.Sprintf("type Mine struct { *lib3d.Figure; *big.Int; *testing.T; field%d int }; var _ any = Mine{}", edit)
		if strings.Contains(k.Try(code).Failure(), "distinct methods") || edit == 200 {
			k.Run("%reset\n" + code)
			break
		}
	}
}

func TestPastedTableFitsInLittleMemory(t *testing.T) {
	k := Start(t)
	var code strings.Builder
	for i := range 40_000 {
		fmt.Fprintf(&code, "{%d.5, -2, \"name\"},\n", i)
	}
	r := k.Run("type Row struct { X, Y float64; Name string }\nrows := []Row{\n" + code.String() + "}\nrows[39_999]")
	wantEqual(t, r.Value(), "{X:39999.5 Y:-2 Name:name}")
	wantPeakUnder(t, k, 300<<20)
}

// wantPeakUnder checks how much memory the process that runs cells has ever had, where the system tells.
func wantPeakUnder(t *testing.T, k *Kernel, limit int) {
	t.Helper()
	if status, err := os.ReadFile("/proc/" + k.Run("os.Getpid()").Value() + "/status"); err == nil {
		peak, _ := strconv.Atoi(regexp.MustCompile(`VmHWM:\s*(\d+)`).FindStringSubmatch(string(status))[1])
		t.Log(peak>>10, "MB at the peak")
		wantEqual(t, peak<<10 < limit, true)
	}
}
