package main

import (
	"go/ast"
	"go/types"
	"regexp"
	"slices"
	"strings"

	"scw-inventory/internal/catalog"
)

// scannedAPI is all that the SDK says of an API, whether the catalog uses it or not.
type scannedAPI struct {
	*source
	regional   bool
	places     []string
	operations map[string]*scannedOperation
	transient  map[string][]string // by the type of the state
}

type scannedOperation struct {
	catalog.Operation
	replyType string
	itemType  string
}

func scanAPI(s *source, client string) *scannedAPI {
	api := &scannedAPI{source: s, operations: map[string]*scannedOperation{}, transient: map[string][]string{}}
	for _, method := range s.methods[client] {
		switch name := method.Name.Name; {
		case name == "Zones" || name == "Regions":
			api.regional = name == "Regions"
			api.places = placesIn(method)
		case strings.HasPrefix(name, "WaitFor"):
			api.scanWait(method)
		default:
			api.scanOperation(method)
		}
	}
	return api
}

var placeConstant = regexp.MustCompile(`^(?:Zone|Region)([A-Z][a-z])([A-Z][a-z]+)(\d*)$`)

// placesIn reads constants such as scw.ZoneFrPar1.
func placesIn(method *ast.FuncDecl) []string {
	var places []string
	for node := range ast.Preorder(method.Body) {
		selector, isSelector := node.(*ast.SelectorExpr)
		if !isSelector {
			continue
		}
		if parts := placeConstant.FindStringSubmatch(selector.Sel.Name); parts != nil {
			place := strings.ToLower(strings.Join(parts[1:], "-"))
			places = append(places, strings.TrimSuffix(place, "-"))
		}
	}
	return places
}

// scanWait reads the states that a WaitFor method waits out.
func (api *scannedAPI) scanWait(method *ast.FuncDecl) {
	for node := range ast.Preorder(method.Body) {
		assignment, isAssignment := node.(*ast.AssignStmt)
		if !isAssignment || typeName(assignment.Lhs[0]) != "transientStatuses" {
			continue
		}

		set := assignment.Rhs[0].(*ast.CompositeLit)
		var states []string
		for _, element := range set.Elts {
			constant := typeName(element.(*ast.KeyValueExpr).Key)
			states = append(states, api.constants[constant])
		}
		api.transient[typeName(set.Type.(*ast.MapType).Key)] = states
	}
}

// scanOperation reads a method, if it is one that builds a request.
func (api *scannedAPI) scanOperation(method *ast.FuncDecl) {
	parameters := method.Type.Params.List
	if len(parameters) == 0 {
		return
	}
	requestType := typeName(parameters[0].Type)

	// The SDK makes a method private when it wraps it by hand.
	name := method.Name.Name
	operation := &scannedOperation{}
	operation.Name = strings.ToUpper(name[:1]) + name[1:]

	for node := range ast.Preorder(method.Body) {
		switch node := node.(type) {
		case *ast.CompositeLit:
			if node.Type != nil && typeName(node.Type) == "scw.ScalewayRequest" {
				operation.Method, operation.Path = methodAndPath(node)
			}
		case *ast.CallExpr:
			switch typeName(node.Fun) {
			case "parameter.AddToQuery":
				operation.Query = append(operation.Query, api.queryField(requestType, node))
			case "scwReq.SetBody":
				operation.Body = api.fields(requestType, nil)
			}
		case *ast.ValueSpec:
			if node.Names[0].Name == "resp" && node.Type != nil {
				operation.replyType = typeName(node.Type)
			}
		}
	}
	if operation.Path == "" {
		return
	}

	operation.readDialect()
	api.readReply(operation)
	api.operations[operation.Name] = operation
}

func methodAndPath(request *ast.CompositeLit) (method, path string) {
	for _, element := range request.Elts {
		pair := element.(*ast.KeyValueExpr)
		switch typeName(pair.Key) {
		case "Method":
			method = strings.ToUpper(strings.TrimPrefix(strings.Trim(typeName(pair.Value), `"`), "http.Method"))
		case "Path":
			path = pathTemplate(pair.Value)
		}
	}
	return method, path
}

var (
	requestMember = regexp.MustCompile(`req\.(\w+)`)
	wordBoundary  = regexp.MustCompile(`([a-z0-9])([A-Z])`)
)

// pathTemplate turns "/servers/" + fmt.Sprint(req.ServerID) into /servers/{server_id}.
func pathTemplate(expression ast.Expr) string {
	if sum, isSum := expression.(*ast.BinaryExpr); isSum {
		return pathTemplate(sum.X) + pathTemplate(sum.Y)
	}
	if literal, isLiteral := stringLiteral(expression); isLiteral {
		return literal
	}

	name, isID := strings.CutSuffix(memberIn(expression), "ID")
	name = wordBoundary.ReplaceAllString(name, "${1}_${2}")
	if isID {
		name = strings.TrimPrefix(name+"_id", "_")
	}
	return "{" + strings.ToLower(name) + "}"
}

