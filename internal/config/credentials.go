package config

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"

	"scw-inventory/internal/scwapi"
)

type credentials struct {
	accessKey      credential
	secretKey      credential
	url            credential
	organizationID credential
	profile        credential
	configFile     credential

	insecure  *bool
	userAgent string
	profiles  []string
}

// A credential is a value that Ansible may have to open for us, and that no message quotes.
type credential struct {
	reveal func() string // a func, so that printing a Config cannot show it; nil when the key is absent
	line   int
	// unavailable says why there is no value. It only stops a run that calls the API.
	unavailable  string
	needsAnsible bool // only Ansible can give the value
}

func (c credential) isSet() bool { return c.reveal != nil }

func (c credential) value() string {
	if c.reveal == nil {
		return ""
	}
	return c.reveal()
}

func (c *credentials) byKey() map[string]*credential {
	return map[string]*credential{
		"access_key":      &c.accessKey,
		"secret_key":      &c.secretKey,
		"api_url":         &c.url,
		"organization_id": &c.organizationID,
		"profile":         &c.profile,
		"config_file":     &c.configFile,
	}
}

// needAnsible tells whether any credential is one that only Ansible can open.
func (c *credentials) needAnsible() bool {
	for _, value := range c.byKey() {
		if value.needsAnsible {
			return true
		}
	}
	return false
}

// credentialKeys returns the keys that may be vaulted, or hold any lookup.
func credentialKeys() []string {
	return slices.Sorted(maps.Keys(new(credentials).byKey()))
}

// credentialValue binds a credential. One that cannot be had is never taken as absent:
// falling back on the environment's key could list another account.
func credentialValue(target *credential) binding {
	decode := func(d *decoder, name string, node *yaml.Node) {
		value, _ := d.scalar(name, node)
		*target = credential{line: node.Line, reveal: func() string { return "" }}

		if isVault(node) {
			target.needsAnsible = true
			target.unavailable = name + " is a !vault value" + howToOpen(name)
			return
		}

		var err error
		if node.Tag != unsafeTag {
			value, err = fillLookups(value, d.getenv)
		}
		switch {
		case errors.Is(err, errOtherTemplate):
			target.needsAnsible = true
			target.unavailable = name + ` is a template other than "{{ lookup('env', 'NAME') }}"` + howToOpen(name)
		case err != nil:
			target.unavailable = fmt.Sprintf("%s %v", name, err)
		case name != "config_file" && strings.HasPrefix(node.Value, "$") && node.Tag != unsafeTag:
			d.fail(node, `%s: shell variables are not expanded here; write "{{ lookup('env', 'NAME') }}"`, name)
		default:
			d.setCredential(name, target, value)
		}
	}
	return binding{decode: decode, schema: textSchema()}
}

const throughAnsible = "with `plugin: " + CollectionPlugin + "` in the file, give it to Ansible, as in " +
	`ansible-inventory -i FILE --list -e "scw_command='--explain HOST'"`

func howToOpen(name string) string {
	advice := ", which only Ansible can open\n  " + throughAnsible +
		fmt.Sprintf("\n  or add --credentials-stdin and pipe in {%q: \"...\"}", name)
	if name == "secret_key" {
		advice += "\n  or remove it from the file, and set SCW_SECRET_KEY"
	}
	return advice
}

func (d *decoder) setCredential(name string, target *credential, value string) {
	value = strings.TrimSpace(value)
	if name == "config_file" && value != "" {
		value = d.expandPath(name, target.line, value)
	}
	*target = credential{line: target.line, reveal: func() string { return value }}
}

// useDecrypted replaces the file's credentials by those that Ansible opened.
func (d *decoder) useDecrypted(decrypted Decrypted) {
	for _, name := range credentialKeys() {
		target := d.config.credentials.byKey()[name]
		value, given := decrypted.values[name]

		switch {
		case strings.TrimSpace(value) != "":
			d.setCredential(name, target, value)
		case given && (target.needsAnsible || !target.isSet()):
			target.unavailable = name + " is empty once opened; check its vault value or its lookup"
		}
	}
}

// Accounts returns what the config says of each account to read: one, unless it lists profiles.
func (c *Config) Accounts() ([]scwapi.Settings, error) {
	account := c.credentials

	var unavailable []mistake
	for _, name := range credentialKeys() {
		if value := account.byKey()[name]; value.unavailable != "" {
			unavailable = append(unavailable, mistake{line: value.line, text: value.unavailable})
		}
	}
	if len(unavailable) > 0 {
		return nil, &Error{Path: c.Path, mistakes: unavailable}
	}

	settings := scwapi.Settings{
		Source:         cmp.Or(c.Path, standardInput),
		AccessKey:      account.accessKey.value(),
		SecretKey:      scwapi.NewSecret(account.secretKey.value()),
		URL:            account.url.value(),
		Insecure:       account.insecure,
		UserAgent:      account.userAgent,
		OrganizationID: account.organizationID.value(),
		Profile:        account.profile.value(),
		ConfigFile:     account.configFile.value(),
		OneOfSeveral:   len(account.profiles) > 1,
	}
	if len(account.profiles) == 0 {
		return []scwapi.Settings{settings}, nil
	}

	accounts := make([]scwapi.Settings, len(account.profiles))
	for i, profile := range account.profiles {
		accounts[i] = settings
		accounts[i].Profile = profile
	}
	return accounts, nil
}
