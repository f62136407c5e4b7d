// Generate draws the manual's pictures by running each page's examples in the kernel.
//
// Its argument is the root of the checkout.
package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"image/png"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"example.com/lib3d-kernel/kernel/internal/manual"
)

func main() {
	log.SetFlags(0)
	if len(os.Args) != 2 {
		log.Fatal("usage: generate ROOT")
	}
	if err := drawAll(os.Args[1]); err != nil {
		log.Fatal(err)
	}
}

func drawAll(root string) error {
	pages, err := manual.Pages(root)
	if err != nil {
		return err
	}
	scratch, err := os.MkdirTemp("", "lib3d-manual")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)
	kernel := filepath.Join(scratch, "lib3d-kernel.exe") // Windows needs the suffix, and others ignore it
	if err := run("go", "build", "-o", kernel, "example.com/lib3d-kernel/kernel/cmd/lib3d-kernel"); err != nil {
		return err
	}
	for i, page := range pages {
		if err := draw(kernel, page.Examples(), filepath.Join(scratch, fmt.Sprint(i))); err != nil {
			return fmt.Errorf("%s: %w", page.Path, err)
		}
	}
	return nil
}

// draw runs the examples as one notebook, in a new folder, and stores the first picture of each that asks for one.
func draw(kernel string, examples []manual.Example, dir string) error {
	if !slices.ContainsFunc(examples, func(e manual.Example) bool { return e.Picture != "" }) {
		return nil
	}
	if err := os.Mkdir(dir, 0o755); err != nil {
		return err
	}
	notebook := filepath.Join(dir, "page.ipynb")
	if err := writeNotebook(notebook, examples); err != nil {
		return err
	}
	if err := run(kernel, "run", "--output", filepath.Join(dir, "done.ipynb"), "--pictures", dir, notebook); err != nil {
		return err
	}
	for i, e := range examples {
		if e.Picture == "" {
			continue
		}
		picture, err := os.ReadFile(filepath.Join(dir, fmt.Sprintf("page-%03d-1.png", i+1)))
		if err != nil {
			return fmt.Errorf("example %d drew nothing: %w", i+1, err)
		}
		if err := store(e.Picture, picture); err != nil {
			return err
		}
	}
	return nil
}

// store writes a PNG, packed more tightly than the kernel has time for.
func store(path string, picture []byte) error {
	// Package png would keep only the first frame of an animation, which has this chunk.
	if bytes.Contains(picture, []byte("acTL")) {
		return os.WriteFile(path, picture, 0o644)
	}
	img, err := png.Decode(bytes.NewReader(picture))
	if err != nil {
		return err
	}
	var packed bytes.Buffer
	encoder := png.Encoder{CompressionLevel: png.BestCompression}
	if err := encoder.Encode(&packed, img); err != nil {
		return err
	}
	return os.WriteFile(path, packed.Bytes(), 0o644)
}

func writeNotebook(path string, examples []manual.Example) error {
	type object = map[string]any
	var cells []object
	for _, e := range examples {
		source := e.Code
		if e.Size != "" {
			// Drawing small keeps text sharp, which shrinking the picture would not.
			source = strings.TrimSpace(source) + ".Size(" + e.Size + ")"
		}
		cells = append(cells, object{"cell_type": "code", "source": source, "metadata": object{}, "outputs": []any{}})
	}
	text, err := json.Marshal(object{"cells": cells, "metadata": object{}, "nbformat": 4, "nbformat_minor": 4})
	if err != nil {
		return err
	}
	return os.WriteFile(path, text, 0o644)
}

func run(program string, args ...string) error {
	output, err := exec.Command(program, args...).CombinedOutput()
	if err != nil {
		return fmt.Errorf("%w\n%s", err, output)
	}
	return nil
}
