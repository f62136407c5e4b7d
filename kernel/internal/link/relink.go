package link

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"weak"

	"golang.org/x/tools/go/ssa"

	"example.com/lib3d-kernel/kernel/internal/check"
	"example.com/lib3d-kernel/kernel/internal/flow"
	"example.com/lib3d-kernel/kernel/internal/identity"
	"example.com/lib3d-kernel/kernel/internal/probe"
)

// A function literal has no slot, and its values may be anywhere. So when a debugger comes or goes,
// its cell is linked again and the literal's code is replaced where it stands.

// An Origin is a cell whose literals can be replaced, for as long as something holds it.
type Origin struct {
	memo     *check.Memo
	probes   *probe.Set // that they were compiled for
	literals []literal
}

type literal struct {
	key     literalKey
	replace Replacer
}

type literalKey struct {
	pos    token.Pos
	within string // tells apart the instances of a generic function
}

// A Replacer gives a literal's values the code of its new form. It reports whether any may be left.
type Replacer func(*Linker, *ssa.Function) (lives bool)

func keyOf(f *ssa.Function) (key literalKey, isNotebooks bool) {
	outermost := f
	for outermost.Parent() != nil {
		outermost = outermost.Parent()
	}
	_, isLiteral := f.Syntax().(*ast.FuncLit)
	return literalKey{f.Pos(), outermost.String()}, isLiteral && (outermost.Object() == nil || identity.InNotebook(outermost.Object()))
}

// NoteLiteral does nothing unless f is one. Its code must hold what this returns.
func (l *Linker) NoteLiteral(f *ssa.Function, replacer func() Replacer) *Origin {
	if f.Parent() == nil || l.isLazy() {
		return nil
	}
	key, ok := keyOf(f)
	if !ok {
		return nil
	}
	if l.cellOrigin == nil {
		l.cellOrigin = &Origin{memo: l.Unit.Memo(), probes: l.Program.Probes}
		l.Program.addOrigin(l.cellOrigin)
	}
	l.cellOrigin.literals = append(l.cellOrigin.literals, literal{key, replacer()})
	return l.cellOrigin
}

func (p *Program) addOrigin(origin *Origin) {
	if len(p.origins) == cap(p.origins) {
		p.origins = slices.DeleteFunc(p.origins, func(o weak.Pointer[Origin]) bool { return o.Value() == nil })
	}
	p.origins = append(p.origins, weak.Make(origin))
}

// Relink adds probes to the literals that earlier cells compiled, or takes them out. No cell's code may be running.
func (p *Program) Relink() {
	p.linking.Lock()
	defer p.linking.Unlock()
	for _, pointer := range p.origins {
		if origin := pointer.Value(); origin != nil && origin.memo != nil && origin.probes != p.Probes {
			origin.probes = p.Probes
			p.relink(origin)
		}
	}
}

func (p *Program) relink(origin *Origin) {
	unit := origin.memo.Unit()
	if unit == nil {
		return
	}
	l := p.newLinker(unit, nil)
	l.cellOrigin = origin
	defer l.editSyntax()()
	forms, earlier := l.literalsIn(l.buildSSA()), origin.literals
	origin.literals = nil
	for _, old := range earlier {
		if f := forms[old.key]; f != nil && old.replace(l, f) {
			origin.literals = append(origin.literals, old)
		}
	}
	l.compileQueue()
	l.registerProbes()
}

// literalsIn finds those of the unit's functions, and of the instances that they use.
func (l *Linker) literalsIn(pkg *ssa.Package) map[literalKey]*ssa.Function {
	found, seen := map[literalKey]*ssa.Function{}, map[*ssa.Function]bool{}
	var visit func(*ssa.Function)
	visit = func(f *ssa.Function) {
		if f == nil || seen[f] {
			return
		}
		seen[f] = true
		if key, ok := keyOf(f); ok {
			found[key] = f
		}
		if len(f.TypeArgs()) > 0 && f.Syntax() != nil {
			l.noteLocalTypes(f)
		}
		flow.EachInstruction(f, func(instruction ssa.Instruction) {
			for _, operand := range instruction.Operands(nil) {
				used, _ := (*operand).(*ssa.Function)
				visit(used)
			}
		})
	}
	visit(pkg.Func("init"))
	for _, object := range l.Unit.Info.Defs {
		if function, ok := object.(*types.Func); ok {
			visit(l.ssa.FuncValue(function))
		}
	}
	return found
}
