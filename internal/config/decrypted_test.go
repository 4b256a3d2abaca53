package config

import (
	"strings"
	"testing"
)

const vaultedSecret = "secret_key: !vault |\n  $ANSIBLE_VAULT;1.1;AES256\n  hunter2\n"

// accountOf loads a config with this standard input, and returns its API URL or its error.
func accountOf(t *testing.T, source, stdin string) (url string, err error) {
	t.Helper()

	decrypted, err := ReadDecrypted(strings.NewReader(stdin))
	if err != nil {
		return "", err
	}
	c, err := Load(writeConfig(t, source), decrypted, getenv)
	if err != nil {
		return "", err
	}
	accounts, err := c.Accounts()
	if err != nil {
		return "", err
	}
	return accounts[0].URL, nil
}

func TestDecryptedValuesReplaceThoseOfTheFile(t *testing.T) {
	const stdin = `{"api_url": "http://opened\n", "secret_key": "hunter2"}`

	for name, source := range map[string]string{
		"absent":           "plugin: scw.day2.inventory",
		"literal":          "api_url: http://written",
		"vaulted":          "api_url: !vault abc\n" + vaultedSecret,
		"any lookup":       `api_url: "{{ lookup('pipe', 'pass show url') }}"`,
		"unset variable":   `api_url: "{{ lookup('env', 'UNSET') }}"`,
		"another plugin's": "plugin: community.general.scaleway\noauth_token: !vault abc",
	} {
		url, err := accountOf(t, source, stdin)
		if err != nil || url != "http://opened" {
			t.Errorf("%s: got %q, %v", name, url, err)
		}
	}
}

func TestWhollyVaultedFileComesOnStandardInput(t *testing.T) {
	url, err := accountOf(t, "$ANSIBLE_VAULT;1.1;AES256\n6162", `{"config": "api_url: http://inside"}`)
	if err != nil || url != "http://inside" {
		t.Errorf("got %q, %v", url, err)
	}
}

func TestCredentialThatIsNotDecryptedIsRefused(t *testing.T) {
	cases := []struct{ source, stdin, want string }{
		{source: vaultedSecret, stdin: `{}`, want: "c.yml:1: secret_key is a !vault value, which only Ansible can open"},
		{source: `secret_key: "{{ hunter2 }}"`, stdin: `{"profile": "a"}`, want: "--credentials-stdin"},
		{source: "$ANSIBLE_VAULT;1.1;AES256\nhunter2", stdin: `{}`, want: "the whole file is vaulted"},
		{source: vaultedSecret, stdin: `{"secret_key": " "}`, want: "secret_key is empty once opened"},
		{source: "", stdin: `{"secret_key": null}`, want: "secret_key is empty once opened"},
		{source: "tags: [!vault hunter2]", stdin: `{}`, want: "may be a !vault value"},
		{source: "profiles: [a, b]", stdin: `{"secret_key": "hunter2"}`, want: "cannot go with profiles"},
		{source: "", stdin: "", want: "one JSON object"},
		{source: "", stdin: "null", want: "one JSON object"},
		{source: "", stdin: "hunter2", want: "one JSON object"},
		{source: "", stdin: `{"hunter2": "a"}`, want: "one JSON object"},
		{source: "", stdin: `{"secret_key": ["hunter2"]}`, want: "one JSON object"},
	}
	for _, c := range cases {
		_, err := accountOf(t, c.source, c.stdin)
		if err == nil || !strings.Contains(err.Error(), c.want) || strings.Contains(err.Error(), "hunter2") {
			t.Errorf("%q with %q gave %v, want %q", c.source, c.stdin, err, c.want)
		}
	}
}
