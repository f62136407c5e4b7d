package atomicfile

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"example.com/lib3d-kernel/lib3d/host"
)

func writing(text string, result error) func(io.Writer) error {
	return func(w io.Writer) error {
		_, err := io.WriteString(w, text)
		return errors.Join(err, result)
	}
}

func TestAFailureLeavesTheOldFileAndNothingElse(t *testing.T) {
	dir := t.TempDir()
	path, failure := filepath.Join(dir, "a.txt"), errors.New("no more")
	if err := Write(path, writing("old", nil)); err != nil {
		t.Fatal(err)
	}
	if err := Write(path, writing(strings.Repeat("new", 1e5), failure)); !errors.Is(err, failure) {
		t.Errorf("got %v", err)
	}
	text, _ := os.ReadFile(path)
	if entries, _ := os.ReadDir(dir); string(text) != "old" || len(entries) != 1 {
		t.Errorf("the file holds %.9q, among %v", text, entries)
	}
}

func TestErrorsNameTheUsersPath(t *testing.T) {
	dir := t.TempDir()
	path := filepath.Join(dir, "missing", "a.txt")
	if err := Write(path, writing("", nil)); !errors.Is(err, fs.ErrNotExist) || !strings.Contains(err.Error(), path) || strings.Contains(err.Error(), ".lib3d-") {
		t.Errorf("got %v", err)
	}
	if err := Write(dir, writing("", nil)); err == nil {
		t.Error("a folder was replaced")
	}
}

func TestLinksAndPermissionsSurvive(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("links need a privilege on Windows")
	}
	path, link := filepath.Join(t.TempDir(), "a"), filepath.Join(t.TempDir(), "b")
	if err := errors.Join(os.WriteFile(path, nil, 0o600), os.Symlink(path, link), Write(link, writing("new", nil))); err != nil {
		t.Fatal(err)
	}
	if info, _ := os.Stat(path); info.Size() != 3 || info.Mode().Perm() != 0o600 {
		t.Errorf("the file has %d bytes and mode %v", info.Size(), info.Mode())
	}
}

func TestReadOnlyFilesAndInterruptedSavesChangeNothing(t *testing.T) {
	path := filepath.Join(t.TempDir(), "a")
	if err := os.WriteFile(path, []byte("old"), 0o644); err != nil {
		t.Fatal(err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	host.Set(&host.Host{Context: ctx})
	cancel()
	interrupted := Write(path, writing("new", nil))
	host.Set(nil)
	refused := errors.Join(os.Chmod(path, 0o444), Write(path, writing("new", nil)))
	text, _ := os.ReadFile(path)
	if !errors.Is(interrupted, context.Canceled) || refused == nil || !strings.Contains(refused.Error(), "read-only") || string(text) != "old" {
		t.Errorf("got %v and %v, and the file holds %q", interrupted, refused, text)
	}
}

// On Windows this is how saving over an open file fails.
func TestAFailedRenameNamesTheFileAndLeavesNoDraft(t *testing.T) {
	dir := t.TempDir()
	path := filepath.Join(dir, "a.png")
	err := Write(path, func(io.Writer) error { return os.Mkdir(path, 0o755) })
	entries, _ := os.ReadDir(dir)
	if err == nil || !strings.Contains(err.Error(), path) || strings.Contains(err.Error(), ".lib3d-") || len(entries) != 1 {
		t.Errorf("got %v, and the folder holds %v", err, entries)
	}
}

func TestAnInterruptLeavesNoDraftThoughTheWriterGoesOn(t *testing.T) {
	dir := t.TempDir()
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	err := replace(ctx, filepath.Join(dir, "a"), func(w io.Writer) error {
		cancel()
		for deadline := time.Now().Add(time.Minute); time.Now().Before(deadline); time.Sleep(time.Millisecond) {
			if entries, _ := os.ReadDir(dir); len(entries) == 0 {
				_, err := io.WriteString(w, "late")
				return err
			}
		}
		t.Error("the draft stayed")
		return nil
	})
	if !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}
