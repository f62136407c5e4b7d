// Package engine is where the Jupyter server and the Go session meet. It holds only plain types.
package engine

import (
	"context"
	"encoding/json"
)

// An Engine runs cells and answers questions about code.
//
// Calls arrive one at a time. Cells print to the process's own os.Stdout and os.Stderr and read
// os.Stdin; whoever hosts the Engine carries those to the client.
type Engine interface {
	// Execute runs a cell. Cancelling ctx interrupts it.
	Execute(ctx context.Context, cell Cell) Outcome
	// Complete and Inspect take the cursor as a byte offset into code.
	Complete(code string, cursor int) Completions
	Inspect(code string, cursor int) Bundle
	IsComplete(code string) Completeness
	// Comm handles a widget message from the client. Cancelling ctx interrupts its callbacks.
	Comm(ctx context.Context, message Comm)
}

// A Halter is an Engine that can be interrupted directly, when a cancelled context would take too long to be noticed.
type Halter interface {
	// Halt may be called from any goroutine. It does nothing between calls.
	Halt()
}

// A Frontend receives what an Engine shows. It is safe for concurrent use, also between cells,
// and keeps each call in order with the text printed before it.
type Frontend interface {
	Display(Display)
	Clear(wait bool)
	Comm(Comm)
	// Input asks the user for a line, without its line end. It fails if the cell is not Interactive.
	Input(ctx context.Context, prompt string) (string, error)
}

// A Cell is code to run.
type Cell struct {
	Code        string
	Count       int               // the execution count, by which errors name the cell
	Expressions map[string]string // evaluated after the cell succeeds
	Interactive bool              // a Supervisor may ask its Console for input; otherwise os.Stdin is empty
	ID          string            // the notebook's id for the cell, if the client gives one
	Deleted     []string          // the ids of cells deleted since the last one ran
	Request     string            // the id of the client's message
}

// An Outcome is how a cell ended. Pictures are not results: they go to Frontend.Display.
type Outcome struct {
	Result      Bundle // the last expression's value, if any
	Page        Bundle // help for the pager, if any
	Error       *Error
	Expressions map[string]Outcome
}

// An Error is a cell's failure.
type Error struct {
	Name      string
	Value     string
	Traceback []string
}

// A Bundle maps MIME types to content: a string, []byte for binary types, or json.RawMessage.
type Bundle map[string]any

// A Display is one rich output.
type Display struct {
	Data     Bundle
	Metadata json.RawMessage
	ID       string // set if the output can be updated
	Update   bool   // replace the output with this ID
	Aside    bool   // it is a remark on another output
}

// Completions replace the bytes of the code from Start to End.
type Completions struct {
	Start, End int
	Matches    []Match
}

// A Match is one completion.
type Match struct {
	Text, Kind, Signature string
}

// Completeness says whether a console should run code or ask for another line.
type Completeness struct {
	Status string // "complete", "incomplete" or "invalid"
	Indent string
}

// CommKind is the step in a comm's life that a message belongs to.
type CommKind string

// The kinds of comm message.
const (
	CommOpen    CommKind = "comm_open"
	CommMessage CommKind = "comm_msg"
	CommClose   CommKind = "comm_close"
)

// A Comm is a message to or from a widget. The Engine closes comms opened with an unknown target.
type Comm struct {
	Kind     CommKind
	ID       string
	Target   string // only when opening
	Data     json.RawMessage
	Metadata json.RawMessage
	Buffers  [][]byte

	// These are set only on messages from the client.
	Request string // the id of the client's message
	More    bool   // another comm message is already queued behind this one
}
