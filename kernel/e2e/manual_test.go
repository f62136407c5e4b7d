package e2e

import (
	"path/filepath"
	"testing"

	"example.com/lib3d-kernel/kernel/internal/manual"
)

func TestGoBlocksOfTheDocsRun(t *testing.T) {
	root := Testbed(t).Root
	pages, err := manual.Pages(root)
	Must(t, err)
	for _, page := range pages {
		examples := page.Examples()
		if len(examples) == 0 {
			continue
		}
		name, err := filepath.Rel(root, page.Path)
		Must(t, err)
		t.Run(name, func(t *testing.T) {
			k := Start(t)
			for _, example := range examples {
				r := k.Wait(k.Send(Shell, Message{Type: "execute_request", Content: Object{"code": example.Code, "allow_stdin": false}}))
				if trouble := r.Failure() + r.Stream("stderr"); trouble != "" {
					t.Errorf("%s--- %s", example.Code, trouble)
				}
			}
		})
	}
}
