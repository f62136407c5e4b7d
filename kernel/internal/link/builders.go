package link

import (
	"go/ast"
	"go/constant"
	"go/types"
	"reflect"
	"unsafe"

	"golang.org/x/tools/go/ssa"

	"example.com/lib3d-kernel/kernel/internal/rt"
	"example.com/lib3d-kernel/lib3d/abi"
)

// A filler stores one part of a table in zeroed memory.
type filler func(at unsafe.Pointer, holes []reflect.Value)

// builder returns the function that makes a fresh copy of a table.
func (l *Linker) builder(t *table) reflect.Value {
	made := l.Unit.Info.TypeOf(t.literal)
	build := l.valueMaker(t, t.literal, made)
	return reflect.MakeFunc(l.Type(t.builder.Type()), func(holes []reflect.Value) []reflect.Value {
		return []reflect.Value{build(holes)}
	})
}

// valueMaker is filler for a part that is needed as a value of its own.
func (l *Linker) valueMaker(t *table, e ast.Expr, as types.Type) func(holes []reflect.Value) reflect.Value {
	fill, typ := l.filler(t, e, as), l.Type(as)
	return func(holes []reflect.Value) reflect.Value {
		rt.Reserve(1, int(typ.Size()))
		value := reflect.New(typ)
		fill(value.UnsafePointer(), holes)
		return value.Elem()
	}
}

// filler stores e, converted to the type of its place.
func (l *Linker) filler(t *table, e ast.Expr, place types.Type) filler {
	e = ast.Unparen(e)
	typed := l.Unit.Info.Types[e]
	own := types.Default(l.Unit.Info.TypeOf(e))
	if typed.IsNil() {
		return func(unsafe.Pointer, []reflect.Value) {}
	}
	if types.IsInterface(place) && !types.Identical(own, place) {
		return storing(l.Type(place), l.valueMaker(t, e, own))
	}
	if hole, ok := t.holeOf[e]; ok {
		return storing(l.Type(own), func(holes []reflect.Value) reflect.Value { return holes[hole] })
	}
	if typed.Value != nil {
		value := l.Constant(ssa.NewConst(typed.Value, own))
		return storing(value.Type(), func([]reflect.Value) reflect.Value { return value })
	}
	switch e := e.(type) {
	case *ast.CallExpr:
		return storing(l.Type(own), l.caller(t, e))
	case *ast.UnaryExpr:
		return l.pointerFiller(t, e.X.(*ast.CompositeLit), literalType(own))
	}
	if element := literalType(own); element != own {
		return l.pointerFiller(t, e.(*ast.CompositeLit), element)
	}
	return l.literalFiller(t, e.(*ast.CompositeLit), own)
}

func storing(as reflect.Type, value func(holes []reflect.Value) reflect.Value) filler {
	return func(at unsafe.Pointer, holes []reflect.Value) { reflect.NewAt(as, at).Elem().Set(value(holes)) }
}

func (l *Linker) caller(t *table, call *ast.CallExpr) func(holes []reflect.Value) reflect.Value {
	callee := l.plainCallee(call)
	function := abi.Func(l.Type(callee.Type()), abi.FuncWord(l.libraryFunction(callee)))
	makers := make([]func([]reflect.Value) reflect.Value, len(call.Args))
	for i, argument := range call.Args {
		makers[i] = l.valueMaker(t, argument, callee.Signature().Params().At(i).Type())
	}
	return func(holes []reflect.Value) reflect.Value {
		arguments := make([]reflect.Value, len(makers))
		for i, argument := range makers {
			arguments[i] = argument(holes)
		}
		return function.Call(arguments)[0]
	}
}

func (l *Linker) pointerFiller(t *table, literal *ast.CompositeLit, element types.Type) filler {
	fill, typ := l.literalFiller(t, literal, element), l.Type(element)
	return func(at unsafe.Pointer, holes []reflect.Value) {
		rt.Reserve(1, int(typ.Size()))
		target := reflect.New(typ).UnsafePointer()
		*(*unsafe.Pointer)(at) = target
		fill(target, holes)
	}
}

func (l *Linker) literalFiller(t *table, literal *ast.CompositeLit, of types.Type) filler {
	typ := l.Type(of)
	switch underlying := of.Underlying().(type) {
	case *types.Struct:
		return l.structFiller(t, literal, underlying)
	case *types.Array:
		fill, _ := l.elementsFiller(t, literal, underlying.Elem())
		return fill
	case *types.Slice:
		fill, length := l.elementsFiller(t, literal, underlying.Elem())
		return storing(typ, func(holes []reflect.Value) reflect.Value {
			rt.Reserve(length, int(typ.Elem().Size()))
			slice := reflect.MakeSlice(typ, length, length)
			fill(slice.UnsafePointer(), holes)
			return slice
		})
	default:
		return storing(typ, l.mapMaker(t, literal, typ, underlying.(*types.Map)))
	}
}

// A member is a field or element, and how far into its value it lies.
type member struct {
	offset uintptr
	fill   filler
}

func fillMembers(members []member) filler {
	return func(at unsafe.Pointer, holes []reflect.Value) {
		for _, m := range members {
			m.fill(unsafe.Add(at, m.offset), holes)
		}
	}
}

func (l *Linker) structFiller(t *table, literal *ast.CompositeLit, structure *types.Struct) filler {
	var members []member
	for i, element := range literal.Elts {
		if pair, keyed := element.(*ast.KeyValueExpr); keyed {
			for i = 0; structure.Field(i).Name() != pair.Key.(*ast.Ident).Name; {
				i++
			}
			element = pair.Value
		}
		if field := structure.Field(i); field.Name() != "_" {
			members = append(members, member{l.Stored(structure).Field(i).Offset, l.filler(t, element, field.Type())})
		}
	}
	return fillMembers(members)
}

func (l *Linker) elementsFiller(t *table, literal *ast.CompositeLit, of types.Type) (fill filler, length int) {
	members := make([]member, len(literal.Elts))
	size, index := l.Stored(of).Size(), 0
	for i, element := range literal.Elts {
		if pair, keyed := element.(*ast.KeyValueExpr); keyed {
			key, _ := constant.Int64Val(constant.ToInt(l.Unit.Info.Types[pair.Key].Value))
			index, element = int(key), pair.Value
		}
		members[i] = member{uintptr(index) * size, l.filler(t, element, of)}
		index++
		length = max(length, index)
	}
	return fillMembers(members), length
}

func (l *Linker) mapMaker(t *table, literal *ast.CompositeLit, typ reflect.Type, of *types.Map) func([]reflect.Value) reflect.Value {
	entries := make([][2]func([]reflect.Value) reflect.Value, len(literal.Elts))
	for i, element := range literal.Elts {
		pair := element.(*ast.KeyValueExpr)
		entries[i][0], entries[i][1] = l.valueMaker(t, pair.Key, of.Key()), l.valueMaker(t, pair.Value, of.Elem())
	}
	return func(holes []reflect.Value) reflect.Value {
		made := reflect.MakeMapWithSize(typ, len(entries))
		for _, entry := range entries {
			made.SetMapIndex(entry[0](holes), entry[1](holes))
		}
		return made
	}
}
