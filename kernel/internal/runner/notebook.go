// Package runner executes notebook files without Jupyter.
package runner

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// An object is a JSON object. Notebooks are kept as such, so that no field is lost.
type object = map[string]any

// A Notebook is a file in nbformat 4.
type Notebook struct {
	original []byte // the file as it was read
	file     object
	cells    []*cell // the code cells
}

type cell struct {
	json    object
	number  int // among all cells, from 1
	source  string
	tags    []any
	count   any // the execution count, or nil
	outputs []*output
}

// skipped reports whether the cell is neither run nor changed.
func (c *cell) skipped() bool {
	return strings.TrimSpace(c.source) == "" || slices.Contains(c.tags, "skip-execution")
}

// Read reads a notebook of Go cells.
func Read(path string) (*Notebook, error) {
	text, err := os.ReadFile(path)
	if err != nil {
		return nil, errors.Unwrap(err) // the caller names the file
	}
	return parse(text)
}

func parse(text []byte) (*Notebook, error) {
	n := &Notebook{original: text}
	decoder := json.NewDecoder(transform.NewReader(bytes.NewReader(text), unicode.BOMOverride(transform.Nop)))
	decoder.UseNumber()
	if err := decoder.Decode(&n.file); err != nil {
		return nil, fmt.Errorf("not a notebook: %w", err)
	}
	if _, err := decoder.Token(); err != io.EOF {
		return nil, errors.New("not a notebook: text follows its end")
	}
	cells, ok := n.file["cells"].([]any)
	if !ok || n.file["nbformat"] != json.Number("4") {
		return nil, errors.New("not a notebook in nbformat 4")
	}
	if name := language(member(n.file, "metadata")); name != "" && !strings.EqualFold(name, "go") {
		return nil, fmt.Errorf("the notebook is in %s, not Go", name)
	}
	for i, value := range cells {
		fields, _ := value.(object)
		source, ok := joinLines(fields["source"])
		if !ok {
			return nil, fmt.Errorf("cell %d has no source text", i+1)
		}
		if fields["cell_type"] == "code" {
			tags, _ := member(fields, "metadata")["tags"].([]any)
			n.cells = append(n.cells, &cell{json: fields, number: i + 1, source: source, tags: tags})
		}
	}
	return n, nil
}

// member returns an object's member that is itself an object, adding it if need be.
func member(parent object, name string) object {
	child, ok := parent[name].(object)
	if !ok {
		child = object{}
		parent[name] = child
	}
	return child
}

// joinLines reads nbformat's multi-line text, which is a string or a list of them.
func joinLines(value any) (string, bool) {
	lines, isList := value.([]any)
	if !isList {
		lines = []any{value}
	}
	var text strings.Builder
	for _, value := range lines {
		line, ok := value.(string)
		if !ok {
			return "", false
		}
		text.WriteString(line)
	}
	return text.String(), true
}

func splitLines(text string) []string { return slices.AppendSeq([]string{}, strings.Lines(text)) }
