package e2e

import (
	"encoding/binary"
	"fmt"
	"net"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/go-zeromq/zmq4"
	"github.com/go-zeromq/zmq4/security/null"

	"example.com/lib3d-kernel/kernel/internal/wire"
)

// begin submits code that would never end, and returns once it is running.
func begin(k *Kernel, code string) (id string) {
	id = k.Submit("fmt.Println(\"running\")\n" + code)
	k.Await(IOPub, func(m Message) bool { return m.Parent == id && (m.Type == "stream" || m.Type == "error") })
	return id
}

func TestInterruptKeepsVariablesAndClosures(t *testing.T) {
	k := Start(t)
	k.Run("calls := 0; next := func() int { calls++; return calls }")
	for i, code := range []string{
		"for {}",
		`for s := ""; ; s = fmt.Sprint(len(s)) {}`,
		"time.Sleep(time.Hour)",
		"<-make(chan int)",
		"make(chan int) <- 1",
		"select {}",
		"var group sync.WaitGroup; group.Add(1); group.Wait()",
		"var n int; fmt.Scan(&n)",
		`for { lib3d.Plot("sin(x*y)").Samples(1500, 1500).Size(3000, 3000).Opacity(0.5).Image() }`,
		`for { fmt.Println("again") }`,
		"for range 1000 { go func() { for {} }() }; time.Sleep(0); select {}",
		`exec.Command("sleep", "600").Run()`,
	} {
		id := begin(k, code)
		start := time.Now()
		k.Interrupt()
		reply := k.Next(Shell, id)
		t.Logf("%v to interrupt %s", time.Since(start), code)
		wantEqual(t, reply.Content["ename"], "Interrupted")
		wantEqual(t, k.Run("next()").Value(), fmt.Sprint(i+1))
	}
}

func TestInterruptBySignal(t *testing.T) {
	unixOnly(t)
	k := Start(t)
	k.Run("n := 5")
	id := begin(k, "for {}")
	k.Signal(int(syscall.SIGINT))
	wantText(t, k.Wait(id).Failure(), "Interrupted")
	wantEqual(t, k.Run("n").Value(), "5")
}

func TestSecondInterruptEndsAFrozenCell(t *testing.T) {
	unixOnly(t)
	k := Start(t)
	id := begin(k, `exec.Command("kill", "-STOP", fmt.Sprint(os.Getpid())).Run(); for {}`)
	Eventually(t, "the worker has stopped", func() bool {
		return strings.Contains(Output(t, exec.Command("ps", "-A", "-o", "ppid=,state=")), fmt.Sprint(k.PID, " T"))
	})
	k.Interrupt()
	k.Interrupt()
	wantText(t, k.Wait(id).Failure(), "by force", "variables")
	wantEqual(t, k.Run("1 + 1").Value(), "2")
}

func TestFatalErrorIsACellError(t *testing.T) {
	k := Start(t)
	causes := map[string]string{
		"m := map[int]int{}\nfor range 4 { go func() { for i := 0; ; i++ { m[i%64] = i } }() }\nselect {}": "concurrent map",
		"self, _ := os.FindProcess(os.Getpid()); self.Kill(); select {}":                                   "process that runs cells",
	}
	for code, cause := range causes {
		k.Run("kept := 1")
		r := k.Try(code)
		wantText(t, r.Failure(), cause, "variables", "lost")
		wantEqual(t, r.Stream("stderr"), "")
		wantText(t, k.Try("kept").Failure(), "undefined")
	}
}

// running reports whether a process exists and is not a zombie.
func running(pid string) bool {
	state, _ := exec.Command("ps", "-o", "state=", "-p", pid).Output()
	return len(state) > 0 && !strings.Contains(string(state), "Z")
}

const startDescendant = `sleeper := exec.Command("sleep", "600"); sleeper.Start(); fmt.Print(os.Getpid(), sleeper.Process.Pid)`

func awaitEnd(t *testing.T, pids []string) {
	t.Helper()
	Eventually(t, fmt.Sprint(pids, " have ended"), func() bool { return !slices.ContainsFunc(pids, running) })
}

func TestNoProcessIsLeftBehind(t *testing.T) {
	unixOnly(t)
	for name, end := range map[string]func(*Kernel){
		"shutdown": (*Kernel).Shutdown,
		"restart":  (*Kernel).Restart,
		"SIGTERM":  func(k *Kernel) { k.Signal(int(syscall.SIGTERM)) },
		"SIGKILL":  func(k *Kernel) { k.Signal(int(syscall.SIGKILL)) },
	} {
		t.Run(name, func(t *testing.T) {
			k := Start(t)
			pids := append(strings.Fields(k.Run(startDescendant).Stream("stdout")), fmt.Sprint(k.PID))
			begin(k, "for {}")
			wantEqual(t, len(pids) == 3 && running(pids[0]) && running(pids[1]), true)
			end(k)
			awaitEnd(t, pids)
		})
	}
}

