package engine

import (
	"encoding/json"
	"fmt"
)

// What one cell, or one call of a widget's function, can show. Jupyter's server drops messages past 3,000 in a burst.
const (
	MaxOutputs    = 2500
	MaxShownBytes = 200_000_000
)

// An Allowance counts what has been shown. Its zero value is a fresh one.
type Allowance struct {
	outputs, bytes int
	spent          bool
}

// Admit returns what to show for a new output: itself, a notice if it is the first past the limit, or else nothing.
func (a *Allowance) Admit(output Display) []Display {
	if a.spent {
		return nil
	}
	a.spent = a.outputs >= MaxOutputs || a.bytes >= MaxShownBytes
	if a.spent {
		notice := fmt.Sprintf("[Output cut at the limit of %d outputs or %d MB a cell. The rest is not shown.]", MaxOutputs, MaxShownBytes/1_000_000)
		return []Display{{Data: Bundle{"text/plain": notice}}}
	}
	a.outputs++
	for _, content := range output.Data {
		switch content := content.(type) {
		case string:
			a.bytes += len(content)
		case []byte:
			a.bytes += len(content)
		case json.RawMessage:
			a.bytes += len(content)
		}
	}
	return []Display{output}
}
