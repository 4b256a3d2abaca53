package config

import (
	"io"
	"slices"

	"github.com/go-json-experiment/json"

	"scw-inventory/internal/text"
)

const (
	standardInput = "standard input"
	// wholeFileKey holds the text of a config that is vaulted as a whole.
	wholeFileKey = "config"
	// extraVariablesKey holds the names of Ansible's extra variables, between spaces. Only the plugin sends it.
	extraVariablesKey = "extra_variables"
	// JSON takes up to six bytes for each one of the config.
	maxDecryptedSize = 8 * maxConfigSize
)

// Decrypted is what only Ansible can open: vaulted credentials, lookups, or a whole vaulted file.
// The zero value holds nothing.
type Decrypted struct {
	values map[string]string
}

// ReadDecrypted reads one JSON object of credentials. Its errors quote nothing of the input.
func ReadDecrypted(input io.Reader) (Decrypted, error) {
	allowed := append(credentialKeys(), wholeFileKey)
	wrongInput := fileError(standardInput, `--credentials-stdin takes one JSON object of strings, such as `+
		`{"secret_key": "..."}, whose keys are %s`, text.Or(allowed))

	var values map[string]string
	err := json.UnmarshalRead(io.LimitReader(text.Reader(input), maxDecryptedSize), &values)
	if err != nil || values == nil {
		return Decrypted{}, wrongInput
	}

	for name := range values {
		if !slices.Contains(allowed, name) && name != extraVariablesKey {
			return Decrypted{}, wrongInput
		}
	}
	return Decrypted{values: values}, nil
}
