package accelerate

import (
	"go/token"
	"slices"
	"weak"

	"golang.org/x/tools/go/ssa"

	"example.com/lib3d-kernel/kernel/internal/link"
	"example.com/lib3d-kernel/lib3d/numeric/vm"
)

// A boundVariable is how a literal's values hold what they capture, which new code must keep to.
type boundVariable struct {
	declared token.Pos
	byValue  bool
}

// noteLiteral lets the linker replace a literal's code, when a debugger comes or goes.
func (c *Compiler) noteLiteral(fn *ssa.Function, code *vm.Function) {
	code.Owner().(*owner).origin = c.linker.NoteLiteral(fn, func() link.Replacer {
		var bound []boundVariable
		for i, capture := range c.captures(fn) {
			bound = append(bound, boundVariable{fn.FreeVars[i].Pos(), capture.byValue})
		}
		return replacer(weak.Make(code), bound, c.Translator)
	})
}

func replacer(old weak.Pointer[vm.Function], bound []boundVariable, translator *vm.Translator) link.Replacer {
	return func(l *link.Linker, fn *ssa.Function) bool {
		code := old.Value()
		if code == nil || !code.IsUsable() || !reorderCaptures(fn, bound) {
			return false
		}
		c := New(l) // so that nothing else has the new code
		c.Translator = translator
		for i, free := range fn.FreeVars {
			c.captured[fn] = append(c.captured[fn], c.captureOf(free, bound[i].byValue))
		}
		compiled, refusal := c.function(fn)
		if refusal == nil {
			code.Become(compiled.code)
		}
		return true
	}
}

// reorderCaptures undoes the effect of probes on the order in which a literal first names its variables.
func reorderCaptures(fn *ssa.Function, bound []boundVariable) bool {
	if len(bound) != len(fn.FreeVars) {
		return false
	}
	for i, variable := range bound {
		j := slices.IndexFunc(fn.FreeVars, func(free *ssa.FreeVar) bool { return free.Pos() == variable.declared })
		if j < i {
			return false
		}
		fn.FreeVars[i], fn.FreeVars[j] = fn.FreeVars[j], fn.FreeVars[i]
		for _, user := range *fn.Referrers() {
			if closure, ok := user.(*ssa.MakeClosure); ok {
				closure.Bindings[i], closure.Bindings[j] = closure.Bindings[j], closure.Bindings[i]
			}
		}
	}
	return true
}
