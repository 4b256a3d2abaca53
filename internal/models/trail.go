package models

import "time"

// Trail is what Audit Trail recorded about machines.
type Trail struct {
	Events []Event
	// Unrecorded is the regions in which Audit Trail is not offered.
	Unrecorded []string
}

// Event is a call that concerned one machine. A call about two machines is two events with one ID.
type Event struct {
	ID   string
	Time time.Time

	MachineID   string
	MachineName string // at that time; may be ""
	ProjectID   string // may be ""

	Method      string
	Action      string // of a ServerAction. Nothing else of a request's body is kept, since a body may hold a secret
	PrincipalID string // may be ""
	SourceIP    string
	Status      int
}
