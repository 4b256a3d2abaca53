package table

import (
	"net/netip"
	"slices"
	"strings"

	"scw-inventory/internal/render"
	"scw-inventory/internal/text"
	"scw-inventory/internal/value"
)

const (
	gap = "  "
	// A column narrower than these says nothing.
	narrowestCut     = 7
	narrowestTags    = 14
	narrowestWrapped = 24
)

// textColumn is a column as a terminal shows it.
type textColumn struct {
	Column
	cells     []string // the heading first, if there is a header
	width     int
	narrowest int
}

// Text is aligned columns, fitted to the style's width if it has one.
func (t Table) Text(style render.Style) string {
	columns := make([]*textColumn, len(t.Columns))
	for i := range t.Columns {
		columns[i] = t.textColumn(i)
	}
	if style.Width > 0 {
		columns = fit(columns, style.Width)
	}

	last := columns[len(columns)-1]
	lastMargin := strings.Repeat(" ", lineWidth(columns, func(c *textColumn) int { return c.width })-last.width)

	var out strings.Builder
	for line := range last.cells {
		isHeader := line == 0 && !t.NoHeader
		for _, column := range columns {
			content := column.cells[line]
			color := column.colorOf(content, isHeader)
			shown := text.Fit(content, column.width)
			if isHeader && column.path != nil {
				shown = keepEnd(content, column.width)
			}

			switch {
			case column != last:
				out.WriteString(style.Paint(color, shown) + strings.Repeat(" ", column.width-text.Width(shown)) + gap)
			case column.wraps && shown != content:
				out.WriteString(strings.Join(text.Wrap(content, column.width), "\n"+lastMargin) + "\n")
			default:
				out.WriteString(style.Paint(color, shown) + "\n")
			}
		}
	}
	return out.String()
}

func (t Table) textColumn(index int) *textColumn {
	column := &textColumn{Column: t.Columns[index]}
	isWhole := column.whole
	for _, row := range t.Rows {
		content := cell(row[index])
		if content == "" {
			content = "-" // so that awk counts the columns right
		}
		column.cells = append(column.cells, content)
		column.width = max(column.width, text.Width(content))
		isWhole = isWhole || slices.ContainsFunc(itemsOf(row[index]), isNumberOrAddress)
	}

	switch {
	case column.wraps:
		column.narrowest = narrowestWrapped
	case isWhole:
		column.narrowest = max(column.width, narrowestCut)
	case column.dropRank > 0:
		column.narrowest = narrowestTags
	default:
		column.narrowest = narrowestCut
	}

	if !t.NoHeader {
		column.cells = slices.Insert(column.cells, 0, column.heading())
		column.width = max(column.width, text.Width(column.heading()))
	}
	column.narrowest = min(column.narrowest, column.width)
	return column
}

// isNumberOrAddress is true of what must not be cut: half an address is another address.
func isNumberOrAddress(v value.Value) bool {
	address, _, _ := strings.Cut(cell(v), "/")
	_, err := netip.ParseAddr(address)
	return err == nil || isNumber(v)
}

func (c Column) heading() string {
	if c.path == nil {
		return strings.ToUpper(c.Name)
	}
	return text.Safe(c.Name)
}

// keepEnd shortens a path from its start, since most paths start alike.
func keepEnd(path string, width int) string {
	if text.Width(path) <= width {
		return path
	}

	end := []rune(path)
	for text.Width(string(end)) >= width {
		end = end[1:]
	}
	return "…" + string(end)
}

func (c Column) colorOf(content string, isHeader bool) string {
	switch {
	case isHeader:
		return render.Bold
	case content == "-":
		return render.Dim
	case c.Name == "state" && content != "running" && content != "ready":
		return render.Yellow
	}
	return ""
}

// allowDrops lets a narrow terminal do without default columns. Of those that stay, only the tags may be cut.
func (t *Table) allowDrops() {
	lastToGoFirst := []string{"state", "zone", "tags", "type", "product"}
	for i := range t.Columns {
		column := &t.Columns[i]
		column.dropRank = slices.Index(lastToGoFirst, column.Name) + 1
		column.whole = column.Name != "tags"
	}
}

// fit drops the columns that it must, and then narrows the widest. A line that still does not fit runs over.
func fit(columns []*textColumn, limit int) []*textColumn {
	for lineWidth(columns, func(c *textColumn) int { return c.narrowest }) > limit {
		spare := slices.MaxFunc(columns, func(a, b *textColumn) int { return a.dropRank - b.dropRank })
		if spare.dropRank == 0 {
			break
		}
		columns = slices.DeleteFunc(columns, func(c *textColumn) bool { return c == spare })
	}

	for range lineWidth(columns, func(c *textColumn) int { return c.width }) - limit {
		var widest *textColumn
		for _, column := range columns {
			if column.width > column.narrowest && (widest == nil || column.width >= widest.width) {
				widest = column
			}
		}
		if widest == nil {
			break
		}
		widest.width--
	}
	return columns
}

func lineWidth(columns []*textColumn, widthOf func(*textColumn) int) int {
	width := len(gap) * (len(columns) - 1)
	for _, column := range columns {
		width += widthOf(column)
	}
	return width
}
