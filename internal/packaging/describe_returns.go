package packaging

import (
	"cmp"
	"strings"

	"scw-inventory/internal/catalog"
	"scw-inventory/internal/slice"
)

const always = "always"

func describeReturns(module catalog.Module) []ReturnDescription {
	var returns []ReturnDescription
	switch r := module.Resource; {
	case module.Kind == catalog.Info && module.Operation != "":
		returns = operationReturns(module)
	case module.Kind == catalog.Info:
		returns = infoReturns(r)
	case module.Kind == catalog.Act:
		returns = actionReturns(r)
	case module.Kind == catalog.Manage, len(module.Returns) == 0:
		returns = itemReturns(r, "resource", always)
	}

	for _, own := range module.Returns {
		returns = append(returns,
			ReturnDescription{Name: own.Name, Type: own.Type, Returned: cmp.Or(own.Returned, always), Help: own.Help})
	}

	return append(returns, failureReturns()...)
}

func failureReturns() []ReturnDescription {
	const failed = "when a call failed"
	return []ReturnDescription{
		{Name: "operation", Type: "str", Returned: failed, Help: "What was being done."},
		{Name: "status_code", Type: "int", Returned: failed, Help: "The HTTP status, or 0 for no answer."},
		{Name: "request_id", Type: "str", Returned: failed, Help: "The id that Scaleway's support asks for."},
		{Name: "api_type", Type: "str", Returned: failed, Help: "The API's name for the error."},
	}
}

// keysOf lists the keys of an item that an operation returns, as a sentence.
func keysOf(api *catalog.API, operation *catalog.Operation) string {
	keys := slice.Filter(operation.ItemFields, func(field string) bool { return !api.IsSecret(field) })
	if len(keys) == 0 {
		return ""
	}
	return " The keys are C(" + strings.Join(keys, "), C(") + ")."
}

// itemReturns describes one resource, and the alias that it also has where the API has no envelope.
func itemReturns(r *catalog.Resource, alias, when string) []ReturnDescription {
	returns := []ReturnDescription{{
		Name: r.ItemKey(), Type: "dict", Returned: when,
		Help: "The resource as the API last showed it, less its secrets." + keysOf(r.API, r.API.Operation(r.ReadBy)),
	}}
	if r.Envelope == "" && alias != "" {
		returns = append(returns,
			ReturnDescription{Name: alias, Type: "dict", Returned: when, Help: "The same as C(" + r.ItemKey() + ")."})
	}
	return returns
}

func infoReturns(r *catalog.Resource) []ReturnDescription {
	listing := r.API.Operation(r.ListedBy)
	list := ReturnDescription{
		Name: listing.ListKey,
		Type: "list",
		Help: "All the " + r.Plural + " that pass the filters.",
	}

	switch {
	case r.ListedBy == "":
		return itemReturns(r, "result", always)
	case r.ReadBy == "":
		list.Returned = always
		list.Help += keysOf(r.API, listing)
		return []ReturnDescription{list}
	}
	list.Returned = "when the task names none"
	return append(itemReturns(r, "result", "when the task names one"), list)
}

func operationReturns(module catalog.Module) []ReturnDescription {
	operation := module.API.Operation(module.Operation)
	main := ReturnDescription{
		Name:     cmp.Or(operation.ListKey, operation.Envelope, "result"),
		Type:     "dict",
		Returned: always,
		Help:     "What the API returns.",
	}
	switch operation.Shape {
	case catalog.ListOfItems, catalog.ListOfRows:
		main.Type = "list"
		main.Help = "The whole list."
	case catalog.MapOfItems:
		main.Help = "A map, from each one's name to its details."
	case catalog.NoList:
	}
	main.Help += keysOf(module.API, operation)

	if module.Text == "" {
		return []ReturnDescription{main}
	}
	main.Returned = "without key"
	return []ReturnDescription{
		main,
		{Name: "result", Type: "dict", Returned: "with key", Help: "Its C(content) is the text."},
	}
}

func actionReturns(r *catalog.Resource) []ReturnDescription {
	const exists = "unless the resource is gone"
	returns := append(itemReturns(r, "", exists),
		ReturnDescription{Name: "action", Type: "str", Returned: always, Help: "The action's name."})
	if r.StateField != "" {
		returns = append(returns,
			ReturnDescription{Name: r.StateField, Type: "str", Returned: exists, Help: "The state that it was last seen in."})
	}
	return returns
}
