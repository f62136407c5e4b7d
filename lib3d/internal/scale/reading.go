package scale

import (
	"math"
	"strconv"
	"time"
)

// Reading writes a value in data units that was read off the axis, with the digits that tell it from its neighbours.
func (a Axis) Reading(value float64) string {
	const day, leastDigits, mostDigits = 86400, 4, 15
	span := a.Hi - a.Lo
	moment := time.Unix(int64(math.Round(value)), 0).UTC()
	index := int(math.Round(value))
	switch {
	case a.Marks == Dates && span > 100*day:
		return moment.Format(time.DateOnly)
	case a.Marks == Dates:
		return moment.Format(time.DateTime)
	case a.Marks == Times && value >= 0:
		return strconv.Itoa(index/3600) + moment.Format(":04:05")
	case a.Marks == Named && a.Names != nil && 0 <= index && index < len(*a.Names):
		return (*a.Names)[index]
	}
	// How many times the span goes into the value says how many leading digits are the same all along the axis.
	spans := math.Abs(value) / span
	if a.Log {
		spans = 1 / span
	}
	digits := leastDigits + int(min(math.Log10(max(spans, 1)), mostDigits-leastDigits))
	return strconv.FormatFloat(value, 'g', digits, 64)
}
