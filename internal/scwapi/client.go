// Package scwapi is the only way to Scaleway's API: credentials, transport, retries, paging and
// error classes.
//
// The SDK's client is not used. It never retries, forwards the secret to any host a redirect names,
// takes an empty 200 for an empty list, stops paging without a word, and makes a hidden call that
// ignores the context.
package scwapi

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"net/url"
	"testing"
	"time"
)

// Defaults for Options.
const (
	DefaultCallTimeout = 30 * time.Second
	DefaultRetries     = 4
	DefaultConcurrency = 32
)

// Options is how a client behaves.
type Options struct {
	Program     string // name and version, for the user agent
	CallTimeout time.Duration
	Retries     int
	Limiter     *Limiter          // shared by all the clients of a run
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
	Repeat    Repeat
}

// Repeat is when a request may be sent again. A read needs it only if the read can change something.
type Repeat int

// The choices, from the least strict.
const (
	RepeatIfHarmless  Repeat = iota // a read that failed, and any request after a 429
	RepeatIfNotServed               // only after a 429
	RepeatNever
)

func (r Request) target() string {
	if len(r.Query) == 0 {
		return r.Path
	}

	return r.Path + "?" + r.Query.Encode()
}

// Client calls the API as one account.
type Client struct {
	credentials Credentials
	options     Options
	http        *http.Client
	singleUse   *http.Client // for a request that must not be repeated behind our back
	handle      handler
}

// A handler carries out a request, and gives a successful reply to decode.
type handler func(ctx context.Context, request Request, decode decodeFunc) *Error

// A decodeFunc takes in a successful reply. The body is only good until it returns.
type decodeFunc func(body []byte, header http.Header) error

// New is the one way to build a client.
func New(credentials Credentials, options Options) (*Client, error) {
	address, err := url.Parse(credentials.URL)
	if testing.Testing() && (err != nil || isProduction(address)) {
		return nil, errors.New("a test may not call " + ProductionURL)
	}

	c := &Client{
		credentials: credentials,
		options:     options,
		http:        newHTTPClient(options, pooledTransport(credentials, options)),
		singleUse:   newHTTPClient(options, singleUseTransport(credentials, options)),
	}

	// A request goes through these from the last to the first.
	c.handle = c.send
	c.handle = withLimiter(options.Limiter, c.handle)
	c.handle = withRetries(options.Retries, options.Limiter, c.handle)
	if !options.Writes {
		c.handle = readOnly(c.handle)
	}

	return c, nil
}

// Do makes a request, and decodes the JSON reply into target unless that is nil.
func (c *Client) Do(ctx context.Context, request Request, target any) error {
	return c.call(ctx, request, func(body []byte, _ http.Header) error {
		if target == nil {
			return nil
		}

		return decodeJSON(body, target)
	})
}

// Text makes a request whose reply is plain text.
func (c *Client) Text(ctx context.Context, request Request) (string, error) {
	var content string
	err := c.call(ctx, request, func(body []byte, _ http.Header) error {
		content = string(body)
		return nil
	})

	return content, err
}

func (c *Client) call(ctx context.Context, request Request, decode decodeFunc) error {
	request.Method = cmp.Or(request.Method, http.MethodGet)
	if failure := c.handle(ctx, request, decode); failure != nil {
		return failure
	}

	return nil
}

func readOnly(next handler) handler {
	return func(ctx context.Context, request Request, decode decodeFunc) *Error {
		if request.Method != http.MethodGet {
			return request.failure("this program only reads, and sends no " + request.Method)
		}

		return next(ctx, request, decode)
	}
}
