package server

import (
	"context"
	"encoding/json"
	"unicode/utf8"

	"example.com/lib3d-kernel/kernel/internal/engine"
	"example.com/lib3d-kernel/kernel/internal/wire"
)

// parseCursor returns a request's code and its cursor as a byte offset. Clients count code points.
func parseCursor(request wire.Request) (code string, cursor int, err error) {
	var content struct {
		Code   string
		Cursor *int `json:"cursor_pos"`
	}
	err = json.Unmarshal(request.Content, &content)
	if content.Cursor != nil {
		passed := 0
		for offset := range content.Code {
			if passed >= *content.Cursor {
				return content.Code, offset, err
			}
			passed++
		}
	}
	return content.Code, len(content.Code), err
}

func codePoints(code string, offset int) int {
	return utf8.RuneCountInString(code[:min(max(offset, 0), len(code))])
}

func (s *Server) complete(request wire.Request) (object, error) {
	code, cursor, err := parseCursor(request)
	if err != nil {
		return nil, err
	}
	var found engine.Completions
	s.interruptibly(func(context.Context) { found = s.supervisor.Complete(code, cursor) })
	if len(found.Matches) == 0 {
		found.Start, found.End = cursor, cursor
	}
	start, end := codePoints(code, found.Start), codePoints(code, found.End)
	matches, types := []string{}, []object{}
	for _, match := range found.Matches {
		matches = append(matches, match.Text)
		types = append(types, object{"start": start, "end": end, "text": match.Text, "type": match.Kind, "signature": match.Signature})
	}
	return object{"matches": matches, "cursor_start": start, "cursor_end": end, "metadata": object{"_jupyter_types_experimental": types}}, nil
}

func (s *Server) inspect(request wire.Request) (object, error) {
	code, cursor, err := parseCursor(request)
	if err != nil {
		return nil, err
	}
	var help engine.Bundle
	s.interruptibly(func(context.Context) { help = s.supervisor.Inspect(code, cursor) })
	return object{"found": len(help) > 0, "data": orEmpty(help), "metadata": object{}}, nil
}

func (s *Server) isComplete(request wire.Request) (object, error) {
	code, _, err := parseCursor(request)
	if err != nil {
		return nil, err
	}
	var verdict engine.Completeness
	s.interruptibly(func(context.Context) { verdict = s.supervisor.IsComplete(code) })
	switch verdict.Status {
	case "":
		return object{"status": "unknown"}, nil
	case "incomplete":
		return object{"status": verdict.Status, "indent": verdict.Indent}, nil
	}
	return object{"status": verdict.Status}, nil
}
