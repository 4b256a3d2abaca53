package day2

import (
	"cmp"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"path"
	"regexp"
	"strconv"
	"strings"

	"scw-inventory/internal/catalog"
	"scw-inventory/internal/resolve"
	"scw-inventory/internal/scwapi"
	"scw-inventory/internal/text"
	"scw-inventory/internal/value"
)

// secretLookupName is what the lookup plugin passes in place of a module's name. Its arguments are "term",
// and the keywords that the user gave.
const secretLookupName = "secret"

var (
	secretID      = regexp.MustCompile(`(?i)^([a-z]{2}-[a-z]{3}/)?[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$`)
	validRevision = regexp.MustCompile(`^([1-9]\d*|latest|latest_enabled)$`)
)

var errNoSecretTerm = errors.New("give the secret as a term: its id, or its path and name, as in '/prod/db'")

// secretModule returns a module that reads one secret, and the arguments for it.
func secretModule(arguments value.Map) (catalog.Module, value.Map, error) {
	idOption, nameOption := catalog.Secret.IDOption(), catalog.Secret.NameOption()
	term := arguments.Text("term")
	if has(arguments, idOption) || has(arguments, nameOption) || term == "" || strings.HasSuffix(term, "/") {
		return catalog.Module{}, nil, errNoSecretTerm
	}

	arguments = without(arguments, "term")
	if secretID.MatchString(term) {
		arguments.Set(idOption, value.String(term))
	} else {
		arguments.Set(nameOption, value.String("/"+strings.TrimPrefix(term, "/")))
	}
	return catalog.SecretLookup(), arguments, nil
}

// secret is what the API says of a secret, which is never its value.
type secret struct {
	ID        string `json:"id"`
	Name      string `json:"name"`
	Path      string `json:"path"`
	ProjectID string `json:"project_id"`
	Policy    expiry `json:"ephemeral_policy"`
}

func (s secret) Key() string { return s.ID }

type secretVersion struct {
	Revision   int    `json:"revision"`
	Status     string `json:"status"`
	Properties expiry `json:"ephemeral_properties"`
}

type expiry struct {
	OnceAccessed bool `json:"expires_once_accessed"`
}

// secretRead is one use of the lookup. A read of the value may destroy it, so all else is settled first.
type secretRead struct {
	*task
	id       string // "" if the key cannot list the secret
	fullName string // the path and the name; "" if the term is an id
	revision string
	consumes bool

	isKnownToLast bool // the API has said that a read does not make the version expire
}

func lookUpSecret(t *task) error {
	s := &secretRead{
		task:     t,
		id:       t.given.Text(catalog.Secret.IDOption()),
		fullName: t.nameOf(catalog.Secret),
		consumes: isTrue(t.given, "consume"),
	}
	if s.consumes && t.checkMode {
		return fmt.Errorf("%s is not read under --check, since consume may destroy it; "+
			"give the task `when: not ansible_check_mode`", s)
	}
	if err := s.takeRevision(); err != nil {
		return err
	}

	found, err := s.findSecret()
	if err != nil {
		return err
	}
	if err := t.commitToKey(); err != nil {
		return err
	}
	if !s.consumes {
		if err := s.checkThatItLasts(found); err != nil {
			return err
		}
	}

	payload, err := s.access()
	if err != nil {
		return err
	}
	answer, err := secretAnswer(payload, t.given.Text("key"), t.given.Text("encoding"))
	switch {
	case err != nil && s.consumes:
		return fmt.Errorf("%s was read, and may have expired; it %w", s, err)
	case err != nil:
		return fmt.Errorf("%s %w", s, err)
	}

	t.returned.Set("value", value.String(answer))
	return nil
}

func (s *secretRead) String() string { return "secret " + text.Quote(cmp.Or(s.fullName, s.id)) }

func (s *secretRead) takeRevision() error {
	// Once a version is spent, latest_enabled is an older one, and a second use must fail instead.
	usual := "latest_enabled"
	if s.consumes {
		usual = "latest"
	}

	s.revision = cmp.Or(strings.ToLower(strings.TrimSpace(s.given.Text("revision"))), usual)
	if !validRevision.MatchString(s.revision) {
		return errors.New("revision must be a number from 1, latest or latest_enabled, not " + text.Quote(s.revision))
	}
	return nil
}

// findSecret returns an empty secret if the key may not see it, but may still be able to read its value.
func (s *secretRead) findSecret() (secret, error) {
	if s.id != "" {
		var found secret
		err := s.client.Do(s.ctx, catalog.Secret.Get(s.region, "", s.id), &found)
		if scwapi.StatusOf(err) == http.StatusForbidden {
			return secret{}, nil
		}
		return found, s.target(catalog.Secret, s.region, s.id).explain("", err)
	}

	found, err := s.searchByName(false)
	mayNotList := scwapi.LacksPermission(err)
	switch {
	case err == nil:
		s.id = found.ID
		s.search.note(s.String(), found.ProjectID)
		return found, nil
	case s.has("project_id") && (mayNotList || isUnknownName(err)):
		return secret{}, nil // a key that may not list can get either answer
	case mayNotList:
		err = withPermissionHint(catalog.Secret.ReadPermission(), err)
		return secret{}, fmt.Errorf("%w, or give the secret's id or project_id", err)
	case isUnknownName(err):
		return secret{}, s.withNearMisses(err)
	}
	return secret{}, err
}

