package cache

import (
	"context"
	"os"
	"sync"
	"time"

	"github.com/gofrs/flock"
)

// The holder of a lock touches its file at each heartbeat. That is how the runs that wait tell a long
// fetch, which is worth waiting for in silence, from a process that was stopped, say by Ctrl-Z.
const (
	pollInterval   = 20 * time.Millisecond
	heartbeat      = 500 * time.Millisecond
	longestSilence = 5 * time.Second
)

// lock is a run's turn to fetch one entry.
type lock struct {
	waited  bool   // another run had it first
	release func() // may be called twice
}

// acquire takes the lock. When the holder is stopped, or has used half of this run's time, it warns
// and returns a lock that holds nothing, so that one run cannot take the others with it.
func acquire(ctx context.Context, path string, warn func(string)) (*lock, error) {
	file := flock.New(path)
	unheld := &lock{release: func() {}}
	holder := watchHolder(ctx, path)

	for waited := false; ; waited = true {
		taken, err := file.TryLock()
		if err != nil {
			return nil, err
		}
		if taken {
			return &lock{waited: waited, release: hold(file)}, nil
		}

		if trouble := holder.trouble(); trouble != "" {
			warn("another run holds the cache's lock and " + trouble + ", so this one stops waiting and reads the API" +
				"\n  the lock is " + path)
			return unheld, nil
		}

		select {
		case <-ctx.Done():
			return unheld, nil // the fetch will say why
		case <-time.After(pollInterval):
		}
	}
}

// hold keeps the heartbeat going until release is called.
func hold(file *flock.Flock) (release func()) {
	done := make(chan struct{})
	go func() {
		for {
			select {
			case <-done:
				return
			case now := <-time.After(heartbeat):
				_ = os.Chtimes(file.Path(), now, now) // at worst, the others stop waiting
			}
		}
	}()

	return sync.OnceFunc(func() {
		close(done)
		file.Close()
	})
}

// holderWatch follows the heartbeat of another run. It compares the file's time only with itself,
// since a file server's clock may differ from ours.
type holderWatch struct {
	path     string
	giveUpAt time.Time // zero for never
	modified time.Time
	lastBeat time.Time
}

func watchHolder(ctx context.Context, path string) *holderWatch {
	watch := &holderWatch{path: path, lastBeat: time.Now()}
	if deadline, bounded := ctx.Deadline(); bounded {
		watch.giveUpAt = time.Now().Add(time.Until(deadline) / 2)
	}
	return watch
}

// trouble says why waiting any longer is pointless, or "".
func (w *holderWatch) trouble() string {
	info, err := os.Stat(w.path)
	if err == nil && !info.ModTime().Equal(w.modified) {
		w.modified = info.ModTime()
		w.lastBeat = time.Now()
	}

	switch {
	case time.Since(w.lastBeat) > longestSilence:
		return "seems to be stopped"
	case !w.giveUpAt.IsZero() && time.Now().After(w.giveUpAt):
		return "has not finished in half of the timeout"
	}
	return ""
}
