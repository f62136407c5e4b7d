package e2e

import (
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
)

func wantText(t testing.TB, got string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(got, part) {
			t.Errorf("%q is missing from:\n%.3000s", part, got)
		}
	}
}

func wantEqual[T comparable](t testing.TB, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("got %.500v, want %.500v", got, want)
	}
}

func unixOnly(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("needs Unix")
	}
}

func TestJupyterKernelTestSuite(t *testing.T) {
	t.Parallel()
	if output := Jupyter(t, "testdata", "python", "conformance.py"); !strings.HasSuffix(strings.TrimSpace(output), "OK") {
		t.Errorf("some tests were skipped:\n%s", output)
	}
}

func TestJupyterConsole(t *testing.T) {
	unixOnly(t)
	t.Parallel()
	wantText(t, Jupyter(t, "testdata", "python", "console.py"), "1234")
}

func TestConnections(t *testing.T) {
	for name, connection := range map[string]Connection{"ipc": {Transport: "ipc"}, "sha512": {Scheme: "hmac-sha512"}, "no key": {Unsigned: true}} {
		t.Run(name, func(t *testing.T) {
			if connection.Transport == "ipc" {
				unixOnly(t)
			}
			k := StartWith(t, connection)
			wantEqual(t, k.Run("n := 6; n * 7").Value(), "42")
			k.Restart()
			wantText(t, k.Try("n").Failure(), "undefined")
		})
	}
}

func TestEncryptedConnectionIsRefused(t *testing.T) {
	file := filepath.Join(t.TempDir(), "kernel.json")
	Must(t, os.WriteFile(file, []byte(`{"curve_publickey": "x"}`), 0o600))
	output, err := exec.Command(Testbed(t).Binary, "serve", file).CombinedOutput()
	if wantText(t, string(output), "CURVE encryption is not supported"); err == nil {
		t.Error("the kernel exited with success")
	}
}

func TestRunAllStopsAtTheFirstError(t *testing.T) {
	k := Start(t)
	first, failing, queued := k.Submit("n := 1"), k.Submit(`time.Sleep(500 * time.Millisecond); panic("no")`), k.Submit("n = 2")
	for id, status := range map[string]any{first: "ok", failing: "error", queued: "aborted"} {
		wantEqual(t, k.Wait(id).Reply["status"], status)
	}
	reply := k.Request("execute_request", Object{"code": "", "silent": true, "user_expressions": Object{"good": "n", "bad": "m"}})
	expressions := reply["user_expressions"].(Object)
	wantEqual(t, expressions["good"].(Object)["data"].(Object)["text/plain"], "1")
	wantEqual(t, expressions["bad"].(Object)["status"], "error")
}

func TestCellsReadInput(t *testing.T) {
	k := Start(t)
	k.Run("lines := bufio.NewReader(os.Stdin)")
	for code, want := range map[string]string{
		"var a, b int; fmt.Scan(&a, &b); fmt.Print(a * b)":    "42",
		"line, _ := lines.ReadString('\\n'); fmt.Print(line)": "6 7\n",
		`fmt.Print(notebook.Input("sides?"))`:                 "6 7",
	} {
		id := k.Submit(code)
		wantEqual(t, k.Next(Stdin, id).Type, "input_request")
		k.Send(Stdin, Message{Type: "input_reply", Content: Object{"value": "6 7"}})
		wantEqual(t, k.Wait(id).Stream("stdout"), want)
	}
	id := k.Send(Shell, Message{Type: "execute_request", Content: Object{"code": "_, err := fmt.Scan(&a); fmt.Print(err)", "allow_stdin": false}})
	wantEqual(t, k.Wait(id).Stream("stdout"), "EOF")
}

func TestCommWithAnUnknownTargetIsClosed(t *testing.T) {
	k := Start(t)
	outputs := k.Outputs(k.Send(Shell, Message{Type: "comm_open", Content: Object{"comm_id": "c", "target_name": "nobody", "data": Object{}}}))
	if len(outputs) != 1 || outputs[0].Type != "comm_close" || outputs[0].Content["comm_id"] != "c" {
		t.Errorf("got %s", describe(outputs))
	}
	wantEqual(t, len(k.Request("comm_info_request", nil)["comms"].(Object)), 0)
}
