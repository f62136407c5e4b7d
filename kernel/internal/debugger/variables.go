package debugger

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/google/go-dap"

	"example.com/lib3d-kernel/kernel/internal/display"
	"example.com/lib3d-kernel/kernel/internal/identity"
	"example.com/lib3d-kernel/kernel/internal/probe"
)

// A Variable is a value with a name. It may be a field or an element.
type Variable struct {
	Name  string
	Value reflect.Value
}

const (
	maxChildren = 100
	maxSummary  = 200 // characters
)

var errInUse = errors.New("the variables are in use by running code")

// references numbers the lists that a client can open. Numbers are not used twice.
type references struct {
	forgotten int
	lists     []func() []Variable
}

func (r *references) add(list func() []Variable) int {
	r.lists = append(r.lists, list)
	return r.forgotten + len(r.lists)
}

func (r *references) forget() { *r = references{forgotten: r.forgotten + len(r.lists)} }

// isQuiet reports whether values can be read in depth. Reading a map while it is written would end the process.
func (d *Debugger) isQuiet() bool { return d.stop != nil || !d.running && !d.notebook.HasGoroutines() }

func localsOf(frame *probe.Frame) (list []Variable) {
	if frame == nil {
		return nil
	}
	for i, local := range frame.Locals {
		list = append(list, Variable{local.Name, frame.Values[i]})
	}
	return list
}

// withGlobals adds those that the locals do not hide.
func (d *Debugger) withGlobals(locals []Variable) []Variable {
	isHidden := func(global Variable) bool {
		return slices.ContainsFunc(locals, func(local Variable) bool { return local.Name == global.Name })
	}
	return append(locals, slices.DeleteFunc(d.notebook.Variables(), isHidden)...)
}

func (d *Debugger) scopes(a arguments) (any, error) {
	frame, err := d.frame(a.FrameID)
	if err != nil {
		return nil, err
	}
	locals := func() []Variable { return localsOf(frame) }
	if a.FrameID > 0 && d.stop.frames[a.FrameID-1].Name == "" {
		locals = func() []Variable { return d.withGlobals(localsOf(frame)) } // a cell's own variables are the notebook's
	}
	return dap.ScopesResponseBody{Scopes: []dap.Scope{
		{Name: "Locals", VariablesReference: d.references.add(locals)},
		{Name: "Globals", VariablesReference: d.references.add(d.notebook.Variables)},
	}}, nil
}

func (d *Debugger) variables(a arguments) (any, error) {
	index := a.VariablesReference - d.references.forgotten - 1
	if index < 0 || index >= len(d.references.lists) {
		return nil, fmt.Errorf("there is no variable %d now", a.VariablesReference)
	}
	if !d.isQuiet() {
		return nil, errInUse
	}
	return object{"variables": d.describeAll(page(d.references.lists[index](), a.Start, a.Count))}, nil
}

func (d *Debugger) describeAll(variables []Variable) []dap.Variable {
	described := []dap.Variable{}
	for _, variable := range variables {
		one := d.describe(variable)
		if d.client == jupyterLab { // its tree shows only the type, unless that is one of Python's
			one.Type += " = " + one.Value
		}
		described = append(described, one)
	}
	return described
}

func (d *Debugger) describe(variable Variable) dap.Variable {
	v := variable.Value
	described := dap.Variable{Name: variable.Name, EvaluateName: variable.Name, Type: strings.ReplaceAll(v.Type().String(), "main.", ""), Value: "(in use)"}
	if !d.isQuiet() && (v.Kind() > reflect.Complex128 || v.Type().NumMethod() > 0) {
		return described
	}
	described.Value = summary(v)
	if hasChildren(v) {
		described.VariablesReference = d.references.add(func() []Variable { return children(v) })
	}
	return described
}

// summary is a value on one short line. The notebook's String methods are not called: one may want a lock that the stopped goroutine holds.
func summary(v reflect.Value) string {
	var line string
	if v.Kind() == reflect.String {
		line = fmt.Sprintf("%.*q", maxSummary, v.String())
	} else {
		line = strings.ReplaceAll(display.InertText(v, identity.NotebookPath), "\n", " ")
	}
	if utf8.RuneCountInString(line) > maxSummary {
		return fmt.Sprintf("%.*s…", maxSummary, line)
	}
	return line
}

func hasChildren(v reflect.Value) bool {
	switch v.Kind() {
	case reflect.Interface:
		return hasChildren(v.Elem())
	case reflect.Pointer:
		return !v.IsNil()
	case reflect.Struct:
		return v.NumField() > 0
	case reflect.Slice, reflect.Array, reflect.Map:
		return v.Len() > 0
	}
	return false
}

func children(v reflect.Value) (list []Variable) {
	switch v.Kind() {
	case reflect.Interface:
		return children(v.Elem())
	case reflect.Pointer:
		if v.IsNil() || v.Elem().Kind() == reflect.Struct {
			return children(v.Elem())
		}
		return []Variable{{"*", v.Elem()}}
	case reflect.Struct:
		for field, value := range v.Fields() {
			list = append(list, Variable{field.Name, value})
		}
		return list
	case reflect.Slice, reflect.Array:
		for i := range min(v.Len(), maxChildren) {
			list = append(list, Variable{fmt.Sprintf("[%d]", i), v.Index(i)})
		}
	case reflect.Map:
		for _, entry := range display.FirstEntries(v, maxChildren) {
			list = append(list, Variable{"[" + summary(entry.Key) + "]", entry.Value})
		}
	default:
		return nil
	}
	if v.Len() > len(list) {
		list = append(list, Variable{"len()", reflect.ValueOf(v.Len())})
	}
	return list
}
