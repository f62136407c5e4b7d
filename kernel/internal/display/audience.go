package display

import (
	"os"
	"path/filepath"

	"example.com/lib3d-kernel/kernel/internal/engine"
)

// Jupyter's protocol has no way to ask a client what it can show. This file tells by what each leaves in the
// environment of the kernel that it starts.

var running engine.Cell // guarded by mu

// StartCell says whose outputs follow.
func StartCell(cell engine.Cell) {
	mu.Lock()
	defer mu.Unlock()
	running = cell
}

func runningCell() engine.Cell {
	mu.Lock()
	defer mu.Unlock()
	return running
}

// NotebookPath returns the file for which a Jupyter server started the kernel, or "".
func NotebookPath() string { return os.Getenv("JPY_SESSION_NAME") }

// Watched reports whether the outputs go to a person's page, as they do not under nbconvert or a grader.
func Watched() bool {
	voila := os.Getenv("VOILA_BASE_URL") != "" // it runs the cells with no way to answer prompts, and then serves them live
	return voila || runningCell().Interactive && !underMyST()
}

// ShowsWidgets reports whether the client can show version 8 of Jupyter's widgets, or else knows to skip them.
// Quarto and MyST would put them in a document in place of the picture, and Colab has version 7.
func ShowsWidgets() bool {
	return !underQuarto() && !underMyST() && os.Getenv("COLAB_RELEASE_TAG") == ""
}

func underQuarto() bool { return os.Getenv("QUARTO_FIG_FORMAT") != "" && !runningCell().Interactive }

// underMyST reports whether MyST is building a document. It ignores updates to outputs.
func underMyST() bool {
	return scripted() && (os.Getenv("MYST_LANG") != "" || filepath.Ext(NotebookPath()) == ".md")
}

// scripted reports whether a Jupyter server's client is not one of the notebook editors, which name their cells.
func scripted() bool { return NotebookPath() != "" && runningCell().ID == "" }
