package standin

import (
	"log"
	"log/slog"
	"net/http"
	"os"
	"reflect"
	"unsafe"

	"example.com/lib3d-kernel/kernel/internal/rt"
	"example.com/lib3d-kernel/lib3d/abi"
)

// countGoroutines leaves out the kernel's own.
func countGoroutines() int { return rt.TakeCensus(func(*rt.Task) bool { return true }).Alive }

// address is [reflect.Value.UnsafePointer], which for a function is that of its code. A cell's
// functions share their code, so each is told by its func value instead.
func address(v reflect.Value) unsafe.Pointer {
	if v.Kind() != reflect.Func || v.IsNil() || !v.CanInterface() {
		return v.UnsafePointer()
	}
	value := abi.FuncWord(v)
	target := abi.Resolve(value)
	interpreted := reflect.MakeFunc(reflect.TypeFor[func()](), nil)
	if code := abi.Code(target); code == abi.CallbackCode || code == interpreted.Pointer() {
		return value
	}
	return *(*unsafe.Pointer)(target)
}

func addressAsNumber(v reflect.Value) uintptr {
	if v.Kind() == reflect.Func {
		return uintptr(address(v))
	}
	return v.Pointer()
}

var firstLogger = slog.Default()

// Reset takes back the loggers and handlers that cells have given to the library.
func Reset() {
	slog.SetDefault(firstLogger)
	log.SetOutput(os.Stderr)
	log.SetFlags(log.LstdFlags)
	log.SetPrefix("")
	*http.DefaultServeMux = http.ServeMux{}
	ResetFlags()
	clear(earlierFlags)
}
