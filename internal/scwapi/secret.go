package scwapi

import (
	"crypto/sha256"
	"encoding/hex"
	"strings"

	"scw-inventory/internal/value"
)

// Secret is a secret key. It is held in a closure, so no verb of fmt and no encoder can print it.
type Secret struct{ reveal func() string }

// NewSecret wraps a key, less the white space that pasting adds.
func NewSecret(key string) Secret {
	key = strings.TrimSpace(key)
	if key == "" {
		return Secret{}
	}
	return Secret{func() string { return key }}
}

// IsSet tells whether there is a key.
func (s Secret) IsSet() bool { return s.reveal != nil }

func (Secret) String() string { return "" }

// Hash tells two keys apart without giving either away.
func (s Secret) Hash() string {
	sum := sha256.Sum256([]byte("scw-inventory:" + s.reveal()))
	return hex.EncodeToString(sum[:])
}

// scrub removes the key from what a server sent back.
func (s Secret) scrub(said string) string {
	const shortest = 4 // an emulator's one-letter key would garble every word
	if len(s.reveal()) < shortest {
		return said
	}
	return strings.ReplaceAll(said, s.reveal(), "***")
}

// IsSecretField tells whether a field of an API object is taken for a secret, by its name.
func IsSecretField(field string) bool {
	field = strings.ToLower(field)
	for _, word := range []string{"password", "secret", "token", "private_key", "kubeconfig", "user_data", "vnc_url"} {
		if strings.Contains(field, word) {
			return true
		}
	}

	return false
}

// WithoutSecrets returns an API object less its secret fields, at any depth.
func WithoutSecrets(object value.Value) value.Value { return value.Without(object, IsSecretField) }
