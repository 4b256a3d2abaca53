package config

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

const maxMistakesShown = 100

// Error is all the mistakes of one config file.
type Error struct {
	Path     string
	mistakes []mistake
}

type mistake struct {
	line int // 0 for the whole file
	text string
}

func fileError(path, format string, args ...any) *Error {
	return lineError(path, 0, fmt.Sprintf(format, args...))
}

func lineError(path string, line int, text string) *Error {
	return &Error{Path: path, mistakes: []mistake{{line: line, text: text}}}
}

// Error has one mistake on each line, in the order of the file.
func (e *Error) Error() string {
	sorted := slices.Clone(e.mistakes)
	slices.SortStableFunc(sorted, func(a, b mistake) int { return cmp.Compare(a.line, b.line) })
	shown := sorted[:min(len(sorted), maxMistakesShown)]

	var lines []string
	for _, m := range shown {
		lines = append(lines, position(e.Path, m.line)+": "+m.text)
	}
	if len(sorted) > len(shown) {
		lines = append(lines, fmt.Sprintf("%s: and %d more mistakes", e.Path, len(sorted)-len(shown)))
	}
	return strings.Join(lines, "\n")
}

// position is "path:line", or the path alone for line 0.
func position(path string, line int) string {
	if line == 0 {
		return path
	}
	return fmt.Sprintf("%s:%d", path, line)
}
