package debugger

import (
	"fmt"
	"go/ast"
	"go/constant"
	"go/parser"
	"go/token"
	"go/types"
	"reflect"
)

// Expressions only read, so that looking cannot change a stopped cell. A mistake in one is raised as a panic.

// An operand is a value, or else an untyped constant, or else nil.
type operand struct {
	value    reflect.Value
	constant constant.Value
}

type scope []Variable

func evaluate(expression string, variables scope) (value reflect.Value, err error) {
	defer func() {
		if mistake := recover(); mistake != nil {
			err = fmt.Errorf("cannot evaluate %s: %v", expression, mistake)
		}
	}()
	syntax, err := parser.ParseExpr(expression)
	if err != nil {
		return value, err
	}
	return variables.value(syntax), nil
}

func holds(condition string, variables scope) (bool, error) {
	value, err := evaluate(condition, variables)
	if err == nil && value.Kind() != reflect.Bool {
		err = fmt.Errorf("%s is not true or false", condition)
	}
	return err == nil && value.Bool(), err
}

var defaultTypes = map[constant.Kind]reflect.Type{
	constant.Bool: reflect.TypeFor[bool](), constant.String: reflect.TypeFor[string](),
	constant.Int: reflect.TypeFor[int](), constant.Float: reflect.TypeFor[float64](),
}

func (s scope) value(e ast.Expr) reflect.Value {
	o := s.operand(e)
	if o.constant != nil {
		return o.as(defaultTypes[o.constant.Kind()])
	}
	return o.as(o.value.Type())
}

func (s scope) operand(e ast.Expr) operand {
	switch e := ast.Unparen(e).(type) {
	case *ast.BasicLit:
		return operand{constant: constant.MakeFromLiteral(e.Value, e.Kind, 0)}
	case *ast.Ident:
		return s.lookup(e.Name)
	case *ast.StarExpr:
		return found(s.value(e.X).Elem(), "the pointer is nil")
	case *ast.SelectorExpr:
		return found(followed(s.value(e.X)).FieldByName(e.Sel.Name), "there is no field "+e.Sel.Name)
	case *ast.IndexExpr:
		return operand{value: s.element(followed(s.value(e.X)), e.Index)}
	case *ast.UnaryExpr:
		x := s.operand(e.X)
		if e.Op == token.SUB || e.Op == token.NOT {
			return x.like(constant.UnaryOp(e.Op, x.exact(), 0))
		}
	case *ast.BinaryExpr:
		return s.binary(e)
	case *ast.CallExpr:
		if types.ExprString(e.Fun) == "len" && len(e.Args) == 1 {
			return operand{value: reflect.ValueOf(s.value(e.Args[0]).Len())}
		}
	}
	panic("the debugger knows only variables, fields, elements, len, arithmetic and comparisons")
}

func found(v reflect.Value, otherwise string) operand {
	if !v.IsValid() {
		panic(otherwise)
	}
	return operand{value: v}
}

func followed(v reflect.Value) reflect.Value {
	return found(reflect.Indirect(v), "the pointer is nil").value
}

func (s scope) lookup(name string) operand {
	for _, variable := range s {
		if variable.Name == name {
			return operand{value: variable.Value}
		}
	}
	switch name {
	case "true", "false":
		return operand{constant: constant.MakeBool(name == "true")}
	case "nil":
		return operand{}
	}
	panic("there is no variable " + name + " here")
}

func (s scope) element(of reflect.Value, index ast.Expr) reflect.Value {
	if of.Kind() != reflect.Map {
		i, _ := constant.Int64Val(s.operand(index).exact())
		return of.Index(int(i))
	}
	element := of.MapIndex(s.operand(index).as(of.Type().Key()))
	if !element.IsValid() {
		return reflect.Zero(of.Type().Elem())
	}
	return element
}

func (s scope) binary(e *ast.BinaryExpr) operand {
	x, op := s.operand(e.X), e.Op
	if op == token.LAND || op == token.LOR {
		if constant.BoolVal(x.exact()) == (op == token.LOR) {
			return x
		}
		return s.operand(e.Y)
	}
	y := s.operand(e.Y)
	isNil := func(o operand) bool { return o.constant == nil && !o.value.IsValid() }
	if isNil(x) {
		x, y = y, x
	}
	if isNil(y) && (op == token.EQL || op == token.NEQ) {
		return operand{constant: constant.MakeBool(x.value.IsNil() == (op == token.EQL))}
	}
	if x.value.IsValid() {
		y = operand{value: y.as(x.value.Type())}
	} else if y.value.IsValid() {
		x = operand{value: x.as(y.value.Type())}
	}
	switch op {
	case token.EQL, token.NEQ, token.LSS, token.LEQ, token.GTR, token.GEQ:
		if x.value.IsValid() && (op == token.EQL || op == token.NEQ) {
			return operand{constant: constant.MakeBool(x.value.Equal(y.value) == (op == token.EQL))}
		}
		return operand{constant: constant.MakeBool(constant.Compare(x.exact(), op, y.exact()))}
	case token.QUO:
		if x.exact().Kind() == constant.Int && y.exact().Kind() == constant.Int {
			op = token.QUO_ASSIGN // go/constant's whole division
		}
	case token.SHL, token.SHR:
		panic("the debugger does not shift")
	}
	return x.like(constant.BinaryOp(x.exact(), op, y.exact()))
}

// like gives a result the operand's type.
func (o operand) like(result constant.Value) operand {
	if o.constant != nil {
		return operand{constant: result}
	}
	return operand{value: operand{constant: result}.as(o.value.Type())}
}

func (o operand) exact() constant.Value {
	switch v := o.value; {
	case o.constant != nil:
		return o.constant
	case v.CanInt():
		return constant.MakeInt64(v.Int())
	case v.CanUint():
		return constant.MakeUint64(v.Uint())
	case v.CanFloat() && v.Float()-v.Float() == 0:
		return constant.ToFloat(constant.MakeFloat64(v.Float()))
	case v.Kind() == reflect.String:
		return constant.MakeString(v.String())
	case v.Kind() == reflect.Bool:
		return constant.MakeBool(v.Bool())
	}
	panic("an operand is not a finite number, a string or a bool")
}

// as refuses what the type cannot hold.
func (o operand) as(t reflect.Type) reflect.Value {
	if o.constant == nil {
		if !o.value.Type().AssignableTo(t) {
			panic(fmt.Sprintf("mismatched types %v and %v", t, o.value.Type()))
		}
		return o.value
	}
	v, c := reflect.New(t).Elem(), o.constant
	signed, fitsSigned := constant.Int64Val(constant.ToInt(c))
	unsigned, fitsUnsigned := constant.Uint64Val(constant.ToInt(c))
	switch {
	case v.CanInt() && fitsSigned && !v.OverflowInt(signed):
		v.SetInt(signed)
	case v.CanUint() && fitsUnsigned && !v.OverflowUint(unsigned):
		v.SetUint(unsigned)
	case v.CanFloat() && constant.ToFloat(c).Kind() == constant.Float:
		rounded, _ := constant.Float64Val(c)
		v.SetFloat(rounded)
	case v.Kind() == reflect.String && c.Kind() == constant.String:
		v.SetString(constant.StringVal(c))
	case v.Kind() == reflect.Bool && c.Kind() == constant.Bool:
		v.SetBool(constant.BoolVal(c))
	default:
		panic(fmt.Sprintf("%v does not fit in %v", c, t))
	}
	return v
}
