// Package notebooks holds the tour and the courses, so that the kernel's binary can hand them out.
// The lessons are stored as students get them, and their answers are kept apart.
package notebooks

import "embed"

//go:generate go run ../kernel/cmd/lib3d-kernel run --in-place --scratch .
//go:generate go run ./internal/blank

// Files holds the notebooks, but not the hidden checkpoints that Jupyter leaves beside them.
//
//go:embed *.ipynb [a-z]*/*.ipynb
var Files embed.FS

// Tour is the name of the notebook to read first.
const Tour = "tour.ipynb"
