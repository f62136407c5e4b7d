// Package interpret is the back end that runs any function, on yaegi.
//
// yaegi alone gets much ordinary Go wrong without saying so, so it is given only a small core that it
// gets right: labelled statements with one effect each, over shapes, with every constant and type
// imported. Each function has an interpreter of its own. Calls between functions, and whatever
// package rt offers, are compiled Go around the bodies.
package interpret

import (
	"reflect"
	"unsafe"

	"golang.org/x/tools/go/ssa"

	"example.com/lib3d-kernel/kernel/internal/link"
	"example.com/lib3d-kernel/lib3d/abi"
)

// New returns the interpreter for one cell.
func New(l *link.Linker) link.Interpreter { return interpreter{l} }

type interpreter struct{ linker *link.Linker }

func (i interpreter) Function(f *ssa.Function) link.Maker { return write(i.linker, f).value }

// The shapes that the core's own variables have.
var (
	wordShape      = reflect.TypeFor[unsafe.Pointer]()
	interfaceShape = reflect.TypeFor[abi.Interface]()
	byteShape      = reflect.TypeFor[byte]()
	intShape       = reflect.TypeFor[int]()
	boolShape      = reflect.TypeFor[bool]()
)
