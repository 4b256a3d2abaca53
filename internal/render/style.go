package render

import "scw-inventory/internal/text"

// Style is whether text is for a terminal that shows colour.
type Style struct{ Color bool }

// The colours, as terminals number them.
const (
	Bold   = "1"
	Dim    = "2"
	Red    = "31"
	Green  = "32"
	Yellow = "33"
)

// Paint makes words safe to print, then colours them.
func (s Style) Paint(color, words string) string {
	words = text.Safe(words)
	if !s.Color || color == "" {
		return words
	}
	return "\x1b[" + color + "m" + words + "\x1b[0m"
}
