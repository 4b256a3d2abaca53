//go:build e2e

package e2e

import (
	"bytes"
	"crypto/ed25519"
	"net"
	"os/user"
	"testing"

	"golang.org/x/crypto/ssh"

	"scw-inventory/internal/fakescw"
)

// The private address that both machines have.
const privateAddress = "127.0.0.1"

// twoVPCs is the machines "prod" and "staging", which have one address, each behind its own bastion.
// Each is a real sshd that sets $MACHINE. Ansible's ssh_args are left at their default.
type twoVPCs struct {
	*sshWorld
	port     int               // of both machines
	gateways map[string]string // ids, by machine
}

// newTwoVPCs gives ssh no key and no known host, but for those that clientConfig names.
func newTwoVPCs(t *testing.T, clientConfig string) *twoVPCs {
	v := &twoVPCs{sshWorld: newSSHWorld(t, clientConfig), gateways: map[string]string{}}
	v.port = v.serve(func(net.Conn) { t.Error("the private address was dialled with no jump") })

	me, err := user.Current()
	v.must(err)
	clientKey := v.newKey("key")

	for _, name := range []string{"prod", "staging"} {
		sshdConfig := v.configureSSHD(name, "")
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
	v.runSSHD(channel, sshdConfig)
}
