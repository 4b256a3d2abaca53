package scwapi

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"scw-inventory/internal/fakescw"
)

var servers = Listing{
	Operation: "list servers", Place: "fr-par-1", Path: "/instance/v1/zones/fr-par-1/servers", Key: "servers",
	Dialect: Dialect{Size: "per_page", Order: "order", OldestFirst: "creation_date_asc"},
}

type server struct {
	ID string `json:"id"`
}

func (s server) Key() string { return s.ID }

func clientOf(t testing.TB, api *fakescw.Server, change ...func(*Credentials, *Options)) *Client {
	credentials := Credentials{Secret: NewSecret(fakescw.SecretKey), SecretSource: "the test", URL: "http://fake.invalid"}
	options := Options{
		Program:     "test/1",
		CallTimeout: DefaultCallTimeout,
		Retries:     DefaultRetries,
		Limiter:     NewLimiter(DefaultConcurrency),
		Transport:   api,
	}
	for _, change := range change {
		change(&credentials, &options)
	}
	client, err := New(credentials, options)
	if err != nil {
		t.Fatal(err)
	}
	return client
}

func overNetwork(url string) func(*Credentials, *Options) {
	return func(c *Credentials, o *Options) { c.URL, o.Transport, o.Retries = url, nil, 0 }
}

// answering gives these replies first, and then works.
func answering(replies ...*fakescw.Reply) *fakescw.Server {
	api, calls := fakescw.New(fakescw.NewAccount(1)), new(atomic.Int64)
	api.Fault = func(fakescw.Request) *fakescw.Reply {
		if n := int(calls.Add(1)); n <= len(replies) {
			return replies[n-1]
		}
		return nil
	}
	return api
}

func status(code int) *fakescw.Reply { return &fakescw.Reply{Status: code} }

func wantError(t *testing.T, err error, phrases ...string) {
	t.Helper()
	for _, phrase := range phrases {
		if err == nil || !strings.Contains(err.Error(), phrase) {
			t.Errorf("got %v, want an error with %q", err, phrase)
		}
	}
}

func TestWhatIsRetried(t *testing.T) {
	item := servers.Path + "/x"
	for _, c := range []struct {
		request Request
		reply   *fakescw.Reply
		retried bool
	}{
		{servers.Page(1, 1), status(500), true},
		{servers.Page(1, 1), status(502), true},
		{servers.Page(1, 1), status(503), true},
		{servers.Page(1, 1), status(504), true},
		{servers.Page(1, 1), status(429), true},
		{servers.Page(1, 1), &fakescw.Reply{}, true},
		{servers.Page(1, 1), &fakescw.Reply{Status: 200, Body: `{"servers":[{"id`}, true},
		{servers.Page(1, 1), status(400), false},
		{servers.Page(1, 1), status(401), false},
		{servers.Page(1, 1), status(403), false},
		{servers.Page(1, 1), status(501), false},
		{Request{Method: "PATCH", Path: item}, status(429), true},
		{Request{Method: "PATCH", Path: item}, status(503), false},
		{Request{Method: "PATCH", Path: item}, &fakescw.Reply{}, false},
		{Request{Method: "POST", Path: item + "/action"}, status(429), true},
	} {
		synctest.Test(t, func(t *testing.T) {
			api := answering(c.reply)
			_ = clientOf(t, api, func(_ *Credentials, o *Options) { o.Writes = true }).Do(t.Context(), c.request, new(server))
			if calls := len(api.Requests()); (calls > 1) != c.retried {
				t.Errorf("%s after %+v: %d calls, want retried = %v", c.request.Method, c.reply, calls, c.retried)
			}
		})
	}
}

func TestRetriesBackOffAndRunOut(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		api := answering(status(503), status(503), status(503), status(503), status(503))
		wantError(
			t,
			clientOf(t, api).Do(t.Context(), servers.Page(1, 1), nil),
			"list servers in fr-par-1",
			"503",
			"fake-request",
		)
		calls := api.Requests()
		if len(calls) != 1+DefaultRetries {
			t.Fatalf("%d calls", len(calls))
		}
		for i := range DefaultRetries {
			if wait, full := calls[i+1].At.Sub(calls[i].At), firstBackoff<<i; wait < full/2 || wait > full {
				t.Errorf("wait %d was %s", i, wait)
			}
		}
	})
}

