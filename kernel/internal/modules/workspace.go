package modules

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/mod/modfile"
	"golang.org/x/mod/module"
)

// A workspace is where the go command is asked: the notebook's own module, or else an empty one.
type workspace struct {
	root string // the folder of the notebook's go.mod or go.work, if it has one
	file *modfile.File
	sums []byte
	// given has the versions that go.mod and %require ask for, and written those of go.mod alone.
	given, written map[string]string
	// choices changes whenever what a path means may have.
	choices string
	// closedBy names the go.work or vendor folder that leaves no room for other modules.
	closedBy string
	isWork   bool
	progress func(string)
}

const emptyModule = "module cells\n\ngo 1.21\n"

func (s *Set) workspace(progress func(string)) (*workspace, error) {
	w := &workspace{progress: progress, written: map[string]string{}, sums: s.sums}
	text, name := []byte(emptyModule), above(s.folder, "go.mod")
	var err error
	if name != "" {
		w.root = filepath.Dir(name)
		text, err = os.ReadFile(name)
	}
	if err == nil {
		w.file, err = modfile.Parse(name, text, nil)
	}
	if err == nil {
		err = w.survey(s.folder)
	}
	if err != nil {
		return nil, err
	}
	for _, required := range w.file.Require {
		w.written[required.Mod.Path] = required.Mod.Version
	}
	w.given = maps.Clone(s.pins)
	maps.Copy(w.given, w.written)
	w.choices = fmt.Sprint(string(text), s.pins)
	return w, w.require(s.found, s.pins)
}

// survey reads what lies beside go.mod.
func (w *workspace) survey(folder string) error {
	work := os.Getenv("GOWORK")
	if work == "" {
		work = above(folder, "go.work")
	}
	if work != "" && work != "off" {
		w.root, w.closedBy, w.isWork = folder, work, true
	}
	if w.root == "" || w.isWork {
		return nil
	}
	if vendor := filepath.Join(w.root, "vendor"); exists(filepath.Join(vendor, "modules.txt")) {
		w.closedBy = vendor
	}
	sums, err := os.ReadFile(filepath.Join(w.root, "go.sum"))
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	w.sums = slices.Concat(sums, []byte("\n"), w.sums)
	return err
}

// require adds versions to the copy of go.mod, the later over the earlier, where it has none of its own.
func (w *workspace) require(lists ...map[string]string) error {
	for _, versions := range lists {
		for path, version := range versions {
			if w.written[path] != "" || w.closedBy != "" {
				continue
			}
			if err := w.file.AddRequire(path, version); err != nil {
				return err
			}
		}
	}
	return nil
}

// above finds a file in a folder or in the nearest above it, or returns "".
func above(folder, name string) string {
	for ; !exists(filepath.Join(folder, name)); folder = filepath.Dir(folder) {
		if folder == filepath.Dir(folder) {
			return ""
		}
	}
	return filepath.Join(folder, name)
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// mayProvide leaves out the paths that no module could have, and those that the go command would take for patterns.
func (w *workspace) mayProvide(path string) bool {
	if module.CheckImportPath(path) != nil || strings.Contains(path, "...") || slices.Contains([]string{"all", "cmd", "main", "std", "tool", "work"}, path) {
		return false
	}
	if first, _, _ := strings.Cut(path, "/"); strings.Contains(first, ".") || w.isWork {
		return true
	}
	// Without a host's name, it can only be local.
	local := slices.Collect(maps.Keys(w.written))
	if w.root != "" && w.file.Module != nil {
		local = append(local, w.file.Module.Mod.Path)
	}
	for _, replaced := range w.file.Replace {
		local = append(local, replaced.Old.Path)
	}
	return slices.ContainsFunc(local, func(module string) bool { return strings.HasPrefix(path+"/", module+"/") })
}
