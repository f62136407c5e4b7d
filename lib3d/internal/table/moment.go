package table

import (
	"bytes"
	"math"
	"slices"
	"strings"
	"time"

	"example.com/lib3d-kernel/lib3d/internal/decimal"
)

// dateOrders are the orders in which a date of three numbers may be meant.
var dateOrders = [...]string{"dmy", "mdy", "ymd"}

// A moment is a cell that holds a date, a time of day, or both.
type moment struct {
	kind      Kind
	seconds   [len(dateOrders)]float64 // by each order; NaN where that gives no date
	shortYear bool
}

// parseMoment reads forms such as 2024-03-01T12:30:00+01:00, 1/3/2024 2:30 PM, Fri 1 March 2024, 2024-03 and 12:30.
// time.Parse would need a layout for each pairing of a date's form with a time's, and there are thousands.
func parseMoment(cell []byte) (m moment, ok bool) {
	if len(cell) < len("1:00") || len(cell) > 64 {
		return m, false
	}
	date, clock := cell, 0.0
	if colon := bytes.IndexByte(cell, ':'); colon >= 0 {
		start := len(bytes.TrimRight(cell[:colon], "0123456789"))
		date = bytes.TrimRight(cell[:start], "T ,_")
		clock, ok = parseClock(cell[start:], start > 0)
		if !ok {
			return m, false
		}
		if start == 0 {
			return moment{kind: TimeOfDay, seconds: [...]float64{clock, clock, clock}}, true
		}
	}
	m = parseDate(date)
	ok = false
	for i, seconds := range m.seconds {
		m.seconds[i] += clock
		ok = ok || !math.IsNaN(seconds)
	}
	return m, ok
}

func isMoment(cell []byte) bool {
	_, ok := parseMoment(cell)
	return ok
}

// A datePart is a number and how many digits it has, or a month and 0 if it is written as a name.
type datePart struct{ value, digits int }

func parseDate(text []byte) moment {
	nan := math.NaN()
	m := moment{kind: Date, seconds: [...]float64{nan, nan, nan}}
	parts := splitDate(text, make([]datePart, 0, 4))
	only := func(year, month, day datePart) {
		seconds := midnight(year, month, day)
		m.seconds = [...]float64{seconds, seconds, seconds}
	}
	if len(parts) == 2 && !bytes.ContainsAny(text, ".,") { // a month
		if parts[0].digits != 4 {
			slices.Reverse(parts)
		}
		if parts[0].digits == 4 && (parts[1].digits == 0 || bytes.ContainsAny(text, "-/")) {
			only(parts[0], parts[1], datePart{1, 1})
		}
	}
	if len(parts) != 3 {
		return m
	}
	a, b, c := parts[0], parts[1], parts[2]
	m.shortYear = a.digits != 4 && c.digits != 4
	switch named := a.digits == 0 || b.digits == 0; {
	case !named && bytes.ContainsAny(text, " ,") && !bytes.Contains(text, []byte(". ")) && text[0]-'0' <= 9: // three numbers
	case a.digits == 4:
		only(a, b, c)
	case a.digits == 0:
		only(c, a, b)
	case b.digits == 0:
		only(c, b, a)
	case m.shortYear && bytes.IndexByte(text, '.') >= 0 && a.digits+b.digits < 4: // a version, as 1.2.10
	default:
		m.seconds[0] = midnight(c, b, a)
		m.seconds[1] = midnight(c, a, b)
		if bytes.IndexByte(text, '-') >= 0 {
			m.seconds[2] = midnight(a, b, c)
		}
	}
	return m
}

// splitDate appends the numbers and the month of a date to parts. It returns nil if there is any other word but a weekday.
func splitDate(text []byte, parts []datePart) []datePart {
	for len(text) > 0 && len(parts) < cap(parts) {
		n := 0
		for n < len(text) && text[n]|0x20-'a' < 26 {
			n++
		}
		if n > 0 {
			month, known := nameOfDate(strings.ToLower(string(text[:n])))
			if !known {
				return nil
			}
			if month > 0 {
				parts = append(parts, datePart{value: month})
			}
		} else if value, digits := unsigned(text); digits > 0 {
			parts = append(parts, datePart{value, digits})
			n = digits
		} else {
			return nil
		}
		text = bytes.TrimLeft(text[n:], "-/., ")
	}
	return parts
}

