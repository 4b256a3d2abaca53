package catalog

import (
	"cmp"
	"slices"
	"strings"

	"scw-inventory/internal/value"
)

// Option is one option of a module. Unless it is Local, it stands for a field of the module's operation.
type Option struct {
	Name     string
	Aliases  []string
	Help     string
	Required bool
	Default  value.Value
	Options  []Option // the keys of an Object
	Local    bool     // it steers the module, and is not sent

	// These come from the field, unless they are set here.
	Type    Type
	List    bool
	Joined  bool
	Choices []string
	Unknown string // the choice with which the API says "not set"

	// What a value can be.
	Clearable bool      // a String or an Object may be empty; a list or a map always may
	Signed    bool      // an Int may be negative
	AnyCase   bool      // the API may read it back in another letter case
	Secret    bool      // it is kept out of diffs and messages
	ID        bool      // it holds ids; set for every top-level option named *_id or *_ids
	Refers    *Resource // it is the id of one of these, which may be given by name instead
	ReadOnly  []string  // keys that an Object has when it is read, and that are dropped when given

	// How the API differs from the option, where it does.
	Read, Write  string      // dotted paths, when they are not Name
	Operation    string      // the operation that writes it, if not the module's. The Object is its whole body
	NullClears   bool        // it is cleared with null
	OmitEmpty    bool        // it is cleared by leaving it out
	EmptyReadsAs value.Value // what the API shows when it is empty
	OneOf        bool        // at most one of the siblings with this mark is set
}

// ReadPath is where the API shows the option.
func (o Option) ReadPath() string { return cmp.Or(o.Read, o.Name) }

// WritePath is where a request holds the option.
func (o Option) WritePath() string { return cmp.Or(o.Write, o.Name) }

// OptionNamed finds an option among options.
func OptionNamed(options []Option, name string) (Option, bool) {
	index := slices.IndexFunc(options, func(option Option) bool { return option.Name == name })
	if index < 0 {
		return Option{}, false
	}
	return options[index], true
}

func (o *Option) bind(field Field) {
	o.Type = cmp.Or(o.Type, field.Type)
	o.List = o.List || field.List
	o.Joined = o.Joined || field.Joined

	var choices []string
	for _, choice := range field.Enum {
		if strings.Contains(choice, "unknown") {
			o.Unknown = choice
		} else {
			choices = append(choices, choice)
		}
	}
	if o.Choices == nil {
		o.Choices = choices
	}

	o.Options = slices.Clone(o.Options)
	for i := range o.Options {
		inner, _ := FieldAt(field.Fields, o.Options[i].WritePath())
		o.Options[i].bind(inner)
	}
}

// The options that many modules share.

func newName() Option { return Option{Name: "name", Help: "The name that it should have."} }

func newTags() Option {
	return Option{Name: "tags", Help: "All the tags that it should have, in any order."}
}

func newDescription() Option {
	return Option{Name: "description", Clearable: true, Help: "What it is for."}
}

func nameFilter() Option { return Option{Name: "name", Help: "Only those whose name holds this text."} }

func allTagsFilter() Option {
	return Option{
		Name: "tags", List: true, Joined: true,
		Help: "Only those that have all these tags. A tag cannot hold a comma.",
	}
}

func anyTagFilter() Option {
	return Option{Name: "tags", Help: "Only those that have one of these tags."}
}

// tagsFilter is for the APIs that do not say how they combine several tags.
func tagsFilter() Option { return Option{Name: "tags", Help: "Only those with these tags."} }

func statusFilter() Option { return Option{Name: "status", Help: "Only those with this status."} }

func orderBy() Option { return Option{Name: "order_by", Help: "The order of the list."} }
