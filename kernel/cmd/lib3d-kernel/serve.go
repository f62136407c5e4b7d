package main

import (
	"context"
	"errors"
	"log"
	"os"
	"os/signal"
	"strconv"
	"syscall"

	"example.com/lib3d-kernel/kernel/internal/about"
	"example.com/lib3d-kernel/kernel/internal/engine"
	"example.com/lib3d-kernel/kernel/internal/server"
	"example.com/lib3d-kernel/kernel/internal/session"
	"example.com/lib3d-kernel/kernel/internal/wire"
	"example.com/lib3d-kernel/kernel/internal/worker"
)

// workerCommand is how the kernel starts the process that runs cells. It is not for users.
const workerCommand = "worker"

func work() error {
	return worker.Serve(func(frontend engine.Frontend) engine.Engine { return session.New(frontend) })
}

func startWorker(dir string, console engine.Console) (*worker.Worker, error) {
	self, err := os.Executable()
	if err != nil {
		return nil, err
	}
	return worker.Start([]string{self, workerCommand}, dir, console)
}

// serve ignores arguments after the first: some front ends pass their own on to the kernel.
func serve(args []string) error {
	if len(args) == 0 {
		return errors.New("serve needs a connection file")
	}
	interrupts := make(chan os.Signal, 2)
	signal.Notify(interrupts, os.Interrupt)
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE) // a log that nobody reads any more is no reason to die
	ctx, stop := signal.NotifyContext(context.Background(), syscall.SIGTERM, syscall.SIGHUP)
	defer stop()
	if parent, _ := strconv.Atoi(os.Getenv("JPY_PARENT_PID")); parent > 0 {
		go func() {
			awaitExit(parent)
			stop()
		}()
	}

	connection, err := wire.ReadConnection(args[0])
	if err != nil {
		return err
	}
	kernel, err := server.Listen(connection, log.New(os.Stderr, about.Program+": ", 0))
	if err != nil {
		return err
	}
	supervisor, err := startWorker("", kernel.Console())
	if err != nil {
		return err
	}
	defer supervisor.Close()
	go func() {
		for range interrupts {
			kernel.Interrupt()
		}
	}()
	return kernel.Serve(ctx, supervisor)
}
