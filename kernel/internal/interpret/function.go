package interpret

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"example.com/lib3d-kernel/kernel/internal/flow"
	"example.com/lib3d-kernel/kernel/internal/link"
	"example.com/lib3d-kernel/kernel/internal/rt"
)

// A writer writes one function of the core.
type writer struct {
	*link.Linker
	function *ssa.Function
	code     *code
	body     strings.Builder
	registers
	symbols
	// siteInForce is the index of the site that the statements so far in this block have set, or -1.
	siteInForce int
	fused       map[ssa.Value]bool // addresses that are written as part of their one load or store
	// folded has the instructions that a literal's template makes needless.
	folded       map[ssa.Instruction]bool
	literalParts map[ssa.Value]literalPart
}

// write returns f in the core language.
func write(l *link.Linker, f *ssa.Function) *code {
	w := &writer{Linker: l, function: f}
	w.code = &code{Function: l.Describe(f), signature: l.SignatureShape(f.Signature), sites: []site{{place: l.Unit.Place(f.Pos())}}}
	w.fused, w.folded, w.literalParts = map[ssa.Value]bool{}, map[ssa.Instruction]bool{}, map[ssa.Value]literalPart{}
	w.registers.init()
	w.symbols.init()
	parameters := []string{"frame " + w.typeName(reflect.TypeFor[*frame]())}
	for _, parameter := range f.Params {
		parameters = append(parameters, w.parameter(parameter))
	}
	for _, captured := range f.FreeVars {
		parameters = append(parameters, w.parameter(captured))
	}
	loops := l.Loops(f)
	w.code.excuse = l.Excuse(f)
	for _, block := range f.DomPreorder() {
		if block != f.Recover && !w.leaveToLoop(loops, block) { // the frame returns a recovered function's results
			w.block(block)
		}
	}
	if w.special["stop"] {
		w.emit("halt:\n%s()", w.native(rt.Unwind, nil, nil))
	}
	var results []string
	for result := range w.code.signature.Outs() {
		results = append(results, w.typeName(result))
	}
	w.code.source = fmt.Sprintf("package main\nimport . \"core\"\nfunc Body(%s) (%s) {\n%s%s}\n",
		strings.Join(parameters, ", "), strings.Join(results, ", "), w.prologue(), &w.body)
	w.code.symbols = w.symbols.values
	return w.code
}

// prologue declares the variables and shows the frame those that it must read after a failure.
func (w *writer) prologue() string {
	var text strings.Builder
	// yaegi zeroes every variable on entry, and would allocate each again if it ran its declaration.
	text.WriteString("goto start\nvar site int\n")
	for _, variable := range w.declared {
		fmt.Fprintf(&text, "var %s %s\n", variable.name, w.typeName(variable.shape))
	}
	text.WriteString("start:\nframe.Site = &site\n")
	for _, tie := range [][2]string{{"index", "frame.Index = &index"}, {"length", "frame.Length = &length"}, {"turns", "frame.Turns = &turns"}, {"stop", "stop = frame.Stop"}, {"self", "self = " + w.typeName(wordShape) + "(frame)"}} {
		if w.special[tie[0]] {
			text.WriteString(tie[1] + "\n")
		}
	}
	return text.String()
}

func (w *writer) emit(format string, arguments ...any) {
	fmt.Fprintf(&w.body, format+"\n", arguments...)
}

func (w *writer) block(block *ssa.BasicBlock) {
	if len(block.Preds) > 0 {
		w.emit("block%d:", block.Index)
	}
	w.siteInForce = -1
	w.enterBlock(block)
	for i, instruction := range block.Instrs {
		if pos := flow.Position(block.Instrs[i:]); pos.IsValid() {
			w.Pos = pos
		}
		if w.folded[instruction] || w.IsProbed(instruction) {
			continue
		}
		if i+1 < len(block.Instrs) && w.fuses(instruction, block.Instrs[i+1]) {
			w.fused[instruction.(ssa.Value)] = true
			continue
		}
		w.instruction(instruction)
		w.release(i)
	}
}

// site records where the next statement is and what its failure would mean.
func (w *writer) site(kind siteKind) {
	here := site{w.Unit.Place(w.Pos), kind}
	if w.siteInForce < 0 || w.code.sites[w.siteInForce] != here {
		w.siteInForce = len(w.code.sites)
		w.code.sites = append(w.code.sites, here)
		w.emit("site = %d", w.siteInForce)
	}
}

// poll lets an interrupt end the function here.
func (w *writer) poll() {
	w.emit("if *%s {\ngoto halt\n}", w.use("stop", reflect.TypeFor[*bool]()))
}

// self is the function's frame as a word.
func (w *writer) self() string { return w.use("self", wordShape) }

// jump goes to a successor, giving its φ-nodes their values on the way.
func (w *writer) jump(from *ssa.BasicBlock, successor int) {
	to := from.Succs[successor]
	edge := slices.Index(to.Preds, from)
	if successor == 1 && from.Succs[0] == to {
		edge += 1 + slices.Index(to.Preds[edge+1:], from)
	}
	var delayed []string
	for _, phi := range flow.Phis(to) {
		source := w.operand(phi.Edges[edge])
		// All are assigned at once, so one that reads another must read it first.
		if other, ok := phi.Edges[edge].(*ssa.Phi); ok && other.Block() == to && other != phi {
			spare := w.temporary(w.Shape(phi.Type()))
			w.emit("%s = %s", spare, source)
			source = spare
		}
		if target := w.result(phi); target != source {
			delayed = append(delayed, target+" = "+source)
		}
	}
	for _, assignment := range delayed {
		w.emit("%s", assignment)
	}
	if to.Index <= from.Index { // every loop has such an edge
		if w.code.excuse != nil {
			w.emit("%s = %[1]s + 1", w.use("turns", intShape))
		}
		w.siteInForce = -1
		w.site(atCall)
		w.poll()
	}
	w.emit("goto block%d", to.Index)
}
