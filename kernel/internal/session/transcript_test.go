package session

import (
	"flag"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

var update = flag.Bool("update", false, "rewrite the transcripts with what the cells produce")

// TestTranscripts replays testdata/*.txt. "# " starts a fresh session, "> " a cell, and "| "
// continues the cell. The lines after a cell are all that it shows.
func TestTranscripts(t *testing.T) {
	paths, _ := filepath.Glob("testdata/*.txt")
	for _, path := range paths {
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		var replayed strings.Builder
		for _, transcript := range strings.Split("\n"+string(text), "\n# ")[1:] {
			title, want, _ := strings.Cut(transcript, "\n")
			t.Run(title, func(t *testing.T) {
				got := replay(tiers[0].newTester(t), want)
				for _, tier := range tiers[1:] {
					if diff := cmp.Diff(got, replay(tier.newTester(t), want)); diff != "" {
						t.Errorf("%s (-%s +%s):\n%s", path, tiers[0].name, tier.name, diff)
					}
				}
				replayed.WriteString("\n# " + title + "\n" + got)
				if diff := cmp.Diff(strings.TrimSpace(want), strings.TrimSpace(got)); diff != "" && !*update {
					t.Errorf("%s (-want +got):\n%s", path, diff)
				}
			})
		}
		if *update {
			if err := os.WriteFile(path, []byte(replayed.String()[1:]), 0o644); err != nil {
				t.Fatal(err)
			}
		}
	}
}

func replay(s *tester, transcript string) (replayed string) {
	for _, entry := range strings.Split("\n"+transcript, "\n> ")[1:] {
		lines := strings.Split(entry, "\n")
		code := lines[:1]
		for _, line := range lines[1:] {
			if rest, ok := strings.CutPrefix(line, "| "); ok {
				code = append(code, rest)
			}
		}
		replayed += "> " + strings.Join(code, "\n| ") + "\n"
		r := s.run(strings.Join(code, "\n"))
		var shown []string
		for _, display := range r.displays {
			if display.ID == "" { // a progress bar appears only on a slow machine
				shown = append(shown, display.Data["text/plain"].(string))
			}
		}
		for _, text := range append(shown, r.stdout, r.result(), r.traceback()) {
			if text != "" {
				replayed += strings.TrimSuffix(text, "\n") + "\n"
			}
		}
	}
	return replayed
}
