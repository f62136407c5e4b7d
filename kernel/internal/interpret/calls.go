package interpret

import (
	"reflect"
	"slices"
	"unsafe"

	"golang.org/x/tools/go/ssa"

	"example.com/lib3d-kernel/kernel/internal/flow"
	"example.com/lib3d-kernel/kernel/internal/link"
	"example.com/lib3d-kernel/kernel/internal/probe"
	"example.com/lib3d-kernel/kernel/internal/rt"
)

func (w *writer) call(call *ssa.Call) {
	if site, operands := w.Probe(call); site != nil {
		w.probe(site, operands)
		return
	}
	common := call.Common()
	if builtin, ok := common.Value.(*ssa.Builtin); ok {
		w.builtin(call, builtin.Name())
		return
	}
	out := w.Shapes(common.Signature().Results())
	static, _ := common.Value.(*ssa.Function)
	if static == nil {
		word, arguments := w.dynamicCallee(common)
		w.callWord(call, out, word, arguments)
	} else if compiled := w.Compiled(static); compiled.IsValid() {
		w.apply(call, out, compiled, w.arguments(common.Args...)...)
	} else {
		w.callSlot(call, out, static)
		return
	}
	// Compiled code may have blocked until after an interrupt, or swallowed one.
	if isMath := static != nil && static.Pkg != nil && static.Pkg.Pkg.Path() == "math"; !isMath && !flow.TakesLock(common) {
		w.poll()
	}
	if after := w.AfterCall(call); after != nil {
		w.apply(nil, nil, after, w.names[call][len(out)-1])
	}
}

// callWord calls the func value in a variable.
func (w *writer) callWord(call *ssa.Call, out []reflect.Type, word string, arguments []argument) {
	address := w.temporary(wordShape)
	w.emit("%s = %s", address, w.addressOf(word))
	w.site(atCall)
	w.invoke(call, out, "(*"+w.view(reflect.FuncOf(shapesOf(arguments), out, false), address)+")", arguments)
}

func (w *writer) callSlot(call *ssa.Call, out []reflect.Type, callee *ssa.Function) {
	slot, arguments := w.Slot(callee), w.arguments(call.Call.Args...)
	if w.IsPostponed(slot) { // so another goroutine may fill it
		word := w.temporary(wordShape)
		w.emit("%s = %s()", word, w.native(slot.Load, nil, []reflect.Type{wordShape}))
		w.callWord(call, out, word, arguments)
		return
	}
	w.site(atCall)
	w.invoke(call, out, w.symbol(reflect.NewAt(w.SignatureShape(callee.Signature), unsafe.Pointer(&slot.Target)).Elem()), arguments)
}

// probe has the frame remember a statement's variables.
func (w *writer) probe(site *probe.Site, operands []ssa.Value) {
	arguments := append([]argument{{w.self(), wordShape}}, w.arguments(operands...)...)
	w.apply(nil, nil, action(shapesOf(arguments), func(v values) {
		seen := slices.Clone(v[1:])
		(*frame)(v[0].UnsafePointer()).probed = func() *probe.Frame { return site.Frame(seen) }
		site.Reach()
	}), arguments...)
}

// dynamicCallee returns a variable that holds the func value to call, and the arguments for it.
func (w *writer) dynamicCallee(call *ssa.CallCommon) (word string, arguments []argument) {
	if !call.IsInvoke() {
		return w.variable(call.Value), w.arguments(call.Args...)
	}
	receiver := w.variable(call.Value)
	word, data := w.temporary(wordShape), w.temporary(wordShape)
	method, _ := w.Type(call.Value.Type()).MethodByName(call.Method.Name())
	w.site(atCall)
	w.emit("%s = %s(%s)", word, w.native(rt.Method(method.Index), []reflect.Type{interfaceShape}, []reflect.Type{wordShape}), receiver)
	w.emit("%s = %s.Data", data, receiver)
	return word, append([]argument{{data, wordShape}}, w.arguments(call.Args...)...)
}

// later writes a defer or go statement. The body of a range over a function defers to its owner's frame.
func (w *writer) later(statement func(signature reflect.Type) reflect.Value, call *ssa.CallCommon, owner ssa.Value) {
	owning := argument{w.self(), wordShape}
	if owner != nil {
		owning.name = w.operand(owner)
	}
	var word string
	var arguments []argument
	out := w.Shapes(call.Signature().Results())
	if builtin, ok := call.Value.(*ssa.Builtin); ok {
		var function any
		function, arguments = w.builtinFunction(builtin.Name(), call.Args)
		if builtin.Name() == "recover" {
			function = (*frame).recoverDeferred
		}
		word = w.symbol(reflect.ValueOf(link.FuncWord(function)))
	} else {
		word, arguments = w.dynamicCallee(call)
	}
	signature := reflect.FuncOf(shapesOf(arguments), out, false)
	w.apply(nil, nil, statement(signature), append([]argument{owning, {word, wordShape}}, arguments...)...)
}

// builtin writes a call of a built-in function.
func (w *writer) builtin(call *ssa.Call, name string) {
	operands := call.Call.Args
	switch {
	case name == "ssa:deferstack":
		w.emit("%s = %s", w.result(call), w.self())
	case name == "ssa:wrapnilchk":
		w.compute(call, rt.CheckReceiver, w.arguments(operands...)...)
	case (name == "len" || name == "cap") && w.Shape(operands[0].Type()) != wordShape:
		w.emit("%s = %s(%s)", w.result(call), name, w.variable(operands[0]))
	case name == "Sizeof" || name == "Alignof":
		shape := w.Shape(operands[0].Type())
		w.emit("%s = %d", w.result(call), map[string]int{"Sizeof": int(shape.Size()), "Alignof": shape.Align()}[name])
	case name == "min" || name == "max":
		result := argument{w.result(call), w.Shape(call.Type())}
		w.emit("%s = %s", result.name, w.operand(operands[0]))
		for _, operand := range w.arguments(operands[1:]...) {
			w.compute(call, rt.Extreme(result.shape.Kind(), name == "max"), result, operand)
		}
	default:
		function, arguments := w.builtinFunction(name, operands)
		w.compute(call, function, arguments...)
	}
}

// builtinFunction returns compiled code for a built-in function, and the arguments for it.
func (w *writer) builtinFunction(name string, operands []ssa.Value) (any, []argument) {
	arguments := w.arguments(operands...)
	switch name {
	case "recover":
		return (*frame).recover, []argument{{w.self(), wordShape}}
	case "Add", "Slice", "String":
		arguments[1] = w.integer(operands[1])
	}
	return w.Builtin(name, operands), arguments
}
