package session

import (
	"context"
	"fmt"
	"go/build"
	"go/parser"
	"go/token"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"example.com/lib3d-kernel/kernel/internal/engine"
	"example.com/lib3d-kernel/kernel/internal/library"
)

// TestMain runs one program as a cell if PROGRAM names one, so that a test can survive its crash.
// TIER may name the one tier to run it on.
func TestMain(m *testing.M) {
	path := os.Getenv("PROGRAM")
	if path == "" {
		os.Exit(m.Run())
	}
	source, err := os.ReadFile(path)
	if err != nil {
		panic(err)
	}
	s := New(new(screen))
	for _, tier := range tiers {
		if tier.name == os.Getenv("TIER") {
			s.program.InterpretOnly, s.translator = tier.interpretOnly, tier.translator
		}
	}
	r := ran{Outcome: s.Execute(context.Background(), engine.Cell{Code: string(source), Count: 1})}
	if r.Error != nil {
		fmt.Fprintln(os.Stderr, r.traceback())
		os.Exit(1)
	}
	os.Exit(0)
}

// TestToolchainPrograms surveys the "// run" programs in the Go distribution's test folder whose
// names match TOOLCHAIN_TESTS. It takes minutes, so it runs only on request.
func TestToolchainPrograms(t *testing.T) {
	pattern := os.Getenv("TOOLCHAIN_TESTS")
	if pattern == "" {
		t.Skip("TOOLCHAIN_TESTS is not set")
	}
	root := filepath.Join(build.Default.GOROOT, "test")
	var mutex sync.Mutex
	counts := map[string]int{}
	t.Cleanup(func() { t.Log(counts) })
	top, _ := filepath.Glob(filepath.Join(root, "*.go"))
	nested, _ := filepath.Glob(filepath.Join(root, "*", "*.go"))
	for _, path := range append(top, nested...) {
		name, _ := filepath.Rel(root, path)
		if !regexp.MustCompile(pattern).MatchString(name) || !isPlainRunTest(path) {
			continue
		}
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			verdict, detail := surveyProgram(path)
			mutex.Lock()
			defer mutex.Unlock()
			if counts[verdict]++; verdict != "right" {
				t.Errorf("%s: %.400s", verdict, detail)
			}
		})
	}
}

// isPlainRunTest reports whether a file is a program for this system that needs no flags or
// other files, and does not merely drive the compiler.
func isPlainRunTest(path string) bool {
	source, _ := os.ReadFile(path)
	matches, _ := build.Default.MatchFile(filepath.Split(path))
	return matches && strings.HasPrefix(string(source), "// run\n") && !strings.Contains(string(source), `"os/exec"`)
}

func surveyProgram(path string) (verdict, detail string) {
	file, _ := parser.ParseFile(token.NewFileSet(), path, nil, parser.ImportsOnly)
	for _, spec := range file.Imports {
		if imported, _ := strconv.Unquote(spec.Path.Value); !slices.Contains(library.Paths(), imported) {
			return "refused", "imports " + imported
		}
	}
	ctx, cancel := context.WithTimeout(context.Background(), 20*time.Second)
	defer cancel()
	command := exec.CommandContext(ctx, os.Args[0])
	command.Dir, command.Env, command.WaitDelay = filepath.Dir(path), append(os.Environ(), "PROGRAM="+path), time.Second
	output, err := command.CombinedOutput()
	want, _ := os.ReadFile(strings.TrimSuffix(path, ".go") + ".out")
	switch got := string(output); {
	case err == nil && got == string(want):
		return "right", ""
	case ctx.Err() != nil:
		return "too slow", ""
	case strings.Contains(got, " in a cell"):
		return "refused", got
	case err != nil:
		return "failed", got
	default:
		return "other output", got
	}
}
