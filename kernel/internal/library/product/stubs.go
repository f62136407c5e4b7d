// Package product holds the generated stubs and symbols of lib3d and notebook.
package product

import "embed"

// Stubs has one stub for each package, named by the package's name plus ".txt".
//
//go:embed *.txt
var Stubs embed.FS
