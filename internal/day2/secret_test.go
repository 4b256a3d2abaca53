package day2

import (
	"net/http"
	"strings"
	"testing"
	"testing/synctest"

	"scw-inventory/internal/fakescw"
	"scw-inventory/internal/value"
)

const (
	inStaging = `, "project_id": "` + stagingProject + `"`
	narrowKey = `, "secret_key": "narrow"`
	consuming = `, "consume": true`
)

// secretCase is a lookup on localhost, among the secrets of newSecrets.
type secretCase struct {
	name, options string
	arrange       func(*secretManager)

	want  string // the value
	fails []string
	reads int // of values
}

func newSecrets(t *testing.T) *secretManager {
	m := newSecretManager(t)
	m.add(storedSecret{path: "/prod", name: "db-old", versions: []string{"hunter-old"}})
	m.add(storedSecret{path: "/prod/eu", name: "db", versions: []string{"hunter-eu"}})
	m.add(storedSecret{path: "/prod", name: "db", versions: []string{"hunter-1", "hunter-2", "-"}})
	m.add(storedSecret{name: "login", versions: []string{`{"user": "app", "password": "hunter-3"}`}})
	m.add(storedSecret{name: "ticket", versions: []string{"hunter-4", "hunter-5"}, policyOnce: true})
	m.add(storedSecret{name: "voucher", versions: []string{"hunter-6"}, versionOnce: true})
	return m
}

func (c secretCase) check(t *testing.T) {
	m := newSecrets(t)
	if c.arrange != nil {
		c.arrange(m)
	}

	result := m.run(secretLookupName, c.options)
	if result.Text("value") != c.want || isTrue(result, "failed") != (c.fails != nil) || m.reads != c.reads {
		t.Errorf("after %d reads, the result is %s", m.reads, value.JSON(result))
	}
	wantPhrases(t, result.Text("msg"), c.fails...)
	if said := value.JSON(without(result, "value")); strings.Contains(said, "hunter") {
		t.Errorf("a value is in %s", said)
	}
}

func checkSecretCases(t *testing.T, cases []secretCase) {
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) { synctest.Test(t, c.check) })
	}
}

func TestASecretIsFoundByIDOrByExactPathAndName(t *testing.T) {
	addTwin := func(m *secretManager) {
		m.add(storedSecret{path: "/prod", name: "db", project: sharedProject, versions: []string{"hunter-twin"}})
	}
	checkSecretCases(t, []secretCase{
		{name: "a path and a name", options: `"term": "/prod/db"`, want: "hunter-2", reads: 1},
		{name: "no first slash", options: `"term": "prod/eu/db"`, want: "hunter-eu", reads: 1},
		{name: "an id", options: `"term": "$db"`, want: "hunter-2", reads: 1},
		{name: "one field", options: `"term": "login", "key": "password"`, want: "hunter-3", reads: 1},
		{name: "a missing field", options: `"term": "login", "key": "pw"`, fails: []string{`"password", "user"`}, reads: 1},
		{name: "a bare name is in /", options: `"term": "db"`, fails: []string{`"/db"`, `did you mean "/prod/db"`}},
		{name: "a folder", options: `"term": "/prod/"`, fails: []string{"path and name"}},
		{name: "an unknown id", options: `"term": "` + prodProject + `"`, fails: []string{"404", "check the region"}},
		{
			name: "never the first of two", options: `"term": "/prod/db"`, arrange: addTwin,
			fails: []string{stagingProject, sharedProject, "give project_id"},
		},
		{
			name:    "project_id picks one",
			options: `"term": "/prod/db"` + inStaging,
			arrange: addTwin,
			want:    "hunter-2",
			reads:   1,
		},
		{
			name: "near misses in a project", options: `"term": "/prod/bd"` + inStaging,
			fails: []string{`did you mean "/prod/db"`}, reads: 1,
		},
		{name: "an unknown keyword", options: `"term": "login", "revison": 1`, fails: []string{`did you mean "revision"`}},
	})
}

func TestAnIDOfASecretMayBringItsRegion(t *testing.T) {
	m := newSecrets(t)
	term := strings.ToUpper("fr-par/" + m.ids["db"])

	if result := m.runWithoutZone(secretLookupName, `"term": "`+term+`"`); result.Text("value") != "hunter-2" {
		t.Error(value.JSON(result))
	}
}