// nameOfDate returns the month that a word names, or 0 for a weekday or the ending of "1st".
func nameOfDate(word string) (month int, known bool) {
	begins := func(name string) bool {
		return len(word) >= 3 && len(word) <= len(name) && strings.EqualFold(name[:len(word)], word)
	}
	for i := range 12 {
		if begins(time.Month(i + 1).String()) {
			return i + 1, true
		}
		known = known || begins(time.Weekday(i%7).String())
	}
	return 0, known || slices.Contains([]string{"st", "nd", "rd", "th"}, word)
}

// midnight returns the start of a day in seconds since 1970, or NaN if there is no such day.
func midnight(year, month, day datePart) float64 {
	if year.digits != 2 && year.digits != 4 || month.digits > 2 || day.digits < 1 || day.digits > 2 {
		return math.NaN()
	}
	if year.digits == 2 { // 1969 to 2068, as POSIX has it
		year.value = 1969 + (year.value+31)%100
	}
	t := time.Date(year.value, time.Month(month.value), day.value, 0, 0, 0, 0, time.UTC)
	if _, m, d := t.Date(); int(m) != month.value || d != day.value {
		return math.NaN()
	}
	return float64(t.Unix())
}

// parseClock returns the seconds from midnight, in UTC if a zone follows. With no date, a time may run on past a day.
func parseClock(text []byte, dated bool) (seconds float64, ok bool) {
	hours, n := unsigned(text)
	minutes, digits := unsigned(text[n+1:])
	if n == 0 || digits != 2 || minutes > 59 {
		return 0, false
	}
	rest := text[n+3:]
	hasSeconds := len(rest) > 2 && rest[0] == ':' && rest[1]-'0' <= 9 && rest[2]-'0' <= 9
	if hasSeconds {
		mark := byte('.')
		if len(rest) > 3 && rest[3] == ',' {
			mark = ','
		}
		seconds, n = decimal.Prefix(rest[1:], mark)
		rest = rest[1+n:]
	}
	if seconds >= 61 || hours > 24 && (dated || !hasSeconds) {
		return 0, false
	}
	suffix := strings.ToLower(strings.TrimSpace(string(rest)))
	for i, half := range [...]string{"am", "pm", "a.m.", "p.m."} {
		if after, found := strings.CutPrefix(suffix, half); found && hours >= 1 && hours <= 12 {
			hours = hours%12 + 12*(i%2)
			suffix = strings.TrimSpace(after)
		}
	}
	offset, ok := parseZone(suffix)
	return seconds + float64(3600*hours+60*minutes-offset), ok && (dated || offset == 0)
}

// parseZone returns how many seconds a zone is ahead of UTC. Names such as "cst" stand for several, and are refused.
func parseZone(zone string) (offset int, ok bool) {
	for _, utc := range [...]string{"z", "utc", "gmt"} {
		zone = strings.TrimPrefix(zone, utc)
	}
	if zone == "" {
		return 0, true
	}
	zone, _, _ = strings.Cut(zone, " ") // Go writes the name after the offset
	for _, layout := range [...]string{"-07:00", "-0700", "-07"} {
		if len(layout) != len(zone) {
			continue
		}
		if t, err := time.Parse(layout, zone); err == nil {
			_, offset = t.Zone()
			return offset, true
		}
	}
	return 0, false
}

// unsigned reads the digits at the start of text.
func unsigned(text []byte) (value, digits int) {
	for digits < min(len(text), 9) && text[digits]-'0' <= 9 {
		value = 10*value + int(text[digits]-'0')
		digits++
	}
	return value, digits
}
