// Package abi holds every tie to Go's internals. Only the kernel and the numeric engine have any use
// for it, and it promises nothing to other programs.
//
// It writes type descriptors, so that a cell's types have names and methods, which reflect cannot
// give them. It knows the words of interfaces and func values, calls the runtime's own hooks for
// memory, maps and channels, and words errors as the runtime does. Assembly for amd64 and arm64
// makes and takes calls of any signature without reflection.
//
// Go promises to keep the hooks, but not the layouts, so a program must call [Check] before it relies
// on them. Nothing here runs at start-up.
package abi

import (
	"fmt"
	"reflect"
	"runtime"
	"sync"
	"unsafe"
)

// A probe tries one tie against the running program.
type probe struct {
	tie   string
	holds func() bool
}

// probes rely only on the ties before them.
func probes() []probe {
	return []probe{
		{"the processor", func() bool { return supported }},
		{"type descriptors", descriptorsHold},
		{"map descriptors", func() bool { return mapBodyWords() > 0 }},
		{"interface tables", tablesHold},
		{"failed assertions", assertionErrorsHold},
		{"goroutines", goroutinesHold},
		{"stack guards", stackGuardHolds},
		{"locks", locksHold},
		{"names of functions", funcsHold},
		{"wait groups", groupsHold},
		{"conditions", conditionsHold},
		{"declared types", declaringHolds},
		{"maps", mapsHold},
		{"slices", slicesHold},
		{"string builders", buildersHold},
		{"channels", channelsHold},
		{"the calling convention", callsHold},
	}
}

var checked struct {
	once sync.Once
	err  error
}

// Check reports whether this program's release of Go is built as this package expects.
func Check() error {
	checked.once.Do(func() { checked.err = check(probes()) })
	return checked.err
}

func check(probes []probe) error {
	for _, p := range probes {
		if !p.passes() {
			return fmt.Errorf("cells cannot run when built with %s for %s, because of a difference in %s: build with Go 1.26 for amd64 or arm64",
				runtime.Version(), runtime.GOARCH, p.tie)
		}
	}
	return nil
}

// passes takes a panic for a failure, since a wrong layout may lead anywhere.
func (p probe) passes() bool {
	defer func() { _ = recover() }()
	return p.holds()
}

func descriptorsHold() bool {
	type pair struct {
		Number  uint16
		Pointer *byte
	}
	t := reflect.TypeFor[pair]()
	h := headerOf(t)
	if h.size != t.Size() || h.pointerBytes != t.Size() || reflect.Kind(h.kind) != reflect.Struct || h.flags&flagNamed == 0 {
		return false
	}
	if TypeOf(t).PointerWords() != 0b10 || h.flags&flagDirect != 0 || headerOf(reflect.TypeFor[*byte]()).flags&flagDirect == 0 {
		return false
	}
	fields := at[members[field]](h, headerSize).list
	return len(fields) == 2 && fields[1].offset == t.Field(1).Offset && fields[1].typ == headerOf(t.Field(1).Type)
}

func tablesHold() bool {
	var err error = RuntimeError("probe")
	words := *(*Interface)(unsafe.Pointer(&err))
	if Words(words.Any(true)) != Words(RuntimeError("")).with(words.Data) {
		return false
	}
	return FuncAt[func(unsafe.Pointer) string](words.Method(0))(words.Data) == "probe"
}

func (i Interface) with(data unsafe.Pointer) Interface { return Interface{i.Table, data} }

func assertionErrorsHold() bool {
	err := AssertionError(reflect.TypeFor[any](), reflect.TypeFor[int](), reflect.TypeFor[bool](), "")
	return err.Error() == "interface conversion: interface {} is int, not bool"
}

func goroutinesHold() bool {
	const anyStack = 1 << 30
	return Goroutine() != 0 && StackInUse() < anyStack
}

func declaringHolds() bool {
	layout := reflect.TypeFor[*byte]()
	declared := Declare(Outline{Text: "abi.Probe", PackagePath: "abi", Named: true, Layout: layout, Methods: 1, PointerMethods: 1})
	declared.Define(layout)
	slot := new(FuncPointer(func(*byte) string { return "probe" }))
	if declared.SetMethods([]Method{{Name: "String", Signature: reflect.TypeFor[func() string](), OnValue: slot, OnPointer: slot}}) != nil {
		return false
	}
	value := reflect.Zero(declared.Type()).Interface()
	return fmt.Sprintf("%T %[1]v", value) == "abi.Probe probe"
}
