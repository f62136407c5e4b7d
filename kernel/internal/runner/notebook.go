// Package runner executes notebook files without Jupyter.
package runner

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"example.com/lib3d-kernel/install"
	"example.com/lib3d-kernel/kernel/internal/about"
	"example.com/lib3d-kernel/lib3d/atomicfile"
)

// An object is a JSON object. Notebooks are kept as such, so that no field is lost.
type object = map[string]any

// A Notebook is a file in nbformat 4.
type Notebook struct {
	file  object
	cells []*cell // the code cells
}

type cell struct {
	json    object
	number  int // among all cells, from 1
	source  string
	tags    []any
	count   any // the execution count, or nil
	outputs []*output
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
	n := &Notebook{}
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
	if language, _ := member(member(n.file, "metadata"), "kernelspec")["language"].(string); language != "" && !strings.EqualFold(language, "go") {
		return nil, fmt.Errorf("the notebook's language is %s, not Go", language)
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

// Write saves the notebook with its new outputs, laid out as Jupyter would.
func (n *Notebook) Write(path string) error {
	metadata := member(n.file, "metadata")
	metadata["kernelspec"] = object{"name": install.KernelName, "display_name": install.DisplayName, "language": "go"}
	metadata["language_info"] = about.Go()
	delete(metadata, "widgets") // the state of outputs that are gone
	for _, c := range n.cells {
		outputs := []object{}
		for _, o := range c.outputs {
			if stored := o.stored(); stored != nil {
				outputs = append(outputs, stored)
			}
		}
		c.json["execution_count"], c.json["outputs"] = c.count, outputs
	}
	return atomicfile.Write(path, func(w io.Writer) error {
		encoder := json.NewEncoder(w)
		encoder.SetIndent("", " ")
		encoder.SetEscapeHTML(false)
		return encoder.Encode(n.file)
	})
}

var pictureExtensions = map[string]string{"image/png": "png", "image/jpeg": "jpg", "image/gif": "gif", "image/svg+xml": "svg"}

// WritePictures saves the pictures into dir as NAME-CELL-PICTURE.png, counting both from 1.
func (n *Notebook) WritePictures(dir, name string) error {
	err := os.MkdirAll(dir, 0o755)
	for _, c := range n.cells {
		written := 0
		for _, o := range c.outputs {
			for _, mime := range slices.Sorted(maps.Keys(o.data)) {
				if extension := pictureExtensions[mime]; extension != "" && err == nil {
					written++
					path := filepath.Join(dir, fmt.Sprintf("%s-%03d-%d.%s", name, c.number, written, extension))
					err = atomicfile.Write(path, func(w io.Writer) error { return writePicture(w, mime, o.data[mime]) })
				}
			}
		}
	}
	return err
}
