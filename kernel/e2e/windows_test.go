package e2e

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

func TestThoroughWindowsBuild(t *testing.T) {
	needs(t, *thorough, "-thorough")
	bed, dir := Testbed(t), t.TempDir()
	wine, program := filepath.Join(bed.Root, ".ci", "wine"), filepath.Join(dir, "lib3d-kernel.exe")
	build := exec.Command("go", "build", "-ldflags=-s -w", "-o", program, "./kernel/cmd/lib3d-kernel")
	build.Dir, build.Env = bed.Root, append(os.Environ(), "GOOS=windows", "GOARCH=amd64")
	Output(t, build)
	// Wine's server keeps the streams of the program that starts it, so those are a file.
	underWine := func(t *testing.T, args ...string) {
		log, err := os.Create(filepath.Join(t.TempDir(), "log"))
		Must(t, err)
		defer log.Close()
		cmd := exec.CommandContext(t.Context(), wine, args...)
		cmd.Dir, cmd.Stdout, cmd.Stderr = dir, log, log
		if err := cmd.Run(); err != nil {
			t.Fatalf("%s: %v\n%s", cmd, err, readText(t, log.Name()))
		}
	}

	t.Run("tour", func(t *testing.T) {
		writeText(t, readText(t, bed.Root, "notebooks", "tour.ipynb"), dir, "tour.ipynb")
		underWine(t, program, "run", "tour.ipynb", "--pictures", "windows")
		Output(t, bare(t, dir, "run", "tour.ipynb", "--pictures", "linux"))
		pictures, _ := os.ReadDir(filepath.Join(dir, "linux"))
		wantEqual(t, len(pictures) > 5, true)
		for _, picture := range pictures {
			if readText(t, dir, "windows", picture.Name()) != readText(t, dir, "linux", picture.Name()) {
				t.Errorf("%s differs between the systems", picture.Name())
			}
		}
	})

	t.Run("kernel", func(t *testing.T) {
		underWine(t, program, "install", "--prefix", "prefix")
		installed := filepath.Join(dir, "prefix", "share", "jupyter", "kernels", "lib3d")
		var spec Object
		Must(t, json.Unmarshal([]byte(readText(t, installed, "kernel.json")), &spec))
		// On Windows the parent is named by a handle, which a client on Linux cannot give.
		spec["argv"] = append([]any{"env", "-u", "JPY_PARENT_PID", wine}, spec["argv"].([]any)...)
		text, _ := json.Marshal(spec)
		writeText(t, string(text), bed.Prefix, "share", "jupyter", "kernels", "windows", "kernel.json")

		k := StartWith(t, Connection{Name: "windows"})
		wantEqual(t, k.Run("kept := 42; runtime.GOOS").Value(), `"windows"`)
		const plot = `lib3d.PlotFunc(func(x, y float64) float64 { return math.Sin(x) * y }).Size(300, 200)`
		wantEqual(t, k.Run(plot).Data("image/png")[0], Start(t).Run(plot).Data("image/png")[0])

		for _, code := range []string{`var s string; fmt.Scan(&s); fmt.Print(s)`, `fmt.Print(notebook.Input("name?"))`} {
			id := k.Submit(code)
			k.Next(Stdin, id)
			k.Send(Stdin, Message{Type: "input_reply", Content: Object{"value": "Zoë"}})
			wantEqual(t, k.Wait(id).Stream("stdout"), "Zoë")
		}

		for _, stuck := range []string{`for {}`, `time.Sleep(time.Hour)`, `var s string; fmt.Scan(&s)`} {
			id := k.Submit(`fmt.Println("started"); ` + stuck)
			k.Await(IOPub, func(m Message) bool { return m.Parent == id && m.Type == "stream" })
			k.Interrupt()
			wantText(t, k.Wait(id).Failure(), "nterrupted")
			wantEqual(t, k.Run("kept").Value(), "42")
		}

		k.Restart()
		wantText(t, k.Try("kept").Failure(), "undefined")
		wantEqual(t, len(k.Run(plot).Pictures(t)), 1)
	})
}
