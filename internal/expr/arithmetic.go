package expr

import (
	"errors"
	"fmt"
	"math"
	"math/big"
	"slices"
	"strings"

	"scw-inventory/internal/value"
)

var (
	errIntRange   = errors.New("an integer does not fit in 64 bits; keep it as a string")
	errFloatRange = errors.New("a float is not finite")
	errZero       = errors.New("division by zero")
	errPower      = unsupported("** with a float or a negative exponent", "")
)

func (r *run) calculate(a value.Value, operator string, b value.Value) (value.Value, error) {
	x, aIsInt := asInt(a)
	y, bIsInt := asInt(b)
	if aIsInt && bIsInt {
		return calculateInts(x, operator, y)
	}
	if f, ok := asFloat(a); ok {
		if g, ok := asFloat(b); ok {
			return calculateFloats(f, operator, g)
		}
	}
	// Joining lists does not look at their items, so those may be undefined.
	if left, ok := asSequence(a); ok && operator == "+" && a.Kind() == b.Kind() {
		right, _ := asSequence(b)
		if err := r.spend(len(left)+len(right), itemCost); err != nil {
			return nil, err
		}
		return sequenceLike(a, slices.Concat(left, right)), nil
	}
	if err := r.weighAll([]value.Value{a, b}); err != nil {
		return nil, err
	}
	s, aIsString := a.(value.String)
	t, bIsString := b.(value.String)
	switch {
	case operator == "+" && aIsString && bIsString:
		return s + t, nil
	case operator == "%" && aIsString:
		return r.percent(string(s), b)
	case operator == "*" && bIsInt:
		return r.repeat(a, b)
	case operator == "*" && aIsInt:
		return r.repeat(b, a)
	}
	advice := ""
	if aIsString || bIsString {
		advice = "; join text with ~, or convert it with | int"
	}
	return nil, fmt.Errorf("cannot apply %s to %s and %s%s", operator, kindOf(a), kindOf(b), advice)
}

func (r *run) repeat(v, times value.Value) (value.Value, error) {
	count, err := needCount(times, 0)
	if err != nil {
		return nil, err
	}
	count = max(count, 0)
	if s, ok := v.(value.String); ok {
		if err := r.spend(count, len(s)); err != nil {
			return nil, err
		}
		return value.String(strings.Repeat(string(s), count)), nil
	}
	items, ok := asSequence(v)
	if !ok {
		return nil, wrongKind("a number, a string or a list to multiply", v)
	}
	if err := r.spend(count, len(items)*itemCost); err != nil {
		return nil, err
	}
	return sequenceLike(v, slices.Repeat(items, count)), nil
}

func calculateInts(x int64, operator string, y int64) (value.Value, error) {
	if y == 0 && divides(operator) {
		return nil, errZero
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
		result, fits = x/y, x != math.MinInt64 || y != -1
		if x%y != 0 && (x < 0) != (y < 0) {
			result--
		}
	case "%":
		if result = x % y; result != 0 && (x < 0) != (y < 0) {
			result += y
		}
	case "**":
		if y < 0 {
			return nil, errPower
		}
		result, fits = power(x, y)
	}
	if !fits {
		return nil, errIntRange
	}
	return value.Int(result), nil
}

func divides(operator string) bool { return operator == "/" || operator == "//" || operator == "%" }

func multiply(x, y int64) (product int64, fits bool) {
	product = x * y
	return product, x == 0 || product/x == y && (x != -1 || y != math.MinInt64)
}

func power(base, exponent int64) (result int64, fits bool) {
	// Beyond 64 only 0, 1 and -1 still fit, and only the parity matters to them.
	result, fits = 1, true
	for steps := min(exponent, 64+exponent%2); steps > 0 && fits; steps-- {
		result, fits = multiply(result, base)
	}
	return result, fits
}

// divide rounds once, even when the operands have more digits than a float.
func divide(x, y int64) value.Float {
	const exact = 1 << 53
	if x == 0 || min(x, y) > -exact && max(x, y) < exact {
		return value.Float(float64(x) / float64(y))
	}
	quotient, _ := new(big.Rat).SetFrac(big.NewInt(x), big.NewInt(y)).Float64()
	return value.Float(quotient)
}

func calculateFloats(x float64, operator string, y float64) (value.Value, error) {
	if y == 0 && divides(operator) {
		return nil, errZero
	}
	switch operator {
	case "+":
		return finite(x + y)
	case "-":
		return finite(x - y)
	case "*":
		return finite(x * y)
	case "/":
		return finite(x / y)
	case "//":
		quotient, _ := floorDivide(x, y)
		return finite(quotient)
	case "%":
		_, remainder := floorDivide(x, y)
		return finite(remainder)
	}
	// Go's math.Pow and C's pow round differently.
	return nil, errPower
}

// floorDivide derives the quotient from the exact remainder: 1 // 0.1 is 9, though 1 / 0.1 is 10.
func floorDivide(x, y float64) (quotient, remainder float64) {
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

func finite(f float64) (value.Value, error) {
	if math.IsInf(f, 0) || math.IsNaN(f) {
		return nil, errFloatRange
	}
	return value.Float(f), nil
}
