package catalog

import (
	"net/netip"
	"strings"
	"testing"

	"scw-inventory/internal/value"
)

func TestAModulesNameSaysWhatItDoes(t *testing.T) {
	for _, module := range Modules() {
		reads, acts := strings.HasSuffix(module.Name, "_info"), strings.HasSuffix(module.Name, "_action")
		if reads != (module.Kind == Info) || acts != (module.Kind == Act) {
			t.Errorf("%s is of kind %d", module.Name, module.Kind)
		}
		checkHelp(t, module.Name, module.Options)
	}
}

func checkHelp(t *testing.T, within string, options []Option) {
	for _, option := range options {
		if !strings.HasSuffix(option.Help, ".") {
			t.Errorf("%s.%s needs a sentence of help", within, option.Name)
		}
		checkHelp(t, within+"."+option.Name, option.Options)
	}
}

func TestSecretsAreFoundAtAnyDepth(t *testing.T) {
	reply, err := value.Decode(
		[]byte(`[{"lb": {"subscriber": {"webhook_config": {"uri": "a"}}}, "uri": "/", "new_token": "b"}]`),
	)
	if err != nil {
		t.Fatal(err)
	}

	public, secrets := LB.API.SplitSecrets(reply)
	got := value.JSON(public)
	if got != `[{"lb": {"subscriber": {"webhook_config": {}}}, "uri": "/"}]` || len(secrets) != 2 {
		t.Error(got, secrets)
	}
}

func TestAServerIsOnlyHealthyIfEveryRowSaysSo(t *testing.T) {
	health := HealthByServer([]HealthCheck{
		{"b", "10.0.0.1", "running", "passed"},
		{"b", "10.0.0.2", "running", "passed"}, {"b", "10.0.0.2", "starting", "passed"},
		{"b", "10.0.0.3", "stopped", "failed"}, {"b", "10.0.0.3", "running", "passed"},
		{"other", "10.0.0.4", "running", "passed"},
	})

	for address, want := range map[string]Health{"10.0.0.1": Healthy, "10.0.0.2": Unchecked, "10.0.0.3": Failing, "10.0.0.4": Unlisted} {
		if got := health[BackendServer{BackendID: "b", Address: netip.MustParseAddr(address)}]; got != want {
			t.Errorf("%s is %d, want %d", address, got, want)
		}
	}
}
