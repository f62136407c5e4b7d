package link

import (
	"go/types"
	"reflect"
	"slices"

	"golang.org/x/tools/go/ssa"

	"example.com/lib3d-kernel/kernel/internal/flow"
	"example.com/lib3d-kernel/kernel/internal/identity"
	"example.com/lib3d-kernel/kernel/internal/library"
	"example.com/lib3d-kernel/kernel/internal/typewalk"
	"example.com/lib3d-kernel/lib3d/abi"
)

// Type returns t as compiled code knows it: with its name, its private fields and its methods.
func (l *Linker) Type(t types.Type) reflect.Type {
	t = types.Unalias(t)
	if known := l.types[t]; known != nil {
		return known
	}
	made := l.makeType(t)
	l.types[t] = made
	if HasForms(t) {
		l.forms = append(l.forms, form{l.Unit.Keys.Of(t), made})
	}
	return made
}

var channelDirections = map[types.ChanDir]reflect.ChanDir{types.SendRecv: reflect.BothDir, types.SendOnly: reflect.SendDir, types.RecvOnly: reflect.RecvDir}

func (l *Linker) makeType(t types.Type) reflect.Type {
	switch t := t.(type) {
	case *types.Basic:
		return basicTypes[t.Kind()]
	case *types.Pointer:
		return reflect.PointerTo(l.Type(t.Elem()))
	case *types.Slice:
		return reflect.SliceOf(l.Type(t.Elem()))
	case *types.Array:
		return reflect.ArrayOf(int(t.Len()), l.Type(t.Elem()))
	case *types.Map:
		return reflect.MapOf(l.Type(t.Key()), l.Type(t.Elem()))
	case *types.Chan:
		return reflect.ChanOf(channelDirections[t.Dir()], l.Type(t.Elem()))
	case *types.Signature:
		return reflect.FuncOf(l.tupleTypes(t.Params()), l.tupleTypes(t.Results()), t.Variadic())
	case *types.Interface:
		if t.Empty() {
			return reflect.TypeFor[any]()
		}
	case *types.Struct:
		if !slices.ContainsFunc(slices.Collect(t.Fields()), func(f *types.Var) bool { return f.Embedded() || f.Name() == "_" }) {
			return reflect.StructOf(l.fields(t))
		}
	case *types.Named:
		if compiled := compiledType(t); compiled != nil {
			return compiled
		}
		if !l.isLazy() && isModuleType(t) {
			return l.moduleType(t)
		}
	}
	return l.declare(t)
}

// compiledType returns the type that is compiled into the kernel, or nil if t is not one.
func compiledType(t types.Type) reflect.Type {
	named, ok := types.Unalias(t).(*types.Named)
	switch {
	case !ok || named.TypeArgs() != nil:
		return nil
	case named.Obj().Pkg() == nil:
		return reflect.TypeFor[error]()
	}
	if pkg := library.Of(named.Obj().Pkg()); pkg != nil && pkg.Source == nil {
		return pkg.Type(named.Obj().Name())
	}
	return nil
}

// compiledWith returns the compiled type that has a structure, as after type Stamp time.Time, or nil.
// Only it knows the private fields, by which reflect tells that the two convert.
func compiledWith(structure *types.Struct) reflect.Type {
	if structure.NumFields() == 0 {
		return nil
	}
	pkg := library.Of(structure.Field(0).Pkg())
	if pkg == nil || pkg.Source != nil {
		return nil
	}
	for _, name := range pkg.Types.Scope().Names() {
		if object, ok := pkg.Types.Scope().Lookup(name).(*types.TypeName); ok && object.Type().Underlying() == structure {
			return compiledType(object.Type())
		}
	}
	return nil
}

func (l *Linker) tupleTypes(tuple *types.Tuple) (list []reflect.Type) {
	for v := range tuple.Variables() {
		list = append(list, l.Type(v.Type()))
	}
	return list
}

func (l *Linker) fields(structure *types.Struct) []reflect.StructField {
	fields := make([]reflect.StructField, structure.NumFields())
	for i := range fields {
		f := structure.Field(i)
		fields[i] = reflect.StructField{Name: f.Name(), Type: l.Type(f.Type()), Tag: reflect.StructTag(structure.Tag(i)), Anonymous: f.Embedded()}
		if !f.Exported() {
			fields[i].PkgPath = f.Pkg().Path()
		}
	}
	return fields
}

