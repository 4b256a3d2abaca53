package scwapi

import (
	"cmp"
	"errors"
	"fmt"
	"net/url"
	"slices"
	"strings"

	"github.com/scaleway/scaleway-sdk-go/validation"

	"scw-inventory/internal/text"
)

// ProductionURL is where calls go when nothing says otherwise.
const ProductionURL = "https://api.scaleway.com"

// The variables that Scaleway's own tools read.
const (
	accessKeyVariable    = "SCW_ACCESS_KEY"
	secretKeyVariable    = "SCW_SECRET_KEY"
	urlVariable          = "SCW_API_URL"
	insecureVariable     = "SCW_INSECURE"
	userAgentVariable    = "SCW_USER_AGENT"
	organizationVariable = "SCW_DEFAULT_ORGANIZATION_ID"
	projectVariable      = "SCW_DEFAULT_PROJECT_ID"
	profileVariable      = "SCW_PROFILE"
	configPathVariable   = "SCW_CONFIG_PATH"
)

// secretKeyVariables may each hold the secret key. The first that is set counts.
var secretKeyVariables = []string{secretKeyVariable, "SCW_TOKEN", "SCALEWAY_TOKEN"}

// ChoosesKey tells whether a variable holds a secret key or names a profile.
func ChoosesKey(variable string) bool {
	return variable == profileVariable || slices.Contains(secretKeyVariables, variable)
}

// Settings is what the user wrote in an inventory config or in a module's options.
type Settings struct {
	Source         string // where they were written, for messages
	AccessKey      string
	SecretKey      Secret
	URL            string
	Insecure       *bool
	UserAgent      string
	OrganizationID string
	Profile        string
	ConfigFile     string
	// OneOfSeveral keeps a profile that has no key from taking the environment's, which is another account's.
	OneOfSeveral bool
}

// Credentials is all that is needed to call the API as one account.
type Credentials struct {
	Secret         Secret
	SecretSource   string
	SecretVariable string // the variable that held the secret key, if any did
	URL            string
	Insecure       bool
	UserAgent      string
	OrganizationID string
	ProjectID      string
	Profile        string // "" unless Settings named one
}

// SettingsError is a mistake in what the user asked for, found before any request.
type SettingsError struct{ error }

// BadSettings makes a SettingsError.
func BadSettings(format string, args ...any) error {
	return SettingsError{fmt.Errorf(format, args...)}
}

// layer is one place that may hold credentials.
type layer struct {
	accessKey, url, userAgent, organizationID, projectID string

	secret         Secret
	secretSource   string
	secretVariable string
	insecure       *bool

	profilesWithKey []string // of a config file, whichever profile was chosen
}

// Resolve is the one definition of precedence. Field by field: the settings, then the environment,
// then Scaleway's config file. A profile that the settings name is their word on who calls, so its
// keys and ids come before the environment's.
func Resolve(settings Settings, getenv func(string) string) (Credentials, error) {
	file, err := readProfile(settings, getenv)
	if err != nil {
		return Credentials{}, err
	}
	environment, err := readEnvironment(getenv)
	if err != nil {
		return Credentials{}, err
	}
	if settings.OneOfSeveral && !file.secret.IsSet() {
		name := text.Quote(settings.Profile)
		return Credentials{}, fmt.Errorf("profile %s has no secret_key in Scaleway's config file", name)
	}

	explicit := settings.layer()
	route := explicit.over(environment).over(file)
	identity := route
	if settings.Profile != "" {
		identity = explicit.over(file).over(environment)
	}

	credentials := Credentials{
		Secret:         identity.secret,
		SecretSource:   identity.secretSource,
		SecretVariable: identity.secretVariable,
		Profile:        settings.Profile,
		OrganizationID: strings.ToLower(identity.organizationID),
		ProjectID:      strings.ToLower(identity.projectID),
		URL:            strings.TrimRight(cmp.Or(route.url, ProductionURL), "/"),
		Insecure:       route.insecure != nil && *route.insecure,
		UserAgent:      route.userAgent,
	}

	err = credentials.check(identity.accessKey)
	if errors.Is(err, ErrNoSecret) {
		err = fmt.Errorf("%w: %s", err, howToGiveKey(file.profilesWithKey))
	}
	return credentials, err
}

