package migrate

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"gopkg.in/yaml.v3"

	"scw-inventory/internal/expr"
	"scw-inventory/internal/text"
)

// serverFields are the fields of the API's server object, which community.general's expressions read as variables.
var serverFields = strings.Fields(`allowed_actions arch boot_type bootscript commercial_type creation_date dns
	dynamic_ip_required enable_ipv6 end_of_service extra_networks filesystems hostname id image ipv6 location
	mac_address maintenances modification_date name organization placement_group private_ip private_nics project
	protected public_ip public_ips routed_ip_enabled security_group state state_detail tags volumes zone`)

// rewriteForRawObject makes an expression read the server's fields from scaleway_raw.
// It fails for an expression that never gave a value in the old plugin.
func rewriteForRawObject(node *yaml.Node) (string, error) {
	if node.Kind != yaml.ScalarNode {
		return "", errors.New("it is not an expression")
	}
	if truth, isBoolean := text.BareBool(node.Value); isBoolean && node.Style == 0 {
		return strconv.FormatBool(truth), nil
	}

	parsed, err := expr.Parse(node.Value)
	if errors.Is(err, expr.ErrUnsupported) {
		return node.Value, nil // it may have worked, so the config must refuse it, and not drop it
	}
	if err != nil {
		return "", err
	}

	var fields []string
	for _, name := range parsed.Names() {
		if slices.Contains(serverFields, name.Name) {
			fields = append(fields, name.Name)
		} else if !name.Guarded {
			return "", fmt.Errorf(`a server has no field %s; for the text itself, write "'%s'"`,
				text.Quote(name.Name), name.Name)
		}
	}
	return prefixVariables(node.Value, fields, "scaleway_raw."), nil
}

// stringOrName matches a string literal, or a name with what would make it something other than a variable:
// a dot, a pipe or `is` before it, or one = after it.
var stringOrName = text.Pattern(`'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*"|` +
	`((?:[.|]|\bis\b(?:\s+not\b)?)\s*)?\b([A-Za-z_]\w*)(\s*==?)?`)

func prefixVariables(expression string, variables []string, prefix string) string {
	return stringOrName().ReplaceAllStringFunc(expression, func(token string) string {
		match := stringOrName().FindStringSubmatch(token)
		before, name, after := match[1], match[2], match[3]

		isKeywordArgument := strings.TrimSpace(after) == "="
		if before != "" || isKeywordArgument || !slices.Contains(variables, name) {
			return token
		}
		return prefix + token
	})
}
