// Package probe logs in to hosts with the system's ssh, and says what stops each login.
package probe

import (
	"cmp"
	"context"
	"os"
	"slices"
	"strconv"

	"golang.org/x/sync/errgroup"
	"golang.org/x/sync/semaphore"

	"scw-inventory/internal/hostkey"
	"scw-inventory/internal/openssh"
)

// Result is how a probe ended.
type Result string

// The results.
const (
	OK                 Result = "ok"
	Stopped            Result = "stopped"
	NoAddress          Result = "no_address"
	BastionUnreachable Result = "bastion_unreachable"
	BastionRefused     Result = "bastion_refused"
	Unreachable        Result = "unreachable"
	HostKey            Result = "host_key"
	LoginRefused       Result = "login_refused"
)

// Failed tells whether the result needs mending.
func (r Result) Failed() bool { return r != OK && r != Stopped }

// Host is a host to probe.
type Host struct {
	openssh.Target
	State string // its scaleway_state
}

// Row is the answer about one host.
type Row struct {
	Name   string
	Result Result
	Detail string // what to change
}

const parallelLogins = 32

// prober is one pass over the hosts.
type prober struct {
	program string
	flags   []openssh.Flag // the user's
	logs    string         // a directory
	logins  *semaphore.Weighted
	gates   gates
}

// Run probes the hosts side by side. The failures come first, each kind of row in the order of the hosts.
func Run(ctx context.Context, program string, flags []openssh.Flag, hosts []Host) ([]Row, error) {
	logs, err := os.MkdirTemp("", "scw-probe")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(logs)

	p := &prober{program: program, flags: flags, logs: logs, logins: semaphore.NewWeighted(parallelLogins)}
	rows := make([]Row, len(hosts))
	group, groupCtx := errgroup.WithContext(ctx)
	for i, host := range hosts {
		group.Go(func() (err error) {
			rows[i], err = p.probe(groupCtx, host, strconv.Itoa(i))
			return err
		})
	}
	if err := group.Wait(); err != nil {
		return nil, cmp.Or(context.Cause(ctx), err)
	}

	slices.SortStableFunc(rows, func(a, b Row) int { return cmp.Compare(rank(a), rank(b)) })
	return rows, nil
}

func rank(row Row) int {
	if row.Result.Failed() {
		return 0
	}
	return 1
}

func (p *prober) probe(ctx context.Context, host Host, logName string) (Row, error) {
	result, detail := foregone(host)
	if result != "" {
		return Row{Name: host.Name, Result: result, Detail: detail}, nil
	}

	tried, err := p.logIn(ctx, host.Target, logName)
	if err != nil {
		return Row{}, err
	}
	result, detail = tried.judge(host.Target)
	return Row{Name: host.Name, Result: result, Detail: detail}, nil
}

// foregone returns the result of a host that is not worth dialling, or "".
func foregone(host Host) (result Result, detail string) {
	switch {
	case host.State == "stopped" || host.State == "stopped in place":
		return Stopped, ""
	case host.Address == "":
		return NoAddress, "nothing to dial; see --explain " + host.Name
	case host.Key.Method == hostkey.Refused:
		return HostKey, "ssh is " + host.Key.String() + ". " + host.Key.Remedy()
	case host.HopKey.Method == hostkey.Refused:
		return BastionRefused, "ssh to the jump host is " + host.HopKey.String() + ". " + host.HopKey.Remedy()
	}
	return "", ""
}
