package scwapi

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"strings"
	"time"
)

// Error is a call that failed. It never holds a secret, nor more of a body than its message and reason.
type Error struct {
	Operation string
	Place     string
	Status    int    // 0 when no answer came
	Type      string // the API's name for the error
	RequestID string
	Problem   string
	Advice    string
	Arguments []string // the parameters that the API finds fault with
	Stopped   bool     // it was cut short by the end of its context

	transient  bool
	retryAfter time.Duration
}

func (e *Error) Error() string {
	if e.Advice == "" {
		return e.Fact()
	}

	return e.Fact() + "; " + e.Advice
}

// Fact is the error without its advice.
func (e *Error) Fact() string {
	fact := "cannot " + e.Operation
	if e.Place != "" {
		fact += " in " + e.Place
	}
	if e.Status != 0 {
		fact += strings.TrimRight(fmt.Sprintf(": HTTP %d %s", e.Status, e.Type), " ")
	}
	if e.Problem != "" {
		fact += ": " + e.Problem
	}
	if e.RequestID != "" {
		fact += " (request id " + e.RequestID + ")"
	}

	return fact
}

// StatusOf returns the HTTP status behind err, or 0.
func StatusOf(err error) int {
	if failure, ok := errors.AsType[*Error](err); ok {
		return failure.Status
	}

	return 0
}

// IsBusy tells whether the API refused a write because the resource is being changed. It was not carried out.
func IsBusy(err error) bool {
	failure, ok := errors.AsType[*Error](err)

	return ok && failure.Status == http.StatusConflict && failure.Type == "transient_state"
}

// LacksPermission tells a 403 that IAM gave from a 403 for a full quota or a locked resource.
func LacksPermission(err error) bool {
	failure, ok := errors.AsType[*Error](err)

	return ok && failure.Status == http.StatusForbidden && !failure.IsOverQuota() && failure.Type != "locked"
}

// IsOverQuota tells whether the call would have passed a quota. The Instance API may say so in its message only.
func (e *Error) IsOverQuota() bool {
	return e.Type == "quotas_exceeded" || strings.Contains(strings.ToLower(e.Problem), "quota exceeded")
}

func (e *Error) isRateLimit() bool { return e.Status == http.StatusTooManyRequests }

func (r Request) failure(problem string) *Error {
	return &Error{Operation: r.Operation, Place: r.Place, Problem: problem}
}

func (r Request) stopped(ctx context.Context) *Error {
	failure := r.failure(context.Cause(ctx).Error())
	failure.Stopped = true

	return failure
}
