package scwapi

import (
	"context"
	"crypto/tls"
	"encoding/json"
	"errors"
	"fmt"
	"net"
	"net/http"
	"strings"
	"time"

	"scw-inventory/internal/text"
)

// Error is a call that failed. It never holds a secret, nor more of a body than its one-line message.
type Error struct {
	Operation string
	Place     string
	Status    int    // 0 when no answer came
	Type      string // the API's name for the error
	RequestID string
	Problem   string
	Advice    string

	passing       bool
	retryAfter    time.Duration
	hasRetryAfter bool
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

func (e *Error) isBareRateLimit() bool {
	return e.Status == http.StatusTooManyRequests && !e.hasRetryAfter
}

func (r Request) failure(problem string) *Error {
	return &Error{Operation: r.Operation, Place: r.Place, Problem: problem}
}

func (r Request) stopped(ctx context.Context) *Error {
	return r.failure(context.Cause(ctx).Error())
}

// unanswered words a failure of the connection. net/http's own texts can quote what the server
// sent, so only those of the layers under it are passed on.
func (c *Client) unanswered(request Request, err error) *Error {
	failure := request.failure("the connection broke")
	failure.passing = true
	failure.Advice = "check the network, the proxy variables and the API URL (" + c.credentials.URL + ")"
	if untrusted, ok := errors.AsType[*tls.CertificateVerificationError](err); ok {
		failure.passing, failure.Problem = false, c.quotable(untrusted.Error())
		failure.Advice = "trust its authority with SSL_CERT_FILE or, for a test server, set api_allow_insecure: true"
	} else if errors.Is(err, context.DeadlineExceeded) {
		failure.Problem = fmt.Sprintf("no answer within %s (api_timeout)", c.options.CallTimeout)
	} else if network, ok := errors.AsType[*net.OpError](err); ok {
		failure.Problem = c.quotable(network.Error())
	}
	return failure
}

func (c *Client) answered(request Request, reply *http.Response, problem string) *Error {
	failure := request.failure(problem)
	failure.Status, failure.RequestID = reply.StatusCode, c.quotable(reply.Header.Get("X-Request-Id"))
	return failure
}

// unusable words a success that does not hold what was asked for.
func (c *Client) unusable(request Request, reply *http.Response, err error) *Error {
	failure := c.answered(request, reply, err.Error())
	failure.passing = errors.Is(err, errNotJSON) // a body cut short looks like this
	failure.Advice = "check that the API URL (" + c.credentials.URL + ") and any proxy lead to Scaleway's API"
	return failure
}

// refused words an error status.
func (c *Client) refused(request Request, reply *http.Response, body []byte) *Error {
	var said struct {
		Type    string `json:"type"`
		Message string `json:"message"`
	}
	_ = json.Unmarshal(body, &said) // a proxy's HTML page has neither, and the status is enough
	failure := c.answered(request, reply, c.quotable(said.Message))
	failure.Type = c.quotable(said.Type)
	failure.retryAfter, failure.hasRetryAfter = retryAfter(reply.Header.Get("Retry-After"))
	switch status := reply.StatusCode; {
	case status < http.StatusBadRequest:
		failure.Problem, failure.Advice = "the redirect was not followed, to keep the secret key on its host", "set the API URL to the API itself"
	case status == http.StatusUnauthorized:
		failure.Advice = "the secret key from " + c.credentials.SecretSource + " was refused: check under IAM > API keys that it exists and has not expired"
	case status == http.StatusForbidden:
		failure.Advice = "the key from " + c.credentials.SecretSource + " lacks a permission: add it to the key's IAM policy"
	case status == http.StatusTooManyRequests:
		failure.Advice = "the API is limiting this key's calls: try again later"
	case status == http.StatusNotImplemented:
		failure.Advice = "the product is not offered there"
	case status == http.StatusInternalServerError, status >= http.StatusBadGateway && status <= http.StatusGatewayTimeout:
		failure.passing, failure.Advice = true, "the API is failing: try again later, and see status.scaleway.com"
	}
	return failure
}

// quotable makes a server's words fit for a message: one short line, no secret, no escape.
func (c *Client) quotable(said string) string {
	line, _, _ := strings.Cut(c.credentials.Secret.scrub(said), "\n")
	return text.Safe(text.Cut(strings.TrimSpace(line)))
}
