package day2

import (
	"errors"
	"fmt"
	"slices"

	"scw-inventory/internal/models"
	"scw-inventory/internal/slice"
	"scw-inventory/internal/value"
)

func (g *target) tags() []string {
	var tags []string
	for _, item := range listAt(g.item, "tags") {
		if tag, isText := item.(value.String); isText {
			tags = append(tags, string(tag))
		}
	}
	return tags
}

// editTags adds and removes tags with the resource's update operation, and reads them back.
func (g *target) editTags(operation string, add, remove []string) error {
	edited := func() []string {
		tags := slices.DeleteFunc(g.tags(), func(tag string) bool { return slices.Contains(remove, tag) })
		for _, tag := range add {
			if !slices.Contains(tags, tag) {
				tags = append(tags, tag)
			}
		}
		return tags
	}
	isDone := func() bool { return slices.Equal(edited(), g.tags()) }

	switch {
	case isDone():
		return nil
	case g.task.checkMode:
		g.task.changed = true
		return nil
	}

	err := g.whileBusy(func() error {
		_, err := g.write("tag", operation, value.Map{{Key: "tags", Value: value.Strings(edited())}})
		return err
	})
	if err != nil {
		return err
	}
	return g.awaitWrite(false, isDone)
}

// checkTagEdits refuses the options tags, add_tags and remove_tags where they contradict each other.
func (t *task) checkTagEdits() error {
	if t.has("tags") && (t.has("add_tags") || t.has("remove_tags")) {
		return errors.New("tags replaces them all, so it cannot go with add_tags or remove_tags")
	}

	removed := tagSet(listAt(t.given, "remove_tags"))
	for _, tag := range listAt(t.given, "add_tags") {
		if removed[value.JSON(tag)] {
			return fmt.Errorf("%s is in both add_tags and remove_tags", value.JSON(value.Masked(tag)))
		}
	}
	return nil
}

// wantedTags returns the tags that the task gives a resource, or false if the task leaves the tags alone.
func (t *task) wantedTags(shown value.List) (value.List, bool) {
	if t.has("add_tags") || t.has("remove_tags") {
		return distinctTags(slices.Concat(shown, listAt(t.given, "add_tags")), listAt(t.given, "remove_tags")), true
	}

	given, replaces := at(t.given, "tags").(value.List)
	if !replaces || t.resource.Product == "" {
		return nil, false
	}

	// Only a machine's record says which pools the machine belongs in.
	kept := slice.Filter(shown, func(tag value.Value) bool {
		name, _ := tag.(value.String)
		return models.IsDrainOrHoldTag(string(name))
	})
	return distinctTags(slices.Concat(given, kept), nil), true
}

// distinctTags returns each tag once, in order, less the removed tags.
func distinctTags(tags, removed value.List) value.List {
	skipped := tagSet(removed)
	distinct := value.List{}
	for _, tag := range tags {
		key := value.JSON(tag)
		if !isNull(tag) && !skipped[key] {
			distinct = append(distinct, tag)
		}
		skipped[key] = true
	}
	return distinct
}

func tagSet(tags value.List) map[string]bool {
	set := make(map[string]bool, len(tags))
	for _, tag := range tags {
		set[value.JSON(tag)] = true
	}
	return set
}
