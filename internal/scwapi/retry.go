package scwapi

import (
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

// withRetries repeats a read that failed for a passing reason, so many times. After a 429 it repeats
// any request, for as long as there is time: the API has said that it did not look at it.
func withRetries(retries int, limiter *Limiter, next handler) handler {
	return func(ctx context.Context, request Request, decode decodeFunc) *Error {
		retried := 0
		for {
			failure := next(ctx, request, decode)

			var wait time.Duration
			switch {
			case failure == nil:
				return nil
			case ctx.Err() != nil:
				return request.stopped(ctx)
			case request.Repeat == RepeatNever:
				return failure
			case failure.isRateLimit():
				wait = max(failure.retryAfter, limiter.resumesIn())
			case failure.transient && request.isHarmless() && retried < retries:
				wait = max(failure.retryAfter, backoff(firstBackoff, retried))
				retried++
			default:
				return failure
			}

			if !fitsBeforeDeadline(ctx, wait) {
				failure.Advice = "the next try would come after the time allowed; try again later, or raise the timeout"
				return failure
			}

			if Sleep(ctx, wait) != nil {
				return request.stopped(ctx)
			}
		}
	}
}

func (r Request) isHarmless() bool { return r.Method == http.MethodGet && r.Repeat == RepeatIfHarmless }

func fitsBeforeDeadline(ctx context.Context, wait time.Duration) bool {
	deadline, bounded := ctx.Deadline()

	return !bounded || wait <= time.Until(deadline)
}

// backoff is between half of and all of first, doubled so many times.
func backoff(first time.Duration, doublings int) time.Duration {
	full := min(first<<min(doublings, 10), longestBackoff)

	return full/2 + rand.N(full/2)
}

// parseRetryAfter reads the header in both its forms: seconds, and a date. Anything else is 0.
func parseRetryAfter(header string) time.Duration {
	if seconds, err := strconv.ParseUint(header, 10, 32); err == nil {
		return time.Duration(seconds) * time.Second
	}

	if date, err := http.ParseTime(header); err == nil {
		return time.Until(date)
	}

	return 0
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
