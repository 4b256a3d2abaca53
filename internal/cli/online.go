package cli

import (
	"context"
	"fmt"
	"os"
	"os/signal"
	"sync"
	"sync/atomic"
	"syscall"
	"time"

	"scw-inventory/internal/config"
	"scw-inventory/internal/providers"
	"scw-inventory/internal/scwapi"
	"scw-inventory/internal/text"
)

// online runs the part of a mode that calls the API. Signals are caught only here, to say what was
// outstanding; anywhere else they end the program as they would any other.
func (r *run) online(cfg *config.Config, do func(context.Context, providers.Plan) error) error {
	started := time.Now()
	var calls atomic.Int64
	plan, err := r.plan(cfg, func(call scwapi.Call) {
		calls.Add(1)
		r.detail("%s %s: %d in %s", call.Method, call.Target, call.Status, call.Took.Round(time.Millisecond))
	})
	if err != nil {
		return err
	}

	ctx, stopSignals := signal.NotifyContext(r.ctx, os.Interrupt, syscall.SIGTERM)
	defer stopSignals()
	tooSlow := fmt.Errorf("no answer within %s, the %s", cfg.Timeout, cfg.Rules.Cite("timeout"))
	ctx, cancel := context.WithTimeoutCause(ctx, cfg.Timeout, tooSlow)
	defer cancel()

	if r.takesEscapes(r.Stderr) && !r.verbose {
		stopProgress := showProgress(r.console, &calls)
		defer stopProgress()
	}

	err = do(ctx, plan)
	r.detail("%s in %s", text.Count(int(calls.Load()), "call"), time.Since(started).Round(time.Millisecond))
	return err
}

const (
	progressDelay    = time.Second // most runs are over by then
	progressInterval = 200 * time.Millisecond
)

// showProgress keeps a count of calls and seconds on the console until stop is called.
// A clock drives it, so that it also moves while the API or the cache's lock keeps the run waiting.
func showProgress(console *console, calls *atomic.Int64) (stop func()) {
	started := time.Now()
	done := make(chan struct{})

	var drawing sync.WaitGroup
	drawing.Go(func() {
		for pause := progressDelay; ; pause = progressInterval {
			select {
			case <-done:
				return
			case <-time.After(pause):
				answered := text.Count(int(calls.Load()), "call")
				elapsed := time.Since(started).Truncate(time.Second)
				console.progress(fmt.Sprintf("reading the account: %s in %s", answered, elapsed))
			}
		}
	})

	return func() {
		close(done)
		drawing.Wait()
		console.write("")
	}
}
