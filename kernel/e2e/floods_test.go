package e2e

import (
	"fmt"
	"os"
	"testing"
	"time"
)

func TestChangesToOutputsMerge(t *testing.T) {
	k := Start(t)
	for code, last := range map[string]string{
		`out := notebook.Display(0); for i := range 20_000 { out.Update(i) }`:                                    "19999",
		`for i := range 3000 { notebook.Clear(); fmt.Println("frame"); notebook.Show(i) }; notebook.Clear()`:     "2999",
		`out := notebook.Display(0); for i := range 3000 { fmt.Println(i); out.Update(notebook.Markdown("*")) }`: "*",
	} {
		start := time.Now()
		r := k.Run(code)
		if allowed := 10 + int(time.Since(start)/(5*time.Millisecond)); len(r.Outputs) > allowed {
			t.Errorf("%s: %d messages, where merging allows %d", code, len(r.Outputs), allowed)
		}
		shown := r.Data("text/plain")
		wantEqual(t, shown[len(shown)-1], any(last))
	}
}

func TestShownOutputHasALimit(t *testing.T) {
	k := Start(t)
	for _, code := range []string{
		`for i := range 2600 { notebook.Show(i) }`,
		`notebook.Interact(func(bool) { for i := range 2600 { notebook.Show(i) } }, notebook.Checkbox("", true))`,
	} {
		shown := k.Run(code).Data("text/plain")
		wantEqual(t, len(shown), 2501)
		wantText(t, fmt.Sprint(shown[len(shown)-1]), "Output cut", "2500")
	}
	wantEqual(t, len(k.Run("notebook.Show(1)").Outputs), 1)
}

func TestInterruptDropsTheBacklogOfAFlood(t *testing.T) {
	k := Start(t)
	id := k.Submit(`go func() { for i := range 5000 { fmt.Println(strings.Repeat("x", 999), i) }; os.WriteFile("printed", nil, 0o644) }()
for { time.Sleep(10 * time.Millisecond); fmt.Print(".") }`)
	Eventually(t, "the text is printed", func() bool { _, err := os.Stat(k.Dir + "/printed"); return err == nil })
	debugging{k, t}.ask("debugInfo", nil) // as JupyterLab does at any time
	k.Interrupt()
	text := k.Wait(id).Stream("stdout")
	wantText(t, text[max(0, len(text)-2000):], "Output cut at the interrupt")
	wantEqual(t, len(text) < 2_000_000, true)
}

func TestThoroughLabStaysUsable(t *testing.T) {
	needs(t, *thorough, "-thorough")
	l := StartLab(t)
	l.Open("flood.ipynb", "1", "undefinedName", "3", "for i := 0; ; i++ { fmt.Println(i) }")
	l.Eval(`jupyterapp.commands.execute("notebook:run-all-cells").catch(() => true)`)
	l.AwaitIdle()
	const cells = `[...document.querySelectorAll(".jp-InputPrompt")].map(e => e.textContent).join("")`
	l.Until(cells + ` === "[1]:[2]:[ ]:[ ]:"`)

	// The headline has the colour of the lines under it, which each theme keeps readable.
	l.Until(`document.querySelector(".jp-OutputArea-output .ansi-bold, .jp-OutputArea-output [style*=bold]")`)
	wantEqual(t, l.Eval(`(e => getComputedStyle(e).color === getComputedStyle(e.closest("pre")).color)
		(document.querySelector(".jp-OutputArea-output .ansi-bold, .jp-OutputArea-output [style*=bold]"))`), true)

	l.Eval(`(jupyterapp.shell.currentWidget.content.activeCellIndex = 3, jupyterapp.commands.execute("notebook:run-cell").catch(() => {}), true)`)
	l.Until(`document.body.textContent.includes("\n20000\n")`)
	start := time.Now()
	l.Command("kernelmenu:interrupt")
	l.Until(`document.body.textContent.includes("the cell was interrupted")`)
	t.Log(time.Since(start), "to stop")
	wantEqual(t, l.Eval(`document.body.textContent.length < 1e6`), true)
}

func TestFailuresAndHintsAreShown(t *testing.T) {
	k := Start(t)
	wantText(t, k.Run(`f, _ := os.Create("a"); f.Close(); f.WriteString("lost")`).Value(), "file already closed")
	wantText(t, k.Try("lib3d.ReadTable(\"missing.csv\").\nSurface(\"x\", \"y\", \"z\").\nTitle(\"\")").Failure(), "line 1\n    lib3d.ReadTable(\"missing.csv\").\n                    ^")
	wantText(t, k.Try("help(lib3d)").Failure(), "?lib3d")
	wantText(t, k.Try("func f(x float64) float64 { x * x }").Failure(), "write return")
	wantText(t, fmt.Sprint(k.Run("?math.Pi").Reply["payload"]), "Mathematical constants")
	wantEqual(t, k.Run("sql.Null[int]{V: 7}").Value(), "{V:7 Valid:false}")
}
