package engine

// A Supervisor runs an Engine out of harm's way and carries its standard streams to a Console.
type Supervisor interface {
	Engine
	// Abort ends the call in progress by force, at the cost of the Engine's state.
	// It does nothing between calls, and may be called from any goroutine.
	Abort()
}

// A Console is the user's end of a Supervisor.
type Console interface {
	Frontend
	// Print shows text that was written to a standard stream.
	Print(stream Stream, text string)
	// Lost says that the Engine's state is gone, and its comms with it.
	Lost()
}

// A Stream is one of the two standard output streams.
type Stream string

// The streams, named as Jupyter names them.
const (
	Stdout Stream = "stdout"
	Stderr Stream = "stderr"
)

// Lines returns the traceback, which is all that front ends show of an error, or else the error's name and value.
func (e *Error) Lines() []string {
	if len(e.Traceback) == 0 {
		return []string{e.Name + ": " + e.Value}
	}
	return e.Traceback
}
