package snapshot

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"scw-inventory/internal/text"
	"scw-inventory/internal/value"
)

// A block is a heading and its lines: one host, or the hosts that changed in the same way.
type block struct {
	heading string
	lines   []string
}

type section struct {
	name, sign string
	blocks     []block
}

// quoteFunc makes account text safe for one format.
type quoteFunc func(string) string

func (d Diff) sections(quote quoteFunc) []section {
	added := section{name: "Added", sign: "+"}
	for _, change := range d.Added {
		added.blocks = append(added.blocks, block{heading: change.heading(quote) + change.introduction(quote)})
	}

	removed := section{name: "Removed", sign: "-"}
	for _, change := range d.Removed {
		removed.blocks = append(removed.blocks, block{heading: change.heading(quote)})
	}

	changed := section{name: "Changed", sign: "~", blocks: changedBlocks(d.Changed, quote)}
	if field := d.DeclaredGroups; field != nil {
		leaves := leavesOf(field.Name, field.Name, field.Old, field.New)
		changed.blocks = append(changed.blocks, block{heading: "the inventory", lines: linesOf(leaves, quote)})
	}

	return []section{added, removed, changed}
}

func (c Change) heading(quote quoteFunc) string {
	return quote(c.Name) + " (" + quote(string(c.Product)+" "+c.ID) + ")"
}

func (c Change) introduction(quote quoteFunc) string {
	words := " with no address"
	if c.Address != "" {
		words = " at " + quote(c.Address)
	}
	if len(c.Tags) > 0 {
		words += ", tagged " + quote(value.JSON(c.Tags))
	}
	return words
}

// changedBlocks states each leaf once, under all the hosts that have it. The widest changes come first.
func changedBlocks(changes []Change, quote quoteFunc) []block {
	var leaves []leaf
	hostsOf := map[leaf][]int{}
	for i, change := range changes {
		for _, l := range change.leaves {
			hosts := hostsOf[l]
			if hosts == nil {
				leaves = append(leaves, l)
			}
			if len(hosts) == 0 || hosts[len(hosts)-1] != i {
				hostsOf[l] = append(hosts, i)
			}
		}
	}

	slices.SortStableFunc(leaves, func(a, b leaf) int {
		return cmp.Or(cmp.Compare(len(hostsOf[b]), len(hostsOf[a])), slices.Compare(hostsOf[a], hostsOf[b]))
	})

	var blocks []block
	for len(leaves) > 0 {
		hosts := hostsOf[leaves[0]]
		end := 1
		for end < len(leaves) && slices.Equal(hostsOf[leaves[end]], hosts) {
			end++
		}

		blocks = append(blocks, block{heading: hostsHeading(changes, hosts, quote), lines: linesOf(leaves[:end], quote)})
		leaves = leaves[end:]
	}
	return blocks
}

func hostsHeading(changes []Change, hosts []int, quote quoteFunc) string {
	const mostNamed = 20
	if len(hosts) == 1 {
		return changes[hosts[0]].heading(quote)
	}

	var names []string
	for _, i := range hosts[:min(len(hosts), mostNamed)] {
		names = append(names, quote(changes[i].Name))
	}

	heading := fmt.Sprintf("%d hosts: %s", len(hosts), strings.Join(names, ", "))
	if len(hosts) > mostNamed {
		heading += fmt.Sprintf(" and %d more, which --format json names", len(hosts)-mostNamed)
	}
	return heading
}

// linesOf puts the items that left and joined one list on one line.
func linesOf(leaves []leaf, quote quoteFunc) []string {
	var lines []string
	for i, l := range leaves {
		if i > 0 && l.isItem && leaves[i-1].isItem && leaves[i-1].path == l.path {
			lines[len(lines)-1] += ", " + l.words(quote)
		} else {
			lines = append(lines, quote(l.path)+": "+l.words(quote))
		}
	}
	return lines
}

func (l leaf) words(quote quoteFunc) string {
	side := func(encoded string) string {
		if encoded == "" {
			return "(not set)"
		}
		return quote(encoded)
	}

	switch {
	case l.isItem && l.old != "":
		return "- " + quote(l.old)
	case l.isItem:
		return "+ " + quote(l.now)
	}
	return side(l.old) + " -> " + side(l.now)
}

func (d Diff) summary() string {
	if d.Empty() {
		return "No change."
	}

	counts := fmt.Sprintf("%d added, %d removed, %d changed.", len(d.Added), len(d.Removed), len(d.Changed))
	if d.DeclaredGroups != nil {
		return counts + " The declared groups differ."
	}
	return counts
}

// Text is the diff for a terminal or a log.
func (d Diff) Text() string {
	var out strings.Builder
	for _, section := range d.sections(text.Safe) {
		for _, block := range section.blocks {
			fmt.Fprintf(&out, "%s %s\n", section.sign, block.heading)
			for _, line := range block.lines {
				fmt.Fprintf(&out, "    %s\n", line)
			}
		}
	}
	return out.String() + d.summary() + "\n"
}

// Markdown is the diff for a job summary or a pull request's comment. All account text is in code spans.
func (d Diff) Markdown() string {
	sections := d.sections(shortCode)
	items := make([][]string, len(sections))
	for i, section := range sections {
		for _, block := range section.blocks {
			items[i] = append(items[i], "- "+block.heading+"\n")
			for _, line := range block.lines {
				items[i] = append(items[i], "  - "+line+"\n")
			}
		}
	}

	var out strings.Builder
	fmt.Fprintf(&out, "**Scaleway inventory:** %s\n", d.summary())
	for i, shown := range text.FitComment(items) {
		if len(items[i]) > 0 {
			fmt.Fprintf(&out, "\n### %s\n\n%s", sections[i].name, strings.Join(items[i][:shown], ""))
		}
		if hidden := len(items[i]) - shown; hidden > 0 {
			leftOut := text.Count(hidden, "more line")
			fmt.Fprintf(&out, "\nLeft out, to fit a comment: %s. `--format text` has everything.\n", leftOut)
		}
	}
	return out.String()
}

func shortCode(s string) string {
	const longest = 1000
	if len(s) <= longest {
		return text.Code(s)
	}
	return text.Code(strings.ToValidUTF8(s[:longest], "")) + " (the rest is left out)"
}
