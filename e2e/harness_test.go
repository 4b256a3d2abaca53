//go:build e2e

// Package e2e runs the built programs under real Ansible and OpenSSH, against the fake API on loopback.
// It uses the Ansible that is first on PATH, with the collection that ansible-galaxy installed from its tarball.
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

var (
	bin         string // the directory of both programs
	program     string // scw-inventory
	collections string // where the collection is installed
)

func TestMain(m *testing.M) {
	os.Exit(runTests(m))
}

func runTests(m *testing.M) int {
	dir, err := os.MkdirTemp("", "e2e")
	if err == nil {
		defer os.RemoveAll(dir)
		err = buildAndInstall(dir)
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		return 1
	}
	return m.Run()
}

func buildAndInstall(dir string) error {
	bin = filepath.Join(dir, "bin")
	program = filepath.Join(bin, "scw-inventory")
	collections = filepath.Join(dir, "collections")

	const script = `go build -ldflags '-s -w' -o "$1/" ../cmd/... &&
		ansible-galaxy collection install --offline --force -p "$2" "$("$1/scw-day2" --package "$1")"`
	command := exec.Command("sh", "-c", script, "sh", bin, collections)
	command.Env = append(os.Environ(), "LC_ALL=C.UTF-8", "ANSIBLE_HOME="+dir)
	if said, err := command.CombinedOutput(); err != nil {
		return fmt.Errorf("these tests need Go and ansible-core: %w\n%s", err, said)
	}
	return nil
}

// world is a fake account, and an empty home in which commands run.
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
		"HOME=" + w.home,
		"PATH=" + bin + ":" + os.Getenv("PATH"),
		"LANG=C.UTF-8",
		"ANSIBLE_REMOTE_TMP=" + w.home + "/tmp",
		"ANSIBLE_COLLECTIONS_PATH=" + collections,
		"SCW_API_URL=" + server.URL,
		"SCW_ACCESS_KEY=SCWXXXXXXXXXXXXXXXXX",
		"SCW_SECRET_KEY=" + fakescw.SecretKey,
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

// write returns the file's path. A file that starts with #! is executable.
func (w *world) write(name, content string) string {
	path := filepath.Join(w.home, name)
	mode := os.FileMode(0o600)
	if strings.HasPrefix(content, "#!") {
		mode = 0o700
	}
	w.must(os.MkdirAll(filepath.Dir(path), 0o700))
	w.must(os.WriteFile(path, []byte(content), mode))
	return path
}

func (w *world) command(name string, args ...string) *exec.Cmd {
	command := exec.CommandContext(w.t.Context(), name, args...)
	command.Dir = w.home
	command.Env = w.env
	return command
}

func (w *world) try(name string, args ...string) (stdout, stderr string, exit int) {
	var out, said strings.Builder
	command := w.command(name, args...)
	command.Stdout = &out
	command.Stderr = &said

	err := command.Run()
	if !errors.As(err, new(*exec.ExitError)) {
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

// exits returns all that a command said, on one line, since Ansible wraps its messages where it likes.
func (w *world) exits(want int, name string, args ...string) string {
	w.t.Helper()
	stdout, stderr, exit := w.try(name, args...)
	if exit != want {
		w.t.Fatalf("%s %v: exit %d, want %d\n%s\n%s", name, args, exit, want, stdout, stderr)
	}
	return strings.Join(strings.Fields(stdout+"\n"+stderr), " ")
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

func neverSays(t testing.TB, text string, phrases ...string) {
	t.Helper()
	for _, phrase := range phrases {
		if strings.Contains(text, phrase) {
			t.Errorf("%q should not be in:\n%s", phrase, text)
		}
	}
}
