package server

import (
	"context"
	"encoding/json"
	"maps"

	"example.com/lib3d-kernel/kernel/internal/engine"
	"example.com/lib3d-kernel/kernel/internal/wire"
)

type commContent struct {
	ID     string          `json:"comm_id"`
	Target string          `json:"target_name,omitempty"`
	Data   json.RawMessage `json:"data"`
}

// comm passes a client's comm message to the supervisor.
func (s *Server) comm(request wire.Request) (object, error) {
	var content commContent
	if err := json.Unmarshal(request.Content, &content); err != nil {
		return nil, err
	}
	message := engine.Comm{
		Kind: engine.CommKind(request.Type), ID: content.ID, Target: content.Target,
		Data: content.Data, Metadata: request.Metadata, Buffers: request.Buffers,
		Request: request.ID, More: s.shellInbox.nextType() == string(engine.CommMessage),
	}
	s.console.track(message)
	s.console.attribute(request, false, func() {
		s.interruptibly(func(ctx context.Context) { s.supervisor.Comm(ctx, message) })
	})
	return nil, nil
}

func (c *console) Comm(message engine.Comm) {
	c.track(message)
	cause, _ := c.currentCause()
	c.send(wire.Message{
		Type: string(message.Kind), Parent: cause.Header, Metadata: message.Metadata, Buffers: message.Buffers,
		Content: commContent{ID: message.ID, Target: message.Target, Data: wire.Object(message.Data)},
	})
}

func (c *console) track(message engine.Comm) {
	c.mu.Lock()
	defer c.mu.Unlock()
	switch message.Kind {
	case engine.CommOpen:
		c.comms[message.ID] = message.Target
	case engine.CommClose:
		delete(c.comms, message.ID)
	}
}

func (c *console) openComms() map[string]string {
	c.mu.Lock()
	defer c.mu.Unlock()
	return maps.Clone(c.comms)
}

func (c *console) Lost() {
	for id := range c.openComms() {
		c.Comm(engine.Comm{Kind: engine.CommClose, ID: id})
	}
}

func (c *console) commInfo(request wire.Request) (object, error) {
	var wanted commContent
	err := json.Unmarshal(request.Content, &wanted)
	comms := object{}
	for id, target := range c.openComms() {
		if wanted.Target == "" || wanted.Target == target {
			comms[id] = object{"target_name": target}
		}
	}
	return object{"comms": comms}, err
}
