//go:build feint

package day2

import (
	"cmp"
	"io"
	"net"
	"net/http"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"

	"scw-inventory/internal/catalog"
	"scw-inventory/internal/fakescw"
	"scw-inventory/internal/value"
)

// feintList is what the manual's list of modules reads.
const feintList = "../../tools/gendocs/feint.txt"

// TestExamplesOnFeint runs each module's example against feint, an emulator that others wrote, and writes the list
// of the modules that worked. It fails if the list has changed. With -v, it says why each other module did not work.
func TestExamplesOnFeint(t *testing.T) {
	program, err := exec.LookPath("feint")
	if err != nil {
		t.Fatalf("%v; build it from https://github.com/stephrobert/feint", err)
	}

	var worked strings.Builder
	tried := 0
	for _, module := range catalog.Modules() {
		t.Run(module.Name, func(t *testing.T) {
			shop := &feintShop{t: t, url: startFeint(t, program)}
			shop.stock()

			problem := shop.tryExample(module)
			tried++
			if problem != "" {
				t.Log(problem)
				return
			}
			worked.WriteString(module.Name + "\n")
		})
	}
	if tried != len(catalog.Modules()) {
		t.Fatal("not every module was tried, so the list is left as it is")
	}

	if earlier, _ := os.ReadFile(feintList); string(earlier) != worked.String() {
		if err := os.WriteFile(feintList, []byte(worked.String()), 0o644); err != nil {
			t.Fatal(err)
		}
		t.Errorf("%s has changed; read its diff, then run go generate ./docs", feintList)
	}
}

// startFeint serves an empty account on loopback, with no real machines behind it, and returns its URL.
func startFeint(t *testing.T, program string) string {
	free, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	address := free.Addr().String()
	_ = free.Close()

	feint := exec.CommandContext(t.Context(), program, "serve", "--addr", address, "--vm", "off")
	feint.Dir = t.TempDir()
	feint.Env = []string{"HOME=" + feint.Dir}
	if err := feint.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = feint.Wait() }) // the test's context has killed it

	for end := time.Now().Add(time.Minute); time.Now().Before(end); time.Sleep(20 * time.Millisecond) {
		if connection, err := net.Dial("tcp", address); err == nil {
			_ = connection.Close()
			return "http://" + address
		}
	}
	t.Fatal("feint did not start to listen on", address)
	return ""
}

// feintShop is an account on feint that has what the modules' examples name, as far as feint can make it.
type feintShop struct {
	t   *testing.T
	url string
	// standIns holds pairs: a text of the examples, and what feint has in its place.
	standIns []string
}

// tryExample returns why the example did not work, or "".
func (s *feintShop) tryExample(module catalog.Module) string {
	options := strings.NewReplacer(s.standIns...).Replace(exampleOptions(s.t, module))
	decoded, err := value.Decode([]byte(`{"zone": "` + zone + `", "retries": 0, ` + options + "}"))
	if err != nil {
		s.t.Fatal(err)
	}
	arguments := decoded.(value.Map)
	if module.Writes() {
		arguments.Set("wait_timeout", value.Int(5))
	}

	environment := map[string]string{"SCW_API_URL": s.url, "SCW_SECRET_KEY": fakescw.SecretKey}
	getenv := func(name string) string { return environment[name] }
	result, failed := runTask(s.t.Context(), module.Name, arguments, getenv, nil)
	if failed {
		return result.Text("msg")
	}

	// A run that found nothing to read or to change has shown little.
	if module.Writes() && !isTrue(result, "changed") {
		return "the example changed nothing"
	}
	for _, entry := range result {
		if encoded := value.JSON(entry.Value); !module.Writes() && (encoded == "[]" || encoded == "{}") {
			return entry.Key + " is empty"
		}
	}
	return ""
}

// send makes a call in which each $ of the body is the next of ids, and returns the reply.
func (s *feintShop) send(method, path, body string, ids ...string) value.Map {
	s.t.Helper()
	for _, id := range ids {
		body = strings.Replace(body, "$", `"`+id+`"`, 1)
	}

	request, err := http.NewRequestWithContext(s.t.Context(), method, s.url+path, strings.NewReader(body))
	if err != nil {
		s.t.Fatal(err)
	}
	request.Header.Set("Content-Type", "application/json")
	request.Header.Set("X-Auth-Token", fakescw.SecretKey)

	reply, err := http.DefaultClient.Do(request)
	if err != nil {
		s.t.Fatal(err)
	}
	defer reply.Body.Close()

	content, err := io.ReadAll(reply.Body)
	if err != nil || !isSuccess(reply.StatusCode) {
		s.t.Fatalf("%s %s: %s %s %v", method, path, reply.Status, content, err)
	}
	decoded, _ := value.Decode(content) // a 204 has no body
	object, _ := decoded.(value.Map)
	return object
}

// create returns the id of a new resource, in an envelope or not.
func (s *feintShop) create(path, body string, ids ...string) string {
	s.t.Helper()
	reply := s.send(http.MethodPost, path, body, ids...)
	for _, entry := range reply {
		enveloped, _ := entry.Value.(value.Map)
		if id := cmp.Or(reply.Text("id"), enveloped.Text("id")); id != "" {
			return id
		}
	}
	s.t.Fatalf("POST %s gave no id", path)
	return ""
}

func (s *feintShop) standIn(example, actual string) {
	s.standIns = append(s.standIns, `"`+example+`"`, `"`+actual+`"`)
}
