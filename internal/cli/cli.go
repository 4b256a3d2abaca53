// Package cli is the command line of scw-inventory: flags, wiring, one file for each mode.
package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"

	"scw-inventory/internal/config"
	"scw-inventory/internal/scwapi"
	"scw-inventory/internal/text"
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
	exitDone = iota
	exitNoAnswer
	exitMistake
	exitDifferent
)

// usageError is a mistake on the command line.
type usageError struct{ error }

func usage(format string, args ...any) error { return usageError{fmt.Errorf(format, args...)} }

// exitStatus ends a mode that has already said all there is to say.
type exitStatus int

func (s exitStatus) Error() string { return fmt.Sprint("exit status ", int(s)) }

// run is one run of the program.
type run struct {
	Process
	options
	ctx context.Context
}

// Run does what the arguments ask, and returns the exit code.
func Run(ctx context.Context, process Process) int {
	r := &run{Process: process, ctx: ctx}
	err := r.parse(process.Args[1:], process.Getenv)
	if err == nil {
		err = r.mode.run(r)
	}
	if _, said := errors.AsType[exitStatus](err); err != nil && !said {
		r.say("", err.Error())
	}
	return exitCode(err)
}

func exitCode(err error) int {
	status, said := errors.AsType[exitStatus](err)
	switch {
	case err == nil:
		return exitDone
	case said:
		return int(status)
	case errors.As(err, new(usageError)), errors.As(err, new(*config.Error)), errors.As(err, new(scwapi.SettingsError)):
		return exitMistake
	}
	return exitNoAnswer
}

// say writes to stderr. A line that is not indented starts a new message.
func (r *run) say(label, message string) {
	var out strings.Builder
	for line := range strings.SplitSeq(message, "\n") {
		if !strings.HasPrefix(line, " ") {
			out.WriteString("scw-inventory: " + label)
		}
		out.WriteString(text.Safe(line) + "\n")
	}
	fmt.Fprint(r.Stderr, out.String())
}

func (r *run) warn(messages ...string) {
	for _, message := range messages {
		r.say("warning: ", message)
	}
}

func (r *run) detail(format string, args ...any) {
	if r.verbose {
		r.say("", fmt.Sprintf(format, args...))
	}
}

// print writes the answer. A full disk must not pass for a short one.
func (r *run) print(answer string) error {
	_, err := io.WriteString(r.Stdout, answer)
	return unwritten(err)
}

func unwritten(err error) error {
	if err != nil {
		return fmt.Errorf("cannot write the answer: %w", err)
	}
	return nil
}
