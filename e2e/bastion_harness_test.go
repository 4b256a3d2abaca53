//go:build e2e

package e2e

import (
	"bytes"
	"crypto/ed25519"
	"fmt"
	"io"
	"net"
	"os"
	"os/exec"
	"os/user"
	"path/filepath"
	"testing"

	"golang.org/x/crypto/ssh"

	"scw-inventory/internal/fakescw"
)

// The private address that both machines have.
const privateAddress = "127.0.0.1"

// twoVPCs is the machines "prod" and "staging", which have one address, each behind its own bastion.
// Each is a real sshd that sets $MACHINE. Ansible's ssh_args are left at their default.
type twoVPCs struct {
	*world
	port     int               // of both machines
	gateways map[string]string // ids, by machine
	sockets  string            // a directory whose path is short enough for them
}

// newTwoVPCs gives ssh no key and no known host, but for those that clientConfig names.
func newTwoVPCs(t *testing.T, clientConfig string) *twoVPCs {
	v := &twoVPCs{world: newWorld(t, fakescw.NewAccount(1)), gateways: map[string]string{}}
	v.port = v.serve(func(net.Conn) { t.Error("the private address was dialled with no jump") })
	v.isolateSSH(clientConfig)

	me, err := user.Current()
	v.must(err)
	clientKey := v.newKey("key")

	for _, name := range []string{"prod", "staging"} {
		v.newKey(name + "-host-key")
		sshdConfig := v.write(name+"-sshd", fmt.Sprintf(
			"HostKey %[1]s/%[2]s-host-key\nAuthorizedKeysFile %[1]s/key.pub\nSetEnv MACHINE=%[2]s\n"+
				"StrictModes no\nUsePAM yes\n", v.home, name))

		network := v.AddNetwork(fakescw.Network{Name: "backend", VPC: name})
		v.gateways[name] = v.AddGateway(fakescw.Gateway{
			Network: network,
			Address: "127.0.0.1",
			Port:    v.serveBastion(clientKey, sshdConfig),
		})
		v.AddMetal(fakescw.Machine{
			Name: name,
			NICs: []fakescw.NIC{network.On(privateAddress)},
			With: fakescw.Object{"install": fakescw.Object{"user": me.Username}},
		})
	}
	return v
}

// isolateSSH keeps ssh from the files of whoever runs the tests, which it finds without $HOME.
func (v *twoVPCs) isolateSSH(clientConfig string) {
	realSSH, err := exec.LookPath("ssh")
	v.must(err)
	v.sockets, err = os.MkdirTemp("/tmp", "cp")
	v.must(err)
	v.t.Cleanup(func() { os.RemoveAll(v.sockets) })

	config := v.write("ssh_config", fmt.Sprintf("Include %[1]s/included\n%[2]s\n"+
		"IdentityFile %[1]s/no-key\nUserKnownHostsFile %[1]s/known_hosts\nBatchMode yes\nLogLevel ERROR\n",
		v.home, clientConfig))
	wrapper := v.write("bin/ssh", fmt.Sprintf("#!/bin/sh\nexec %s -F %s \"$@\"\n", realSSH, config))

	v.env = append(v.env,
		"PATH="+filepath.Dir(wrapper)+":"+bin+":"+os.Getenv("PATH"),
		"ANSIBLE_SSH_CONTROL_PATH_DIR="+v.sockets)
}

func (v *twoVPCs) newKey(name string) ssh.PublicKey {
	v.run("ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", name)
	written, err := os.ReadFile(filepath.Join(v.home, name+".pub"))
	v.must(err)
	key, _, _, _, err := ssh.ParseAuthorizedKey(written)
	v.must(err)
	return key
}

// serve handles each connection to a new loopback port, and cuts them all when the test ends.
func (v *twoVPCs) serve(handle func(net.Conn)) (port int) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	v.must(err)
	v.t.Cleanup(func() { listener.Close() })

	go func() {
		for {
			connection, err := listener.Accept()
			if err != nil {
				return
			}
			v.t.Cleanup(func() { connection.Close() }) // which ends ssh's lingering master
			go func() {
				defer connection.Close()
				handle(connection)
			}()
		}
	}()
	return listener.Addr().(*net.TCPAddr).Port
}

// serveBastion plays a Public Gateway: it lets the user "bastion", with the right key, through to one sshd.
func (v *twoVPCs) serveBastion(clientKey ssh.PublicKey, sshdConfig string) (port int) {
	_, hostKey, err := ed25519.GenerateKey(nil)
	v.must(err)
	signer, err := ssh.NewSignerFromKey(hostKey)
	v.must(err)

	config := &ssh.ServerConfig{}
	config.AddHostKey(signer)
	config.PublicKeyCallback = func(who ssh.ConnMetadata, key ssh.PublicKey) (*ssh.Permissions, error) {
		if who.User() != "bastion" || !bytes.Equal(key.Marshal(), clientKey.Marshal()) {
			return nil, ssh.ErrNoAuth
		}
		return &ssh.Permissions{}, nil
	}

	return v.serve(func(connection net.Conn) {
		_, channels, requests, err := ssh.NewServerConn(connection, config)
		if err != nil {
			return
		}
		go ssh.DiscardRequests(requests)
		for asked := range channels {
			v.forward(asked, sshdConfig)
		}
	})
}

// forward joins a request for the private address to an sshd. A failure shows as a failed login.
func (v *twoVPCs) forward(asked ssh.NewChannel, sshdConfig string) {
	var target struct {
		Host string
		Port uint32
		Rest []byte `ssh:"rest"`
	}
	err := ssh.Unmarshal(asked.ExtraData(), &target)
	if err != nil || target.Host != privateAddress || int(target.Port) != v.port {
		_ = asked.Reject(ssh.ConnectionFailed, "no such machine")
		return
	}

	channel, requests, err := asked.Accept()
	if err != nil {
		return
	}
	defer channel.Close()
	go ssh.DiscardRequests(requests)

	sshd := v.command("/usr/sbin/sshd", "-i", "-f", sshdConfig)
	sshd.Stdout = channel
	stdin, err := sshd.StdinPipe()
	if err != nil {
		return
	}
	go func() {
		defer stdin.Close()
		_, _ = io.Copy(stdin, channel)
	}()
	_ = sshd.Run()
}
