package cli

import (
	"cmp"
	"context"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"scw-inventory/internal/config"
	"scw-inventory/internal/inventory"
	"scw-inventory/internal/models"
	"scw-inventory/internal/providers"
	"scw-inventory/internal/render"
	"scw-inventory/internal/scwapi"
	"scw-inventory/internal/snapshot"
	"scw-inventory/internal/text"
)

// checkup is the doctor's report: a line for each check.
type checkup struct {
	strings.Builder
	style render.Style
	exit  int
}

type grade struct{ word, color string }

var (
	good    = grade{"ok", render.Green}
	caution = grade{"warn", render.Yellow}
	broken  = grade{"FAIL", render.Red}
	unused  = grade{"-", render.Dim}
)

func (c *checkup) add(g grade, topic, finding string) {
	if g == broken {
		c.exit = max(c.exit, exitNoAnswer)
	}
	for line := range strings.SplitSeq(finding, "\n") {
		fmt.Fprintf(c, "%s %-14s %s\n", c.style.Paint(g.color, fmt.Sprintf("%-4s", g.word)), topic, text.Safe(strings.TrimSpace(line)))
		g, topic = grade{}, ""
	}
}

// passes reports an error, if there is one.
func (c *checkup) passes(topic string, err error) bool {
	if err != nil {
		c.add(broken, topic, err.Error())
		c.exit = exitCode(err)
	}
	return err == nil
}

func (r *run) doctor() error {
	c := &checkup{style: r.style()}
	configPath := ""
	if r.fromSnapshot == "" {
		configPath = r.checkConfig(c)
	} else if recorded, err := snapshot.Load(r.fromSnapshot); c.passes("snapshot", err) {
		c.add(caution, "snapshot", fmt.Sprintf("%s is set, so --list serves the %s of %s and not the account",
			snapshotVariable, text.Count(len(recorded), "host"), r.fromSnapshot))
	}
	checkAnsible(c, r.Getenv, configPath)
	if c.exit == exitDone {
		return r.print(c.String() + "\n--list works.\n")
	}
	return cmp.Or(r.print(c.String()+"\n--list would fail.\n"), error(exitStatus(c.exit)))
}

func (r *run) checkConfig(c *checkup) (path string) {
	cfg, err := r.findConfig()
	if !c.passes("config", err) {
		return ""
	}
	c.add(good, "config", cmp.Or(cfg.Path, "none, so the defaults apply; --init writes one"))
	for _, warning := range slices.Concat(cfg.Warnings, shebangTroubles(cfg.Path)) {
		c.add(caution, "config", warning)
	}
	if cfg.Cache {
		c.add(unused, "cache", fmt.Sprintf("not read here; --list may be up to %s behind this report", cfg.CacheTimeout))
	}
	r.checkAccounts(c, cfg)
	return cfg.Path
}

func (r *run) checkAccounts(c *checkup, cfg *config.Config) {
	accounts, err := r.credentials(cfg)
	if !c.passes("credentials", err) {
		return
	}
	for _, account := range accounts {
		c.add(good, "credentials", "found a secret key from "+account.SecretSource+", for "+account.URL)
	}
	var fetched providers.Result
	err = r.online(cfg, func(ctx context.Context, plan providers.Plan) (err error) {
		if fetched, err = providers.Fetch(ctx, plan); err == nil {
			checkServices(c, cfg, fetched, func(service providers.Service) error { return providers.Probe(ctx, plan, fetched.Fleet, service) })
		}
		return err
	})
	if c.passes("API", err) && (len(fetched.Failures) == 0 || cfg.AllowPartial) {
		checkHosts(c, decided{Result: inventory.Build(fetched.Fleet, &cfg.Rules), searched: fetched.Fleet.Searched})
	}
}

func checkServices(c *checkup, cfg *config.Config, fetched providers.Result, probe func(providers.Service) error) {
	failedGrade := broken
	if cfg.AllowPartial {
		failedGrade = caution
	}
	failed := func(service providers.Service) bool {
		messages := providers.FailedError{Failures: fetched.Failures, Products: cfg.Scope.Products}.MessagesOf(service)
		for _, message := range messages {
			c.add(failedGrade, service.Name, message)
		}
		return messages != nil
	}
	counts := map[models.Product]int{}
	for _, machine := range fetched.Fleet.Machines {
		counts[machine.Product]++
	}
	for _, product := range providers.Products() {
		if !slices.Contains(cfg.Scope.Products, product) {
			c.add(unused, string(product), "not in "+cfg.Rules.Cite("products"))
		} else if !failed(providers.ServiceOf(product)) {
			c.add(good, string(product), text.Count(counts[product], "machine"))
		}
	}
	for _, service := range []providers.Service{providers.IPAM, providers.VPC, providers.Gateways} {
		switch {
		case !cfg.Scope.PrivateNetworks:
			c.add(unused, service.Name, "not read, by "+cfg.Rules.Cite("private_networks"))
		case failed(service):
		case fetched.Asked[service]:
			c.add(good, service.Name, "readable")
		default:
			checkSpare(c, service, probe(service))
		}
	}
	failed(providers.Projects)
	for _, gap := range fetched.Gaps {
		c.add(caution, "fleet", gap)
	}
}

// checkSpare reports on a service that this config and fleet do not need yet.
func checkSpare(c *checkup, service providers.Service, err error) {
	switch {
	case err == nil:
		c.add(good, service.Name, "readable, and not needed now")
	case scwapi.StatusOf(err) == http.StatusForbidden:
		c.add(caution, service.Name, "not needed now, but denied: grant "+service.Permission+" before it is")
	default:
		c.add(caution, service.Name, "not needed now, but "+err.Error())
	}
}
