package config

import (
	"bytes"
	"errors"
	"io"
	"io/fs"
	"os"
	"regexp"
	"slices"
	"sort"
	"strings"

	"gopkg.in/yaml.v3"

	"scw-inventory/internal/text"
)

const largestConfig = 1 << 20

func readFile(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, unreadable(path, err)
	}
	defer file.Close()
	source, err := io.ReadAll(io.LimitReader(text.Reader(file), largestConfig+1))
	if err != nil {
		return nil, unreadable(path, err)
	}
	return source, nil
}

func unreadable(path string, err error) error {
	if cause, ok := errors.AsType[*fs.PathError](err); ok {
		err = cause.Err
	}
	return fileError(path, "cannot read the config: %v", err)
}

// parseDocument returns the file's map, with no alias and no merge key left in it.
func parseDocument(path string, source []byte) (*yaml.Node, error) {
	if len(source) > largestConfig {
		return nil, fileError(path, "the config is over the limit of 1 MiB")
	}
	if bytes.HasPrefix(source, []byte("$ANSIBLE_VAULT")) {
		return nil, fileError(path, "%s", noVault)
	}
	var root *yaml.Node
	for decoder := yaml.NewDecoder(bytes.NewReader(source)); ; {
		var document yaml.Node
		if err := decoder.Decode(&document); errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return nil, syntaxError(path, source, err)
		}
		switch content := document.Content[0]; {
		case isEmpty(content):
		case root != nil:
			return nil, &Error{path, []mistake{{document.Line, "a second YAML document starts here; remove the ---, or give each its own file"}}}
		case content.Kind != yaml.MappingNode:
			return nil, &Error{path, []mistake{{content.Line, "a config is lines of `key: value`, with a space after the colon"}}}
		default:
			root = content
		}
	}
	if root == nil {
		return &yaml.Node{Kind: yaml.MappingNode}, nil
	}
	if expand(root, map[*yaml.Node]int{}) > largestConfig {
		return nil, fileError(path, "the config is over the limit of 1 MiB once its YAML aliases are expanded")
	}
	return root, nil
}

// expand replaces the aliases under node by what they stand for, and returns the size that the node
// would have if written out. What an alias stands for is shared, so this is linear.
func expand(node *yaml.Node, sizes map[*yaml.Node]int) int {
	if size, known := sizes[node]; known {
		return size
	}
	sizes[node] = largestConfig + 1 // what a node that holds itself comes to
	size := len(node.Value) + 1
	for i, child := range node.Content {
		if child.Kind == yaml.AliasNode {
			node.Content[i] = child.Alias
		}
		if size += expand(node.Content[i], sizes); size > largestConfig {
			return size
		}
	}
	if node.Anchor = ""; node.Kind == yaml.MappingNode {
		node.Content = merged(node.Content)
	}
	sizes[node] = size
	return size
}

// merged replaces each `<<` by the keys that it brings and the map lacks.
func merged(pairs []*yaml.Node) []*yaml.Node {
	var own, brought []*yaml.Node
	has := map[string]bool{}
	for i := 0; i < len(pairs); i += 2 {
		switch key, content := pairs[i], pairs[i+1]; {
		case key.Tag == "!!merge" && content.Kind == yaml.MappingNode:
			brought = append(brought, content)
		case key.Tag == "!!merge" && content.Kind == yaml.SequenceNode:
			brought = append(brought, content.Content...)
		default:
			own, has[key.Value] = append(own, key, content), true
		}
	}
	for _, source := range brought {
		for i := 0; source.Kind == yaml.MappingNode && i < len(source.Content); i += 2 {
			if key := source.Content[i]; !has[key.Value] {
				own, has[key.Value] = append(own, key, source.Content[i+1]), true
			}
		}
	}
	return own
}

var (
	yamlPosition = regexp.MustCompile(`^yaml: (line \d+: )?`)
	yamlAnchor   = regexp.MustCompile(`unknown anchor '.*' referenced`)
	tabIndent    = regexp.MustCompile(`(?m)^ *\t+ *[^\s#]`)
)

func syntaxError(path string, source []byte, err error) error {
	found := mistake{lineOf(source, err), text.Safe(yamlPosition.ReplaceAllString(err.Error(), ""))}
	tab := tabIndent.FindIndex(source)
	switch {
	case yamlAnchor.MatchString(found.text):
		found.text = "a value starts with *, which YAML reads as an alias; put it in quotes"
	case strings.Contains(found.text, "UTF-8"), strings.Contains(found.text, "control characters"):
		found.text = "the file is not UTF-8 text; save it as UTF-8"
	case tab != nil:
		found = mistake{bytes.Count(source[:tab[0]], []byte("\n")) + 1, "this line is indented with a tab; YAML needs spaces"}
	case bytes.ContainsRune(source, '\u00a0'):
		found.text += "; the file holds no-break spaces, as text pasted from a web page does: make them plain ones"
	default:
		found.text = "not valid YAML: " + found.text + "; check the indentation, and put quotes around a value that starts with a quote or a brace or holds \": \""
	}
	return &Error{path, []mistake{found}}
}

// lineOf is the first line with which the text gives this error. The parser's own line is often
// where the enclosing map began, or none.
func lineOf(source []byte, err error) int {
	lines := slices.Collect(bytes.Lines(source))
	return min(len(lines), 1+sort.Search(len(lines), func(last int) bool {
		early := yaml.Unmarshal(bytes.Join(lines[:last+1], nil), new(yaml.Node))
		return early != nil && early.Error() == err.Error()
	}))
}

func isEmpty(node *yaml.Node) bool {
	return node.Kind == yaml.ScalarNode && node.Tag == "!!null"
}