func TestTheRevisionOfASecret(t *testing.T) {
	checkSecretCases(t, []secretCase{
		{name: "a number", options: `"term": "/prod/db", "revision": 1`, want: "hunter-1", reads: 1},
		{name: "latest is disabled", options: `"term": "/prod/db", "revision": "Latest"`, fails: []string{"3", "disabled"}},
		{name: "too high", options: `"term": "/prod/db", "revision": "9"`, fails: []string{"revision 9", "404"}, reads: 1},
		{name: "no revision", options: `"term": "/prod/db", "revision": "../1"`, fails: []string{"a number from 1"}},
	})
}

func TestAKeyThatMayReadSecretsButNotListThem(t *testing.T) {
	hideList := func(m *secretManager) { m.hidesList = true }
	checkSecretCases(t, []secretCase{
		{name: "an id", options: `"term": "$db"` + narrowKey, want: "hunter-2", reads: 1},
		{name: "project_id", options: `"term": "/prod/db"` + narrowKey + inStaging, want: "hunter-2", reads: 1},
		{
			name: "an empty listing", options: `"term": "/prod/db"` + narrowKey + inStaging, arrange: hideList,
			want: "hunter-2", reads: 1,
		},
		{name: "neither", options: `"term": "/prod/db"` + narrowKey, fails: []string{"ReadOnly", "id or project_id"}},
		{
			name: "the other way round", options: `"term": "/prod/db", "secret_key": "reader"`,
			fails: []string{"SecretManagerSecretAccess", "secret_key in the task"}, reads: 1,
		},
	})
}

func TestASecretThatExpiresWhenReadNeedsConsume(t *testing.T) {
	checkSecretCases(t, []secretCase{
		{name: "by its policy", options: `"term": "ticket"`, fails: []string{"consume"}},
		{name: "by its policy, given its id", options: `"term": "$ticket"`, fails: []string{"consume"}},
		{name: "by its version", options: `"term": "voucher"`, fails: []string{"consume"}},
		{name: "with consume", options: `"term": "ticket"` + consuming, want: "hunter-5", reads: 1},
		{
			name:    "under --check",
			options: `"term": "ticket", "_ansible_check_mode": true` + consuming,
			fails:   []string{"--check"},
		},
		{
			name: "in the demo", options: `"term": "ticket"` + consuming, fails: []string{demoVariable},
			arrange: func(m *secretManager) { m.environment[demoVariable] = "1" },
		},
		{
			name: "a second use gets no older value", options: `"term": "ticket"` + consuming,
			arrange: func(m *secretManager) { m.run(secretLookupName, `"term": "ticket"`+consuming) },
			fails:   []string{"used up"}, reads: 2,
		},
		{
			name: "a failure after the read says so", options: `"term": "ticket", "key": "k"` + consuming,
			fails: []string{"may have expired", "not a JSON object"}, reads: 1,
		},
	})
}

func TestAVersionThatIsAddedAfterTheCheckIsNotRead(t *testing.T) {
	addLate := func(m *secretManager) {
		m.fault = func(request fakescw.Request) *fakescw.Reply {
			if strings.HasSuffix(request.Path, "/access") {
				m.secrets[0].versions = append(m.secrets[0].versions, "hunter-unchecked")
			}
			return m.answer(request)
		}
	}
	secretCase{options: `"term": "/prod/db-old"`, arrange: addLate, want: "hunter-old", reads: 1}.check(t)
}

