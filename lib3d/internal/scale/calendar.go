package scale

import (
	"math"
	"time"
)

const (
	minute = 60
	hour   = 60 * minute
	day    = 24 * hour
	month  = 30.44 * day
	year   = 365.25 * day
)

// clockSteps are the steps, in seconds, that divide a day evenly.
var clockSteps = [...]float64{
	1, 2, 5, 10, 15, 30, minute, 2 * minute, 5 * minute, 10 * minute, 15 * minute, 30 * minute,
	hour, 2 * hour, 3 * hour, 6 * hour, 12 * hour,
}

// calendarSteps are those of a day and more. Each says which days it ticks.
var calendarSteps = [...]struct {
	length float64
	ticks  func(time.Time) bool
}{
	{day, func(time.Time) bool { return true }},
	{2 * day, func(t time.Time) bool { return t.Day()%2 == 1 && t.AddDate(0, 0, 1).Day() != 1 }},
	{7 * day, func(t time.Time) bool { return t.Day()%7 == 1 && t.Day() < 29 }},
	{month / 2, func(t time.Time) bool { return t.Day() == 1 || t.Day() == 15 }},
	{month, everyMonths(1)},
	{2 * month, everyMonths(2)},
	{3 * month, everyMonths(3)},
	{6 * month, everyMonths(6)},
}

func everyMonths(n time.Month) func(time.Time) bool {
	return func(t time.Time) bool { return t.Day() == 1 && (t.Month()-1)%n == 0 }
}

func moment(seconds float64) time.Time { return time.Unix(int64(math.Floor(seconds)), 0).UTC() }

// timeRuler ticks seconds since 1970 in UTC, or since midnight if they are not dated.
// It has no ticks where the range is under a few seconds, or beyond any calendar.
func timeRuler(lo, hi float64, limit int, dated bool) Ruler {
	const farthest = 20_000 * year
	if max(-lo, hi) > farthest {
		return Ruler{}
	}
	finest := (hi - lo) / float64(limit)
	for _, length := range clockSteps {
		if length >= finest {
			return clockRuler(lo, hi, length, dated)
		}
	}
	if !dated {
		return Ruler{}
	}
	for _, s := range calendarSteps {
		if s.length >= finest {
			return dayRuler(lo, hi, s.ticks, s.length >= month)
		}
	}
	return yearRuler(lo, hi, limit)
}

func clockRuler(lo, hi, length float64, dated bool) (r Ruler) {
	layout := "15:04"
	if length < minute {
		layout = "15:04:05"
	}
	first := math.Ceil(lo/length) * length
	for at := first; at <= hi; at += length {
		label := moment(at).Format(layout)
		if dated && math.Mod(at, day) == 0 {
			label = moment(at).Format("2 Jan")
		}
		r.Ticks = append(r.Ticks, Tick{at, label})
	}
	if dated {
		r.Context = moment(first).Format("2 Jan 2006")
		if math.Floor(first/day) != math.Floor(hi/day) {
			r.Context = "from " + r.Context
		}
	}
	return r
}

// dayRuler names the year once if the ticks share it, and otherwise on the first tick of each.
func dayRuler(lo, hi float64, ticks func(time.Time) bool, wholeMonths bool) (r Ruler) {
	var days []time.Time
	for at := math.Ceil(lo/day) * day; at <= hi; at += day {
		if ticks(moment(at)) {
			days = append(days, moment(at))
		}
	}
	for i, t := range days {
		layout := "2 Jan"
		if wholeMonths {
			layout = "Jan"
		}
		if days[0].Year() == days[len(days)-1].Year() {
			r.Context = t.Format("2006")
		} else if i == 0 || t.Year() != days[i-1].Year() {
			layout += " 2006"
		}
		r.Ticks = append(r.Ticks, Tick{float64(t.Unix()), t.Format(layout)})
	}
	return r
}

func yearRuler(lo, hi float64, limit int) (r Ruler) {
	first, last := float64(moment(lo-1).Year()+1), float64(moment(hi).Year())
	s := step{1, 0}
	for s.count(first, last) > limit {
		s = s.coarser()
	}
	for k, end := s.multiples(first, last); k <= end; k++ {
		t := time.Date(int(s.times(k)), time.January, 1, 0, 0, 0, 0, time.UTC)
		r.Ticks = append(r.Ticks, Tick{float64(t.Unix()), withMinus(t.Format("2006"))})
	}
	return r
}