func TestRetryAfter(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		limited := func(header string) *fakescw.Server {
			return answering(&fakescw.Reply{Status: 429, Header: map[string]string{"Retry-After": header}})
		}
		for _, header := range []string{time.Now().Add(7 * time.Second).UTC().Format(http.TimeFormat), "7"} {
			started := time.Now()
			err := clientOf(t, limited(header)).Do(t.Context(), servers.Page(1, 1), nil)
			if err != nil || time.Since(started) != 7*time.Second {
				t.Errorf("%s: %v after %s", header, err, time.Since(started))
			}
		}
		ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
		defer cancel()
		started := time.Now()
		wantError(t, clientOf(t, limited("3600")).Do(ctx, servers.Page(1, 1), nil), "429", "after the time allowed")
		if time.Since(started) != 0 {
			t.Error("it waited for a try that it could not make")
		}
	})
}

func TestBareRateLimitDoublesAndSpendsNoRetry(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		api := answering(status(429), status(429), status(429))
		client := clientOf(t, api, func(_ *Credentials, o *Options) { o.Retries = 0 })
		err := client.Do(t.Context(), servers.Page(1, 1), nil)
		if err != nil {
			t.Fatal(err)
		}
		calls := api.Requests()
		for i := range 3 {
			if wait, full := calls[i+1].At.Sub(calls[i].At), time.Second<<i; wait < full/2 || wait > full {
				t.Errorf("pause %d was %s", i, wait)
			}
		}
	})
}

func TestRateLimitIsMetWithoutAStorm(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		api := fakescw.New(fakescw.NewAccount(1))
		api.Latency = 50 * time.Millisecond
		var mu sync.Mutex
		var allowed []time.Time
		api.Fault = func(r fakescw.Request) *fakescw.Reply {
			mu.Lock()
			defer mu.Unlock()
			if len(allowed) >= 20 && r.At.Sub(allowed[len(allowed)-20]) < time.Second {
				return status(429)
			}
			allowed = append(allowed, r.At)
			return nil
		}
		client := clientOf(t, api)
		var callers sync.WaitGroup
		for range 400 {
			callers.Go(func() {
				if err := client.Do(t.Context(), servers.Page(1, 1), nil); err != nil {
					t.Error(err)
				}
			})
		}
		callers.Wait()
		if calls := len(api.Requests()); calls > 600 {
			t.Errorf("%d calls for 400 answers", calls)
		}
	})
}

func TestConcurrencyAndCallTimeout(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		api := answering()
		api.Latency = time.Second
		client, started := clientOf(t, api, func(_ *Credentials, o *Options) { o.Limiter = NewLimiter(3) }), time.Now()
		var callers sync.WaitGroup
		for range 12 {
			callers.Go(func() { _ = client.Do(t.Context(), servers.Page(1, 1), nil) })
		}
		if callers.Wait(); time.Since(started) != 4*time.Second {
			t.Errorf("12 calls of a second, 3 at a time, took %s", time.Since(started))
		}
		api.Latency = time.Hour
		wantError(t, client.Do(t.Context(), servers.Page(1, 1), nil), "no answer within 30s")
	})
}

func TestClientOnlyReadsUnlessToldOtherwise(t *testing.T) {
	api := answering()
	for _, method := range []string{"POST", "PUT", "PATCH", "DELETE"} {
		wantError(
			t,
			clientOf(t, api).Do(t.Context(), Request{Method: method, Path: servers.Path + "/x"}, nil),
			"only reads",
		)
	}
	if calls := api.Requests(); len(calls) > 0 {
		t.Errorf("sent %+v", calls)
	}
}

func TestNoTestCanReachProduction(t *testing.T) {
	_, err := New(Credentials{URL: ProductionURL}, Options{})
	wantError(t, err, "a test may not call")
}

