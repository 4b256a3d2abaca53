package expr

import (
	"errors"
	"strings"

	"scw-inventory/internal/expr/pyvalue"
	"scw-inventory/internal/value"
)

// mayHoldMore tells whether the result may be a small part of a much larger string. Keeping that part
// would keep the whole string in memory, which the cost does not show.
func (c Cost) mayHoldMore() bool {
	const harmless = 1024
	return c.Work > 4*c.Result+harmless
}

// export copies the lists and maps of v, with lists in place of tuples.
func export(v value.Value, copyStrings bool) value.Value {
	switch v := v.(type) {
	case value.String:
		if copyStrings {
			return value.String(strings.Clone(string(v)))
		}
	case value.List:
		return exportItems(v, copyStrings)
	case pyvalue.Tuple:
		return exportItems(v, copyStrings)
	case value.Map:
		return exportMap(v, copyStrings)
	}
	return v
}

func exportItems(items []value.Value, copyStrings bool) value.List {
	list := make(value.List, len(items))
	for i, item := range items {
		list[i] = export(item, copyStrings)
	}
	return list
}

func exportMap(entries value.Map, copyStrings bool) value.Map {
	copied := make(value.Map, len(entries))
	for i, entry := range entries {
		if copyStrings {
			entry.Key = strings.Clone(entry.Key)
		}
		copied[i] = value.Entry{Key: entry.Key, Value: export(entry.Value, copyStrings)}
	}
	return copied
}

// exportError keeps only the message of an undefined value, whose name the expression may have built.
func exportError(err error, cost Cost) error {
	if cost.mayHoldMore() && errors.Is(err, ErrUndefined) {
		return undefinedError(err.Error())
	}
	return err
}

type undefinedError string

func (e undefinedError) Error() string { return string(e) }

func (undefinedError) Unwrap() error { return ErrUndefined }
