package audit

import (
	"index/suffixarray"
	"regexp"
	"slices"
	"strings"
)

// findingIndex finds the findings of one rule that an exception selects, without trying the exception on each.
// It is a text index, since a glob may fix only the middle of a name.
type findingIndex struct {
	findings []*Finding
	starts   []int // where each finding's fields start in the text
	text     *suffixarray.Index
}

// fence stands before and after each field, so that a search can ask for a whole field, its start or its end.
const fence = "\x00"

func newFindingIndex(findings []Finding, rule string) *findingIndex {
	index := &findingIndex{}

	var fields []byte
	for i, finding := range findings {
		if finding.Rule != rule {
			continue
		}

		index.findings = append(index.findings, &findings[i])
		index.starts = append(index.starts, len(fields))
		for _, field := range append([]string{finding.Name, finding.ID, finding.ProjectID}, finding.tags...) {
			fields = append(fields, fence+field+fence...)
		}
	}

	index.text = suffixarray.New(fields)
	return index
}

func (index *findingIndex) selectedBy(e Exception) []*Finding {
	var positions []int
	for _, offset := range index.rarest(e.literals()) {
		following, _ := slices.BinarySearch(index.starts, offset+1)
		positions = append(positions, following-1)
	}
	slices.Sort(positions)

	var selected []*Finding
	for _, position := range slices.Compact(positions) {
		if finding := index.findings[position]; e.selects(finding) {
			selected = append(selected, finding)
		}
	}
	return selected
}

// rarest returns all the offsets of a literal that has few. The limit grows, so a common literal is never read whole.
func (index *findingIndex) rarest(literals []string) []int {
	for limit := 4; ; limit *= 4 {
		for _, literal := range literals {
			if offsets := index.text.Lookup([]byte(literal), limit); len(offsets) < limit {
				return offsets
			}
		}
	}
}

var (
	globEscape = regexp.MustCompile(`(?s)\\.`)
	globSyntax = regexp.MustCompile(`(?s)\\.|[*?]|\[(?:\\.|[^\]])*\]`)
)

// literals returns pieces of text that each finding selected by the exception has in the index. There is at least one.
func (e Exception) literals() []string {
	literals := []string{fence}
	if e.Name != "" {
		literals = globSyntax.Split(fence+e.Name+fence, -1)
	}

	for _, field := range append([]string{e.ID, e.ProjectID}, e.Tags...) {
		if field != "" {
			literals = append(literals, fence+field+fence)
		}
	}
	return slices.DeleteFunc(literals, func(literal string) bool { return literal == "" })
}

func hasWildcard(glob string) bool {
	return strings.ContainsAny(globEscape.ReplaceAllString(glob, ""), "*?[")
}
