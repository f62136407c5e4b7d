package lower

import (
	"slices"

	"example.com/lib3d-kernel/kernel/internal/cell"
	"example.com/lib3d-kernel/kernel/internal/primitive"
)

// reviewUses refuses the parts of the library that would give a wrong answer in a cell, and notes those that call back.
func (l *Linker) reviewUses() {
	for ident, object := range l.Unit.Info.Uses {
		if object.Pkg() == nil || object.Parent() != object.Pkg().Scope() {
			continue
		}
		if primitive.CallsBack(object.Pkg().Path(), object.Name()) {
			l.program.CalledBack = true
		}
		name := object.Pkg().Path() + "." + object.Name()
		if why, refused := primitive.Refused[name]; refused {
			l.pos = ident.Pos()
			l.refuse(name+" cannot be used in a cell", why)
		}
	}
	l.problems.Sort()
}

func (l *Linker) refuse(message, wayRound string) {
	problem := cell.Problem{Place: l.Unit.Place(l.pos), Message: message, Hint: wayRound}
	if !slices.Contains(l.problems, problem) {
		l.problems = append(l.problems, problem)
	}
}