func TestKernelEndsWithItsParent(t *testing.T) {
	unixOnly(t)
	t.Parallel()
	const script = `
import os, sys, subprocess, jupyter_client.manager
manager, client = jupyter_client.manager.start_new_kernel(kernel_name="lib3d", stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
client.execute_interactive(sys.argv[1])
print("", manager.provisioner.pid, flush=True)
os._exit(0)`
	output := Jupyter(t, "", "python", "-c", script, startDescendant)
	pids := strings.Fields(regexp.MustCompile(`\d+ \d+ \d+`).FindString(output))
	wantEqual(t, len(pids), 3)
	awaitEnd(t, pids)
}

func TestManyLinesArriveWholeInFewMessages(t *testing.T) {
	start := time.Now()
	r := Start(t).Run("for i := range 100_000 { fmt.Println(i) }")
	var want strings.Builder
	for i := range 100_000 {
		fmt.Fprintln(&want, i)
	}
	wantEqual(t, r.Stream("stdout"), want.String())
	if allowed := 2 + int(time.Since(start)/(50*time.Millisecond)); len(r.Outputs) > allowed {
		t.Errorf("%d messages, where batching allows %d", len(r.Outputs), allowed)
	}
}

func TestEndlessPrintingIsCut(t *testing.T) {
	k := Start(t)
	id := k.Submit(`line := strings.Repeat("x", 999); for { fmt.Println(line) }`)
	notice := k.Await(IOPub, func(m Message) bool { return strings.Contains(fmt.Sprint(m.Content["text"]), "Output cut") })
	k.Interrupt()
	r := k.Wait(id)
	wantText(t, r.Failure(), "Interrupted")
	wantText(t, notice.Content["text"].(string), "10 MB")
	wantEqual(t, strings.Count(r.Stream("stdout"), "x") > 90_000, true)
	wantEqual(t, k.Run("fmt.Print(len(line))").Stream("stdout"), "999")
}

func TestGoroutineOutlivesItsCell(t *testing.T) {
	k := Start(t)
	id := k.Submit(`go func() { for { if _, err := os.Stat("go"); err == nil { fmt.Print("late"); return }; time.Sleep(time.Millisecond) } }()`)
	k.Wait(id)
	Must(t, os.WriteFile(k.Dir+"/go", nil, 0o644))
	wantEqual(t, k.Next(IOPub, id).Content["text"], "late")
}

func TestOversizedMessageCostsOnlyItsSender(t *testing.T) {
	k := Start(t)
	k.Run("n := 5")
	connection, err := wire.ReadConnection(k.ConnectionFile)
	Must(t, err)
	network, address := connection.Address(connection.ShellPort)
	raw, err := net.Dial(network, address)
	Must(t, err)
	defer raw.Close()
	stray, err := zmq4.Open(raw, null.Security(), zmq4.Dealer, nil, false, nil)
	Must(t, err)
	const longFrame = 2
	raw.Write(binary.BigEndian.AppendUint64([]byte{longFrame}, 1<<62))
	if _, err := stray.RecvMsg(); err == nil {
		t.Error("the sender stayed connected")
	}
	wantEqual(t, k.Run("n").Value(), "5")
}

func TestThoroughTenThousandCellsLeaveMemoryFlat(t *testing.T) {
	needs(t, *thorough, "-thorough")
	t.Parallel()
	k := Start(t)
	liveBytes := func() int {
		n, err := strconv.Atoi(k.Run("runtime.GC(); runtime.GC(); var m runtime.MemStats; runtime.ReadMemStats(&m); fmt.Print(m.HeapAlloc)").Stream("stdout"))
		Must(t, err)
		return n
	}
	var early int
	for i := range 10_000 {
		if i == 1000 {
			early = liveBytes()
		}
		if i%10 == 0 {
			k.Run(fmt.Sprintf("lib3d.PlotFunc(func(x, y float64) float64 { return x*y + %d }).Samples(8, 8).Size(80, 60).Bare()", i))
		} else {
			k.Run(fmt.Sprintf("n := %d; n + 1", i))
		}
	}
	late := liveBytes()
	t.Logf("%d live bytes after 1,000 cells, %d after 10,000", early, late)
	if late > early+16<<20 {
		t.Error("memory grew by more than 16 MB")
	}
}