func isUnknownName(err error) bool {
	name, isAboutName := errors.AsType[*resolve.NameError](err)
	return isAboutName && len(name.Namesakes) == 0
}

// searchByName returns the one secret that has the path and the name. With listsAll, it looks in every folder.
func (s *secretRead) searchByName(listsAll bool) (secret, error) {
	listing := s.scoped(catalog.Secret.Listing(s.region, "")).With("scheduled_for_deletion", "false")
	if !listsAll {
		folder, name := s.folderAndName()
		listing = listing.With("path", folder).With("name", name)
	}
	listed, err := scwapi.List[secret](s.ctx, s.client, listing, nil)
	if err != nil {
		return secret{}, err
	}

	where := &resolve.Search{Listing: listing}
	byID := map[string]secret{}
	var matches []resolve.Match
	for _, item := range listed {
		byID[item.ID] = item
		fullName := strings.TrimSuffix(item.Path, "/") + "/" + item.Name
		matches = append(matches, resolve.Match{ID: item.ID, Name: fullName, ProjectID: item.ProjectID, Search: where})
	}

	match, err := resolve.Only("secret in "+s.region, s.fullName, matches)
	return byID[match.ID], err
}

// withNearMisses looks for near misses in the other folders too, if the key may list them.
func (s *secretRead) withNearMisses(notFound error) error {
	if _, err := s.searchByName(true); isUnknownName(err) {
		return err
	}
	return notFound
}

func (s *secretRead) folderAndName() (folder, name string) {
	folder, name = path.Split(s.fullName)
	return cmp.Or(strings.TrimSuffix(folder, "/"), "/"), name
}

// checkThatItLasts refuses a secret that is known to expire when read. Its policy says so, or the version itself.
func (s *secretRead) checkThatItLasts(found secret) error {
	expires := fmt.Errorf("%s expires when it is read; to use it up, give consume=true, in a task that runs once", s)
	if found.Policy.OnceAccessed {
		return expires
	}
	if s.id == "" {
		return nil
	}

	var version secretVersion
	err := s.client.Do(s.ctx, catalog.SecretVersion.Get(s.region, s.id, s.revision), &version)
	switch {
	case isDenied(err) || isNotFound(err):
		return nil // the read of the value says what is wrong
	case err != nil:
		return err
	case version.Properties.OnceAccessed:
		return expires
	case version.Status == "disabled":
		return fmt.Errorf("revision %d of %s is disabled; enable it, or give another revision", version.Revision, s)
	}

	// A version that is added from now on has not been checked.
	s.revision = strconv.Itoa(version.Revision)
	s.isKnownToLast = true
	return nil
}

// access reads the value.
func (s *secretRead) access() ([]byte, error) {
	request := catalog.SecretValue.Get(s.region, s.id, s.revision)
	if s.id == "" {
		folder, name := s.folderAndName()
		request = catalog.SecretValueByPath.Get(s.region, "", s.revision)
		request.Query = url.Values{
			"project_id": {s.given.Text("project_id")}, "secret_path": {folder}, "secret_name": {name},
		}
	}
	request.Operation = "read revision " + s.revision + " of " + s.String()

	switch {
	case s.consumes:
		request.Repeat = scwapi.RepeatNever
	case !s.isKnownToLast:
		request.Repeat = scwapi.RepeatIfNotServed
	}

	var reply struct {
		Data *[]byte `json:"data"`
	}
	if err := s.client.Do(s.ctx, request, &reply); err != nil {
		return nil, s.explainAccess(err)
	}
	if reply.Data == nil {
		return nil, fmt.Errorf("cannot %s: the reply holds no data", request.Operation)
	}
	return *reply.Data, nil
}

func (s *secretRead) explainAccess(err error) error {
	call, isCall := errors.AsType[*scwapi.Error](err)
	switch {
	case !isCall:
	case call.Status == http.StatusNotFound && s.id == "":
		call.Advice = "check the region, the project, the path and the revision"
		if _, listErr := s.searchByName(true); isUnknownName(listErr) {
			call.Advice += "; " + listErr.Error()
		}
	case call.Status == http.StatusNotFound:
		call.Advice = "check that the revision exists, is enabled and has not been used up"
	case !s.isKnownToLast && (isSuccess(call.Status) || mayHaveBeenCarriedOut(call.Status)):
		call.Advice = "a read can use up a secret, and this one may have been served, so it was not sent again"
	}
	return withPermissionHint(catalog.SecretAccessPermission, err)
}
