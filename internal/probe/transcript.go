package probe

import (
	"cmp"
	"io"
	"os"
	"regexp"

	"scw-inventory/internal/hostkey"
	"scw-inventory/internal/openssh"
	"scw-inventory/internal/text"
)

// transcript is the log of one ssh -v. A server can write to it, so a detail quotes only what a pattern has vetted.
type transcript string

// readTranscript returns "" when ssh wrote no log.
func readTranscript(path string) transcript {
	file, err := os.Open(path)
	if err != nil {
		return ""
	}
	defer file.Close()

	const longest = 1 << 20
	content, _ := io.ReadAll(io.LimitReader(file, longest))
	return transcript(content)
}

// The stages of a login, in order.
var (
	keyShown    = text.Pattern(`(?m)^debug1: Server host (?:key|certificate): \S+ ([\w:+/]+)`)
	keyAccepted = text.Pattern(`(?m)^debug1: SSH2_MSG_NEWKEYS sent`)
	keysAsked   = text.Pattern(`(?m)^debug1: Authentications that can continue`)
	loggedIn    = text.Pattern(`(?m)^Authenticated to `)
	shellEnded  = text.Pattern(`(?m)^debug1: Exit status (\d+)`)
)

var (
	loginUser    = text.Pattern(`(?m)^debug1: Authenticating to .* as '([\w.@-]+)'`)
	noCommonKey  = text.Pattern(`(?m)^Unable to negotiate .*no matching host key type`)
	keyChanged   = text.Pattern(`(?m)^@ +WARNING: REMOTE HOST IDENTIFICATION HAS CHANGED`)
	notPublished = text.Pattern(`(?m)^KnownHostsCommand\S* .*failed`)
	silence      = text.Pattern(`(?m)^(?:Connection .*timed out|Timeout, server )`)
)

// What ends a connection early, with the words for it. ssh's own words differ from one run to the next.
var breaks = []struct {
	pattern func() *regexp.Regexp
	words   string
}{
	{text.Pattern(`Could not resolve hostname`), "has a name that does not resolve"},
	{text.Pattern(`Connection refused`), "refuses the connection"},
	{text.Pattern(`No route to host|Network is unreachable`), "has no route to it"},
	{text.Pattern(`administratively prohibited`), "is not an address that the jump may forward to"},
	{text.Pattern(`Unable to negotiate`), "has no algorithm in common with this ssh"},
	{text.Pattern(`timed out|Timeout, server`), "does not answer"},
	{text.Pattern(`Connection (closed|reset)`), "closes the connection"},
}

func (t transcript) has(pattern func() *regexp.Regexp) bool { return pattern().MatchString(string(t)) }

// find returns what the pattern's group matches, or "".
func (t transcript) find(pattern func() *regexp.Regexp) string {
	if found := pattern().FindStringSubmatch(string(t)); found != nil {
		return found[1]
	}
	return ""
}

func (t transcript) loggedIn() bool { return t.has(loggedIn) }

func (t transcript) rejectedKey() bool {
	return t.has(noCommonKey) || (t.has(keyShown) && !t.has(keyAccepted))
}

func (t transcript) refusedLogin() bool { return t.has(keysAsked) && !t.loggedIn() && !t.has(silence) }

func (t transcript) user() string { return cmp.Or(t.find(loginUser), "this user") }

func (t transcript) whyBroken() string {
	for _, known := range breaks {
		if t.has(known.pattern) {
			return known.words
		}
	}
	return "does not answer"
}

// whyKeyRejected ends with what to do. ifUnknown is the advice for a key that known_hosts lacks.
func (t transcript) whyKeyRejected(ifUnknown string) string {
	shown := "showed the host key " + t.find(keyShown)
	switch {
	case t.has(noCommonKey):
		return "has no host key of a type that this ssh accepts; check HostKeyAlgorithms"
	case t.has(notPublished):
		return shown + ", which is not a published one. " + openssh.MismatchRemedy
	case t.has(keyChanged):
		return shown + ", and known_hosts has another. If the machine was rebuilt, remove the old key with ssh-keygen -R"
	}
	return shown + ", which known_hosts lacks; " + ifUnknown
}

// attempt is what one login left behind.
type attempt struct {
	jump      jump
	hop, host transcript
	succeeded bool
}

func (a attempt) judge(target openssh.Target) (result Result, detail string) {
	explain := "; see --explain " + target.Name
	if a.jump.log != "" && !a.hop.loggedIn() {
		return a.judgeHop(explain)
	}

	switch {
	case a.succeeded && a.host.loggedIn():
		return OK, ""
	case a.host.rejectedKey():
		return HostKey, target.Address + " " + a.host.whyKeyRejected(adviceOnUnknownKey(target))
	case a.host.refusedLogin():
		return LoginRefused, "no key is accepted for " + a.host.user() +
			"; give another with -- -i KEY, or another user with -- -l USER"
	case a.host.loggedIn() && a.host.has(shellEnded):
		return LoginRefused, a.host.user() + " logs in, but its shell ends with status " + a.host.find(shellEnded) +
			"; give another user with -- -l USER"
	case a.host.loggedIn():
		return Unreachable, target.Address + " accepts the login, and then runs no command" + explain
	}
	return Unreachable, target.Address + " " + (a.hop + a.host).whyBroken() + explain
}

func (a attempt) judgeHop(explain string) (result Result, detail string) {
	name := "the jump " + a.jump.server
	switch {
	case a.hop == "":
		return BastionUnreachable, "ssh to " + name + " did not start; check bastion.ssh_args"
	case a.hop.rejectedKey():
		const advice = "log in to it once, or set bastion: {ssh_args: -o StrictHostKeyChecking=accept-new}"
		return BastionRefused, name + " " + a.hop.whyKeyRejected(advice)
	case a.hop.refusedLogin():
		return BastionRefused, name + " accepts no key for " + a.hop.user() +
			"; put one in your agent or ssh config, or set bastion: {ssh_args: -i KEY}"
	}
	return BastionUnreachable, name + " " + a.hop.whyBroken() + explain
}

func adviceOnUnknownKey(target openssh.Target) string {
	acceptOnce := "accept it once with --ssh " + target.Name
	if target.Key.Method == hostkey.KnownByID && target.Key.Listed {
		return "wait for a new Instance to publish its keys, or " + acceptOnce
	}
	return "set host_keys: verified, or " + acceptOnce
}
