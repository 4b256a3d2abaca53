package migrate

import (
	"cmp"
	"errors"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"gopkg.in/yaml.v3"

	"scw-inventory/internal/expr"
	"scw-inventory/internal/text"
)

var communityZones = map[string]string{
	"par1": "fr-par-1", "par2": "fr-par-2", "par3": "fr-par-3", "emea-fr-par1": "fr-par-1", "emea-fr-par2": "fr-par-2",
	"ams1": "nl-ams-1", "ams2": "nl-ams-2", "ams3": "nl-ams-3", "emea-nl-evs": "nl-ams-1",
	"waw1": "pl-waw-1", "waw2": "pl-waw-2", "waw3": "pl-waw-3", "emea-pl-waw1": "pl-waw-1",
}

// The variables that every host had, in our terms. One whose value is undefined is not set.
var communityVariables = [][2]string{
	{"arch", "scaleway_instance.arch"},
	{"commercial_type", "scaleway_instance.commercial_type"},
	{"id", "scaleway_id"},
	{"organization", "scaleway_organization_id"},
	{"state", "scaleway_state"},
	{"hostname", "scaleway_hostname"},
	{"tags", "scaleway_raw.tags"},
	{"public_ipv4", "scaleway_raw.public_ip.address"},
	{"public_ipv6", "scaleway_raw.ipv6.address"},
	{"private_ipv4", "[scaleway_raw.private_ip] | select | first"},
}

// The fields of the API's server object, which its expressions read as variables.
var serverFields = strings.Fields(`allowed_actions arch boot_type bootscript commercial_type creation_date dns
	dynamic_ip_required enable_ipv6 end_of_service extra_networks filesystems hostname id image ipv6 location mac_address
	maintenances modification_date name organization placement_group private_ip private_nics project protected public_ip
	public_ips routed_ip_enabled security_group state state_detail tags volumes zone`)

// community translates community.general.scaleway.
func community(t *translator) {
	t.set("secret_key", cmp.Or(t.take("oauth_token"), t.fromEnvironment("SCW_TOKEN", "SCW_API_KEY", "SCW_OAUTH_TOKEN")), "")
	t.set("profile", t.take("scw_profile"), "")
	t.set("products", words("instance"), "To widen: add elastic_metal and apple_silicon.")
	t.communityPlaces()
	t.set("private_networks", truth("false"), "To get private addresses and networks, remove this line; the key then needs to read IPAM and VPC.")
	t.set("include_raw", truth("true"), "The old expressions read the API's object.")

	tagGroups := "scaleway_tags"
	if tags := t.takeList("tags"); len(tags) > 0 {
		t.set("tags", sequence(tags...), "")
		tagGroups += " | select('in', " + listLiteral(values(tags)) + ") | list"
	}
	t.set("filters", sequence(scalar("scaleway_raw.location is mapping")), "A stopped Instance has no location and was not listed. To list it, remove this filter.")
	t.set("hostnames", t.communityHostnames(), "A machine that has none of these is left out, now with a warning. Add id to keep it.")
	t.setOldDefaults()
	t.set("sanitize_group_names", truth("false"), "Tags are group names as they are, but a character other than a letter, a digit, a space or _-=.: becomes _.")
	t.set("keyed_groups", sequence(bareGroups(tagGroups), bareGroups("scaleway_zone")), "No empty group is made for an alias such as par1.")
	t.set("compose", t.communityCompose(), "")
}

func (t *translator) communityPlaces() {
	asked := t.takeList("regions")
	if asked == nil {
		t.set("zones", words("fr-par-1", "fr-par-2", "nl-ams-1", "pl-waw-1"), "The old default. To list every zone, remove this line.")
		return
	}
	var zones []*yaml.Node
	for _, place := range asked {
		if zone, known := communityZones[strings.ToLower(place.Value)]; known {
			zones = append(zones, at(place, zone))
		} else {
			t.warn(place, "regions: "+text.Quote(place.Value)+" has no effect: "+t.plugin+" only knew names such as par1, and listed nothing for it")
		}
	}
	if len(zones) == 0 {
		t.set("exclude", mapping(scalar("names"), words("*")), "No entry of regions was known, so nothing was listed. Replace this with regions or zones.")
	}
	t.set("zones", sequence(zones...), "To list every zone, remove this key.")
}

func (t *translator) communityHostnames() *yaml.Node {
	sources := t.takeList("hostnames")
	if len(sources) == 0 {
		sources = []*yaml.Node{scalar("public_ipv4")}
	}
	for i, source := range sources {
		// These were not what their names say: public_ipv4 is an IPv6 address when that comes first.
		for _, variable := range communityVariables {
			if variable[0] == strings.ToLower(source.Value) && strings.Contains(variable[0], "_ip") {
				sources[i] = at(source, "{{ "+variable[1]+" }}")
			}
		}
	}
	return sequence(sources...)
}

func (t *translator) communityCompose() *yaml.Node {
	var own []*yaml.Node
	for _, p := range t.takeVariables() {
		source, problem := overRawObject(p.content)
		if problem != "" {
			t.warn(p.content, "variables."+text.Safe(p.key.Value)+" is not set: "+problem)
			continue
		}
		own = append(own, at(p.key, p.key.Value), at(p.content, source))
	}
	compose := mapping()
	for _, variable := range communityVariables {
		if !slices.ContainsFunc(pairs(mapping(own...)), func(p pair) bool { return p.key.Value == variable[0] }) {
			compose.Content = append(compose.Content, scalar(variable[0]), scalar(variable[1]))
		}
	}
	compose.Content = append(compose.Content, own...)
	return compose
}

func (t *translator) takeVariables() []pair {
	variables := t.take("variables")
	if variables != nil && variables.Kind != yaml.MappingNode {
		t.warn(variables, "variables has no effect: it must be `name: value` lines")
	}
	return pairs(variables)
}

// A string, or a name with what may stand before and after it to make it something other than a variable.
var token = regexp.MustCompile(`'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*"|((?:[.|]|\bis\b(?:\s+not\b)?)\s*)?\b([A-Za-z_]\w*)(\s*==?)?`)

// overRawObject rewrites an expression that reads the server's fields as variables.
func overRawObject(node *yaml.Node) (source, problem string) {
	if node.Kind != yaml.ScalarNode {
		return "", "it is not an expression"
	}
	if truth, isWord := text.BareBool(node.Value); isWord && node.Style == 0 {
		return strconv.FormatBool(truth), ""
	}
	parsed, err := expr.Parse(node.Value)
	if errors.Is(err, expr.ErrUnsupported) {
		return node.Value, "" // it may have worked, so it must be refused and not dropped
	} else if err != nil {
		return "", err.Error()
	}
	var fields []string
	for _, name := range parsed.Names() {
		if slices.Contains(serverFields, name.Name) {
			fields = append(fields, name.Name)
		} else if !name.Guarded {
			return "", "a server has no field " + text.Quote(name.Name) + `, so it never was; for the text itself, write "'` + name.Name + `'"`
		}
	}
	var rewritten strings.Builder
	end := 0
	for _, match := range token.FindAllStringSubmatchIndex(node.Value, -1) {
		isKeyword := match[6] >= 0 && !strings.HasSuffix(node.Value[:match[7]], "==")
		isVariable := match[4] >= 0 && match[2] < 0 && !isKeyword
		if isVariable && slices.Contains(fields, node.Value[match[4]:match[5]]) {
			rewritten.WriteString(node.Value[end:match[4]] + "scaleway_raw.")
			end = match[4]
		}
	}
	return rewritten.String() + node.Value[end:], ""
}
