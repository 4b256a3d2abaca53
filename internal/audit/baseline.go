package audit

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"scw-inventory/internal/text"
)

// Baseline is an earlier JSON report. Keys that it lacks or adds are no fault, so a report of any release will do.
type Baseline struct {
	Findings  []Record   `json:"findings"`
	Unchecked []struct{} `json:"unchecked"` // only tells a report from other JSON
}

// ReadBaseline reads a report, or says why the file is none.
func ReadBaseline(file io.Reader) (*Baseline, error) {
	content, err := io.ReadAll(text.Reader(file))
	if err != nil {
		return nil, err
	}
	if len(bytes.TrimSpace(content)) == 0 {
		return nil, errors.New("it is empty; a shell empties the file after > before the audit can read it")
	}

	var baseline Baseline
	err = json.Unmarshal(content, &baseline)
	if syntax, isSyntax := errors.AsType[*jsontext.SyntacticError](err); isSyntax {
		return nil, fmt.Errorf("it is not whole, valid JSON in UTF-8 at byte %d", syntax.ByteOffset)
	}
	if shape, isShape := errors.AsType[*json.SemanticError](err); isShape && shape.JSONPointer != "" {
		return nil, fmt.Errorf("%s is not what a report has there", text.Quote(string(shape.JSONPointer)))
	}
	if err != nil || baseline.Findings == nil || baseline.Unchecked == nil {
		return nil, errors.New("it is not a report, which has the lists findings and unchecked")
	}

	for i, record := range baseline.Findings {
		hasID := record.ID != "" || record.Rule == exceptionRule
		if record.Rule == "" || record.Kind == "" || !hasID {
			return nil, fmt.Errorf("its finding %d lacks a rule, a kind or an id", i+1)
		}
		if !plainWord.MatchString(string(record.Kind) + record.Place) {
			return nil, fmt.Errorf("its finding %d has a kind or a place that no audit gives", i+1)
		}
	}
	return &baseline, nil
}

// plainWord is what a kind and a place look like. A report prints both unescaped.
var plainWord = regexp.MustCompile(`^[a-z0-9_-]+$`)

// findingKey is what makes two findings the same. A name may change, and may be shared.
type findingKey struct {
	rule string
	kind Kind
	id   string
}

// compare marks the findings that the baseline has too, and lists the baseline's findings that are gone.
func (r *Report) compare(baseline *Baseline) {
	r.hasBaseline = true

	earlier := make(map[findingKey]*Record, len(baseline.Findings))
	for i, record := range baseline.Findings {
		// A faulty exception fails each run until the policy is mended, so no baseline accepts it.
		if record.Rule != exceptionRule {
			earlier[findingKey{record.Rule, record.Kind, record.ID}] = &baseline.Findings[i]
		}
	}

	remains := make(map[findingKey]bool, len(r.Findings))
	for i, finding := range r.Findings {
		key := findingKey{finding.Rule, finding.Kind, finding.ID}
		r.Findings[i].Persisting = earlier[key] != nil
		remains[key] = true
	}

	for key, record := range earlier {
		if !remains[key] && r.isChecked[key.rule] {
			r.Resolved = append(r.Resolved, *record)
		}
	}
	slices.SortFunc(r.Resolved, func(a, b Record) int {
		return cmp.Or(cmp.Compare(a.Rule, b.Rule), compareSubjects(a.Subject, b.Subject))
	})
}
