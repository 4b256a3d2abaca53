//go:build e2e

package expr

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"scw-inventory/internal/expr/pystr"
	"scw-inventory/internal/expr/pyvalue"
	"scw-inventory/internal/value"
)

// TestAnsibleGivesTheRecordedAnswers checks testdata/answers.json against the Ansible on PATH.
func TestAnsibleGivesTheRecordedAnswers(t *testing.T) {
	recorded, _ := readAnswers(t)
	compose := map[string]string{}
	for i, c := range recorded.Expressions {
		compose[fmt.Sprint("case_", i)] = c.Expr
	}
	dir := t.TempDir()
	modern := isModern(t, ansibleInventory(t, dir, "--version"))
	hosts := writeFile(t, dir, "hosts.json", fmt.Sprintf(`{"all": {"hosts": {"subject": %s}}}`, recorded.Variables))
	composeJSON, err := json.Marshal(compose)
	if err != nil {
		t.Fatal(err)
	}
	rules := writeFile(
		t,
		dir,
		"constructed.yml",
		fmt.Sprintf(`{"plugin": "constructed", "strict": false, "compose": %s}`, composeJSON),
	)

	var listed struct {
		Meta struct {
			HostVars struct{ Subject map[string]ordered }
		} `json:"_meta"`
	}
	if err := json.Unmarshal(ansibleInventory(t, dir, "-i", hosts, "-i", rules, "--list"), &listed); err != nil {
		t.Fatal(err)
	}
	for i, want := range recorded.Expressions {
		if want.Since219 && !modern {
			continue
		}
		got, set := listed.Meta.HostVars.Subject[fmt.Sprint("case_", i)]
		switch {
		case want.Error != "" && set:
			t.Errorf("%s = %s, recorded as an error", want.Expr, Text(got.Value))
		case want.Error == "" && !set:
			t.Errorf("%s failed, recorded as %s", want.Expr, Text(want.Value.Value))
		case want.Error == "" && !sameAnswer(got.Value, want.Value.Value, modern):
			t.Errorf("%s = %s, recorded as %s", want.Expr, Text(got.Value), Text(want.Value.Value))
		}
	}
}

func ansibleInventory(t *testing.T, dir string, args ...string) []byte {
	t.Helper()
	command := exec.CommandContext(t.Context(), "ansible-inventory", args...)
	command.Dir = dir
	command.Env = append(
		os.Environ(),
		"LC_ALL=C.UTF-8",
		"ANSIBLE_HOME="+dir,
		"ANSIBLE_CONFIG="+writeFile(t, dir, "ansible.cfg", ansibleConfig),
	)
	var stderr strings.Builder
	command.Stderr = &stderr
	out, err := command.Output()
	if err != nil {
		t.Fatalf("ansible-inventory: %v\n%s", err, stderr.String())
	}
	return out
}

const ansibleConfig = "[inventory]\nenable_plugins = auto, yaml\nany_unparsed_is_failed = true\n"

func writeFile(t *testing.T, dir, name, content string) string {
	t.Helper()
	path := filepath.Join(dir, name)
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

// isModern is true from 2.19, whose templating keeps the type of every value.
func isModern(t *testing.T, version []byte) bool {
	t.Helper()
	found := regexp.MustCompile(`core (\d+)\.(\d+)`).FindStringSubmatch(string(version))
	if found == nil {
		t.Fatalf("no version in %q", version)
	}
	return pystr.SmallNumber(found[1]) > 2 || pystr.SmallNumber(found[2]) >= 19
}

// sameAnswer ignores the order of keys, which ansible-inventory sorts. Before 2.19 a number
// comes out as text.
func sameAnswer(got, want value.Value, modern bool) bool {
	if !modern && pyvalue.Is[value.String](got) && (pyvalue.Is[value.Int](want) || pyvalue.Is[value.Float](want)) {
		return Text(got) == Text(want)
	}
	return sortedText(got) == sortedText(want)
}

func sortedText(v value.Value) string {
	var parts []string
	switch v := v.(type) {
	case value.List:
		for _, item := range v {
			parts = append(parts, sortedText(item))
		}
	case value.Map:
		if inner, ok := v.Get("__ansible_unsafe"); ok {
			return sortedText(inner)
		}
		for _, entry := range v {
			parts = append(parts, entry.Key+"="+sortedText(entry.Value))
		}
		slices.Sort(parts)
	default:
		parts = []string{Text(v)}
	}
	return fmt.Sprintf("%s%q", v.Kind(), parts)
}
