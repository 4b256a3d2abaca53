package fakescw

import (
	"cmp"
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"strings"
)

func (s *Server) list(account *Account, route route, request Request) *Reply {
	// Each family of API ignores the other's spellings.
	sizeName, orderName, suffix := "page_size", "order_by", "_id"
	if route.isInstanceAPI() {
		sizeName, orderName, suffix = "per_page", "order", ""
	}
	query := request.Query
	size, project, organization := request.number(sizeName, 50), query.Get("project"+suffix), query.Get("organization"+suffix)
	if size < 1 || size > 100 || request.Page() < 1 || (route.kind == Projects && organization == "") {
		return Refusal(http.StatusBadRequest, "invalid_arguments", "invalid argument(s)")
	}
	size = min(size, s.PageCap)
	name, ids := query.Get("name"), query["ip_ids"]
	selected := account.selection(route.kind, fmt.Sprintf("%q", []any{request.Path, project, organization, name, ids}), func(r *record) bool {
		return r.Location == Location{request.Place, request.Parent} &&
			(project == "" || r.project == project) &&
			(organization == "" || cmp.Or(r.organization, organization) == organization) &&
			strings.Contains(r.name, name) && (ids == nil || slices.Contains(ids, r.id))
	})
	newestFirst := route.kind == Instances || route.kind == Leases
	if order := query.Get(orderName); order != "" {
		newestFirst = strings.HasSuffix(order, "_desc")
	}

	var body strings.Builder
	brackets := "[]"
	if route.kind == ServerTypes {
		brackets = "{}"
	}
	fmt.Fprintf(&body, `{%q:%c`, route.key, brackets[0])
	first := (request.Page() - 1) * size
	for position := first; position < min(first+size, len(selected)); position++ {
		record := selected[position]
		if newestFirst {
			record = selected[len(selected)-1-position]
		}
		if position > first {
			body.WriteByte(',')
		}
		body.Write(summary(route.kind, record))
	}
	body.WriteByte(brackets[1])
	reply := &Reply{Status: http.StatusOK}
	switch {
	case s.NoTotals, route.kind == SecurityGroupRules:
	case route.isInstanceAPI():
		reply.Header = map[string]string{"X-Total-Count": strconv.Itoa(len(selected))}
	default:
		fmt.Fprintf(&body, `,"total_count":%d`, len(selected))
	}
	body.WriteByte('}')
	reply.Body = body.String()
	return reply
}

// summary is a resource as a listing shows it.
func summary(kind Kind, record *record) []byte {
	without := func(field string) []byte {
		object := record.decode()
		delete(object, field)

		return mustMarshal(object)
	}

	switch kind {
	case DediboxServers:
		return without("tags")
	case LoadBalancerLinks, BackendStats, RDBACLs, K8sVersions:
		return without("id")
	case ServerTypes: // an entry of a map, whose key is the id
		return fmt.Appendf(nil, "%q:%s", record.id, without("id"))
	}

	return record.json
}

func get(account *Account, route route, request Request) *Reply {
	found := account.find(route.kind, request.ID)
	if found == nil || found.Place != request.Place || (request.Parent != "" && found.Parent != request.Parent) {
		return Refusal(http.StatusNotFound, "not_found", "resource is not found")
	}
	if route.wrapper != "" {
		return &Reply{Status: http.StatusOK, Body: fmt.Sprintf(`{%q:%s}`, route.wrapper, found.json)}
	}
	return &Reply{Status: http.StatusOK, Body: string(found.json)}
}
