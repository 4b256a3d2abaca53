package providers

import (
	"cmp"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"scw-inventory/internal/catalog"
	"scw-inventory/internal/models"
	"scw-inventory/internal/scwapi"
	"scw-inventory/internal/slice"
	"scw-inventory/internal/text"
)

// Failure is a listing that could not be read.
type Failure struct {
	Source   models.Source // "" outside a fetch
	Resource *catalog.Resource
	Profile  string
	Err      *scwapi.Error
}

// IsDenied tells whether the key lacks a permission.
func (f Failure) IsDenied() bool { return f.Err.Status == http.StatusForbidden }

// resourceError is the failure of a call, with the resource that it was about.
type resourceError struct {
	resource *catalog.Resource
	err      error
}

func (e resourceError) Error() string { return e.err.Error() }
func (e resourceError) Unwrap() error { return e.err }

func blame(resource *catalog.Resource, err error) error {
	if err == nil {
		return nil
	}

	return resourceError{resource: resource, err: err}
}

// splitFailures takes a source's joined errors apart. A refused key, and whatever is not a failed
// call, is fatal.
func splitFailures(err error, source models.Source, profile string) (failures []Failure, fatal error) {
	if joined, ok := err.(interface{ Unwrap() []error }); ok {
		for _, inner := range joined.Unwrap() {
			more, innerFatal := splitFailures(inner, source, profile)
			failures = append(failures, more...)
			fatal = cmp.Or(fatal, innerFatal)
		}

		return failures, fatal
	}

	about, hasResource := errors.AsType[resourceError](err)
	call, isCall := errors.AsType[*scwapi.Error](err)
	if !hasResource || !isCall || call.Status == http.StatusUnauthorized {
		return nil, err
	}

	return []Failure{{Source: source, Resource: about.resource, Profile: profile, Err: call}}, nil
}

func sortFailures(failures []Failure) {
	slices.SortFunc(failures, func(a, b Failure) int {
		return cmp.Or(
			cmp.Compare(a.Profile, b.Profile),
			cmp.Compare(a.Source, b.Source),
			cmp.Compare(a.Err.Operation, b.Err.Operation),
			cmp.Compare(a.Err.Place, b.Err.Place),
		)
	})
}

// FailedError is listings that could not be read.
type FailedError struct {
	Failures []Failure
	// Products is those that the config asks for. With none, no change to the config is advised.
	Products []models.Product
}

func (e FailedError) Error() string { return strings.Join(e.Messages(), "\n") }

// Messages says each fault once, however many zones it struck, with what to do about it.
func (e FailedError) Messages() []string { return e.describe(e.Failures) }

// MessagesOf is the messages about one source.
func (e FailedError) MessagesOf(source models.Source) []string {
	return e.describe(slice.Filter(e.Failures, func(f Failure) bool { return f.Source == source }))
}

func (e FailedError) describe(failures []Failure) []string {
	var messages []string
	for len(failures) > 0 {
		first := failures[0]

		var otherPlaces []string
		for len(failures) > 0 && sameFault(first, failures[0]) {
			if place := failures[0].Err.Place; place != first.Err.Place {
				otherPlaces = append(otherPlaces, place)
			}

			failures = failures[1:]
		}

		message := first.Err.Fact()
		if first.Profile != "" {
			message = "profile " + text.Quote(first.Profile) + ": " + message
		}
		if len(otherPlaces) > 0 {
			message += "\n  the same in " + strings.Join(sortedSet(otherPlaces), ", ")
		}
		if advice := e.advice(first); advice != "" {
			message += "\n  " + advice
		}

		messages = append(messages, message)
	}

	return messages
}

func sameFault(a, b Failure) bool {
	return a.Profile == b.Profile && a.Source == b.Source && a.Resource == b.Resource && a.Err.Status == b.Err.Status
}

func (e FailedError) advice(failure Failure) string {
	advice := failure.Err.Advice
	if failure.IsDenied() {
		advice = "grant " + failure.Resource.ReadPermission() + " in the key's IAM policy"
	}

	if failure.Source == "" || e.Products == nil {
		return advice
	}

	source := sourceNamed(failure.Source)
	product, isProduct := productOf(failure.Source)
	if isProduct {
		source.without = e.withoutDeniedProducts()
		if failure.Resource == product.attachments {
			source.risk = addressMayMove
		}
	}

	// An opt-in source says how to do without it whatever went wrong: the rest of the inventory is sound.
	isOptional := source.wanted == nil
	if source.without != "" && (failure.IsDenied() || isOptional) {
		advice = strings.TrimPrefix(advice+", or "+source.without, ", or ")
	}
	if source.risk != "" {
		advice = source.risk + "; " + advice
	}

	return advice
}

func (e FailedError) withoutDeniedProducts() string {
	var readable []string
	for _, product := range e.Products {
		isDenied := func(f Failure) bool { return f.Source == models.Source(product) && f.IsDenied() }
		if !slices.ContainsFunc(e.Failures, isDenied) {
			readable = append(readable, string(product))
		}
	}

	if len(readable) == 0 {
		return ""
	}

	return fmt.Sprintf("leave it out with: products: [%s]", strings.Join(readable, ", "))
}

// withAdvice replaces what a failed call advises.
func withAdvice(err error, advice string) error {
	if call, ok := errors.AsType[*scwapi.Error](err); ok {
		call.Advice = advice
	}

	return err
}
