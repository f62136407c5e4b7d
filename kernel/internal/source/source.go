// Package source holds a package that is run from its Go files, as those of modules are.
//
// Only its declarations are checked when it is imported. A function's body is checked when the function
// is first called, so a large package costs little more than parsing it, and keeps little more than its text.
package source

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"go/version"
	"path/filepath"
	"runtime"
	"strings"
	"sync"

	"example.com/lib3d-kernel/kernel/internal/cell"
)

// GoVersion is the release of the language that cells and packages may use.
const GoVersion = "go1.26"

// An Outline says what a package consists of.
type Outline struct {
	Path      string
	Files     []File
	GoVersion string // its module's, as in "go1.22"
	// Embedded has the content of the files that its go:embed lines name, by their paths from its folder.
	Embedded map[string][]byte
	// Lacking names the standard packages that it imports and the kernel has not got, or not in full.
	Lacking []string
	// Thorough has every function checked at once, as suits a package that is still being written.
	Thorough bool
}

// A File is the path and text of a Go file.
type File struct{ Path, Text string }

// A Package has been parsed, and its declarations are right. Its methods are for one goroutine at a time.
type Package struct {
	Types   *types.Package
	Sources []*cell.Source
	FileSet *token.FileSet
	// Initializers give the variables their values and run the init functions, when called in this order.
	Initializers []*Function
	// AsksForCallers is set if it may use runtime.Caller or Callers.
	AsksForCallers bool
	// Embeds has the content of each variable with a go:embed line: a string, []byte or fstest.MapFS.
	Embeds map[*types.Var]any

	files     []*ast.File
	info      *types.Info // of the declarations, and later of the generic functions' bodies
	functions map[*types.Func]declaration
	generics  sync.Once
	isGeneric bool
	lacking   []string
}

type declaration struct {
	*ast.FuncDecl
	file *ast.File
}

// Load parses a package and checks its declarations.
func Load(outline Outline, importer types.Importer) (*Package, cell.Problems) {
	p := &Package{FileSet: token.NewFileSet(), info: NewInfo(), functions: map[*types.Func]declaration{}, lacking: outline.Lacking}
	if problems := p.parse(outline); problems != nil {
		return nil, problems
	}
	if problems := p.refuseBodiless(outline.Path); problems != nil {
		return nil, problems
	}
	if problems := p.check(outline, importer); problems != nil {
		return nil, problems
	}
	p.index()
	if problems := p.embed(outline.Embedded); problems != nil {
		return nil, problems
	}
	return p, p.orderInitializers()
}

func (p *Package) parse(outline Outline) (problems cell.Problems) {
	p.Sources, p.files = make([]*cell.Source, len(outline.Files)), make([]*ast.File, len(outline.Files))
	found := make([]cell.Problems, len(outline.Files))
	var group sync.WaitGroup
	for i, file := range outline.Files {
		group.Go(func() {
			text := compact(file.Text)
			if !outline.Thorough {
				text = hollow(text)
			}
			p.Sources[i], p.files[i], found[i] = cell.ParseFile(cell.Part{Name: outline.Path + "/" + filepath.Base(file.Path), Path: file.Path}, text, outline.Embedded != nil)
			if len(file.Text) <= cell.MaxSize {
				p.Sources[i].Text = file.Text // whose lines are those that the user sees
			}
		})
	}
	group.Wait()
	for i, source := range p.Sources {
		p.FileSet.AddExistingFiles(source.File)
		p.AsksForCallers = p.AsksForCallers || strings.Contains(source.Text, "runtime.Caller")
		problems = append(problems, found[i]...)
	}
	return problems
}

func (p *Package) refuseBodiless(path string) cell.Problems {
	for _, file := range p.files {
		for _, decl := range file.Decls {
			if function, ok := decl.(*ast.FuncDecl); ok && function.Body == nil {
				message := fmt.Sprintf("package %s cannot be used in a cell: %s is in assembly or in another package's private code, and has no twin in Go", path, function.Name)
				return cell.Problems{{Place: p.Place(function.Name.Pos()), Message: message}}
			}
		}
	}
	return nil
}

func (p *Package) check(outline Outline, importer types.Importer) (problems cell.Problems) {
	const most = 10
	config := types.Config{GoVersion: outline.GoVersion, Importer: importer, Sizes: types.SizesFor("gc", runtime.GOARCH)}
	if version.Compare(config.GoVersion, GoVersion) > 0 {
		config.GoVersion = GoVersion
	}
	config.Error = func(err error) {
		if len(problems) < most {
			problems = append(problems, p.problem(err))
		}
	}
	if outline.Thorough {
		_, _ = config.Check(outline.Path, p.FileSet, p.files, nil) // config.Error sees every error
	}
	if problems == nil {
		config.IgnoreFuncBodies = true
		p.Types, _ = config.Check(outline.Path, p.FileSet, p.files, &types.Info{Defs: p.info.Defs, FileVersions: p.info.FileVersions})
	}
	return problems
}

func (p *Package) index() {
	for _, file := range p.files {
		for _, decl := range file.Decls {
			if function, ok := decl.(*ast.FuncDecl); ok {
				object := p.info.Defs[function.Name].(*types.Func)
				p.functions[object] = declaration{function, file}
				if isGeneric(object) {
					p.isGeneric = true
				} else {
					function.Body.List = nil // see withBody
				}
			}
		}
	}
}

func isGeneric(f *types.Func) bool {
	return f.Signature().TypeParams().Len()+f.Signature().RecvTypeParams().Len() > 0
}

func (p *Package) problem(err error) cell.Problem {
	problem := err.(types.Error)
	return cell.Problem{Place: p.Place(problem.Pos), Message: problem.Msg, Hint: p.hintAt(problem.Pos)}
}

// hintAt explains a missing member of a standard package, which Go itself has.
func (p *Package) hintAt(pos token.Pos) string {
	place := p.Place(pos)
	if place.Source == nil {
		return ""
	}
	_, _, before := place.Line()
	for _, name := range p.lacking {
		if strings.HasSuffix(before, name+".") {
			return "the kernel has only the portable part of the standard library, and of golang.org/x/sys/unix only errors, signals and terminal calls"
		}
	}
	return ""
}

// Place finds a position in the file that it belongs to.
func (p *Package) Place(pos token.Pos) cell.Place { return cell.PlaceIn(p.Sources, pos) }

// NewInfo returns an Info that records everything the SSA builder needs.
func NewInfo() *types.Info {
	return &types.Info{
		Types:        map[ast.Expr]types.TypeAndValue{},
		Defs:         map[*ast.Ident]types.Object{},
		Uses:         map[*ast.Ident]types.Object{},
		Implicits:    map[ast.Node]types.Object{},
		Instances:    map[*ast.Ident]types.Instance{},
		Scopes:       map[ast.Node]*types.Scope{},
		Selections:   map[*ast.SelectorExpr]*types.Selection{},
		FileVersions: map[*ast.File]string{},
	}
}
