package render

import (
	"cmp"
	"fmt"
	"strings"

	"scw-inventory/internal/text"
)

const (
	labelWidth = 9
	// pipeWidth is where paragraphs and lists break when the text goes to no terminal. Other lines then stay whole.
	pipeWidth = 100
)

// sheet is lines with a label in the margin.
type sheet struct {
	strings.Builder
	Style
}

// room is the width beside the margin.
func (s *sheet) room() int { return cmp.Or(s.Width, pipeWidth) - labelWidth }

// fits tells whether words can stay on one line.
func (s *sheet) fits(words string) bool {
	return s.Width == 0 || text.Width(text.Safe(words)) <= s.room()
}

// line writes words beside a label. On a terminal that is too narrow for them, the words go on further in.
func (s *sheet) line(label, color, words string) {
	if words == "" {
		return
	}

	lines := []string{words}
	if !s.fits(words) {
		lines = wrapIndented(text.Safe(words), s.room())
	}

	for _, line := range lines {
		fmt.Fprintf(s, "%s%s\n", s.Paint(Bold, text.Pad(label, labelWidth)), s.Paint(color, line))
		label = ""
	}
}

// wrapIndented breaks a line. Its first piece keeps the line's indentation, and the others stand further in.
func wrapIndented(line string, width int) []string {
	const hang = "  "
	indent := line[:len(line)-len(strings.TrimLeft(line, " "))]

	pieces := text.Wrap(line, width-len(indent+hang))
	for i := range pieces {
		if i == 1 {
			indent += hang
		}
		pieces[i] = indent + pieces[i]
	}
	return pieces
}

// list writes items two spaces apart, since an item may hold one space.
func (s *sheet) list(label string, items []string) {
	line := ""
	for _, item := range items {
		item = text.Safe(item)
		if line != "" && text.Width(line)+2+text.Width(item) > s.room() {
			s.line(label, "", line)
			label = ""
			line = ""
		}
		line = strings.TrimLeft(line+"  "+item, " ")
	}
	s.line(label, "", line)
}

// paragraph writes a sentence with no label, on as many lines as it takes.
func (s *sheet) paragraph(color, sentence string) {
	for _, line := range text.Wrap(sentence, s.room()) {
		s.line("", color, line)
	}
}

// unread writes the messages of the calls that failed.
func (s *sheet) unread(messages []string) {
	for _, message := range messages {
		s.paragraph(Dim, "not read: "+strings.ReplaceAll(message, "\n", ";"))
	}
}

// WrapMessage breaks the lines of a message that are wider than a terminal. margin is the width of what stands before
// the first line. A width of 0 changes nothing.
func WrapMessage(message string, width, margin int) string {
	var lines []string
	for line := range strings.SplitSeq(message, "\n") {
		if width == 0 || margin+text.Width(line) <= width {
			lines = append(lines, line)
		} else {
			lines = append(lines, wrapIndented(line, width-margin)...)
		}
		margin = 0
	}
	return strings.Join(lines, "\n")
}