func TestAReadThatMayUseUpASecretIsNotRepeated(t *testing.T) {
	failWith := func(status int, body string) func(*secretManager) {
		return func(m *secretManager) { m.accessFault = &fakescw.Reply{Status: status, Body: body} }
	}
	outage, limit := failWith(http.StatusServiceUnavailable, ""), failWith(http.StatusTooManyRequests, "")
	notAgain := []string{"not sent again"}

	checkSecretCases(t, []secretCase{
		{name: "consume, after a 503", options: `"term": "ticket"` + consuming, arrange: outage, fails: notAgain, reads: 1},
		{
			name:    "consume, after a 429",
			options: `"term": "ticket"` + consuming,
			arrange: limit,
			fails:   []string{"429"},
			reads:   1,
		},
		{
			name: "consume, after a reply cut short", options: `"term": "ticket"` + consuming,
			arrange: failWith(http.StatusOK, `{"data": "hunter`), fails: notAgain, reads: 1,
		},
		{
			name:    "an unseen policy, after a 503",
			options: `"term": "$db"` + narrowKey,
			arrange: outage,
			fails:   notAgain,
			reads:   1,
		},
		{
			name:    "an unseen policy, after a 429",
			options: `"term": "$db"` + narrowKey,
			arrange: limit,
			want:    "hunter-2",
			reads:   2,
		},
		{name: "a secret that lasts", options: `"term": "$db"`, arrange: outage, want: "hunter-2", reads: 2},
		{
			name:    "no data",
			options: `"term": "$db"`,
			arrange: failWith(http.StatusOK, `{}`),
			fails:   []string{"no data"},
			reads:   1,
		},
		{
			name:    "data that is not base64",
			options: `"term": "$db"`,
			arrange: failWith(http.StatusOK, `{"data": "hunter!"}`),
			fails:   []string{"expected shape"},
			reads:   1,
		},
	})
}

func TestASecretIsReadInTheHostsAccount(t *testing.T) {
	for name, c := range map[string]struct {
		term, ambient, profile string
		want, says             string
	}{
		"the host's profile": {"ticket", "prod", "staging", "hunter-5", ""},
		"another account":    {"ticket", "prod", "", "", "profile, secret_key or project_id"},
		"a shared project":   {"shared", "staging", "", "hunter-shared", "is in project " + sharedProject},
	} {
		t.Run(name, func(t *testing.T) {
			m := newSecrets(t)
			m.add(storedSecret{name: "ticket", project: prodProject, versions: []string{"hunter-prod"}, policyOnce: true})
			m.add(storedSecret{name: "shared", project: sharedProject, versions: []string{"hunter-shared"}, policyOnce: true})
			m.environment["SCW_SECRET_KEY"] = c.ambient

			options := `"term": "` + c.term + `", ` + m.playOn(m.host("staging", c.profile), nil) + consuming
			result := m.runWithoutZone(secretLookupName, options)
			if result.Text("value") != c.want || m.reads != min(len(c.want), 1) {
				t.Errorf("after %d reads, the result is %s", m.reads, value.JSON(result))
			}
			wantPhrases(t, value.JSON(result), c.says)
		})
	}
}

func TestWhatTheLookupMakesOfAValue(t *testing.T) {
	for name, c := range map[string]struct{ payload, field, encoding, want, fails string }{
		"byte for byte":           {payload: " {\"b\":1,  \"a\": 2}\r\n\x00", want: " {\"b\":1,  \"a\": 2}\r\n\x00"},
		"not UTF-8":               {payload: "hunter\xff", fails: "base64"},
		"base64":                  {payload: "\xff\x00", encoding: "base64", want: "/wA="},
		"a text field":            {payload: `{"k": "a\n\u00e9"}`, field: "k", want: "a\né"},
		"a number keeps its form": {payload: `{"k": 1.10 }`, field: "k", want: "1.10"},
		"a field in base64":       {payload: `{"k": "a"}`, field: "k", encoding: "base64", want: "YQ=="},
		"a BOM and CRLF":          {payload: "\ufeff{\r\n\"k\": \"a\"}\r\n", field: "k", want: "a"},
		"a null field":            {payload: `{"k": null}`, field: "k", fails: "null"},
		"a field twice":           {payload: `{"k": "hunter", "k": "b"}`, field: "k", fails: "each field once"},
		"not an object":           {payload: `hunter`, field: "k", fails: "not a JSON object"},
		"no fields":               {payload: `{}`, field: "k", fails: "has none"},
	} {
		t.Run(name, func(t *testing.T) {
			got, err := secretAnswer([]byte(c.payload), c.field, c.encoding)
			if got != c.want || (err != nil) != (c.fails != "") {
				t.Fatalf("got %q, %v", got, err)
			}
			if err != nil && (!strings.Contains(err.Error(), c.fails) || strings.Contains(err.Error(), "hunter")) {
				t.Error(err)
			}
		})
	}
}
