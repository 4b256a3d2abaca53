package cli

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"scw-inventory/internal/fakescw"
	"scw-inventory/internal/text"
)

// twinProjects has the same 20 names and private addresses in a project for each of these names.
func twinProjects(t *testing.T, projects ...string) *world {
	w := newWorld(t, nil)
	for _, name := range projects {
		project := w.AddProject("", name)
		network := w.AddNetwork(fakescw.Network{Name: "main", VPC: name, Project: project})
		for n := range 20 {
			w.AddInstance(machine{
				Name: fmt.Sprint("web-", n), Project: project, Tags: words("env="+name, fmt.Sprint("fqdn=w", n)),
				NICs: nics(network.On(fmt.Sprint("10.0.0.", n+1))),
			})
		}
	}
	return w
}

const allowAddresses = "on_collision: {addresses: allow}\n"

var hostnamesLine = regexp.MustCompile(`hostnames: \[.*`)

func TestCollisionsAreSaidOnceForEachCause(t *testing.T) {
	refusal := twinProjects(t, "prod", "staging").fails(1, "", "--list")

	equal(t, strings.Count(refusal, "scw-inventory: "), 2)
	says(t, refusal, "20 names repeat across projects", `"prod", "staging"`, "20 addresses", "and 17 more")
	lines := strings.Split(refusal, "\n")
	for _, line := range lines {
		if text.Width(line) > 80 || len(lines) > 24 {
			t.Fatalf("this does not fit a screen:\n%s", refusal)
		}
	}
}

func TestTheLineOfHostnamesMendsTheCollision(t *testing.T) {
	for _, c := range []struct{ name, config, want string }{
		{"the default names", "", "web-7-staging"},
		{"names from a tag", "hostnames: ['tag:fqdn', id]", "w7-staging"},
		{"names from an address", "hostnames: private_ipv4", "10.0.0.8-staging"},
		{"names from a template", `hostnames: '{{ scaleway_name | replace("-", "") }}'`, "web7-staging"},
	} {
		t.Run(c.name, func(t *testing.T) {
			w := twinProjects(t, "prod", "staging")
			line := hostnamesLine.FindString(w.fails(1, allowAddresses+c.config, "--list"))
			says(t, w.list(allowAddresses+line).members("scw_tag_env_staging"), c.want)
		})
	}
}

func TestNoLineOfHostnamesIsOfferedThatWouldNotWork(t *testing.T) {
	t.Run("the projects cannot be read", func(t *testing.T) {
		w := twinProjects(t, "prod", "staging")
		w.refuse(fakescw.Projects, "", fakescw.Denied())

		refusal := w.fails(1, allowAddresses, "--list")
		says(t, refusal, w.IDs(fakescw.Projects)[1], "on_collision: {hostnames: suffix}")
		neverSays(t, refusal, "scaleway_project_name")
	})

	t.Run("one host's project cannot be read", func(t *testing.T) {
		w := twinProjects(t, "prod", "staging")
		w.AddInstance(machine{Name: "other", Project: w.NewID()})
		neverSays(t, w.fails(1, allowAddresses, "--list"), "scaleway_project_name")
	})

	t.Run("the projects' names are one name in a host's", func(t *testing.T) {
		refusal := twinProjects(t, "my shop", "my_shop").fails(1, allowAddresses, "--list")
		neverSays(t, refusal, "scaleway_project_name")
	})

	t.Run("the namesakes are in one project", func(t *testing.T) {
		w := newWorld(t, nil)
		w.AddProject(fakescw.Project, "prod")
		w.AddInstance(machine{Name: "web"})
		w.AddInstance(machine{Name: "web"})
		neverSays(t, w.fails(1, "", "--list"), "scaleway_project_name", "projects:")
	})
}

func TestTwoAccountsThatEachHaveADefaultProject(t *testing.T) {
	w := newWorld(t, nil)
	profiles := "profiles:\n"
	for seed, name := range words("prod", "staging") {
		account := fakescw.NewAccount(uint64(seed))
		account.AddInstance(machine{Name: "web", Project: account.AddProject("", "default")})
		key := account.NewID()
		w.api.Accounts[key] = account
		profiles += fmt.Sprintf("  %s: {secret_key: %s, api_url: '%s'}\n", name, key, w.server.URL)
	}
	w.write(".config/scw/config.yaml", profiles)
	w.env = map[string]string{"HOME": w.home}

	const config = "profiles: [prod, staging]\n"
	line := hostnamesLine.FindString(w.fails(1, config, "--list"))
	equal(t, w.list(config+line).names(), "web-prod web-staging")
}

func TestTableWorksInSpiteOfCollisions(t *testing.T) {
	w := twinProjects(t, "prod", "staging")

	got := w.run("", "--table", "--limit", "web-1:&scw_tag_env_staging", "--no-header")
	equal(t, got.exit, 0)
	says(t, got.stderr, "warning: ", "20 names repeat", "20 addresses")
	equal(t, strings.Count(got.stdout, "\n"), 1)
	says(t, got.stdout, "  staging\n")

	says(t, w.run("", "--table", "--format", "csv").stdout, "name,product,zone,state,type,address,tags\n")
	says(t, w.fails(1, "min_hosts: 41", "--table"), "min_hosts")
}

func TestTheLineOfHostnamesWarnsOfExclusionsByName(t *testing.T) {
	refusal := twinProjects(t, "prod", "staging").fails(1, "exclude: {names: web-3}", "--list")
	says(t, refusal, "then make exclude.names (", "match the new names")
}
