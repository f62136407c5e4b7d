// Package about says what this kernel is, in the forms that Jupyter asks for.
package about

import (
	"runtime"
	"strings"
)

// Version is the kernel's version.
const Version = "0.1.0"

// Program is the name of the kernel's binary.
const Program = "lib3d-kernel"

// A Language is the language_info of a kernel_info reply and of a notebook's metadata.
type Language struct {
	CodeMirrorMode string `json:"codemirror_mode"`
	FileExtension  string `json:"file_extension"`
	MIMEType       string `json:"mimetype"`
	Name           string `json:"name"`
	PygmentsLexer  string `json:"pygments_lexer"`
	Version        string `json:"version"`
}

// Go describes the language of cells.
func Go() Language {
	return Language{
		CodeMirrorMode: "go",
		FileExtension:  ".go",
		MIMEType:       "text/x-go",
		Name:           "go",
		PygmentsLexer:  "go",
		Version:        strings.TrimPrefix(runtime.Version(), "go"),
	}
}
