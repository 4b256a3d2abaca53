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
	// JSON takes up to six bytes for each one of the config.
	maxOpenedSize = 8 * maxConfigSize
)

// Opened is what only Ansible can open: vaulted credentials, lookups, or a whole vaulted file.
// The zero value holds nothing.
type Opened struct {
	values map[string]string
}

// ReadOpened reads one JSON object of credentials. Its errors quote nothing of the input.
func ReadOpened(input io.Reader) (Opened, error) {
	allowed := append(credentialKeys(), wholeFileKey)
	wrongInput := fileError(standardInput, `--credentials-stdin takes one JSON object of strings, such as `+
		`{"secret_key": "..."}, whose keys are %s`, text.Or(allowed))

	var values map[string]string
	err := json.UnmarshalRead(io.LimitReader(text.Reader(input), maxOpenedSize), &values)
	if err != nil || values == nil {
		return Opened{}, wrongInput
	}

	for name := range values {
		if !slices.Contains(allowed, name) {
			return Opened{}, wrongInput
		}
	}
	return Opened{values: values}, nil
}
