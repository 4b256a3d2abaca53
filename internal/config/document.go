package config

import (
	"bytes"
	"errors"
	"io"
	"io/fs"
	"os"
	"slices"
	"sort"
	"strings"
	"syscall"

	"gopkg.in/yaml.v3"

	"scw-inventory/internal/text"
)

const maxConfigSize = 1 << 20

const (
	noBreakSpace     = '\u00a0'
	noBreakSpaceHint = "; the file holds no-break spaces, as text pasted from a web page does: make them plain ones"
)

func readFile(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, unreadable(path, err)
	}
	defer file.Close()

	source, err := io.ReadAll(io.LimitReader(text.Reader(file), maxConfigSize+1))
	if err != nil {
		return nil, unreadable(path, err)
	}
	return source, nil
}

func unreadable(path string, err error) error {
	if cause, ok := errors.AsType[*fs.PathError](err); ok {
		err = cause.Err
	}
	if errors.Is(err, syscall.EISDIR) {
		return fileError(path, "cannot read the config: it is a directory; name the config's file in it")
	}
	return fileError(path, "cannot read the config: %v", err)
}

// parseDocument returns the file's map, with no alias and no merge key left in it.
func parseDocument(path string, source []byte) (*yaml.Node, error) {
	if len(source) > maxConfigSize {
		return nil, fileError(path, "the config is over the limit of 1 MiB")
	}
	if bytes.HasPrefix(source, []byte("$ANSIBLE_VAULT")) {
		return nil, fileError(path, "the whole file is vaulted, and only Ansible can open it: %s", throughAnsible)
	}

	root, err := onlyDocument(path, source)
	if err != nil {
		return nil, err
	}

	if expandAliases(root, map[*yaml.Node]int{}) > maxConfigSize {
		return nil, fileError(path, "the config is over the limit of 1 MiB once its YAML aliases are expanded")
	}
	return root, nil
}

// onlyDocument returns the one YAML document that is not empty, or an empty map.
func onlyDocument(path string, source []byte) (*yaml.Node, error) {
	root := &yaml.Node{Kind: yaml.MappingNode}
	found := false

	documents := yaml.NewDecoder(bytes.NewReader(source))
	for {
		var document yaml.Node
		err := documents.Decode(&document)
		if errors.Is(err, io.EOF) {
			return root, nil
		}
		if err != nil {
			return nil, syntaxError(path, source, err)
		}

		content := document.Content[0]
		switch {
		case isEmpty(content):
			continue
		case found:
			return nil, lineError(path, document.Line,
				"a second YAML document starts here; remove the ---, or give each its own file")
		case content.Kind != yaml.MappingNode:
			return nil, lineError(path, content.Line, "a config is lines of `key: value`, with a space after the colon")
		}
		root = content
		found = true
	}
}

// expandAliases replaces the aliases under node by what they stand for, and returns the size that the node
// would have if written out. What an alias stands for is shared, so this is linear.
func expandAliases(node *yaml.Node, sizes map[*yaml.Node]int) int {
	if size, known := sizes[node]; known {
		return size
	}
	sizes[node] = maxConfigSize + 1 // what a node that holds itself comes to

	size := len(node.Value) + 1
	for i, child := range node.Content {
		if child.Kind == yaml.AliasNode {
			node.Content[i] = child.Alias
		}
		size += expandAliases(node.Content[i], sizes)
		if size > maxConfigSize {
			return size
		}
	}

	node.Anchor = ""
	if node.Kind == yaml.MappingNode {
		node.Content = expandMerges(node.Content)
	}
	sizes[node] = size
	return size
}

// expandMerges replaces each `<<` of a map by the keys that it brings and the map lacks.
func expandMerges(pairs []*yaml.Node) []*yaml.Node {
	var result, mergedMaps []*yaml.Node
	has := map[string]bool{}

	for pair := range slices.Chunk(pairs, 2) {
		keyNode, value := pair[0], pair[1]
		if keyNode.Tag == "!!merge" && value.Kind != yaml.ScalarNode {
			mergedMaps = append(mergedMaps, items(value)...)
			continue
		}
		result = append(result, pair...)
		has[keyNode.Value] = true
	}

	for _, merged := range mergedMaps {
		if merged.Kind != yaml.MappingNode {
			continue
		}
		for pair := range slices.Chunk(merged.Content, 2) {
			if name := pair[0].Value; !has[name] {
				result = append(result, pair...)
				has[name] = true
			}
		}
	}
	return result
}

var (
	yamlPosition  = text.Pattern(`^yaml: (line \d+: )?`)
	unknownAnchor = text.Pattern(`unknown anchor '.*' referenced`)
	tabIndent     = text.Pattern(`(?m)^ *\t+ *[^\s#]`)
)

// syntaxError names the usual causes of YAML's errors.
func syntaxError(path string, source []byte, err error) error {
	line := lineOf(source, err)
	message := text.Safe(yamlPosition().ReplaceAllString(err.Error(), ""))
	tab := tabIndent().FindIndex(source)

	switch {
	case unknownAnchor().MatchString(message):
		message = "a value starts with *, which YAML reads as an alias; put it in quotes"
	case strings.Contains(message, "UTF-8"), strings.Contains(message, "control characters"):
		message = "the file is not UTF-8 text; save it as UTF-8"
	case tab != nil:
		line = bytes.Count(source[:tab[0]], []byte("\n")) + 1
		message = "this line is indented with a tab; YAML needs spaces"
	case bytes.ContainsRune(source, noBreakSpace):
		message += noBreakSpaceHint
	default:
		message = "not valid YAML: " + message + "; check the indentation, and put quotes around a value " +
			`that starts with a quote or a brace or holds ": "`
	}
	return lineError(path, line, message)
}

// lineOf is the first line with which the text gives this error. The parser's own line is often
// where the enclosing map began, or none.
func lineOf(source []byte, err error) int {
	lines := slices.Collect(bytes.Lines(source))

	index := sort.Search(len(lines), func(last int) bool {
		early := yaml.Unmarshal(bytes.Join(lines[:last+1], nil), new(yaml.Node))
		return early != nil && early.Error() == err.Error()
	})
	return min(index+1, len(lines))
}

func isEmpty(node *yaml.Node) bool {
	return node.Kind == yaml.ScalarNode && node.Tag == "!!null"
}
