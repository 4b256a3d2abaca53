package day2

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"scw-inventory/internal/catalog"
	"scw-inventory/internal/slice"
)

// runWithRightKey is the rule that keeps a task in its host's account, for the modules and the lookups alike.
// docs/day2.md has the same cases as a table.
func (t *task) runWithRightKey(ctx context.Context) attempt {
	hasKeyOption := t.given.Text("secret_key") != "" || t.given.Text("profile") != ""
	takesHostsProfile := t.play.host.profile != "" && !hasKeyOption && t.given.Text("access_key") == ""

	switch {
	case t.fromHost && takesHostsProfile:
		return t.try(ctx, t.hostKey(t.play.host.profile), anywhere)
	case t.environment.playChoosesKey() && !hasKeyOption:
		key := t.defaultKey()
		t.warnIfControllerOverrulesPlay(key)
		return t.try(ctx, key, anywhere)
	case t.fromHost, hasKeyOption, len(t.play.machines) == 0:
		return t.try(ctx, t.defaultKey(), anywhere)
	case t.cannotStray():
		return t.firstThatFinds(ctx)
	}
	return t.firstInHostsAccount(ctx)
}

// cannotStray tells whether an id ties the task to one account.
func (t *task) cannotStray() bool {
	if t.has("project_id") {
		return true
	}

	givesName := false
	for r := t.resource; r != nil; r = r.Parent {
		if t.has(r.IDOption()) {
			return true
		}
		givesName = givesName || t.nameOf(r) != ""
	}

	// An id that filters a listing counts. An id that a write sets does not say whose name is meant.
	filtersByID := slices.ContainsFunc(t.module.Options, func(option catalog.Option) bool {
		return option.ID && option.Name != "organization_id" && t.has(option.Name)
	})
	return filtersByID && !givesName && !t.module.Writes()
}

// candidateKeys returns the ambient key, and then the host's profile if that is another key.
func (t *task) candidateKeys() []apiKey {
	ambient := t.defaultKey()
	profile := t.play.sharedProfile()
	if profile == "" {
		return []apiKey{ambient}
	}

	hostKey := t.hostKey(profile)
	if hostKey.isSameAs(ambient) {
		return []apiKey{ambient}
	}
	return []apiKey{ambient, hostKey}
}

// firstThatFinds goes on to the next key only if a key is refused or finds nothing.
func (t *task) firstThatFinds(ctx context.Context) attempt {
	var attempts []attempt
	for _, key := range t.candidateKeys() {
		tried := t.try(ctx, key, anywhere)
		if tried.outcome != missed && tried.outcome != foundNothing {
			return tried
		}
		attempts = append(attempts, tried)
	}

	empty := slices.IndexFunc(attempts, attempt.succeeded)
	witness := slices.IndexFunc(attempts, attempt.sawResource)
	switch {
	case empty >= 0 && witness >= 0:
		return attempts[witness] // the resource is not gone: a key saw it, and was then refused
	case empty >= 0:
		return attempts[empty]
	case len(attempts) == 1:
		return attempts[0]
	}
	return failureOfAll(attempts)
}

// firstInHostsAccount prefers a key that finds the resource in the host's project, and then a key that finds
// it elsewhere but can read the host's machine.
func (t *task) firstInHostsAccount(ctx context.Context) attempt {
	var attempts []attempt
	for _, key := range t.candidateKeys() {
		tried := t.try(ctx, key, hostsProjectOnly)
		if tried.outcome == settled {
			return tried
		}
		attempts = append(attempts, tried)
	}

	answers := slice.Filter(attempts, func(tried attempt) bool { return tried.outcome != missed })
	for _, answer := range answers {
		isOnlyListing := answer.outcome == foundWithoutProject && len(answers) == 1
		if answer.outcome == foundNothing || isOnlyListing {
			continue
		}

		readsHost, err := answer.canReadHost(ctx)
		if err != nil {
			answer.err = err
			return answer
		}
		if readsHost {
			return t.acceptElsewhere(ctx, answer)
		}
	}

	// A listing that shows no project is never refused. The host's profile is the likelier account.
	for _, answer := range slices.Backward(answers) {
		if answer.outcome != foundElsewhere {
			return answer
		}
	}

	refusal := failureOfAll(attempts)
	refusal.err = fmt.Errorf("%w\nto say which account is meant, give profile, secret_key or project_id", refusal.err)
	return refusal
}

// acceptElsewhere lets a key act outside the host's project.
func (t *task) acceptElsewhere(ctx context.Context, answer attempt) attempt {
	if strings.HasSuffix(t.module.Name, "_info") {
		return answer
	}

	whereabouts := answer.whereabouts()
	if errors.Is(answer.err, errElsewhere) {
		answer = t.try(ctx, answer.key, anywhere)
	}
	answer.warn("%s; give project_id to say that this is meant", whereabouts)
	return answer
}

// failureOfAll says what each key met. The result's status_code is that of the first call that failed.
func failureOfAll(attempts []attempt) attempt {
	var failures []error
	all := attempts[0]
	for _, tried := range attempts {
		failures = append(failures, tried.whyNot())
		all.secrets = slices.Concat(all.secrets, tried.secrets)
	}

	all.err = errors.Join(failures...)
	return all
}
