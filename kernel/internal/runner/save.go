package runner

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"example.com/lib3d-kernel/install"
	"example.com/lib3d-kernel/kernel/internal/about"
	"example.com/lib3d-kernel/lib3d/atomicfile"
)

var errChanged = errors.New("the file changed during the run")

// Write saves the notebook with its new outputs, laid out as Jupyter would.
func (n *Notebook) Write(path string) error { return atomicfile.Write(path, n.encode) }

// Replace is Write for the file that the notebook was read from. If somebody has saved or removed
// that file since, it is left as they have it, and the notebook is saved beside it.
func (n *Notebook) Replace(path string) error {
	err := atomicfile.Write(path, func(w io.Writer) error {
		if err := n.encode(w); err != nil {
			return err
		}
		if now, err := os.ReadFile(path); err != nil || !bytes.Equal(now, n.original) {
			return errChanged
		}
		return nil
	})
	if !errors.Is(err, errChanged) {
		return err
	}
	spare := spareName(path)
	if err := n.Write(spare); err != nil {
		return fmt.Errorf("%w, and is left as it is: %w", errChanged, err)
	}
	return fmt.Errorf("%w, and is left as it is; the executed notebook is %s", errChanged, spare)
}

// spareName returns a name beside path that no file has.
func spareName(path string) string {
	stem := strings.TrimSuffix(path, filepath.Ext(path)) + ".executed"
	name := stem + ".ipynb"
	for i := 2; ; i++ {
		if _, err := os.Lstat(name); err != nil {
			return name
		}
		name = fmt.Sprintf("%s-%d.ipynb", stem, i)
	}
}

func (n *Notebook) encode(w io.Writer) error {
	keepsWidgets := false
	for _, c := range n.cells {
		if stored, ok := c.json["outputs"].([]any); ok && c.skipped() {
			keepsWidgets = keepsWidgets || showsWidget(stored)
			continue
		}
		outputs := []object{}
		for _, o := range c.outputs {
			if stored := o.stored(); stored != nil {
				outputs = append(outputs, stored)
			}
		}
		c.json["execution_count"] = c.count
		c.json["outputs"] = outputs
	}
	metadata := member(n.file, "metadata")
	if !keepsWidgets {
		delete(metadata, "widgets") // the state of outputs that are gone
	}
	// A course may have installed the kernel under a name of its own.
	if field(metadata, "kernelspec", "name") == "" {
		metadata["kernelspec"] = object{"name": install.KernelName, "display_name": install.DisplayName, "language": "go"}
	}
	metadata["language_info"] = about.Go()
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", " ")
	encoder.SetEscapeHTML(false)
	return encoder.Encode(n.file)
}

func showsWidget(outputs []any) bool {
	for _, output := range outputs {
		fields, _ := output.(object)
		if data, _ := fields["data"].(object); data[widgetView] != nil {
			return true
		}
	}
	return false
}
