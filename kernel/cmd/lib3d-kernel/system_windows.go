package main

import (
	"os"
	"os/exec"
	"os/signal"

	"golang.org/x/sys/windows"
)

// awaitExit returns when the kernel's parent has ended. On Windows, Jupyter names it by a handle.
func awaitExit(handle int) {
	if _, err := windows.WaitForSingleObject(windows.Handle(handle), windows.INFINITE); err != nil {
		select {} // the handle was not inherited, so there is no telling
	}
}

// become runs cmd on this process's console, and leaves Ctrl-C to it.
func become(cmd *exec.Cmd) error {
	signal.Notify(make(chan os.Signal, 1), os.Interrupt)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = os.Stdin, os.Stdout, os.Stderr
	return cmd.Run()
}
