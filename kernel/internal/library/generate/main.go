// Command generate writes what the kernel knows of the packages that cells can import: for each,
// a stub (its API as Go source, with doc comments and no bodies) and a table of its compiled symbols.
// For the product's own packages it also writes the manual's reference.
//
// It runs in the library's folder and takes "standard" or "product".
package main

import (
	"archive/zip"
	"bytes"
	"fmt"
	"log"
	"maps"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/tools/go/packages"
)

const module = "example.com/lib3d-kernel/"

var productPackages = []string{
	module + "lib3d", module + "lib3d/classic", module + "lib3d/geom", module + "lib3d/mesh", module + "kernel/notebook",
}

// leftOut matches the standard packages that differ by platform, need the compiler or the test
// runner, or act on the process merely by being linked.
var leftOut = regexp.MustCompile(`(^|/)(internal|vendor)(/|$)|^(debug|runtime/(cgo|coverage|pprof|race|trace)|net/rpc)(/|$)|` +
	`^(embed|expvar|log/syslog|net/http/(cgi|fcgi|pprof)|plugin|syscall|testing/(cryptotest|synctest)|unsafe)$`)

func main() {
	generators := map[string]func() (map[string][]byte, error){"standard": standardFiles, "product": productFiles}
	if len(os.Args) != 2 || generators[os.Args[1]] == nil {
		log.Fatal("usage: generate standard|product")
	}
	files, err := generators[os.Args[1]]()
	if err != nil {
		log.Fatal(err)
	}
	for name, content := range files {
		if err := os.WriteFile(name, content, 0o644); err != nil {
			log.Fatal(err)
		}
	}
}

// productFiles keeps the stubs as text, so that a change of API shows in a diff.
func productFiles() (map[string][]byte, error) {
	stubs, symbols, err := describe("product", productPackages)
	if err != nil {
		return nil, err
	}
	files, err := referenceFiles()
	if err != nil {
		return nil, err
	}
	files["product/symbols.go"] = symbols
	for importPath, stub := range stubs {
		files["product/"+path.Base(importPath)+".txt"] = stub
	}
	return files, nil
}

func standardFiles() (map[string][]byte, error) {
	std, err := packages.Load(&packages.Config{Mode: packages.NeedName}, "std")
	if err != nil {
		return nil, err
	}
	var paths []string
	for _, p := range std {
		if !leftOut.MatchString(p.PkgPath) {
			paths = append(paths, p.PkgPath)
		}
	}
	stubs, symbols, err := describe("standard", paths)
	if err != nil {
		return nil, err
	}
	root, err := exec.Command("go", "env", "GOROOT").Output()
	if err != nil {
		return nil, err
	}
	// The doc comments are the Go Authors', so their licence travels with them.
	if stubs["LICENSE"], err = os.ReadFile(filepath.Join(strings.TrimSpace(string(root)), "LICENSE")); err != nil {
		return nil, err
	}
	archive, err := compress(stubs)
	return map[string][]byte{"standard/symbols.go": symbols, "standard/stubs.zip": archive}, err
}

// describe returns a stub for each import path, and the source of one table of all their symbols.
func describe(tablePackage string, paths []string) (map[string][]byte, []byte, error) {
	loaded, err := packages.Load(&packages.Config{Mode: packages.NeedName | packages.NeedFiles | packages.NeedTypes}, paths...)
	if err != nil {
		return nil, nil, err
	}
	slices.SortFunc(loaded, func(a, b *packages.Package) int { return strings.Compare(a.PkgPath, b.PkgPath) })
	stubs := map[string][]byte{}
	var table symbolTable
	for _, p := range loaded {
		if len(p.Errors) > 0 {
			return nil, nil, fmt.Errorf("%s: %v", p.PkgPath, p.Errors[0])
		}
		docs, err := docComments(p.GoFiles)
		if err != nil {
			return nil, nil, err
		}
		stub := newStub(p.Types, docs)
		stubs[p.PkgPath] = stub.source()
		table.add(p.Types, stub.exported)
	}
	symbols, err := table.source(tablePackage)
	return stubs, symbols, err
}

func compress(files map[string][]byte) ([]byte, error) {
	var out bytes.Buffer
	archive := zip.NewWriter(&out)
	for _, name := range slices.Sorted(maps.Keys(files)) {
		w, err := archive.Create(name + ".txt")
		if err != nil {
			return nil, err
		}
		if _, err := w.Write(files[name]); err != nil {
			return nil, err
		}
	}
	err := archive.Close()
	return out.Bytes(), err
}
