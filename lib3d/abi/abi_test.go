package abi

import (
	"encoding/json"
	"fmt"
	"reflect"
	"runtime"
	"strings"
	"testing"
	"unsafe"
)

type Base struct{ ID int }

// node is the oracle: the declared type must behave as this compiled one does.
type node struct {
	Base
	Weight float64 `json:"w"`
	next   *node
	_      int
	Named  map[string]node `json:",omitempty"`
}

func (n node) String() string { return fmt.Sprint("node ", n.ID, " ", n.Weight) }

func (n *node) Scale(a, b, c, d, e, f, g, h, i, j int, by float64) float64 {
	n.Weight *= by + float64(a+b+c+d+e+f+g+h+i+j)
	return n.Weight
}

func slotOf(f any) *unsafe.Pointer { return new(FuncWord(reflect.ValueOf(f))) }

func declareNode(t *testing.T) reflect.Type {
	compiled := reflect.TypeFor[node]()
	d := Declare(Outline{Text: "abi.node", PackagePath: compiled.PkgPath(), Named: true, Layout: compiled, Methods: 1, PointerMethods: 2})
	var fields []reflect.StructField
	for f := range compiled.Fields() {
		fields = append(fields, f)
	}
	fields[2].Type = reflect.PointerTo(d.Type())
	fields[4].Type = reflect.MapOf(reflect.TypeFor[string](), d.Type())
	d.DefineStruct(fields)
	prefix := "node "
	err := d.SetMethods([]Method{
		{"String", "", reflect.TypeOf(node{}.String), slotOf(node.String), slotOf(func(n *node) string { return fmt.Sprint(prefix, n.ID, " ", n.Weight) })},
		{"Scale", "", reflect.TypeOf(new(node).Scale), nil, slotOf((*node).Scale)},
	})
	if err != nil {
		t.Fatal(err)
	}
	runtime.GC()
	return d.Type()
}

func TestDeclaredStructBehavesAsCompiled(t *testing.T) {
	describe := func(typ reflect.Type) string {
		pointer := reflect.NewAt(typ, unsafe.Pointer(&node{Base: Base{7}, Weight: 1.5, Named: map[string]node{"k": {Weight: 2}}}))
		scaled := pointer.Interface().(interface {
			Scale(a, b, c, d, e, f, g, h, i, j int, by float64) float64
		}).Scale(1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 0.5)
		value := pointer.Elem().Interface()
		text, err := json.Marshal(value)
		return fmt.Sprintf("%T %T %v %v %#v %s %v %v %s %d %v", value, pointer.Interface(), value, pointer, value, text, err, scaled,
			typ.Name(), typ.NumMethod(), typ.Method(0).Func.Call([]reflect.Value{pointer.Elem()})[0])
	}
	if got, want := describe(declareNode(t)), describe(reflect.TypeFor[node]()); got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func TestEveryKindKeepsItsStructure(t *testing.T) {
	for _, sample := range []any{1, 2.5, "s", [2]string{"a"}, []int{1}, map[string]int{"a": 1}, new(int), make(<-chan int), fmt.Sprintf} {
		underlying := reflect.TypeOf(sample)
		d := Declare(Outline{Text: "main.T", PackagePath: "main", Named: true, Comparable: underlying.Comparable(), Layout: underlying})
		d.Define(underlying)
		converted := reflect.ValueOf(sample).Convert(d.Type())
		if got, want := fmt.Sprintf("%T %v %s", converted.Interface(), converted, d.Type().PkgPath()), fmt.Sprintf("main.T %v main", sample); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestInterfaceTablesAndMethods(t *testing.T) {
	d := Declare(Outline{Text: "main.I", PackagePath: "main", Named: true, Comparable: true, Layout: reflect.TypeFor[any]()})
	d.DefineInterface("main", []Method{{Name: "String", Signature: reflect.TypeFor[func() string]()}})
	if Table(d.Type(), reflect.TypeFor[int]()) != nil {
		t.Error("int has a String method")
	}
	value := Interface{Table(d.Type(), declareNode(t)), unsafe.Pointer(&node{Weight: 3})}
	call := Func(reflect.TypeFor[func(unsafe.Pointer) string](), value.Method(0)).Interface().(func(unsafe.Pointer) string)
	if got := call(value.Data) + ", " + fmt.Sprint(value.Any(true)); got != "node 0 3, node 0 3" {
		t.Error(got)
	}
}

func TestLastEntryPoint(t *testing.T) {
	slots[MaxMethods-1] = slotOf(func(n int) int { return n + MaxMethods })
	code := entryAddress(MaxMethods - 1)
	if got := Func(reflect.TypeFor[func(int) int](), unsafe.Pointer(&code)).Interface().(func(int) int)(1); got != MaxMethods+1 {
		t.Error(got)
	}
}

func TestGoroutinesDiffer(t *testing.T) {
	other := make(chan uintptr)
	mine := Goroutine()
	go func() { other <- Goroutine() }()
	if mine == <-other || mine != Goroutine() {
		t.Error("Goroutine does not identify its caller")
	}
}

func TestSlotCallsItsCurrentTarget(t *testing.T) {
	slot := NewSlot()
	call := Func(reflect.TypeFor[func(float64) float64](), unsafe.Pointer(slot)).Interface().(func(float64) float64)
	for _, factor := range []float64{2, 3} {
		slot.Target = FuncWord(reflect.ValueOf(func(x float64) float64 { return factor * x }))
		if got := call(5); got != 5*factor {
			t.Errorf("with factor %v: got %v", factor, got)
		}
	}
}

func TestStackInUseGrowsWithDepth(t *testing.T) {
	var descend func(depth int) uintptr
	descend = func(depth int) uintptr {
		if depth == 0 {
			return StackInUse()
		}
		return descend(depth - 1)
	}
	shallow, deep, deeper := descend(0), descend(1000), descend(2000)
	if shallow > 4096 || deep <= shallow || deeper-deep != deep-shallow {
		t.Errorf("%d, %d and %d bytes at depths 0, 1000 and 2000", shallow, deep, deeper)
	}
}

func TestThisReleasePassesTheCheck(t *testing.T) {
	if err := Check(); err != nil {
		t.Error(err)
	}
}

func TestAFailedProbeNamesTheRelease(t *testing.T) {
	for _, holds := range []func() bool{func() bool { return false }, func() bool { panic("astray") }} {
		message := fmt.Sprint(check([]probe{{"widgets", holds}}))
		if !strings.Contains(message, runtime.Version()) || !strings.Contains(message, "widgets") {
			t.Errorf("got %s", message)
		}
	}
}
