package catalog

import (
	"slices"
	"strings"

	"scw-inventory/internal/scwapi"
	"scw-inventory/internal/value"
)

// IsSecret tells whether the field at a dotted path of a reply is declared secret.
func (a *API) IsSecret(path string) bool {
	return slices.ContainsFunc(a.Secret, func(secret string) bool { return strings.HasSuffix("."+path, "."+secret) })
}

// SplitSecrets returns a reply less its secret fields, and the texts that those held. A field that
// the SDK does not know yet is taken for a secret if its name suggests one.
func (a *API) SplitSecrets(reply value.Value) (public value.Value, secrets []string) {
	public = a.withoutSecrets(reply, "", &secrets)
	return public, secrets
}

func (a *API) withoutSecrets(v value.Value, path string, secrets *[]string) value.Value {
	switch v := v.(type) {
	case value.List:
		kept := make(value.List, len(v))
		for i, item := range v {
			kept[i] = a.withoutSecrets(item, path, secrets)
		}
		return kept

	case value.Map:
		kept := make(value.Map, 0, len(v))
		for _, entry := range v {
			inner := path + "." + entry.Key
			switch {
			case slices.Contains(a.NotSecret, entry.Key):
				kept = append(kept, entry)
			case a.IsSecret(inner) || scwapi.IsSecretField(entry.Key):
				*secrets = append(*secrets, v.Text(entry.Key))
			default:
				kept = append(kept, value.Entry{Key: entry.Key, Value: a.withoutSecrets(entry.Value, inner, secrets)})
			}
		}
		return kept
	}
	return v
}
