package day2

import (
	"cmp"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"scw-inventory/internal/scwapi"
	"scw-inventory/internal/value"
)

// manage reads, compares, writes only on a difference, and reads back.
func manage(t *task) error {
	if err := t.checkTagOptions(); err != nil {
		return err
	}
	found, state, err := t.current()
	if err != nil {
		return err
	}
	fields, wanted := t.resource.fields, t.wanted(state)
	differing := differences(fields, wanted, state)
	if len(differing) == 0 {
		return nil
	}
	t.before, t.after = normalized(fields, state, nil), normalized(fields, state, wanted)
	if t.checkMode {
		t.changed = true
		return nil
	}
	if err := found.write(scwapi.Request{Operation: "update", Method: t.method}, t.body(wanted, state, differing), nil); err != nil {
		return err
	}
	state, took, err := found.readUntil(func(now value.Map) bool { return len(differences(fields, wanted, now)) == 0 })
	if err != nil {
		return err
	}
	if t.after = normalized(fields, state, nil); !took {
		return fmt.Errorf("the API accepted the update of %s %s, but reading it back shows another %s",
			t.resource.stem, found.id, strings.Join(differences(fields, wanted, state), ", "))
	}
	return nil
}

func (t *task) checkTagOptions() error {
	if t.has("tags") && (t.has("add_tags") || t.has("remove_tags")) {
		return errors.New("tags replaces them all, so it cannot go with add_tags or remove_tags")
	}
	for _, tag := range listAt(t.given, "add_tags") {
		if slices.Contains(listAt(t.given, "remove_tags"), tag) {
			return fmt.Errorf("%s is in both add_tags and remove_tags", value.JSON(tag))
		}
	}
	return nil
}

// wanted is the whole new value of each field that the task speaks of.
func (t *task) wanted(state value.Map) (wanted value.Map) {
	for _, field := range t.resource.fields {
		if given, isGiven := t.given.Get(field.name); isGiven {
			wanted.Set(field.name, field.merged(field.in(state), given))
		}
	}
	if t.has("add_tags") || t.has("remove_tags") {
		var tags value.List
		for _, tag := range slices.Concat(listAt(state, "tags"), listAt(t.given, "add_tags")) {
			if _, isText := tag.(value.String); isText && !slices.Contains(tags, tag) && !slices.Contains(listAt(t.given, "remove_tags"), tag) {
				tags = append(tags, tag)
			}
		}
		wanted.Set("tags", tags)
	}
	return wanted
}

// body is what differs for a PATCH. A PUT resets what it lacks, so it also carries all that was read.
func (t *task) body(wanted, state value.Map, differing []string) (body value.Map) {
	for _, field := range t.resource.fields {
		sent, _ := wanted.Get(field.name)
		if !slices.Contains(differing, field.name) {
			if sent = field.in(state); t.method != http.MethodPut || sent == (value.Null{}) {
				continue
			}
		}
		key, inner, nested := strings.Cut(cmp.Or(field.write, field.name), ".")
		if sent = field.outgoing(sent); nested {
			sent = value.Map{{Key: inner, Value: sent}}
		}
		body.Set(key, sent)
	}
	return body
}

func differences(fields []option, wanted, state value.Map) (names []string) {
	for _, field := range fields {
		want, isWanted := wanted.Get(field.name)
		if !isWanted {
			continue
		}
		other, moves := wanted.Get(field.nullIfSameAs)
		if !moves {
			other = at(state, field.nullIfSameAs)
		}
		collapsed := field.nullIfSameAs != "" && field.in(state) == (value.Null{}) && field.same(want, other)
		if !collapsed && !field.same(want, field.in(state)) {
			names = append(names, field.name)
		}
	}
	return names
}

// normalized is one side of a diff: the fields as they were read, under those that are wanted.
func normalized(fields []option, state, wanted value.Map) (side value.Map) {
	for _, field := range fields {
		v, isWanted := wanted.Get(field.name)
		if !isWanted {
			v = field.in(state)
		}
		side.Set(field.name, field.normal(v))
	}
	return side
}
