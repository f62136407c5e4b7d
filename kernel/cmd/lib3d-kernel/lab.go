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

// labSwitches are JupyterLab's flags that take no value.
var labSwitches = strings.Fields(`--allow-root --autoreload --collaborative --core-mode --custom-css --debug --dev-mode
	--expose-app-in-browser --extensions-in-dev-mode --generate-config --no-browser --no-script --script --show-config
	--show-config-json --skip-dev-build --splice-source --watch -y`)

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
		folder := tourFolder(root)
		dir := filepath.Join(root, folder)
		if err := install.CopyMissing(dir, notebooks.Files); err != nil {
			return fmt.Errorf("writing the tour: %w; run this in a folder of your own", err)
		}
		fmt.Printf("The tour and the courses are in %s.\n", dir)
		if _, given := flagValue(args, "--LabApp.default_url"); !given {
			args = append(args, "--LabApp.default_url=/lab/tree/"+folder+"/"+notebooks.Tour)
		}
	}
	if os.Geteuid() == 0 && !slices.Contains(args, "--allow-root") {
		fmt.Println("You are root, so JupyterLab gets --allow-root.")
		args = append(args, "--allow-root")
	}
	cmd.Args = append(cmd.Args, args...)
	return become(cmd)
}

// tourRoot returns the folder that JupyterLab will serve. The tour is not wanted if the user names a file to open.
func tourRoot(args []string) (root string, wanted bool) {
	for i, arg := range args {
		isValue := i > 0 && strings.HasPrefix(args[i-1], "-") && !strings.Contains(args[i-1], "=") && !slices.Contains(labSwitches, args[i-1])
		if !isValue && !strings.HasPrefix(arg, "-") {
			// Jupyter lets this win over any flag. If it is not a folder, it opens it or says what is wrong.
			info, err := os.Stat(arg)
			return arg, err == nil && info.IsDir()
		}
	}
	for _, name := range []string{"--notebook-dir", "--ServerApp.root_dir"} {
		if dir, given := flagValue(args, name); given {
			return expandHome(dir), true
		}
	}
	return ".", true
}

// expandHome reads a leading ~ as Jupyter does. Shells leave it alone after an equals sign.
func expandHome(path string) string {
	home, err := os.UserHomeDir()
	if err != nil || path != "~" && !strings.HasPrefix(filepath.ToSlash(path), "~/") {
		return path
	}
	return filepath.Join(home, path[1:])
}

// tourFolder returns the folder under root for the tour. In a checkout the usual one holds the originals,
// so the user's copies go in one that Git ignores.
func tourFolder(root string) string {
	dir, _ := filepath.Abs(root)
	for ; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if _, err := os.Stat(filepath.Join(dir, "kernel", "cmd", "lib3d-kernel", "lab.go")); err == nil {
			return "my-notebooks"
		}
	}
	return "notebooks"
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
