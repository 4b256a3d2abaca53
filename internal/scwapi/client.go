// Package scwapi is the only way to Scaleway's API: credentials, transport, retries, paging and
// error classes.
//
// The SDK lends its config types, variable names and zones, but not its client. That one never
// retries, forwards the secret to any host a redirect names, takes an empty 200 for an empty list,
// stops paging without a word, and makes a hidden call that ignores the context.
package scwapi

import (
	"bytes"
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strings"
	"sync"
	"testing"
	"time"
)

// Defaults for Options.
const (
	DefaultCallTimeout = 30 * time.Second
	DefaultRetries     = 4
	DefaultConcurrency = 32
)

const (
	largePage    = 2 << 20 // several times a page of Instances
	largestReply = 32 << 20
)

// Options is how a client behaves.
type Options struct {
	Program     string // name and version, for the user agent
	CallTimeout time.Duration
	Retries     int
	Pace        *Pace             // shared by all the clients of a run
	Writes      bool              // without it, any method but GET is refused
	Observe     func(Call)        // told of each try, from any goroutine; may be nil
	Transport   http.RoundTripper // nil for the network
}

// Call is one try of a request, once it has ended.
type Call struct {
	Method string
	Target string
	Status int // 0 when no answer came
	Took   time.Duration
}

// Request is one call to make.
type Request struct {
	Operation string // as a message says it: "list Instances"
	Place     string // the zone or region, if there is one
	Method    string // GET when empty
	Path      string
	Query     url.Values
	Body      []byte // JSON
	Once      bool   // never sent a second time, whatever the answer
}

// Client calls the API as one account.
type Client struct {
	credentials Credentials
	options     Options
	http        *http.Client
}

// New is the one way to build a client.
func New(credentials Credentials, options Options) (*Client, error) {
	if address, err := url.Parse(credentials.URL); testing.Testing() && (err != nil || isProduction(address)) {
		return nil, errors.New("a test may not call " + ProductionURL)
	}
	transport := options.Transport
	if transport == nil {
		network := http.DefaultTransport.(*http.Transport).Clone()
		network.MaxIdleConns, network.MaxIdleConnsPerHost = options.Pace.width(), options.Pace.width()
		network.TLSClientConfig = &tls.Config{InsecureSkipVerify: credentials.Insecure}
		transport = network
	}
	return &Client{credentials, options, &http.Client{Transport: transport, CheckRedirect: stayOnHost}}, nil
}

// stayOnHost keeps the secret from following a redirect to another host, or from TLS to plain text.
func stayOnHost(next *http.Request, earlier []*http.Request) error {
	const mostRedirects = 5
	first := earlier[0]
	if first.Method != http.MethodGet || next.URL.Scheme != first.URL.Scheme || next.URL.Host != first.URL.Host || len(earlier) > mostRedirects {
		return http.ErrUseLastResponse
	}
	return nil
}

// Do makes a request, with retries, and decodes the JSON reply into target unless that is nil.
func (c *Client) Do(ctx context.Context, request Request, target any) error {
	return c.call(ctx, request, func(body []byte, _ http.Header) error {
		if target == nil {
			return nil
		}
		return decodeJSON(body, target)
	})
}

// A reader takes in a successful reply. The body is only good until it returns.
type reader func(body []byte, header http.Header) error

var buffers = sync.Pool{New: func() any { return new(bytes.Buffer) }}

// try sends a request once.
func (c *Client) try(ctx context.Context, request Request, read reader) *Error {
	ctx, cancel := context.WithTimeout(ctx, c.options.CallTimeout)
	defer cancel()
	call, started := Call{Method: request.Method, Target: request.Path}, time.Now()
	if len(request.Query) > 0 {
		call.Target += "?" + request.Query.Encode()
	}
	if c.options.Observe != nil {
		defer func() { call.Took = time.Since(started); c.options.Observe(call) }()
	}

	outgoing, err := http.NewRequestWithContext(ctx, request.Method, c.credentials.URL+call.Target, bytes.NewReader(request.Body))
	if err != nil {
		return request.failure("the request has no valid URL")
	}
	outgoing.Header.Set("X-Auth-Token", c.credentials.Secret.reveal())
	outgoing.Header.Set("User-Agent", strings.TrimSpace(c.options.Program+" "+c.credentials.UserAgent))
	if request.Body != nil {
		outgoing.Header.Set("Content-Type", "application/json")
	}
	reply, err := c.http.Do(outgoing)
	if err != nil {
		return c.unanswered(request, err)
	}
	defer reply.Body.Close()
	call.Status = reply.StatusCode

	body := buffers.Get().(*bytes.Buffer)
	defer func() {
		if body.Reset(); body.Cap() <= largePage {
			buffers.Put(body)
		}
	}()
	if reply.ContentLength <= largestReply {
		body.Grow(int(min(reply.ContentLength, largePage)) + bytes.MinRead)
		_, err = body.ReadFrom(io.LimitReader(reply.Body, largePage))
	}
	if body.Len() == largePage {
		// One at a time, or a few endless replies side by side would use up the memory.
		c.options.Pace.largeReply.Lock()
		defer c.options.Pace.largeReply.Unlock()
		_, err = body.ReadFrom(io.LimitReader(reply.Body, largestReply+1-largePage))
	}
	switch {
	case reply.StatusCode >= http.StatusMultipleChoices:
		return c.refused(request, reply, body.Bytes())
	case reply.ContentLength > largestReply || body.Len() > largestReply:
		return c.unusable(request, reply, fmt.Errorf("the reply is over the limit of %d MiB", largestReply>>20))
	case err != nil:
		return c.unanswered(request, err)
	}
	if err := read(body.Bytes(), reply.Header); err != nil {
		return c.unusable(request, reply, err)
	}
	return nil
}
