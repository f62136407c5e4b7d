package main

import (
	"bytes"
	"os"
	"path/filepath"
	"testing"
)

func TestProductFilesMatchTheirSource(t *testing.T) {
	files, err := productFiles()
	if err != nil {
		t.Fatal(err)
	}
	for name, want := range files {
		if got, _ := os.ReadFile(filepath.Join("..", name)); !bytes.Equal(got, want) {
			t.Errorf("%s is out of date: run go generate ./kernel/internal/library", name)
		}
	}
}
