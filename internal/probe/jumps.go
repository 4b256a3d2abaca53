package probe

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"sync"

	"scw-inventory/internal/openssh"
	"scw-inventory/internal/slice"
)

// jump is how a login passes through another machine. It is zero for a direct login.
type jump struct {
	server string // the first sshd on the way, or else the user's whole ProxyCommand
	proxy  string // the ProxyJump or ProxyCommand

	// The outer ssh has the same words for a silent hop and for a silent host behind it, so the hop gets a log.
	// Both are "" for a ProxyCommand that is the user's own.
	command string
	log     string
}

func jumpOf(resolved settings, flags []openssh.Flag, log string) jump {
	first := openssh.Quote(slices.Concat(unattended(resolved.timeout())...)...)
	last := openssh.Quote(slices.Concat(freshAndLogged(log)...)...)

	if hops := resolved["proxyjump"]; hops != "" {
		// ProxyJump gives its hop the same config file.
		configs := slice.Filter(flags, func(flag openssh.Flag) bool { return flag[0] == "-F" })
		arguments := first + " " + openssh.Quote(slices.Concat(configs...)...) + " " + last
		return jump{server: firstServer(hops), proxy: hops, command: openssh.JumpCommand(hops, arguments), log: log}
	}

	command := resolved["proxycommand"]
	hop, isOwn := openssh.HopOfCommand(command)
	if !isOwn {
		return jump{server: command, proxy: command}
	}
	hop.Arguments = first + " " + hop.Arguments + " " + last
	return jump{server: hop.Address.String(), proxy: command, command: hop.Command(), log: log}
}

// firstServer is the host and port at which a ProxyJump starts. ssh -G puts brackets around any address.
func firstServer(hops string) string {
	first, _, _ := strings.Cut(hops, ",")
	server := first[strings.LastIndexByte(first, '@')+1:]
	if strings.Count(server, ":") < 2 {
		return strings.NewReplacer("[", "", "]", "").Replace(server)
	}
	return server
}

// sshd starts to drop connections at ten that have not logged in yet (MaxStartups). Half leaves room for other users.
const maxStartups = 5

// gates bounds the logins that are under way at each jump. The zero value is ready for use.
type gates struct {
	mu       sync.Mutex
	byServer map[string]chan struct{}
	byProxy  map[string]*record
}

// record is how the logins at one hop have fared.
type record struct {
	worked   bool
	failures int
	last     transcript
}

// pass is one login's place at a gate.
type pass struct {
	gates *gates
	jump  jump
	gate  chan struct{} // nil for a direct login, and once the pass has left
}

func (g *gates) enter(ctx context.Context, through jump) (*pass, error) {
	p := &pass{gates: g, jump: through}
	if through.server == "" {
		return p, nil
	}

	p.gate = g.gateOf(through)
	select {
	case p.gate <- struct{}{}:
		return p, nil
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

func (g *gates) gateOf(through jump) chan struct{} {
	g.mu.Lock()
	defer g.mu.Unlock()

	if g.byServer == nil {
		g.byServer = map[string]chan struct{}{}
		g.byProxy = map[string]*record{}
	}
	g.byServer[through.server] = cmp.Or(g.byServer[through.server], make(chan struct{}, maxStartups))
	g.byProxy[through.proxy] = cmp.Or(g.byProxy[through.proxy], new(record))
	return g.byServer[through.server]
}

func (p *pass) leave() {
	if p.gate != nil {
		<-p.gate
		p.gate = nil
	}
}

// leaveIfLoggedIn makes room as soon as the hop is in, so that silent hosts behind a jump do not queue.
func (p *pass) leaveIfLoggedIn() {
	if p.gate == nil {
		return
	}
	if hop := readTranscript(p.jump.log); hop.loggedIn() {
		p.record(hop)
		p.leave()
	}
}

func (p *pass) record(hop transcript) {
	if p.jump.log == "" {
		return
	}
	p.gates.mu.Lock()
	defer p.gates.mu.Unlock()

	r := p.gates.byProxy[p.jump.proxy]
	if hop.loggedIn() {
		r.worked = true
	} else {
		r.failures++
		r.last = hop
	}
}

// hopeless tells whether the hop has failed several times and never worked, and returns its last failure.
// Trying it for each host would take ten seconds a time, or get the user banned.
func (p *pass) hopeless() (last transcript, isHopeless bool) {
	p.gates.mu.Lock()
	defer p.gates.mu.Unlock()

	r := p.gates.byProxy[p.jump.proxy]
	if r == nil || r.worked || r.failures < maxStartups {
		return "", false
	}
	return r.last, true
}
