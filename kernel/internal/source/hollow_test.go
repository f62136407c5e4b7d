package source

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// The parser says which bodies there are to blank.
func TestHollowBlanksJustThePlainBodies(t *testing.T) {
	texts := []string{`package p
var f = func() int { return 1 }
var (g func(); h = 1; )
func a() struct{ x int } { _ = "}"; return struct{ x int }{'{'} }
func (r *T) b(s []int) interface{ m() } { /* } */ return nil }
func c() [len([1]int{})]func() { panic(0) }; func bodiless()
func d[E any](e E) E { return e }
func (l List[E]) e() { _ = l }
func (T) last() (x map[int]int) { return }`}
	paths, _ := filepath.Glob("../*/*.go")
	for _, path := range paths {
		text, _ := os.ReadFile(path)
		texts = append(texts, string(text))
	}
	for _, text := range texts {
		file, err := parser.ParseFile(token.NewFileSet(), "", text, 0)
		if err != nil {
			t.Fatal(err)
		}
		want := []byte(text)
		for _, decl := range file.Decls {
			if f, ok := decl.(*ast.FuncDecl); ok && f.Body != nil && f.Type.TypeParams == nil && !hasGenericReceiver(f) {
				blank(want[f.Body.Lbrace : f.Body.Rbrace-1])
			}
		}
		if got := hollow(text); got != string(want) {
			t.Errorf("got\n%.2000s\nwant\n%.2000s", got, want)
		}
	}
}

func hasGenericReceiver(f *ast.FuncDecl) bool {
	return f.Recv != nil && strings.Contains(types.ExprString(f.Recv.List[0].Type), "[")
}
