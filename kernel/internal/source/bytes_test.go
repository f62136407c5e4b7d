package source

import (
	"fmt"
	"go/ast"
	"go/parser"
	"strconv"
	"strings"
	"testing"
)

func TestLongBytesBecomeAString(t *testing.T) {
	var elements, want strings.Builder
	for i := range 2 * longBytes {
		fmt.Fprintf(&elements, "%#02x, // }\n", byte(i))
		want.WriteByte(byte(i))
	}
	literal := "= []byte{\n" + elements.String() + "}"
	text := compact(literal)
	parsed, err := parser.ParseExpr(text[1:])
	if err != nil || len(text) != len(literal) {
		t.Fatal(err, len(text), len(literal))
	}
	if got, _ := strconv.Unquote(parsed.(*ast.SliceExpr).X.(*ast.CallExpr).Args[0].(*ast.BasicLit).Value); got != want.String() {
		t.Errorf("got %q", got)
	}
	for _, kept := range []string{"`" + literal + "`", strings.Replace(literal, "0x09,", "9 + 1,", 1), strings.Replace(literal, "0x09,", "5000: 1,", 1), strings.Replace(literal, "0x09,", "256,", 1)} {
		if compact(kept) != kept {
			t.Errorf("changed %.90q", kept)
		}
	}
}

func FuzzCompact(f *testing.F) {
	f.Add("x = []byte{", "}[0]")
	f.Add("/* = []byte{", "} */")
	f.Fuzz(func(t *testing.T, before, after string) {
		text := "func() {" + before + strings.Repeat("0x01, ", longBytes) + after + "}"
		_, wasWrong := parser.ParseExpr(text)
		_, isWrong := parser.ParseExpr(compact(text))
		if len(compact(text)) != len(text) || wasWrong == nil && isWrong != nil {
			t.Errorf("%q ... %q: %v", before, after, isWrong)
		}
	})
}
