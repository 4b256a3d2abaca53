package hostkey

import (
	"scw-inventory/internal/models"
	"scw-inventory/internal/value"
)

// Names is where a check is kept in a map.
type Names struct{ Method, Keys string }

// The host's own check is among its variables, and its jump host's is inside scaleway_bastion.
var (
	OfHost     = Names{Method: "scaleway_host_key_check", Keys: "scaleway_host_keys"}
	OfJumpHost = Names{Method: "host_key_check", Keys: "host_keys"}
)

// MethodValue is nil when ssh is left to its own settings.
func (c Check) MethodValue() value.Value {
	if c.Method == "" {
		return nil
	}
	return value.String(c.Method)
}

// KeysValue is nil when the keys were not read, since an empty list says that there are none.
func (c Check) KeysValue() value.Value {
	if !c.Listed {
		return nil
	}

	list := make(value.List, len(c.Keys))
	for i, key := range c.Keys {
		list[i] = value.Map{
			{Key: "fingerprint", Value: value.String(key.Fingerprint)},
			{Key: "type", Value: value.String(key.Type)},
		}
	}
	return list
}

// Read returns the check that a map holds. A snapshot may have been edited, so whatever makes no sense is refused.
func (n Names) Read(variables value.Map) Check {
	if _, isSet := variables.Get(n.Method); !isSet {
		return Check{}
	}

	stored, _ := variables.Get(n.Keys)
	list, listed := stored.(value.List)
	var keys []models.HostKey
	for _, item := range list {
		key, _ := item.(value.Map)
		keys = append(keys, models.HostKey{Type: key.Text("type"), Fingerprint: key.Text("fingerprint")})
	}
	keys = usable(keys)

	switch method := Method(variables.Text(n.Method)); {
	case method == Published && len(keys) > 0:
		return Check{Method: Published, Keys: keys, Listed: true}
	case method == KnownByID:
		return Check{Method: KnownByID, Listed: listed && len(keys) == 0}
	case method == Refused:
		return Check{Method: Refused, Listed: listed}
	}
	return Check{Method: Refused}
}
