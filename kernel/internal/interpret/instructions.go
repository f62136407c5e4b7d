package interpret

import (
	"fmt"
	"go/token"
	"go/types"
	"reflect"
	"strings"

	"golang.org/x/tools/go/ssa"

	"example.com/lib3d-kernel/kernel/internal/flow"
	"example.com/lib3d-kernel/kernel/internal/rt"
)

// instruction writes the instructions that yield no value.
func (w *writer) instruction(instruction ssa.Instruction) {
	switch in := instruction.(type) {
	case ssa.Value:
		w.value(in)
	case *ssa.Store:
		if !flow.IsBlankField(in.Addr) {
			w.emit("%s = %s", w.place(in.Addr), w.operand(in.Val))
		}
	case *ssa.MapUpdate:
		w.apply(nil, nil, update(w.Type(in.Map.Type())), w.arguments(in.Map, in.Key, in.Value)...)
	case *ssa.Send:
		w.apply(nil, nil, send(w.carried(in.Chan)), w.arguments(in.Chan, in.X)...)
	case *ssa.Defer:
		w.later(deferStatement, &in.Call, in.DeferStack)
	case *ssa.Go:
		w.later(goStatement, &in.Call, nil)
	case *ssa.RunDefers:
		w.apply(nil, nil, (*rt.Frame).RunDeferred, argument{w.self(), wordShape})
	case *ssa.Jump:
		w.jump(in.Block(), 0)
	case *ssa.If:
		w.emit("if %s {", w.variable(in.Cond))
		w.jump(in.Block(), 0)
		w.emit("}")
		w.jump(in.Block(), 1)
	case *ssa.Return:
		names := make([]string, len(in.Results))
		for i, result := range in.Results {
			names[i] = w.variable(result)
		}
		if len(names) == 0 {
			w.emit("site = 0") // yaegi loops for ever on a bare return that two jumps lead to
		}
		w.emit("return %s", strings.Join(names, ", "))
	case *ssa.Panic:
		raise := rt.Throw
		if !in.Pos().IsValid() {
			raise = rt.ThrowInRange
		}
		w.apply(nil, nil, raise, w.arguments(in.X)...)
	default:
		w.Refuse(fmt.Sprintf("the kernel cannot run this (%T)", in), "")
	}
}

// value writes the instructions that compute on numbers and memory.
func (w *writer) value(value ssa.Value) {
	switch v := value.(type) {
	case *ssa.Phi: // its predecessors assign it
	case *ssa.Alloc:
		w.allocate(v)
	case *ssa.BinOp:
		w.binary(v)
	case *ssa.UnOp:
		w.unary(v)
	case *ssa.Call:
		w.call(v)
	case *ssa.Extract:
		w.emit("%s = %s", w.result(v), w.names[v.Tuple][v.Index].name)
	case *ssa.ChangeType:
		w.changeType(v)
	case *ssa.Convert:
		w.convert(v, v.X)
	case *ssa.MultiConvert:
		w.convert(v, v.X)
	case *ssa.Field:
		w.part(v, fmt.Sprintf("%s.F%d", w.variable(v.X), v.Field))
	case *ssa.Index:
		w.part(v, w.element(v.X, v.Index))
	case *ssa.FieldAddr:
		place := w.field(v, byteShape)
		w.emit("%s = %s", w.result(v), w.addressOf(place))
	case *ssa.IndexAddr:
		w.indexAddress(v)
	case *ssa.Slice:
		w.slice(v)
	default:
		w.runtimeValue(value)
	}
}

