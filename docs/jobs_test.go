package docs

import (
	"strings"
	"testing"

	"gopkg.in/yaml.v3"
)

// jobScript returns what an example's job runs once the program is installed.
func jobScript(t *testing.T, file, job string) string {
	var github struct {
		Jobs map[string]struct{ Steps []struct{ Run string } }
	}
	var gitlab map[string]struct{ Script []string }

	content := []byte(read(t, "../examples/"+file))
	if strings.HasPrefix(file, "gitlab") {
		if err := yaml.Unmarshal(content, &gitlab); err != nil {
			t.Fatal(err)
		}
		return strings.Join(gitlab[job].Script, "\n")
	}

	if err := yaml.Unmarshal(content, &github); err != nil {
		t.Fatal(err)
	}
	steps := github.Jobs[job].Steps
	return steps[len(steps)-1].Run
}

func TestTheExampleJobsFailOnlyOnAChange(t *testing.T) {
	// The sample account never changes, so a wider config stands in for new machines.
	const (
		record = `export SCW_INVENTORY_DEMO=1 GITHUB_STEP_SUMMARY=summary; touch summary
			printf 'audit: {rules: public_ip}\n' > all.yml; (cat all.yml; echo 'tags: web') > scw-inventory.yml
			scw-inventory --snapshot inventory.json >/dev/null; scw-inventory --audit --format json > audit.json`
		change = "cp all.yml scw-inventory.yml"
	)

	for name, c := range map[string]struct{ file, job, want string }{
		"GitHub's drift": {"github-drift.yml", "drift", "ServerAction"},
		"GitLab's drift": {"gitlab-drift.yml", "drift", "ServerAction"},
		"GitHub's audit": {"github-audit.yml", "audit", "NEW FAIL"},
		"GitLab's audit": {"gitlab-drift.yml", "audit", "NEW FAIL"},
	} {
		job := "(set -e\n" + jobScript(t, c.file, c.job) + "\n); echo \"exit $?\"; cat summary"

		t.Run(name+" with no change", func(t *testing.T) {
			said, _ := shell(t.TempDir(), record+"\n"+job)
			if !strings.Contains(said, "exit 0\n") || strings.Contains(said, c.want) {
				t.Error(said)
			}
		})
		t.Run(name+" after a change", func(t *testing.T) {
			said, _ := shell(t.TempDir(), record+"\n"+change+"\n"+job)
			if !strings.Contains(said, "exit 3\n") || !strings.Contains(said, c.want) {
				t.Error(said)
			}
		})
	}
}
