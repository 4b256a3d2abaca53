package probe

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"time"

	"scw-inventory/internal/openssh"
	"scw-inventory/internal/slice"
	"scw-inventory/internal/text"
)

// defaultTimeout is how many seconds of silence end a login, unless the user gives a ConnectTimeout.
const defaultTimeout = 10

// ErrOptions is the error of options or a config that ssh cannot read.
var ErrOptions = errors.New("ssh does not accept its options")

// settings is what ssh would use for a host, the user's ssh config included, as ssh -G prints it.
type settings map[string]string

func (s settings) timeout() int {
	seconds, _ := strconv.Atoi(s["connecttimeout"])
	if seconds <= 0 {
		return defaultTimeout
	}
	return seconds
}

// resolve asks ssh for a host's settings: a jump may come from the user's flags or ssh config too.
func (p *prober) resolve(ctx context.Context, target openssh.Target) (settings, error) {
	if err := p.logins.Acquire(ctx, 1); err != nil {
		return nil, err
	}
	defer p.logins.Release(1)

	timeout := openssh.FlagsOf(openssh.Option{Keyword: "ConnectTimeout", Value: strconv.Itoa(defaultTimeout)})
	flags := slices.Concat(p.flags, timeout, []openssh.Flag{{"-G"}})
	printed, err := exec.CommandContext(ctx, p.program, target.Arguments(flags)...).Output()
	if failure, ran := errors.AsType[*exec.ExitError](err); ran {
		complaint, _, _ := bytes.Cut(failure.Stderr, []byte("\n"))
		return nil, fmt.Errorf("%w for %s: %s\n  check those after -- and your ssh config; "+
			"host_keys: verified needs OpenSSH 8.5", ErrOptions, target.Name, text.Cut(string(bytes.TrimSpace(complaint))))
	}

	resolved := settings{}
	for line := range strings.Lines(string(printed)) {
		keyword, setting, _ := strings.Cut(strings.TrimSpace(line), " ")
		resolved[keyword] = setting
	}
	return resolved, err
}

// unattended has ssh ask nothing, and give up on silence at any stage.
func unattended(timeout int) []openssh.Flag {
	return openssh.FlagsOf(
		openssh.Option{Keyword: "BatchMode", Value: "yes"},
		openssh.Option{Keyword: "ConnectTimeout", Value: strconv.Itoa(timeout)},
		openssh.Option{Keyword: "ServerAliveInterval", Value: strconv.Itoa(timeout)},
		openssh.Option{Keyword: "ServerAliveCountMax", Value: "1"},
	)
}

// freshAndLogged has ssh use no open connection, and log each stage. Of these flags the last one given counts.
// The log is a file of its own, since the server writes its banner to stderr.
func freshAndLogged(path string) []openssh.Flag {
	return []openssh.Flag{{"-S", "none"}, {"-v"}, {"-E", path}}
}

// An ssh config may do more than log in.
var loginOnly = openssh.FlagsOf(
	openssh.Option{Keyword: "ClearAllForwardings", Value: "yes"},
	openssh.Option{Keyword: "ForwardAgent", Value: "no"},
	openssh.Option{Keyword: "ForwardX11", Value: "no"},
	openssh.Option{Keyword: "PermitLocalCommand", Value: "no"},
	openssh.Option{Keyword: "RemoteCommand", Value: "none"},
	openssh.Option{Keyword: "RequestTTY", Value: "no"},
)

// logIn tries a host once.
func (p *prober) logIn(ctx context.Context, target openssh.Target, logName string) (attempt, error) {
	resolved, err := p.resolve(ctx, target)
	if err != nil {
		return attempt{}, err
	}

	hostLog := filepath.Join(p.logs, logName)
	jump := jumpOf(resolved, p.flags, hostLog+"-hop")
	own := p.flags
	if jump.command != "" {
		// ssh refuses a -J after a ProxyCommand, and this command stands for it.
		own = slice.Filter(own, func(flag openssh.Flag) bool { return flag[0] != "-J" })
		own = slices.Concat(openssh.FlagsOf(openssh.Option{Keyword: "ProxyCommand", Value: jump.command}), own)
	}
	flags := slices.Concat(unattended(resolved.timeout()), loginOnly, own, freshAndLogged(hostLog))

	pass, err := p.gates.enter(ctx, jump)
	if err != nil {
		return attempt{}, err
	}
	defer pass.leave()

	tried := attempt{jump: jump}
	if failed, isHopeless := pass.hopeless(); isHopeless {
		tried.hop = failed
		return tried, nil
	}

	// Every shell has exit, Windows's too.
	tried.succeeded, err = p.run(ctx, target.Arguments(flags, "exit"), resolved.timeout(), pass.leaveIfLoggedIn)
	tried.host = readTranscript(hostLog)
	tried.hop = readTranscript(jump.log)
	pass.record(tried.hop)
	return tried, err
}

// run runs ssh to its end, and calls poll meanwhile.
func (p *prober) run(ctx context.Context, arguments []string, timeout int, poll func()) (succeeded bool, err error) {
	if err := p.logins.Acquire(ctx, 1); err != nil {
		return false, err
	}
	defer p.logins.Release(1)

	// ssh has no timeout of its own for a login shell that hangs.
	deadline, cancel := context.WithTimeout(ctx, 2*time.Duration(timeout)*time.Second)
	defer cancel()

	// With no terminal and no askpass, even a hop that gets no BatchMode has nobody to ask.
	ssh := exec.CommandContext(deadline, p.program, arguments...)
	ssh.Env = append(os.Environ(), "SSH_ASKPASS_REQUIRE=never")
	ssh.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	if err := ssh.Start(); err != nil {
		return false, err
	}
	defer syscall.Kill(-ssh.Process.Pid, syscall.SIGKILL) //nolint:errcheck // only a hop can outlive ssh, and few do

	ended := make(chan error, 1)
	go func() { ended <- ssh.Wait() }()
	for {
		select {
		case err := <-ended:
			return err == nil, ctx.Err()
		case <-time.After(20 * time.Millisecond):
			poll()
		}
	}
}
