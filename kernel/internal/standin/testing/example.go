package testing

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// An Example is a function with an "Output:" comment.
type Example struct {
	Func      func()
	Output    string
	Unordered bool
}

func (e Example) check(c *common) {
	got, want := e.lines(e.printed(c)), e.lines(e.Output)
	switch {
	case slices.Equal(got, want):
	case len(got) == 1 && len(want) == 1:
		c.complainAt(c.place, fmt.Sprintf("got %q, want %q", got[0], want[0]), "")
	default:
		c.complainAt(c.place, "the output differs\ngot:\n"+strings.Join(got, "\n")+"\nwant:\n"+strings.Join(want, "\n"), "")
	}
}

func (e Example) printed(c *common) string {
	file, err := os.Create(filepath.Join(c.TempDir(), "output"))
	if err != nil {
		c.Fatal(err)
	}
	defer file.Close()
	stdout := os.Stdout
	os.Stdout = file
	defer func() { os.Stdout = stdout }()
	e.Func()
	text, err := os.ReadFile(file.Name())
	if err != nil {
		c.Fatal(err)
	}
	return string(text)
}

func (e Example) lines(text string) []string {
	lines := strings.Split(strings.TrimSpace(strings.ReplaceAll(text, "\r\n", "\n")), "\n")
	if e.Unordered {
		slices.Sort(lines)
	}
	return lines
}
