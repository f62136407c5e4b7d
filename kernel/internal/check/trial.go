package check

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"maps"
	"runtime"
	"slices"
	"strings"

	"example.com/lib3d-kernel/kernel/internal/cell"
	"example.com/lib3d-kernel/kernel/internal/identity"
	"example.com/lib3d-kernel/kernel/internal/library"
	"example.com/lib3d-kernel/kernel/internal/source"
)

// The functions that a checked cell calls, and the one that holds its statements.
const (
	Body        = hidden + "cell"
	Show        = hidden + "show"        // takes the last expression's values
	ShowCall    = hidden + "showCall"    // the same, where the last value is a call's error
	ShowFailure = hidden + "showFailure" // takes a count and an error, of which only the error is worth showing
	Defined     = hidden + "defined"     // takes the number of definitions that have now run
	Zero        = hidden + "zero"        // takes a pointer to a variable
)

var hooks, _ = parser.ParseFile(token.NewFileSet(), "",
	fmt.Sprintf("package main; func %s(...any); func %s(...any); func %s(...any); func %s(int); func %s(any)", Show, ShowCall, ShowFailure, Defined, Zero), parser.SkipObjectResolution)

// A trial is one run of the type checker over a cell and some of the notebook.
type trial struct {
	*draft
	body       []ast.Stmt
	withBodies bool                  // check the bodies of the cell's own functions
	stale      map[*Declaration]bool // earlier declarations that must be compiled again
	extra      nameSet               // names to include though nothing mentions them

	// An earlier declaration that no longer compiles loses its body, or failing that is left out.
	broken  map[*Declaration]string
	leftOut map[*Declaration]bool
	// frozen has the variables whose types have been redefined. They keep the old ones.
	frozen map[*Declaration]bool

	included []*Declaration
	errors   []types.Error // the cell's own
	Checked
}

// Checked is type-checked syntax.
type Checked struct {
	Package *types.Package
	Files   []*ast.File
	Info    *types.Info
	FileSet *token.FileSet
	Keys    *identity.Keys
	// Statements is the body of the function that holds the cell's statements.
	Statements *ast.BlockStmt

	sources []*cell.Source
}

// Place finds a position in the cell or the module's file that it belongs to.
func (c *Checked) Place(pos token.Pos) cell.Place {
	if place := cell.PlaceIn(c.sources, pos); place.Source != nil {
		return place
	}
	return library.Place(pos)
}

// run checks until the earlier declarations give no more trouble.
func (t *trial) run() *trial {
	t.broken, t.leftOut, t.frozen = map[*Declaration]string{}, map[*Declaration]bool{}, map[*Declaration]bool{}
	for settled := false; !settled; {
		t.gather()
		elsewhere := t.check()
		settled = !t.setAsideBroken(elsewhere) && !t.freezeRetyped()
	}
	return t
}

// gather finds the earlier declarations that the cell and the stale ones need.
func (t *trial) gather() {
	seen := map[*Declaration]bool{nil: true}
	for _, own := range t.own {
		seen[own] = true
	}
	t.included = nil
	var need func(names nameSet)
	include := func(d *Declaration) {
		if seen[d] || t.leftOut[d] || d.importPath != "" {
			return
		}
		seen[d] = true
		t.included = append(t.included, d)
		if t.stale[d] {
			need(d.uses)
		} else {
			need(d.headerUses)
		}
	}
	need = func(names nameSet) {
		for name := range names {
			for _, d := range append(t.methodsOf(name), t.lookup(name)) {
				include(d)
			}
		}
	}
	need(t.extra)
	need(mentions(&ast.BlockStmt{List: t.body}))
	for _, own := range t.own {
		need(own.uses)
	}
	for d := range t.stale {
		include(d)
	}
	slices.SortFunc(t.included, func(a, b *Declaration) int {
		return cmp.Or(a.Source.File.Base()-b.Source.File.Base(), strings.Compare(a.keys[0], b.keys[0]))
	})
}

