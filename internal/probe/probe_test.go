package probe

import (
	"context"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"scw-inventory/internal/hostkey"
	"scw-inventory/internal/openssh"
)

// A log of ssh -v, up to each stage.
const (
	dialled  = "debug1: Connecting to 192.0.2.1\r\n"
	shown    = dialled + "debug1: Authenticating to 192.0.2.1:22 as 'me'\r\ndebug1: Server host key: ssh-rsa SHA256:k\r\n"
	trusted  = shown + "debug1: SSH2_MSG_NEWKEYS sent\r\n"
	asked    = trusted + "debug1: Authentications that can continue: publickey\r\n"
	admitted = asked + "Authenticated to 192.0.2.1 using \"publickey\".\r\n"

	mismatch = shown + "KnownHostsCommand failed\r\n"
)

func TestJudge(t *testing.T) {
	door := jump{server: "door:22", log: "log"}
	for name, c := range map[string]struct {
		attempt
		want       Result
		wantDetail string
	}{
		"a login":                  {attempt{host: admitted, succeeded: true}, OK, ""},
		"status 0 with no login":   {attempt{succeeded: true}, Unreachable, "--explain web"},
		"a closed port":            {attempt{host: dialled + "ssh: Connection refused\r\n"}, Unreachable, "refuses"},
		"silence at the login":     {attempt{host: asked + "Connection to x port 22 timed out\r\n"}, Unreachable, "answer"},
		"an unknown key":           {attempt{host: shown}, HostKey, "SHA256:k, which known_hosts lacks"},
		"a key that is not listed": {attempt{host: mismatch}, HostKey, "SHA256:k, which is not a published one"},
		"a changed key": {
			attempt{host: shown + "@    WARNING: REMOTE HOST IDENTIFICATION HAS CHANGED!\r\n"}, HostKey, "ssh-keygen -R",
		},
		"a refused key":           {attempt{host: asked}, LoginRefused, "for me"},
		"a shell that turns away": {attempt{host: admitted + "debug1: Exit status 142\r\n"}, LoginRefused, "142"},
		"a shell that hangs":      {attempt{host: admitted}, Unreachable, "runs no command"},
		"a silent hop":            {attempt{jump: door, hop: dialled}, BastionUnreachable, "door:22 does not answer"},
		"an impostor at the hop":  {attempt{jump: door, hop: mismatch}, BastionRefused, "SHA256:k"},
		"a hop that refuses":      {attempt{jump: door, hop: asked}, BastionRefused, "no key for me"},
		"a closed port behind a hop": {
			attempt{jump: door, hop: admitted + "open failed: Connection refused\r\n", host: "Connection closed\r\n"},
			Unreachable, "10.0.0.1 refuses",
		},
	} {
		t.Run(name, func(t *testing.T) {
			got, detail := c.judge(openssh.Target{Name: "web", Address: "10.0.0.1"})
			if got != c.want || !strings.Contains(detail, c.wantDetail) {
				t.Errorf("%s: %s", got, detail)
			}
		})
	}
}

func TestWhatIsNotDialled(t *testing.T) {
	refused := hostkey.Check{Method: hostkey.Refused}
	for name, c := range map[string]struct {
		host Host
		want Result
	}{
		"stopped, so it has no address": {Host{State: "stopped"}, Stopped},
		"stopped in place":              {Host{State: "stopped in place"}, Stopped},
		"no address":                    {Host{State: "running"}, NoAddress},
		"refused":                       {Host{Target: openssh.Target{Address: "a", Key: refused}}, HostKey},
		"a refused jump host":           {Host{Target: openssh.Target{Address: "a", HopKey: refused}}, BastionRefused},
		"stopping is tried":             {Host{State: "stopping", Target: openssh.Target{Address: "a"}}, ""},
	} {
		t.Run(name, func(t *testing.T) {
			if got, _ := foregone(c.host); got != c.want {
				t.Error(got)
			}
		})
	}
}

