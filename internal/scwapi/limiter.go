package scwapi

import (
	"context"
	"sync"
	"time"
)

const (
	firstPause = time.Second
	// After a pause, calls start this far apart and close up as they succeed. Resuming all at
	// once would only meet the limit again.
	gapAfterPause = 50 * time.Millisecond
)

// Limiter bounds the calls in flight, and slows them all together when the API answers 429.
type Limiter struct {
	slots      chan struct{}
	largeReply sync.Mutex

	mu        sync.Mutex
	nextStart time.Time
	gap       time.Duration
	pauses    int // so far: a call that began before the last one says nothing new
	streak    int // pauses with no success between them
}

// NewLimiter allows so many calls in flight.
func NewLimiter(concurrency int) *Limiter {
	return &Limiter{slots: make(chan struct{}, concurrency)}
}

func withLimiter(limiter *Limiter, next handler) handler {
	return func(ctx context.Context, request Request, decode decodeFunc) *Error {
		pausesAtStart, err := limiter.acquire(ctx)
		if err != nil {
			return request.stopped(ctx)
		}
		defer limiter.release()

		failure := next(ctx, request, decode)
		switch {
		case failure == nil:
			limiter.speedUp(pausesAtStart)
		// A pause that outlasts the run would only turn every other call into a timeout.
		case failure.isRateLimit() && fitsBeforeDeadline(ctx, failure.retryAfter):
			limiter.pause(pausesAtStart, failure.retryAfter)
		}

		return failure
	}
}

func (l *Limiter) concurrency() int { return cap(l.slots) }

// acquire waits for a free slot and for the end of any pause. It returns the pauses so far.
func (l *Limiter) acquire(ctx context.Context) (pauses int, err error) {
	select {
	case l.slots <- struct{}{}:
	case <-ctx.Done():
		return 0, ctx.Err()
	}

	for {
		wait, pauses := l.tryStart()
		if wait <= 0 {
			return pauses, nil
		}

		if err := Sleep(ctx, wait); err != nil {
			l.release()
			return 0, err
		}
	}
}

func (l *Limiter) release() { <-l.slots }

// tryStart takes the next start if its time has come, or else says how long there is to wait.
func (l *Limiter) tryStart() (wait time.Duration, pauses int) {
	l.mu.Lock()
	defer l.mu.Unlock()

	wait = time.Until(l.nextStart)
	if wait <= 0 {
		l.nextStart = time.Now().Add(l.gap)
	}

	return wait, l.pauses
}

func (l *Limiter) speedUp(pausesAtStart int) {
	l.mu.Lock()
	defer l.mu.Unlock()

	if pausesAtStart == l.pauses {
		l.streak = 0
		l.gap = l.gap * 15 / 16
	}
}

func (l *Limiter) pause(pausesAtStart int, retryAfter time.Duration) {
	l.mu.Lock()
	defer l.mu.Unlock()

	wait := retryAfter
	if pausesAtStart == l.pauses {
		wait = max(wait, backoff(firstPause, l.streak))
		l.gap = gapAfterPause
		l.pauses++
		l.streak++
	}

	if wait > time.Until(l.nextStart) {
		l.nextStart = time.Now().Add(wait)
	}
}

// resumesIn is how long it is until a call may start.
func (l *Limiter) resumesIn() time.Duration {
	l.mu.Lock()
	defer l.mu.Unlock()

	return time.Until(l.nextStart)
}
