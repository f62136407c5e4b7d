package e2e

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"fmt"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strconv"
	"syscall"
	"testing"
	"time"

	"github.com/chromedp/cdproto/emulation"
	cdppage "github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"

	"example.com/lib3d-kernel/install"
)

// FreePort returns a loopback port that nothing listens on.
func FreePort(t testing.TB) string {
	t.Helper()
	l, err := net.Listen("tcp", "127.0.0.1:0")
	Must(t, err)
	defer l.Close()
	return strconv.Itoa(l.Addr().(*net.TCPAddr).Port)
}

// Serve runs a server until the test ends, and waits until url answers. A failed test shows the server's log.
func Serve(t testing.TB, cmd *exec.Cmd, url string) {
	t.Helper()
	log, err := os.Create(filepath.Join(t.TempDir(), "log"))
	Must(t, err)
	cmd.Stdout, cmd.Stderr = log, log
	Must(t, cmd.Start())
	t.Cleanup(func() {
		if cmd.Process.Signal(syscall.SIGTERM); runtime.GOOS == "windows" {
			cmd.Process.Kill()
		}
		defer time.AfterFunc(Patience, func() { cmd.Process.Kill() }).Stop()
		cmd.Wait()
		log.Close()
		if text, _ := os.ReadFile(log.Name()); t.Failed() {
			t.Logf("log of %s:\n%s", cmd, text)
		}
	})
	Eventually(t, url+" answers", func() bool {
		response, err := http.Get(url)
		return err == nil && response.Body.Close() == nil && response.StatusCode == http.StatusOK
	})
}

// WriteNotebook saves a notebook of code cells for the kernel.
func WriteNotebook(t testing.TB, path string, cells ...string) {
	t.Helper()
	list := []Object{}
	for i, source := range cells {
		list = append(list, Object{
			"cell_type": "code", "id": fmt.Sprint("cell-", i), "source": source,
			"metadata": Object{}, "outputs": []Object{}, "execution_count": nil,
		})
	}
	spec := Object{"name": install.KernelName, "display_name": install.DisplayName, "language": "go"}
	text, err := json.Marshal(Object{"nbformat": 4, "nbformat_minor": 5, "metadata": Object{"kernelspec": spec}, "cells": list})
	Must(t, err)
	Must(t, os.WriteFile(path, text, 0o644))
}

// A Lab is a Jupyter server and a browser. Its methods end the test on any trouble.
type Lab struct {
	Dir     string          // the folder that it serves
	Browser context.Context // for chromedp

	t          testing.TB
	url, token string
}

// StartLab starts JupyterLab, by "lib3d-kernel lab", and a browser. They last until the test ends.
func StartLab(t testing.TB) *Lab {
	t.Helper()
	bed := Testbed(t)
	cmd := exec.Command(bed.Binary, append([]string{"lab"}, OfflineLab...)...)
	cmd.Env = bed.Command("jupyter-lab").Env
	return StartServer(t, cmd)
}

// OfflineLab are the flags that keep JupyterLab from reaching for the network, and let a test give it commands.
var OfflineLab = []string{
	"--LabApp.news_url=None", "--LabApp.extension_manager=readonly",
	"--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate", "--expose-app-in-browser",
}

// StartServer is StartLab for any Jupyter server.
func StartServer(t testing.TB, cmd *exec.Cmd) *Lab {
	t.Helper()
	port := FreePort(t)
	l := &Lab{Dir: t.TempDir(), Browser: Browser(t), t: t, url: "http://127.0.0.1:" + port, token: rand.Text()}
	cmd.Dir = l.Dir
	cmd.Args = append(cmd.Args, "--no-browser", "--port="+port)
	cmd.Env = append(cmd.Env, "JUPYTER_TOKEN="+l.token, "JUPYTERLAB_WORKSPACES_DIR="+t.TempDir())
	Serve(t, cmd, l.URL("/api/kernels"))
	Must(t, chromedp.Do(l.Browser, chromedp.Navigate("about:blank"))) // the browser lasts as long as the context that starts it
	_, err := chromedp.Call(l.Browser, emulation.SetFocusEmulationEnabled, emulation.SetFocusEmulationEnabledParams{Enabled: true})
	Must(t, err)
	// A question about unsaved changes would hold up the next visit.
	_, err = chromedp.Call(l.Browser, cdppage.AddScriptToEvaluateOnNewDocument, cdppage.AddScriptToEvaluateOnNewDocumentParams{
		Source: `addEventListener("beforeunload", event => event.stopImmediatePropagation())`,
	})
	Must(t, err)
	return l
}

// URL returns the address of a path of the server.
func (l *Lab) URL(path string) string { return l.url + path + "?token=" + l.token }

// Do performs chromedp actions.
func (l *Lab) Do(actions ...chromedp.Action[chromedp.Void]) {
	l.t.Helper()
	ctx, cancel := context.WithTimeout(l.Browser, Patience)
	defer cancel()
	Must(l.t, chromedp.Do(ctx, actions...))
}

// Eval returns the value of a JavaScript expression, or of the promise that it gives.
func (l *Lab) Eval(expression string) any {
	l.t.Helper()
	ctx, cancel := context.WithTimeout(l.Browser, Patience)
	defer cancel()
	value, err := chromedp.Run(ctx, chromedp.Evaluate[any]("(async () => (await ("+expression+")) ?? false)()", chromedp.EvalAwaitPromise))
	Must(l.t, err)
	return value
}

// Until waits until a JavaScript expression is true. An exception counts as false.
func (l *Lab) Until(expression string) {
	l.t.Helper()
	Eventually(l.t, expression, func() bool {
		holds, err := chromedp.Run(l.Browser, chromedp.Evaluate[bool]("Boolean("+expression+")"))
		return err == nil && holds
	})
}

// Visit goes to a path of the server, and waits for a notebook with an idle kernel.
func (l *Lab) Visit(path string) {
	l.t.Helper()
	l.Do(chromedp.Navigate(l.URL(path)))
	l.AwaitIdle()
}

// Open writes a notebook of these cells and opens it.
func (l *Lab) Open(name string, cells ...string) {
	l.t.Helper()
	WriteNotebook(l.t, filepath.Join(l.Dir, name), cells...)
	l.Visit("/lab/tree/" + name)
}

// AwaitIdle waits until the open notebook's kernel is connected and idle.
func (l *Lab) AwaitIdle() {
	l.t.Helper()
	l.Until(`[...jupyterapp.shell.widgets("main")].some(tab => {
		if (!tab.isVisible || !tab.sessionContext) return false;
		jupyterapp.shell.activateById(tab.id); // commands act on the tab that has the focus
		return jupyterapp.shell.currentWidget === tab && tab.sessionContext.kernelDisplayStatus === "idle";
	})`)
}

// Command runs a JupyterLab command, such as "notebook:run-all-cells" or "docmanager:save", to its end.
func (l *Lab) Command(id string) {
	l.t.Helper()
	l.Eval(fmt.Sprintf("jupyterapp.commands.execute(%q).then(() => true)", id))
}
