package modules

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"errors"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"golang.org/x/tools/go/packages"

	"example.com/lib3d-kernel/kernel/internal/library"
)

// tags make packages choose their Go in place of assembly, system calls and the runtime's private code.
const tags = "noasm,purego,safe,appengine"

// A command is how the go command is run for one request.
type command struct {
	*workspace
	scratch string // holds the copies of go.mod and go.sum, which it may change
	flags   []string
	env     []string
}

// with lends a command to use, and then keeps the checksums that it has learnt.
func (w *workspace) with(use func(*command) error) error {
	if _, err := exec.LookPath("go"); err != nil {
		return errors.New("imports beyond the built-in ones need Go, and there is no go command on the PATH: install it from https://go.dev/dl and restart Jupyter")
	}
	scratch, err := os.MkdirTemp("", "lib3d-modules")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)
	modules, sums := filepath.Join(scratch, "go.mod"), filepath.Join(scratch, "go.sum")
	text, err := w.file.Format()
	if err := errors.Join(err, os.WriteFile(modules, text, 0o600), os.WriteFile(sums, w.sums, 0o600)); err != nil {
		return err
	}
	// With cgo off, a package that can do without it does.
	c := &command{workspace: w, scratch: scratch, env: append(os.Environ(), "CGO_ENABLED=0", "GO111MODULE=on", "GOPACKAGESDRIVER=off", "GIT_TERMINAL_PROMPT=0")}
	if !w.isWork {
		c.flags = []string{"-modfile=" + modules}
		c.env = append(c.env, "GOWORK=off")
	}
	if err := use(c); err != nil {
		return err
	}
	w.sums, err = os.ReadFile(sums)
	return err
}

func (c *command) folder() string { return cmp.Or(c.root, c.scratch) }

func (c *command) listFlags() []string {
	if c.closedBy != "" {
		return append(slices.Clip(c.flags), "-tags="+tags)
	}
	return append(slices.Clip(c.flags), "-tags="+tags, "-mod=mod")
}

// run returns what the go command prints. What it says of downloads goes to progress, and the rest into the error.
func (c *command) run(ctx context.Context, arguments ...string) (string, error) {
	process := exec.CommandContext(ctx, "go", arguments...)
	var output, complaints bytes.Buffer
	process.Dir, process.Env, process.Stdout = c.folder(), c.env, &output
	process.WaitDelay = time.Second // git may outlive it
	remarks, err := process.StderrPipe()
	if err == nil {
		err = process.Start()
	}
	if err != nil {
		return "", err
	}
	defer context.AfterFunc(ctx, func() { remarks.Close() })()
	for lines := bufio.NewScanner(remarks); lines.Scan(); {
		line := strings.TrimPrefix(lines.Text(), "go: ")
		if strings.HasPrefix(line, "downloading ") || strings.HasPrefix(line, "finding ") {
			c.progress(line)
		} else {
			complaints.WriteString(line + "\n")
		}
	}
	if err := process.Wait(); err != nil {
		return output.String(), errors.New(cmp.Or(strings.TrimSpace(complaints.String()), err.Error()))
	}
	return output.String(), nil
}

// useCache has the module cache serve as the proxy, so that even "the latest" has an answer offline.
func (c *command) useCache(ctx context.Context) error {
	cache, err := c.run(ctx, "env", "GOMODCACHE")
	folder := filepath.ToSlash(filepath.Join(strings.TrimSpace(cache), "cache", "download"))
	proxy := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(folder, "/")}
	c.env = append(c.env, "GOPROXY="+proxy.String())
	return err
}

// list describes packages and all that they import. It goes to the network only for what is missing.
func (w *workspace) list(ctx context.Context, paths []string) (listed []*packages.Package, err error) {
	err = w.with(func(c *command) error {
		listed, err = c.describe(ctx, paths, "GOPROXY=off")
		if err == nil && firstMissing(listed) == nil {
			return nil
		}
		failure := c.fetch(ctx, paths)
		if err := c.useCache(ctx); err != nil {
			return cmp.Or(failure, err)
		}
		listed, err = c.describe(ctx, paths)
		if err == nil && firstMissing(listed) != nil {
			err = errors.New(firstMissing(listed).Errors[0].Msg)
		}
		if err != nil {
			return cmp.Or(failure, err)
		}
		return nil
	})
	return listed, err
}

func (c *command) describe(ctx context.Context, paths []string, env ...string) ([]*packages.Package, error) {
	const wanted = packages.NeedName | packages.NeedFiles | packages.NeedImports | packages.NeedDeps | packages.NeedModule | packages.NeedEmbedFiles
	return packages.Load(&packages.Config{Context: ctx, Mode: wanted, Dir: c.folder(), BuildFlags: c.listFlags(), Env: slices.Concat(c.env, env)}, paths...)
}

// fetch downloads what some packages need. go/packages would too, but in silence.
func (c *command) fetch(ctx context.Context, paths []string) error {
	const failures = `{{if and .Error (not .Dir)}}{{.ImportPath}} {{.Error.Err}}{{"\f"}}{{end}}`
	report, err := c.run(ctx, slices.Concat([]string{"list", "-e", "-deps", "-f", failures}, c.listFlags(), []string{"--"}, paths)...)
	for failure := range strings.SplitSeq(report, "\f") {
		path, why, _ := strings.Cut(strings.TrimSpace(failure), " ")
		if why != "" && !library.IsBuiltIn(path) {
			return errors.New(why)
		}
	}
	return err
}

// firstMissing returns a package whose folder was not found, or nil.
func firstMissing(listed []*packages.Package) (missing *packages.Package) {
	packages.Visit(listed, func(p *packages.Package) bool {
		if library.IsBuiltIn(p.ID) {
			return false
		}
		if missing == nil && p.Dir == "" && len(p.Errors) > 0 {
			missing = p
		}
		return p.Module != nil
	}, nil)
	return missing
}
