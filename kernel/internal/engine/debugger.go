package engine

import "encoding/json"

// A Debugger is an Engine that speaks Jupyter's dialect of the Debug Adapter Protocol.
type Debugger interface {
	// Debug answers a request. Its calls arrive one at a time, but also during any other call.
	Debug(request json.RawMessage) (response json.RawMessage, err error)
}

// A DebugListener is a Frontend that takes a Debugger's events.
type DebugListener interface {
	DebugEvent(event json.RawMessage)
}
