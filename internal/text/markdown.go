package text

import (
	"cmp"
	"slices"
	"strings"
)

// Code keeps text as text in Markdown: nothing is markup in a code span, and only a backtick or a line
// break can end one.
func Code(s string) string {
	return "`" + strings.ReplaceAll(Safe(s), "`", `\u0060`) + "`"
}

// commentRoom keeps a report under 60,000 characters with its headings, so that it fits a pull request's comment.
const commentRoom = 55_000

// FitComment returns how many items of each section fit in one comment. A long section never crowds out a short one.
func FitComment(sections [][]string) []int {
	sizes := make([]int, len(sections))
	order := make([]int, len(sections))
	for i, items := range sections {
		order[i] = i
		for _, item := range items {
			sizes[i] += len(item)
		}
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(sizes[a], sizes[b]) })

	counts := make([]int, len(sections))
	left := commentRoom
	for done, i := range order {
		share := left / (len(order) - done)
		for _, item := range sections[i] {
			if len(item) > share {
				break
			}
			share -= len(item)
			left -= len(item)
			counts[i]++
		}
	}
	return counts
}
