package main

import (
	"go/ast"
	"maps"
	"reflect"
	"slices"
	"strings"
)

// wireSource is the structs that the project declares. A struct's name is "package.Type", or, inside a function,
// "package.Function.name".
type wireSource struct {
	structs       map[string]wireStruct
	typeArguments map[string]bool // the names that stand in brackets, as in list[backend]
	reached       map[string]bool // the structs that a comparison has met inside another
}

type wireStruct struct {
	*ast.StructType
	scope string // where the names of its fields' types are looked up first
}

func newWireSource() *wireSource {
	return &wireSource{structs: map[string]wireStruct{}, typeArguments: map[string]bool{}, reached: map[string]bool{}}
}

func (w *wireSource) addFile(file *ast.File) {
	for _, declaration := range file.Decls {
		scope := file.Name.Name
		if function, isFunction := declaration.(*ast.FuncDecl); isFunction {
			scope += "." + function.Name.Name
		}

		name := "struct" // for a struct that no declaration names
		ast.Inspect(declaration, func(node ast.Node) bool {
			switch node := node.(type) {
			case *ast.TypeSpec:
				name = node.Name.Name
			case *ast.ValueSpec:
				name = node.Names[0].Name
			case *ast.IndexExpr:
				w.typeArguments[file.Name.Name+"."+typeName(node.Index)] = true
			case *ast.StructType:
				w.addStruct(scope+"."+name, wireStruct{node, scope})
				name = "struct"
				return false
			}
			return true
		})
	}
}

// addStruct marks a name that is taken, as by two methods' variables, so that neither struct hides the other.
func (w *wireSource) addStruct(name string, declared wireStruct) {
	for w.structs[name].StructType != nil {
		name += "'"
	}
	w.structs[name] = declared
}

// structIn returns the struct that a field's type is, or holds through pointers, lists and maps.
func (w *wireSource) structIn(fieldType ast.Expr, scope string) (found wireStruct, exists bool) {
	switch t := fieldType.(type) {
	case *ast.StarExpr:
		return w.structIn(t.X, scope)
	case *ast.ArrayType:
		return w.structIn(t.Elt, scope)
	case *ast.MapType:
		return w.structIn(t.Value, scope)
	case *ast.StructType:
		return wireStruct{t, scope}, true
	}

	ownPackage, _, _ := strings.Cut(scope, ".")
	for _, prefix := range []string{scope + ".", ownPackage + ".", ""} {
		name := prefix + typeName(fieldType)
		if found, exists = w.structs[name]; exists {
			w.reached[name] = true
			return found, true
		}
	}
	return wireStruct{}, false
}

// paths returns the dotted JSON path of each field that a struct reads, at any depth.
func (w *wireSource) paths(s wireStruct) []string {
	var paths []string
	for _, field := range s.Fields.List {
		name, isTagged := jsonName(field)
		isEmbedded := len(field.Names) == 0 && !isTagged
		if name == "-" || !isTagged && !isEmbedded {
			continue
		}

		var innerPaths []string
		if inner, isStruct := w.structIn(field.Type, s.scope); isStruct {
			innerPaths = w.paths(inner)
		}
		if name != "" {
			paths = append(paths, name)
		}
		for _, path := range innerPaths {
			paths = append(paths, strings.TrimPrefix(name+"."+path, "."))
		}
	}
	return paths
}

func jsonName(field *ast.Field) (name string, isTagged bool) {
	if field.Tag == nil {
		return "", false
	}

	tag, _ := stringLiteral(field.Tag)
	options, isTagged := reflect.StructTag(tag).Lookup("json")
	name, _, _ = strings.Cut(options, ",")
	return name, isTagged
}

func (s wireStruct) hasJSONTag() bool {
	return slices.ContainsFunc(s.Fields.List, func(field *ast.Field) bool {
		_, isTagged := jsonName(field)
		return isTagged
	})
}

// untied returns the structs that read JSON and have no tie. A mere part of a struct that was compared needs none.
func (w *wireSource) untied(isTied func(name string) bool) []string {
	var names []string
	for _, name := range slices.Sorted(maps.Keys(w.structs)) {
		standsAlone := !w.reached[name] || w.typeArguments[name]
		if standsAlone && !isTied(name) && w.structs[name].hasJSONTag() {
			names = append(names, name)
		}
	}
	return names
}
