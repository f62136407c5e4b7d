package modules

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"golang.org/x/mod/module"
	"golang.org/x/tools/go/packages"
)

// Require returns the set with a module pinned, and the exact version: the one asked for may be "latest" or a commit.
func (s *Set) Require(ctx context.Context, path, version string, progress func(string)) (*Set, string, error) {
	if err := module.CheckPath(path); err != nil {
		return nil, "", err
	}
	w, err := s.workspace(progress)
	switch {
	case err != nil:
		return nil, "", err
	case w.given[path] == version:
		return s, version, nil
	case w.written[path] != "":
		return nil, "", fmt.Errorf("the go.mod in %s gives %s %s: change it there, or remove this line", w.root, path, w.written[path])
	case w.closedBy != "":
		return nil, "", fmt.Errorf("%s decides which modules there are: add %s there", w.closedBy, path)
	}
	exact, err := w.resolve(ctx, path, version)
	if err != nil {
		return nil, "", err
	}
	next := s.clone()
	next.pins[path], next.sums = exact, w.sums
	return next, exact, nil
}

// resolve says that it is fetching only if the cache does not have the module.
func (w *workspace) resolve(ctx context.Context, path, version string) (exact string, err error) {
	err = w.with(func(c *command) error {
		offline := *c
		offline.env = append(slices.Clip(c.env), "GOPROXY=off")
		exact, err = offline.download(ctx, path+"@"+version)
		if err != nil {
			w.progress("downloading " + path + " " + version)
			exact, err = c.download(ctx, path+"@"+version)
		}
		return err
	})
	return exact, err
}

func (c *command) download(ctx context.Context, query string) (version string, err error) {
	report, err := c.run(ctx, slices.Concat([]string{"mod", "download", "-json"}, c.flags, []string{query})...)
	var result struct{ Version, Error string }
	if json.Unmarshal([]byte(report), &result) == nil && result.Error != "" {
		return "", errors.New(result.Error)
	}
	return result.Version, err
}

// Uses returns the version at which packages of a module are loaded, or "".
func (s *Set) Uses(module string) string { return s.found[module] }

func (c *Change) noteUnpinned(imported []*packages.Package, w *workspace) {
	for _, p := range imported {
		if m := p.Module; m != nil && m.Version != "" && !isLocal(m) && w.given[m.Path] == "" && w.closedBy == "" && !c.noted[m.Path] {
			c.noted[m.Path] = true
			c.Unpinned = append(c.Unpinned, m.Path+" "+m.Version)
		}
	}
}

// keepTo refuses a module that the go command has moved past the version that was asked for.
func (w *workspace) keepTo(m *packages.Module) error {
	asked := cmp.Or(w.given[m.Path], m.Version)
	if asked == m.Version || w.isWork {
		return nil
	}
	where := "%require"
	if w.written[m.Path] != "" {
		where = "go.mod"
	}
	return fmt.Errorf("%s gives %s %s, but another module needs at least %s", where, m.Path, asked, m.Version)
}

// isLocal reports whether a module's files are the user's to edit.
func isLocal(m *packages.Module) bool {
	return m.Main || m.Replace != nil && m.Replace.Version == ""
}
