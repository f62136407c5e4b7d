package manual

import (
	"os"
	"slices"
	"strings"
	"testing"
)

const root = "../../.."

func readPages(t *testing.T) map[string]Page {
	pages, err := Pages(root)
	if err != nil {
		t.Fatal(err)
	}
	byPath := map[string]Page{}
	for _, page := range pages {
		byPath[page.Path] = page
	}
	return byPath
}

func TestPageIsTakenApart(t *testing.T) {
	page := Page{"a.md", "# `Go`, in cells\n[b](b.md#c) `f[i](x)` [web](https://go.dev)\n" +
		"```go\none\n```\n\n![1](pictures/1.png)\n" +
		"```go\ntwo[0](x)\n```\n\n" +
		"```go\nthree\n```\n\n" + `<img src="pictures/3.png" width="4" height="5">`}
	examples := []Example{{"one\n", page.Resolve("pictures/1.png"), ""}, {"two[0](x)\n", "", ""}, {"three\n", page.Resolve("pictures/3.png"), "4, 5"}}
	if got := page.Examples(); !slices.Equal(got, examples) {
		t.Errorf("examples: %q", got)
	}
	if got := page.Links(); !slices.Equal(got, []string{"b.md#c", "pictures/1.png", "pictures/3.png"}) {
		t.Errorf("links: %q", got)
	}
	if got := page.Anchors(); !slices.Equal(got, []string{"go-in-cells"}) {
		t.Errorf("anchors: %q", got)
	}
}

func TestLinksLeadSomewhere(t *testing.T) {
	pages := readPages(t)
	for _, page := range pages {
		for _, target := range page.Links() {
			name, anchor, _ := strings.Cut(target, "#")
			path := page.Resolve(name)
			if _, err := os.Stat(path); err != nil {
				t.Errorf("%s: %v", page.Path, err)
			}
			linked, isPage := pages[path]
			if isPage && anchor != "" && !slices.Contains(linked.Anchors(), anchor) {
				t.Errorf("%s: no heading for %s", page.Path, target)
			}
		}
	}
}
