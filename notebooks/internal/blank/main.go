// Command blank clears the exercises in the lessons of the current folder once they have been run.
// Their checks fail until a student answers, and a lesson should not be handed out with those errors.
package main

import (
	"bytes"
	"encoding/json"
	"io/fs"
	"log"
	"os"

	"example.com/lib3d-kernel/notebooks"
)

func main() {
	err := fs.WalkDir(notebooks.Files, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		return blank(name)
	})
	if err != nil {
		log.Fatal(err)
	}
}

func blank(path string) error {
	text, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	var lesson map[string]any
	if err := json.Unmarshal(text, &lesson); err != nil {
		return err
	}
	for _, value := range lesson["cells"].([]any) {
		cell := value.(map[string]any)
		if cell["metadata"].(map[string]any)["nbgrader"] != nil {
			cell["outputs"] = []any{}
			cell["execution_count"] = nil
		}
	}
	var stored bytes.Buffer
	encoder := json.NewEncoder(&stored)
	encoder.SetIndent("", " ")
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(lesson); err != nil {
		return err
	}
	return os.WriteFile(path, stored.Bytes(), 0o644)
}
