package main

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"example.com/lib3d-kernel/install"
	"example.com/lib3d-kernel/notebooks"
)

const notebookFolder = "notebooks"

func lab(args []string) error {
	if slices.Contains(args, "--help") || slices.Contains(args, "-h") {
		fmt.Print(usage)
		return nil
	}
	if err := installKernel(nil); err != nil {
		return err
	}
	cmd, err := install.LabCommand(os.Stdout)
	if err != nil {
		return err
	}
	if root, wanted := tourRoot(args); wanted {
		dir := filepath.Join(root, notebookFolder)
		if err := install.CopyMissing(dir, notebooks.Files); err != nil {
			return fmt.Errorf("writing the tour: %w; run this in a folder of your own", err)
		}
		fmt.Printf("The tour and the courses are in %s.\n", dir)
		if _, given := flagValue(args, "--LabApp.default_url"); !given {
			args = append(args, "--LabApp.default_url=/lab/tree/"+notebookFolder+"/"+notebooks.Tour)
		}
	}
	if os.Geteuid() == 0 && !slices.Contains(args, "--allow-root") {
		fmt.Println("You are root, so JupyterLab gets --allow-root.")
		args = append(args, "--allow-root")
	}
	cmd.Args = append(cmd.Args, args...)
	return become(cmd)
}

// tourRoot returns the folder that JupyterLab will serve. The tour is not wanted if the user names something to open.
func tourRoot(args []string) (root string, wanted bool) {
	for i, arg := range args {
		isValue := i > 0 && strings.HasPrefix(args[i-1], "-") && !strings.Contains(args[i-1], "=")
		if strings.HasSuffix(arg, ".ipynb") && !strings.HasPrefix(arg, "-") || !strings.HasPrefix(arg, "-") && !isValue {
			return "", false
		}
	}
	for _, name := range []string{"--notebook-dir", "--ServerApp.root_dir"} {
		if dir, given := flagValue(args, name); given {
			return dir, true
		}
	}
	return ".", true
}

func flagValue(args []string, name string) (value string, given bool) {
	for i, arg := range args {
		if value, given = strings.CutPrefix(arg, name+"="); given {
			return value, true
		}
		if arg == name && i+1 < len(args) {
			return args[i+1], true
		}
	}
	return "", false
}
