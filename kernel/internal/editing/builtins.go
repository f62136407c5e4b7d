package editing

// builtins describes Go's built-in functions, which have no types of their own to describe them.
var builtins = map[string]struct{ signature, doc string }{
	"append":  {"func(slice []T, elements ...T) []T", "append returns the slice with the elements added at its end. Keep the result: xs = append(xs, x)."},
	"cap":     {"func(v T) int", "cap returns how many elements a slice or channel has room for."},
	"clear":   {"func(v T)", "clear empties a map, or sets every element of a slice to zero."},
	"close":   {"func(c chan<- T)", "close marks the end of what will be sent on a channel."},
	"complex": {"func(re, im float64) complex128", "complex makes a complex number from its two parts."},
	"copy":    {"func(to, from []T) int", "copy copies as many elements as both slices have, and returns that number."},
	"delete":  {"func(m map[K]V, key K)", "delete removes a key from a map, if it is there."},
	"imag":    {"func(z complex128) float64", "imag returns the imaginary part of a complex number."},
	"len":     {"func(v T) int", "len returns the number of elements in a slice, array, map or channel, or of bytes in a string."},
	"make":    {"func(T, size ...int) T", "make returns a new slice, map or channel: make([]float64, n) is n zeros."},
	"max":     {"func(x T, others ...T) T", "max returns the greatest of its arguments. For a slice, use slices.Max."},
	"min":     {"func(x T, others ...T) T", "min returns the least of its arguments. For a slice, use slices.Min."},
	"new":     {"func(T) *T", "new returns a pointer to a new variable: a zero one if given a type, or a copy if given a value."},
	"panic":   {"func(v any)", "panic stops the function and its callers, running their deferred calls. Unless recovered, it ends the cell with an error."},
	"print":   {"func(values ...any)", "print writes to standard error, for debugging. Prefer fmt.Print."},
	"println": {"func(values ...any)", "println writes a line to standard error, for debugging. Prefer fmt.Println."},
	"real":    {"func(z complex128) float64", "real returns the real part of a complex number."},
	"recover": {"func() any", "recover, called in a deferred function, ends a panic and returns its value, or nil if there is none."},
}
