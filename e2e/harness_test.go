//go:build e2e

// Package e2e runs the built programs under real Ansible and OpenSSH, against the fake API on loopback.
package e2e

import (
	"errors"
	"fmt"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"scw-inventory/internal/fakescw"
)

var bin, program string

func TestMain(m *testing.M) {
	if err := build(); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
	defer os.RemoveAll(bin)
	m.Run()
}

func build() (err error) {
	if _, err := exec.LookPath("ansible-playbook"); err != nil {
		return fmt.Errorf("these tests need ansible-core: %w", err)
	}
	if bin, err = os.MkdirTemp("", "e2e"); err != nil {
		return err
	}
	program = filepath.Join(bin, "scw-inventory")
	if said, err := exec.Command("go", "build", "-o", bin+"/", "../cmd/...").CombinedOutput(); err != nil {
		return fmt.Errorf("%w: %s", err, said)
	}
	return nil
}

type world struct {
	*fakescw.Account
	t    testing.TB
	api  *fakescw.Server
	home string
	url  string
	env  []string
}

func newWorld(t testing.TB, account *fakescw.Account) *world {
	w := &world{Account: account, t: t, api: fakescw.New(account), home: t.TempDir()}
	server := httptest.NewServer(w.api)
	t.Cleanup(server.Close)
	w.url = server.URL
	w.env = []string{
		"HOME=" + w.home, "PATH=" + bin + ":" + os.Getenv("PATH"), "LANG=C.UTF-8", "ANSIBLE_REMOTE_TMP=" + w.home + "/tmp",
		"SCW_API_URL=" + server.URL, "SCW_ACCESS_KEY=SCWXXXXXXXXXXXXXXXXX", "SCW_SECRET_KEY=" + fakescw.SecretKey,
		"HTTPS_PROXY=http://127.0.0.1:1", // a call that ignored SCW_API_URL would end here
	}
	return w
}

func (w *world) must(err error) {
	w.t.Helper()
	if err != nil {
		w.t.Fatal(err)
	}
}

func (w *world) write(name, content string) string {
	path := filepath.Join(w.home, name)
	mode := os.FileMode(0o600)
	if strings.HasPrefix(content, "#!") {
		mode = 0o700
	}
	w.must(os.WriteFile(path, []byte(content), mode))
	return path
}

func (w *world) command(name string, args ...string) *exec.Cmd {
	command := exec.CommandContext(w.t.Context(), name, args...)
	command.Dir, command.Env = w.home, w.env
	return command
}

func (w *world) try(name string, args ...string) (stdout, stderr string, exit int) {
	var out, said strings.Builder
	command := w.command(name, args...)
	command.Stdout, command.Stderr = &out, &said
	if err := command.Run(); !errors.As(err, new(*exec.ExitError)) {
		w.must(err)
	}
	return out.String(), said.String(), command.ProcessState.ExitCode()
}

// run returns the output of a command that must succeed without a warning.
func (w *world) run(name string, args ...string) string {
	w.t.Helper()
	stdout, stderr, exit := w.try(name, args...)
	if exit != 0 || stderr != "" {
		w.t.Fatalf("%s %v: exit %d\n%s\n%s", name, args, exit, stdout, stderr)
	}
	return stdout
}

func (w *world) play(playbook string, args ...string) string {
	w.t.Helper()
	return w.run("ansible-playbook", append([]string{"-i", program, w.write("play.yml", playbook)}, args...)...)
}

func says(t testing.TB, text string, phrases ...string) {
	t.Helper()
	for _, phrase := range phrases {
		if !strings.Contains(text, phrase) {
			t.Errorf("%q is missing from:\n%s", phrase, text)
		}
	}
}
