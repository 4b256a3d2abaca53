//go:build e2e

package e2e

import (
	"fmt"
	"os"
	"strconv"
	"strings"
	"testing"
	"time"

	"scw-inventory/internal/fakescw"
)

// BenchmarkCommands times whole commands on 1,000 Instances, at 50 ms a call. OTHER_INVENTORY may
// name another plugin's config, to time it against the same fake in the same run.
func BenchmarkCommands(b *testing.B) {
	w := newWorld(b, fakescw.Fleet(1000, 1))
	w.api.Latency = 50 * time.Millisecond
	cached := w.write("cached.yml", "cache: true")
	w.write("saved.json", w.run(program, cached, "--list"))
	rows := [][]string{
		{"alone", program, "--list"},
		{"cached", program, cached, "--list"},
		{"one-call-at-a-time", program, w.write("serial.yml", "concurrency: 1"), "--list"},
		{"through-ansible", "ansible-inventory", "--list", "-i", program},
		{"ansible-on-a-file", "ansible-inventory", "--list", "-i", w.write("saved.sh", "#!/bin/sh\ncat saved.json\n")},
	}
	if other := os.Getenv("OTHER_INVENTORY"); other != "" {
		rows = append(rows, []string{"other", "env", "PYTHONPATH=" + os.Getenv("PYTHONPATH"), "ANSIBLE_COLLECTIONS_PATH=" + os.Getenv("ANSIBLE_COLLECTIONS_PATH"),
			"ansible-inventory", "--list", "-i", other})
	}
	for _, row := range rows {
		b.Run(row[0], func(b *testing.B) {
			for w.api.Requests(); b.Loop(); {
				if stdout, stderr, _ := w.try(row[1], row[2:]...); !strings.Contains(stdout, "host-000999") {
					b.Fatal(stderr)
				}
			}
			b.ReportMetric(float64(len(w.api.Requests()))/float64(b.N), "calls")
		})
	}
}

// BenchmarkMemory reports the peak resident memory of --list, as GNU time sees it.
func BenchmarkMemory(b *testing.B) {
	for _, hosts := range []int{1000, 10_000, 100_000} {
		b.Run(fmt.Sprint(hosts), func(b *testing.B) {
			w, peak := newWorld(b, fakescw.Fleet(hosts, 1)), 0.0
			for b.Loop() {
				w.run("sh", "-c", "/usr/bin/time -f %M -o peak scw-inventory --list >/dev/null")
				kibibytes, err := strconv.ParseFloat(strings.TrimSpace(w.run("cat", "peak")), 64)
				w.must(err)
				peak = max(peak, kibibytes/1024)
			}
			b.ReportMetric(peak, "peak-MiB")
		})
	}
}
