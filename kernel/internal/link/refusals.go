package link

import (
	"slices"

	"example.com/lib3d-kernel/kernel/internal/cell"
	"example.com/lib3d-kernel/kernel/internal/standin"
)

// reviewUses refuses the parts of the library that would give a wrong answer in a cell, and notes those that call back.
func (l *Linker) reviewUses() {
	l.noteCallBacks(l.Unit.Info)
	for ident, object := range l.Unit.Info.Uses {
		if object.Pkg() == nil || !object.Exported() {
			continue
		}
		name := object.Pkg().Path() + "." + object.Name()
		if why, refused := standin.Refused[name]; refused {
			l.Pos = ident.Pos()
			l.Refuse(name+" cannot be used in a cell", why)
		}
	}
	l.problems.Sort()
}

// Refuse notes that the code at Pos cannot run in a cell.
func (l *Linker) Refuse(message, wayRound string) {
	problem := cell.Problem{Place: l.Unit.Place(l.Pos), Message: message, Hint: wayRound}
	if !slices.Contains(l.problems, problem) {
		l.problems = append(l.problems, problem)
	}
}
