package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

func TestTourGoesWhereLabWillServe(t *testing.T) {
	home := t.TempDir()
	t.Chdir(home)
	t.Setenv("HOME", home)
	t.Setenv("USERPROFILE", home)
	os.Mkdir("course", 0o755)
	os.WriteFile("mine.ipynb", nil, 0o644)
	for args, want := range map[string]string{
		"":                          ".",
		"--port 9000 --no-browser":  ".",
		"--notebook-dir work":       "work",
		"--ServerApp.root_dir=work": "work",
		"--notebook-dir=~/work":     filepath.Join(home, "work"),
		"--notebook-dir ~":          home,
		"course":                    "course",
		"--port=9000 course":        "course",
		"--no-browser course":       "course",
		"--no-browser mine.ipynb":   "",
		"corse":                     "",
	} {
		if root, wanted := tourRoot(strings.Fields(args)); wanted != (want != "") || wanted && root != want {
			t.Errorf("%q: got %q, %v", args, root, wanted)
		}
	}
}

func TestTourLeavesACheckoutClean(t *testing.T) {
	if got := tourFolder(t.TempDir()); got != "notebooks" {
		t.Errorf("outside a checkout the folder is %s", got)
	}
	for _, root := range []string{".", "../../.."} {
		folder := tourFolder(root)
		if folder == "notebooks" {
			t.Errorf("in %s the tour goes among the originals", root)
		}
		inGit := exec.Command("git", "rev-parse").Run() == nil
		if inGit && exec.Command("git", "check-ignore", filepath.Join(root, folder, "tour.ipynb")).Run() != nil {
			t.Errorf("Git does not ignore %s in %s", folder, root)
		}
	}
}
