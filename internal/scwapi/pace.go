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

// Pace bounds the calls in flight, and slows them all together when the API answers a bare 429.
type Pace struct {
	slots      chan struct{}
	largeReply sync.Mutex

	mu        sync.Mutex
	nextStart time.Time
	gap       time.Duration
	pauses    int // so far: a call that began before the last one says nothing new
	streak    int // pauses with no success between them
}

// NewPace allows so many calls in flight.
func NewPace(concurrency int) *Pace {
	return &Pace{slots: make(chan struct{}, concurrency)}
}

func (p *Pace) width() int { return cap(p.slots) }

// enter waits for a free slot and for the end of any pause. leave must follow, with the same turn.
func (p *Pace) enter(ctx context.Context) (turn int, err error) {
	select {
	case p.slots <- struct{}{}:
	case <-ctx.Done():
		return 0, ctx.Err()
	}
	for {
		p.mu.Lock()
		wait, turn := time.Until(p.nextStart), p.pauses
		if wait <= 0 {
			p.nextStart = time.Now().Add(p.gap)
		}
		p.mu.Unlock()
		if wait <= 0 {
			return turn, nil
		}
		if err := Sleep(ctx, wait); err != nil {
			<-p.slots
			return 0, err
		}
	}
}

// leave frees the slot and returns how long it is until a call may start.
func (p *Pace) leave(turn int, failure *Error) time.Duration {
	p.mu.Lock()
	defer p.mu.Unlock()
	<-p.slots
	switch {
	case turn != p.pauses:
	case failure == nil:
		p.streak, p.gap = 0, p.gap*15/16
	case failure.isBareRateLimit():
		p.nextStart, p.gap = time.Now().Add(backoff(firstPause, p.streak)), gapAfterPause
		p.pauses++
		p.streak++
	}
	return time.Until(p.nextStart)
}
