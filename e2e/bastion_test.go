//go:build e2e

package e2e

import (
	"crypto/ed25519"
	"fmt"
	"io"
	"net"
	"os/user"
	"sync/atomic"
	"testing"

	"golang.org/x/crypto/ssh"

	"scw-inventory/internal/fakescw"
)

// The machine's "private" address. Nothing listens there: only the bastion leads to its sshd.
const inside, insidePort = "127.0.0.2", 2

// serveBastion plays a Public Gateway: it lets the user "bastion" through to a real sshd, and counts the jumps.
func (w *world) serveBastion(jumps *atomic.Int64) (port int) {
	_, key, err := ed25519.GenerateKey(nil)
	w.must(err)
	signer, err := ssh.NewSignerFromKey(key)
	w.must(err)
	config := &ssh.ServerConfig{PublicKeyCallback: func(who ssh.ConnMetadata, _ ssh.PublicKey) (*ssh.Permissions, error) {
		if who.User() != "bastion" {
			return nil, ssh.ErrNoAuth
		}
		return nil, nil
	}}
	config.AddHostKey(signer)
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	w.must(err)
	w.t.Cleanup(func() { listener.Close() })
	go func() {
		for connection, err := listener.Accept(); err == nil; connection, err = listener.Accept() {
			go w.jump(connection, config, jumps)
		}
	}()
	return listener.Addr().(*net.TCPAddr).Port
}

func (w *world) jump(connection net.Conn, config *ssh.ServerConfig, jumps *atomic.Int64) {
	defer connection.Close()
	_, channels, requests, err := ssh.NewServerConn(connection, config)
	if err != nil {
		return
	}
	go ssh.DiscardRequests(requests)
	for asked := range channels {
		var to struct {
			Host string
			Port uint32
			Rest []byte `ssh:"rest"`
		}
		if ssh.Unmarshal(asked.ExtraData(), &to) != nil || to.Host != inside || to.Port != insidePort {
			return
		}
		channel, requests, err := asked.Accept()
		if err != nil {
			return
		}
		go ssh.DiscardRequests(requests)
		jumps.Add(1)
		sshd := w.command("/usr/sbin/sshd", "-i", "-f", w.home+"/sshd_config")
		sshd.Stdout = channel
		if stdin, err := sshd.StdinPipe(); err == nil {
			go func() { _, _ = io.Copy(stdin, channel); stdin.Close() }()
			_ = sshd.Run() // a failure shows as a failed login
		}
		channel.Close()
	}
}

func TestPlaybookLogsInThroughTheJump(t *testing.T) {
	w := newWorld(t, fakescw.NewAccount(1))
	me, err := user.Current()
	w.must(err)
	w.run("ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", "key")
	w.write("sshd_config", fmt.Sprintf("HostKey %s/key\nAuthorizedKeysFile %[1]s/key.pub\nStrictModes no\nUsePAM yes\n", w.home))
	client := fmt.Sprintf("Host *\n  IdentityFile %s/key\n  StrictHostKeyChecking no\n  UserKnownHostsFile /dev/null\n  LogLevel ERROR\n", w.home)

	var jumps atomic.Int64
	network := w.AddNetwork(fakescw.Network{Name: "backend"})
	w.AddGateway(fakescw.Gateway{Network: network, Address: "127.0.0.1", Port: w.serveBastion(&jumps)})
	w.AddMetal(fakescw.Machine{Name: "hidden", NICs: []fakescw.NIC{network.On(inside)}, With: fakescw.Object{"install": fakescw.Object{"user": me.Username}}})
	w.write("scw-inventory.yml", fmt.Sprintf("bastion: true\ncompose: {ansible_user: scaleway_ssh_user, ansible_port: %d}", insidePort))
	w.env = append(w.env, "ANSIBLE_SSH_ARGS=-F "+w.write("client", client))

	played := w.play("- hosts: hidden\n  gather_facts: false\n  tasks: [raw: id]")
	if says(t, played, "ok=1 "); jumps.Swap(0) == 0 {
		t.Error("Ansible did not go through the bastion")
	}
	shown := w.run("ssh", "-F", w.write("generated", w.run(program, "--ssh-config")+client), "hidden", "echo logged in")
	if says(t, shown, "logged in"); jumps.Load() != 1 {
		t.Error("ssh did not go through the bastion")
	}
}