func TestErrorsHoldNoSecretAndNoBody(t *testing.T) {
	body := fmt.Sprintf(`{"type":"bad","message":"\u001b[2Jno %s\nBODY","more":"BODY"}`, fakescw.SecretKey)
	for _, reply := range []*fakescw.Reply{
		{Status: 400, Body: body, Header: map[string]string{"X-Request-Id": fakescw.SecretKey}},
		{Status: 502, Body: "<html>BODY</html>"},
		{Status: 200, Body: "BODY"},
		{Status: 200, Body: `{"servers":"BODY"}`},
		{Status: 200, Body: `{"servers":[{"id":["BODY"]}]}`},
	} {
		_, err := List[server](
			t.Context(),
			clientOf(t, answering(reply), func(_ *Credentials, o *Options) { o.Retries = 0 }),
			servers,
			nil,
		)
		said := fmt.Sprintf("%v %#v", err, err)
		leaks := strings.Contains(said, "BODY") || strings.Contains(said, fakescw.SecretKey)
		if err == nil || leaks || strings.Contains(said, "\x1b") {
			t.Errorf("%+v gave %s", reply, said)
		}
	}
}

func TestSecretPrintsAsNothing(t *testing.T) {
	credentials := Credentials{Secret: NewSecret("hunter2")}
	encoded, err := json.Marshal(credentials)
	said := fmt.Sprintf("%v %+v %#v %s", credentials, credentials, credentials, encoded)
	if err != nil || strings.Contains(said, "hunter2") {
		t.Error(said, err)
	}
}

func TestHeadersAndCertificates(t *testing.T) {
	api := answering()
	server := httptest.NewUnstartedServer(api)
	server.Config.ErrorLog = log.New(io.Discard, "", 0)
	server.StartTLS()
	defer server.Close()
	wantError(
		t,
		clientOf(t, nil, overNetwork(server.URL)).Do(t.Context(), servers.Page(1, 1), nil),
		"certificate",
		"api_allow_insecure",
	)
	insecure := func(c *Credentials, _ *Options) { c.Insecure, c.UserAgent = true, "mine" }
	if err := clientOf(t, nil, overNetwork(server.URL), insecure).Do(t.Context(), servers.Page(1, 1), nil); err != nil {
		t.Fatal(err)
	}
	if got := api.Requests()[0].Header.Get("User-Agent"); got != "test/1 mine" {
		t.Errorf("user agent %q", got)
	}
}

func TestRedirects(t *testing.T) {
	elsewhere := answering()
	other := httptest.NewServer(elsewhere)
	defer other.Close()
	to := func(location string) *fakescw.Reply {
		return &fakescw.Reply{Status: 302, Header: map[string]string{"Location": location}}
	}
	server := httptest.NewServer(answering(to(other.URL+servers.Path), to(servers.Path)))
	defer server.Close()
	client := clientOf(t, nil, overNetwork(server.URL))
	wantError(t, client.Do(t.Context(), servers.Page(1, 1), nil), "redirect")
	if len(elsewhere.Requests()) > 0 {
		t.Error("the secret followed a redirect to another host")
	}
	if err := client.Do(t.Context(), servers.Page(1, 1), nil); err != nil {
		t.Errorf("a redirect on the same host: %v", err)
	}
}

func TestRedirectToPlainTextIsNotFollowed(t *testing.T) {
	if stayOnHost(
		httptest.NewRequest(http.MethodGet, "http://api.invalid/b", nil),
		[]*http.Request{httptest.NewRequest(http.MethodGet, "https://api.invalid/a", nil)},
	) == nil {
		t.Error("it would be")
	}
}

func TestEndlessReplyIsRefused(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		var err error
		for chunk := []byte(strings.Repeat(" ", 1<<20)); err == nil; {
			_, err = w.Write(chunk)
		}
	}))
	defer server.Close()
	err := clientOf(t, nil, overNetwork(server.URL)).Do(t.Context(), servers.Page(1, 1), nil)
	if wantError(t, err, "32 MiB"); errors.Is(err, ErrNotOffered) {
		t.Error("taken for an absent product")
	}
}
