package main

import (
	"strings"
	"testing"
)

func TestTourGoesWhereLabWillServe(t *testing.T) {
	for args, want := range map[string]string{
		"":                               ".",
		"--port 9000 --no-browser":       ".",
		"--notebook-dir work":            "work",
		"--ServerApp.root_dir=work":      "work",
		"--port=9000 course":             "",
		"--no-browser my-notebook.ipynb": "",
	} {
		if root, wanted := tourRoot(strings.Fields(args)); root != want || wanted != (want != "") {
			t.Errorf("%q: got %q, %v", args, root, wanted)
		}
	}
}
