package builtin

import (
	"errors"
	"slices"

	"scw-inventory/internal/expr/pyformat"
	"scw-inventory/internal/expr/pyvalue"
	"scw-inventory/internal/value"
)

func formatFilter(r *Run, format string, args arguments) (value.Value, error) {
	var operand value.Value = pyvalue.Tuple(args.further())
	if len(args.call.keywords) > 0 {
		operand = args.keywords()
	}

	formatted, err := pyformat.Percent(&r.Meter, format, operand)
	return value.String(formatted), err
}

func checkFormatFilter(c *Call) error {
	if len(c.keywords) > 0 && len(c.Args) > len(c.keywords) {
		return errors.New("give the values either by position or by name, not both")
	}
	if slices.Contains(c.keywords, "value") || slices.Contains(c.keywords, "instance") {
		return errors.New(`ansible keeps the keywords "value" and "instance" for itself; use another name`)
	}
	return nil
}

func formatMethod(r *Run, format string, args arguments) (value.Value, error) {
	formatted, err := pyformat.Braces(&r.Meter, format, args.further(), args.keywords())
	return value.String(formatted), err
}
