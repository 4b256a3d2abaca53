package slice

import (
	"slices"
	"testing"
)

func TestFilterKeepsTheOrderAndLeavesItsInputAlone(t *testing.T) {
	numbers := []int{4, 1, 2, 3}
	even := Filter(numbers, func(number int) bool { return number%2 == 0 })

	if !slices.Equal(even, []int{4, 2}) || !slices.Equal(numbers, []int{4, 1, 2, 3}) {
		t.Errorf("kept %v of %v", even, numbers)
	}
}
