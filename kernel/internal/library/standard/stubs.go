// Package standard holds the generated stubs and symbols of Go's standard library.
package standard

import _ "embed"

// Stubs is a zip archive with one stub for each package, named by its import path plus ".txt".
//
//go:embed stubs.zip
var Stubs string
