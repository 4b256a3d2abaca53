package cli

import (
	_ "embed"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"scw-inventory/internal/config"
	"scw-inventory/internal/doctor"
)

var (
	//go:embed starter/script.yml
	scriptHeader string
	//go:embed starter/plugin.yml
	pluginHeader string
	//go:embed starter/settings.yml
	starterSettings string
	//go:embed starter/ansible.cfg
	starterAnsible string
)

type starterFile struct {
	name    string
	content string
	mode    fs.FileMode
}

// initialize writes a config that works with what is installed: the collection's plugin if Ansible
// has it, and otherwise a script, which needs only this program.
func (r *run) initialize() error {
	dir := "."
	if len(r.operands) > 0 {
		dir = filepath.Clean(r.operands[0])
	}
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return err
	}

	// The new ansible.cfg will replace the one in effect, so only the environment says where collections are.
	asPlugin := doctor.HasInventoryPlugin(r.Getenv)
	starter := starterFile{name: config.FileName, content: scriptHeader + starterSettings, mode: 0o755}
	if asPlugin {
		starter = starterFile{name: config.FileName, content: pluginHeader + starterSettings, mode: 0o644}
	}

	var report strings.Builder
	for _, file := range []starterFile{starter, {name: "ansible.cfg", content: starterAnsible, mode: 0o644}} {
		path := filepath.Join(dir, file.name)
		err := file.create(path)
		switch {
		case err == nil:
			fmt.Fprintf(&report, "Wrote %s\n", path)
		case errors.Is(err, fs.ErrExist):
			fmt.Fprintf(&report, "Kept %s, which already exists; --doctor checks it\n", path)
		default:
			return err
		}
	}
	return r.print(report.String() + nextSteps(dir, asPlugin))
}

func nextSteps(dir string, asPlugin bool) string {
	onPath := doctor.IsOnPath()

	var steps []string
	if !asPlugin && !onPath {
		steps = append(steps, "put scw-inventory on your PATH: the config's first line runs it from there")
	}
	if dir != "." {
		steps = append(steps, "cd "+dir)
	}

	checkup := "scw-inventory --doctor"
	if asPlugin && !onPath {
		checkup = "ansible-inventory --list -e scw_command=--doctor"
	}
	steps = append(steps, "export SCW_SECRET_KEY=...    # unless you have run `scw init`", checkup)
	if onPath {
		steps = append(steps, "scw-inventory --table")
	}
	steps = append(steps, "ansible all -m ping")

	return withDetails("\nNext:", steps...) + "\n"
}

// create writes a file that must not exist yet.
func (f starterFile) create(path string) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, f.mode)
	if err != nil {
		return err
	}
	_, err = file.WriteString(f.content)
	return errors.Join(err, file.Close())
}