// check returns the errors that lie outside the cell.
func (t *trial) check() (elsewhere []types.Error) {
	t.errors = nil
	t.Checked = Checked{
		Package: types.NewPackage(identity.NotebookPath, "main"), Info: source.NewInfo(), FileSet: token.NewFileSet(),
		Keys: new(identity.Keys), sources: []*cell.Source{t.syntax.Source},
	}
	t.Files = []*ast.File{newFile(hooks.Decls...), t.cellFile()}
	for _, d := range t.included {
		t.Files = append(t.Files, t.earlierFile(d))
		if !slices.Contains(t.sources, d.Source) {
			t.sources = append(t.sources, d.Source)
		}
	}
	for _, object := range t.given {
		t.Package.Scope().Insert(inPackage(t.Package, object))
	}
	for _, source := range t.sources {
		t.FileSet.AddExistingFiles(source.File)
	}
	continuing := false
	config := types.Config{GoVersion: source.GoVersion, Importer: library.Importer, Sizes: types.SizesFor("gc", runtime.GOARCH), Error: func(err error) {
		switch problem := err.(types.Error); {
		case strings.HasPrefix(problem.Msg, "\t"):
			if continuing {
				t.errors[len(t.errors)-1].Msg += "\n" + problem.Msg + t.where(problem.Pos)
			}
		case harmless(problem):
			continuing = false
		case t.syntax.Source.Contains(problem.Pos):
			t.errors, continuing = append(t.errors, problem), true
		default:
			elsewhere, continuing = append(elsewhere, problem), false
		}
	}}
	_ = types.NewChecker(&config, t.FileSet, t.Package, t.Info).Files(t.Files) // config.Error has seen every error
	return elsewhere
}

func (t *trial) where(pos token.Pos) string {
	if place := t.Place(pos); place.Source != nil {
		return " at " + place.String()
	}
	return ""
}

// harmless recognises what a notebook allows, and what comes from the way its files are put together.
func harmless(problem types.Error) bool {
	if strings.Contains(problem.Msg, "already declared through") {
		return true
	}
	return problem.Soft && slices.ContainsFunc([]string{"and not used", "missing function body", "must have a body"}, func(words string) bool {
		return strings.Contains(problem.Msg, words)
	})
}

func (t *trial) cellFile() *ast.File {
	source := t.syntax.Source
	t.Statements = &ast.BlockStmt{Lbrace: source.Pos(-1), List: t.body, Rbrace: source.Pos(len(source.Text) + 1)}
	file := newFile(t.imports.declaration(nil))
	for _, own := range t.own {
		if function, ok := own.Node.(*ast.FuncDecl); ok && !t.withBodies {
			file.Decls = append(file.Decls, withoutBody(function))
		} else {
			file.Decls = append(file.Decls, own.Node)
		}
	}
	signature := &ast.FuncType{Func: source.Pos(-2), Params: &ast.FieldList{}}
	file.Decls = append(file.Decls, &ast.FuncDecl{Name: ast.NewIdent(Body), Type: signature, Body: t.Statements})
	return file
}

func (t *trial) earlierFile(d *Declaration) *ast.File {
	node := d.Node
	switch decl := node.(type) {
	case nil:
		return t.variableFile(d)
	case *ast.FuncDecl:
		if !isGeneric(decl) && (!t.stale[d] || t.broken[d] != "") {
			node = withoutBody(decl)
		}
	case *ast.GenDecl:
		if decl.Tok == token.CONST {
			node = t.withoutRedefined(d, decl)
		}
	}
	return newFile(d.imports.declaration(mentions(node)), node)
}

// withoutRedefined blanks the constants of a group that have since got another meaning.
func (t *trial) withoutRedefined(d *Declaration, group *ast.GenDecl) *ast.GenDecl {
	rest := *group
	rest.Specs = nil
	for _, spec := range group.Specs {
		spec := *spec.(*ast.ValueSpec)
		spec.Names = slices.Clone(spec.Names)
		for i, name := range spec.Names {
			if t.lookup(name.Name) != d {
				spec.Names[i] = &ast.Ident{Name: "_", NamePos: name.Pos()}
			}
		}
		rest.Specs = append(rest.Specs, &spec)
	}
	return &rest
}

func newFile(decls ...ast.Decl) *ast.File {
	return &ast.File{Name: ast.NewIdent("main"), Decls: decls}
}

func (t *trial) setAsideBroken(errors []types.Error) (changed bool) {
	already := maps.Clone(t.broken)
	for _, problem := range errors {
		for _, d := range t.included {
			if d.Node == nil || problem.Pos < d.Node.Pos() || problem.Pos > d.Node.End() {
				continue
			}
			function, ok := d.Node.(*ast.FuncDecl)
			if !ok || isGeneric(function) || problem.Pos < function.Body.Pos() || already[d] != "" {
				t.leftOut[d] = true
			}
			if t.broken[d] == "" {
				t.broken[d] = Visible(fmt.Sprintf("%s no longer compiles%s: %s", d.keys[0], t.where(problem.Pos), problem.Msg))
			}
			changed = true
		}
	}
	return changed
}

func (t *trial) freezeRetyped() (changed bool) {
	for _, d := range t.included {
		if d.variableType != nil && !t.frozen[d] && t.Keys.Of(t.Package.Scope().Lookup(d.keys[0]).Type()) != t.Keys.Of(d.variableType) {
			t.frozen[d], changed = true, true
		}
	}
	return changed
}

// Visible removes the kernel's marks from the names in a text.
func Visible(text string) string { return strings.ReplaceAll(text, hidden, "") }
