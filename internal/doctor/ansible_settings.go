package doctor

import (
	"os"
	"path/filepath"
	"strings"

	"scw-inventory/internal/config"
)

// ansibleSettings is what Ansible would read if it were run from here: the environment, then one ansible.cfg.
type ansibleSettings struct {
	getenv func(string) string
	path   string // "" when no ansible.cfg is in effect
	values map[iniKey]string
}

type iniKey struct{ section, name string }

// An ansibleOption is one of Ansible's settings, by both of its names.
type ansibleOption struct {
	section  string
	name     string
	variable string
}

// readAnsibleSettings takes the first file in Ansible's own order.
func readAnsibleSettings(getenv func(string) string) ansibleSettings {
	settings := ansibleSettings{getenv: getenv}

	var candidates []string
	if named := getenv("ANSIBLE_CONFIG"); named != "" {
		named = settings.expandPath(named)
		candidates = append(candidates, named, filepath.Join(named, "ansible.cfg"))
	}
	if !config.MayBeWorldWritable(".") {
		candidates = append(candidates, "ansible.cfg")
	}
	candidates = append(candidates, settings.expandPath("~/.ansible.cfg"), "/etc/ansible/ansible.cfg")

	for _, path := range candidates {
		source, err := os.ReadFile(path)
		if err == nil {
			settings.path = path
			settings.values = parseINI(string(source))
			break
		}
	}
	return settings
}

// get returns an option's value and where it was set. Both are "" when Ansible's default applies.
func (s ansibleSettings) get(option ansibleOption) (setting, origin string) {
	if setting := s.getenv(option.variable); setting != "" {
		return setting, option.variable
	}
	if setting := s.values[iniKey{section: option.section, name: option.name}]; setting != "" {
		return setting, s.path
	}
	return "", ""
}

// paths returns an option that lists paths. In an ansible.cfg they are relative to that file.
func (s ansibleSettings) paths(option ansibleOption, separator string) []string {
	setting, origin := s.get(option)
	if setting == "" {
		return nil
	}

	var paths []string
	for entry := range strings.SplitSeq(setting, separator) {
		path := s.expandPath(strings.TrimSpace(entry))
		if origin == s.path && !filepath.IsAbs(path) {
			path = filepath.Join(filepath.Dir(s.path), path)
		}
		paths = append(paths, path)
	}
	return paths
}

func (s ansibleSettings) expandPath(path string) string {
	if rest, atHome := strings.CutPrefix(path, "~/"); atHome {
		path = filepath.Join(s.getenv("HOME"), rest)
	}
	return os.Expand(path, s.getenv)
}

// parseINI reads a file as Python's configparser does for Ansible.
func parseINI(source string) map[iniKey]string {
	values := map[iniKey]string{}
	var key iniKey
	keyIndent := 0

	for line := range strings.Lines(source) {
		indent := len(line) - len(strings.TrimLeft(line, " \t"))
		line, _, _ = strings.Cut(strings.TrimSpace(line), " ;")
		nameEnd := strings.IndexAny(line, "=:")

		switch {
		case line == "" || line[0] == '#' || line[0] == ';':
		case key.name != "" && indent > keyIndent: // the value goes on
			values[key] = strings.TrimSpace(values[key] + " " + line)
		case line[0] == '[':
			section, _, _ := strings.Cut(line[1:], "]")
			key = iniKey{section: section}
		case nameEnd > 0:
			key.name = strings.ToLower(strings.TrimSpace(line[:nameEnd]))
			keyIndent = indent
			values[key] = strings.TrimSpace(line[nameEnd+1:])
		}
	}
	return values
}
