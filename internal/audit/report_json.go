package audit

import "scw-inventory/internal/value"

// Record is a finding as a JSON report holds it.
type Record struct {
	Subject
	Rule     string   `json:"rule"`
	Severity Severity `json:"severity"`
	Message  string   `json:"message"`
	Excepted bool     `json:"excepted"`
}

func (f Finding) record() Record {
	return Record{
		Subject:  f.Subject,
		Rule:     f.Rule,
		Severity: f.Severity,
		Message:  f.explanation() + "; " + f.Fix,
		Excepted: f.Exception != nil,
	}
}

func (f Finding) status() value.String {
	if f.Persisting {
		return "persisting"
	}
	return "new"
}

func (r Record) fields() value.Map {
	return value.Map{
		{Key: "rule", Value: value.String(r.Rule)},
		{Key: "severity", Value: value.String(r.Severity)},
		{Key: "kind", Value: value.String(r.Kind)},
		{Key: "id", Value: value.String(r.ID)},
		{Key: "name", Value: value.String(r.Name)},
		{Key: "place", Value: value.String(r.Place)},
		{Key: "message", Value: value.String(r.Message)},
		{Key: "excepted", Value: value.Bool(r.Excepted)},
		{Key: "project_id", Value: value.String(r.ProjectID)},
	}
}

// JSON is the whole report, for a program or for a later run's baseline.
func (r Report) JSON() string {
	var findings, unchecked, resolved value.List
	for _, finding := range r.Findings {
		fields := finding.record().fields()
		if r.hasBaseline {
			fields = append(fields, value.Entry{Key: "status", Value: finding.status()})
		}
		findings = append(findings, fields)
	}

	for _, u := range r.Unchecked {
		unchecked = append(unchecked, value.Map{
			{Key: "rule", Value: value.String(u.Rule)},
			{Key: "reason", Value: value.String(u.Reason)},
		})
	}

	for _, record := range r.Resolved {
		resolved = append(resolved, record.fields())
	}

	report := value.Map{{Key: "findings", Value: findings}, {Key: "unchecked", Value: unchecked}}
	if r.hasBaseline {
		report = append(report, value.Entry{Key: "resolved", Value: resolved})
	}
	return string(value.Layout{Open: 2}.Append(nil, report)) + "\n"
}
