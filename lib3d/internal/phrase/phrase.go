// Package phrase words the parts that messages and notes share.
package phrase

import (
	"fmt"
	"strings"

	"example.com/lib3d-kernel/lib3d/internal/list"
)

// Count returns a number and a noun that agrees with it: "1 point", "2 points".
func Count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

// Call returns a call as the user wrote it, such as "Torus(2, 0.5)".
func Call(name string, arguments ...float64) string {
	written := list.Map(arguments, func(x float64) string { return fmt.Sprint(x) })
	return name + "(" + strings.Join(written, ", ") + ")"
}
