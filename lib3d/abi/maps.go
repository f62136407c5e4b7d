package abi

import "unsafe"

// These are what compiled Go calls, and the runtime promises to keep them. Reflection would
// allocate for every key, and take ten times as long.

//go:linkname MapAccess runtime.mapaccess2
//go:noescape
func MapAccess(mapType, m, key unsafe.Pointer) (element unsafe.Pointer, ok bool)

//go:linkname MapAssign runtime.mapassign
//go:noescape
func MapAssign(mapType, m, key unsafe.Pointer) (element unsafe.Pointer)

//go:linkname MapDelete runtime.mapdelete
//go:noescape
func MapDelete(mapType, m, key unsafe.Pointer)
