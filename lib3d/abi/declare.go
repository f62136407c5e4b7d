package abi

import (
	"cmp"
	"go/token"
	"hash/crc32"
	"reflect"
	"slices"
	"strings"
	"sync"
	"unsafe"
)

var kept struct {
	sync.Mutex
	values []any
}

// An Outline is what must be known of a type before the types inside it can refer back to it.
type Outline struct {
	Text        string // as %T prints it
	PackagePath string
	Named       bool
	Comparable  bool
	// Layout has the type's kind, size and pointers, and for a function as many parameters and results.
	Layout reflect.Type
	// Methods and PointerMethods are the sizes of the method sets of T and *T.
	Methods, PointerMethods int
}

// A Declared is a type that can be referred to at once, and used after Define and SetMethods.
type Declared struct {
	value, pointer descriptor
	equal          func(a, b unsafe.Pointer) bool
}

// A Method belongs to a declared type. Its code is whatever func value is in a slot when it is called.
type Method struct {
	Name string
	// PackagePath is that of a private method, which embedding may have brought from another package than the type's.
	PackagePath string
	Signature   reflect.Type // without the receiver
	// OnValue takes a T as its first argument and is nil if only *T has the method. OnPointer takes a *T.
	OnValue, OnPointer *unsafe.Pointer
}

// Declare starts a type.
func Declare(outline Outline) *Declared {
	d := &Declared{
		value:   allocate(outline.Layout, outline.Text, outline.PackagePath, outline.Methods),
		pointer: allocate(reflect.TypeFor[*byte](), "*"+outline.Text, outline.PackagePath, outline.PointerMethods),
	}
	d.value.flags &^= flagRegularMemory
	if outline.Named {
		d.value.flags |= flagNamed
	}
	d.value.equal = nil
	if outline.Comparable {
		d.value.equal = forever(func(a, b unsafe.Pointer) bool { return d.equal(a, b) })
	}
	d.value.pointerTo = register(unsafe.Pointer(d.pointer.header))
	*at[*header](d.pointer.header, headerSize) = d.value.header
	return d
}

// Type returns the type.
func (d *Declared) Type() reflect.Type { return d.value.reflectType() }

// Define gives the type the structure of underlying.
func (d *Declared) Define(underlying reflect.Type) {
	d.value.copyBody(underlying)
	d.equal = headerOf(underlying).equal
	if headerOf(underlying).flags&flagRegularMemory != 0 {
		d.value.flags |= flagRegularMemory
		d.equal = sameBytes(d.value.size)
	}
}

// DefineStruct is Define for a struct whose fields may be embedded or blank, which reflect.StructOf gets wrong.
func (d *Declared) DefineStruct(fields []reflect.StructField) {
	body := at[members[field]](d.value.header, headerSize)
	laidOut := body.list
	list := forever(make([]field, len(fields)))
	var compared []field
	for i, f := range fields {
		list[i] = field{encodeName(f.Name, string(f.Tag), f.Anonymous), headerOf(f.Type), laidOut[i].offset}
		if f.Name != "_" {
			compared = append(compared, list[i])
		}
		if f.PkgPath != "" {
			body.packagePath = encodeName(f.PkgPath, "", false)
		}
	}
	body.list = list
	if isPlainMemory(compared, d.value.size) { // which makes a map's hash quick too
		d.value.flags |= flagRegularMemory
		d.equal = sameBytes(d.value.size)
		return
	}
	d.equal = func(a, b unsafe.Pointer) bool {
		return !slices.ContainsFunc(compared, func(f field) bool { return !f.typ.equal(unsafe.Add(a, f.offset), unsafe.Add(b, f.offset)) })
	}
}

// isPlainMemory reports whether fields fill a struct, and are equal just when their bytes are.
func isPlainMemory(fields []field, size uintptr) bool {
	for _, f := range fields {
		if f.typ.flags&flagRegularMemory == 0 {
			return false
		}
		size -= f.typ.size
	}
	return size == 0
}

func sameBytes(size uintptr) func(a, b unsafe.Pointer) bool {
	return func(a, b unsafe.Pointer) bool {
		return unsafe.String((*byte)(a), size) == unsafe.String((*byte)(b), size)
	}
}

