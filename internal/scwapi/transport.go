package scwapi

import (
	"bytes"
	"cmp"
	"context"
	"crypto/tls"
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"time"
)

func newHTTPClient(options Options, network http.RoundTripper) *http.Client {
	return &http.Client{Transport: cmp.Or(options.Transport, network), CheckRedirect: stayOnHost}
}

func pooledTransport(credentials Credentials, options Options) *http.Transport {
	network := http.DefaultTransport.(*http.Transport).Clone()
	network.MaxIdleConns = options.Limiter.concurrency()
	network.MaxIdleConnsPerHost = options.Limiter.concurrency()
	network.TLSClientConfig = &tls.Config{InsecureSkipVerify: credentials.Insecure}
	network.OnProxyConnectResponse = checkTunnel

	return network
}

// singleUseTransport opens a connection for each request. net/http sends a GET again, by itself, when a reused
// connection closes with no answer, and after some errors of HTTP/2.
func singleUseTransport(credentials Credentials, options Options) *http.Transport {
	network := pooledTransport(credentials, options)
	network.DisableKeepAlives = true
	network.Protocols = new(http.Protocols)
	network.Protocols.SetHTTP1(true)

	return network
}

// stayOnHost keeps the secret from following a redirect to another host, or from TLS to plain text.
func stayOnHost(next *http.Request, earlier []*http.Request) error {
	const maxRedirects = 5

	first := earlier[0]
	sameOrigin := next.URL.Scheme == first.URL.Scheme && next.URL.Host == first.URL.Host
	if first.Method != http.MethodGet || !sameOrigin || len(earlier) > maxRedirects {
		return http.ErrUseLastResponse
	}

	return nil
}

// proxyError is the status with which a proxy refused to open a tunnel. net/http would keep only the
// proxy's own words, which cannot be shown.
type proxyError int

func (e proxyError) Error() string {
	return fmt.Sprintf("the proxy answered %d %s", int(e), http.StatusText(int(e)))
}

func checkTunnel(_ context.Context, _ *url.URL, _ *http.Request, reply *http.Response) error {
	if reply.StatusCode != http.StatusOK {
		return proxyError(reply.StatusCode)
	}

	return nil
}

// send tries a request once.
func (c *Client) send(ctx context.Context, request Request, decode decodeFunc) *Error {
	ctx, cancel := context.WithTimeout(ctx, c.options.CallTimeout)
	defer cancel()

	call := Call{Method: request.Method, Target: request.target()}
	defer c.observe(&call, time.Now())

	address := c.credentials.URL + call.Target
	outgoing, err := http.NewRequestWithContext(ctx, request.Method, address, bytes.NewReader(request.Body))
	if err != nil {
		return request.failure("the request has no valid URL")
	}

	outgoing.Header.Set("X-Auth-Token", c.credentials.Secret.reveal())
	outgoing.Header.Set("User-Agent", strings.TrimSpace(c.options.Program+" "+c.credentials.UserAgent))
	if request.Body != nil {
		outgoing.Header.Set("Content-Type", "application/json")
	}

	client := c.http
	if request.Repeat != RepeatIfHarmless {
		client = c.singleUse
	}

	reply, err := client.Do(outgoing)
	if err != nil {
		return c.connectionError(request, err)
	}
	defer reply.Body.Close()

	call.Status = reply.StatusCode

	return c.receive(request, reply, decode)
}

func (c *Client) observe(call *Call, started time.Time) {
	if c.options.Observe != nil {
		call.Took = time.Since(started)
		c.options.Observe(*call)
	}
}
