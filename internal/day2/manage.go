package day2

import (
	"cmp"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"scw-inventory/internal/catalog"
	"scw-inventory/internal/slice"
	"scw-inventory/internal/value"
)

// manage reads, compares, writes only what differs, and reads back.
func manage(t *task) error {
	if err := t.checkTagEdits(); err != nil {
		return err
	}
	found, err := t.find(t.resource)
	if err != nil {
		return err
	}
	if err := t.resolveReferences(); err != nil {
		return err
	}

	var written []string
	for _, operation := range t.updateOperations() {
		names, err := t.update(found, operation)
		written = append(written, names...)
		if err != nil && len(written) > 0 {
			return fmt.Errorf("the API accepted the change of %s, but then: %w", strings.Join(written, ", "), err)
		}
		if err != nil {
			return err
		}
	}

	found.setResult("resource")
	return nil
}

// updateOperations returns the module's update, then those of the given options that have their own.
func (t *task) updateOperations() []string {
	operations := []string{t.module.Operation}
	for _, option := range t.module.Options {
		if option.Operation != "" && t.has(option.Name) {
			operations = append(operations, option.Operation)
		}
	}
	return operations
}

// change is what a task would do to a resource as it was read. Check mode, the diff and the write share it.
type change struct {
	given   value.Map
	shown   value.Map
	merged  value.Map
	differs []catalog.Option
}

func (t *task) plan(item value.Map) (change, error) {
	options := t.module.Options
	shown := fromAPI(options, item)
	given, err := checkGiven(options, t.given, shown, "")
	if err != nil {
		return change{}, err
	}
	if tags, changesTags := t.wantedTags(listAt(shown, "tags")); changesTags {
		given.Set("tags", tags)
	}

	return change{
		given:   given,
		shown:   shown,
		merged:  merge(options, shown, given),
		differs: differing(options, given, shown),
	}, nil
}

// writtenBy keeps the options that an operation writes.
func (t *task) writtenBy(operation string, options []catalog.Option) []catalog.Option {
	return slice.Filter(options, func(option catalog.Option) bool {
		return cmp.Or(option.Operation, t.module.Operation) == operation
	})
}

// update brings the fields of one operation into line. It returns the names of those that it wrote.
func (t *task) update(found *target, operation string) (written []string, err error) {
	var sent []catalog.Option
	err = found.whileBusy(func() error {
		sent, err = t.decideAndWrite(found, operation)
		return err
	})
	if err != nil || len(sent) == 0 {
		return nil, err
	}

	// The plan is made anew from each read, so that a tag which another writer adds is no difference.
	stillDiffering := func() []string {
		now, err := t.plan(found.item)
		if err != nil {
			return namesOf(sent)
		}
		return namesOf(differing(sent, now.given, now.shown))
	}
	err = found.awaitWrite(!t.module.AnyState, func() bool { return len(stillDiffering()) == 0 })
	if errors.Is(err, errNotShown) {
		err = fmt.Errorf("reading %s back shows another %s", found, strings.Join(stillDiffering(), ", "))
	}

	if !found.isTransient() || t.module.AnyState { // else it may still show the old values
		t.after = normalizeAll(t.module.Options, fromAPI(t.module.Options, found.item))
	}
	return namesOf(sent), err
}

// decideAndWrite returns the options that it sent, which is none in check mode.
func (t *task) decideAndWrite(found *target, operation string) ([]catalog.Option, error) {
	if !t.module.AnyState {
		if err := found.awaitStable(); err != nil {
			return nil, err
		}
	}

	planned, err := t.plan(found.item)
	differs := t.writtenBy(operation, planned.differs)
	if err != nil || len(differs) == 0 {
		return nil, err
	}

	if !t.changed {
		t.before = normalizeAll(t.module.Options, planned.shown)
		t.after = normalizeAll(t.module.Options, planned.merged)
	}
	if t.checkMode {
		t.changed = true
		t.warnOfFollowers(planned, differs)
		return nil, nil
	}

	if _, err := found.write("update", operation, t.body(operation, planned, differs)); err != nil {
		return nil, err
	}
	t.warnOfFollowers(planned, differs)
	return differs, nil
}

// body is what differs, for a PATCH. A PUT resets what it lacks, so it also carries all that was read.
func (t *task) body(operation string, planned change, differs []catalog.Option) value.Map {
	if own := differs[0]; own.Operation != "" {
		return toAPI(own.Options, mapAt(planned.merged, own.Name))
	}
	if t.module.API.Operation(operation).Method != http.MethodPut {
		return toAPI(differs, planned.merged)
	}

	values := planned.merged
	for _, option := range differs {
		if !slices.Contains(namesOf(differs), option.Supersedes) {
			values = without(values, option.Supersedes)
		}
	}
	return toAPI(t.writtenBy(operation, t.module.Options), values)
}

// warnOfFollowers tells of a field that equalled one that changes, and stays on the old value.
func (t *task) warnOfFollowers(planned change, differs []catalog.Option) {
	for _, option := range differs {
		old := at(planned.shown, option.Name)
		if option.FollowedBy != "" && same(option, at(planned.merged, option.FollowedBy), old) {
			t.warn("%s changes, but %s stays on the old value, %s; set it too if it should follow",
				option.Name, option.FollowedBy, value.JSON(old))
		}
	}
}
