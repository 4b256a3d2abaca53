package cli

import (
	"context"
	"fmt"
	"io"
	"os"
	"os/signal"
	"sync"
	"syscall"
	"time"

	"golang.org/x/term"

	"scw-inventory/internal/config"
	"scw-inventory/internal/providers"
	"scw-inventory/internal/render"
	"scw-inventory/internal/scwapi"
	"scw-inventory/internal/text"
)

// online runs the part of a mode that calls the API. Signals are caught only here, to say what was
// outstanding; anywhere else they end the program as they would any other.
func (r *run) online(cfg *config.Config, do func(context.Context, providers.Plan) error) error {
	calls := &callLog{run: r, started: time.Now(), showProgress: isTerminal(r.Stderr) && !r.verbose}
	plan, err := r.plan(cfg, calls.observe)
	if err != nil {
		return err
	}
	if r.demo && calls.showProgress {
		r.say("", "this is the sample account; no call leaves this process")
	}
	ctx, stop := signal.NotifyContext(r.ctx, os.Interrupt, syscall.SIGTERM)
	defer stop()
	ctx, cancel := context.WithTimeoutCause(ctx, cfg.Timeout, fmt.Errorf("no answer within %s, the %s", cfg.Timeout, cfg.Rules.Cite("timeout")))
	defer cancel()
	defer calls.finish()
	return do(ctx, plan)
}

// callLog is --verbose's line for each call, or a terminal's count of them once a run is slow.
type callLog struct {
	run          *run
	started      time.Time
	showProgress bool

	mu    sync.Mutex
	count int
	shown bool
}

func (l *callLog) observe(call scwapi.Call) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.count++
	l.run.detail("%s %s: %d in %s", call.Method, call.Target, call.Status, call.Took.Round(time.Millisecond))
	if l.showProgress && time.Since(l.started) > time.Second {
		l.shown = true
		fmt.Fprintf(l.run.Stderr, "\rreading the account: %d calls", l.count)
	}
}

func (l *callLog) finish() {
	if l.shown {
		fmt.Fprint(l.run.Stderr, "\r\x1b[K")
	}
	l.run.detail("%s in %s", text.Count(l.count, "call"), time.Since(l.started).Round(time.Millisecond))
}

func isTerminal(w io.Writer) bool {
	file, ok := w.(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}

func (r *run) style() render.Style {
	return render.Style{Color: isTerminal(r.Stdout) && r.Getenv("NO_COLOR") == "" && r.Getenv("TERM") != "dumb"}
}
