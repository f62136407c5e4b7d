package native

import (
	"os"
	"runtime"
	"sync/atomic"
	"unsafe"

	"example.com/lib3d-kernel/lib3d/numeric/vm/native/asm"
)

// pages hold the code of one function, until they are collected.
type pages struct {
	start uintptr // of the code
	_     *byte   // keeps the allocator from packing this with other objects, which would keep it alive
}

// address returns 0 for no piece.
func (p *pages) address(piece *asm.Piece) uintptr {
	if piece == nil {
		return 0
	}
	return p.start + uintptr(piece.Offset())
}

// loads and mapped count the functions ever loaded, and the bytes in use now.
var loads, mapped atomic.Int64

// load returns an executable copy of code. The memory is never writable and executable at once.
func load(code []byte) (*pages, error) {
	size := (len(code) + os.Getpagesize() - 1) &^ (os.Getpagesize() - 1)
	memory, err := mapWritable(size)
	if err != nil {
		return nil, err
	}
	// If every function started a page, they would all compete for the same few lines of the cache.
	const stagger = 11 * asm.Alignment
	start := int(loads.Add(1)) * stagger % (size - len(code) + 1) &^ (asm.Alignment - 1)
	copy(memory[start:], code)
	if err := makeExecutable(memory); err != nil {
		unmap(memory)
		return nil, err
	}
	mapped.Add(int64(size))
	p := &pages{start: addressOf(memory[start:])}
	runtime.AddCleanup(p, func(memory []byte) {
		unmap(memory)
		mapped.Add(-int64(len(memory)))
	}, memory)
	return p, nil
}

func addressOf(memory []byte) uintptr { return uintptr(unsafe.Pointer(unsafe.SliceData(memory))) }
