package cli

import (
	"bytes"
	"cmp"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"scw-inventory/internal/text"
)

// checkAnsible tells whether a failed inventory would stop Ansible, which by default carries on and exits 0.
func checkAnsible(c *checkup, getenv func(string) string) {
	const variable = "ANSIBLE_INVENTORY_ANY_UNPARSED_IS_FAILED"
	path, source := ansibleConfig(getenv)
	setting, from := inventorySetting(source, "any_unparsed_is_failed"), cmp.Or(path, "Ansible's defaults, as no ansible.cfg is in effect")
	if getenv(variable) != "" {
		setting, from = getenv(variable), variable
	}
	if stops, _ := text.Bool(setting); stops {
		c.add(good, "ansible.cfg", "a failed inventory stops the run, by "+from)
		return
	}
	finding := "a failed inventory would not stop the run, by " + from + "\nadd to ansible.cfg, under [inventory]: any_unparsed_is_failed = true"
	if _, err := os.Stat("ansible.cfg"); err == nil && getenv("ANSIBLE_CONFIG") == "" && isWorldWritable(".") {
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
	if !isWorldWritable(".") {
		candidates = append(candidates, "ansible.cfg")
	}
	for _, path := range append(candidates, filepath.Join(getenv("HOME"), ".ansible.cfg"), "/etc/ansible/ansible.cfg") {
		if source, err := os.ReadFile(path); err == nil {
			return path, string(source)
		}
	}
	return "", ""
}

func isWorldWritable(dir string) bool {
	info, err := os.Stat(dir)
	return err == nil && info.Mode().Perm()&0o002 != 0
}

func inventorySetting(source, name string) (setting string) {
	inSection := false
	for line := range strings.Lines(source) {
		line, _, _ = strings.Cut(strings.TrimSpace(line), " ;")
		key, rest, _ := strings.Cut(strings.Replace(line, ":", "=", 1), "=")
		if strings.HasPrefix(line, "[") {
			inSection = strings.HasPrefix(line, "[inventory]")
		} else if inSection && strings.EqualFold(strings.TrimSpace(key), name) {
			setting = rest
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
