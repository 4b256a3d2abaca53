//go:build e2e

package e2e

import (
	"fmt"
	"io"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"golang.org/x/crypto/ssh"

	"scw-inventory/internal/fakescw"
)

// sshWorld is a world whose machines are real sshds.
type sshWorld struct {
	*world
	sockets string // a directory whose path is short enough for them
}

func newSSHWorld(t *testing.T, clientConfig string) *sshWorld {
	w := &sshWorld{world: newWorld(t, fakescw.NewAccount(1))}
	w.isolateSSH(clientConfig)
	return w
}

// isolateSSH keeps ssh from the files of whoever runs the tests, which it finds without $HOME.
func (w *sshWorld) isolateSSH(clientConfig string) {
	realSSH, err := exec.LookPath("ssh")
	w.must(err)
	w.sockets, err = os.MkdirTemp("/tmp", "cp")
	w.must(err)
	w.t.Cleanup(func() { os.RemoveAll(w.sockets) })

	config := w.write("ssh_config", fmt.Sprintf("Include %[1]s/included\n%[2]s\n"+
		"IdentityFile %[1]s/no-key\nUserKnownHostsFile %[1]s/known_hosts\nBatchMode yes\nLogLevel ERROR\n",
		w.home, clientConfig))
	wrapper := w.write("bin/ssh", fmt.Sprintf("#!/bin/sh\nexec %s -F %s \"$@\"\n", realSSH, config))

	w.env = append(w.env,
		"PATH="+filepath.Dir(wrapper)+":"+bin+":"+os.Getenv("PATH"),
		"ANSIBLE_SSH_CONTROL_PATH_DIR="+w.sockets)
}

func (w *sshWorld) newKey(name string) ssh.PublicKey {
	w.run("ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", name)
	written, err := os.ReadFile(filepath.Join(w.home, name+".pub"))
	w.must(err)
	key, _, _, _, err := ssh.ParseAuthorizedKey(written)
	w.must(err)
	return key
}

// serve handles each connection to a new loopback port, and cuts them all when the test ends.
func (w *sshWorld) serve(handle func(net.Conn)) (port int) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	w.must(err)
	w.t.Cleanup(func() { listener.Close() })

	go func() {
		for {
			connection, err := listener.Accept()
			if err != nil {
				return
			}
			w.t.Cleanup(func() { connection.Close() }) // which ends ssh's lingering master
			go func() {
				defer connection.Close()
				handle(connection)
			}()
		}
	}()
	return listener.Addr().(*net.TCPAddr).Port
}

// configureSSHD returns the config of a machine that sets $MACHINE, and lets in the key named "key".
func (w *sshWorld) configureSSHD(name, more string) string {
	w.newKey(name + "-host-key")
	return w.write(name+"-sshd", fmt.Sprintf(
		"HostKey %[1]s/%[2]s-host-key\nAuthorizedKeysFile %[1]s/key.pub\nSetEnv MACHINE=%[2]s\n"+
			"StrictModes no\nUsePAM yes\n%[3]s\n", w.home, name, more))
}

// runSSHD serves one connection. A failure shows as a failed login.
func (w *sshWorld) runSSHD(connection io.ReadWriter, config string) {
	sshd := w.command("/usr/sbin/sshd", "-i", "-f", config)
	sshd.Stdout = connection
	stdin, err := sshd.StdinPipe()
	if err != nil {
		return
	}

	go func() {
		defer stdin.Close()
		_, _ = io.Copy(stdin, connection)
	}()
	_ = sshd.Run()
}
