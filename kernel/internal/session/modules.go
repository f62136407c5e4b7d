package session

import (
	"context"
	"errors"
	"fmt"
	"go/ast"
	"go/token"
	"runtime/debug"
	"slices"
	"strconv"
	"strings"

	"github.com/google/uuid"

	"example.com/lib3d-kernel/kernel/internal/cell"
	"example.com/lib3d-kernel/kernel/internal/editing"
	"example.com/lib3d-kernel/kernel/internal/engine"
	"example.com/lib3d-kernel/kernel/internal/library"
	"example.com/lib3d-kernel/kernel/internal/modules"
	"example.com/lib3d-kernel/kernel/internal/rt"
)

func (s *Session) useModules(set *modules.Set) {
	s.modules = set
	library.UseModules(set.Packages())
	s.trackCalls()
}

// importModules loads the packages that a cell's imports name, and lets the cell be checked against them.
// The caller goes back to the earlier set if the cell then does not start.
func (s *Session) importModules(ctx context.Context, syntax *cell.Syntax) (*modules.Change, *engine.Error) {
	var paths []string
	var places []cell.Place
	for _, decl := range syntax.Declarations {
		if general, ok := decl.(*ast.GenDecl); ok && general.Tok == token.IMPORT {
			for _, spec := range general.Specs {
				literal := spec.(*ast.ImportSpec).Path
				if path, _ := strconv.Unquote(literal.Value); !library.IsBuiltIn(path) {
					paths, places = append(paths, path), append(places, syntax.Source.Place(literal.Pos()))
				}
			}
		}
	}
	if paths == nil {
		return &modules.Change{Set: s.modules}, nil
	}
	status := statusLine{frontend: s.frontend}
	defer status.close()
	defer collectOften()()
	change, err := s.modules.Import(ctx, paths, status.set)
	if ctx.Err() != nil {
		return nil, interrupted()
	}
	if problems, ok := errors.AsType[cell.Problems](err); ok {
		failure := compileError(problems)
		if len(places) == 1 {
			failure.Traceback = append(failure.Traceback, excerpt(places[0], "")...)
		}
		return nil, failure
	}
	if err != nil {
		named := slices.IndexFunc(paths, func(path string) bool { return strings.Contains(err.Error(), path) })
		return nil, compileError(cell.Problems{{Place: places[max(named, 0)], Message: err.Error()}})
	}
	s.useModules(change.Set)
	for _, path := range change.Replaced {
		s.notebook.Reload(path)
	}
	return change, nil
}

// collectOften has what an import keeps fill the holes that its garbage leaves, so that whole pages can be given back.
func collectOften() (restore func()) {
	const percent = 10
	usual := debug.SetGCPercent(percent)
	if usual < percent {
		debug.SetGCPercent(usual)
	}
	return func() { debug.SetGCPercent(usual) }
}

// startModules runs the initialization of the packages that a cell brings.
func (s *Session) startModules(ctx context.Context, change *modules.Change) *engine.Error {
	if len(change.Added) > 0 {
		defer collectOften()()
		failure := s.supervise(ctx, nil, func() {
			for _, added := range change.Added {
				s.program.Initialize(added)
			}
		})
		if failure != nil {
			return failure
		}
		debug.FreeOSMemory() // most of what parsing took
	}
	if len(change.Unpinned) > 0 {
		s.note("Note: to keep the version that was imported, add\n%require " + strings.Join(change.Unpinned, "\n%require "))
	}
	return nil
}

func (s *Session) require(ctx context.Context, step editing.Step) engine.Outcome {
	path, version, _ := step.Requirement()
	status := statusLine{frontend: s.frontend}
	defer status.close()
	next, exact, err := s.modules.Require(ctx, path, version, status.set)
	if ctx.Err() != nil {
		return engine.Outcome{Error: interrupted()}
	}
	if err != nil {
		return usageError(step, "%require: "+err.Error())
	}
	s.modules = next
	if exact != version {
		s.note(fmt.Sprintf("Note: to keep this version, write\n%%require %s %s", path, exact))
	}
	if used := next.Uses(path); used != "" && used != exact {
		s.note(fmt.Sprintf("Note: %s %s takes the place of %s at its next import.", path, exact, used))
	}
	return engine.Outcome{}
}

func (s *Session) note(text string) {
	s.frontend.Display(engine.Display{Data: engine.Bundle{"text/plain": text}})
}

func interrupted() *engine.Error { return runError(&rt.Panic{Kind: rt.Interrupt}, false) }

// A statusLine says what the go command is doing, and goes when that is done.
type statusLine struct {
	frontend engine.Frontend
	id       string
}

func (l *statusLine) set(text string) {
	shown := l.id != ""
	if !shown {
		l.id = uuid.NewString()
	}
	l.frontend.Display(engine.Display{ID: l.id, Update: shown, Data: engine.Bundle{"text/plain": text + " …"}})
}

func (l *statusLine) close() {
	if l.id != "" {
		l.frontend.Display(engine.Display{ID: l.id, Update: true, Data: engine.Bundle{}})
	}
}
