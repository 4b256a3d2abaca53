package day2

import (
	"cmp"
	"encoding/json"
	"net/http"
	"strconv"
	"strings"
	"testing"

	"scw-inventory/internal/fakescw"
)

// secretManager adds Secret Manager to the two accounts. The key "narrow" is staging's, and may only read values.
type secretManager struct {
	*twoAccounts
	secrets []*storedSecret

	reads       int            // of values, served or not
	accessFault *fakescw.Reply // answers the first read of a value; may be nil
	hidesList   bool           // "narrow" gets an empty listing, and no 403
}

type storedSecret struct {
	id, path, name, project string
	versions                []string // oldest first; "-" is disabled
	policyOnce, versionOnce bool
}

func newSecretManager(t *testing.T) *secretManager {
	m := &secretManager{twoAccounts: newTwoAccounts(t)}
	m.environment["SCW_SECRET_KEY"] = "staging"
	m.fault = m.answer
	return m
}

// add stores a secret, by default in / of staging's project. A test's options can name its id as $NAME.
func (m *secretManager) add(s storedSecret) {
	s.id, s.path, s.project = m.NewID(), cmp.Or(s.path, "/"), cmp.Or(s.project, stagingProject)
	m.secrets = append(m.secrets, &s)
	m.ids[fakescw.Kind(s.name)] = s.id
}

func (m *secretManager) answer(request fakescw.Request) *fakescw.Reply {
	rest, isOurs := strings.CutPrefix(request.Path, "/secret-manager/v1beta1/regions/fr-par/")
	if !isOurs {
		return nil
	}

	rest, readsValue := strings.CutSuffix(rest, "/access")
	if readsValue {
		m.reads++
	}
	isNarrow := keyOf(request) == "narrow"
	switch {
	case readsValue && m.reads == 1 && m.accessFault != nil:
		return m.accessFault
	case rest == "secrets" && isNarrow && m.hidesList:
		return replyWith(fakescw.Object{"secrets": []string{}, "total_count": 0})
	case isNarrow && !readsValue, keyOf(request) == "reader" && readsValue:
		return fakescw.Denied()
	case rest == "secrets":
		return m.list(request)
	}

	address, revision, hasRevision := strings.Cut(rest, "/versions/")
	query := request.Query
	for _, s := range m.visibleTo(request) {
		isAtPath := s.path == query.Get("secret_path") && s.name == query.Get("secret_name")
		switch {
		case address != "secrets/"+s.id && (!isAtPath || s.project != query.Get("project_id")):
		case hasRevision:
			return s.version(revision, readsValue)
		default:
			return replyWith(s.describe())
		}
	}
	return secretNotFound()
}

func (m *secretManager) visibleTo(request fakescw.Request) (visible []*storedSecret) {
	for _, s := range m.secrets {
		if (s.project == prodProject) == (keyOf(request) == "prod") {
			visible = append(visible, s)
		}
	}
	return visible
}

func (m *secretManager) list(request fakescw.Request) *fakescw.Reply {
	passes := func(filter, field string) bool { return cmp.Or(request.Query.Get(filter), field) == field }

	listed := []fakescw.Object{}
	for _, s := range m.visibleTo(request) {
		if passes("path", s.path) && passes("project_id", s.project) &&
			strings.Contains(s.name, request.Query.Get("name")) {
			listed = append(listed, s.describe())
		}
	}
	return replyWith(fakescw.Object{"secrets": listed, "total_count": len(listed)})
}

func (s *storedSecret) describe() fakescw.Object {
	described := fakescw.Object{
		"id":               s.id,
		"name":             s.name,
		"path":             s.path,
		"project_id":       s.project,
		"ephemeral_policy": nil,
	}
	if s.policyOnce {
		described["ephemeral_policy"] = fakescw.Object{"expires_once_accessed": true}
	}
	return described
}

func (s *storedSecret) version(revision string, readsValue bool) *fakescw.Reply {
	number, _ := strconv.Atoi(revision)
	for i, content := range s.versions {
		if revision == "latest" || (revision == "latest_enabled" && content != "-") {
			number = i + 1
		}
	}
	if number < 1 || number > len(s.versions) {
		return secretNotFound()
	}

	content := s.versions[number-1]
	switch {
	case !readsValue:
		return replyWith(fakescw.Object{
			"revision": number, "status": map[bool]string{true: "disabled", false: "enabled"}[content == "-"],
			"ephemeral_properties": fakescw.Object{"expires_once_accessed": s.versionOnce},
		})
	case content == "-":
		return secretNotFound()
	case s.policyOnce || s.versionOnce:
		s.versions[number-1] = "-"
	}
	return replyWith(fakescw.Object{"secret_id": s.id, "revision": number, "data": []byte(content), "data_crc32": nil})
}

func replyWith(body fakescw.Object) *fakescw.Reply {
	encoded, _ := json.Marshal(body) // the tests' own maps always encode
	return &fakescw.Reply{Status: http.StatusOK, Body: string(encoded)}
}

func secretNotFound() *fakescw.Reply {
	return fakescw.Refusal(http.StatusNotFound, "not_found", "resource is not found")
}
