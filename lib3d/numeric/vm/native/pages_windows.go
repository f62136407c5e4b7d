package native

import (
	"unsafe"

	"golang.org/x/sys/windows"
)

func mapWritable(size int) ([]byte, error) {
	address, err := windows.VirtualAlloc(0, uintptr(size), windows.MEM_RESERVE|windows.MEM_COMMIT, windows.PAGE_READWRITE)
	if err != nil {
		return nil, err
	}
	return unsafe.Slice(*(**byte)(unsafe.Pointer(&address)), size), nil
}

func makeExecutable(memory []byte) error {
	address, size := addressOf(memory), uintptr(len(memory))
	if err := windows.VirtualProtect(address, size, windows.PAGE_EXECUTE_READ, new(uint32)); err != nil {
		return err
	}
	flush := windows.NewLazySystemDLL("kernel32.dll").NewProc("FlushInstructionCache")
	if ok, _, err := flush.Call(uintptr(windows.CurrentProcess()), address, size); ok == 0 {
		return err
	}
	return nil
}

func unmap(memory []byte) { _ = windows.VirtualFree(addressOf(memory), 0, windows.MEM_RELEASE) } // at worst the pages stay
