package scwapi

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"net"
	"net/http"
	"slices"
	"strings"

	"scw-inventory/internal/text"
)

const proxyLoginAdvice = "the proxy wants a login: put it in HTTPS_PROXY (or HTTP_PROXY), as http://USER:PASSWORD@HOST:PORT"

// connectionError describes a call that got no whole answer. net/http's own texts can quote what the
// server sent, so only those of the layers under it are passed on.
func (c *Client) connectionError(request Request, err error) *Error {
	failure := request.failure("the connection broke")
	failure.transient = true
	failure.Advice = "check the network, the proxy variables and the API URL (" + c.credentials.URL + ")"

	if untrusted, ok := errors.AsType[*tls.CertificateVerificationError](err); ok {
		failure.transient = false
		failure.Problem = c.quotable(untrusted.Error())
		failure.Advice = "trust its authority with SSL_CERT_FILE or, for a test server, set api_allow_insecure: true"
	} else if status, ok := errors.AsType[proxyError](err); ok {
		failure.transient = status >= http.StatusInternalServerError
		failure.Problem = status.Error()
		if status == http.StatusProxyAuthRequired {
			failure.Advice = proxyLoginAdvice
		}
	} else if errors.Is(err, context.DeadlineExceeded) {
		failure.Problem = fmt.Sprintf("no answer within %s (api_timeout)", c.options.CallTimeout)
	} else if network, ok := errors.AsType[*net.OpError](err); ok {
		failure.Problem = c.quotable(network.Error())
	}

	return failure
}

// bodyError describes a success that does not hold what was asked for.
func (c *Client) bodyError(request Request, reply *http.Response, err error) *Error {
	failure := c.replyError(request, reply, err.Error())
	failure.transient = errors.Is(err, errNotJSON) // a body cut short looks like this
	failure.Advice = "check that the API URL (" + c.credentials.URL + ") and any proxy lead to Scaleway's API"

	return failure
}

// statusError describes an error status.
func (c *Client) statusError(request Request, reply *http.Response, body []byte) *Error {
	said := parseRefusal(body)

	failure := c.replyError(request, reply, c.quotable(said.Message))
	if reason := c.quotable(said.reason()); reason != "" && reason != failure.Problem {
		failure.Problem = strings.TrimPrefix(failure.Problem+": "+reason, ": ")
	}

	failure.Type = c.quotable(said.Type)
	failure.retryAfter = parseRetryAfter(reply.Header.Get("Retry-After"))
	for _, detail := range said.Details {
		if detail.Argument != "" {
			failure.Arguments = append(failure.Arguments, c.quotable(detail.Argument))
		}
	}

	c.advise(failure)

	return failure
}

func (c *Client) advise(failure *Error) {
	if failure.Status < http.StatusBadRequest {
		failure.Problem = "the redirect was not followed, to keep the secret key on its host"
		failure.Advice = "set the API URL to the API itself"
	}

	switch failure.Status {
	case http.StatusUnauthorized:
		failure.Advice = "the secret key from " + c.credentials.SecretSource +
			" was refused: check under IAM > API keys that it exists and has not expired"
	case http.StatusForbidden:
		failure.Advice = c.forbiddenAdvice(failure)
	case http.StatusProxyAuthRequired:
		failure.Advice = proxyLoginAdvice
	case http.StatusTooManyRequests:
		failure.Advice = "the API is limiting this key's calls: try again later"
	case http.StatusNotImplemented:
		failure.Advice = "the product is not offered there"
	case http.StatusInternalServerError, http.StatusBadGateway, http.StatusServiceUnavailable, http.StatusGatewayTimeout:
		failure.transient = true
		failure.Advice = "the API is failing: try again later, and see status.scaleway.com"
	}
}

func (c *Client) forbiddenAdvice(failure *Error) string {
	switch {
	case LacksPermission(failure):
		return "the key from " + c.credentials.SecretSource + " lacks a permission: add it to the key's IAM policy"
	case failure.IsOverQuota():
		return "the organization's quota is full: delete what is unused, or ask Scaleway's support for more"
	}

	return "ask Scaleway's support why the resource is locked"
}

func (c *Client) replyError(request Request, reply *http.Response, problem string) *Error {
	failure := request.failure(problem)
	failure.Status = reply.StatusCode
	failure.RequestID = c.quotable(reply.Header.Get("X-Request-Id"))

	return failure
}

// quotable makes a server's words fit for a message: one short line, no secret, no escape.
func (c *Client) quotable(said string) string {
	line, _, _ := strings.Cut(c.credentials.Secret.scrub(said), "\n")

	return text.Safe(text.Cut(strings.TrimSpace(line)))
}

// refusal is the body of an error. Its message is boilerplate; the other fields hold the reason.
type refusal struct {
	Type    string `json:"type"`
	Message string `json:"message"`
	Help    string `json:"help_message"`
	Details []struct {
		Argument string `json:"argument_name"`
		Help     string `json:"help_message"`
		Reason   string `json:"reason"`
		Action   string `json:"action"`
		Resource string `json:"resource"`
	} `json:"details"`
}

// parseRefusal returns what it can: a proxy's HTML page has none of the fields, and the status is enough.
func parseRefusal(body []byte) refusal {
	const largestRefusal = 256 << 10

	var said refusal
	if len(body) <= largestRefusal {
		_ = decodeBestEffort(body, &said)
	}

	return said
}

func (r refusal) reason() string {
	if r.Help != "" {
		return r.Help
	}

	var reasons []string
	for _, detail := range r.Details {
		words := []string{detail.Argument, detail.Help, detail.Action, detail.Resource}
		if detail.Help == "" {
			words[1] = detail.Reason
		}

		words = slices.DeleteFunc(words, func(word string) bool { return word == "" })
		if len(words) > 0 {
			reasons = append(reasons, strings.Join(words, " "))
		}
	}

	return strings.Join(reasons, ", ")
}
