//go:build !amd64 || purego

package simd

var useVectors = false
