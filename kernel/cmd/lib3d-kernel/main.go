// Command lib3d-kernel is a Jupyter kernel for Go cells that draw with lib3d, and its installer.
package main

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"runtime"

	"example.com/lib3d-kernel/kernel/internal/about"
)

const usage = `Usage: lib3d-kernel COMMAND

  lab [JUPYTERLAB FLAGS]    install the kernel, find or set up JupyterLab, and open the tour
  install                   install the kernel for this user; or --prefix DIR, or --sys-prefix
  uninstall                 remove it; takes the same flags
  run NOTEBOOK              execute a notebook without Jupyter; see run --help
  answers FOLDER            write the teacher's edition of the lessons, with their answers
  version                   print the version
  serve CONNECTION_FILE     be a kernel; this is what Jupyter runs
`

// errUsage is a mistake on the command line that has already been explained.
var errUsage = errors.New("bad usage")

func main() {
	switch err := dispatch(os.Args[1:]); {
	case err == nil, errors.Is(err, flag.ErrHelp):
	case errors.Is(err, errUsage):
		os.Exit(2)
	default:
		fmt.Fprintf(os.Stderr, "%s: %v\n", about.Program, err)
		os.Exit(1)
	}
}

func dispatch(args []string) error {
	if len(args) == 0 {
		fmt.Fprint(os.Stderr, usage)
		return errUsage
	}
	switch command, args := args[0], args[1:]; command {
	case "lab":
		return lab(args)
	case "install":
		return installKernel(args)
	case "uninstall":
		return uninstallKernel(args)
	case "run":
		return run(args)
	case "answers":
		return answers(args)
	case "serve":
		return serve(args)
	case workerCommand:
		return work()
	case "version", "--version":
		fmt.Printf("%s %s (%s, %s/%s)\n", about.Program, about.Version, runtime.Version(), runtime.GOOS, runtime.GOARCH)
	case "help", "--help", "-h":
		fmt.Print(usage)
	default:
		fmt.Fprintf(os.Stderr, "%s: unknown command %q\n\n%s", about.Program, command, usage)
		return errUsage
	}
	return nil
}

// parse reads flags wherever they stand, and returns the other arguments.
func parse(flags *flag.FlagSet, args []string) (operands []string, err error) {
	for {
		if err := flags.Parse(args); errors.Is(err, flag.ErrHelp) {
			return nil, err
		} else if err != nil {
			return nil, errUsage
		}
		if flags.NArg() == 0 {
			return operands, nil
		}
		operands, args = append(operands, flags.Arg(0)), flags.Args()[1:]
	}
}
