package doctor

import (
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"

	"scw-inventory/internal/config"
	"scw-inventory/internal/hostkey"
	"scw-inventory/internal/inventory"
	"scw-inventory/internal/models"
	"scw-inventory/internal/openssh"
	"scw-inventory/internal/text"
)

func checkPublishedKeys(r *Report, result *inventory.Result) {
	if result.Rules.HostKeys.Verifies() {
		countPublishedKeys(r, result.Inventory)
	}
}

// countPublishedKeys counts the hosts that can be verified, and names the others.
func countPublishedKeys(r *Report, hosts models.Inventory) {
	var verified, unverified, refused, behindKeyless []string
	all := openssh.HostsOf(hosts)
	for _, entry := range hosts {
		target := all.Target(entry)
		switch {
		case target.Key.Method == hostkey.Published:
			verified = append(verified, entry.Name)
		case target.Key.Listed && target.Key.Method == hostkey.Refused:
			refused = append(refused, entry.Name)
		case target.Key.Listed:
			unverified = append(unverified, entry.Name)
		}
		if target.HopKey.Listed && target.HopKey.Method != hostkey.Published {
			behindKeyless = append(behindKeyless, entry.Name)
		}
	}

	if len(verified) > 0 {
		r.add(good, "host keys", fmt.Sprintf("published by %d of %s", len(verified), text.Count(len(hosts), "host")))
	}
	reportKeyless(r, unverified,
		"ssh checks those against known_hosts; where checking is off, set host_keys: verified_only")
	reportKeyless(r, refused, "ssh to those fails, by host_keys: verified_only")
	if len(behindKeyless) > 0 {
		r.add(caution, "host keys", "none published by the jump host of "+text.Some(behindKeyless))
	}
}

func reportKeyless(r *Report, names []string, consequence string) {
	if len(names) > 0 {
		hosts := text.Count(len(names), "host") + ": " + text.Some(names)
		r.add(caution, "host keys", "none published by "+hosts+"\n"+consequence)
	}
}

var sshVersion = text.Pattern(`OpenSSH_(\d+)\.(\d+)`)

// checkSSHVersion looks for KnownHostsCommand, which came with OpenSSH 8.5.
func checkSSHVersion(r *Report) {
	printed, _ := exec.Command("ssh", "-V").CombinedOutput()
	if problem := versionProblem(string(printed)); problem != "" {
		r.add(caution, "ssh", problem+", and host_keys needs OpenSSH 8.5 wherever Ansible connects from")
	}
}

func versionProblem(printed string) string {
	found := sshVersion().FindStringSubmatch(printed)
	if found == nil {
		return "no OpenSSH is on PATH"
	}

	major, _ := strconv.Atoi(found[1])
	minor, _ := strconv.Atoi(found[2])
	if slices.Compare([]int{major, minor}, []int{8, 5}) < 0 {
		return fmt.Sprintf("ssh is OpenSSH %d.%d", major, minor)
	}
	return ""
}

var checkOption = text.Pattern(`(?i)KnownHostsCommand|HostKeyAlias|HostKeyAlgorithms|FingerprintHash`)

// checkOverriddenOptions looks in ssh_args, which Ansible puts before the host's own options.
func checkOverriddenOptions(r *Report, settings ansibleSettings) {
	arguments, origin := settings.get(sshArgs)
	for _, option := range checkOption().FindAllString(arguments, -1) {
		r.add(caution, "ssh", "ssh_args sets "+option+", by "+origin+", which beats what host_keys sets"+
			"\nmove it to ssh_extra_args, or to your ssh config")
	}
}

// checkCommonArgs looks for the project's own ssh_common_args. Only one value of that setting applies to a host.
func checkCommonArgs(r *Report, settings ansibleSettings, cfg *config.Config) {
	const fix = "\nmove the options to ssh_extra_args, or compose " + models.AnsibleSSHArgs

	hidden := filesThatSetCommonArgs(cfg, "group_vars")
	if arguments, origin := settings.get(sshCommonArgs); arguments != "" {
		hidden = slices.Insert(hidden, 0, origin)
	}
	if len(hidden) > 0 {
		r.add(caution, "ssh", "the ssh_common_args of "+text.Some(hidden)+
			" is hidden on each host that has a jump or a checked key"+fix)
	}

	if replacing := filesThatSetCommonArgs(cfg, "host_vars"); len(replacing) > 0 {
		r.add(caution, "ssh", "the ssh_common_args of "+text.Some(replacing)+
			" drops the host's jump and the check of its key"+fix)
	}
}

var setsCommonArgs = text.Pattern(`(?m)^[^#\n]*\b` + models.AnsibleSSHArgs + `["']?\s*:`)

// filesThatSetCommonArgs searches a directory of variables, beside the config and in the working directory.
func filesThatSetCommonArgs(cfg *config.Config, directory string) []string {
	var files []string
	for _, parent := range []string{".", filepath.Dir(cfg.Path)} {
		root, _ := filepath.Abs(filepath.Join(parent, directory))
		_ = fs.WalkDir(os.DirFS(root), ".", func(name string, _ fs.DirEntry, _ error) error {
			path := filepath.Join(root, name)
			content, _ := os.ReadFile(path) // what cannot be read sets nothing
			if setsCommonArgs().Match(content) && !slices.Contains(files, path) {
				files = append(files, path)
			}
			return nil
		})
	}
	return files
}
