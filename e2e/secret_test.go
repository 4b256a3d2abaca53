//go:build e2e

package e2e

import (
	"bytes"
	"crypto/sha256"
	"encoding/base64"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"testing"

	"scw-inventory/internal/fakescw"
)

// addSecret serves /prod/db, the only secret of fr-par.
func (w *world) addSecret(payload string) {
	const secrets = "/secret-manager/v1beta1/regions/fr-par/secrets"
	id := w.NewID()
	w.AddDocument(secrets, fmt.Sprintf(
		`{"total_count": 1, "secrets": [{"id": %q, "name": "db", "path": "/prod", "project_id": %q}]}`,
		id,
		fakescw.Project,
	))
	w.AddDocument(secrets+"/"+id+"/versions/latest_enabled", `{"revision": 1, "status": "enabled"}`)
	w.AddDocument(secrets+"/"+id+"/versions/1/access", fmt.Sprintf(`{"data": %q}`, inBase64(payload)))
}

func inBase64(text string) string { return base64.StdEncoding.EncodeToString([]byte(text)) }

// It is not parallel: it reads each file of the collection, where other tests make and rename .pyc files.
func TestASecretReachesTheTaskAndNothingElse(t *testing.T) {
	const password = "hunter{{ 7 * 7 }}"
	const payload = `{"user":"app",  "password": "` + password + `"}` + "\r\n"

	w := newWorld(t, fakescw.NewAccount(1))
	w.AddInstance(fakescw.Machine{Name: "web", Public: []string{"127.0.0.2"}})
	w.addSecret(payload)
	w.env = append(w.env, "TMPDIR="+w.home, "ANSIBLE_LOG_PATH="+w.home+"/log")

	// Only the first task has no_log. Ansible itself would print the fact.
	playbook := w.write("play.yml", fmt.Sprintf(`- hosts: all
  gather_facts: false
  tasks:
    - set_fact: {whole: "{{ lookup('scw.day2.secret', '/prod/db') }}"}
      no_log: true
    - assert:
        that:
          - whole is string and whole | hash('sha256') == '%x'
          - lookup('scw.day2.secret', '/prod/db', key='password') | hash('sha256') == '%x'
    - debug: {msg: "{{ lookup('scw.day2.secret', '/prod/db', key='pass') }}"}`,
		sha256.Sum256([]byte(payload)), sha256.Sum256([]byte(password))))

	said := w.exits(2, "ansible-playbook", "-i", w.write("fleet.yml", asPlugin+"cache: true"), playbook, "-vvvv")
	says(t, said, "All assertions passed", "has no field")
	neverSays(t, said, "hunter", inBase64(payload))

	for _, root := range []string{w.home, collections} {
		w.must(filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
			if err != nil || !entry.Type().IsRegular() {
				return err
			}

			content, err := os.ReadFile(path)
			if bytes.Contains(content, []byte("hunter")) || bytes.Contains(content, []byte(inBase64(payload))) {
				t.Errorf("the value is in %s", path)
			}
			return err
		}))
	}
}
