package server

import (
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"example.com/lib3d-kernel/kernel/internal/wire"
)

const (
	maxHistoryBytes = 4 << 20
	historySession  = 1 // history is not kept on disk, so there is only one session
)

// A history is the latest cells, oldest first.
type history struct {
	entries []entry
	bytes   int
}

type entry struct {
	line          int
	input, output string
}

func (e entry) size() int {
	const overhead = 64
	return len(e.input) + len(e.output) + overhead
}

func (h *history) add(e entry) {
	h.entries = append(h.entries, e)
	for h.bytes += e.size(); h.bytes > maxHistoryBytes && len(h.entries) > 1; h.entries = h.entries[1:] {
		h.bytes -= h.entries[0].size()
		h.entries[0] = entry{}
	}
}

type historyQuery struct {
	Access               string `json:"hist_access_type"`
	Output, Unique       bool
	Session, Start, Stop int
	N                    *int
	Pattern              string
}

func (h *history) query(request wire.Request) (object, error) {
	query := historyQuery{Pattern: "*"}
	if err := json.Unmarshal(request.Content, &query); err != nil {
		return nil, err
	}
	wanted, err := query.filter()
	if err != nil {
		return nil, err
	}
	rows, seen := [][]any{}, map[string]bool{}
	for _, e := range slices.Backward(h.entries) {
		if query.Access != "range" && query.N != nil && len(rows) >= *query.N {
			break
		}
		if wanted(e) && !seen[e.input] {
			seen[e.input] = query.Unique
			rows = append(rows, e.row(query.Output))
		}
	}
	slices.Reverse(rows)
	return object{"history": rows}, nil
}

func (q historyQuery) filter() (func(entry) bool, error) {
	switch q.Access {
	case "tail":
		return func(entry) bool { return true }, nil
	case "range":
		current := q.Session == 0 || q.Session == historySession
		return func(e entry) bool { return current && e.line >= q.Start && (q.Stop == 0 || e.line < q.Stop) }, nil
	case "search":
		glob := strings.NewReplacer(`\*`, `.*`, `\?`, `.`).Replace(regexp.QuoteMeta(q.Pattern))
		pattern, err := regexp.Compile(`(?s)^` + glob + `$`)
		return func(e entry) bool { return pattern.MatchString(e.input) }, err
	}
	return nil, fmt.Errorf("hist_access_type %q is not tail, range or search", q.Access)
}

func (e entry) row(withOutput bool) []any {
	switch {
	case !withOutput:
		return []any{historySession, e.line, e.input}
	case e.output == "":
		return []any{historySession, e.line, []any{e.input, nil}}
	}
	return []any{historySession, e.line, []any{e.input, e.output}}
}
