package cli

import (
	"bytes"
	"cmp"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"scw-inventory/internal/config"
	"scw-inventory/internal/text"
)

func checkAnsible(c *checkup, getenv func(string) string, configPath string) {
	path, source := ansibleConfig(getenv)
	if path != "" && getenv("ANSIBLE_INVENTORY") == "" {
		checkDefaultInventory(c, path, iniSetting(source, "defaults", "inventory"), configPath)
	}
	checkFailureStops(c, getenv, path, source)
}

// checkDefaultInventory tells whether Ansible, given no -i, reads the inventory that this report is about.
func checkDefaultInventory(c *checkup, path, setting, configPath string) {
	ours, _ := os.Stat(configPath)
	for entry := range strings.SplitSeq(setting, ",") {
		if entry = strings.TrimSpace(entry); entry != "" && !filepath.IsAbs(entry) {
			entry = filepath.Join(filepath.Dir(path), entry)
		}
		switch theirs, err := os.Stat(entry); {
		case err != nil:
		case os.SameFile(ours, theirs):
			if source, _ := os.ReadFile(entry); !bytes.Contains(source, []byte("#!")) {
				c.add(caution, "ansible.cfg", "its inventory is the config, which Ansible can only run if it starts with: #!/usr/bin/env scw-inventory")
			}
			return
		case theirs.IsDir(), filepath.Base(entry) == "scw-inventory":
			return
		}
	}
	finding := path + " names no inventory, so Ansible needs -i"
	if setting != "" {
		finding = path + " names the inventory " + setting + ", which this report is not about; to check a config, give its path first"
	} else if configPath != "" {
		finding += "\nor add, under [defaults]: inventory = " + configPath
	}
	c.add(caution, "ansible.cfg", finding)
}

// checkFailureStops tells whether a failed inventory would stop Ansible, which by default carries on and exits 0.
func checkFailureStops(c *checkup, getenv func(string) string, path, source string) {
	const variable = "ANSIBLE_INVENTORY_ANY_UNPARSED_IS_FAILED"
	setting, from := iniSetting(source, "inventory", "any_unparsed_is_failed"), cmp.Or(path, "Ansible's defaults, as no ansible.cfg is in effect")
	if getenv(variable) != "" {
		setting, from = getenv(variable), variable
	}
	if stops, _ := text.Bool(setting); stops {
		c.add(good, "ansible.cfg", "a failed inventory stops the run, by "+from)
		return
	}
	finding := "a failed inventory would not stop the run, by " + from + "\nadd to ansible.cfg, under [inventory]: any_unparsed_is_failed = true"
	if _, err := os.Stat("ansible.cfg"); err == nil && getenv("ANSIBLE_CONFIG") == "" && config.MayBeWorldWritable(".") {
		finding += "\nAnsible ignores ./ansible.cfg because anyone can write to this directory; set ANSIBLE_CONFIG"
	}
	c.add(caution, "ansible.cfg", finding)
}

// ansibleConfig returns the first file in Ansible's own order.
func ansibleConfig(getenv func(string) string) (path, source string) {
	var candidates []string
	if named := getenv("ANSIBLE_CONFIG"); named != "" {
		candidates = append(candidates, named, filepath.Join(named, "ansible.cfg"))
	}
	if !config.MayBeWorldWritable(".") {
		candidates = append(candidates, "ansible.cfg")
	}
	for _, path := range append(candidates, filepath.Join(getenv("HOME"), ".ansible.cfg"), "/etc/ansible/ansible.cfg") {
		if source, err := os.ReadFile(path); err == nil {
			return path, string(source)
		}
	}
	return "", ""
}

func iniSetting(source, section, name string) (setting string) {
	inSection := false
	for line := range strings.Lines(source) {
		line, _, _ = strings.Cut(strings.TrimSpace(line), " ;")
		end := strings.IndexAny(line, "=:")
		if strings.HasPrefix(line, "[") {
			inSection = strings.HasPrefix(line, "["+section+"]")
		} else if inSection && end > 0 && strings.EqualFold(strings.TrimSpace(line[:end]), name) {
			setting = strings.TrimSpace(line[end+1:])
		}
	}
	return setting
}

// shebangTroubles finds what would keep Ansible from running a config as its own inventory.
func shebangTroubles(path string) (troubles []string) {
	source, _ := os.ReadFile(path) // it has just been read, or there is none
	first, _, _ := bytes.Cut(source, []byte("\n"))
	if !bytes.Contains(first, []byte("#!")) {
		return nil
	}
	if !bytes.HasPrefix(first, []byte("#!")) || bytes.HasSuffix(first, []byte("\r")) {
		troubles = append(troubles, "the system cannot run "+path+": save it with LF line ends and no byte order mark")
	}
	if info, err := os.Stat(path); err == nil && info.Mode().Perm()&0o100 == 0 {
		troubles = append(troubles, "for Ansible to take it as an inventory, run: chmod +x "+path)
	}
	if _, err := exec.LookPath("scw-inventory"); err != nil && bytes.Contains(first, []byte("env scw-inventory")) {
		troubles = append(troubles, "its first line runs scw-inventory from PATH, where it is not")
	}
	return troubles
}
