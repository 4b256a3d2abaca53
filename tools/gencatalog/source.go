package main

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"os/exec"
	"path/filepath"
	"reflect"
	"strconv"
	"strings"
)

const sdkModule = "github.com/scaleway/scaleway-sdk-go"

// sdkDirectory returns where the source of the SDK that go.mod pins is.
func sdkDirectory() (string, error) {
	output, err := exec.Command("go", "list", "-m", "-f", "{{.Dir}}", sdkModule).Output()
	if err != nil {
		return "", fmt.Errorf("cannot find %s: %w", sdkModule, err)
	}

	directory := strings.TrimSpace(string(output))
	if directory == "" {
		return "", fmt.Errorf("%s is not downloaded: run go mod download", sdkModule)
	}
	return directory, nil
}

// source is the declarations of one package of the SDK.
type source struct {
	structs   map[string]*ast.StructType
	enums     map[string][]string // the values of each string type
	constants map[string]string
	methods   map[string][]*ast.FuncDecl // by receiver
}

func parseSource(directory string) (*source, error) {
	paths, err := filepath.Glob(filepath.Join(directory, "*.go"))
	if err != nil || len(paths) == 0 {
		return nil, fmt.Errorf("%s holds no Go file", directory)
	}

	s := &source{
		structs:   map[string]*ast.StructType{},
		enums:     map[string][]string{},
		constants: map[string]string{},
		methods:   map[string][]*ast.FuncDecl{},
	}
	for _, path := range paths {
		if strings.HasSuffix(path, "_test.go") {
			continue
		}
		file, err := parser.ParseFile(token.NewFileSet(), path, nil, parser.SkipObjectResolution)
		if err != nil {
			return nil, err
		}
		ast.Inspect(file, s.add)
	}
	return s, nil
}

// add records a top-level declaration, and tells whether to look inside the node.
func (s *source) add(node ast.Node) bool {
	switch node := node.(type) {
	case *ast.FuncDecl:
		if node.Recv != nil {
			receiver := typeName(node.Recv.List[0].Type)
			s.methods[receiver] = append(s.methods[receiver], node)
		}
		return false
	case *ast.TypeSpec:
		if fields, isStruct := node.Type.(*ast.StructType); isStruct {
			s.structs[node.Name.Name] = fields
		}
	case *ast.ValueSpec:
		s.addConstant(node)
	}
	return true
}

// addConstant records a declaration of the form: Name = Type("value").
func (s *source) addConstant(spec *ast.ValueSpec) {
	if len(spec.Values) != 1 {
		return
	}
	conversion, isCall := spec.Values[0].(*ast.CallExpr)
	if !isCall || len(conversion.Args) != 1 {
		return
	}
	constant, isString := stringLiteral(conversion.Args[0])
	if !isString {
		return
	}

	enum := typeName(conversion.Fun)
	s.enums[enum] = append(s.enums[enum], constant)
	s.constants[spec.Names[0].Name] = constant
}

// member is a field of a struct.
type member struct {
	goName   string
	jsonName string // "-" when it is not in the body
	typeName string // without pointers: "string", "[]Server", "map[string]Volume"
}

func (s *source) members(structName string) []member {
	declared, exists := s.structs[structName]
	if !exists {
		return nil
	}

	var members []member
	for _, field := range declared.Fields.List {
		if len(field.Names) == 0 {
			continue
		}
		jsonName := "-"
		if field.Tag != nil {
			tag, _ := stringLiteral(field.Tag)
			jsonName, _, _ = strings.Cut(reflect.StructTag(tag).Get("json"), ",")
		}
		members = append(members, member{goName: field.Names[0].Name, jsonName: jsonName, typeName: typeName(field.Type)})
	}
	return members
}

// jsonMembers returns the fields of a struct that are in its JSON.
func (s *source) jsonMembers(structName string) []member {
	var members []member
	for _, m := range s.members(structName) {
		if m.jsonName != "-" {
			members = append(members, m)
		}
	}
	return members
}

func typeName(expression ast.Expr) string {
	return strings.ReplaceAll(types.ExprString(expression), "*", "")
}

// elementOf returns the type that a list or a map holds, or else the type itself.
func elementOf(typeName string) string {
	return strings.TrimPrefix(strings.TrimPrefix(typeName, "[]"), "map[string]")
}

func stringLiteral(expression ast.Expr) (string, bool) {
	literal, isLiteral := expression.(*ast.BasicLit)
	if !isLiteral || literal.Kind != token.STRING {
		return "", false
	}
	unquoted, err := strconv.Unquote(literal.Value)
	return unquoted, err == nil
}
