package cli

import (
	"fmt"
	"io"
	"os"
	"strings"
	"sync"

	"golang.org/x/term"

	"scw-inventory/internal/render"
	"scw-inventory/internal/text"
)

// print writes the answer. A full disk must not pass for a short one.
func (r *run) print(answer string) error {
	_, err := io.WriteString(r.Stdout, answer)
	return unwritten(err)
}

// unwritten words a failure to write the answer.
func unwritten(err error) error {
	if err != nil {
		return fmt.Errorf("cannot write the answer: %w", err)
	}
	return nil
}

// say writes to stderr. A line that is not indented starts a new message.
func (r *run) say(label, message string) {
	width := 0
	if r.mode.wraps {
		width = terminalWidth(r.Stderr)
	}

	var out strings.Builder
	for line := range strings.SplitSeq(message, "\n") {
		prefix := ""
		if !strings.HasPrefix(line, " ") {
			prefix = "scw-inventory: " + label
		}
		out.WriteString(prefix + render.WrapMessage(text.Safe(line), width, len(prefix)) + "\n")
	}
	r.console.write(out.String())
}

func (r *run) warn(messages ...string) {
	for _, message := range messages {
		r.say("warning: ", message)
	}
}

// detail says something only under --verbose.
func (r *run) detail(format string, args ...any) {
	if r.verbose {
		r.say("", fmt.Sprintf(format, args...))
	}
}

// withDetails is one message: a first line, and more lines indented under it.
func withDetails(first string, details ...string) string {
	return strings.Join(append([]string{first}, details...), "\n  ")
}

// console is stderr, which messages from any goroutine share with one line of progress.
type console struct {
	mu           sync.Mutex
	out          io.Writer
	showProgress bool // the cursor is at the end of a line of progress
}

const eraseLine = "\r\x1b[K"

// write erases the progress, if there is any, and writes whole lines.
func (c *console) write(lines string) {
	c.mu.Lock()
	defer c.mu.Unlock()

	if c.showProgress {
		lines = eraseLine + lines
		c.showProgress = false
	}
	if lines != "" {
		fmt.Fprint(c.out, lines)
	}
}

// progress shows a line that the next write replaces.
func (c *console) progress(line string) {
	c.mu.Lock()
	defer c.mu.Unlock()

	fmt.Fprint(c.out, eraseLine+line)
	c.showProgress = true
}

func isTerminal(w io.Writer) bool {
	file, isFile := w.(*os.File)
	return isFile && term.IsTerminal(int(file.Fd()))
}

// terminalWidth is 0 unless w is a terminal.
func terminalWidth(w io.Writer) int {
	file, isFile := w.(*os.File)
	if !isFile {
		return 0
	}

	width, _, _ := term.GetSize(int(file.Fd()))
	return max(width, 0)
}

// takesEscapes tells whether w is a terminal that can move its cursor and show colour.
func (r *run) takesEscapes(w io.Writer) bool {
	return isTerminal(w) && r.Getenv("TERM") != "dumb"
}

func (r *run) style() render.Style {
	hasColor := r.takesEscapes(r.Stdout) && r.Getenv("NO_COLOR") == ""
	return render.Style{Color: hasColor, Width: terminalWidth(r.Stdout)}
}
