package widget

import (
	"bytes"
	"encoding/json"
	"maps"
	"os"
	"path/filepath"
	"strings"

	"example.com/lib3d-kernel/kernel/internal/display"
)

// A savedOutput is an output as a notebook file holds it.
type savedOutput struct {
	Type     string                     `json:"output_type"`
	Data     map[string]json.RawMessage `json:"data"`
	Metadata json.RawMessage            `json:"metadata"`
}

// savedStills returns, for each model that the notebook's file shows, the outputs to show in its place.
// JupyterLab writes an error over a view whose model the kernel lacks, though the same output holds a picture.
// With no file to read there is nothing to mend.
func savedStills() map[string][]savedOutput {
	path := display.NotebookPath()
	if path == "" {
		return nil
	}
	// Jupytext keeps the outputs of a script in a notebook beside it.
	text, err := os.ReadFile(strings.TrimSuffix(path, filepath.Ext(path)) + ".ipynb")
	var notebook struct {
		Cells []struct{ Outputs []savedOutput }
	}
	if err != nil || !bytes.Contains(text, []byte(viewMIME)) || json.Unmarshal(text, &notebook) != nil {
		return nil
	}
	stills := map[string][]savedOutput{}
	for _, cell := range notebook.Cells {
		// A copied cell shows the same models again.
		own := map[string][]savedOutput{}
		for _, output := range cell.Outputs {
			addStill(own, output)
		}
		maps.Copy(stills, own)
	}
	return stills
}

// addStill gives an output to the root of its widget, and leaves the blank model blank.
func addStill(stills map[string][]savedOutput, output savedOutput) {
	var view struct {
		ID string `json:"model_id"`
	}
	if json.Unmarshal(output.Data[viewMIME], &view) != nil || view.ID == "" {
		return
	}
	if stills[view.ID] == nil {
		stills[view.ID] = []savedOutput{}
	}
	delete(output.Data, viewMIME)
	text := string(output.Data["text/plain"])
	if len(output.Data) > 1 || len(output.Data) == 1 && text != `""` && text != "[]" {
		root := strings.TrimSuffix(view.ID, blankSuffix)
		output.Type = "display_data"
		stills[root] = append(stills[root], output)
	}
}