// runtimeValue writes the instructions that are one call of the runtime.
func (w *writer) runtimeValue(value ssa.Value) {
	switch v := value.(type) {
	case *ssa.MakeSlice:
		w.compute(v, rt.ElementsOf(w.Shape(v.Type()).Elem()).Make, w.integer(v.Len), w.integer(v.Cap))
	case *ssa.MakeMap:
		w.compute(v, rt.MapOf(w.Type(v.Type())).Make, w.integer(v.Reserve))
	case *ssa.MakeChan:
		w.compute(v, rt.MakeChannel(w.carried(v)), w.integer(v.Size))
	case *ssa.MakeClosure:
		captured := w.arguments(v.Bindings...)
		w.compute(v, closureMaker(w.Maker(v.Fn.(*ssa.Function)), shapesOf(captured)), captured...)
	case *ssa.MakeInterface:
		w.box(v)
	case *ssa.ChangeInterface:
		w.compute(v, reboxing(w.Type(v.X.Type()), w.Type(v.Type())), w.arguments(v.X)...)
	case *ssa.TypeAssert:
		assert := assertion(w.Type(v.X.Type()), w.Type(v.AssertedType), v.CommaOk, w.Program)
		w.apply(v, []reflect.Type{w.Shape(v.AssertedType), boolShape}, assert, w.arguments(v.X)...)
	case *ssa.SliceToArrayPointer:
		w.compute(v, rt.ArrayPointer(w.Stored(flow.Pointee(v)).Len()), w.arguments(v.X)...)
	case *ssa.Lookup:
		element := w.Shape(v.X.Type().Underlying().(*types.Map).Elem())
		w.apply(v, []reflect.Type{element, boolShape}, lookup(w.Type(v.X.Type())), w.arguments(v.X, v.Index)...)
	case *ssa.Range:
		start := any(rt.RangeString)
		if _, isMap := v.X.Type().Underlying().(*types.Map); isMap {
			start = rt.MapOf(w.Type(v.X.Type())).Range
		}
		w.apply(v, []reflect.Type{wordShape}, start, w.arguments(v.X)...)
	case *ssa.Next:
		w.next(v)
	case *ssa.Select:
		w.selectCase(v)
	default:
		w.Refuse(fmt.Sprintf("the kernel cannot run this (%T)", v), "")
	}
}

func (w *writer) unary(operation *ssa.UnOp) {
	switch operation.Op {
	case token.MUL:
		place := w.place(operation.X)
		w.emit("%s = %s", w.result(operation), place)
	case token.ARROW:
		element := w.Shape(operation.X.Type().Underlying().(*types.Chan).Elem())
		w.apply(operation, []reflect.Type{element, boolShape}, receive(w.carried(operation.X)), w.arguments(operation.X)...)
	default:
		w.emit("%s = %s%s", w.result(operation), operation.Op, w.variable(operation.X))
	}
}

// changeType changes nothing in a value, unless it is an interface: its table names its type.
func (w *writer) changeType(change *ssa.ChangeType) {
	if types.IsInterface(change.Type()) {
		w.compute(change, reboxing(w.Type(change.X.Type()), w.Type(change.Type())), w.arguments(change.X)...)
		return
	}
	w.emit("%s = %s", w.result(change), w.operand(change.X))
}

func (w *writer) box(conversion *ssa.MakeInterface) {
	if _, ok := conversion.X.(*ssa.Const); ok {
		w.emit("%s = %s", w.result(conversion), w.symbol(reflect.ValueOf(w.Boxed(conversion))))
		return
	}
	w.compute(conversion, boxing(w.Type(conversion.X.Type()), w.Table(conversion)), w.arguments(conversion.X)...)
}

// carried returns the shape of a channel's elements.
func (w *writer) carried(c ssa.Value) reflect.Type {
	return w.Shape(c.Type().Underlying().(*types.Chan).Elem())
}

func (w *writer) next(step *ssa.Next) {
	iterator := argument{w.names[step.Iter][0].name, wordShape}
	if step.IsString {
		w.apply(step, []reflect.Type{boolShape, intShape, reflect.TypeFor[rune]()}, rt.NextRune, iterator)
		return
	}
	ranged := step.Iter.(*ssa.Range).X.Type()
	m := ranged.Underlying().(*types.Map)
	w.apply(step, []reflect.Type{boolShape, w.Shape(m.Key()), w.Shape(m.Elem())}, nextEntry(w.Type(ranged)), iterator)
}

func (w *writer) selectCase(statement *ssa.Select) {
	var cases []choice
	var operands []ssa.Value
	for _, state := range statement.States {
		cases = append(cases, choice{w.carried(state.Chan), state.Send != nil})
		operands = append(operands, state.Chan)
		if state.Send != nil {
			operands = append(operands, state.Send)
		}
	}
	w.compute(statement, selection(cases, statement.Blocking), w.arguments(operands...)...)
}
