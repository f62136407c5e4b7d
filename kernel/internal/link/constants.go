package link

import (
	"fmt"
	"go/constant"
	"reflect"
	"unsafe"

	"golang.org/x/tools/go/ssa"

	"example.com/lib3d-kernel/lib3d/abi"
)

// Constant returns the value of a constant, in its shape.
func (l *Linker) Constant(c *ssa.Const) reflect.Value {
	value := reflect.New(l.Shape(c.Type())).Elem()
	switch {
	case c.Value == nil:
	case value.CanInt():
		value.SetInt(c.Int64())
	case value.CanUint():
		value.SetUint(c.Uint64())
	case value.CanFloat():
		value.SetFloat(rounded(c.Value, value.Type().Bits()))
	case value.CanComplex():
		bits := value.Type().Bits() / 2
		value.SetComplex(complex(rounded(constant.Real(c.Value), bits), rounded(constant.Imag(c.Value), bits)))
	case value.Type() == wordShape:
		*(*uintptr)(value.Addr().UnsafePointer()) = uintptr(c.Uint64())
	case value.Kind() == reflect.Bool:
		value.SetBool(constant.BoolVal(c.Value))
	default:
		value.SetString(constant.StringVal(c.Value))
	}
	return value
}

// rounded rounds once, to the size of the target. Constants have no negative zero.
func rounded(value constant.Value, bits int) float64 {
	result, _ := constant.Float64Val(constant.ToFloat(value))
	if bits == 32 {
		narrow, _ := constant.Float32Val(constant.ToFloat(value))
		result = float64(narrow)
	}
	if result == 0 {
		return 0
	}
	return result
}

// Table returns the first word of the interface that a conversion makes.
func (l *Linker) Table(conversion *ssa.MakeInterface) unsafe.Pointer {
	concrete, iface := l.Type(conversion.X.Type()), l.Type(conversion.Type())
	table := abi.Table(iface, concrete)
	if table == nil {
		l.Refuse(fmt.Sprintf("%v cannot be used as %v in a cell", concrete, iface), "a cell's type cannot inherit a library's private methods: use the embedded value itself")
	}
	return table
}

// Boxed returns the interface that the conversion of a constant makes.
func (l *Linker) Boxed(conversion *ssa.MakeInterface) abi.Interface {
	value := l.Constant(conversion.X.(*ssa.Const))
	return abi.Interface{Table: l.Table(conversion), Data: abi.Words(value.Interface()).Data}
}
