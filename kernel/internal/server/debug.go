package server

import (
	"encoding/json"

	"example.com/lib3d-kernel/kernel/internal/engine"
	"example.com/lib3d-kernel/kernel/internal/wire"
)

func (s *Server) handleDebug(request wire.Request) { s.respond(s.control, request, s.debug) }

// debug passes a request on unread.
func (s *Server) debug(request wire.Request) (reply object, err error) {
	debugger, ok := s.supervisor.(engine.Debugger)
	if !ok {
		return unsupported(request)
	}
	response, err := debugger.Debug(json.RawMessage(request.Content))
	if err != nil {
		return nil, err
	}
	err = json.Unmarshal(response, &reply)
	return reply, err
}

func (c *console) DebugEvent(event json.RawMessage) {
	cause, _ := c.currentCause()
	c.send(wire.Message{Type: "debug_event", Parent: cause.Header, Content: event})
}
