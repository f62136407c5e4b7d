package session

import (
	"cmp"
	"context"
	"flag"
	"fmt"
	"go/ast"
	"go/doc"
	"go/parser"
	"go/token"
	"go/types"
	"io"
	"slices"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"example.com/lib3d-kernel/kernel/internal/cell"
	"example.com/lib3d-kernel/kernel/internal/check"
	"example.com/lib3d-kernel/kernel/internal/editing"
	"example.com/lib3d-kernel/kernel/internal/engine"
	"example.com/lib3d-kernel/kernel/internal/rt"
	"example.com/lib3d-kernel/kernel/internal/standin/testing"
	"example.com/lib3d-kernel/lib3d/abi"
)

// test is %test and %bench. It fails if it finds nothing to run, so that a grader cannot pass an empty answer.
func (s *Session) test(ctx context.Context, count int, step editing.Step) engine.Outcome {
	prefixes, kind := []string{"Test", "Fuzz", "Example"}, "test"
	if step.Command == "%bench" {
		prefixes, kind = []string{"Benchmark"}, "benchmark"
	}
	suite, ownOnly, err := newSuite(editing.Fields(step.Argument))
	if err != nil {
		return usageError(step, step.Command+": "+err.Error())
	}
	cases, main, problems := s.testCases(prefixes, func(name string, d *check.Declaration) bool {
		return suite.Wants(name) && (!ownOnly || d.Source.Count == count)
	})
	if problems != nil {
		return engine.Outcome{Error: compileError(problems)}
	}
	if kind == "benchmark" && cases != nil {
		fmt.Println("These times are the kernel's, not those of compiled Go, and allocations are not counted.")
	}
	defer rt.Tracking.Store(rt.Tracking.Swap(true))
	failure := s.supervise(ctx, nil, func() { suite.Run(cases, main) })
	switch {
	case failure != nil && (failure.Name != "Exit" || suite.Failed == nil): // TestMain exits with what Run gave it
		return engine.Outcome{Error: failure}
	case !suite.Ended:
		return usageError(step, "the tests did not all run: one called os.Exit(0), or TestMain did not call Run")
	case suite.Failed != nil:
		return engine.Outcome{Error: testFailure(suite)}
	case suite.Ran == 0 && suite.Pattern != "":
		return usageError(step, fmt.Sprintf("no %s matches %s", kind, suite.Pattern))
	case suite.Ran == 0:
		return usageError(step, fmt.Sprintf("no %s ran: declare one first, as in func %sArea(%s)", kind, prefixes[0], parameterOf[prefixes[0]]))
	}
	return engine.Outcome{}
}

// newSuite takes go test's spellings, with or without "test.", and a pattern by itself.
// It also says whether only the cell's own functions are wanted.
func newSuite(words []string) (suite *testing.Suite, ownOnly bool, err error) {
	var options testing.Options
	flags := flag.NewFlagSet("", flag.ContinueOnError)
	flags.SetOutput(io.Discard)
	flags.BoolVar(&ownOnly, "cell", false, "")
	for _, prefix := range []string{"", "test."} {
		flags.StringVar(&options.Pattern, prefix+"run", "", "")
		flags.StringVar(&options.Pattern, prefix+"bench", "", "")
		flags.BoolVar(&options.Verbose, prefix+"v", false, "")
		flags.BoolVar(&options.Short, prefix+"short", false, "")
		flags.DurationVar(&options.BenchTime, prefix+"benchtime", time.Second, "")
	}
	for len(words) > 0 && !strings.HasPrefix(words[0], "//") {
		if err := flags.Parse(words); err != nil {
			return nil, false, fmt.Errorf("%w; there are -v, -short, -run, -cell and -benchtime", err)
		}
		if words = flags.Args(); len(words) == 0 || strings.HasPrefix(words[0], "//") {
			break
		}
		if options.Pattern != "" {
			return nil, false, fmt.Errorf("it takes one pattern: write %s|%s", options.Pattern, words[0])
		}
		options.Pattern, words = words[0], words[1:]
	}
	suite, err = testing.NewSuite(options)
	return suite, ownOnly, err
}

