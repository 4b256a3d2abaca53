package scwapi

import (
	"cmp"
	"context"
	"math/rand/v2"
	"net/http"
	"strconv"
	"time"
)

const (
	firstBackoff   = 250 * time.Millisecond
	longestBackoff = 8 * time.Second
)

// call tries a request until it works, fails for good, or has used its retries.
func (c *Client) call(ctx context.Context, request Request, read reader) error {
	request.Method = cmp.Or(request.Method, http.MethodGet)
	if request.Method != http.MethodGet && !c.options.Writes {
		return request.failure("this program only reads, and sends no " + request.Method)
	}
	for retried := 0; ; {
		turn, err := c.options.Pace.enter(ctx)
		if err != nil {
			return request.stopped(ctx)
		}
		failure := c.try(ctx, request, read)
		wait := c.options.Pace.leave(turn, failure)
		switch {
		case failure == nil:
			return nil
		case ctx.Err() != nil:
			return request.stopped(ctx)
		case !worthRetrying(request, failure):
			return failure
		case !failure.isBareRateLimit():
			if retried == c.options.Retries {
				return failure
			}
			wait = max(failure.retryAfter, backoff(firstBackoff, retried))
			retried++
		}
		if deadline, bounded := ctx.Deadline(); bounded && wait > time.Until(deadline) {
			failure.Advice = "the next try would come after the time allowed; try again later, or raise the timeout"
			return failure
		}
		if Sleep(ctx, wait) != nil {
			return request.stopped(ctx)
		}
	}
}

// worthRetrying repeats a write only when the API said that it did not look at it.
func worthRetrying(request Request, failure *Error) bool {
	if request.Once {
		return false
	}
	return failure.Status == http.StatusTooManyRequests || (failure.passing && request.Method == http.MethodGet)
}

// backoff is between half of and all of first, doubled so many times.
func backoff(first time.Duration, doublings int) time.Duration {
	full := min(first<<min(doublings, 10), longestBackoff)
	return full/2 + rand.N(full/2)
}

// retryAfter reads the header in both its forms: seconds, and a date.
func retryAfter(header string) (wait time.Duration, given bool) {
	if seconds, err := strconv.ParseUint(header, 10, 32); err == nil {
		return time.Duration(seconds) * time.Second, true
	}
	if date, err := http.ParseTime(header); err == nil {
		return time.Until(date), true
	}
	return 0, false
}

// Sleep waits, unless ctx ends first.
func Sleep(ctx context.Context, wait time.Duration) error {
	select {
	case <-time.After(wait):
		return nil
	case <-ctx.Done():
		return context.Cause(ctx)
	}
}
