// Package text puts words into messages, and keeps account text from acting on a terminal.
package text

import (
	"fmt"
	"strconv"
	"strings"
	"unicode/utf8"
)

const longestQuote = 200

// Safe escapes whatever is not printable: line breaks, terminal escapes, direction marks.
func Safe(s string) string {
	if utf8.ValidString(s) && !strings.ContainsFunc(s, func(r rune) bool { return !strconv.IsPrint(r) }) {
		return s
	}
	var safe strings.Builder
	for _, r := range s {
		if strconv.IsPrint(r) {
			safe.WriteRune(r)
		} else {
			safe.WriteString(strings.Trim(strconv.QuoteRune(r), "'"))
		}
	}
	return safe.String()
}

// Cut shortens s to a length that fits a message.
func Cut(s string) string {
	if len(s) <= longestQuote {
		return s
	}
	return strings.ToValidUTF8(s[:longestQuote], "") + "..."
}

// Quote is s in double quotes, escaped and cut.
func Quote(s string) string { return strconv.Quote(Cut(s)) }

// Or joins words as "a, b or c".
func Or(words []string) string {
	if len(words) < 2 {
		return strings.Join(words, "")
	}
	return strings.Join(words[:len(words)-1], ", ") + " or " + words[len(words)-1]
}

// Some joins the first few words and counts the rest.
func Some(words []string) string {
	const shown = 5
	if len(words) <= shown+1 {
		return strings.Join(words, ", ")
	}
	return fmt.Sprintf("%s and %d more", strings.Join(words[:shown], ", "), len(words)-shown)
}

// Count is "1 host" or "2 hosts".
func Count(n int, noun string) string {
	switch {
	case n == 1:
		return "1 " + noun
	case strings.HasSuffix(noun, "s"):
		return fmt.Sprintf("%d %ses", n, noun)
	}
	return fmt.Sprintf("%d %ss", n, noun)
}
