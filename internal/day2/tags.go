package day2

import (
	"slices"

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
