package hostkey

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"scw-inventory/internal/models"
	"scw-inventory/internal/value"
)

func fingerprint(start string) string { return "SHA256:" + start + strings.Repeat("A", 43-len(start)) }

var (
	a, b    = fingerprint("a"), fingerprint("b+/")
	ed25519 = []models.HostKey{{Type: "ssh-ed25519", Fingerprint: a}}
)

func TestParse(t *testing.T) {
	for name, c := range map[string]struct {
		published string
		want      []models.HostKey
	}{
		"each type, sorted": {
			"3072 " + b + " root@x (RSA)\n256 " + a + " root@x (ED25519)\n384 " + b + " root@x (ECDSA)",
			[]models.HostKey{{Type: "ecdsa-sha2-nistp384", Fingerprint: b}, ed25519[0], {Type: "ssh-rsa", Fingerprint: b}},
		},
		"a BOM and CRLF":            {"\ufeff256 " + a + " root@x (ED25519)\r\n", ed25519},
		"a comment with spaces":     {"256 " + a + " no comment (RSA) (ED25519)", ed25519},
		"no comment":                {"256 " + a + " (ED25519)", ed25519},
		"one key twice":             {strings.Repeat("256 "+a+" x (ED25519)\n", 2), ed25519},
		"a bad line beside a key":   {"<html>\n256 " + a + " x (ED25519)", ed25519},
		"MD5":                       {"256 MD5:00:11:22:33 x (ED25519)", nil},
		"DSA":                       {"1024 " + a + " x (DSA)", nil},
		"a certificate":             {"256 " + a + " x (ED25519-CERT)", nil},
		"an unknown curve":          {"255 " + a + " x (ECDSA)", nil},
		"a short hash":              {"256 " + a[:20] + " x (ED25519)", nil},
		"a pattern after the hash":  {"256 " + a + "|* x (ED25519)", nil},
		"a pattern before the hash": {"256 *|" + a + " x (ED25519)", nil},
		"a pattern inside the hash": {"256 " + fingerprint("|*|") + " x (ED25519)", nil},
		"a word that Ansible seeks": {"256 " + fingerprint("ControlPath") + " x (ED25519)", nil},
	} {
		t.Run(name, func(t *testing.T) {
			if got := Parse(c.published); fmt.Sprint(got) != fmt.Sprint(c.want) {
				t.Errorf("got %v, want %v", got, c.want)
			}
		})
	}
}

func TestAFloodOfKeysIsCut(t *testing.T) {
	var published strings.Builder
	for i := range 1000 {
		fmt.Fprintf(&published, "256 %s x (ED25519)\n", fingerprint(fmt.Sprint(i)))
	}
	if got := len(Parse(published.String())); got != maxKeys {
		t.Errorf("%d keys", got)
	}
}

func TestDecide(t *testing.T) {
	host := func(product models.Product, published *models.PublishedKeys) *models.Host {
		return &models.Host{Machine: &models.Machine{Product: product}, Published: published}
	}
	publisher := host(models.Instance, &models.PublishedKeys{Keys: ed25519})
	keyless := host(models.Instance, &models.PublishedKeys{})
	unread := host(models.Instance, nil)
	metal := host(models.ElasticMetal, nil)

	for name, c := range map[string]struct {
		host   *models.Host
		policy Policy
		want   Check
	}{
		"by_address checks nothing":       {publisher, ByAddress, Check{}},
		"by_id needs no keys":             {unread, ByID, Check{Method: KnownByID}},
		"published keys are used":         {publisher, VerifiedOnly, Check{Method: Published, Keys: ed25519, Listed: true}},
		"verified falls back on the id":   {keyless, Verified, Check{Method: KnownByID, Listed: true}},
		"verified_only does not":          {keyless, VerifiedOnly, Check{Method: Refused, Listed: true}},
		"a failed call is never none":     {unread, Verified, Check{Method: Refused}},
		"another product publishes none":  {metal, Verified, Check{Method: KnownByID, Listed: true}},
		"verified_only refuses a product": {metal, VerifiedOnly, Check{Method: Refused, Listed: true}},
	} {
		t.Run(name, func(t *testing.T) {
			got := Decide(c.host, c.policy)
			if diff := cmp.Diff(c.want, got); diff != "" {
				t.Error(diff)
			}
			if words := got.String() + got.Remedy(); strings.ContainsAny(words, "'\"\\!{;()$`*?%#") {
				t.Errorf("a shell would act on %q", words)
			}
		})
	}
}

func TestAnEditedCheckIsRefused(t *testing.T) {
	for name, stored := range map[string]string{
		"an unknown method": `{"host_key_check": "off"}`,
		"a null method":     `{"host_key_check": null}`,
		"no keys":           `{"host_key_check": "published"}`,
		"a pattern":         `{"host_key_check": "published", "host_keys": [{"type": "ssh-rsa", "fingerprint": "*"}]}`,
		"an unknown type":   `{"host_key_check": "published", "host_keys": [{"type": "x", "fingerprint": "` + a + `"}]}`,
	} {
		t.Run(name, func(t *testing.T) {
			variables, err := value.Decode([]byte(stored))
			if err != nil {
				t.Fatal(err)
			}
			if got := OfJumpHost.Read(variables.(value.Map)); got.Method != Refused {
				t.Errorf("got %+v", got)
			}
		})
	}
}
