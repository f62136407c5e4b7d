package main

import (
	"context"
	"fmt"
	"os"

	"github.com/traefik/yaegi/interp"
	"github.com/traefik/yaegi/stdlib"
	"github.com/traefik/yaegi/stdlib/unrestricted"

	"example.com/lib3d-kernel/kernel/internal/engine"
)

// standIn runs cells on bare yaegi until the session replaces it.
type standIn struct {
	engine.Engine
	interpreter *interp.Interpreter
}

func newStandIn(engine.Frontend) engine.Engine {
	interpreter := interp.New(interp.Options{Stdin: os.Stdin, Unrestricted: true})
	interpreter.Use(stdlib.Symbols)
	interpreter.Use(unrestricted.Symbols)
	interpreter.ImportUsed()
	return standIn{interpreter: interpreter}
}

func (s standIn) Execute(ctx context.Context, cell engine.Cell) engine.Outcome {
	if _, err := s.interpreter.EvalWithContext(ctx, cell.Code); err != nil {
		return engine.Outcome{Error: &engine.Error{Name: "Error", Value: fmt.Sprint(err)}}
	}
	return engine.Outcome{}
}
