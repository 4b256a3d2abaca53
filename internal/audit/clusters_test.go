package audit

import (
	"testing"

	"scw-inventory/internal/models"
)

// inputOfCluster has one cluster in Paris. Amsterdam offers a newer version, which must not count.
func inputOfCluster(cluster models.Cluster) Input {
	cluster.Place = "fr-par"

	input := inputOf()
	input.Fleet.Clusters = []models.Cluster{cluster}
	input.Fleet.KubernetesVersions = []models.KubernetesVersion{
		{Region: "fr-par", Name: "1.9.7", EndOfLife: inDays(30)},
		{Region: "fr-par", Name: "1.11.2"},
		{Region: "fr-par", Name: "1.10.5", EndOfLife: inDays(31)},
		{Region: "nl-ams", Name: "1.14.0"},
		{Region: "nl-ams", Name: "1.1.9"},
	}
	return input
}

func TestExpiresWithinForCertificates(t *testing.T) {
	for name, c := range map[string]struct {
		certificate models.Certificate
		want        string
	}{
		"ends on the last day":     {models.Certificate{Expires: inDays(30)}, "it is valid until 2027-03-31"},
		"ends a day later":         {models.Certificate{Expires: inDays(31)}, ""},
		"has ended":                {models.Certificate{Expires: inDays(-1)}, "it is valid until 2027-02-28"},
		"not issued yet":           {models.Certificate{}, ""},
		"could not be issued":      {models.Certificate{Failed: true}, "it is in error"},
		"in error, with time left": {models.Certificate{Failed: true, Expires: inDays(60)}, "it is in error"},
	} {
		t.Run(name, func(t *testing.T) {
			input := inputOf()
			input.Fleet.Certificates = []models.Certificate{c.certificate}
			expectVerdict(t, checkOf("expires_within"), input, c.want)
		})
	}
}

func TestExpiresWithinForClusters(t *testing.T) {
	for name, c := range map[string]struct{ version, want string }{
		"an older patch of an ending version": {"1.9.1", "Kubernetes 1.9 is supported until 2027-03-31"},
		"ends a day later":                    {"1.10.5", ""},
		"has no end":                          {"1.11.0", ""},
		"offered only in another region":      {"1.1.9", "Kubernetes 1.1 is no longer offered"},
	} {
		t.Run(name, func(t *testing.T) {
			expectVerdict(t, checkOf("expires_within"), inputOfCluster(models.Cluster{Version: c.version}), c.want)
		})
	}
}

func TestUpgradeAvailable(t *testing.T) {
	for name, c := range map[string]struct {
		cluster models.Cluster
		want    string
	}{
		"current":    {models.Cluster{Version: "1.11.2"}, ""},
		"upgradable": {models.Cluster{Version: "1.11.0", UpgradeAvailable: true}, "it runs 1.11.0, and can be upgraded"},
	} {
		t.Run(name, func(t *testing.T) {
			expectVerdict(t, checkOf("upgrade_available"), inputOfCluster(c.cluster), c.want)
		})
	}
}

func TestVersionDrift(t *testing.T) {
	for name, c := range map[string]struct {
		version   string
		maxBehind int
		want      string
	}{
		"as far behind as allowed":       {"1.10.0", 1, ""},
		"one version further":            {"1.9.7", 1, "it runs 1.9.7, 2 minor versions behind 1.11"},
		"versions that are gone count":   {"1.5.0", 5, "6 minor versions behind"},
		"an older patch is no drift":     {"1.11.0", 0, ""},
		"no lag is allowed":              {"1.10.5", 0, "1 minor version behind"},
		"ahead of what is offered":       {"1.13.0", 0, ""},
		"a version that is not a number": {"edge", 1, "could not be judged"},
		"another major version":          {"0.11.0", 1, "could not be judged"},
	} {
		t.Run(name, func(t *testing.T) {
			check := checkOf("version_drift")
			check.Number = c.maxBehind
			expectVerdict(t, check, inputOfCluster(models.Cluster{Version: c.version}), c.want)
		})
	}
}

func TestUnhealthyNode(t *testing.T) {
	for name, c := range map[string]struct{ status, condition, want string }{
		"ready":                    {"ready", "Ready", ""},
		"not ready":                {"not_ready", "", "it is not_ready"},
		"locked":                   {"locked", "", "it is locked"},
		"could not be made":        {"creation_error", "", "it is creation_error"},
		"disk pressure":            {"ready", "DiskPressure", "it is ready, but reports DiskPressure"},
		"memory pressure":          {"ready", "MemoryPressure", "reports MemoryPressure"},
		"PID pressure":             {"ready", "PIDPressure", "reports PIDPressure"},
		"no network":               {"ready", "NetworkUnavailable", "reports NetworkUnavailable"},
		"no network while created": {"creating", "NetworkUnavailable", ""},
	} {
		t.Run(name, func(t *testing.T) {
			input := inputOf()
			input.Fleet.Nodes = []models.Node{{Status: c.status, Conditions: []string{c.condition}}}
			expectVerdict(t, checkOf("unhealthy_node"), input, c.want)
		})
	}
}
