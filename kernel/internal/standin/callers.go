package standin

import (
	"runtime"
	"sync"
	"unsafe"

	"example.com/lib3d-kernel/kernel/internal/cell"
	"example.com/lib3d-kernel/kernel/internal/rt"
	"example.com/lib3d-kernel/lib3d/abi"
)

// Modules ask for their callers to word logs and errors. Each place that is asked about gets a made-up
// address, above any real one and with room around it, since a return address is moved back before it is looked up.
const (
	firstAddress = 1 << 62
	spacing      = 16
)

var sites struct {
	sync.Mutex
	frames    []runtime.Frame
	addresses map[site]uintptr
}

type site struct {
	symbol string
	place  cell.Place
}

func addressOf(s site) uintptr {
	sites.Lock()
	defer sites.Unlock()
	if address, known := sites.addresses[s]; known {
		return address
	}
	entry := uintptr(firstAddress + spacing*len(sites.frames))
	frame := runtime.Frame{PC: entry + spacing/2, Entry: entry, Function: s.symbol}
	if s.place.Source != nil {
		frame.File, frame.Line = s.place.File()
	}
	frame.Func = abi.NewFunc(entry, frame.Function, frame.File, frame.Line)
	if sites.addresses == nil {
		sites.addresses = map[site]uintptr{}
	}
	sites.frames, sites.addresses[s] = append(sites.frames, frame), frame.PC
	return frame.PC
}

func frameAt(address uintptr) runtime.Frame {
	sites.Lock()
	defer sites.Unlock()
	if i := (address - firstAddress) / spacing; i < uintptr(len(sites.frames)) {
		return sites.frames[i]
	}
	frame, _ := runtime.CallersFrames([]uintptr{address}).Next()
	return frame
}

// callers leaves out compiled code, except for the two calls that every stack in Go starts and ends with.
func callers(skip int, addresses []uintptr) (n int) {
	add := func(s site) bool {
		if skip > 0 {
			skip--
		} else if n < len(addresses) {
			addresses[n] = addressOf(s)
			n++
		}
		return n < len(addresses)
	}
	add(site{symbol: "runtime.Callers"})
	for call := range rt.Calls {
		if !add(site{call.Symbol, call.Place}) {
			break
		}
	}
	add(site{symbol: "runtime.goexit"})
	return n
}

func caller(skip int) (pc uintptr, file string, line int, ok bool) {
	var address [1]uintptr
	if callers(skip+1, address[:]) == 0 {
		return 0, "", 0, false
	}
	frame := frameAt(address[0])
	return frame.PC, frame.File, frame.Line, true
}

func funcForPC(address uintptr) *runtime.Func {
	if address < firstAddress {
		return runtime.FuncForPC(address)
	}
	return frameAt(address).Func
}

// frames is what a module's *runtime.Frames points to. It starts with an empty one, for compiled code to find.
type frames struct {
	runtime.Frames
	left []uintptr
}

func callersFrames(addresses []uintptr) *runtime.Frames { return &(&frames{left: addresses}).Frames }

func nextFrame(of *runtime.Frames) (frame runtime.Frame, more bool) {
	f := (*frames)(unsafe.Pointer(of))
	if len(f.left) > 0 {
		frame, f.left = frameAt(f.left[0]), f.left[1:]
	}
	return frame, len(f.left) > 0
}
