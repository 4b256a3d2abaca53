package cli

import (
	"errors"
	"net/http"
	"os"
	"os/signal"
	"slices"
	"strings"
	"syscall"
	"time"

	"scw-inventory/internal/openssh"
	"scw-inventory/internal/probe"
	"scw-inventory/internal/providers"
	"scw-inventory/internal/scwapi"
	"scw-inventory/internal/table"
	"scw-inventory/internal/text"
)

// probing is the command line of --probe.
type probing struct {
	selection table.Selection
	program   string
	flags     []openssh.Flag
	wait      time.Duration // 0 for one try
}

func (r *run) probe() error {
	p, err := r.parseProbe()
	if err != nil {
		return err
	}

	// The logins have no terminal, so only this process can end them.
	ctx, stopSignals := signal.NotifyContext(r.ctx, os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	defer stopSignals()
	r.ctx = ctx

	try := r.probeOnce
	if p.wait > 0 {
		try = r.probeUntilReady
	}
	rows, err := try(p)
	if err != nil {
		return err
	}

	report := table.New("name", "result", "detail")
	for _, row := range rows {
		report.Add(row.Name, string(row.Result), row.Detail)
	}
	if err := r.printTable(report); err != nil {
		return err
	}
	if anyFailed(rows) {
		return exitStatus(exitDifferent)
	}
	return nil
}

func anyFailed(rows []probe.Row) bool {
	return slices.ContainsFunc(rows, func(row probe.Row) bool { return row.Result.Failed() })
}

func (r *run) parseProbe() (probing, error) {
	flags, command, err := openssh.SplitArguments(r.rest)
	if err != nil {
		return probing{}, usageError{err}
	}
	if len(command) > 0 {
		return probing{}, usage("--probe takes only options of ssh after --, not %s; --limit chooses the hosts",
			text.Quote(command[0]))
	}

	p := probing{flags: flags}
	if r.wait != "" {
		p.wait, err = text.Duration(r.wait)
		if err != nil || p.wait <= 0 {
			return probing{}, usage("--wait: %s is not a time above zero; write 90s or 5m", text.Quote(r.wait))
		}
	}

	p.selection, err = r.selection()
	if err != nil {
		return probing{}, err
	}
	p.program, err = findSSH()
	return p, err
}

func (r *run) probeOnce(p probing) ([]probe.Row, error) {
	read := r.liveInventoryFor
	if r.fromSnapshot != "" {
		read = r.recordedInventoryFor
	}
	inventory, err := read(p.selection.Variables())
	if err != nil {
		return nil, err
	}
	selected, err := r.selectHosts(inventory, p.selection)
	if err != nil {
		return nil, err
	}
	if len(selected) == 0 {
		return nil, errors.New("no host matches, of " + text.Count(len(inventory), "host") + " in the inventory")
	}

	all := openssh.HostsOf(inventory)
	targets := make([]openssh.Target, len(selected))
	hosts := make([]probe.Host, len(selected))
	for i, entry := range selected {
		targets[i] = all.Target(entry)
		hosts[i] = probe.Host{Target: targets[i], State: entry.Variables().Text("scaleway_state")}
	}
	r.warn(openssh.Warnings(targets...)...)
	return probe.Run(r.ctx, p.program, p.flags, hosts)
}

const (
	firstProbePause   = time.Second
	longestProbePause = 10 * time.Second
)

// probeUntilReady reads the fleet anew for each try, and says only the warnings of the last.
func (r *run) probeUntilReady(p probing) ([]probe.Row, error) {
	deadline := time.Now().Add(p.wait)

	for pause := firstProbePause; ; pause = min(2*pause, longestProbePause) {
		var said strings.Builder
		quiet := *r
		quiet.refresh = true
		quiet.Stderr = &said
		quiet.console = &console{out: &said}

		rows, err := quiet.probeOnce(p)
		isReady := err == nil && !anyFailed(rows)
		if isReady || isLasting(err) || !time.Now().Before(deadline) {
			r.console.write(said.String())
			return rows, err
		}

		if err := scwapi.Sleep(r.ctx, min(pause, time.Until(deadline))); err != nil {
			return nil, err
		}
	}
}

// isLasting tells whether an error is one that no new machine can mend.
func isLasting(err error) bool {
	failed, _ := errors.AsType[providers.FailedError](err)
	isDenied := scwapi.StatusOf(err) == http.StatusUnauthorized ||
		slices.ContainsFunc(failed.Failures, providers.Failure.IsDenied)
	isSetup := exitCode(err) == exitMistake || errors.Is(err, scwapi.ErrNoSecret) || errors.Is(err, probe.ErrOptions)
	return isDenied || isSetup
}
