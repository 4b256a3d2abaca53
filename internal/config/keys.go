package config

import (
	"scw-inventory/internal/groups"
	"scw-inventory/internal/migrate"
)

// keys is every key, bound to where it goes in c.
func (c *Config) keys() []key {
	credentials, scope, rules := &c.credentials, &c.Scope, &c.Rules
	axes, _ := groups.Axes()
	return []key{
		{"plugin", "Makes Ansible show this program's errors when the file is its own inventory", one(new(string), plugin)},

		{"access_key", "The access key", credentials.accessKey.shape(false)},
		{"secret_key", "The secret key", credentials.secretKey.shape(false)},
		{"api_url", "The API's URL", credentials.url.shape(false)},
		{"api_allow_insecure", "Do not verify the API's certificate", optional(&credentials.insecure, boolean)},
		{"user_agent", "Added to the User-Agent header", one(&credentials.userAgent, anyText)},
		{"organization_id", "The organization in which project names are looked up", credentials.organizationID.shape(false)},
		{"profile", "A profile of Scaleway's config file", credentials.profile.shape(false)},
		{"profiles", "Several profiles, read into one inventory", list(&credentials.profiles, anyText)},
		{"config_file", "Where Scaleway's config file is", credentials.configFile.shape(true)},

		{"products", "The products to list", products(&scope.Products)},
		{"zones", "The zones to list", list(&scope.Zones, zone)},
		{"regions", "The regions to list, added to the zones", list(&scope.Regions, region)},
		{"projects", "The projects to list, by id or exact name", list(&scope.Projects, anyText)},
		{"organizations", "The organizations to keep, by id", list(&scope.Organizations, organizationID)},
		{"default_project_only", "Keep to the profile's default project, if it has one", one(&scope.DefaultProjectOnly, boolean)},
		{"private_networks", "Read private addresses and networks from IPAM and VPC", one(&scope.PrivateNetworks, boolean)},

		{"tags", "Keep the machines that have these tags", list(&rules.Filter.Tags, anyText)},
		{"tags_match", "Whether a machine needs any or all of the tags", one(&rules.Filter.AllTags, either("any", "all"))},
		{"states", "Keep the machines in these states", list(&rules.Filter.States, state)},
		{"filters", "Expressions that a host must all satisfy", filters(&rules.Filter.Expressions)},
		{"exclude", "Leave machines out, whatever else keeps them", section([]key{
			{"states", "Leave out the machines in these states", list(&rules.Filter.Exclude.States, state)},
			{"tags", "Leave out the machines with a tag that matches one of these globs", list(&rules.Filter.Exclude.Tags, glob)},
			{"names", "Leave out the machines whose name matches one of these globs", list(&rules.Filter.Exclude.Names, glob)},
		})},

		{"address_priority", "Where ansible_host comes from, in order", listOrNone(&rules.Address.Priority, preference)},
		{"address", "Limits on ansible_host", section([]key{
			{"private_network", "The only network whose addresses are eligible, by name or id", one(&rules.Address.Network, anyText)},
		})},
		{"require_address", "Leave out the hosts that have no ansible_host", one(&rules.Address.Required, boolean)},
		{"bastion", "Reach private addresses through the network's Public Gateway", one(&rules.Address.Bastion, boolean)},

		{"hostnames", "Where a host's name comes from, in order", hostnames(&rules.Hostnames)},
		{"group_by", "The scw_ groups to make", listOrNone(&rules.Groups.Axes, oneOf(axes...))},
		{"sanitize_group_names", "Make group names that Ansible takes without a warning", one(&rules.Groups.Sanitize, boolean)},
		{"on_collision", "What to do when two things get one name or address", section([]key{
			{"hostnames", "Refuse, or add the start of its id to each name", one(&rules.SuffixHostnames, either("refuse", "suffix"))},
			{"groups", "Refuse, or merge two spellings of a group", one(&rules.MergeGroups, either("refuse", "merge"))},
			{"addresses", "Refuse, or allow two hosts at one address", one(&rules.ShareAddresses, either("refuse", "allow"))},
		})},

		{"compose", "Variables to set, each from an expression", compose(&rules.Constructed.Compose)},
		{"groups", "Groups to make, each from a condition", conditionalGroups(&rules.Constructed.Groups)},
		{"keyed_groups", "Groups to make from the values of expressions", keyedGroups(&rules.Constructed.Keyed)},
		{"leading_separator", "Start a keyed group that has no prefix with the separator", one(&rules.Constructed.LeadingSeparator, boolean)},
		{"strict", "Stop when an expression fails on a host", one(&rules.Strict, boolean)},
		{"include_raw", "Give each host the API's object as scaleway_raw, less its secrets", one(&scope.Raw, boolean)},
		{"snapshot_ignore", "Variables that a snapshot leaves out, as globs", list(&c.SnapshotIgnore, glob)},

		{"allow_partial", "Warn of a listing that fails, and return the rest", one(&c.AllowPartial, boolean)},
		{"cache", "Keep the fetched fleet on disk", one(&c.Cache, boolean)},
		{"cache_timeout", "How long a cached fleet is used", one(&c.CacheTimeout, duration)},
		{"cache_dir", "Where the cache is", path(&c.CacheDir)},
		{"api_timeout", "The time allowed for one call", one(&c.CallTimeout, duration)},
		{"timeout", "The time allowed for the whole run", one(&c.Timeout, duration)},
		{"retries", "How often a call is tried again", one(&c.Retries, number(0, 100))},
		{"concurrency", "The most calls in flight", one(&c.Concurrency, number(1, 1024))},
	}
}

// Another plugin's config has been translated by now; its names are here for the hint.
var plugin = term[string]{schema: &schema{Enum: []string{migrate.OwnPlugin}}, parse: oneOf(append(migrate.Plugins(), migrate.OwnPlugin)...).parse}

// optional is a value for which unset differs from every value.
func optional[T any](target **T, t term[T]) shape {
	return one(target, term[*T]{schema: t.schema, parse: func(word string) (*T, error) {
		parsed, err := t.parse(word)
		return &parsed, err
	}})
}
