package session

import (
	"bufio"
	"encoding/json"
	"os"
	"strings"
	"testing"
)

// endsTheProcess names the sequences that only a kernel with its worker process survives.
var endsTheProcess = map[string]bool{"concurrent-map-writes": true, "unlock-unlocked-mutex": true}

// TestSequences runs a file of cell sequences, one JSON object a line, that CELL_SEQUENCES names.
func TestSequences(t *testing.T) {
	file, err := os.Open(os.Getenv("CELL_SEQUENCES"))
	if err != nil {
		t.Skip("CELL_SEQUENCES names no file")
	}
	defer file.Close()
	for lines := bufio.NewScanner(file); lines.Scan(); {
		var sequence struct {
			Name  string
			Cells []struct {
				Code          string
				Stdout, Error *string
			}
		}
		if err := json.Unmarshal(lines.Bytes(), &sequence); err != nil {
			t.Fatal(err)
		}
		if endsTheProcess[sequence.Name] {
			continue
		}
		t.Run(sequence.Name, func(t *testing.T) {
			s := newTester(t)
			for _, c := range sequence.Cells {
				switch r := s.run(c.Code); {
				case c.Error != nil && (r.Error == nil || !strings.Contains(strings.ToLower(r.Error.Name+r.Error.Value), strings.ToLower(*c.Error))):
					t.Fatalf("%s\nwant the error %q, got: %s", c.Code, *c.Error, r.traceback())
				case c.Error == nil && (r.Error != nil || r.stdout != *c.Stdout):
					t.Fatalf("%s\nprinted %q, want %q\n%s", c.Code, r.stdout, *c.Stdout, r.traceback())
				}
			}
		})
	}
}
