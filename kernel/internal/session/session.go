// Package session is the Engine: it keeps a notebook's state, and checks, links and runs its cells.
// It sees no Jupyter message.
package session

import (
	"context"
	"maps"
	"os"
	"reflect"
	"sync"
	"sync/atomic"

	"example.com/lib3d-kernel/kernel/internal/accelerate"
	"example.com/lib3d-kernel/kernel/internal/cell"
	"example.com/lib3d-kernel/kernel/internal/check"
	"example.com/lib3d-kernel/kernel/internal/debugger"
	"example.com/lib3d-kernel/kernel/internal/display"
	"example.com/lib3d-kernel/kernel/internal/engine"
	"example.com/lib3d-kernel/kernel/internal/interpret"
	"example.com/lib3d-kernel/kernel/internal/link"
	"example.com/lib3d-kernel/kernel/internal/memory"
	"example.com/lib3d-kernel/kernel/internal/modules"
	"example.com/lib3d-kernel/kernel/internal/parameters"
	"example.com/lib3d-kernel/kernel/internal/rt"
	"example.com/lib3d-kernel/kernel/internal/standin"
	"example.com/lib3d-kernel/kernel/internal/widget"
	"example.com/lib3d-kernel/lib3d/numeric/vm"
	"example.com/lib3d-kernel/lib3d/numeric/vm/native"
)

// A Session is one notebook's state. Cells share the process's output, so a process runs one at a time.
type Session struct {
	frontend engine.Frontend
	notebook *check.Notebook
	program  *link.Program
	tasks    tasks
	// translator is a field so that tests can run cells on each tier.
	translator *vm.Translator
	modules    *modules.Set
	// folder is the notebook's, wherever cells go with os.Chdir.
	folder string
	// ballast is never touched, so it takes no memory. It keeps the collector from running every few cells.
	ballast []byte

	debugger    *debugger.Debugger
	relinkIsDue bool
	naming      sync.RWMutex // held while the notebook's names change
	cell        engine.Cell  // the latest
}

// New returns an empty session that shows things on frontend.
func New(frontend engine.Frontend) *Session {
	display.Attach(frontend)
	widget.SetGuard(guard)
	s := &Session{frontend: frontend, notebook: check.New(), translator: accelerate.Watched(*native.WhenHot), ballast: make([]byte, 12<<20)}
	s.program = link.NewProgram(s.backEnds)
	s.debugger = debugger.New(debugged{s}, frontend)
	s.folder, _ = os.Getwd() // without one there is just no go.mod
	s.useModules(modules.New(s.folder))
	return s
}

func (s *Session) backEnds(l *link.Linker) (link.Interpreter, link.Accelerator) {
	accelerator := accelerate.New(l)
	accelerator.Translator = s.translator
	return interpret.New(l), accelerator
}

// Reset forgets every name, frees the widgets and stops the goroutines that cells started.
func (s *Session) Reset() {
	s.tasks.stopAll()
	widget.CloseAll()
	standin.Reset()
	s.changingNames(func() { s.notebook, s.program = check.New(), s.program.Successor() })
	s.useModules(modules.New(s.folder))
}

// Execute runs a cell, and then its expressions.
func (s *Session) Execute(ctx context.Context, c engine.Cell) engine.Outcome {
	s.changingNames(func() { s.cell = c })
	s.debugger.SetRunning(true)
	defer s.debugger.SetRunning(false)
	s.followDebugger(ctx)
	widget.StartCell(c)
	defer widget.Release()
	outcome := s.runSteps(ctx, c.Count, c.Code)
	if outcome.Error == nil && len(c.Expressions) > 0 {
		outcome.Expressions = map[string]engine.Outcome{}
		for name, expression := range c.Expressions {
			outcome.Expressions[name] = s.evaluate(ctx, c.Count, expression)
		}
	}
	return outcome
}

// Variable returns a notebook variable, or the zero Value if there is none with the name.
func (s *Session) Variable(name string) reflect.Value {
	value := s.notebook.Binding(name).Value()
	if !value.IsValid() {
		return value
	}
	return reflect.NewAt(s.program.Latest(value.Type()), value.Addr().UnsafePointer()).Elem()
}