func TestOneServerHasOneGateHoweverItIsSpelt(t *testing.T) {
	for name, resolved := range map[string]settings{
		"ProxyJump":    {"proxyjump": "me@[192.0.2.1]:22"},
		"a chain":      {"proxyjump": "192.0.2.1:22,inner"},
		"ProxyCommand": {"proxycommand": `ssh -q -W "[%h]:%p" -p 22 you@192.0.2.1`},
	} {
		t.Run(name, func(t *testing.T) {
			got := jumpOf(resolved, nil, "log")
			if got.server != "192.0.2.1:22" || !strings.Contains(got.command, "ssh -o BatchMode=yes") {
				t.Errorf("%+v", got)
			}
		})
	}
}

func enter(t *testing.T, g *gates, through jump) *pass {
	p, err := g.enter(t.Context(), through)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func TestAGateStaysUnderTheDefaultMaxStartups(t *testing.T) {
	var g gates
	door := jump{server: "door", proxy: "me@door"}
	first := enter(t, &g, door)
	for len(first.gate) < cap(first.gate) {
		enter(t, &g, jump{server: "door", proxy: "you@door"})
	}
	if len(first.gate) >= 10 {
		t.Errorf("%d logins at once", len(first.gate))
	}

	ended, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := g.enter(ended, door); err == nil {
		t.Error("a full gate let a login through")
	}
	enter(t, &g, jump{server: "another door"})
	first.leave()
	enter(t, &g, door)
}

func TestAHopIsGivenUpOnlyIfItNeverWorked(t *testing.T) {
	failures := []transcript{asked, asked, asked, asked, asked}
	for name, c := range map[string]struct {
		logins []transcript
		want   bool
	}{
		"one failure":         {failures[:1], false},
		"a gate of failures":  {failures, true},
		"after it has worked": {append([]transcript{admitted}, failures...), false},
	} {
		t.Run(name, func(t *testing.T) {
			var g gates
			p := enter(t, &g, jump{server: "door", proxy: "me@door", log: "log"})
			for _, login := range c.logins {
				p.record(login)
			}

			if _, got := p.hopeless(); got != c.want {
				t.Error(got)
			}
			if _, got := enter(t, &g, jump{server: "door", proxy: "you@door"}).hopeless(); got {
				t.Error("another user of the jump was given up too")
			}
		})
	}
}

func TestALoginHoldsItsPlaceUntilTheHopIsIn(t *testing.T) {
	log := filepath.Join(t.TempDir(), "hop")
	p := enter(t, new(gates), jump{server: "door", log: log})
	gate := p.gate

	for _, stage := range []struct {
		log        string
		wantPlaces int
	}{{asked, 1}, {admitted, 0}} {
		if err := os.WriteFile(log, []byte(stage.log), 0o600); err != nil {
			t.Fatal(err)
		}
		p.leaveIfLoggedIn()
		if len(gate) != stage.wantPlaces {
			t.Errorf("%d places are held after:\n%s", len(gate), stage.log)
		}
	}
}

func TestNeitherHopUsesAnOpenConnectionOrAsks(t *testing.T) {
	program := filepath.Join(t.TempDir(), "ssh")
	const script = `#!/bin/sh
case "$*" in *" -G "*) echo proxyjump door;; *) echo "$SSH_ASKPASS_REQUIRE $*" > "$0.arguments";; esac`
	if err := os.WriteFile(program, []byte(script), 0o700); err != nil {
		t.Fatal(err)
	}

	flags := []openssh.Flag{{"-S", "mine"}, {"-o", "BatchMode=no"}}
	if _, err := Run(t.Context(), program, flags, []Host{{Target: openssh.Target{Address: "a"}}}); err != nil {
		t.Fatal(err)
	}

	// Of two -o the first counts, and of two -S the last.
	want := regexp.MustCompile(`^never -o BatchMode=yes .* ProxyCommand=ssh -o BatchMode=yes .* -S none .* -- door ` +
		`-S mine -o BatchMode=no -S none `)
	if got := readTranscript(program + ".arguments"); !want.MatchString(string(got)) {
		t.Error(got)
	}
}
