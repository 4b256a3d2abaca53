package scwapi

import (
	"crypto/tls"
	"net/http"
	"net/http/httptest"
	"testing"
	"testing/synctest"

	"scw-inventory/internal/fakescw"
)

func TestARequestSaysWhenItMayBeRepeated(t *testing.T) {
	for name, c := range map[string]struct {
		repeat       Repeat
		status, sent int
	}{
		"harmless, after a 503":      {RepeatIfHarmless, http.StatusServiceUnavailable, 2},
		"if not served, after a 503": {RepeatIfNotServed, http.StatusServiceUnavailable, 1},
		"if not served, after a 429": {RepeatIfNotServed, http.StatusTooManyRequests, 2},
		"never, after a 429":         {RepeatNever, http.StatusTooManyRequests, 1},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				api := fakescw.New(fakescw.NewAccount(1))
				api.Fault = func(fakescw.Request) *fakescw.Reply {
					api.Fault = nil
					return &fakescw.Reply{Status: c.status}
				}

				err := clientOf(t, api).Do(t.Context(), Request{Path: servers.Path, Repeat: c.repeat}, nil)
				if sent := len(api.Requests()); sent != c.sent {
					t.Errorf("it was sent %d times, want %d: %v", sent, c.sent, err)
				}
			})
		})
	}
}

// The first case is the hazard itself: with no retries of ours, net/http repeats a GET on a connection that it reused.
func TestNetHTTPCannotRepeatARequestThatMustNotBe(t *testing.T) {
	for name, c := range map[string]struct {
		repeat Repeat
		sent   int
	}{
		"harmless":      {RepeatIfHarmless, 2},
		"if not served": {RepeatIfNotServed, 1},
		"never":         {RepeatNever, 1},
	} {
		t.Run(name, func(t *testing.T) {
			api := fakescw.New(fakescw.NewAccount(1))
			api.Fault = func(request fakescw.Request) *fakescw.Reply {
				if request.Path == "/hang-up" {
					return &fakescw.Reply{}
				}
				return nil
			}
			network := httptest.NewServer(api)
			defer network.Close()

			client := clientOf(t, api, func(credentials *Credentials, options *Options) {
				credentials.URL = network.URL
				options.Transport = nil
				options.Retries = 0
			})
			if err := client.Do(t.Context(), Request{Path: servers.Path, Repeat: c.repeat}, nil); err != nil {
				t.Fatal(err)
			}
			api.Requests()

			err := client.Do(t.Context(), Request{Path: "/hang-up", Repeat: c.repeat}, nil)
			if sent := len(api.Requests()); sent != c.sent || err == nil {
				t.Errorf("it was sent %d times, want %d: %v", sent, c.sent, err)
			}
		})
	}
}

func TestARequestThatMustNotBeRepeatedAvoidsHTTP2(t *testing.T) {
	network := httptest.NewUnstartedServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		_, _ = w.Write([]byte(r.Proto))
	}))
	network.EnableHTTP2 = true
	network.TLS = &tls.Config{NextProtos: []string{"h2", "http/1.1"}}
	network.StartTLS()
	defer network.Close()

	client := clientOf(t, nil, func(credentials *Credentials, options *Options) {
		credentials.URL = network.URL
		credentials.Insecure = true
		options.Transport = nil
	})
	for repeat, want := range map[Repeat]string{RepeatIfHarmless: "HTTP/2.0", RepeatNever: "HTTP/1.1"} {
		if got, err := client.Text(t.Context(), Request{Path: "/", Repeat: repeat}); got != want {
			t.Errorf("got %q, want %q: %v", got, want, err)
		}
	}
}
