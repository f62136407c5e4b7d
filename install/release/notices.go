package main

import (
	"bytes"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

var noticeName = regexp.MustCompile(`(?i)^(licen[sc]e|notice|copying|copyright|patents|ofl|third.party)`)

// colorCredits are for the colour maps, which are tables in the source and so in no module.
const colorCredits = `
Colour maps: viridis, plasma, inferno and magma (Stéfan van der Walt, Nathaniel Smith and Eric Firing), cividis (Nuñez,
Anderton and Renslow), coolwarm (Kenneth Moreland) and twilight (Bastian Bechtold). turbo is by Anton Mikhailov, copyright
2019 Google LLC, and the ColorBrewer schemes by Cynthia Brewer, Mark Harrower and the Pennsylvania State University;
those two are under the Apache License 2.0, whose text is below.
`

// notices returns the licences and notices of Go and of every module that is built into the program, fonts included.
// It fails if a module has none, since that must be looked into before a release.
func notices(environment []string) ([]byte, error) {
	const format = `{{with .Module}}{{if not .Main}}{{.Path}} {{.Version}}{{"\t"}}{{.Dir}}{{"\t"}}{{$.Dir}}{{end}}{{end}}`
	packages, err := goOutput(environment, "list", "-deps", "-f", format, mainPackage)
	if err != nil {
		return nil, err
	}
	goRoot, err := goOutput(environment, "env", "GOROOT")
	if err != nil {
		return nil, err
	}
	files := map[string]map[string][]byte{} // by module, then by path within it
	for line := range strings.Lines(packages + "\nGo\t" + goRoot + "\t" + goRoot) {
		fields := strings.Split(strings.TrimSpace(line), "\t")
		if len(fields) < 3 {
			continue
		}
		if files[fields[0]] == nil {
			files[fields[0]] = map[string][]byte{}
		}
		if err := collect(files[fields[0]], fields[1], fields[2]); err != nil {
			return nil, err
		}
	}
	out := bytes.NewBufferString(program + " includes the following works of others, under these terms.\n" + colorCredits)
	for _, module := range slices.Sorted(maps.Keys(files)) {
		if len(files[module]) == 0 {
			return nil, fmt.Errorf("%s has no licence file", module)
		}
		for _, name := range slices.Sorted(maps.Keys(files[module])) {
			fmt.Fprintf(out, "\n%s\n%s: %s\n\n%s\n", strings.Repeat("=", 80), module, name, bytes.TrimSpace(files[module][name]))
		}
	}
	return out.Bytes(), nil
}

// collect reads the notices in a package's folder, and in each above it up to its module's.
func collect(found map[string][]byte, moduleDir, packageDir string) error {
	within, err := filepath.Rel(moduleDir, packageDir)
	if err != nil {
		return err
	}
	module := os.DirFS(moduleDir)
	for dir := filepath.ToSlash(within); ; dir = path.Dir(dir) {
		err := fs.WalkDir(module, dir, func(name string, entry fs.DirEntry, err error) error {
			inFolderOfNotices := path.Dir(name) != dir
			switch wanted := noticeName.MatchString(path.Base(name)) && path.Ext(name) != ".go"; {
			case err != nil || name == dir:
				return err
			case entry.IsDir() && !wanted:
				return fs.SkipDir
			case !entry.IsDir() && (wanted || inFolderOfNotices):
				found[name], err = fs.ReadFile(module, name)
			}
			return err
		})
		if err != nil || dir == "." {
			return err
		}
	}
}

func goOutput(environment []string, arguments ...string) (string, error) {
	cmd := exec.Command("go", arguments...)
	cmd.Env, cmd.Stderr = environment, os.Stderr
	output, err := cmd.Output()
	return strings.TrimSpace(string(output)), err
}
