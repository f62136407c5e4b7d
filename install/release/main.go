// Command release builds the archives of a release. Run it at the top of the checkout:
//
//	go run ./install/release [-output DIR] [SYSTEM/PROCESSOR...]
package main

import (
	"archive/tar"
	"archive/zip"
	"compress/gzip"
	"crypto/sha256"
	"errors"
	"flag"
	"fmt"
	"io"
	"io/fs"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"example.com/lib3d-kernel/lib3d/atomicfile"
)

const (
	program     = "lib3d-kernel"
	mainPackage = "./kernel/cmd/" + program
)

var allTargets = []string{"linux/amd64", "linux/arm64", "darwin/amd64", "darwin/arm64", "windows/amd64", "windows/arm64"}

func main() {
	log.SetFlags(0)
	output := flag.String("output", "dist", "write the archives into `DIR`")
	flag.Parse()
	targets := flag.Args()
	if len(targets) == 0 {
		targets = allTargets
	}
	if err := release(*output, targets); err != nil {
		log.Fatal(err)
	}
}

func release(dir string, targets []string) error {
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return err
	}
	var sums []byte
	for _, target := range targets {
		name, sum, err := pack(dir, target)
		if err != nil {
			return fmt.Errorf("%s: %w", target, err)
		}
		sums = fmt.Appendf(sums, "%x  %s\n", sum, name)
		log.Print(filepath.Join(dir, name))
	}
	return os.WriteFile(filepath.Join(dir, "SHA256SUMS"), sums, 0o644)
}

// pack writes one target's archive, which holds a single folder of the same name.
func pack(dir, target string) (name string, sum []byte, err error) {
	stage, err := os.MkdirTemp("", program)
	if err != nil {
		return "", nil, err
	}
	defer os.RemoveAll(stage)
	system, processor, _ := strings.Cut(target, "/")
	name = program + "-" + system + "-" + processor
	if err := assemble(filepath.Join(stage, name), system, processor); err != nil {
		return "", nil, err
	}
	extension, write := ".tar.gz", writeTar
	if system == "windows" {
		extension, write = ".zip", writeZip
	}
	name += extension
	digest := sha256.New()
	err = atomicfile.Write(filepath.Join(dir, name), func(w io.Writer) error { return write(io.MultiWriter(w, digest), os.DirFS(stage)) })
	return name, digest.Sum(nil), err
}

func assemble(dir, system, processor string) error {
	build := exec.Command("go", "build", "-trimpath", "-ldflags=-s -w", "-o", dir+string(filepath.Separator), mainPackage)
	build.Env = append(os.Environ(), "GOOS="+system, "GOARCH="+processor, "CGO_ENABLED=0")
	build.Stderr = os.Stderr
	terms, err := notices(build.Env)
	err = errors.Join(err, os.MkdirAll(dir, 0o755), os.WriteFile(filepath.Join(dir, "NOTICES.txt"), terms, 0o644))
	err = errors.Join(err, build.Run(), os.CopyFS(filepath.Join(dir, "docs"), os.DirFS("docs")))
	for _, path := range []string{"README.md", "install/nbgrader_config.py"} {
		text, readErr := os.ReadFile(path)
		err = errors.Join(err, readErr, os.WriteFile(filepath.Join(dir, filepath.Base(path)), text, 0o644))
	}
	return err
}

func writeTar(w io.Writer, files fs.FS) error {
	compressed := gzip.NewWriter(w)
	archive := tar.NewWriter(compressed)
	return errors.Join(archive.AddFS(files), archive.Close(), compressed.Close())
}

func writeZip(w io.Writer, files fs.FS) error {
	archive := zip.NewWriter(w)
	return errors.Join(archive.AddFS(files), archive.Close())
}
