package text

import (
	"regexp"
	"sync"
)

// Pattern compiles a regular expression at its first use. At a package's level, regexp.MustCompile would compile it
// each time the program starts, which is once for each host and task.
func Pattern(expression string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expression) })
}
