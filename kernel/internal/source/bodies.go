package source

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strconv"

	"example.com/lib3d-kernel/kernel/internal/cell"
	"example.com/lib3d-kernel/kernel/internal/order"
)

// go/types cannot be asked for one function's body, but it checks the body of a function literal. So a
// function is checked as a literal with the same parameters, in the scope of the declaration.

// A Function is one checked function, alone in a file.
type Function struct {
	Name      string
	Signature *types.Signature
	Decl      *ast.FuncDecl
	File      *ast.File
	Info      *types.Info
}

// Function checks the body of a function or method that is not generic.
func (p *Package) Function(object *types.Func) (*Function, cell.Problems) {
	info := NewInfo()
	decl, err := p.withBody(object, info)
	if err != nil {
		return nil, cell.Problems{p.problem(err)}
	}
	return p.alone(decl, object.Signature(), info), nil
}

// withBody returns a copy of a function's declaration that has its statements, and checks them.
func (p *Package) withBody(object *types.Func, info *types.Info) (_ declaration, err error) {
	decl := p.functions[object]
	whole := *decl.FuncDecl
	whole.Body, err = p.Place(decl.Pos()).Source.ParseAgain(decl.Body)
	if err == nil {
		err = p.checkBody(&whole, info)
	}
	return declaration{&whole, decl.file}, err
}

// Length returns how many bytes a function's body has.
func (p *Package) Length(object *types.Func) int {
	body := p.functions[object].Body
	return int(body.End() - body.Pos())
}

func (p *Package) alone(decl declaration, signature *types.Signature, info *types.Info) *Function {
	file := &ast.File{Name: decl.file.Name, Decls: []ast.Decl{decl.FuncDecl}}
	info.FileVersions[file] = p.info.FileVersions[decl.file] // it decides what a loop's variable is
	return &Function{Name: decl.Name.Name, Signature: signature, Decl: decl.FuncDecl, File: file, Info: info}
}

func (p *Package) checkBody(decl *ast.FuncDecl, info *types.Info) error {
	parameters := slices.Clone(decl.Type.Params.List)
	if len(parameters) > 0 && parameters[0].Names == nil {
		parameters = nil
	}
	if decl.Recv != nil && decl.Recv.List[0].Names != nil && !hasBlank(decl.Recv.List[0].Type) {
		parameters = slices.Insert(parameters, 0, decl.Recv.List[0])
	}
	signature := &ast.FuncType{Func: decl.Pos(), Params: &ast.FieldList{List: parameters, Closing: decl.Type.Params.Closing}, Results: decl.Type.Results}
	// At the parenthesis the type parameters are in scope, and the others not yet.
	return types.CheckExpr(p.FileSet, p.Types, decl.Type.Params.Opening, &ast.FuncLit{Type: signature, Body: decl.Body}, info)
}

// hasBlank recognises a receiver such as List[_], which no parameter can have as its type.
func hasBlank(receiver ast.Expr) bool {
	for node := range ast.Preorder(receiver) {
		if ident, ok := node.(*ast.Ident); ok && ident.Name == "_" {
			return true
		}
	}
	return false
}

// Generics returns the syntax from which the package's generic functions are instantiated, or nil if it has none.
func (p *Package) Generics() ([]*ast.File, *types.Info) {
	if !p.isGeneric {
		return nil, nil
	}
	p.generics.Do(func() {
		checked := new(ast.File)
		for object, decl := range p.functions {
			if isGeneric(object) {
				p.checkGeneric(decl.FuncDecl)
				checked.Decls = append(checked.Decls, decl.FuncDecl)
			}
		}
		checked.Name = p.files[0].Name
		order.CallsFirst([]*ast.File{checked}, p.info)
	})
	return p.files, p.info
}

// checkGeneric gives a function that cannot be compiled a body that says why.
func (p *Package) checkGeneric(decl *ast.FuncDecl) {
	err := p.checkBody(decl, p.info)
	if err == nil {
		return
	}
	why := &ast.BasicLit{Kind: token.STRING, Value: strconv.Quote(Unusable(decl.Name.Name, p.problem(err)))}
	raise := &ast.CallExpr{Fun: &ast.Ident{Name: "panic", NamePos: decl.Body.Lbrace}, Lparen: decl.Body.Lbrace, Args: []ast.Expr{why}}
	decl.Body.List = []ast.Stmt{&ast.ExprStmt{X: raise}}
	_ = p.checkBody(decl, p.info) // nothing is left to be wrong
}

// Unusable words the problem that keeps a function from running.
func Unusable(function string, problem cell.Problem) string {
	text := function + " cannot run in a cell: " + problem.Message
	if problem.Place.Source != nil {
		text += " (" + problem.Place.String() + ")"
	}
	if problem.Hint != "" {
		text += "; " + problem.Hint
	}
	return text
}
