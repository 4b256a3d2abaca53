package cli

import (
	"fmt"
	"io"
	"path/filepath"
	"testing"
	"time"

	"scw-inventory/internal/fakescw"
)

// The fake runs in this process, so its work is in the figures too. Compare rows of one run.

func (w *world) benchmark(b *testing.B, hosts, exit int, config string, args ...string) {
	process := w.process(config, args...)
	process.Stdout, process.Stderr = io.Discard, io.Discard
	calls := 0
	b.ReportAllocs()
	for w.api.Requests(); b.Loop(); {
		if got := Run(b.Context(), process); got != exit {
			b.Fatalf("exit %d, want %d", got, exit)
		}
		calls = len(w.api.Requests())
	}
	b.ReportMetric(float64(calls), "calls")
	b.ReportMetric(float64(b.Elapsed().Microseconds())/float64(b.N*hosts), "µs/host")
	if w.api.Latency > 0 {
		b.ReportMetric(float64(b.Elapsed())/float64(b.N)/float64(w.api.Latency), "round-trips")
	}
}

func BenchmarkLatency(b *testing.B) {
	w := newWorld(b, fakescw.Fleet(1000, 1))
	w.api.Latency = 50 * time.Millisecond
	w.ok("cache: true", "--list")
	for _, row := range [][2]string{{"live", ""}, {"one-at-a-time", "concurrency: 1"}, {"cached", "cache: true"}} {
		b.Run(row[0], func(b *testing.B) { w.benchmark(b, 1000, 0, row[1], "--list") })
	}
}

func BenchmarkFacts(b *testing.B) {
	for _, hosts := range []int{1000, 10_000} {
		b.Run(fmt.Sprint(hosts), func(b *testing.B) {
			w := newWorld(b, fakescw.FurnishedFleet(hosts))
			w.api.Latency = 50 * time.Millisecond
			b.Run("none", func(b *testing.B) { w.benchmark(b, hosts, 0, "", "--list") })
			b.Run("all", func(b *testing.B) { w.benchmark(b, hosts, 0, "facts: all", "--list") })
			b.Run("audit", func(b *testing.B) { w.benchmark(b, hosts, 0, "", "--audit") })
		})
	}
}

func twentyExpressions() string {
	config := "keyed_groups: [{key: scaleway_labels, prefix: label}, {key: \"scaleway_zone | regex_replace('-[0-9]$', '')\"}]\ncompose:\n"
	for i := range 9 {
		config += fmt.Sprintf(
			"  v%d: scaleway_private_networks | selectattr('name', 'eq', 'admin') | map(attribute='ipv4') | flatten | first ~ '-%[1]d'\n",
			i,
		)
	}
	config += "groups:\n"
	for i := range 9 {
		config += fmt.Sprintf("  g%d: scaleway_labels.role == 'r%[1]d' and 'env=prod' in scaleway_tags\n", i)
	}
	return config
}

func BenchmarkSize(b *testing.B) {
	const oneName = `hostnames: "{{ 'one' }}"`
	rows := []struct {
		name   string
		exit   int
		config string
		args   []string
	}{
		{"list", 0, "", []string{"--list"}},
		{"expressions", 0, twentyExpressions(), []string{"--list"}},
		{"near-misses", exitNoAnswer, "", []string{"--explain", "hots-000001"}},
		{"all-collide", exitNoAnswer, oneName, []string{"--list"}},
		{"explain-all", 0, oneName, []string{"--explain", "one"}},
	}

	for _, hosts := range []int{1000, 10_000, 100_000} {
		b.Run(fmt.Sprint(hosts), func(b *testing.B) {
			w := newWorld(b, fakescw.Fleet(hosts, 1))
			for _, row := range rows {
				b.Run(row.name, func(b *testing.B) { w.benchmark(b, hosts, row.exit, row.config, row.args...) })
			}

			b.Run("diff", func(b *testing.B) {
				before, after := filepath.Join(b.TempDir(), "before.json"), filepath.Join(b.TempDir(), "after.json")
				w.ok("", "--snapshot", before)
				w.ok("hostnames: id", "--snapshot", after)
				w.benchmark(b, hosts, exitDifferent, "", "--diff", before, after)
			})
			b.Run("200-projects", func(b *testing.B) {
				newWorld(b, fakescw.Fleet(hosts, 200)).benchmark(b, hosts, 0, "", "--list")
			})
		})
	}
}
