// Package cli is the command line of scw-inventory: flags, wiring, one file for each mode.
package cli

import (
	"context"
	"errors"
	"fmt"
	"io"

	"scw-inventory/internal/config"
	"scw-inventory/internal/scwapi"
)

// Process is all that the program takes from the operating system.
type Process struct {
	Args           []string // with the program's own path first
	Getenv         func(string) string
	Stdin          io.Reader
	Stdout, Stderr io.Writer
}

// The exit codes.
const (
	exitDone      = 0
	exitNoAnswer  = 1
	exitMistake   = 2 // in the command line or the config
	exitDifferent = 3
)

// usageError is a mistake on the command line.
type usageError struct{ error }

func usage(format string, args ...any) error { return usageError{fmt.Errorf(format, args...)} }

// exitStatus ends a mode that has already printed its own message.
type exitStatus int

func (s exitStatus) Error() string { return fmt.Sprint("exit status ", int(s)) }

// run is one run of the program.
type run struct {
	Process
	options
	ctx     context.Context
	console *console

	config         *config.Config // once it is found: standard input can be read only once
	declaredGroups []string       // of the config or the snapshot, once that is read
}

// Run does what the arguments ask, and returns the exit code.
func Run(ctx context.Context, process Process) int {
	r := &run{Process: process, ctx: ctx, console: &console{out: process.Stderr}}

	err := r.parse(process.Args[1:], process.Getenv)
	if err == nil && r.mode.offline && r.fromSnapshot == "" {
		err = r.takeSnapshotOfConfig()
	}
	if err == nil {
		err = r.mode.run(r)
	}

	if err != nil && !errors.As(err, new(exitStatus)) {
		r.say("", err.Error())
	}
	return exitCode(err)
}

func exitCode(err error) int {
	var status exitStatus
	switch {
	case err == nil:
		return exitDone
	case errors.As(err, &status):
		return int(status)
	case errors.As(err, new(usageError)),
		errors.As(err, new(*config.Error)),
		errors.As(err, new(scwapi.SettingsError)):
		return exitMistake
	}
	return exitNoAnswer
}