// memberIn returns the field of the request that an expression uses.
func memberIn(expression ast.Expr) string {
	found := requestMember.FindStringSubmatch(types.ExprString(expression))
	if found == nil {
		return ""
	}
	return found[1]
}

// queryField reads: parameter.AddToQuery(query, "name", req.Name).
func (api *scannedAPI) queryField(requestType string, call *ast.CallExpr) catalog.Field {
	name, _ := stringLiteral(call.Args[1])
	field := catalog.Field{Name: name}
	for _, m := range api.members(requestType) {
		if m.goName == memberIn(call.Args[2]) {
			field = api.field(name, m.typeName, nil)
		}
	}
	field.Joined = strings.HasPrefix(typeName(call.Args[2]), "strings.Join")
	return field
}

// fields describes a struct's JSON. Within is the structs that enclose it.
func (s *source) fields(structName string, within []string) []catalog.Field {
	if slices.Contains(within, structName) {
		return nil
	}
	within = append(slices.Clone(within), structName)

	var fields []catalog.Field
	for _, m := range s.jsonMembers(structName) {
		fields = append(fields, s.field(m.jsonName, m.typeName, within))
	}
	return fields
}

var plainTypes = map[string]catalog.Type{
	"bool":                catalog.Bool,
	"int32":               catalog.Int,
	"int64":               catalog.Int,
	"uint32":              catalog.Int,
	"uint64":              catalog.Int,
	"scw.Size":            catalog.Int,
	"float32":             catalog.Float,
	"float64":             catalog.Float,
	"time.Duration":       catalog.Milliseconds,
	"scw.Duration":        catalog.Duration,
	"net.IP":              catalog.Address,
	"scw.IPNet":           catalog.Prefix,
	"map[string]string":   catalog.StringMap,
	"NullableStringValue": catalog.String,
}

func (s *source) field(name, typeName string, within []string) catalog.Field {
	field := catalog.Field{Name: name}
	typeName, field.List = strings.CutPrefix(typeName, "[]")

	plain, isPlain := plainTypes[typeName]
	switch {
	case isPlain:
		field.Type = plain
	case s.structs[typeName] != nil || strings.HasPrefix(typeName, "map["):
		field.Type = catalog.Object
		field.Fields = s.fields(typeName, within)
	default:
		field.Enum = s.enums[typeName]
	}
	return field
}

// readDialect finds how the operation spells the parameters that listings share.
func (o *scannedOperation) readDialect() {
	for _, field := range o.Query {
		switch field.Name {
		case "per_page", "page_size":
			o.Dialect.Size = field.Name
		case "project", "project_id":
			o.Dialect.Project = field.Name
		case "organization", "organization_id":
			o.Dialect.Organization = field.Name
		case "order", "order_by":
			for _, oldestFirst := range []string{"created_at_asc", "creation_date_asc"} {
				if slices.Contains(field.Enum, oldestFirst) {
					o.Dialect.Order = field.Name
					o.Dialect.OldestFirst = oldestFirst
				}
			}
		}
	}
}

// readReply finds where the reply holds its item or its collection.
func (s *source) readReply(o *scannedOperation) {
	o.itemType = o.replyType
	members := slices.DeleteFunc(s.jsonMembers(o.replyType), func(m member) bool { return m.jsonName == "total_count" })

	if strings.HasSuffix(o.replyType, "Response") && len(members) > 0 {
		first := members[0]
		switch {
		case strings.HasPrefix(first.typeName, "map["):
			o.ListKey = first.jsonName
			o.Shape = catalog.MapOfItems
		case strings.HasPrefix(first.typeName, "[]"):
			o.ListKey = first.jsonName
			o.Shape = catalog.ListOfRows
		case len(members) == 1 && s.structs[first.typeName] != nil:
			o.Envelope = first.jsonName
		}
		if o.ListKey != "" || o.Envelope != "" {
			o.itemType = elementOf(first.typeName)
		}
	}

	for _, m := range s.jsonMembers(o.itemType) {
		o.ItemFields = append(o.ItemFields, m.jsonName)
	}
	if o.Shape == catalog.ListOfRows && slices.Contains(o.ItemFields, "id") {
		o.Shape = catalog.ListOfItems
	}
}

// states describes the states of the item that an operation reads.
func (api *scannedAPI) states(operation *scannedOperation) (states catalog.States, hasStates bool) {
	for _, m := range api.jsonMembers(operation.itemType) {
		if m.jsonName == "state" || m.jsonName == "status" {
			return catalog.States{
				Resource:  operation.Name,
				Field:     m.jsonName,
				All:       api.enums[m.typeName],
				Transient: api.transient[m.typeName],
			}, true
		}
	}
	return states, false
}
