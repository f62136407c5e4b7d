package worker

import (
	"os"
	"regexp"
	"strings"

	"example.com/lib3d-kernel/kernel/internal/engine"
)

const (
	maxLastWords = 64 << 10
	lossNotice   = "All variables and definitions were lost; run their cells again."
)

// lastWords keeps the start of what the Go runtime writes as a process dies.
type lastWords struct{ text strings.Builder }

func (w *lastWords) Write(p []byte) (int, error) {
	w.text.Write(p[:min(len(p), maxLastWords-w.text.Len())])
	return len(p), nil
}

func (w *lastWords) String() string { return w.text.String() }

// explain turns a child's death into a cell error.
func explain(lastWords string, state *os.ProcessState, aborted bool) *engine.Error {
	name, cause := "FatalError", "the process that runs cells ended ("+state.String()+")"
	found := regexp.MustCompile(`(?m)^(?:fatal error: (?:runtime: )?(.*)|(panic: .*))`).FindStringSubmatch(lastWords)
	switch {
	case aborted:
		name, cause = "Interrupted", "the cell did not stop, so it was ended by force"
	case found != nil:
		cause = found[1] + found[2]
	case state.String() == "signal: killed":
		cause = "the process that runs cells was killed, most likely because it ran out of memory"
	}
	return &engine.Error{Name: name, Value: cause + ". " + lossNotice, Traceback: []string{name + ": " + cause, lossNotice}}
}
