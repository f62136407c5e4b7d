package atomicfile

import (
	"crypto/rand"
	"os"
	"path/filepath"
)

// A draft is a file being written in the folder of the one that it will replace.
// Where the system allows, it has no name until it is whole, so that even a killed process leaves nothing behind.
type draft struct {
	file  *os.File
	path  string
	named bool
}

func newDraft(folder string) (*draft, error) {
	d := &draft{path: filepath.Join(folder, ".lib3d-"+rand.Text()), file: createNameless(folder)}
	if d.file != nil {
		return d, nil
	}
	// os.CreateTemp would make the file private, whatever the user's umask.
	file, err := os.OpenFile(d.path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	d.file, d.named = file, true
	return d, err
}

// become puts the draft in the place of the file at path.
func (d *draft) become(path string) error {
	if err := d.file.Sync(); err != nil {
		return err
	}
	if !d.named {
		if err := giveName(d.file, d.path); err != nil {
			return err
		}
	}
	if err := d.file.Close(); err != nil {
		return err
	}
	return os.Rename(d.path, path)
}

func (d *draft) discard() {
	d.file.Close() // Windows removes no file that is open
	os.Remove(d.path)
}
