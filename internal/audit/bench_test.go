package audit

import (
	"fmt"
	"testing"

	"scw-inventory/internal/render"
)

// BenchmarkRun has a finding for each host, an exception for each tenth host, and a baseline of all the findings.
// The cost for each host should not grow with the fleet.
func BenchmarkRun(b *testing.B) {
	for _, hosts := range []int{1000, 10_000, 100_000} {
		input := manyHosts(hosts)
		earlier := Run(policyOf("public_ip"), input).JSON()

		var exceptions []Exception
		for n := 0; n < hosts; n += 10 {
			host := input.Decisions[n].Host
			host.Tags = []string{"vpn", fmt.Sprint("team=", n)}
			shapes := []Exception{
				{Name: host.Name}, {ID: host.ID}, {Tags: host.Tags}, {Name: host.Name + "*", ProjectName: "prod"},
				{Name: fmt.Sprintf("host*%06d", n)}, {Name: fmt.Sprintf("*%06d*", n)},
			}
			exceptions = append(exceptions, shapes[n/10%len(shapes)])
		}
		policy := excepting(exceptions...)

		b.Run(fmt.Sprint(hosts), func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				input.Baseline = baselineOf(b, earlier)
				report := Run(policy, input)
				if report.Fails() || report.Findings[hosts-hosts/10].Exception == nil || len(report.Findings) != hosts {
					b.Fatal(report.summary())
				}
				report.Text(render.Style{})
				report.JSON()
			}
			b.ReportMetric(float64(b.Elapsed().Microseconds())/float64(b.N*hosts), "µs/host")
		})
	}
}
