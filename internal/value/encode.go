package value

import (
	"bytes"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode/utf16"
)

// Layout says how a value is written as JSON.
type Layout struct {
	Margin   int  // levels of indentation that the value starts at
	Open     int  // levels that get a line per item; deeper ones stay on one line
	SortKeys bool // equal values then give equal bytes
}

// Canonical writes equal values as equal bytes, on one line.
var Canonical = Layout{SortKeys: true}

// Append adds v to out as JSON.
func (l Layout) Append(out []byte, v Value) []byte {
	switch v := v.(type) {
	case String:
		return AppendString(out, string(v))
	case Bool:
		return strconv.AppendBool(out, bool(v))
	case Int:
		return strconv.AppendInt(out, int64(v), 10)
	case Float:
		return appendFloat(out, float64(v))

	case List:
		out = append(out, '[')
		for i, item := range v {
			out = l.beforeItem(out, i)
			out = l.inner().Append(out, item)
		}
		return append(l.afterItems(out, len(v)), ']')

	case Map:
		if l.SortKeys && !slices.IsSortedFunc(v, byKey) {
			v = slices.SortedFunc(slices.Values(v), byKey)
		}
		out = append(out, '{')
		for i, entry := range v {
			out = l.beforeItem(out, i)
			out = AppendString(out, entry.Key)
			out = append(out, ": "...)
			out = l.inner().Append(out, entry.Value)
		}
		return append(l.afterItems(out, len(v)), '}')
	}
	return append(out, "null"...)
}

// JSON is v in the canonical layout.
func JSON(v Value) string { return string(Canonical.Append(nil, v)) }

func byKey(a, b Entry) int { return strings.Compare(a.Key, b.Key) }

func (l Layout) inner() Layout {
	return Layout{Margin: l.Margin + 1, Open: l.Open - 1, SortKeys: l.SortKeys}
}

func (l Layout) beforeItem(out []byte, index int) []byte {
	switch {
	case l.Open > 0 && index > 0:
		return newline(append(out, ','), l.Margin+1)
	case l.Open > 0:
		return newline(out, l.Margin+1)
	case index > 0:
		return append(out, ", "...)
	}
	return out
}

func (l Layout) afterItems(out []byte, count int) []byte {
	if l.Open > 0 && count > 0 {
		return newline(out, l.Margin)
	}
	return out
}

func newline(out []byte, margin int) []byte {
	out = append(out, '\n')
	for range margin {
		out = append(out, "  "...)
	}
	return out
}

// appendFloat keeps the point of a whole float, so that Python reads a float back.
func appendFloat(out []byte, f float64) []byte {
	start := len(out)
	out = strconv.AppendFloat(out, f, 'g', -1, 64)
	if !bytes.ContainsAny(out[start:], ".e") {
		out = append(out, ".0"...)
	}
	return out
}

var isPlain = func() (table [256]bool) {
	for b := ' '; b <= '~'; b++ {
		table[b] = b != '"' && b != '\\'
	}
	return table
}()

// AppendString adds s to out as a JSON string. Unlike encoding/json it escapes all that is not
// printable: a terminal acts on C1 controls and direction marks too.
func AppendString(out []byte, s string) []byte {
	out = append(out, '"')
	plain := 0
	for plain < len(s) && isPlain[s[plain]] {
		plain++
	}
	out = append(out, s[:plain]...)
	for _, r := range s[plain:] {
		switch {
		case r == '"' || r == '\\':
			out = append(out, '\\', byte(r))
		case strconv.IsPrint(r):
			out = append(out, string(r)...)
		default:
			for _, unit := range utf16.AppendRune(nil, r) {
				out = fmt.Appendf(out, `\u%04x`, unit)
			}
		}
	}
	return append(out, '"')
}
