package cli

import (
	_ "embed"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"scw-inventory/internal/config"
)

var (
	//go:embed starter/scw-inventory.yml
	starterConfig string
	//go:embed starter/ansible.cfg
	starterAnsible string
)

func (r *run) initialize() error {
	dir := filepath.Clean(strings.Join(r.operands, ""))
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return err
	}
	var said strings.Builder
	for _, file := range []struct {
		name, content string
		mode          fs.FileMode
	}{{config.FileName, starterConfig, 0o755}, {"ansible.cfg", starterAnsible, 0o644}} {
		path := filepath.Join(dir, file.name)
		switch err := create(path, file.content, file.mode); {
		case err == nil:
			fmt.Fprintf(&said, "Wrote %s\n", path)
		case errors.Is(err, fs.ErrExist):
			fmt.Fprintf(&said, "Kept %s, which already exists; --doctor checks it\n", path)
		default:
			return err
		}
	}
	said.WriteString("\nNext:\n")
	if _, err := exec.LookPath("scw-inventory"); err != nil {
		said.WriteString("  put scw-inventory on your PATH: the config's first line runs it from there\n")
	}
	if dir != "." {
		fmt.Fprintf(&said, "  cd %s\n", dir)
	}
	said.WriteString("  export SCW_SECRET_KEY=...    # unless you have run `scw init`\n  scw-inventory --doctor\n  ansible all -m ping\n")
	return r.print(said.String())
}

// create writes a file that must not exist yet.
func create(path, content string, mode fs.FileMode) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if err != nil {
		return err
	}
	_, err = file.WriteString(content)
	return errors.Join(err, file.Close())
}
