//go:build e2e

package e2e

import (
	"os"
	"strings"
	"testing"

	"scw-inventory/internal/fakescw"
)

func TestCtrlCSaysWhatWasOutstanding(t *testing.T) {
	w := newWorld(t, fakescw.NewAccount(1))
	asked, release := make(chan struct{}), make(chan struct{})
	defer close(release)
	w.api.Fault = func(r fakescw.Request) *fakescw.Reply {
		close(asked)
		<-release
		return nil
	}
	var stdout, stderr strings.Builder
	command := w.command(program, w.write("c.yml", "products: instance\nzones: waw1"), "--list")
	command.Stdout = &stdout
	command.Stderr = &stderr

	w.must(command.Start())
	<-asked
	w.must(command.Process.Signal(os.Interrupt))
	if command.Wait() == nil || stdout.Len() > 0 {
		t.Errorf("it answered: %s", &stdout)
	}
	says(t, stderr.String(), "interrupt", "list Instances in pl-waw-1")
}

func TestClosedPipeIsAFailure(t *testing.T) {
	w := newWorld(t, fakescw.Demo())
	reading, writing, err := os.Pipe()
	w.must(err)
	defer writing.Close()
	reading.Close()
	command := w.command(program, "--list")
	command.Stdout = writing
	if command.Run() == nil {
		t.Error("it exited 0")
	}
}

func TestProxyVariablesAreHonoured(t *testing.T) {
	w := newWorld(t, fakescw.Demo())
	w.env = append(w.env, "HTTP_PROXY="+w.url, "SCW_API_URL=http://api.invalid")
	says(t, w.run(program, "--list"), "demo-web-1")
}
