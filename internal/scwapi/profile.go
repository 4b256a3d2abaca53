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

	"github.com/scaleway/scaleway-sdk-go/scw"
	"gopkg.in/yaml.v3"

	"scw-inventory/internal/lookup"
	"scw-inventory/internal/text"
)

// readProfile reads the chosen profile of Scaleway's config file. The SDK's own loader prints
// warnings, panics on an empty profile and quotes the file, secrets included, in its errors.
func readProfile(settings Settings, getenv func(string) string) (layer, error) {
	config, path, err := readConfigFile(settings.ConfigFile, getenv)
	if err != nil {
		return layer{}, err
	}
	root := layerOf(&config.Profile, path)
	name := cmp.Or(settings.Profile, strings.TrimSpace(getenv(scw.ScwActiveProfileEnv)), trimmed(config.ActiveProfile))
	profile, exists := config.Profiles[name]
	switch {
	case exists:
		return layerOf(cmp.Or(profile, &scw.Profile{}), fmt.Sprintf("profile %s of %s", text.Quote(name), path)).over(root), nil
	case name == "" || name == scw.DefaultProfileName:
		return root, nil
	case path == "":
		return layer{}, BadSettings("profile %s was asked for, but there is no Scaleway config file; run `scw init`, or set config_file or %s",
			text.Quote(name), scw.ScwConfigPathEnv)
	}
	names := slices.Sorted(maps.Keys(config.Profiles))
	return layer{}, BadSettings("%s has no profile %s%s", path, text.Quote(name),
		cmp.Or(lookup.Hint(name, names), "; it has: "+text.Safe(cmp.Or(strings.Join(names, ", "), "none"))))
}

func readConfigFile(named string, getenv func(string) string) (config scw.Config, path string, err error) {
	for _, path := range configPaths(named, getenv) {
		file, err := os.Open(path)
		switch {
		case err != nil && named != "":
			return config, "", BadSettings("config_file: %w", err)
		case errors.Is(err, fs.ErrNotExist):
			continue
		case err != nil:
			return config, "", fmt.Errorf("cannot read Scaleway's config file: %w", err)
		}
		err = yaml.NewDecoder(text.Reader(file)).Decode(&config)
		file.Close()
		if err != nil && !errors.Is(err, io.EOF) {
			line := regexp.MustCompile(`line \d+`).FindString(err.Error())
			return config, "", fmt.Errorf("%s is not a valid Scaleway config file; check its %s", path, cmp.Or(line, "syntax"))
		}
		return config, path, nil
	}
	return config, "", nil
}

func configPaths(named string, getenv func(string) string) []string {
	if path := cmp.Or(named, getenv(scw.ScwConfigPathEnv)); path != "" {
		return []string{path}
	}
	dir := getenv("XDG_CONFIG_HOME")
	if dir == "" && getenv("HOME") != "" {
		dir = filepath.Join(getenv("HOME"), ".config")
	}
	if dir == "" {
		return nil
	}
	return []string{filepath.Join(dir, "scw", "config.yaml"), filepath.Join(dir, "scw", "config.yml")}
}

func layerOf(profile *scw.Profile, source string) layer {
	return layer{
		accessKey: trimmed(profile.AccessKey), secret: NewSecret(trimmed(profile.SecretKey)), secretSource: source,
		url: trimmed(profile.APIURL), insecure: profile.Insecure, userAgent: trimmed(profile.UserAgent),
		organizationID: trimmed(profile.DefaultOrganizationID), projectID: trimmed(profile.DefaultProjectID),
	}
}

func trimmed(field *string) string {
	if field == nil {
		return ""
	}
	return strings.TrimSpace(*field)
}
