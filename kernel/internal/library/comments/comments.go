// Package comments finds the doc comments of declarations.
package comments

import "go/ast"

// Index maps "Name", "Type.Method" and "Type.Field" to doc comments. The package's own is under "".
func Index(files ...*ast.File) map[string]string {
	docs := index{}
	for _, file := range files {
		docs.add("", file.Doc)
		for _, decl := range file.Decls {
			switch decl := decl.(type) {
			case *ast.FuncDecl:
				docs.add(FuncName(decl), decl.Doc)
			case *ast.GenDecl:
				docs.addSpecs(decl)
			}
		}
	}
	return docs
}

// FuncName is "Name" for a function and "Type.Name" for a method.
func FuncName(decl *ast.FuncDecl) string {
	if decl.Recv == nil || len(decl.Recv.List) == 0 {
		return decl.Name.Name
	}
	for node := range ast.Preorder(decl.Recv.List[0].Type) {
		if base, ok := node.(*ast.Ident); ok {
			return base.Name + "." + decl.Name.Name
		}
	}
	return "." + decl.Name.Name
}

type index map[string]string

// add takes the first of the candidates that has any text.
func (docs index) add(key string, candidates ...*ast.CommentGroup) {
	for _, comment := range candidates {
		if text := comment.Text(); text != "" {
			docs[key] = text
			return
		}
	}
}

func (docs index) addSpecs(decl *ast.GenDecl) {
	for _, spec := range decl.Specs {
		switch spec := spec.(type) {
		case *ast.ValueSpec:
			for _, name := range spec.Names {
				docs.addValue(name.Name, spec, decl.Doc)
			}
		case *ast.TypeSpec:
			docs.add(spec.Name.Name, spec.Doc, decl.Doc, spec.Comment)
			switch t := spec.Type.(type) {
			case *ast.StructType:
				docs.addMembers(spec.Name.Name, t.Fields)
			case *ast.InterfaceType:
				docs.addMembers(spec.Name.Name, t.Methods)
			}
		}
	}
}

// addValue puts a group's comment before a remark at the end of a line, which seldom stands alone: math.Pi's is a link.
func (docs index) addValue(name string, spec *ast.ValueSpec, group *ast.CommentGroup) {
	docs.add(name, spec.Doc, group, spec.Comment)
	if spec.Doc == nil && group != nil && spec.Comment != nil {
		docs[name] += "\n" + spec.Comment.Text()
	}
}

func (docs index) addMembers(owner string, members *ast.FieldList) {
	for _, member := range members.List {
		for _, name := range member.Names {
			docs.add(owner+"."+name.Name, member.Doc, member.Comment)
		}
	}
}
