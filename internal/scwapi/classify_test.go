package scwapi

import (
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"scw-inventory/internal/fakescw"
)

func TestErrorGivesItsReason(t *testing.T) {
	for body, want := range map[string]string{
		`{"message":"precondition","help_message":"it is in use\nBODY"}`:                             "precondition: it is in use (",
		`{"message":"invalid","details":[{"argument_name":"name","help_message":"long \u001b[2J"}]}`: `invalid: name long \x1b[2J`,
		`{"message":"invalid","details":[{"argument_name":"project_id","reason":"required"}]}`:       "invalid: project_id required",
		`{"details":{"odd":"shape"},"message":"still shown"}`:                                        "still shown",
	} {
		err := clientOf(t, answering(&fakescw.Reply{Status: 400, Body: body})).Do(t.Context(), servers.Page(1, 1), nil)
		wantError(t, err, want)
	}
}

func TestBusyIsOnlyATransientState(t *testing.T) {
	for kind, busy := range map[string]bool{"transient_state": true, "already_exists": false} {
		err := clientOf(t, answering(fakescw.Refusal(409, kind, "no"))).Do(t.Context(), servers.Page(1, 1), nil)
		if IsBusy(err) != busy {
			t.Errorf("%s: %v", kind, err)
		}
	}
}

func TestProxyThatWantsALogin(t *testing.T) {
	calls := 0
	proxy := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		calls++
		w.WriteHeader(http.StatusProxyAuthRequired)
	}))
	defer proxy.Close()

	for _, api := range []string{"https://api.invalid", "http://api.invalid"} {
		client := clientOf(t, nil, overNetwork(api), func(_ *Credentials, o *Options) { o.Retries = 2 })
		client.http.Transport.(*http.Transport).Proxy = func(*http.Request) (*url.URL, error) { return url.Parse(proxy.URL) }

		wantError(t, client.Do(t.Context(), servers.Page(1, 1), nil), "407", "the proxy wants a login")
	}

	if calls != 2 {
		t.Errorf("%d calls: a missing login is not worth a retry", calls)
	}
}

func TestReplyOfManySmallValuesIsRefusedUnread(t *testing.T) {
	body := `{"servers":[{"id":"a","private_nics":[` + strings.Repeat("{},", 1<<20) + `{}]}]}`

	_, err := listIDs(t, answering(&fakescw.Reply{Status: 200, Body: body}))
	wantError(t, err, "500000 JSON values")
}

func TestRetryAfterPausesEveryCallAndSpendsNoRetry(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		api := answering(&fakescw.Reply{Status: 429, Header: map[string]string{"Retry-After": "5"}})
		client := clientOf(t, api, func(_ *Credentials, o *Options) { o.Retries = 0 })
		started := time.Now()

		var callers sync.WaitGroup
		for i := range 3 {
			callers.Go(func() {
				time.Sleep(time.Duration(i) * time.Second)
				if err := client.Do(t.Context(), servers.Page(1, 1), nil); err != nil {
					t.Error(err)
				}
			})
		}
		callers.Wait()

		for _, call := range api.Requests()[1:] {
			if after := call.At.Sub(started); after < 5*time.Second {
				t.Errorf("a call went out after %s", after)
			}
		}
	})
}
