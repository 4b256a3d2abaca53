package fakescw

import (
	"cmp"
	"io"
	"net/http"
	"net/http/httptest"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"
)

// SecretKey opens the account that New was given.
const SecretKey = "5ec00000-0000-4000-8000-0000000000aa"

// Request is a call that the fake received.
type Request struct {
	Method string
	Path   string
	Query  url.Values
	Header http.Header
	Body   []byte
	Kind   Kind
	Place  string
	Parent string
	ID     string
	At     time.Time
}

// Page is the page asked for.
func (r Request) Page() int { return r.number("page", 1) }

func (r Request) number(parameter string, otherwise int) int {
	if number, err := strconv.Atoi(r.Query.Get(parameter)); err == nil {
		return number
	}
	return otherwise
}

// Reply is an answer. With no Status, the connection is cut.
type Reply struct {
	Status int
	Body   string
	Header map[string]string
}

// Refusal is an error in the API's shape.
func Refusal(status int, kind, message string) *Reply {
	return &Reply{Status: status, Body: string(mustMarshal(Object{"type": kind, "message": message}))}
}

// Denied is the API's answer to a key that lacks a permission.
func Denied() *Reply {
	return Refusal(http.StatusForbidden, "permissions_denied", "insufficient permissions")
}

// Server is the fake API. Set its fields while no call is in flight.
type Server struct {
	Accounts map[string]*Account // by secret key
	Latency  time.Duration
	PageCap  int  // the most items on a page, whatever is asked
	NoTotals bool // leave the total out of listings
	// Fault may answer in the fake's place, or change the account first and return nil.
	Fault func(Request) *Reply

	mux *http.ServeMux
	mu  sync.Mutex
	log []Request
}

// New serves an account to SecretKey.
func New(account *Account) *Server {
	s := &Server{Accounts: map[string]*Account{SecretKey: account}, PageCap: 100, mux: http.NewServeMux()}
	for _, route := range routes {
		s.handleCollection(route)
	}
	s.handleAuditTrail()
	s.handle("GET /", route{}, getDocument)
	return s
}

func (s *Server) handleCollection(route route) {
	if route.kind == BackendStats {
		s.handle("GET "+route.list, route, s.listHealth)
		return
	}

	item := cmp.Or(route.item, route.list) + "/{id}"
	s.handle("GET "+route.list, route, s.list)
	s.handle("GET "+item, route, get)
	if strings.HasPrefix(item, lbAPI) && route.kind != LoadBalancerIPs {
		s.handle("PUT "+item, route, update)
	} else {
		s.handle("PATCH "+item, route, update)
	}

	for _, action := range actions {
		switch {
		case action.kind != route.kind:
		case strings.HasPrefix(action.path, "/"):
			s.handle("POST "+action.path, route, action.serve)
		default:
			s.handle("POST "+item+"/"+action.path, route, action.serve)
		}
	}

	switch route.kind {
	case Instances:
		s.handle("POST "+item+"/action", route, actOnInstance)
	case BlockVolumes:
		s.handle("POST "+route.list, route, createVolume)
	case Images:
		s.handle("DELETE "+item, route, deleteImage)
	case Snapshots, BlockSnapshots:
		s.handle("DELETE "+item, route, deleteSnapshot)
	case Backends:
		s.handle("POST "+item+"/servers", route, changePool)
		s.handle("DELETE "+item+"/servers", route, changePool)
		s.handle("PUT "+item+"/healthcheck", route, replaceHealthCheck)
	case K8sClusters:
		s.handle("POST "+item+"/acls", route, addClusterRules)
	}
}

// Requests returns the calls received since it was last asked.
func (s *Server) Requests() []Request {
	s.mu.Lock()
	defer s.mu.Unlock()
	log := s.log
	s.log = nil
	return log
}

func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) { s.mux.ServeHTTP(w, r) }

// RoundTrip serves a call inside the process, with no socket.
func (s *Server) RoundTrip(r *http.Request) (reply *http.Response, err error) {
	defer func() {
		if cause := recover(); cause == http.ErrAbortHandler { //nolint:errorlint // net/http compares it this way too
			err = cmp.Or(r.Context().Err(), io.ErrUnexpectedEOF)
		} else if cause != nil {
			panic(cause)
		}
	}()
	recorder := httptest.NewRecorder()
	s.ServeHTTP(recorder, r.Clone(r.Context()))
	return recorder.Result(), nil
}

type handler func(*Account, route, Request) *Reply

func (s *Server) handle(pattern string, route route, serve handler) {
	s.mux.HandleFunc(pattern, func(w http.ResponseWriter, r *http.Request) {
		request := Request{
			Method: r.Method, Path: r.URL.Path, Query: r.URL.Query(), Header: r.Header, At: time.Now(),
			Kind: route.kind, Place: r.PathValue("place"), Parent: r.PathValue("parent"), ID: r.PathValue("id"),
		}
		if r.Body != nil {
			request.Body, _ = io.ReadAll(r.Body) // a body cut short is then refused as bad JSON
		}
		reply := s.answer(route, request, serve)
		select {
		case <-time.After(time.Until(request.At.Add(s.Latency))):
		case <-r.Context().Done():
		}
		if reply.Status == 0 || r.Context().Err() != nil {
			panic(http.ErrAbortHandler)
		}
		w.Header().Set("Content-Type", "application/json")
		w.Header().Set("Content-Length", strconv.Itoa(len(reply.Body)))
		w.Header().Set("X-Request-Id", "fake-request")
		for name, value := range reply.Header {
			w.Header().Set(name, value)
		}
		w.WriteHeader(reply.Status)
		_, _ = io.WriteString(w, reply.Body) // a client may give up
	})
}

func (s *Server) answer(route route, request Request, serve handler) *Reply {
	s.mu.Lock()
	s.log = append(s.log, request)
	s.mu.Unlock()
	if s.Fault != nil {
		if reply := s.Fault(request); reply != nil {
			return reply
		}
	}
	account := s.Accounts[request.Header.Get("X-Auth-Token")]
	switch {
	case account == nil:
		return Refusal(http.StatusUnauthorized, "denied_authentication", "authentication is denied")
	case !slices.Contains(strings.Split(route.places, " "), request.Place):
		return &Reply{Status: http.StatusNotImplemented, Body: `{"message":"unknown service"}`}
	}

	if route.kind == InstanceIPs {
		request.ID = account.ipWithAddress(request.ID)
	}
	return serve(account, route, request)
}
