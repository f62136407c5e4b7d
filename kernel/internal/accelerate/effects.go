package accelerate

import (
	"cmp"
	"go/token"
	"go/types"
	"slices"
	"unsafe"

	"golang.org/x/tools/go/ssa"
)

// A holder says whose memory a pointer, slice or map may refer to. The later covers the earlier.
type holder int

const (
	thisCall holder = iota
	caller
	anyone
)

func holderOf(v ssa.Value, seen map[ssa.Value]bool) holder {
	switch v := v.(type) {
	case *ssa.Alloc, *ssa.MakeSlice, *ssa.MakeMap, *ssa.Const:
		return thisCall
	case *ssa.Parameter:
		return caller
	case *ssa.FieldAddr:
		return holderOf(v.X, seen)
	case *ssa.IndexAddr:
		return holderOf(v.X, seen)
	case *ssa.Slice:
		return holderOf(v.X, seen)
	case *ssa.ChangeType:
		return holderOf(v.X, seen)
	case *ssa.Call:
		if builtinName(v) == "append" {
			return holderOf(v.Call.Args[0], seen)
		}
	case *ssa.Phi:
		widest := thisCall
		if !seen[v] {
			seen[v] = true
			for _, edge := range v.Edges {
				widest = max(widest, holderOf(edge, seen))
			}
		}
		return widest
	}
	return anyone
}

func (b *body) impure(reason string) { b.effects.Impurity = cmp.Or(b.effects.Impurity, reason) }

// noteEffects records what decides whether the function may run on several goroutines at once.
func (b *body) noteEffects(instr ssa.Instruction) {
	switch instr := instr.(type) {
	case *ssa.Store:
		b.noteWrite(instr.Addr)
	case *ssa.MapUpdate:
		b.noteWrite(instr.Map)
	case *ssa.Lookup:
		b.noteRead(instr.X, elementOf(instr.X.Type()))
	case *ssa.TypeAssert:
		b.noteRead(instr, instr.AssertedType)
	case *ssa.Range:
		if m, ok := instr.X.Type().Underlying().(*types.Map); ok {
			b.noteRead(instr, m.Elem())
		}
	case *ssa.UnOp:
		if instr.Op == token.MUL {
			b.noteRead(instr.X, instr.Type())
		} else if instr.Op == token.ARROW {
			b.impure("it uses a channel")
		}
	case *ssa.Send, *ssa.Select:
		b.impure("it uses a channel")
	case *ssa.Go:
		b.impure("it starts a goroutine")
	case *ssa.Defer:
		b.noteCall(&instr.Call)
	case *ssa.Call:
		if formatsPanic(instr) {
			return
		}
		b.noteCall(&instr.Call)
	}
	var room [8]*ssa.Value
	for _, operand := range instr.Operands(room[:0]) {
		if fn, ok := (*operand).(*ssa.Function); ok && len(fn.FreeVars) == 0 {
			value, _ := b.callee(fn)
			b.effects.Variables = append(b.effects.Variables, &value)
		}
	}
}

func (b *body) noteWrite(to ssa.Value) {
	switch holderOf(to, map[ssa.Value]bool{}) {
	case caller:
		b.effects.WritesArguments = true
	case anyone:
		b.impure("it writes to " + describe(to))
	}
}

// describe names the variable through which memory is reached.
func describe(v ssa.Value) string {
	switch v := v.(type) {
	case *ssa.Global, *ssa.FreeVar:
		return v.Name()
	case *ssa.UnOp:
		return describe(v.X)
	case *ssa.FieldAddr:
		return describe(v.X)
	case *ssa.IndexAddr:
		return describe(v.X)
	}
	return "memory that may be shared"
}

// noteRead keeps track of where func values come from.
func (b *body) noteRead(from ssa.Value, t types.Type) {
	if !holdsFunc(t) {
		return
	}
	switch from := from.(type) {
	case *ssa.Alloc, *ssa.FreeVar:
		if isFunc(t) {
			return
		}
	case *ssa.Global:
		if isFunc(t) {
			b.effects.Variables = append(b.effects.Variables, (*unsafe.Pointer)(b.linker.Address(from)))
			return
		}
	}
	b.impure("it takes a function from a data structure")
}

func (b *body) noteBindings() {
	index := 0
	for i, capture := range b.captures(b.fn) {
		t := b.fn.FreeVars[i].Type()
		pointer, isPointer := t.Underlying().(*types.Pointer)
		switch isFuncVariable := isPointer && isFunc(pointer.Elem()); {
		case isFuncVariable && capture.byValue:
			b.effects.Bound = append(b.effects.Bound, index)
		case isFuncVariable:
			b.effects.Bindings = append(b.effects.Bindings, index)
		case holdsFunc(t):
			b.impure("its receiver holds a function")
		}
		index += len(capture.layout.Leaves)
	}
}

func (b *body) noteCall(call *ssa.CallCommon) {
	builtin, _ := call.Value.(*ssa.Builtin)
	name := ""
	if builtin != nil {
		name = builtin.Name()
	}
	switch name {
	case "close":
		b.impure("it uses a channel")
	case "Slice", "String", "SliceData", "StringData":
		b.impure("it uses package unsafe")
	case "append", "copy", "clear", "delete":
		b.noteWrite(call.Args[0])
	case "print", "println":
		b.impure("it prints")
	case "":
		if call.IsInvoke() {
			b.impure("it calls a method of an interface")
		}
		for _, arg := range call.Args {
			switch arg.Type().Underlying().(type) {
			case *types.Pointer, *types.Slice, *types.Map:
				b.effects.SharesArguments = b.effects.SharesArguments || holderOf(arg, map[ssa.Value]bool{}) == anyone
			}
		}
	}
}

// formatsPanic recognises the making of a panic's message, which no sample that succeeds does.
func formatsPanic(call *ssa.Call) bool {
	instrs, fn := call.Block().Instrs, call.Call.StaticCallee()
	_, panics := instrs[len(instrs)-1].(*ssa.Panic)
	return panics && fn != nil && slices.Contains([]string{"fmt.Sprintf", "fmt.Sprint", "fmt.Errorf", "errors.New"}, packagePath(fn)+"."+fn.Name())
}

func isFunc(t types.Type) bool {
	_, ok := t.Underlying().(*types.Signature)
	return ok
}

func holdsFunc(t types.Type) bool {
	switch t := t.Underlying().(type) {
	case *types.Array:
		return holdsFunc(t.Elem())
	case *types.Struct:
		for field := range t.Fields() {
			if holdsFunc(field.Type()) {
				return true
			}
		}
	}
	return isFunc(t)
}
