package server

import (
	"encoding/json"
	"fmt"
	"strings"

	"example.com/lib3d-kernel/kernel/internal/about"
	"example.com/lib3d-kernel/kernel/internal/engine"
	"example.com/lib3d-kernel/kernel/internal/socket"
	"example.com/lib3d-kernel/kernel/internal/wire"
)

// An object is the content of a message.
type object = map[string]any

// A handler returns the content of a request's reply. Its status is "ok" unless it says otherwise.
type handler func(wire.Request) (object, error)

func (s *Server) handleShell(request wire.Request) {
	switch request.Type {
	case "execute_request":
		s.executeRequest(request)
	case "complete_request":
		s.respond(s.shell, request, s.complete)
	case "inspect_request":
		s.respond(s.shell, request, s.inspect)
	case "is_complete_request":
		s.respond(s.shell, request, s.isComplete)
	case "history_request":
		s.respond(s.shell, request, s.history.query)
	case string(engine.CommOpen), string(engine.CommMessage), string(engine.CommClose):
		s.respond(s.shell, request, s.comm)
	default:
		s.handleEither(s.shell, request)
	}
}

func (s *Server) handleControl(request wire.Request) {
	if request.Type == "interrupt_request" {
		s.Interrupt() // first, since publishing the status may have to wait for a flooded client
		s.respond(s.control, request, func(wire.Request) (object, error) { return object{}, nil })
		return
	}
	if request.Type == "debug_request" {
		s.debugInbox.put(request) // an evaluation may take long, and must not hold up an interrupt
		return
	}
	s.handleEither(s.control, request)
}

// handleEither handles the requests that clients send on both shell and control.
func (s *Server) handleEither(channel *socket.Router, request wire.Request) {
	switch request.Type {
	case "kernel_info_request":
		s.respond(channel, request, kernelInfo)
	case "comm_info_request":
		s.respond(channel, request, s.console.commInfo)
	case "shutdown_request":
		s.respond(channel, request, shutdown)
		s.stop()
	default:
		s.respond(channel, request, unsupported)
	}
}

// respond handles a request between busy and idle, and replies if its type calls for that.
func (s *Server) respond(channel *socket.Router, request wire.Request, handle handler) {
	s.console.status(request, "busy")
	defer s.console.status(request, "idle")
	content, err := handle(request)
	if err != nil {
		s.log.Printf("%s: %v", request.Type, err)
		content = failure(&engine.Error{Name: "BadRequest", Value: err.Error()})
	}
	name, wantsReply := strings.CutSuffix(request.Type, "_request")
	if !wantsReply {
		return
	}
	if content["status"] == nil {
		content["status"] = "ok"
	}
	reply := wire.Message{Route: request.Route, Type: name + "_reply", Parent: request.Header, Content: content}
	if frames, _ := s.encode(reply); frames != nil {
		channel.Send(frames)
	}
}

func failure(e *engine.Error) object {
	return object{"status": "error", "ename": e.Name, "evalue": e.Value, "traceback": e.Lines()}
}

func unsupported(request wire.Request) (object, error) {
	return nil, fmt.Errorf("%s is not supported on this channel", request.Type)
}

func kernelInfo(wire.Request) (object, error) {
	return object{
		"protocol_version":       wire.ProtocolVersion,
		"implementation":         about.Program,
		"implementation_version": about.Version,
		"language_info":          about.Go(),
		"banner":                 fmt.Sprintf("%s %s (Go %s). Type %%help for help.", about.Program, about.Version, about.Go().Version),
		"help_links":             []object{{"text": "Go standard library", "url": "https://pkg.go.dev/std"}},
		"debugger":               true,
		"supported_features":     []string{"debugger"},
	}, nil
}

func shutdown(request wire.Request) (object, error) {
	var content struct{ Restart bool }
	err := json.Unmarshal(request.Content, &content)
	return object{"restart": content.Restart}, err
}
