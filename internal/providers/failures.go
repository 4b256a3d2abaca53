package providers

import (
	"fmt"
	"net/http"
	"slices"
	"strings"

	"scw-inventory/internal/models"
	"scw-inventory/internal/text"
)

// FailedError is listings that could not be read.
type FailedError struct {
	Failures []Failure
	Products []models.Product // those asked for
}

func (e FailedError) Error() string { return strings.Join(e.Messages(), "\n") }

// Messages says each fault once, however many zones it struck, with what to do about it.
func (e FailedError) Messages() []string { return e.messages(e.Failures) }

// MessagesOf is the messages about one service.
func (e FailedError) MessagesOf(service Service) []string {
	return e.messages(slices.DeleteFunc(slices.Clone(e.Failures), func(f Failure) bool { return f.Service != service }))
}

func (e FailedError) messages(rest []Failure) (messages []string) {
	for len(rest) > 0 {
		first := rest[0]
		var others []string
		for rest = rest[1:]; len(rest) > 0 && sameFault(first, rest[0]); rest = rest[1:] {
			if place := rest[0].Err.Place; place != first.Err.Place {
				others = append(others, place)
			}
		}
		message := first.Err.Fact()
		if first.Profile != "" {
			message = "profile " + text.Quote(first.Profile) + ": " + message
		}
		if len(others) > 0 {
			message += "\n  the same in " + strings.Join(slices.Compact(others), ", ")
		}
		if advice := e.advice(first); advice != "" {
			message += "\n  " + advice
		}
		messages = append(messages, message)
	}
	return messages
}

func sameFault(a, b Failure) bool {
	return a.Profile == b.Profile && a.Err.Operation == b.Err.Operation && a.Err.Status == b.Err.Status
}

func (e FailedError) advice(failure Failure) string {
	moved := ""
	if failure.Service == IPAM || failure.Service == VPC || strings.HasSuffix(failure.Err.Operation, "private networks") {
		moved = "without it, ansible_host may move to another address; "
	}
	if failure.Err.Status != http.StatusForbidden {
		return moved + failure.Err.Advice
	}
	grant := moved + "grant " + failure.Service.Permission + " in the key's IAM policy"
	if avoid := e.avoid(failure.Service); avoid != "" {
		return grant + ", or " + avoid
	}
	return grant
}

// avoid is the config that does without a service.
func (e FailedError) avoid(service Service) string {
	switch service {
	case IPAM, VPC:
		if e.Products != nil {
			return "keep to public addresses with: private_networks: false"
		}
	case Gateways:
		return "do without it: bastion: false"
	case Projects:
		return "use project ids, not names"
	}
	var readable []string
	for _, product := range e.Products {
		denied := func(f Failure) bool { return f.Service == ServiceOf(product) && f.Err.Status == http.StatusForbidden }
		if !slices.ContainsFunc(e.Failures, denied) {
			readable = append(readable, string(product))
		}
	}
	if len(readable) == 0 {
		return ""
	}
	return fmt.Sprintf("leave it out with: products: [%s]", strings.Join(readable, ", "))
}
