package render

import "scw-inventory/internal/text"

// Style is what the terminal that shows a text can do.
type Style struct {
	Color bool
	Width int // in cells; 0 when the text goes to no terminal
}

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