var parameterOf = map[string]string{"Test": "t *testing.T", "Fuzz": "f *testing.F", "Benchmark": "b *testing.B", "Example": ""}

// testCases finds the functions whose names start with the prefixes, in the order of those and then of the notebook.
func (s *Session) testCases(prefixes []string, wanted func(string, *check.Declaration) bool) (cases []testing.Case, main func(*testing.M), problems cell.Problems) {
	if s.signatureOf("TestMain") == "func(*testing.M)" {
		main = abi.FuncAt[func(*testing.M)](s.notebook.Binding("TestMain").Address)
	}
	for _, prefix := range prefixes {
		for _, d := range s.functionsNamed(prefix) {
			function := d.Node.(*ast.FuncDecl)
			name, place := function.Name.Name, d.Source.Place(function.Name.Pos())
			_, parameter, _ := strings.Cut(parameterOf[prefix], " ")
			switch {
			case name == "TestMain" && main != nil, !wanted(name, d):
			case s.signatureOf(name) == "func("+parameter+")":
				if value := s.testFunc(prefix, d); value != nil {
					cases = append(cases, testing.Case{Name: name, Place: place, Func: value})
				}
			case prefix != "Example":
				problems = append(problems, cell.Problem{Place: place, Message: fmt.Sprintf("wrong signature for %s: it must be func %[1]s(%s)", name, parameterOf[prefix])})
			}
		}
	}
	return cases, main, problems
}

func (s *Session) functionsNamed(prefix string) (found []*check.Declaration) {
	for _, name := range s.notebook.Names() {
		rest, ok := strings.CutPrefix(name, prefix)
		next, _ := utf8.DecodeRuneInString(rest)
		if _, isFunction := s.notebook.Lookup(name).Node.(*ast.FuncDecl); ok && isFunction && !unicode.IsLower(next) {
			found = append(found, s.notebook.Lookup(name))
		}
	}
	slices.SortFunc(found, func(a, b *check.Declaration) int { return cmp.Compare(a.Node.Pos(), b.Node.Pos()) })
	return found
}

// signatureOf spells a function's type without its parameter's name, or is "" if it could be no test.
func (s *Session) signatureOf(name string) string {
	function, ok := s.notebook.Object(name).(*types.Func)
	if !ok || function.Signature().TypeParams() != nil || function.Signature().Results() != nil {
		return ""
	}
	var parameters []string
	for parameter := range function.Signature().Params().Variables() {
		parameters = append(parameters, parameter.Type().String())
	}
	return "func(" + strings.Join(parameters, ", ") + ")"
}

// testFunc is nil for an example that does not say what it prints, which go test does not run.
func (s *Session) testFunc(prefix string, d *check.Declaration) any {
	slot := s.notebook.Binding(d.Node.(*ast.FuncDecl).Name.Name).Address
	switch prefix {
	case "Test":
		return abi.FuncAt[func(*testing.T)](slot)
	case "Fuzz":
		return abi.FuncAt[func(*testing.F)](slot)
	case "Benchmark":
		return abi.FuncAt[func(*testing.B)](slot)
	}
	file, _ := parser.ParseFile(token.NewFileSet(), "", "package p\n"+d.Source.Between(d.Node.Pos(), d.Node.End()), parser.ParseComments)
	for _, example := range doc.Examples(file) {
		if example.Output != "" || example.EmptyOutput {
			return testing.Example{Func: abi.FuncAt[func()](slot), Output: example.Output, Unordered: example.Unordered}
		}
	}
	return nil
}

func testFailure(suite *testing.Suite) *engine.Error {
	const shown = 5
	value := fmt.Sprintf("%d of %d failed: %s", len(suite.Failed), suite.Ran, strings.Join(suite.Failed, ", "))
	lines := []string{headline("TestFailure: " + value)}
	for _, failure := range suite.Failures[:min(len(suite.Failures), shown)] {
		lines = append(lines, fmt.Sprintf("%s: %.200s", failure.Test, strings.Join(strings.Fields(failure.Message), " ")))
		lines = append(lines, excerpt(*failure.Place, "")...)
	}
	return &engine.Error{Name: "TestFailure", Value: value, Traceback: lines}
}
