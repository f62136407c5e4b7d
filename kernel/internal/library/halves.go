package library

import (
	"crypto/hkdf"
	"crypto/pbkdf2"
	"hash"
	"hash/maphash"
	_ "unsafe" // for go:linkname

	"example.com/lib3d-kernel/lib3d/abi"
)

// halves has the compiled functions on which the code in the generic folder rests, by path and name.
var halves = map[string]any{
	"crypto/hkdf.extract": hkdf.Extract[hash.Hash],
	"crypto/hkdf.expand":  hkdf.Expand[hash.Hash],
	"crypto/hkdf.key":     hkdf.Key[hash.Hash],
	"crypto/pbkdf2.key":   pbkdf2.Key[hash.Hash],
	"database/sql.assign": convertAssign,
	"maps.duplicate":      abi.CloneMap,
	"hash/maphash.sum":    maphash.Comparable[any],
	"hash/maphash.write":  maphash.WriteComparable[any],
}

// convertAssign is one of the hooks that the standard library has promised to keep.
//
//go:linkname convertAssign database/sql.convertAssign
func convertAssign(dest, src any) error
