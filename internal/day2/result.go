package day2

import (
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"scw-inventory/internal/catalog"
	"scw-inventory/internal/resolve"
	"scw-inventory/internal/scwapi"
	"scw-inventory/internal/value"
)

// result is what Ansible is told.
func (t *task) result(err error) value.Map {
	result := value.Map{{Key: "changed", Value: value.Bool(t.changed)}}
	if err == nil {
		result.Overlay(t.returned)
	} else {
		// Ansible prints a failed result whole, and the resource would bury the message.
		result.Overlay(t.failure(err))
	}

	if len(t.warnings) > 0 {
		result.Set("warnings", value.Strings(t.warnings))
	}
	if t.changed {
		result.Set("diff", value.Map{
			{Key: "before", Value: value.Masked(t.before)},
			{Key: "after", Value: value.Masked(t.after)},
		})
	}

	// A key such as __ansible_type would be taken for one of Ansible's own.
	isReserved := func(key string) bool { return strings.HasPrefix(key, "__ansible_") }
	return value.Without(result, isReserved).(value.Map)
}

func (t *task) failure(err error) value.Map {
	failure := value.Map{{Key: "failed", Value: value.Bool(true)}}
	if call, ok := errors.AsType[*scwapi.Error](err); ok {
		failure.Set("operation", value.String(call.Operation))
		failure.Set("status_code", value.Int(call.Status))
		failure.Set("request_id", value.String(call.RequestID))
		failure.Set("api_type", value.String(call.Type))
	}
	failure.Set("msg", value.String(t.scrub(t.messageOf(err))))
	return failure
}

// messageOf adds to an error what only the task knows: where its key came from, and whether it has a host.
func (t *task) messageOf(err error) string {
	message := err.Error()

	source := t.key.credentials.SecretSource
	status := scwapi.StatusOf(err)
	mayBeWrongKey := isDenied(err) || status == http.StatusForbidden || status == http.StatusNotFound
	if mayBeWrongKey && !strings.Contains(message, source) {
		message += "; the key came from " + source
	}

	name, isAboutName := errors.AsType[*resolve.NameError](err)
	switch {
	case !isAboutName || !name.SpansProjects():
		return message
	case len(t.play.machines) == 0:
		return message + "\nor give project_id"
	}
	return message + "\n" + `for the host's own project, give project_id: "{{ scaleway_project_id }}"`
}

// scrub takes the secrets that were given or read out of a message. The API may quote one, and the
// quotation may have been cut short.
func (t *task) scrub(message string) string {
	const shortest, shortestPart = 4, 12
	for _, secret := range t.secrets {
		for length := len(secret); length >= shortest && length >= min(len(secret), shortestPart); length-- {
			message = strings.ReplaceAll(message, secret[:length], string(value.Mask))
		}
	}
	return message
}

// setResult puts part of a reply in the result, less its secret fields.
func (t *task) setResult(key string, api *catalog.API, reply value.Value) {
	t.returned.Set(key, t.withoutSecrets(api, reply))
}

func (t *task) withoutSecrets(api *catalog.API, reply value.Value) value.Value {
	public, secrets := api.SplitSecrets(reply)
	for _, secret := range secrets {
		if !slices.Contains(t.secrets, secret) {
			t.secrets = append(t.secrets, secret)
		}
	}
	return public
}

func (t *task) warn(layout string, arguments ...any) {
	warning := fmt.Sprintf(layout, arguments...)
	if !slices.Contains(t.warnings, warning) {
		t.warnings = append(t.warnings, warning)
	}
}

// permissionFor names what a call on a resource needs. A module that writes needs more than to read
// its own, and had better say so at the first refusal.
func (t *task) permissionFor(r *catalog.Resource) string {
	if t.module.Writes() && r.API == t.resource.API {
		return r.WritePermission()
	}
	return r.ReadPermission()
}

// withPermissionHint makes a call that lacks a permission name the permission set to grant. It returns err.
func withPermissionHint(permission string, err error) error {
	if call, ok := errors.AsType[*scwapi.Error](err); ok && scwapi.LacksPermission(call) {
		call.Advice = "grant " + permission + " in the key's IAM policy"
	}
	return err
}
