package pyvalue

import (
	"errors"
	"fmt"
	"math"
	"math/big"
	"slices"
	"strings"

	"scw-inventory/internal/expr/limit"
	"scw-inventory/internal/value"
)

// Python's integers have no bound, and its floats may be infinite. Ours are refused instead.
var (
	ErrIntRange   = errors.New("an integer does not fit in 64 bits; keep it as a string")
	ErrFloatRange = errors.New("a float is not finite")
)

var (
	errDivisionByZero = errors.New("division by zero")
	errPower          = limit.Unsupported("** with a float or a negative exponent", "")
)

// Calculate applies one of +, -, *, /, //, % and **. A string's % is not arithmetic: see package pyformat.
func Calculate(meter *limit.Meter, a value.Value, operator string, b value.Value) (value.Value, error) {
	x, aIsInt := AsInt(a)
	y, bIsInt := AsInt(b)
	if aIsInt && bIsInt {
		return calculateInts(x, operator, y)
	}

	f, aIsNumber := AsFloat(a)
	g, bIsNumber := AsFloat(b)
	if aIsNumber && bIsNumber {
		return calculateFloats(f, operator, g)
	}

	// Joining lists does not look at their items, so those may be undefined.
	if left, ok := AsSequence(a); ok && operator == "+" && a.Kind() == b.Kind() {
		right, _ := AsSequence(b)
		if err := meter.SpendOnItems(len(left) + len(right)); err != nil {
			return nil, err
		}
		return sequenceLike(a, slices.Concat(left, right)), nil
	}

	if err := WeighAll(meter, []value.Value{a, b}); err != nil {
		return nil, err
	}
	s, aIsString := a.(value.String)
	t, bIsString := b.(value.String)
	switch {
	case operator == "+" && aIsString && bIsString:
		return s + t, nil
	case operator == "*" && bIsInt:
		return repeat(meter, a, b)
	case operator == "*" && aIsInt:
		return repeat(meter, b, a)
	}

	advice := ""
	if aIsString || bIsString {
		advice = "; join text with ~, or convert it with | int"
	}
	return nil, fmt.Errorf("cannot apply %s to %s and %s%s", operator, KindOf(a), KindOf(b), advice)
}

func repeat(meter *limit.Meter, v, times value.Value) (value.Value, error) {
	count, err := NeedCount(times, 0)
	if err != nil {
		return nil, err
	}
	count = max(count, 0)

	if s, ok := v.(value.String); ok {
		if err := meter.Spend(count, len(s)); err != nil {
			return nil, err
		}
		return value.String(strings.Repeat(string(s), count)), nil
	}

	items, ok := AsSequence(v)
	if !ok {
		return nil, WrongKind("a number, a string or a list to multiply", v)
	}
	if err := meter.Spend(count, len(items)*limit.ItemCost); err != nil {
		return nil, err
	}
	return sequenceLike(v, slices.Repeat(items, count)), nil
}

func calculateInts(x int64, operator string, y int64) (value.Value, error) {
	if y == 0 && divides(operator) {
		return nil, errDivisionByZero
	}

	var result int64
	fits := true
	switch operator {
	case "+":
		result = x + y
		fits = (result > x) == (y > 0)
	case "-":
		result = x - y
		fits = (result < x) == (y > 0)
	case "*":
		result, fits = multiply(x, y)
	case "/":
		return divide(x, y), nil
	case "//":
		result, _ = floorDivideInts(x, y)
		fits = x != math.MinInt64 || y != -1
	case "%":
		_, result = floorDivideInts(x, y)
	case "**":
		if y < 0 {
			return nil, errPower
		}
		result, fits = power(x, y)
	}

	if !fits {
		return nil, ErrIntRange
	}
	return value.Int(result), nil
}

func divides(operator string) bool { return operator == "/" || operator == "//" || operator == "%" }

func multiply(x, y int64) (product int64, fits bool) {
	if x == 0 {
		return 0, true
	}
	if x == -1 && y == math.MinInt64 {
		return 0, false
	}
	product = x * y
	return product, product/x == y
}

func power(base, exponent int64) (result int64, fits bool) {
	// Beyond 64 only 0, 1 and -1 still fit, and only the parity matters to them.
	exponent = min(exponent, 64+exponent%2)

	result = 1
	for range exponent {
		result, fits = multiply(result, base)
		if !fits {
			return 0, false
		}
	}
	return result, true
}

// floorDivideInts rounds down, where Go rounds towards zero.
func floorDivideInts(x, y int64) (quotient, remainder int64) {
	quotient, remainder = x/y, x%y
	if remainder != 0 && (x < 0) != (y < 0) {
		return quotient - 1, remainder + y
	}
	return quotient, remainder
}

// divide rounds once, even when the operands have more digits than a float.
func divide(x, y int64) value.Float {
	const exact = 1 << 53
	if x == 0 || (min(x, y) > -exact && max(x, y) < exact) {
		return value.Float(float64(x) / float64(y))
	}
	quotient, _ := new(big.Rat).SetFrac(big.NewInt(x), big.NewInt(y)).Float64()
	return value.Float(quotient)
}

func calculateFloats(x float64, operator string, y float64) (value.Value, error) {
	if y == 0 && divides(operator) {
		return nil, errDivisionByZero
	}

	switch operator {
	case "+":
		return Finite(x + y)
	case "-":
		return Finite(x - y)
	case "*":
		return Finite(x * y)
	case "/":
		return Finite(x / y)
	case "//":
		quotient, _ := floorDivideFloats(x, y)
		return Finite(quotient)
	case "%":
		_, remainder := floorDivideFloats(x, y)
		return Finite(remainder)
	}
	// Go's math.Pow and C's pow round differently.
	return nil, errPower
}

// floorDivideFloats derives the quotient from the exact remainder: 1 // 0.1 is 9, though 1 / 0.1 is 10.
func floorDivideFloats(x, y float64) (quotient, remainder float64) {
	remainder = math.Mod(x, y)
	quotient = (x - remainder) / y
	if remainder != 0 && (remainder < 0) != (y < 0) {
		remainder += y
		quotient--
	}

	whole := math.Floor(quotient)
	if quotient-whole > 0.5 {
		whole++
	}
	return math.Copysign(whole, x/y), math.Copysign(remainder, y)
}

// Finite makes a value of f, unless it is infinite or not a number.
func Finite(f float64) (value.Value, error) {
	if math.IsInf(f, 0) || math.IsNaN(f) {
		return nil, ErrFloatRange
	}
	return value.Float(f), nil
}

// Truncate is int() of a finite float.
func Truncate(f float64) (int64, error) {
	if f < -(1<<63) || f >= 1<<63 {
		return 0, ErrIntRange
	}
	return int64(f), nil
}
