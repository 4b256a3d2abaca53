// Package fakescw is a fake of Scaleway's API, for tests, benchmarks and the demo. It imports no SDK
// type and nothing of this project, so it cannot share their mistakes.
package fakescw

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"slices"
	"sync"
	"time"
)

// The owners of whatever names no other.
const (
	Organization = "0a000000-0000-4000-8000-000000000001"
	Project      = "0b000000-0000-4000-8000-000000000001"
)

// Object is a resource in the API's own JSON.
type Object map[string]any

// Text returns a string field, or "".
func (o Object) Text(field string) string {
	text, _ := o[field].(string)
	return text
}

// Texts returns the items of a list, as strings.
func (o Object) Texts(field string) []string {
	if texts, isTyped := o[field].([]string); isTyped {
		return texts
	}

	items, _ := o[field].([]any)
	texts := []string{}
	for _, item := range items {
		texts = append(texts, fmt.Sprint(item))
	}
	return texts
}

// Object returns a map in a resource that was read from the account, or nil.
func (o Object) Object(field string) Object {
	inner, _ := o[field].(map[string]any)
	return inner
}

// Location is where a resource is listed.
type Location struct {
	Place  string // a zone or a region; "" for what is global
	Parent string // the id in the collection's path, if it has one
}

// record is a resource, kept encoded so that a large account is cheap to hold and to serve.
type record struct {
	Location
	id, name, project, organization string

	pool []string // of a backend
	json []byte
}

// Account is the resources that one key sees, oldest first. It may be changed while it is served.
type Account struct {
	mu         sync.Mutex
	records    map[Kind][]*record
	selections map[string][]*record        // listings already filtered, until the next change
	byID       map[Kind]map[string]*record // made on demand, until the kind's next change
	random     *rand.Rand
	clock      time.Time
	vpcs       map[[3]string]string

	documents sync.Map // by path, its body
	sick      sync.Map // by address, whether it fails its health checks
	joined    sync.Map // by backend and address, when it joined that pool
}

// NewAccount makes an empty account. The same seed gives the same ids.
func NewAccount(seed uint64) *Account {
	return &Account{
		records: map[Kind][]*record{}, byID: map[Kind]map[string]*record{}, vpcs: map[[3]string]string{},
		random: rand.New(rand.NewPCG(seed, 0)), clock: time.Date(2026, 1, 1, 0, 0, 0, 0, time.UTC),
	}
}

// NewID makes a UUID.
func (a *Account) NewID() string {
	a.mu.Lock()
	defer a.mu.Unlock()

	high, low := a.random.Uint64(), a.random.Uint64()
	return fmt.Sprintf("%08x-%04x-4%03x-8%03x-%012x", high>>32, high>>16&0xffff, high&0xfff, low>>52, low&(1<<48-1))
}

func (a *Account) now() string {
	a.mu.Lock()
	defer a.mu.Unlock()

	a.clock = a.clock.Add(time.Second)
	return a.clock.Format("2006-01-02T15:04:05.000000Z")
}

// Add stores a resource, with a new id unless it has one, and returns the id.
func (a *Account) Add(kind Kind, at Location, object Object) string {
	if object["id"] == nil {
		object["id"] = a.NewID()
	}
	added := encode(at, object)
	a.change(kind, func(records []*record) []*record { return append(records, added) })
	return added.id
}

// Get returns a copy of a resource, or nil.
func (a *Account) Get(kind Kind, id string) Object {
	if found := a.find(kind, id); found != nil {
		return found.decode()
	}
	return nil
}

// IDs returns the ids of a kind, oldest first.
func (a *Account) IDs(kind Kind) []string {
	a.mu.Lock()
	defer a.mu.Unlock()

	ids := make([]string, len(a.records[kind]))
	for i, record := range a.records[kind] {
		ids[i] = record.id
	}
	return ids
}

func (a *Account) all(kind Kind) []*record {
	a.mu.Lock()
	defer a.mu.Unlock()

	return slices.Clone(a.records[kind])
}

// Edit changes a resource in one step. edit must not call the account.
func (a *Account) Edit(kind Kind, id string, edit func(Object)) {
	a.change(kind, func(records []*record) []*record {
		index := slices.IndexFunc(records, withID(id))
		object := records[index].decode()
		edit(object)
		records[index] = encode(records[index].Location, object)
		return records
	})
}

// Delete removes a resource.
func (a *Account) Delete(kind Kind, id string) {
	a.change(kind, func(records []*record) []*record { return slices.DeleteFunc(records, withID(id)) })
}

// Shuffle changes the order in which everything is listed.
func (a *Account) Shuffle() {
	for _, route := range routes {
		a.change(route.kind, func(records []*record) []*record {
			a.random.Shuffle(len(records), func(i, j int) { records[i], records[j] = records[j], records[i] })
			return records
		})
	}
}

func (a *Account) change(kind Kind, change func([]*record) []*record) {
	a.mu.Lock()
	defer a.mu.Unlock()

	a.records[kind] = change(a.records[kind])
	a.selections = nil
	delete(a.byID, kind)
}

func (a *Account) find(kind Kind, id string) *record {
	a.mu.Lock()
	defer a.mu.Unlock()

	if a.byID[kind] == nil {
		a.byID[kind] = map[string]*record{}
		// Of two records with one id, the older is found.
		for _, record := range slices.Backward(a.records[kind]) {
			a.byID[kind][record.id] = record
		}
	}
	return a.byID[kind][id]
}

func (a *Account) selection(kind Kind, key string, keep func(*record) bool) []*record {
	a.mu.Lock()
	defer a.mu.Unlock()

	selected, known := a.selections[key]
	if !known {
		for _, record := range a.records[kind] {
			if keep(record) {
				selected = append(selected, record)
			}
		}
		if a.selections == nil {
			a.selections = map[string][]*record{}
		}
		a.selections[key] = selected
	}
	return selected
}

func withID(id string) func(*record) bool {
	return func(r *record) bool { return r.id == id }
}

func encode(at Location, object Object) *record {
	return &record{
		Location: at, id: fmt.Sprint(object["id"]), name: object.Text("name"), json: mustMarshal(object),
		project:      object.Text("project") + object.Text("project_id"),
		organization: object.Text("organization") + object.Text("organization_id"),
		pool:         object.Texts("pool"),
	}
}

func (r *record) decode() (object Object) {
	if err := json.Unmarshal(r.json, &object); err != nil {
		panic(err)
	}
	return object
}

func mustMarshal(object Object) []byte {
	encoded, err := json.Marshal(object)
	if err != nil {
		panic(err)
	}
	return encoded
}
