package main

import (
	"errors"
	"flag"
	"fmt"
	"os"

	"example.com/lib3d-kernel/install"
)

// dataDir returns the Jupyter data folder that a command's flags choose.
func dataDir(command string, args []string) (string, error) {
	flags := flag.NewFlagSet(command, flag.ContinueOnError)
	flags.Bool("user", false, "for this user only (the default)")
	prefix := flags.String("prefix", "", "under `DIR`/share/jupyter; /usr/local serves every user")
	sysPrefix := flags.Bool("sys-prefix", false, "in the active Python environment")
	operands, err := parse(flags, args)
	switch {
	case err != nil:
		return "", err
	case len(operands) > 0:
		return "", fmt.Errorf("%s takes no argument %q; did you mean --prefix?", command, operands[0])
	case flags.NFlag() > 1:
		return "", errors.New("give only one of --user, --prefix and --sys-prefix")
	case *sysPrefix:
		if *prefix, err = install.SysPrefix(); err != nil {
			return "", err
		}
	case *prefix == "":
		return install.UserDataDir()
	}
	return install.PrefixDataDir(*prefix)
}

func installKernel(args []string) error {
	dir, err := dataDir("install", args)
	if err != nil {
		return err
	}
	self, err := os.Executable()
	if err != nil {
		return err
	}
	if err := install.Kernel(dir, self); err != nil {
		return err
	}
	fmt.Printf("Installed the kernel %q in %s.\n", install.DisplayName, install.KernelDir(dir))
	return nil
}

func uninstallKernel(args []string) error {
	dir, err := dataDir("uninstall", args)
	if err != nil {
		return err
	}
	if err := install.Remove(dir); err != nil {
		return err
	}
	fmt.Printf("Removed %s.\n", install.KernelDir(dir))
	return nil
}
