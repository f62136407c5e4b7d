package session

import (
	"cmp"
	"context"
	"fmt"
	"go/ast"
	"go/build"
	"go/parser"
	"go/token"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"example.com/lib3d-kernel/kernel/internal/cell"
	"example.com/lib3d-kernel/kernel/internal/editing"
	"example.com/lib3d-kernel/kernel/internal/engine"
	"example.com/lib3d-kernel/kernel/internal/library"
)

// load runs files as one cell, so that they can refer to each other as those of a package do.
func (s *Session) load(ctx context.Context, count int, step editing.Step) engine.Outcome {
	names, err := filesNamed(step.Argument)
	if err != nil {
		return usageError(step, "%load: "+err.Error())
	}
	var files joined
	for _, name := range names {
		if err := files.add(name); err != nil {
			return usageError(step, "%load: "+err.Error())
		}
	}
	syntax, problems := cell.Parse(count, files.text.String())
	syntax.Source.Parts = files.parts
	syntax.IsProgram = syntax.IsProgram || files.isPackage
	if len(problems) > 0 {
		return engine.Outcome{Error: compileError(problems)}
	}
	return s.runSyntax(ctx, syntax, nil)
}

// filesNamed expands the files, folders and patterns on a line. One name with spaces needs no quotes.
func filesNamed(line string) (files []string, err error) {
	words := editing.Fields(line)
	if _, err := os.Stat(line); err == nil {
		words = []string{line}
	}
	for _, word := range words {
		more := []string{word}
		if info, err := os.Stat(word); err == nil && info.IsDir() {
			more, err = filesIn(word)
			if err != nil {
				return nil, err
			}
		} else if matches, _ := filepath.Glob(word); err != nil && matches != nil {
			more = matches
		}
		for _, name := range more {
			if name = filepath.Clean(name); !slices.Contains(files, name) {
				files = append(files, name)
			}
		}
	}
	return files, nil
}

// filesIn lists the files that go test would compile as a folder's package.
func filesIn(folder string) (files []string, err error) {
	pkg, err := build.ImportDir(folder, 0)
	if err != nil && len(pkg.InvalidGoFiles) == 0 {
		return nil, err
	}
	if _, mixed := err.(*build.MultiplePackageError); mixed {
		return nil, err
	}
	for _, name := range slices.Concat(pkg.GoFiles, pkg.CgoFiles, pkg.TestGoFiles, pkg.InvalidGoFiles) {
		files = append(files, filepath.Join(folder, name))
	}
	return files, nil
}

// joined is the text of several files, without their package clauses.
type joined struct {
	text      strings.Builder
	parts     []cell.Part
	isPackage bool
	imported  map[string][2]string // by name: the path, and the file that imports it
}

func (j *joined) add(name string) error {
	text, err := readSource(name)
	if err != nil {
		return err
	}
	positions := token.NewFileSet()
	if head, _ := parser.ParseFile(positions, "", text, parser.ImportsOnly); head.Package.IsValid() {
		from, to := positions.Position(head.Package).Offset, positions.Position(head.Name.End()).Offset
		text = text[:from] + strings.Repeat(" ", to-from) + text[to:]
		j.isPackage = true
		err = j.noteImports(name, head.Imports)
	}
	j.parts = append(j.parts, cell.Part{Name: name, Offset: j.text.Len()})
	j.text.WriteString(text + "\n")
	return err
}

// noteImports refuses two meanings of one name, since a cell has one set of imports.
func (j *joined) noteImports(file string, imports []*ast.ImportSpec) error {
	if j.imported == nil {
		j.imported = map[string][2]string{}
	}
	for _, spec := range imports {
		path, _ := strconv.Unquote(spec.Path.Value)
		name := cmp.Or(spec.Name, ast.NewIdent(library.Name(path))).Name
		if other, taken := j.imported[name]; taken && other[0] != path && name != "_" && name != "." {
			return fmt.Errorf("%s is %s in %s but %s in %s: give one another name, or import the folder as a package", name, other[0], other[1], path, file)
		}
		j.imported[name] = [2]string{path, file}
	}
	return nil
}

// readSource stops just past the size that the parser refuses.
func readSource(path string) (string, error) {
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return "", fmt.Errorf("%s is not a file", path)
	}
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer file.Close()
	code, err := io.ReadAll(io.LimitReader(transform.NewReader(file, unicode.BOMOverride(transform.Nop)), cell.MaxSize+1))
	return string(code), err
}
