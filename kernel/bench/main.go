// Command bench times the kernel and its peers through one real Jupyter client, and prints Markdown tables.
//
//	go run ./kernel/bench [TABLE...]
//
// With no arguments it prints every table; --help lists them. The whole programs are in testdata.
// The first run sets up the peers in the user's cache.
package main

import (
	"log"
	"os"
	"path/filepath"

	"example.com/lib3d-kernel/install"
	"example.com/lib3d-kernel/kernel/internal/testbed"
)

var peers = install.Requirements{
	Name:      "bench",
	Packages:  []string{"jupyter_client", "ipykernel", "psutil", "pyvista", "trimesh"},
	CondaOnly: []string{"matplotlib-base", "mesalib"},
}

func main() {
	log.SetFlags(0)
	run := compare
	if len(os.Args) > 1 && os.Args[1] == compiledCommand {
		run = timeCompiled
	}
	if err := run(os.Args[1:]); err != nil {
		log.Fatal(err)
	}
}

func compare(args []string) error {
	dir, err := os.MkdirTemp("", "lib3d-bench")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	bed, err := testbed.New(dir, peers, os.Stderr)
	if err != nil {
		return err
	}
	self, err := os.Executable()
	if err != nil {
		return err
	}
	cmd := bed.Command("python", append([]string{"-B", filepath.Join(bed.Root, "kernel", "bench", "tables.py")}, args...)...)
	cmd.Dir, cmd.Stdout, cmd.Stderr = dir, os.Stdout, os.Stderr
	cmd.Env = append(cmd.Env, "LIB3D_BENCH="+self)
	return cmd.Run()
}