// DefineInterface is Define for an interface. Its methods need only a name and a signature.
func (d *Declared) DefineInterface(packagePath string, methods []Method) {
	list := forever(make([]interfaceMethod, len(methods)))
	for i, m := range inRuntimeOrder(methods) {
		list[i] = interfaceMethod{m.nameOffset(), typeOffset(m.Signature)}
	}
	*at[members[interfaceMethod]](d.value.header, headerSize) = members[interfaceMethod]{encodeName(packagePath, "", false), list}
	d.equal = headerOf(reflect.TypeFor[any]()).equal
	if len(methods) > 0 {
		d.equal = headerOf(reflect.TypeFor[error]()).equal
	}
}

// SetMethods gives T and *T their methods.
func (d *Declared) SetMethods(methods []Method) error {
	for _, m := range inRuntimeOrder(methods) {
		onPointer, err := entryPoint(m.OnPointer)
		if err != nil {
			return err
		}
		name, signature := m.nameOffset(), typeOffset(m.Signature)
		d.pointer.addMethod(m.Name, method{name, signature, onPointer, onPointer})
		if m.OnValue == nil {
			continue
		}
		onValue, err := entryPoint(m.OnValue)
		if err != nil {
			return err
		}
		// An interface holds a pointer to its value, unless the value is itself one pointer.
		viaInterface := onPointer
		if d.value.flags&flagDirect != 0 {
			viaInterface = onValue
		}
		d.value.addMethod(m.Name, method{name, signature, viaInterface, onValue})
	}
	return nil
}

// inRuntimeOrder sorts methods as the compiler does: public ones first, then by name.
func inRuntimeOrder(methods []Method) []Method {
	rank := map[bool]int{true: 0, false: 1}
	return slices.SortedFunc(slices.Values(methods), func(a, b Method) int {
		return cmp.Or(rank[token.IsExported(a.Name)]-rank[token.IsExported(b.Name)], strings.Compare(a.Name, b.Name), strings.Compare(a.PackagePath, b.PackagePath))
	})
}

// A descriptor is a header, a body, an uncommon part, a function's parameters, and the methods.
type descriptor struct {
	*header
	uncommon *uncommon
	methods  []method
}

func allocate(layout reflect.Type, text, packagePath string, methods int) descriptor {
	uncommonAt := headerSize + bodyWords(layout.Kind())*word
	methodsAt := uncommonAt + unsafe.Sizeof(uncommon{}) + uintptr(len(parameters(layout)))*word
	memory := forever(make([]uintptr, (methodsAt+uintptr(methods+1)*unsafe.Sizeof(method{}))/word))
	d := descriptor{header: (*header)(unsafe.Pointer(&memory[0]))}
	*d.header = *headerOf(layout)
	d.flags = d.flags&^(flagExtraStar|flagNamed) | flagUncommon
	d.text, d.pointerTo, d.hash = nameOffset(text), 0, crc32.ChecksumIEEE([]byte(text))
	d.uncommon = at[uncommon](d.header, uncommonAt)
	*d.uncommon = uncommon{packagePath: nameOffset(packagePath), methodsDistance: uint32(methodsAt - uncommonAt)}
	d.methods = unsafe.Slice(at[method](d.header, methodsAt), methods)
	d.copyBody(layout)
	return d
}

func (d descriptor) copyBody(from reflect.Type) {
	if words := bodyWords(from.Kind()); words > 0 {
		copy(unsafe.Slice(at[uintptr](d.header, headerSize), words), unsafe.Slice(at[uintptr](headerOf(from), headerSize), words))
	}
	list := parameters(from)
	copy(unsafe.Slice((**header)(unsafe.Add(unsafe.Pointer(d.uncommon), unsafe.Sizeof(uncommon{}))), len(list)), list)
}

func (d descriptor) addMethod(name string, m method) {
	d.methods[d.uncommon.methods] = m
	d.uncommon.methods++
	if token.IsExported(name) {
		d.uncommon.exported++
	}
}

// parameters lists a function type's parameters and results.
func parameters(t reflect.Type) (list []*header) {
	if t.Kind() == reflect.Func {
		for _, parameter := range slices.AppendSeq(slices.Collect(t.Ins()), t.Outs()) {
			list = append(list, headerOf(parameter))
		}
	}
	return list
}
