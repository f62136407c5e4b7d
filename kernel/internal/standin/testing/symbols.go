package testing

// Symbols has what takes the place of Go's own names, as the library lists them.
var Symbols = map[string]any{
	"testing.T": (*T)(nil), "testing.B": (*B)(nil), "testing.F": (*F)(nil), "testing.M": (*M)(nil),
	"testing.TB": (*TB)(nil), "testing.PB": (*PB)(nil), "testing.common": (*common)(nil), "testing.InternalTest": (*InternalTest)(nil),

	"testing.Benchmark": Benchmark, "testing.Short": Short, "testing.Verbose": Verbose, "testing.Testing": Testing,
}
