package render

import (
	"slices"
	"strings"
	"testing"

	"scw-inventory/internal/text"
)

func wordy() Explanation {
	const id = "0b000000-0000-4000-8000-000000000001"
	sentence := strings.Repeat("a reason that goes on ", 8)

	return Explanation{
		Name:        strings.Repeat("web-", 16),
		Machine:     machineFacts{ID: id, Project: "shop " + id, Name: "漢字 \x1b[2J", Tags: strings.Fields(sentence)},
		AddressRule: sentence,
		Addresses:   []addressFate{{Address: "2001:db8:ffff:ffff:ffff:ffff:ffff:1", Network: sentence, Reason: sentence}},
		Jump:        sentence,
		Reach:       Reach{Cause: sentence, Fix: sentence, Unread: []string{sentence + "\n  " + sentence}},
		Membership:  Membership{Pools: []Pool{{BalancerID: id, Balancer: sentence, State: Failing}}},
		Problems:    []problem{{Title: sentence, Parties: []string{sentence}, Fix: sentence}},
		Rules:       []ruleFate{{Rule: "compose.x", Outcome: sentence}},
	}
}

func checkWrapped(t *testing.T, narrow, whole string, width int) {
	t.Helper()
	for line := range strings.Lines(narrow) {
		if text.Width(line) > width {
			t.Errorf("too wide: %s", line)
		}
	}
	if !slices.Equal(strings.Fields(narrow), strings.Fields(whole)) {
		t.Errorf("the words differ:\n%s\n%s", narrow, whole)
	}
}

func TestAnExplanationWrapsAndLosesNoWord(t *testing.T) {
	two := []Explanation{wordy(), wordy()}
	checkWrapped(t, ExplanationsText(two, Style{Width: 80}), ExplanationsText(two, Style{}), 80)
}

func TestAMessageWrapsAndStaysOneMessage(t *testing.T) {
	const prefix = "scw-inventory: "
	message := strings.Repeat("headline ", 20) + "\n    " + strings.Repeat("detail ", 30)

	wrapped := WrapMessage(message, 80, len(prefix))
	checkWrapped(t, prefix+wrapped, prefix+message, 80)

	if strings.Count(wrapped, "\n") != strings.Count(wrapped, "\n  ") {
		t.Errorf("a line that is not indented would start a new message:\n%s", wrapped)
	}
}
