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
	suffix := "_id"
	if route.isInstanceAPI() {
		suffix = ""
	}

	query := request.Query
	project, organization := query.Get("project"+suffix), query.Get("organization"+suffix)
	if route.kind == Projects && organization == "" {
		return Refusal(http.StatusBadRequest, "invalid_arguments", "invalid argument(s)")
	}

	name, ids := query.Get("name"), query["ip_ids"]
	key := fmt.Sprintf("%q", []any{request.Path, project, organization, name, ids})
	selected := account.selection(route.kind, key, func(r *record) bool {
		return r.Location == Location{request.Place, request.Parent} &&
			(project == "" || r.project == project) &&
			(organization == "" || cmp.Or(r.organization, organization) == organization) &&
			strings.Contains(r.name, name) && (ids == nil || slices.Contains(ids, r.id))
	})
	return s.page(
		route,
		request,
		len(selected),
		func(position int) []byte { return summary(route.kind, selected[position]) },
	)
}

// page answers with the page that the request asks for.
func (s *Server) page(route route, request Request, count int, itemAt func(position int) []byte) *Reply {
	sizeName, orderName := "page_size", "order_by"
	if route.isInstanceAPI() {
		sizeName, orderName = "per_page", "order"
	}

	size := request.number(sizeName, 50)
	if size < 1 || size > 100 || request.Page() < 1 {
		return Refusal(http.StatusBadRequest, "invalid_arguments", "invalid argument(s)")
	}
	size = min(size, s.PageCap)

	newestFirst := route.kind == Instances || route.kind == Leases
	if order := request.Query.Get(orderName); order != "" {
		newestFirst = strings.HasSuffix(order, "_desc")
	}

	var body strings.Builder
	brackets := "[]"
	if route.kind == ServerTypes || route.kind == Availabilities || route.kind == VolumeTypes {
		brackets = "{}"
	}
	fmt.Fprintf(&body, `{%q:%c`, route.key, brackets[0])
	first := (request.Page() - 1) * size
	for position := first; position < min(first+size, count); position++ {
		if position > first {
			body.WriteByte(',')
		}
		if newestFirst {
			body.Write(itemAt(count - 1 - position))
		} else {
			body.Write(itemAt(position))
		}
	}
	body.WriteByte(brackets[1])
	reply := &Reply{Status: http.StatusOK}
	switch {
	case s.NoTotals, route.kind == SecurityGroupRules:
	case route.isInstanceAPI():
		reply.Header = map[string]string{"X-Total-Count": strconv.Itoa(count)}
	default:
		fmt.Fprintf(&body, `,"total_count":%d`, count)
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
	case LoadBalancerLinks, RDBACLs, K8sVersions, LoadBalancerTypes, K8sClusterTypes, SubnetOverlaps:
		return without("id")
	case ServerTypes, Availabilities, VolumeTypes: // an entry of a map, whose key is the id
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

// ipWithAddress returns the id of the Instance IP that has this address, or else what it was given.
func (a *Account) ipWithAddress(idOrAddress string) string {
	for _, ip := range a.all(InstanceIPs) {
		if ip.decode().Text("address") == idOrAddress {
			return ip.id
		}
	}
	return idOrAddress
}

// AddDocument serves a fixed body at a path that is no collection.
func (a *Account) AddDocument(path, body string) { a.documents.Store(path, body) }

func getDocument(account *Account, _ route, request Request) *Reply {
	body, exists := account.documents.Load(request.Path)
	if !exists {
		return Refusal(http.StatusNotFound, "not_found", "resource is not found")
	}
	return &Reply{Status: http.StatusOK, Body: body.(string)}
}
