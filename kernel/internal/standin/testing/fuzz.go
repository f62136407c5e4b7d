package testing

import (
	"fmt"
	"reflect"
)

// An F is a fuzz target, of which only the seeds are run, as in go test without -fuzz.
type F struct {
	common
	seeds [][]any
}

// Helper, Fail and Skipped are declared here, as in Go's own F.

func (f *F) Helper()       { f.common.Helper() }
func (f *F) Fail()         { f.common.Fail() }
func (f *F) Skipped() bool { return f.common.Skipped() }

// Add adds a seed.
func (f *F) Add(args ...any) { f.seeds = append(f.seeds, args) }

// Fuzz calls target with each seed, as a subtest.
func (f *F) Fuzz(target any) {
	function := reflect.ValueOf(target)
	if function.Kind() != reflect.Func || function.Type().NumIn() < 2 || function.Type().In(0) != reflect.TypeFor[*T]() || function.Type().NumOut() > 0 {
		f.Fatal("Fuzz needs a function that takes a *testing.T and then the seed's values, and returns nothing")
	}
	for i, seed := range f.seeds {
		t := new(T)
		arguments := []reflect.Value{reflect.ValueOf(t)}
		fits := len(seed) == function.Type().NumIn()-1
		for j, value := range seed {
			arguments = append(arguments, reflect.ValueOf(value))
			fits = fits && reflect.TypeOf(value) == function.Type().In(1+j)
		}
		if !fits {
			f.Fatalf("the seed %#v does not fit a %T", seed, target)
		}
		f.run(&t.common, fmt.Sprint("seed#", i), f.here(), func() { function.Call(arguments) })
	}
}
