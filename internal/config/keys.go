package config

import (
	"slices"

	"scw-inventory/internal/groups"
)

// keys is every key of a config, bound to where its value goes in c. The decoder, the JSON Schema
// and the plugin's ansible-doc page are all made from it. A new key also needs a row in docs/configuration.md.
func (c *Config) keys() []setting {
	return slices.Concat(
		c.accountKeys(),
		c.scopeKeys(),
		c.filterKeys(),
		c.addressKeys(),
		c.namingKeys(),
		c.variableKeys(),
		c.callKeys(),
	)
}

func (c *Config) accountKeys() []setting {
	account := &c.credentials

	return []setting{
		key("plugin", "Marks the file as this inventory's, so that Ansible shows its errors",
			pluginName()),
		key("from_snapshot", "Serve this snapshot in place of the account. No other key but plugin goes with it",
			path(&c.FromSnapshot)),
		key("access_key", "The access key",
			credentialValue(&account.accessKey)),
		key("secret_key", "The secret key",
			credentialValue(&account.secretKey)),
		key("api_url", "The API's URL",
			credentialValue(&account.url)),
		key("api_allow_insecure", "Do not verify the API's certificate",
			optional(&account.insecure, boolean)),
		key("user_agent", "Added to the User-Agent header",
			one(&account.userAgent, nonEmptyString)),
		key("organization_id", "The organization in which project names are looked up",
			credentialValue(&account.organizationID)),
		key("profile", "A profile of Scaleway's config file",
			credentialValue(&account.profile)),
		key("profiles", "Several profiles, read into one inventory",
			list(&account.profiles, nonEmptyString)),
		key("config_file", "Where Scaleway's config file is",
			credentialValue(&account.configFile)),
	}
}

func (c *Config) scopeKeys() []setting {
	scope := &c.Scope

	return []setting{
		key("products", "The products to list",
			products(&scope.Products)),
		key("zones", "The zones to list",
			list(&scope.Zones, zone)),
		key("regions", "The regions to list, added to the zones",
			list(&scope.Regions, region)),
		key("projects", "The projects to list, by id or exact name",
			list(&scope.Projects, nonEmptyString)),
		key("organizations", "The organizations to keep, by id",
			list(&scope.Organizations, organizationID)),
		key("default_project_only", "Keep to the profile's default project, if it has one",
			one(&scope.DefaultProjectOnly, boolean)),
		key("private_networks", "Read private addresses and networks from IPAM and VPC",
			one(&scope.PrivateNetworks, boolean)),
	}
}

func (c *Config) filterKeys() []setting {
	filter := &c.Rules.Filter

	return []setting{
		key("tags", "Keep the machines that have these tags",
			list(&filter.Tags, nonEmptyString)),
		key("tags_match", "Whether a machine needs any or all of the tags",
			one(&filter.AllTags, either("any", "all"))),
		key("states", "Keep the machines in these states",
			list(&filter.States, state)),
		key("filters", "Expressions that a host must all satisfy",
			conditions(&filter.Expressions, beforeNaming)),
		key("exclude", "Leave machines out, whatever else keeps them", section(
			key("states", "Leave out the machines in these states",
				list(&filter.Exclude.States, state)),
			key("tags", "Leave out the machines with a tag that matches one of these globs",
				list(&filter.Exclude.Tags, glob)),
			key("names", "Leave out the machines whose name matches one of these globs",
				list(&filter.Exclude.Names, glob)),
		)),
		key("min_hosts", "Fail when the inventory has fewer hosts than this",
			one(&c.Rules.MinHosts, number(0, 1_000_000))),
	}
}

func (c *Config) namingKeys() []setting {
	rules := &c.Rules
	axes, _ := groups.Axes()

	return []setting{
		key("hostnames", "Where a host's name comes from, in order",
			hostnames(&rules.Hostnames)),
		key("group_by", "The scw_ groups to make",
			listOrNone(&rules.Groups.Axes, oneOf(axes...))),
		key("declared_groups", "Groups that exist even when they are empty",
			list(&c.Rules.DeclaredGroups, groupName)),
		key("sanitize_group_names", "Make group names that Ansible takes without a warning",
			one(&rules.Groups.Sanitize, boolean)),
		key("group_spelling", "Spell group names as another plugin did",
			one(&rules.Groups.Style, oneOf(groups.Styles()...))),
		key("on_collision", "What to do when two things get one name or address", section(
			key("hostnames", "Refuse, or add the start of its id to each name",
				one(&rules.SuffixHostnames, either("refuse", "suffix"))),
			key("groups", "Refuse, or merge two spellings of a group",
				one(&rules.MergeGroups, either("refuse", "merge"))),
			key("addresses", "Refuse, or allow two hosts at one address",
				one(&rules.ShareAddresses, either("refuse", "allow"))),
			key("own_group", "Refuse, or allow a host to be named like a group that holds nothing else",
				one(&rules.AllowOwnGroup, either("refuse", "allow"))),
		)),
	}
}

func (c *Config) variableKeys() []setting {
	constructed := &c.Rules.Constructed

	return []setting{
		key("compose", "Variables to set, each from an expression",
			compose(&constructed.Compose)),
		key("groups", "Groups to make, each from a condition",
			conditionalGroups(&constructed.Groups)),
		key("keyed_groups", "Groups to make from the values of expressions",
			keyedGroups(&constructed.Keyed)),
		key("leading_separator", "Start a keyed group that has no prefix with the separator",
			one(&constructed.LeadingSeparator, boolean)),
		key("strict", "Stop when an expression fails on a host",
			one(&c.Rules.Strict, boolean)),
		key("facts", "What else to read about each host, or all",
			factList(&c.Rules.Facts)),
		key("include_raw", "Give each host the API's object as scaleway_raw, less its secrets",
			one(&c.Scope.Raw, boolean)),
		key("snapshot_ignore", "Variables that a snapshot leaves out, as globs",
			list(&c.SnapshotIgnore, glob)),
		key("audit", "The policy of --audit, which changes no other mode",
			auditPolicy(&c.Audit)),
	}
}

func (c *Config) callKeys() []setting {
	return []setting{
		key("allow_partial", "Warn of a listing that fails, and return the rest",
			one(&c.AllowPartial, boolean)),
		key("cache", "Keep the fetched fleet on disk",
			one(&c.Cache, boolean)),
		key("cache_timeout", "How long a cached fleet is used",
			one(&c.CacheTimeout, duration)),
		key("cache_dir", "Where the cache is",
			path(&c.CacheDir)),
		key("api_timeout", "The time allowed for one call",
			one(&c.CallTimeout, duration)),
		key("timeout", "The time allowed for the whole run",
			one(&c.Timeout, duration)),
		key("retries", "How often a call is tried again",
			one(&c.Retries, number(0, 100))),
		key("concurrency", "The most calls in flight",
			one(&c.Concurrency, number(1, 1024))),
	}
}
