// Package day2 runs the Ansible modules of the collection scw.day2. A module is an entry in the
// catalog and holds no logic: three engines that know no product do the work. They use the API's own
// JSON, because the SDK's request types send a default for each enum that is left unset.
package day2

import (
	"cmp"
	"errors"
	"slices"
	"time"

	"scw-inventory/internal/catalog"
	"scw-inventory/internal/match"
	"scw-inventory/internal/scwapi"
	"scw-inventory/internal/text"
	"scw-inventory/internal/value"
)

// An engine does a module's work, and leaves what it has to say in the task.
type engine func(*task) error

// ownEngines holds the lookups, the modules whose Kind is Custom, and those whose API has a quirk.
var ownEngines = map[string]engine{
	secretLookupName:    lookUpSecret,
	lookupName:          lookUpID,
	"lb_backend_server": managePool,
	"lb_drain":          drainOrRestore,
	"instance_backup":   backUp,
	"instance_restore":  restoreInstance,

	"block_volume":                 manager{reconcile: refuseShrinking}.run,
	"instance_security_group_rule": manager{reconcile: dropSinglePortRange}.run,
	"ipam_ip":                      manager{reconcile: reconcileReverses}.run,
	"k8s_pool":                     manager{warn: warnOfShrinkingAutoscaled}.run,
	"lb_backend":                   manager{warn: warnOfCheckedPort, leaveOut: staleProxyOption}.run,

	"instance_server_action":  actor{hasRestarted: instanceHasRebooted}.run,
	"k8s_cluster_acl_action":  actor{decide: missingClusterRules, takeReply: returnAddedRules}.run,
	"k8s_node_reboot_action":  actor{decide: decideOnNode}.run,
	"k8s_node_replace_action": replaceNode,

	"vpc_object_storage_private_access_enable_action": actor{decide: lacksPrivateAccess}.run,
}

func engineOf(module catalog.Module) engine {
	if own, hasOwn := ownEngines[module.Name]; hasOwn {
		return own
	}
	generic := map[catalog.Kind]engine{catalog.Info: info, catalog.Manage: manager{}.run, catalog.Act: actor{}.run}
	return generic[module.Kind]
}

func moduleNamed(name string) (catalog.Module, error) {
	var names []string
	for _, module := range catalog.Modules() {
		if module.Name == name {
			return module, nil
		}
		names = append(names, module.Name)
	}
	return catalog.Module{}, errors.New("no module is named " + text.Quote(name) + match.Hint(name, names))
}

// optionsOf returns every option of a module: those that name its resource, its own, and the common ones.
func optionsOf(module catalog.Module) []catalog.Option {
	options := slices.Concat(namingOptions(module.Resource), module.Options)
	for _, option := range module.Options {
		if option.Refers != nil {
			options = append(options, catalog.Option{
				Name: option.Refers.NameOption(),
				Help: "The exact name of " + option.Refers.Title + ", in place of C(" + option.Name + ").",
			})
		}
	}

	if _, hasTags := catalog.OptionNamed(module.Options, "tags"); hasTags && module.Kind == catalog.Manage {
		options = append(options,
			catalog.Option{Name: "add_tags", List: true, Help: "Tags to add to those that it has."},
			catalog.Option{Name: "remove_tags", List: true, Help: "Tags to remove from those that it has."},
		)
	}

	// A module may have its own version of one of these.
	for _, option := range slices.Concat(waitOptions(module), commonOptions()) {
		if _, isOwn := catalog.OptionNamed(options, option.Name); !isOwn {
			options = append(options, option)
		}
	}
	return options
}

// namingOptions returns the options that name a resource and its ancestors.
func namingOptions(resource *catalog.Resource) []catalog.Option {
	var options []catalog.Option
	for r := resource; r != nil; r = r.Parent {
		if r.ReadBy == "" {
			continue
		}

		options = append(options, catalog.Option{
			Name:    r.IDOption(),
			Aliases: r.IDAliases,
			ID:      true,
			Help:    "The " + cmp.Or(r.KeyField, "id") + " of " + r.Title + ".",
		})
		if r.Named {
			options = append(options, catalog.Option{
				Name: r.NameOption(),
				Help: "The exact name of " + r.Title + ". It fails unless just one has it.",
			})
		}
	}
	return options
}

const defaultWaitSeconds = 600

func waitOptions(module catalog.Module) []catalog.Option {
	if !module.Writes() {
		return nil
	}

	timeout := catalog.Option{
		Name: "wait_timeout", Type: catalog.Int, Default: value.Int(cmp.Or(module.WaitSeconds, defaultWaitSeconds)),
		Help: "The seconds to wait, and to try a write again while the API is busy, before failing.",
	}
	if module.AlwaysWaits {
		return []catalog.Option{timeout}
	}

	wait := catalog.Option{
		Name: "wait", Type: catalog.Bool, Default: value.Bool(true),
		Help: "Wait until the API shows that the work is done, where it shows that.",
	}
	return []catalog.Option{wait, timeout}
}

// commonOptions returns what every module takes, so that module_defaults can set them for the whole group.
func commonOptions() []catalog.Option {
	return []catalog.Option{
		{
			Name: "zone",
			Help: "The zone, such as C(fr-par-1). An id written as C(fr-par-1/ID) brings its own. Else it is the zone of " +
				"the play's host, but not under C(run_once) or C(delegate_to).",
		},
		{Name: "region", Help: "The region, such as C(fr-par), for a regional resource. Else that of C(zone)."},
		{
			Name: "project_id", Aliases: []string{"project"}, ID: true,
			Help: "Look up names, and list, in this project only, where the API can.",
		},
		{
			Name: "organization_id", Aliases: []string{"organization"}, ID: true,
			Help: "Look up names, and list, in this organization only, where the API can.",
		},
		{Name: "access_key", Clearable: true, Help: "The access key. Else C(SCW_ACCESS_KEY), else Scaleway's config file."},
		{Name: "secret_key", Clearable: true, Help: "The secret key. Else C(SCW_SECRET_KEY), else Scaleway's config file."},
		{
			Name: "profile", Clearable: true,
			Help: "A profile of Scaleway's config file. Its keys come before the environment's. A task with neither " +
				"C(profile) nor C(secret_key) keeps to the account of the play's host.",
		},
		{Name: "config_file", Clearable: true, Help: "Where Scaleway's config file is on the controller."},
		{Name: "api_url", Clearable: true, Help: "The API's URL. Else C(SCW_API_URL), else Scaleway's config file."},
		{Name: "api_allow_insecure", Type: catalog.Bool, Help: "Do not verify the API's certificate."},
		{Name: "user_agent", Clearable: true, Help: "Added to the User-Agent header."},
		{
			Name: "api_timeout", Type: catalog.Int, Default: value.Int(scwapi.DefaultCallTimeout / time.Second),
			Help: "The seconds allowed for one call.",
		},
		{
			Name: "retries", Type: catalog.Int, Default: value.Int(scwapi.DefaultRetries),
			Help: "How often a read that failed is tried again.",
		},
	}
}
