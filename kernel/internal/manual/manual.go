// Package manual reads the project's Markdown pages, so that their examples can be run and their links followed.
//
// A Go block is a cell, and a page is a notebook. An image from a folder named pictures that comes straight after
// a block is that cell's output, which the generator draws.
package manual

import (
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
)

//go:generate go run ./generate ../../..

// A Page is a Markdown file.
type Page struct {
	Path string
	Text string
}

// An Example is a Go block.
type Example struct {
	Code    string
	Picture string // the path of its picture, if it has one
	Size    string // "width, height", if the page sets the size at which its figure is drawn
}

var (
	example = regexp.MustCompile("(?ms)^```go\n(.*?)^```\n" +
		`(?:\n(?:!\[[^\]]*\]\(([\w/]*pictures/[^)]+)\)|<img src="([\w/]*pictures/[^"]+)" width="(\d+)" height="(\d+)"))?`)
	code        = regexp.MustCompile("(?ms)^```.*?^```|^\t[^\n]*|`[^`\n]*`")
	link        = regexp.MustCompile(`[^\\]\]\(([^)\s]+)\)|<img src="([^"]+)"`)
	heading     = regexp.MustCompile(`(?m)^#+ (.*)$`)
	punctuation = regexp.MustCompile(`[^\pL\pN _-]`)
)

// Pages reads the README and every page under docs, in the checkout at root.
func Pages(root string) ([]Page, error) {
	paths := []string{filepath.Join(root, "README.md")}
	err := filepath.WalkDir(filepath.Join(root, "docs"), func(path string, _ fs.DirEntry, err error) error {
		if filepath.Ext(path) == ".md" {
			paths = append(paths, path)
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	var pages []Page
	for _, path := range paths {
		text, err := os.ReadFile(path)
		if err != nil {
			return nil, err
		}
		pages = append(pages, Page{path, strings.ReplaceAll(string(text), "\r\n", "\n")})
	}
	return pages, nil
}

// Resolve returns the path of a file that the page names.
func (p Page) Resolve(name string) string {
	if name == "" {
		return p.Path
	}
	return filepath.Join(filepath.Dir(p.Path), filepath.FromSlash(name))
}

// Examples returns the page's Go blocks in order.
func (p Page) Examples() []Example {
	var examples []Example
	for _, match := range example.FindAllStringSubmatch(p.Text, -1) {
		e := Example{Code: match[1]}
		switch {
		case match[2] != "":
			e.Picture = p.Resolve(match[2])
		case match[3] != "":
			e.Picture = p.Resolve(match[3])
			e.Size = match[4] + ", " + match[5]
		}
		examples = append(examples, e)
	}
	return examples
}

// Links returns the targets of the page's links and images, except those on the web.
func (p Page) Links() []string {
	var targets []string
	for _, match := range link.FindAllStringSubmatch(code.ReplaceAllString(p.Text, "code"), -1) {
		target := match[1] + match[2]
		if !strings.Contains(target, "://") {
			targets = append(targets, target)
		}
	}
	return targets
}

// Anchors returns the names that code hosts give to the page's headings.
func (p Page) Anchors() []string {
	var anchors []string
	for _, match := range heading.FindAllStringSubmatch(p.Text, -1) {
		words := punctuation.ReplaceAllString(strings.ToLower(match[1]), "")
		anchors = append(anchors, strings.ReplaceAll(words, " ", "-"))
	}
	return anchors
}
