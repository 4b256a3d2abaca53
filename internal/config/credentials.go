package config

import (
	"regexp"
	"strings"

	"gopkg.in/yaml.v3"

	"scw-inventory/internal/scwapi"
)

type credentials struct {
	accessKey, secretKey, url, organizationID, profile, configFile credential

	insecure  *bool
	userAgent string
	profiles  []string
	// unset is the lookups that found nothing. They only matter to a run that calls the API.
	unset []mistake
}

// A credential is a func so that printing a Config cannot show it.
type credential func() string

func (c credential) text() string {
	if c == nil {
		return ""
	}
	return c()
}

var environmentLookup = regexp.MustCompile(`^\{\{\s*lookup\(\s*['"](?:ansible\.builtin\.)?env['"]\s*,\s*['"](\w+)['"]\s*\)\s*\}\}$`)

// shape reads a value or a lookup of the environment, and never quotes it in a message.
func (c *credential) shape(isPath bool) shape {
	return shape{textSchema(), func(r *reader, name string, node *yaml.Node) {
		word, _ := r.scalar(name, node)
		word = strings.TrimSpace(word)
		if found := environmentLookup.FindStringSubmatch(word); found != nil {
			// Falling back on another place's key could list another account.
			if word = strings.TrimSpace(r.getenv(found[1])); word == "" {
				r.config.credentials.unset = append(r.config.credentials.unset, mistake{node.Line, name + " is read from " + found[1] + ", which is not set"})
			}
		} else if strings.Contains(word, "{{") || (!isPath && strings.HasPrefix(word, "$")) {
			r.fail(node, `%s: the only template it takes is "{{ lookup('env', 'NAME') }}"`, name)
		} else if isPath && word != "" {
			word = r.expandPath(name, node, word)
		}
		*c = func() string { return word }
	}}
}

// Accounts returns what the config says of each account to read: one, unless it lists profiles.
func (c *Config) Accounts() ([]scwapi.Settings, error) {
	written := c.credentials
	if len(written.unset) > 0 {
		return nil, &Error{c.Path, written.unset}
	}
	settings := scwapi.Settings{
		Source: c.Path, AccessKey: written.accessKey.text(), SecretKey: scwapi.NewSecret(written.secretKey.text()),
		URL: written.url.text(), Insecure: written.insecure, UserAgent: written.userAgent,
		OrganizationID: written.organizationID.text(), Profile: written.profile.text(), ConfigFile: written.configFile.text(),
	}
	if len(written.profiles) == 0 {
		return []scwapi.Settings{settings}, nil
	}
	accounts := make([]scwapi.Settings, len(written.profiles))
	for i, profile := range written.profiles {
		settings.Profile, settings.OneOfSeveral = profile, len(written.profiles) > 1
		accounts[i] = settings
	}
	return accounts, nil
}
