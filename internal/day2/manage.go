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

// manager is the engine that reads, compares, writes only what differs, and reads back. Its fields are for a module
// whose API has a quirk, and may be nil.
type manager struct {
	// reconcile puts what is given and what is shown in the same terms, or refuses what is given.
	reconcile func(given, shown *value.Map) error
	// warn tells of a change's side effects.
	warn func(t *task, planned change)
	// leaveOut names the options that a PUT of this change must not carry.
	leaveOut func(planned change) []string
}

// updateRun is one task of a manager.
type updateRun struct {
	*task
	quirks manager
}

func (m manager) run(task *task) error {
	t := updateRun{task: task, quirks: m}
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

	var accepted []string
	for _, operation := range t.updateOperations() {
		names, err := t.update(found, operation)
		accepted = append(accepted, names...)
		if err != nil && len(accepted) > 0 {
			return fmt.Errorf("the API accepted the change of %s, but then: %w", strings.Join(accepted, ", "), err)
		}
		if err != nil {
			return err
		}
	}

	found.setResult("resource")
	return nil
}

// updateOperations returns the module's update, then those of the given options that have their own.
func (t updateRun) updateOperations() []string {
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

func (c change) changes(option string) bool { return slices.Contains(namesOf(c.differs), option) }

func (t updateRun) plan(item value.Map) (change, error) {
	options := t.module.Options
	shown := fromAPI(options, item)
	given, err := checkGiven(options, t.given, shown, "")
	if err != nil {
		return change{}, err
	}
	if tags, changesTags := t.wantedTags(listAt(shown, "tags")); changesTags {
		given.Set("tags", tags)
	}
	if t.quirks.reconcile != nil {
		if err := t.quirks.reconcile(&given, &shown); err != nil {
			return change{}, err
		}
	}

	return change{
		given:   given,
		shown:   shown,
		merged:  merge(options, shown, given),
		differs: differing(options, given, shown),
	}, nil
}

// writtenBy keeps the options that an operation writes.
func (t updateRun) writtenBy(operation string, options []catalog.Option) []catalog.Option {
	return slice.Filter(options, func(option catalog.Option) bool {
		return cmp.Or(option.Operation, t.module.Operation) == operation
	})
}

// update brings the fields of one operation into line. It returns the names of those that it wrote.
func (t updateRun) update(found *target, operation string) (names []string, err error) {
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

	isStable := !found.isTransient() || t.module.AnyState // else it may still show the old values
	if now, planErr := t.plan(found.item); isStable && planErr == nil {
		t.after = normalizeAll(t.module.Options, now.shown)
	}
	return namesOf(sent), err
}

// decideAndWrite returns the options that it sent, which is none in check mode.
func (t updateRun) decideAndWrite(found *target, operation string) ([]catalog.Option, error) {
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
		t.warnOf(planned)
		return nil, nil
	}

	if _, err := found.write("update", operation, t.body(operation, planned, differs)); err != nil {
		return nil, err
	}
	t.warnOf(planned)
	return differs, nil
}

// body is what differs, for a PATCH. A PUT resets what it lacks, so it also carries all that was read.
func (t updateRun) body(operation string, planned change, differs []catalog.Option) value.Map {
	if own := differs[0]; own.Operation != "" {
		return toAPI(own.Options, mapAt(planned.merged, own.Name))
	}
	if t.module.API.Operation(operation).Method != http.MethodPut {
		return toAPI(differs, planned.merged)
	}

	values := planned.merged
	if t.quirks.leaveOut != nil {
		for _, name := range t.quirks.leaveOut(planned) {
			values = without(values, name)
		}
	}
	return toAPI(t.writtenBy(operation, t.module.Options), values)
}

func (t updateRun) warnOf(planned change) {
	if t.quirks.warn != nil {
		t.quirks.warn(t.task, planned)
	}
}
