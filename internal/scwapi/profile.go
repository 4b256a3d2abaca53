package scwapi

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"

	"scw-inventory/internal/match"
	"scw-inventory/internal/slice"
	"scw-inventory/internal/text"
)

// rootProfile is the scw CLI's name for the keys at the top of the file, even if a profile has that name too.
const rootProfile = "default"

// configFile is Scaleway's config file. The SDK's loader is not used: it prints warnings, panics on an
// empty profile, and quotes the file, secrets included, in its errors.
type configFile struct {
	Root          profile            `yaml:",inline"`
	ActiveProfile string             `yaml:"active_profile"`
	Profiles      map[string]profile `yaml:"profiles"`
}

type profile struct {
	AccessKey      string `yaml:"access_key"`
	SecretKey      string `yaml:"secret_key"`
	URL            string `yaml:"api_url"`
	Insecure       *bool  `yaml:"insecure"`
	UserAgent      string `yaml:"user_agent"`
	OrganizationID string `yaml:"default_organization_id"`
	ProjectID      string `yaml:"default_project_id"`
}

// readProfile reads the chosen profile of Scaleway's config file.
func readProfile(settings Settings, getenv func(string) string) (layer, error) {
	path, err := findConfigFile(settings.ConfigFile, getenv)
	if err != nil {
		return layer{}, err
	}

	var config configFile
	if path != "" {
		config, err = readConfigFile(path)
		if err != nil {
			return layer{}, err
		}
	}

	root := config.Root.layer(path)
	root.profilesWithKey = config.profilesWithKey()
	name := cmp.Or(settings.Profile, strings.TrimSpace(getenv(profileVariable)), strings.TrimSpace(config.ActiveProfile))
	chosen, exists := config.Profiles[name]

	switch {
	case name == "" || name == rootProfile:
		return root, nil
	case exists:
		return chosen.layer(fmt.Sprintf("profile %s of %s", text.Quote(name), path)).over(root), nil
	case path == "":
		return layer{}, BadSettings("profile %s was asked for, but there is no Scaleway config file; "+
			"run `scw init`, or set config_file or %s", text.Quote(name), configPathVariable)
	}

	names := slices.Sorted(maps.Keys(config.Profiles))
	hint := cmp.Or(match.Hint(name, names), "; it has: "+text.Safe(cmp.Or(strings.Join(names, ", "), "none")))
	return layer{}, BadSettings("%s has no profile %s%s", path, text.Quote(name), hint)
}

// profilesWithKey returns the names that would lead to a secret key of their own.
func (c configFile) profilesWithKey() []string {
	return slice.Filter(slices.Sorted(maps.Keys(c.Profiles)), func(name string) bool {
		return name != rootProfile && strings.TrimSpace(c.Profiles[name].SecretKey) != ""
	})
}

// HasConfigFile tells whether the settings and the environment lead to a config file that exists.
func HasConfigFile(settings Settings, getenv func(string) string) bool {
	path, err := findConfigFile(settings.ConfigFile, getenv)
	return err == nil && path != ""
}

// findConfigFile returns "" if there is none.
func findConfigFile(named string, getenv func(string) string) (string, error) {
	if named != "" {
		if _, err := os.Stat(named); err != nil {
			return "", BadSettings("config_file: %w", err)
		}
		return named, nil
	}

	if path := getenv(configPathVariable); path != "" {
		if _, err := os.Stat(path); errors.Is(err, fs.ErrNotExist) {
			return "", nil
		}
		return path, nil
	}

	dir := getenv("XDG_CONFIG_HOME")
	if dir == "" && getenv("HOME") != "" {
		dir = filepath.Join(getenv("HOME"), ".config")
	}
	for _, name := range []string{"config.yaml", "config.yml"} {
		// A home that cannot be entered, as a container's often is, holds no file of this user's.
		path := filepath.Join(dir, "scw", name)
		if _, err := os.Stat(path); err == nil && dir != "" {
			return path, nil
		}
	}
	return "", nil
}

var lineInError = regexp.MustCompile(`line \d+`)

func readConfigFile(path string) (configFile, error) {
	file, err := os.Open(path)
	if err != nil {
		return configFile{}, fmt.Errorf("cannot read Scaleway's config file: %w", err)
	}
	defer file.Close()

	var config configFile
	err = yaml.NewDecoder(text.Reader(file)).Decode(&config)
	if err != nil && !errors.Is(err, io.EOF) {
		where := cmp.Or(lineInError.FindString(err.Error()), "syntax")
		return configFile{}, fmt.Errorf("%s is not a valid Scaleway config file; check its %s", path, where)
	}
	return config, nil
}

func (p profile) layer(source string) layer {
	return layer{
		accessKey:      strings.TrimSpace(p.AccessKey),
		secret:         NewSecret(strings.TrimSpace(p.SecretKey)),
		secretSource:   source,
		url:            strings.TrimSpace(p.URL),
		insecure:       p.Insecure,
		userAgent:      strings.TrimSpace(p.UserAgent),
		organizationID: strings.TrimSpace(p.OrganizationID),
		projectID:      strings.TrimSpace(p.ProjectID),
	}
}
