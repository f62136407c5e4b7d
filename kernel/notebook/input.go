package notebook

import (
	"example.com/lib3d-kernel/kernel/internal/display"
	"example.com/lib3d-kernel/lib3d/host"
)

// Input shows a prompt and returns the line that the user types.
func Input(prompt string) string {
	line, err := display.Frontend().Input(host.Context(), prompt)
	must(err)
	return line
}
