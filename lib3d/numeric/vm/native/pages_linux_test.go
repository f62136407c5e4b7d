package native

import (
	"errors"
	"os"
	"os/exec"
	"runtime"
	"slices"
	"strings"
	"testing"

	"golang.org/x/sys/unix"
)

func TestCodeIsNotWritable(t *testing.T) {
	f, sum := triangle(AtOnce)
	sum(3)
	maps, err := os.ReadFile("/proc/self/maps")
	if err != nil {
		t.Fatal(err)
	}
	var generated []string
	for line := range strings.Lines(string(maps)) {
		if fields := strings.Fields(line); len(fields) == 5 && strings.Contains(fields[1], "x") {
			generated = append(generated, fields[1])
		}
	}
	if !slices.Equal(slices.Compact(generated), []string{"r-xp"}) {
		t.Errorf("executable memory without a file is %q", generated)
	}
	runtime.KeepAlive(f)
}

// A child gives up executable memory, as systemd's MemoryDenyWriteExecute has a service do.
func TestTheVMRunsWhereCodeIsForbidden(t *testing.T) {
	const inChild = "FORBID_MACHINE_CODE"
	if _, err := unix.PrctlRetInt(unix.PR_GET_MDWE, 0, 0, 0, 0); err != nil {
		t.Skip("this kernel cannot forbid it: ", err)
	}
	if os.Getenv(inChild) == "" {
		child := exec.Command(os.Args[0], "-test.run=^"+t.Name()+"$")
		child.Env = append(os.Environ(), inChild+"=1")
		if output, err := child.CombinedOutput(); err != nil {
			t.Fatalf("%v\n%s", err, output)
		}
		return
	}
	if err := unix.Prctl(unix.PR_SET_MDWE, unix.PR_MDWE_REFUSE_EXEC_GAIN, 0, 0, 0); err != nil {
		t.Fatal(err)
	}
	f, sum := triangle(AtOnce)
	if got := sum(1000); got != 499_500 {
		t.Errorf("got %d", got)
	}
	if translated, err := f.Translated(); translated || !errors.Is(err, os.ErrPermission) || mapped.Load() != 0 {
		t.Errorf("translated %v, with %d bytes mapped: %v", translated, mapped.Load(), err)
	}
}
