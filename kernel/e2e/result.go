package e2e

import (
	"encoding/base64"
	"fmt"
	"image"
	"image/png"
	"strings"
	"testing"
)

// A Result is all that came of a request.
type Result struct {
	Reply   Object
	Outputs []Message
}

// Stream returns the text printed to "stdout" or "stderr".
func (r Result) Stream(name string) string {
	var text strings.Builder
	for _, m := range r.Outputs {
		if m.Type == "stream" && m.Content["name"] == name {
			fmt.Fprint(&text, m.Content["text"])
		}
	}
	return text.String()
}

// Data returns what each display and result holds under a MIME type, skipping those that have none.
func (r Result) Data(mime string) (values []any) {
	for _, m := range r.Outputs {
		if data, _ := m.Content["data"].(Object); data[mime] != nil {
			values = append(values, data[mime])
		}
	}
	return values
}

// Value returns the text of the cell's result, or "" if it has none.
func (r Result) Value() string {
	for _, m := range r.Outputs {
		if m.Type == "execute_result" {
			return fmt.Sprint(m.Content["data"].(Object)["text/plain"])
		}
	}
	return ""
}

// Pictures returns the PNG pictures that the cell showed.
func (r Result) Pictures(t testing.TB) (pictures []image.Image) {
	t.Helper()
	for _, value := range r.Data("image/png") {
		picture, err := png.Decode(base64.NewDecoder(base64.StdEncoding, strings.NewReader(value.(string))))
		Must(t, err)
		pictures = append(pictures, picture)
	}
	return pictures
}

// Failure returns the name, value and traceback of the cell's error, or "" if it has none.
func (r Result) Failure() string {
	if r.Reply["status"] != "error" {
		return ""
	}
	text := fmt.Sprint(r.Reply["ename"], ": ", r.Reply["evalue"])
	for _, line := range r.Reply["traceback"].([]any) {
		text += fmt.Sprint("\n", line)
	}
	return text
}

func describe(messages []Message) string {
	var text strings.Builder
	for _, m := range messages {
		fmt.Fprintf(&text, "\n%s %.200s", m.Type, fmt.Sprint(m.Content))
	}
	return text.String()
}
