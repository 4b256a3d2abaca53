package table

import (
	"encoding/csv"
	"slices"
	"strings"

	"scw-inventory/internal/render"
	"scw-inventory/internal/text"
	"scw-inventory/internal/value"
)

// cell is a value as plain text, with nothing that a terminal would act on.
func cell(v value.Value) string {
	switch v := v.(type) {
	case value.Null:
		return ""
	case value.String:
		return text.Safe(string(v))
	case value.List:
		items := make([]string, len(v))
		for i, item := range v {
			items[i] = cell(item)
		}
		return strings.Join(items, ",")
	}
	return text.Safe(value.JSON(v))
}

// Formats returns what Format takes.
func Formats() []string { return []string{"text", "markdown", "csv", "json"} }

// Format prints the table. The default format is text.
func (t Table) Format(format string, style render.Style) string {
	switch format {
	case "markdown":
		return t.Markdown()
	case "csv":
		return t.CSV()
	case "json":
		return t.JSON()
	}
	return t.Text(style)
}

// A pipe ends a cell even inside a code span, and a backslash before it would undo its escape.
var pipesEscaped = strings.NewReplacer(`\|`, `\u005c\|`, "|", `\|`)

// Markdown has all account text in code spans.
func (t Table) Markdown() string {
	var out strings.Builder
	writeRow := func(cells []string) { out.WriteString("| " + strings.Join(cells, " | ") + " |\n") }

	headings := make([]string, len(t.Columns))
	for i, column := range t.Columns {
		headings[i] = column.Name
		if column.path != nil {
			headings[i] = pipesEscaped.Replace(text.Code(column.Name))
		}
	}
	if !t.NoHeader {
		writeRow(headings)
		writeRow(slices.Repeat([]string{"---"}, len(headings)))
	}

	for _, row := range t.Rows {
		cells := make([]string, len(row))
		for i, v := range row {
			if content := cell(v); content != "" {
				cells[i] = pipesEscaped.Replace(text.Code(content))
			}
		}
		writeRow(cells)
	}
	return out.String()
}

// A spreadsheet evaluates a cell that starts with one of these. In many countries it starts a new one at each ";".
var formulaStart = text.Pattern(`(^|;)([\s"]*[=+\-@＝＋－＠])`)

// CSV puts a quote before whatever could be taken for a formula.
func (t Table) CSV() string {
	defuse := func(content string) string { return formulaStart().ReplaceAllString(content, "$1'$2") }

	records := [][]string{{}}
	for _, column := range t.Columns {
		records[0] = append(records[0], defuse(text.Safe(column.Name)))
	}
	for _, row := range t.Rows {
		record := make([]string, len(row))
		for i, v := range row {
			record[i] = defuse(cell(v))
		}
		records = append(records, record)
	}
	if t.NoHeader {
		records = records[1:]
	}

	var out strings.Builder
	_ = csv.NewWriter(&out).WriteAll(records) // a Builder does not fail
	return out.String()
}

// JSON is a list of objects, one on each line.
func (t Table) JSON() string {
	objects := make(value.List, len(t.Rows))
	for i, row := range t.Rows {
		object := make(value.Map, len(row))
		for j, v := range row {
			object[j] = value.Entry{Key: t.Columns[j].Name, Value: v}
		}
		objects[i] = object
	}
	return string(value.Layout{Open: 1}.Append(nil, objects)) + "\n"
}
