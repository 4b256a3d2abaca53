package doctor

import (
	"bytes"
	"cmp"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"scw-inventory/internal/config"
	"scw-inventory/internal/text"
)

var (
	defaultInventory = ansibleOption{section: "defaults", name: "inventory", variable: "ANSIBLE_INVENTORY"}
	enabledPlugins   = ansibleOption{section: "inventory", name: "enable_plugins", variable: "ANSIBLE_INVENTORY_ENABLED"}
	patternMismatch  = ansibleOption{
		section:  "inventory",
		name:     "host_pattern_mismatch",
		variable: "ANSIBLE_HOST_PATTERN_MISMATCH",
	}
	failureStops = ansibleOption{
		section:  "inventory",
		name:     "any_unparsed_is_failed",
		variable: "ANSIBLE_INVENTORY_ANY_UNPARSED_IS_FAILED",
	}
)

// CheckAnsible looks for settings with which Ansible would not get this inventory, or would misuse it.
func (r *Report) CheckAnsible(cfg *config.Config, getenv func(string) string) {
	settings := readAnsibleSettings(getenv)
	file := readConfigFile(cfg.Path)
	if file.isScript {
		checkScript(r, file)
	}
	if file.namesPlugin {
		checkPlugin(r, settings, file)
	}
	checkCollection(r, settings)

	if settings.path != "" {
		checkDefaultInventory(r, settings, file)
	}
	checkFailureStops(r, settings)
	checkPatternMismatch(r, settings)
	checkEnabledPlugins(r, settings, file)
	r.checkSSH(settings, cfg)
}

// configFile is a config as Ansible sees it.
type configFile struct {
	path        string // "" when there is none
	firstLine   []byte
	isScript    bool // its first line is meant to run the program
	namesPlugin bool // it names the collection's plugin
}

var pluginLine = text.Pattern(`(?m)^\W*plugin['"]?\s*:\s*['"]?` + regexp.QuoteMeta(config.CollectionPlugin))

func readConfigFile(path string) configFile {
	file := configFile{path: path}
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return file // a pipe cannot be read twice
	}

	source, _ := os.ReadFile(path) // it has just been loaded
	file.firstLine, _, _ = bytes.Cut(source, []byte("\n"))
	file.isScript = bytes.Contains(file.firstLine, []byte("#!"))
	// Only the plugin can have opened a file that is vaulted as a whole.
	file.namesPlugin = pluginLine().Match(source) || bytes.HasPrefix(source, []byte("$ANSIBLE_VAULT"))
	return file
}

func (f configFile) isExecutable() bool {
	info, err := os.Stat(f.path)
	return err == nil && info.Mode().Perm()&0o100 != 0
}

// checkScript finds what would keep Ansible from running a config as its own inventory.
func checkScript(r *Report, file configFile) {
	if !file.isExecutable() && file.namesPlugin {
		return // the plugin will read it
	}

	if !bytes.HasPrefix(file.firstLine, []byte("#!")) || bytes.HasSuffix(file.firstLine, []byte("\r")) {
		r.add(caution, "config", "the system cannot run "+file.path+": save it with LF line ends and no byte order mark")
	}
	if !file.isExecutable() {
		r.add(caution, "config", "for Ansible to take it as an inventory, run: chmod +x "+file.path)
	}
	if !IsOnPath() && bytes.Contains(file.firstLine, []byte("env scw-inventory")) {
		r.add(caution, "config", "its first line runs scw-inventory from PATH, where it is not")
	}
}

// IsOnPath tells whether a shell would find scw-inventory.
func IsOnPath() bool {
	_, err := exec.LookPath("scw-inventory")
	return err == nil
}

