package cli

import (
	"context"
	"os"
	"runtime"
	"runtime/debug"
)

// Main makes this process scw-inventory, and returns its exit code.
func Main() int {
	if os.Getenv("GOGC") == "" {
		tuneCollector()
	}

	process := Process{Args: os.Args, Getenv: os.Getenv, Stdin: os.Stdin, Stdout: os.Stdout, Stderr: os.Stderr}
	return Run(context.Background(), process)
}

// tuneCollector puts the first collection off until 16 MiB, which a run from the cache seldom
// reaches, and collects early from then on, when the fleet is large and memory counts.
func tuneCollector() {
	debug.SetGCPercent(400)
	runtime.AddCleanup(new([32]byte), func(percent int) { debug.SetGCPercent(percent) }, 65)
}