// declare makes a type that reflect cannot. It is made once, however many cells declare it.
func (l *Linker) declare(t types.Type) reflect.Type {
	key := l.Unit.Keys.WithMethods(t)
	named, isNamed := t.(*types.Named)
	if isNamed {
		l.createGenerics(named.Obj().Pkg())
	}
	if known := l.Program.declared[key]; known != nil {
		if isNamed && named.TypeArgs() != nil && !l.declaring[key] {
			l.declaring[key] = true
			l.methods(t) // an instance's methods are compiled anew, since their source may have changed
		}
		return known
	}
	outline := abi.Outline{
		Text: speller{enclosing: l.Unit.Keys.Enclosing}.spell(t), PackagePath: identity.NotebookPath, Named: isNamed, Comparable: types.Comparable(t), Layout: l.layout(t),
		PointerMethods: l.ssa.MethodSets.MethodSet(types.NewPointer(t)).Len(),
	}
	outline.Methods = outline.PointerMethods // room enough
	if isNamed {
		outline.PackagePath = named.Obj().Pkg().Path()
	}
	declared := abi.Declare(outline)
	l.Program.declared[key], l.declaring[key] = declared.Type(), true
	l.declaredHere = append(l.declaredHere, key)
	switch underlying := t.Underlying().(type) {
	case *types.Struct:
		if compiled := compiledWith(underlying); compiled != nil {
			declared.Define(compiled)
		} else {
			declared.DefineStruct(l.fields(underlying))
		}
	case *types.Interface:
		var methods []abi.Method
		for method := range underlying.Methods() {
			methods = append(methods, abi.Method{Name: method.Name(), PackagePath: privateTo(method), Signature: l.Type(method.Type())})
		}
		declared.DefineInterface(outline.PackagePath, methods)
	default:
		declared.Define(l.Type(underlying))
	}
	if err := declared.SetMethods(l.methods(t)); err != nil {
		l.lacksMethods = true
		l.Refuse(err.Error(), "")
	}
	return declared.Type()
}

// layout returns a type of t's kind and layout that does not depend on t.
func (l *Linker) layout(t types.Type) reflect.Type {
	switch underlying := t.Underlying().(type) {
	case *types.Pointer:
		return reflect.TypeFor[*byte]()
	case *types.Map:
		return reflect.TypeFor[map[int]int]()
	case *types.Chan:
		return reflect.TypeFor[chan int]()
	case *types.Interface:
		return reflect.TypeFor[any]()
	case *types.Signature:
		return reflect.FuncOf(l.Shapes(underlying.Params()), l.Shapes(underlying.Results()), false)
	}
	return l.Stored(t)
}

// methods links the method sets of t and *t.
func (l *Linker) methods(t types.Type) (methods []abi.Method) {
	onValue := l.ssa.MethodSets.MethodSet(t)
	for selection := range l.ssa.MethodSets.MethodSet(types.NewPointer(t)).Methods() {
		object := selection.Obj()
		if !object.Exported() && !identity.InNotebook(object) && library.SourceOf(object.Pkg()) == nil {
			continue
		}
		method := abi.Method{Name: object.Name(), PackagePath: privateTo(object), Signature: l.Type(object.Type()), OnPointer: &l.Slot(l.ssa.MethodValue(selection)).Target}
		if direct := onValue.Lookup(object.Pkg(), object.Name()); direct != nil {
			method.OnValue = &l.Slot(l.ssa.MethodValue(direct)).Target
		}
		methods = append(methods, method)
	}
	return methods
}

// privateTo returns the path of the package to which a method is private, or "".
func privateTo(method types.Object) string {
	if method.Exported() {
		return ""
	}
	return method.Pkg().Path()
}

// HasForms reports whether a later cell can give t another form.
func HasForms(t types.Type) bool {
	for name := range typewalk.Names(t) {
		if identity.InNotebook(name) {
			return true
		}
	}
	return false
}

// noteLocalTypes tells apart the types that different instances of a generic function declare.
// f is the instance or a function inside it.
func (l *Linker) noteLocalTypes(instance *ssa.Function) {
	var values []ssa.Value
	flow.EachInstruction(instance, func(instruction ssa.Instruction) {
		if value, ok := instruction.(ssa.Value); ok {
			values = append(values, value)
		}
		for _, operand := range instruction.Operands(nil) {
			if *operand != nil {
				values = append(values, *operand)
			}
		}
	})
	for _, value := range values {
		for name := range typewalk.Names(value.Type()) {
			if instance.Syntax().Pos() < name.Pos() && name.Pos() < instance.Syntax().End() {
				l.Unit.Keys.Enclosing[name] = instance.TypeArgs()
			}
		}
	}
}
