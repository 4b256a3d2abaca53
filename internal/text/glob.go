package text

import (
	"path"
	"strings"
)

// Names and tags are not paths: * must match a slash too.
var (
	inPattern = strings.NewReplacer("/", "\x00", "[!", "[^")
	inSubject = strings.NewReplacer("/", "\x00")
)

// ValidGlob tells whether pattern is well formed.
func ValidGlob(pattern string) bool {
	_, err := path.Match(inPattern.Replace(pattern), "")
	return err == nil
}

// FirstGlob returns the first pattern that s matches or is equal to.
func FirstGlob(patterns []string, s string) (string, bool) {
	for _, pattern := range patterns {
		if matches, _ := path.Match(inPattern.Replace(pattern), inSubject.Replace(s)); matches || pattern == s {
			return pattern, true
		}
	}
	return "", false
}
