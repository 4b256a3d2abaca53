package render

import (
	"encoding/json"

	"scw-inventory/internal/value"
)

// ExplanationsJSON is a list with an object for each explanation. It goes through value's encoder,
// which leaves nothing that a terminal would act on.
func ExplanationsJSON(explanations []Explanation) ([]byte, error) {
	encoded, err := json.Marshal(explanations)
	if err != nil {
		return nil, err
	}
	decoded, err := value.Decode(encoded)
	return append(value.Layout{Open: 3}.Append(nil, decoded), '\n'), err
}