func howToGiveKey(profiles []string) string {
	if len(profiles) == 0 {
		return "set " + secretKeyVariable + ", or run `scw init` to write ~/.config/scw/config.yaml " +
			"(keys are made under IAM > API keys in the console)"
	}
	return "pick a profile of Scaleway's config file, with profile or " + profileVariable +
		"; these have a key: " + text.Safe(strings.Join(profiles, ", "))
}

func (s Settings) layer() layer {
	return layer{
		accessKey:      s.AccessKey,
		secret:         s.SecretKey,
		secretSource:   "secret_key in " + s.Source,
		url:            s.URL,
		insecure:       s.Insecure,
		userAgent:      s.UserAgent,
		organizationID: s.OrganizationID,
	}
}

// over fills what a layer lacks from a lower one.
func (l layer) over(lower layer) layer {
	if !l.secret.IsSet() {
		l.secret = lower.secret
		l.secretSource = lower.secretSource
		l.secretVariable = lower.secretVariable
	}

	l.accessKey = cmp.Or(l.accessKey, lower.accessKey)
	l.url = cmp.Or(l.url, lower.url)
	l.insecure = cmp.Or(l.insecure, lower.insecure)
	l.userAgent = cmp.Or(l.userAgent, lower.userAgent)
	l.organizationID = cmp.Or(l.organizationID, lower.organizationID)
	l.projectID = cmp.Or(l.projectID, lower.projectID)
	l.profilesWithKey = slices.Concat(l.profilesWithKey, lower.profilesWithKey)
	return l
}

func readEnvironment(getenv func(string) string) (layer, error) {
	get := func(name string) string { return strings.TrimSpace(getenv(name)) }

	environment := layer{
		accessKey:      get(accessKeyVariable),
		url:            get(urlVariable),
		userAgent:      get(userAgentVariable),
		organizationID: cmp.Or(get(organizationVariable), get("SCW_ORGANIZATION"), get("SCALEWAY_ORGANIZATION")),
		projectID:      get(projectVariable),
	}
	for _, name := range secretKeyVariables {
		variable := layer{secret: NewSecret(get(name)), secretSource: "the variable " + name, secretVariable: name}
		environment = environment.over(variable)
	}

	if flag := get(insecureVariable); flag != "" {
		insecure, isBool := text.Bool(flag)
		if !isBool {
			return layer{}, BadSettings("%s must be true or false", insecureVariable)
		}
		environment.insecure = &insecure
	}
	return environment, nil
}

// check never shows a value that it rejects: it may be a secret in the wrong place.
func (c Credentials) check(accessKey string) error {
	address, err := url.Parse(c.URL)
	if err != nil || !isPlainHTTP(address) {
		return BadSettings("the API URL (api_url or %s) must look like %s", urlVariable, ProductionURL)
	}
	if text.Safe(c.UserAgent) != c.UserAgent {
		return BadSettings("the user agent (user_agent or %s) must be one line of text", userAgentVariable)
	}
	if !c.Secret.IsSet() {
		return ErrNoSecret
	}

	secret := c.Secret.reveal()
	switch {
	case text.Safe(secret) != secret:
		return fmt.Errorf("the secret key from %s holds a line break or another control character; paste it again",
			c.SecretSource)
	case !isProduction(address):
		return nil
	case validation.IsAccessKey(secret):
		return fmt.Errorf("%s holds an access key (SCW...); it needs the secret key, which is a UUID", c.SecretSource)
	case !validation.IsSecretKey(secret):
		return fmt.Errorf("the secret key from %s is not a UUID; copy it again, without quotes", c.SecretSource)
	case accessKey != "" && !validation.IsAccessKey(accessKey) && !validation.IsAccessKeyWithProjectID(accessKey):
		return fmt.Errorf("the access key (access_key or %s) must be SCW and 17 capitals or digits", accessKeyVariable)
	}
	return nil
}

func isPlainHTTP(address *url.URL) bool {
	hasExtras := address.User != nil || address.RawQuery != "" || address.Fragment != ""
	return address.Host != "" && !hasExtras && (address.Scheme == "http" || address.Scheme == "https")
}

// ErrNoSecret means that no place holds a secret key.
var ErrNoSecret = errors.New("no Scaleway secret key was found")

func isProduction(address *url.URL) bool {
	return strings.EqualFold("https://"+address.Hostname(), ProductionURL)
}
