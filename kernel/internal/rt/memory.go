package rt

import (
	"math/bits"
	"sync"
	"unsafe"

	"example.com/lib3d-kernel/kernel/internal/memory"
	"example.com/lib3d-kernel/lib3d/abi"
)

// Reserve ends the cell if there is no room for count things of a size. Any allocation that may be large calls it first.
func Reserve(count, size int) {
	if uint(count|size) < memory.Large && count*size < memory.Large {
		return
	}
	if err := memory.Reserve(count, size); err != nil {
		Fail(err)
	}
}

// maxBytes is Go's limit on one allocation.
const maxBytes = 1 << 48

// ReserveRoom is Reserve for a size given to make or reached by append. Go itself deals with an impossible one.
func ReserveRoom(count, size int) {
	const small = 1 << 9 // so that a small make needs no division
	if uint(count|size) >= small && count > 0 && size > 0 && count < maxBytes/size {
		Reserve(count, size)
	}
}

// Concatenate is + for strings.
func Concatenate(a, b string) string {
	Reserve(len(a)+len(b), 1)
	return a + b
}

// maxStack stays under the size at which Go's next doubling would end the process, which is 512 MB, or
// would not fit in memory beside the old stack. An interpreted call takes about 5 kB.
var maxStack = sync.OnceValue(func() uintptr {
	largest := uintptr(1) << (bits.Len64(uint64(memory.Ceiling()/2)) - 1)
	return min(largest, 512<<20) / 16 * 15
})

// Join is a + b + c and so on, in one allocation.
func Join(parts []string) string {
	length := 0
	for _, part := range parts {
		length += len(part)
	}
	Reserve(length, 1)
	joined := unsafe.Slice((*byte)(abi.Allocate(uintptr(length), nil, false)), length)[:0]
	for _, part := range parts {
		joined = append(joined, part...)
	}
	return unsafe.String(unsafe.SliceData(joined), length)
}