// checkDefaultInventory tells whether Ansible, given no -i, reads the inventory that this report is about.
func checkDefaultInventory(r *Report, settings ansibleSettings, file configFile) {
	ours, _ := os.Stat(file.path)
	for _, source := range settings.paths(defaultInventory, ",") {
		theirs, err := os.Stat(source)
		if err != nil {
			continue
		}

		isOurs := os.SameFile(ours, theirs)
		if isOurs && !file.isScript && !file.namesPlugin {
			r.add(caution, "ansible.cfg", "its inventory is the config, which Ansible can only read if it says "+
				"plugin: "+config.CollectionPlugin+"\nor if it starts with: #!/usr/bin/env scw-inventory")
		}
		if isOurs || theirs.IsDir() || filepath.Base(source) == "scw-inventory" {
			return
		}
	}

	setting, origin := settings.get(defaultInventory)
	switch {
	case setting != "":
		r.add(caution, "ansible.cfg", origin+" names the inventory "+setting+
			", which this report is not about; to check a config, give its path first")
	case file.path != "":
		r.add(unused, "ansible.cfg", settings.path+" names no inventory, so Ansible needs -i"+
			"\nor add, under [defaults]: inventory = "+file.path)
	default:
		r.add(unused, "ansible.cfg", settings.path+" names no inventory, so Ansible needs -i")
	}
}

// checkFailureStops tells whether a failed inventory would stop Ansible, which by default carries on and exits 0.
func checkFailureStops(r *Report, settings ansibleSettings) {
	setting, origin := settings.get(failureStops)
	origin = cmp.Or(origin, settings.path, "Ansible's defaults, as no ansible.cfg is in effect")
	if stops, _ := text.Bool(setting); stops {
		r.add(good, "ansible.cfg", "a failed inventory stops the run, by "+origin)
		return
	}

	message := "a failed inventory would not stop the run, by " + origin +
		"\nadd to ansible.cfg, under [inventory]: any_unparsed_is_failed = true"
	_, err := os.Stat("ansible.cfg")
	if err == nil && settings.getenv("ANSIBLE_CONFIG") == "" && config.MayBeWorldWritable(".") {
		message += "\nAnsible ignores ./ansible.cfg because anyone can write to this directory; set ANSIBLE_CONFIG"
	}
	r.add(caution, "ansible.cfg", message)
}

// checkPatternMismatch tells whether a misspelt group would stop a play, which by default goes on without that term.
func checkPatternMismatch(r *Report, settings ansibleSettings) {
	setting, origin := settings.get(patternMismatch)
	if setting == "error" {
		r.add(good, "ansible.cfg", "a misspelt group stops the run, by "+origin)
		return
	}

	r.add(caution, "ansible.cfg", "a misspelt group would not stop the run: prod:!scw_tag_dbs would run on the databases"+
		"\nadd to ansible.cfg, under [inventory]: host_pattern_mismatch = error"+
		"\nthen list the groups that may be empty in the config's declared_groups")
}

var pluginName = text.Pattern(`[\w.]+`)

// checkEnabledPlugins tells whether enable_plugins turns off this inventory, or a kind that people rely on.
func checkEnabledPlugins(r *Report, settings ansibleSettings, file configFile) {
	setting, origin := settings.get(enabledPlugins)
	if setting == "" {
		return
	}
	enabled := pluginName().FindAllString(strings.ReplaceAll(setting, "ansible.builtin.", ""), -1)

	var lacking []string
	need := func(plugin, loss string) {
		if !slices.Contains(enabled, plugin) {
			lacking = append(lacking, "without "+plugin+", "+loss)
		}
	}

	if !file.namesPlugin {
		need("script", "Ansible cannot run scw-inventory")
	} else if !slices.Contains(enabled, config.CollectionPlugin) {
		need("auto", "Ansible cannot load "+config.CollectionPlugin)
	}
	need("host_list", "-i localhost, and other host lists fail")
	need("toml", "TOML inventories fail")

	if len(lacking) > 0 {
		r.add(caution, "ansible.cfg", "enable_plugins is too short, by "+origin+"\n"+strings.Join(lacking, "\n")+
			"\nAnsible's default has them all: enable_plugins = host_list, script, auto, yaml, ini, toml")
	}
}
