package text

import (
	"errors"
	"io"
	"strconv"
	"strings"
	"time"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Reader reads a file as UTF-8, or as what its byte order mark says.
func Reader(file io.Reader) io.Reader {
	return transform.NewReader(file, unicode.BOMOverride(transform.Nop))
}

// Bool reads the words that Ansible takes for a boolean.
func Bool(word string) (truth, ok bool) {
	switch strings.ToLower(strings.TrimSpace(word)) {
	case "true", "yes", "on", "y", "t", "1":
		return true, true
	case "false", "no", "off", "n", "f", "0":
		return false, true
	}
	return false, false
}

// BareBool reads the words that Ansible's YAML takes for a boolean when they have no quotes.
func BareBool(word string) (truth, ok bool) {
	truth, ok = Bool(word)
	return truth, ok && len(word) > 1
}

// Duration reads a number of seconds, or a duration such as 1m30s.
func Duration(word string) (time.Duration, error) {
	word = strings.ReplaceAll(strings.ToLower(word), " ", "")
	if _, err := strconv.ParseFloat(word, 64); err == nil {
		word += "s"
	}
	span, err := time.ParseDuration(word)
	if span < 0 {
		return 0, errors.New("a duration cannot be negative")
	}
	return span, err
}
