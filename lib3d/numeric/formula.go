package numeric

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"example.com/lib3d-kernel/lib3d/numeric/vm"
)

// A Kind says what a formula is for.
type Kind int

// The kinds of formula.
const (
	// Value is a real number. It may start with a name for the result, as in "z = x*y".
	Value Kind = iota
	// Equation is "a = b" and gives a - b. Without "=", b is 0.
	Equation
	// Condition gives 1 where it holds and 0 elsewhere.
	Condition
	// Complex is a function of one complex variable, with two inputs and two outputs.
	Complex
)

// maxFormula is the most characters that a formula may have.
const maxFormula = 100_000

// A Formula is a parsed formula. It never changes.
type Formula struct {
	kind      Kind
	text      string
	variables []string
	root      *node
	names     []token // each name that is not a function, where it first stands
}

// Parse reads a formula over the given variables, which are its inputs in order. Other names may
// be set when it is compiled. A mistake is an [*Error].
func Parse(kind Kind, text string, variables ...string) (f *Formula, err error) {
	if length := utf8.RuneCountInString(text); length > maxFormula {
		return nil, fmt.Errorf("the formula has %d characters; the limit is %d", length, maxFormula)
	}
	f = &Formula{kind: kind, text: text, variables: slices.Clone(variables)}
	if err := catchError(f.parse); err != nil {
		return nil, err
	}
	return f, nil
}

// String returns the formula as it was written.
func (f *Formula) String() string { return f.text }

// Uses reports whether the formula mentions a name.
func (f *Formula) Uses(name string) bool {
	return slices.ContainsFunc(f.names, func(t token) bool { return t.text == name || fold(t.text) == name })
}

// Free returns the names that [Compile] needs a value for.
func (f *Formula) Free() []string {
	var free []string
	for _, t := range f.names {
		if !f.isKnown(fold(t.text)) {
			free = append(free, t.text)
		}
	}
	return free
}

// Compile returns the function whose outputs are the formulas, which must share their variables.
// The values in lets go to free names, and take the place of names such as r and e, but not of
// variables. A free name without a value is an [*Error] that wraps [ErrUnset].
func Compile(lets map[string]float64, formulas ...*Formula) (*Func, error) {
	f := &Func{names: formulas[0].variables, inputs: len(formulas[0].variables), pure: true, judge: func() {}}
	if formulas[0].kind == Complex {
		f.inputs = 2
	}
	graph := vm.NewGraph(f.inputs)
	var outputs []vm.Reg
	for _, formula := range formulas {
		c := compiler{Formula: formula, graph: graph, lets: spellLets(lets)}
		if err := catchError(func() { outputs = append(outputs, c.outputs()...) }); err != nil {
			return nil, err
		}
	}
	f.kernel, f.outputs = graph.Finish(outputs...), len(outputs)
	return f, nil
}

// ErrUnset marks the mistake of leaving a formula's free name without a value.
var ErrUnset = errors.New("a free name has no value")

// An Error is a mistake in a formula.
type Error struct {
	Formula string
	Column  int // in characters, from 1
	Message string
	cause   error
}

// Error gives the message, then the formula with a caret under the mistake.
func (e *Error) Error() string {
	const context = 60
	line := []rune(strings.Map(flattenSpace, e.Formula))
	from, to := max(0, e.Column-1-context), min(len(line), e.Column+context)
	return fmt.Sprintf("formula, column %d: %s\n    %s\n    %*s", e.Column, e.Message, string(line[from:to]), e.Column-from, "^")
}

// Unwrap returns [ErrUnset] or nil.
func (e *Error) Unwrap() error { return e.cause }

func (f *Formula) errorAt(t token, format string, args ...any) *Error {
	return &Error{Formula: f.text, Column: t.column, Message: fmt.Sprintf(format, args...)}
}

// fail abandons parsing or compiling, for catchError to report.
func (f *Formula) fail(t token, format string, args ...any) { panic(f.errorAt(t, format, args...)) }

func catchError(work func()) (err error) {
	defer func() {
		switch value := recover().(type) {
		case nil:
		case *Error:
			err = value
		default:
			panic(value)
		}
	}()
	work()
	return nil
}
