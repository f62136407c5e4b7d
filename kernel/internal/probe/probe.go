// Package probe is how running code shows itself to a debugger.
//
// While one is attached, the linker puts a probe before each statement. A probe notes where its call's
// variables are, and tests a flag. That is cheap enough for every tier, so code stays fast until it is armed.
package probe

import (
	"go/token"
	"go/types"
	"reflect"
	"slices"
	"unsafe"

	"example.com/lib3d-kernel/kernel/internal/cell"
	"example.com/lib3d-kernel/lib3d/abi"
)

// A Statement is a place in a function's text that has a probe.
type Statement struct {
	Routine *Routine
	Line    int
	// Names has the local variables, constants and types in scope, in the order of their declarations.
	Names []types.Object
	// Uncaptured has the variables around a function literal that it does not use, and so cannot see.
	Uncaptured []string
	// InYield is set in the body of a range over a function, which runs as a call of its own.
	InYield bool
	Defers  bool
	IsArmed bool
	// Alarm is a func(*Statement) while the statement is armed, and its function is then seen to be impure.
	Alarm unsafe.Pointer
}

// Reach calls the alarm, if there is one.
//
//go:norace
func (s *Statement) Reach() {
	if alarm := s.Alarm; alarm != nil {
		abi.FuncAt[func(*Statement)](alarm)(s)
	}
}

// A Routine is a function, a function literal or a cell's own statements.
type Routine struct {
	Source *cell.Source
	// Stops starts with the one that each call reaches first. It leaves out those that follow another on their line.
	Stops []*Statement
	// Twins has one for each instance of a declared function.
	Twins []Twin
}

// StopsOn reports whether one of its own statements starts on a line.
func (r *Routine) StopsOn(line int) bool {
	return slices.ContainsFunc(r.Stops, func(s *Statement) bool { return s.Line == line })
}

// A Twin is a function compiled twice, and the slot that holds either.
type Twin struct {
	Slot              *abi.Slot
	Fast, Interpreted unsafe.Pointer
}

// A Site is a statement in one compiled function, where the types of its variables are known.
type Site struct {
	*Statement
	Locals []Local
}

// Objects returns the local names, with the types that the variables have here. The site may be nil.
func (s *Site) Objects() (objects []types.Object) {
	if s == nil {
		return nil
	}
	for _, local := range s.Locals {
		objects = append(objects, types.NewVar(token.NoPos, nil, local.Name, local.Declared))
	}
	for _, object := range s.Names {
		_, isVariable := object.(*types.Var)
		_, isParameter := object.Type().(*types.TypeParam)
		if !isVariable && !isParameter {
			objects = append(objects, object)
		}
	}
	return objects
}

// Hidden returns Uncaptured. The site may be nil.
func (s *Site) Hidden() []string {
	if s == nil {
		return nil
	}
	return s.Uncaptured
}

// A Local describes a variable.
type Local struct {
	Name     string
	Declared types.Type
	Type     reflect.Type
	// IsCopy is set if the variable has no address, since the running code holds it in registers.
	IsCopy bool
}

// A Frame is a call that has reached a site.
type Frame struct {
	*Site
	// Values has an addressable one for each of Locals.
	Values []reflect.Value
}

// Frame takes the shape of each local's value if that is a copy, and otherwise its address.
func (s *Site) Frame(operands []reflect.Value) *Frame {
	f := &Frame{Site: s}
	for i, local := range s.Locals {
		if !local.IsCopy {
			f.Values = append(f.Values, reflect.NewAt(local.Type, operands[i].UnsafePointer()).Elem())
			continue
		}
		duplicate := reflect.New(local.Type)
		reflect.NewAt(operands[i].Type(), duplicate.UnsafePointer()).Elem().Set(operands[i])
		f.Values = append(f.Values, duplicate.Elem())
	}
	return f
}
