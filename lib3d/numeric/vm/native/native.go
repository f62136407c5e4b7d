// Package native turns the vm's hot functions into machine code for amd64 and arm64. The vm knows it
// only as a [vm.Translator], so a program without cells has none of it.
//
// # The passes
//
//	halves     splits each register into a word and a pointer, and finds those that are constant
//	select     turns instructions into steps, which are about the size of a processor's
//	flow       orders the blocks and finds the loops
//	guesses    takes it that inlined calls have the right callees
//	reuse      finds no value twice; checks drops needless guards; flatten removes short branches
//	liveness   finds how far off each variable's next use is, and drops dead steps
//	generate   gives registers, evicting what is wanted last, and encodes with package asm
//	edges      makes the registers agree where blocks meet
//
// None of them knows which processor it is working for. An instruction that select does not know is
// left to the vm, one step at a time.
//
// # Living beside Go
//
// The code uses the vm's frames, and a variable's home is its half of its cell. The goroutine's stack
// holds only the frame of [abi.Enter], however deep the calls go, and Go is called through a gate that
// makes that frame look like the caller. So the runtime never has to read a frame of ours.
//
// The runtime cannot stop a goroutine in code that it does not know, so a collection can neither start
// nor end while this code runs. Three rules follow. Every loop and call polls for the runtime's request
// to yield. Before any call of Go, each live variable goes home, where the collector sees it. And each
// store of a pointer goes through Go's write barrier, if that was on when Go last ran.
//
// No instruction faults: nil, bounds and zero divisors are tested, and the vm raises the panic.
//
// A short function that Go calls often gets a second translation, which needs none of that: see shortcut.go.
//
// Each function has pages of its own, which are written, then made executable and read-only, and
// unmapped when the function is collected.
package native

import (
	"errors"
	"fmt"
	"runtime"
	"testing"

	"golang.org/x/sys/cpu"

	"example.com/lib3d-kernel/lib3d/abi"
	"example.com/lib3d-kernel/lib3d/numeric/vm"
	"example.com/lib3d-kernel/lib3d/numeric/vm/native/asm"
)

// The translators. A function that they fail on stays on the vm.
var (
	// WhenHot waits until a function has taken about as long as its translation will.
	WhenHot = &vm.Translator{Translate: Translate, Shorten: Shorten, Patience: 1500}
	// AtOnce is for tests.
	AtOnce = &vm.Translator{Translate: Translate, Shorten: Shorten}
)

// Translate is [vm.Translator.Translate] for this processor.
func Translate(f *vm.Function, abandoned int) (*vm.Translation, error) {
	if err := abi.Check(); err != nil {
		return nil, err
	}
	if runtime.GOARCH == "amd64" && !(cpu.X86.HasSSE41 && cpu.X86.HasPOPCNT) {
		return nil, errors.New("the processor lacks SSE4.1 or POPCNT")
	}
	o, err := compile(f, runtime.GOARCH, abandoned, (*generator).whole)
	if err != nil {
		return nil, err
	}
	pages, err := load(o.code)
	if err != nil {
		return nil, fmt.Errorf("the system gives no executable memory: %w", err)
	}
	t := &vm.Translation{
		Start: pages.address(o.start), Call: pages.address(o.call),
		Entries: make([]uintptr, len(f.Code())), Constants: o.constants, Kept: append(o.kept, pages),
	}
	for index, entry := range o.entries {
		t.Entries[index] = pages.address(entry)
	}
	return t, nil
}

// Shorten is [vm.Translator.Shorten] for this processor.
func Shorten(f *vm.Function, abandoned int) vm.Shortcut {
	o, err := compile(f, runtime.GOARCH, abandoned, (*generator).shortcut)
	if err != nil {
		return vm.Shortcut{}
	}
	pages, err := load(o.code)
	if err != nil {
		return vm.Shortcut{}
	}
	return vm.Shortcut{FromGo: pages.address(o.start), Inner: pages.address(o.call), Kept: pages}
}

// An object is machine code that has not been loaded.
type object struct {
	code        []byte
	start, call *asm.Piece // where Go comes in, and where other machine code does
	entries     map[int]*asm.Piece
	constants   []vm.Constant
	kept        []any
}

// maxInstructions keeps the time for one function to some tens of milliseconds.
const maxInstructions = 20_000

// compile works for any GOARCH.
func compile(source *vm.Function, arch string, abandoned int, write func(*generator) *object) (o *object, err error) {
	defer func() {
		switch value := recover().(type) {
		case nil:
		case refusal:
			err = value
		default:
			if testing.Testing() { // where falling back to the vm would hide the fault
				panic(value)
			}
			err = fmt.Errorf("the translator failed: %v", value)
		}
	}()
	f, buffer := &function{Function: source, code: source.Code()}, asm.NewBuffer()
	encoder := asm.New(arch, buffer)
	switch {
	case encoder == nil:
		return nil, errors.New("there is no machine code for " + arch)
	case len(f.code) > maxInstructions:
		return nil, refusal("it is too large")
	}
	g := &generator{function: f, Buffer: buffer, Encoder: encoder, roles: encoder.Roles(), links: vm.Links()}
	f.splitRegisters()
	f.selectSteps(g.roles)
	f.rankBlocks()
	f.guess(abandoned)
	f.reuseValues()
	if f.flattenBranches() {
		f.rankBlocks()
	}
	f.dropChecks()
	f.findLoops()
	f.addPolls()
	f.findUses()
	o = write(g)
	o.code, err = buffer.Link(encoder)
	return o, err
}

// whole writes a translation that can do all that the function does.
func (g *generator) whole() *object {
	g.barrier = g.NewCold()
	g.failure = g.cold(func() {
		g.callHelper(g.links.Fail)
		g.Trap()
	})
	g.abandon = g.cold(func() {
		g.callHelper(g.links.Abandon)
		g.Return(g.inGate(abi.GateReturn))
	})
	g.blocksAndEdges()
	o := &object{start: g.cold(g.start), call: g.blocks[0].label, entries: map[int]*asm.Piece{}, constants: g.constants(), kept: g.kept}
	for _, b := range g.blocks {
		if b.resumable {
			o.entries[b.start] = g.cold(func() { g.resume(b) })
		}
	}
	g.fill(g.barrier, g.writeBarrier)
	return o
}
