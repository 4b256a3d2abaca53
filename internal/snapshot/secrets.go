package snapshot

import (
	"cmp"
	"slices"
	"strings"

	"scw-inventory/internal/groups"
	"scw-inventory/internal/value"
)

// A group's name may spell out a secret: the tag api_token=abc gives scw_tag_api_token_abc.
type groupSecret struct {
	spelling string // the secret, as a group's name would have it
	wholeTag string // the tag that holds it, spelled the same way, or ""
}

// groupSecrets is a host's, the longest first.
type groupSecrets []groupSecret

// A secret shorter than this, such as the "on" of auth=on, is in other words by chance.
const shortestUnmistakable = 8

func secretsIn(variables value.Map) groupSecrets {
	var secrets groupSecrets
	add := func(tag, secret string) {
		for _, fully := range []bool{true, false} {
			spell := func(s string) string { return groups.Sanitize("_"+s, fully)[1:] }
			if secret != "" {
				secrets = append(secrets, groupSecret{spelling: spell(secret), wholeTag: spell(tag)})
			}
		}
	}

	for _, variable := range variables {
		if secret, isText := variable.Value.(value.String); isText && value.SuggestsSecret(variable.Key) {
			add("", string(secret))
		}

		items, _ := variable.Value.(value.List)
		for _, item := range items {
			tag, _ := item.(value.String)
			_, secret, _ := value.SecretLabel(string(tag))
			add(string(tag), secret)
		}
	}

	slices.SortStableFunc(secrets, func(a, b groupSecret) int { return cmp.Compare(len(b.spelling), len(a.spelling)) })
	return secrets
}

func (secrets groupSecrets) mask(group string) string {
	for _, secret := range secrets {
		start, endsWithIt := strings.CutSuffix(group, secret.spelling)

		// One of our own groups only holds a secret as part of its tag. A keyed group may end with it alone.
		isOfItsTag := secret.wholeTag != "" && strings.HasSuffix(group, secret.wholeTag)
		isKeyedOnIt := !strings.HasPrefix(group, "scw_") &&
			(start == "" || strings.ContainsAny(start[len(start)-1:], "_-.:="))

		switch {
		case len(secret.spelling) >= shortestUnmistakable:
			group = strings.ReplaceAll(group, secret.spelling, string(value.Mask))
		case endsWithIt && (isOfItsTag || isKeyedOnIt):
			group = start + string(value.Mask)
		}
	}
	return group
}

// maskAll masks a list of groups, or a map of such lists by group.
func (secrets groupSecrets) maskAll(names value.Value) value.Value {
	switch names := names.(type) {
	case value.String:
		return value.String(secrets.mask(string(names)))

	case value.List:
		masked := make(value.List, len(names))
		for i, name := range names {
			masked[i] = secrets.maskAll(name)
		}
		return masked

	case value.Map:
		masked := make(value.Map, len(names))
		for i, entry := range names {
			masked[i] = value.Entry{Key: secrets.mask(entry.Key), Value: secrets.maskAll(entry.Value)}
		}
		return masked
	}
	return names
}
