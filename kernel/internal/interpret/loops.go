package interpret

import (
	"go/token"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"example.com/lib3d-kernel/kernel/internal/link"
)

// leaveToLoop reports whether a block belongs to one of the loops, and for a header writes the call.
func (w *writer) leaveToLoop(loops []link.Loop, block *ssa.BasicBlock) bool {
	i := slices.IndexFunc(loops, func(loop link.Loop) bool { return loop.Contains(block) })
	if i >= 0 && loops[i].Header == block {
		w.callLoop(loops[i])
	}
	return i >= 0
}

func (w *writer) callLoop(loop link.Loop) {
	w.emit("block%d:", loop.Header.Index)
	w.siteInForce, w.Pos = -1, token.NoPos // the loop adds its own line to a trace
	w.site(atCall)
	exit := w.use("exit", intShape)
	results := []string{exit}
	for _, value := range loop.Out {
		results = append(results, w.result(value))
	}
	w.emit("%s = %s(%s)", strings.Join(results, ", "), w.symbol(loop.Func), joinNames(w.arguments(loop.In...)))
	for i, edge := range loop.Exits {
		w.emit("if %s == %d {", exit, i)
		w.jump(edge.From, slices.Index(edge.From.Succs, edge.To))
		w.emit("}")
	}
	w.emit("goto block%d", loop.Header.Index) // never reached, but yaegi wants an ending
}
