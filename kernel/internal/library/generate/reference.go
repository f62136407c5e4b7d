package main

import (
	"bytes"
	"fmt"
	"go/ast"
	"go/doc"
	"go/doc/comment"
	"go/format"
	"go/parser"
	"go/token"
	"path"
	"slices"
	"strings"

	"golang.org/x/tools/go/packages"
)

// referenceFolder is where the manual keeps its reference, from the library's folder.
const referenceFolder = "../../../docs/reference/"

// referenceFiles returns a page for each of the product's packages, from the doc comments that a notebook shows too.
func referenceFiles() (map[string][]byte, error) {
	loaded, err := packages.Load(&packages.Config{Mode: packages.NeedName | packages.NeedFiles}, productPackages...)
	if err != nil {
		return nil, err
	}
	pages := map[string][]byte{}
	for _, p := range loaded {
		page := &referencePage{files: token.NewFileSet()}
		var syntax []*ast.File
		for _, name := range p.GoFiles {
			file, err := parser.ParseFile(page.files, name, nil, parser.ParseComments)
			if err != nil {
				return nil, err
			}
			syntax = append(syntax, file)
		}
		page.docs, err = doc.NewFromFiles(page.files, syntax, p.PkgPath)
		if err != nil {
			return nil, err
		}
		page.write()
		pages[referenceFolder+p.Name+".md"] = page.Bytes()
	}
	return pages, nil
}

// A referencePage is one package's public names in Markdown.
type referencePage struct {
	bytes.Buffer
	files *token.FileSet
	docs  *doc.Package
}

func (p *referencePage) write() {
	fmt.Fprintf(p, "<!-- Generated from the doc comments by go generate ./kernel/internal/library. -->\n\n# %s\n\n", p.docs.Name)
	p.prose(p.docs.Doc)
	functions := slices.Clone(p.docs.Funcs)
	values := slices.Concat(p.docs.Consts, p.docs.Vars)
	for _, t := range p.docs.Types {
		functions = append(functions, t.Funcs...)
		values = slices.Concat(values, t.Consts, t.Vars)
	}
	slices.SortFunc(functions, func(a, b *doc.Func) int { return strings.Compare(a.Name, b.Name) })
	if len(functions) > 0 {
		p.WriteString("## Functions\n\n")
		p.functions("", functions)
	}
	for _, t := range p.docs.Types {
		fmt.Fprintf(p, "## %s\n\n", t.Name)
		p.declaration(t.Decl, t.Doc)
		p.functions(t.Name+".", t.Methods)
	}
	if len(values) > 0 {
		p.WriteString("## Constants and variables\n\n")
	}
	for _, v := range values {
		p.declaration(v.Decl, v.Doc)
	}
}

// functions writes a line of links, and then each function under its heading.
func (p *referencePage) functions(prefix string, functions []*doc.Func) {
	const worthAnIndex = 8
	if len(functions) >= worthAnIndex {
		var links []string
		for _, f := range functions {
			links = append(links, fmt.Sprintf("[%s](%s)", f.Name, anchor(prefix+f.Name)))
		}
		p.WriteString(strings.Join(links, " · ") + "\n\n")
	}
	for _, f := range functions {
		fmt.Fprintf(p, "### %s%s\n\n", prefix, f.Name)
		p.declaration(f.Decl, f.Doc)
	}
}

func anchor(heading string) string {
	return "#" + strings.ToLower(strings.ReplaceAll(heading, ".", ""))
}

func (p *referencePage) declaration(decl ast.Decl, text string) {
	var source bytes.Buffer
	if err := format.Node(&source, p.files, decl); err != nil {
		panic(err) // it was parsed, so it can be printed
	}
	const hidden = " {\n\t// contains filtered or unexported fields\n}"
	fmt.Fprintf(p, "```\n%s\n```\n\n", strings.TrimSuffix(source.String(), hidden))
	p.prose(text)
}

func (p *referencePage) prose(text string) {
	printer := p.docs.Printer()
	printer.HeadingID = func(*comment.Heading) string { return "" }
	printer.DocLinkURL = func(link *comment.DocLink) string {
		switch {
		case link.ImportPath == "":
			return anchor(link.Recv + link.Name)
		case slices.Contains(productPackages, link.ImportPath):
			return path.Base(link.ImportPath) + ".md" + anchor(link.Recv+link.Name)
		}
		return link.DefaultURL("https://pkg.go.dev")
	}
	if markdown := printer.Markdown(p.docs.Parser().Parse(text)); len(markdown) > 0 {
		p.Write(markdown)
		p.WriteString("\n")
	}
}
