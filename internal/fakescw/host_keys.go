package fakescw

import (
	"crypto/sha256"
	"encoding/base64"
	"fmt"
	"slices"
	"strings"
)

// PublishHostKeys sets the user data in which an Instance lists its keys, as ssh-keygen -l prints them.
func (a *Account) PublishHostKeys(id string, lines ...string) {
	zone := a.Get(Instances, id)["zone"]
	path := fmt.Sprintf("/instance/v1/zones/%s/servers/%s/user_data/ssh-host-fingerprints", zone, id)
	a.AddDocument(path, strings.Join(lines, "\n"))
}

// publishDemoHostKeys leaves two Instances with no key, as some images do.
func publishDemoHostKeys(a *Account) {
	for _, id := range a.IDs(Instances) {
		name := fmt.Sprint(a.Get(Instances, id)["name"])
		if slices.Contains([]string{"demo-k8s-node", "demo-no-address"}, name) {
			continue
		}

		line := func(bits int, kind string) string {
			sum := sha256.Sum256([]byte(name + kind))
			return fmt.Sprintf("%d SHA256:%s root@%s (%s)", bits, base64.RawStdEncoding.EncodeToString(sum[:]), name, kind)
		}
		a.PublishHostKeys(id, line(256, "ECDSA"), line(256, "ED25519"), line(3072, "RSA"))
	}
}