// evaluate runs Go code.
func (s *Session) evaluate(ctx context.Context, count int, code string) engine.Outcome {
	code, err := parameters.Translate(code, s.notebook.Object)
	if err != nil {
		return engine.Outcome{Error: &engine.Error{Name: "CompileError", Value: err.Error()}}
	}
	syntax, problems := cell.Parse(count, code)
	if len(problems) > 0 {
		return engine.Outcome{Error: compileError(problems)}
	}
	return s.runSyntax(ctx, syntax, nil)
}

// runSyntax checks, links and runs a cell. hooks take the place of the usual ones with their names.
func (s *Session) runSyntax(ctx context.Context, syntax *cell.Syntax, hooks map[string]any) engine.Outcome {
	syntax.Source.Cell = s.cell.Code
	memory.Renew() // linking allocates the variables
	var progress cellProgress
	allHooks := progress.hooks()
	maps.Copy(allHooks, hooks)
	earlier := s.modules
	var linker *link.Linker
	var failure *engine.Error
	s.changingNames(func() { linker, failure = s.prepare(ctx, syntax, allHooks) })
	if failure != nil {
		s.useModules(earlier)
		return engine.Outcome{Error: failure}
	}
	unit := linker.Unit
	s.changingNames(unit.Commit)
	run, outdated := linker.Install()
	s.debugger.Installed()
	if outdated {
		s.refresh()
	}
	for _, doubt := range unit.Doubts {
		s.note(describeDoubt(doubt))
	}
	display.TakeUnseen() // those of widgets and goroutines are not this cell's
	defer display.ShowUnseen()
	var watcher display.Watcher
	defer watcher.Close()
	failure = s.supervise(ctx, watcher.Progress, run)
	s.changingNames(func() { unit.Finish(int(progress.defined.Load())) })
	if failure != nil {
		return engine.Outcome{Error: failure}
	}
	return engine.Outcome{Result: progress.result}
}

// prepare does all that comes before a cell changes the notebook.
func (s *Session) prepare(ctx context.Context, syntax *cell.Syntax, hooks map[string]any) (*link.Linker, *engine.Error) {
	change, failure := s.importModules(ctx, syntax)
	if failure != nil {
		return nil, failure
	}
	unit, problems := s.notebook.Check(syntax)
	if len(problems) > 0 {
		return nil, compileError(problems)
	}
	linker, problems := s.program.Link(unit, hooks)
	if len(problems) > 0 {
		return nil, compileError(problems)
	}
	standin.ResetFlags()
	return linker, s.startModules(ctx, change)
}

// refresh is skipped while goroutines run, since it rewrites maps that they may be reading.
func (s *Session) refresh() {
	if len(s.tasks.busy()) > 0 {
		return
	}
	var variables []reflect.Value
	for _, name := range s.notebook.Names() {
		if variable := s.Variable(name); variable.IsValid() {
			variables = append(variables, variable)
		}
	}
	s.program.Refresh(variables)
}

// cellProgress is what a running cell reports through its hooks.
type cellProgress struct {
	defined atomic.Int64
	result  engine.Bundle
}

func (p *cellProgress) hooks() map[string]any {
	hooks := resultHooks(func(values ...any) {
		result, err := display.Result(values...)
		rt.Raise(err)
		p.result = result
	})
	hooks[check.Defined] = func(count int) { p.defined.Store(int64(count)) }
	hooks[check.Zero] = func(variable any) { reflect.ValueOf(variable).Elem().SetZero() }
	return hooks
}

// resultHooks pass show what is worth showing of the last expression's values.
func resultHooks(show func(values ...any)) map[string]any {
	return map[string]any{
		check.Show: show,
		check.ShowCall: func(values ...any) {
			if last := len(values) - 1; values[last] == nil {
				values = values[:last]
			}
			show(values...)
		},
		check.ShowFailure: func(values ...any) {
			if failure := values[len(values)-1]; failure != nil {
				show(failure)
			}
		},
	}
}
