package value

import "regexp"

// Mask stands in for a value that a report must not show.
const Mask = String("********")

var secretName = regexp.MustCompile(`(?i)pass(word|wd|phrase)|secret|token|credential|vault|` +
	`(api|private|access|auth|license)[_-]?key|(^|[_./-])(pass|pwd|pw|key|auth)$`)

// SuggestsSecret tells whether a variable or a key of this name probably holds a secret.
func SuggestsSecret(name string) bool { return secretName.MatchString(name) }

// SecretLabel cuts a tag such as api_token=abc, which is a named secret too, before its value.
func SecretLabel(tag string) (start, secret string, isSecret bool) {
	const longestName = 200
	for end, r := range tag[:min(len(tag), longestName)] {
		if (r == '=' || r == ':') && SuggestsSecret(tag[:end]) {
			return tag[:end+1], tag[end+1:], true
		}
		if r == '=' {
			break
		}
	}
	return "", "", false
}

// Masked returns v with Mask for whatever is under a name that suggests a secret, at any depth.
func Masked(v Value) Value {
	switch v := v.(type) {
	case String:
		if start, _, isSecret := SecretLabel(string(v)); isSecret {
			return String(start) + Mask
		}
	case List:
		masked := make(List, len(v))
		for i, item := range v {
			masked[i] = Masked(item)
		}
		return masked
	case Map:
		masked := make(Map, len(v))
		for i, entry := range v {
			masked[i] = Entry{entry.Key, MaskedAs(entry.Key, entry.Value)}
		}
		return masked
	}
	return v
}

// MaskedAs is Masked for a value that has a name itself.
func MaskedAs(name string, v Value) Value {
	if SuggestsSecret(name) {
		return Mask
	}
	return Masked(v)
}
