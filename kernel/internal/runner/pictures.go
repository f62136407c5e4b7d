package runner

import (
	"encoding/base64"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"example.com/lib3d-kernel/lib3d/atomicfile"
)

var pictureExtensions = map[string]string{"image/png": "png", "image/jpeg": "jpg", "image/gif": "gif", "image/svg+xml": "svg"}

// WritePictures saves the pictures into dir as NAME-CELL-PICTURE.png, counting both from 1.
func (n *Notebook) WritePictures(dir, name string) error {
	err := os.MkdirAll(dir, 0o755)
	for _, c := range n.cells {
		written := 0
		for _, o := range c.outputs {
			for _, mime := range slices.Sorted(maps.Keys(o.data)) {
				if extension := pictureExtensions[mime]; extension != "" && err == nil {
					written++
					path := filepath.Join(dir, fmt.Sprintf("%s-%03d-%d.%s", name, c.number, written, extension))
					err = atomicfile.Write(path, func(w io.Writer) error { return writePicture(w, mime, o.data[mime]) })
				}
			}
		}
	}
	return err
}

func writePicture(w io.Writer, mime string, content any) (err error) {
	if text, ok := content.(string); ok && mime != "image/svg+xml" {
		_, err = io.Copy(w, base64.NewDecoder(base64.StdEncoding, strings.NewReader(text)))
	} else {
		_, err = fmt.Fprintf(w, "%s", content)
	}
	return err
}

// PictureNames returns a different name for the pictures of each notebook: its own, with as many of its folders
// in front as set it apart. Case does not set names apart, as it does not on macOS and Windows.
func PictureNames(paths []string) []string {
	parts := make([][]string, len(paths))
	for i, path := range paths {
		full, _ := filepath.Abs(path)
		full = strings.TrimSuffix(full[len(filepath.VolumeName(full)):], filepath.Ext(full))
		parts[i] = strings.Split(strings.TrimPrefix(filepath.ToSlash(full), "/"), "/")
	}
	ending := func(i, depth int) string { return strings.Join(parts[i][max(len(parts[i])-depth, 0):], "-") }
	names := make([]string, len(paths))
	taken := map[string]bool{}
	for i := range paths {
		depth := 1
		for j := range paths {
			for depth < len(parts[i]) && !slices.Equal(parts[i], parts[j]) && strings.EqualFold(ending(i, depth), ending(j, depth)) {
				depth++
			}
		}
		names[i] = ending(i, depth)
		for n := 2; taken[strings.ToLower(names[i])]; n++ {
			names[i] = fmt.Sprintf("%s_%d", ending(i, depth), n)
		}
		taken[strings.ToLower(names[i])] = true
	}
	return names
}
