package server

import (
	"context"
	"encoding/json"
	"time"

	"example.com/lib3d-kernel/kernel/internal/engine"
	"example.com/lib3d-kernel/kernel/internal/wire"
)

type executeOptions struct {
	Code         string
	Silent       bool
	StoreHistory bool              `json:"store_history"`
	AllowStdin   bool              `json:"allow_stdin"`
	StopOnError  bool              `json:"stop_on_error"`
	Expressions  map[string]string `json:"user_expressions"`
}

func (s *Server) executeRequest(request wire.Request) {
	var queued []wire.Request
	handle := func(ctx context.Context) (object, error) {
		options := executeOptions{StoreHistory: true, AllowStdin: true, StopOnError: true}
		if err := json.Unmarshal(request.Content, &options); err != nil {
			return nil, err
		}
		started := time.Now()
		outcome := s.execute(ctx, request, options)
		if outcome.Error != nil && options.StopOnError && !options.Silent {
			queued = s.shellInbox.takeAll(burstGap - time.Since(started))
		}
		if !options.Silent {
			s.publishOutcome(request, outcome)
		}
		return s.executeReply(outcome), nil
	}
	// A client may interrupt as soon as it sees "busy".
	s.interruptibly(func(ctx context.Context) {
		s.respond(s.shell, request, func(wire.Request) (object, error) { return handle(ctx) })
	})
	for _, request := range queued {
		if request.Type == "execute_request" {
			s.respond(s.shell, request, s.abort)
		} else {
			s.handleShell(request)
		}
	}
}

func (s *Server) execute(ctx context.Context, request wire.Request, options executeOptions) (outcome engine.Outcome) {
	stored := options.StoreHistory && !options.Silent
	if stored {
		s.count++
	}
	if !options.Silent {
		s.console.publish(request, "execute_input", object{"code": options.Code, "execution_count": s.count})
	}
	var metadata struct {
		CellID       string
		DeletedCells []string
	}
	json.Unmarshal(request.Metadata, &metadata) // JupyterLab's convention; other clients may put anything there
	cell := engine.Cell{
		Code: options.Code, Count: s.count, Expressions: options.Expressions, Interactive: options.AllowStdin,
		ID: metadata.CellID, Deleted: metadata.DeletedCells, Request: request.ID,
	}
	s.console.attribute(request, options.Silent, func() { outcome = s.supervisor.Execute(ctx, cell) })
	if stored {
		result, _ := outcome.Result["text/plain"].(string)
		s.history.add(entry{line: s.count, input: options.Code, output: result})
	}
	return outcome
}

func (s *Server) publishOutcome(request wire.Request, outcome engine.Outcome) {
	if outcome.Error != nil {
		content := failure(outcome.Error)
		delete(content, "status")
		s.console.publish(request, "error", content)
	} else if len(outcome.Result) > 0 {
		s.console.publish(request, "execute_result", object{"execution_count": s.count, "data": outcome.Result, "metadata": object{}})
	}
}

func (s *Server) executeReply(outcome engine.Outcome) object {
	reply := object{}
	if outcome.Error != nil {
		reply = failure(outcome.Error)
	}
	payload := []object{}
	if len(outcome.Page) > 0 {
		payload = append(payload, object{"source": "page", "data": outcome.Page, "start": 0})
	}
	expressions := object{}
	for name, value := range outcome.Expressions {
		if value.Error != nil {
			expressions[name] = failure(value.Error)
		} else {
			expressions[name] = object{"status": "ok", "data": orEmpty(value.Result), "metadata": object{}}
		}
	}
	reply["execution_count"], reply["payload"], reply["user_expressions"] = s.count, payload, expressions
	return reply
}

// abort answers as ipykernel does. With an execution count, clients would number a cell that never ran.
func (s *Server) abort(wire.Request) (object, error) {
	return object{"status": "aborted"}, nil
}

func orEmpty(bundle engine.Bundle) object {
	if bundle == nil {
		return object{}
	}
	return bundle
}
