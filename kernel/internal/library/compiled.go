package library

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"reflect"
	"strconv"
	"strings"
)

// matchCompiled fills into a stub what depends on the system and on the Go release that built the kernel.
func (p *Package) matchCompiled(stub *ast.File) {
	for _, decl := range stub.Decls {
		decl, ok := decl.(*ast.GenDecl)
		if !ok {
			continue
		}
		switch spec := decl.Specs[0].(type) {
		case *ast.ValueSpec:
			if decl.Tok == token.CONST {
				setConstant(spec, p.Symbol(spec.Names[0].Name))
			}
		case *ast.TypeSpec:
			if structure, ok := spec.Type.(*ast.StructType); ok && !spec.Assign.IsValid() {
				setLayout(structure, p.Type(spec.Name.Name))
			}
		}
	}
}

// setConstant gives a constant such as os.PathSeparator the value that it has here.
func setConstant(spec *ast.ValueSpec, value reflect.Value) {
	switch value.Kind() {
	case reflect.String:
		spec.Values[0] = &ast.BasicLit{Kind: token.STRING, Value: strconv.Quote(value.String())}
	case reflect.Int32:
		spec.Values[0] = &ast.BasicLit{Kind: token.CHAR, Value: strconv.QuoteRune(rune(value.Int()))}
	case reflect.Int:
		spec.Values[0] = &ast.BasicLit{Kind: token.INT, Value: strconv.FormatInt(value.Int(), 10)}
	}
}

// setLayout adds the fields that a stub leaves out, since cells and compiled code share memory.
func setLayout(structure *ast.StructType, compiled reflect.Type) {
	public := map[string]*ast.Field{}
	for _, field := range structure.Fields.List {
		if len(field.Names) > 0 {
			public[field.Names[0].Name] = field
		} else {
			embedded := types.ExprString(field.Type)
			public[embedded[strings.LastIndexAny(embedded, "*.")+1:]] = field
		}
	}
	structure.Fields.List = make([]*ast.Field, compiled.NumField())
	for i := range structure.Fields.List {
		field := public[compiled.Field(i).Name]
		if field == nil {
			erased, _ := parser.ParseExpr(erase(compiled.Field(i).Type))
			field = &ast.Field{Names: []*ast.Ident{ast.NewIdent(fmt.Sprint("private", i))}, Type: erased}
		}
		structure.Fields.List[i] = field
	}
}

// erase spells a plain type with the same layout as t, which can be compared if t can.
func erase(t reflect.Type) string {
	switch t.Kind() {
	case reflect.Pointer, reflect.UnsafePointer, reflect.Chan:
		return "*byte"
	case reflect.Map, reflect.Func:
		return "func()"
	case reflect.Slice:
		return "[]byte"
	case reflect.Interface:
		return "any"
	case reflect.Array:
		return fmt.Sprintf("[%d]%s", t.Len(), erase(t.Elem()))
	case reflect.Struct:
		var fields []string
		for field := range t.Fields() {
			fields = append(fields, "_ "+erase(field.Type))
		}
		return "struct{" + strings.Join(fields, "; ") + "}"
	}
	return t.Kind().String()
}
