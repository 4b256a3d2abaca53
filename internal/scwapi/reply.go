package scwapi

import (
	"bytes"
	"fmt"
	"io"
	"net/http"
	"sync"
)

// A reply past either "large" figure is handled alone: a few of them side by side could use up the
// memory. A page of 100 Instances is about 300 KiB and 15,000 values.
const (
	largeReplyBytes  = 2 << 20
	maxReplyBytes    = 32 << 20
	largeReplyValues = 50_000
	maxReplyValues   = 500_000
)

var buffers = sync.Pool{New: func() any { return new(bytes.Buffer) }}

func recycle(buffer *bytes.Buffer) {
	if buffer.Cap() <= largeReplyBytes {
		buffer.Reset()
		buffers.Put(buffer)
	}
}

// receive reads a reply within the limits, and decodes it if it is a success.
func (c *Client) receive(request Request, reply *http.Response, decode decodeFunc) *Error {
	body := buffers.Get().(*bytes.Buffer)
	defer recycle(body)

	var readErr error
	if reply.ContentLength <= maxReplyBytes {
		body.Grow(int(min(reply.ContentLength, largeReplyBytes)) + bytes.MinRead)
		_, readErr = body.ReadFrom(io.LimitReader(reply.Body, largeReplyBytes))
	}

	values := countValues(body.Bytes())
	hasMore := body.Len() == largeReplyBytes
	if hasMore || values > largeReplyValues {
		c.options.Limiter.largeReply.Lock()
		defer c.options.Limiter.largeReply.Unlock()
	}

	if hasMore && values <= maxReplyValues {
		_, readErr = body.ReadFrom(io.LimitReader(reply.Body, maxReplyBytes+1-largeReplyBytes))
		values = countValues(body.Bytes())
	}

	switch {
	case reply.StatusCode >= http.StatusMultipleChoices:
		return c.statusError(request, reply, body.Bytes())
	case reply.ContentLength > maxReplyBytes || body.Len() > maxReplyBytes:
		return c.bodyError(request, reply, fmt.Errorf("the reply is over the limit of %d MiB", maxReplyBytes>>20))
	case values > maxReplyValues:
		return c.bodyError(request, reply, fmt.Errorf("the reply is over the limit of %d JSON values", maxReplyValues))
	case readErr != nil:
		return c.connectionError(request, readErr)
	}

	if err := decode(body.Bytes(), reply.Header); err != nil {
		return c.bodyError(request, reply, err)
	}

	return nil
}

// countValues is an upper bound on the JSON values in a body, found without parsing it. Size alone
// does not bound the memory: three bytes of "{}," decode to a whole struct.
func countValues(body []byte) int {
	return bytes.Count(body, []byte(",")) + bytes.Count(body, []byte("{")) + bytes.Count(body, []byte("["))
}
