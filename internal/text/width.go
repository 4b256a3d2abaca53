package text

import (
	"strings"

	"github.com/rivo/uniseg"
)

// Width is how many cells of a terminal s takes.
func Width(s string) int { return uniseg.StringWidth(s) }

// Pad adds spaces after s, up to a width.
func Pad(s string, width int) string { return s + strings.Repeat(" ", max(width-Width(s), 0)) }

// Fit shortens s to a width, and marks where it was cut.
func Fit(s string, width int) string {
	if Width(s) <= width {
		return s
	}

	used := 1 // for the mark
	characters := uniseg.NewGraphemes(s)
	for characters.Next() {
		used += characters.Width()
		if used > width {
			break
		}
	}

	start, _ := characters.Positions()
	return s[:start] + "…"
}

// Wrap breaks a sentence into lines of at most a width, but never inside a word.
func Wrap(sentence string, width int) []string {
	var lines []string
	for word := range strings.FieldsSeq(sentence) {
		last := len(lines) - 1
		if last >= 0 && Width(lines[last])+1+Width(word) <= width {
			lines[last] += " " + word
		} else {
			lines = append(lines, word)
		}
	}
	return lines
}
