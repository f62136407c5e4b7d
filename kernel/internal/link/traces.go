package link

import (
	"fmt"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"example.com/lib3d-kernel/kernel/internal/cell"
	"example.com/lib3d-kernel/kernel/internal/check"
	"example.com/lib3d-kernel/kernel/internal/flow"
	"example.com/lib3d-kernel/kernel/internal/rt"
)

// Name is what a trace calls a function. A cell's statements have no name.
func (l *Linker) Name(f *ssa.Function) string {
	switch {
	case f.Parent() != nil && f.Synthetic != "": // the body of a range over a function
		return l.Name(f.Parent())
	case f.Parent() != nil && l.Name(f.Parent()) == "":
		return "a function literal"
	case f.Parent() != nil:
		return "a function literal in " + l.Name(f.Parent())
	case f.Object() == nil || f.Name() == check.Body:
		return ""
	case f.Signature.Recv() != nil:
		receiver := types.TypeString(f.Signature.Recv().Type(), func(*types.Package) string { return "" })
		if receiver[0] == '*' {
			receiver = "(" + receiver + ")"
		}
		return receiver + "." + f.Object().Name()
	}
	return check.Visible(f.Object().Name())
}

// symbol names a function as the compiler would: example.com/shapes.(*Square).Area.func1.
func symbol(f *ssa.Function) string {
	if outer := f.Parent(); outer != nil {
		literal := ".func"
		if outer.Parent() != nil {
			literal = "."
		}
		return fmt.Sprint(symbol(outer), literal, 1+slices.Index(outer.AnonFuncs, f))
	}
	if f.Object() == nil || f.Name() == check.Body {
		return "main.main"
	}
	name, generic := check.Visible(f.Object().Name()), ""
	if len(f.TypeArgs()) > 0 {
		generic = "[...]"
	}
	if receiver := f.Signature.Recv(); receiver != nil {
		owner, _, _ := strings.Cut(types.TypeString(receiver.Type(), func(*types.Package) string { return "" }), "[")
		owner += generic
		if strings.HasPrefix(owner, "*") {
			owner = "(" + owner + ")"
		}
		name, generic = owner+"."+name, ""
	}
	if f.Object().Pkg() == nil { // error's method
		return name
	}
	return f.Object().Pkg().Path() + "." + name + generic
}

// Describe returns what the runtime must know of f.
func (l *Linker) Describe(f *ssa.Function) *rt.Function {
	described := &rt.Function{Name: l.Name(f), Symbol: symbol(f), Wrapper: flow.IsWrapper(f)}
	if f.Syntax() != nil && f.Name() != check.Body {
		for _, binding := range l.Unit.ReliesOn(f.Syntax()) {
			described.Guards = append(described.Guards, guard{binding, l.Unit.Place(f.Pos())})
		}
	}
	return described
}

type guard struct {
	binding  *check.Binding
	function cell.Place
}

func (g guard) Outdated() error {
	if count, replaced := g.binding.ReplacedIn(); replaced {
		return fmt.Errorf("this value of the function at %v was made before cell %d changed %s: run the code that made it again", g.function, count, g.binding.Name)
	}
	return nil
}

// origin is a call as a trace would show it.
func (l *Linker) origin(call *ssa.Call) rt.TracedCall {
	return rt.TracedCall{Function: l.Name(call.Parent()), Place: l.Unit.Place(call.Pos())}
}
