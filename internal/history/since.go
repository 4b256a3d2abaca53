package history

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"
	"time"

	"scw-inventory/internal/text"
)

// DefaultSince is how far back a history goes unless --since says.
const DefaultSince = "24h"

const day = 24 * time.Hour

// Four digits of days cannot overflow a duration.
var daysFirst = text.Pattern(`^(\d{1,4}(?:\.\d+)?)d(.*)$`)

// ParseSince reads how far back to look, such as 90m, 7d or 1d12h. A bare number is refused: 7 may be days or hours.
func ParseSince(typed string) (time.Duration, error) {
	rest := strings.ReplaceAll(strings.ToLower(cmp.Or(typed, DefaultSince)), " ", "")

	var days time.Duration
	if parts := daysFirst().FindStringSubmatch(rest); parts != nil {
		count, _ := strconv.ParseFloat(parts[1], 64)
		days = time.Duration(count * float64(day))
		rest = cmp.Or(parts[2], "0s")
	}

	span, err := time.ParseDuration(rest)
	if err != nil || span < 0 || days+span <= 0 {
		return 0, fmt.Errorf("%s is not a length of time; write 90m, 24h or 7d", text.Quote(typed))
	}
	return days + span, nil
}
