package standin

import (
	"flag"
	"io"

	"example.com/lib3d-kernel/kernel/internal/rt"
)

// Arguments stands in for os.Args, which holds the kernel's own.
var Arguments = []string{"cell"}

var (
	// earlierFlags has the latest flag of each name that cells have defined.
	earlierFlags = map[string]*flag.Flag{}
	// givenFlags is what a cell starts with, while it has arguments.
	givenFlags *flag.FlagSet
)

// ResetFlags forgets the flags that earlier cells defined, so that a program can be run again.
func ResetFlags() {
	if givenFlags != nil {
		flag.CommandLine = givenFlags
		return
	}
	if flag.CommandLine.Name() == "cell" {
		flag.VisitAll(func(f *flag.Flag) { earlierFlags[f.Name] = f })
	}
	flag.CommandLine = flag.NewFlagSet("cell", flag.ExitOnError)
	_ = flag.CommandLine.Parse(nil) // nothing to get wrong
}

// UseArguments sets the flags of earlier cells from a command line, until restore puts back their defaults.
func UseArguments(arguments []string) (restore func(), err error) {
	ResetFlags()
	Arguments = append([]string{"cell"}, arguments...)
	set := flag.NewFlagSet("cell", flag.ContinueOnError)
	set.SetOutput(io.Discard)
	for _, f := range earlierFlags {
		set.Var(f.Value, f.Name, f.Usage)
	}
	err = set.Parse(arguments)
	if len(arguments) > 0 {
		set.Init("cell", flag.ExitOnError)
		set.SetOutput(nil)
		givenFlags = set
	}
	return func() {
		set.Visit(func(f *flag.Flag) { _ = f.Value.Set(f.DefValue) }) // a flag of the user's own type may not take it
		Arguments, givenFlags = []string{"cell"}, nil
	}, err
}

func parseFlags(set *flag.FlagSet, arguments []string) error {
	if set.ErrorHandling() != flag.ExitOnError {
		return set.Parse(arguments)
	}
	set.Init(set.Name(), flag.ContinueOnError)
	defer set.Init(set.Name(), flag.ExitOnError)
	if err := set.Parse(arguments); err == flag.ErrHelp {
		rt.Abort(rt.Exit, ExitStatus(0))
	} else if err != nil {
		rt.Abort(rt.Exit, err)
	}
	return nil
}
