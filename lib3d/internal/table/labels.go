package table

import "slices"

// admitLabels has lines that start as comments do, such as "#ff0000,1", read as rows if they fit the table
// and its first column holds words. It reports whether that is so, in which case the layout must be made again.
func (l *layout) admitLabels() bool {
	rows := l.records[min(l.first, len(l.records)):]
	labelled := slices.ContainsFunc(rows, func(r record) bool { return !isMissing(r.cells[0]) && !isMoment(r.cells[0]) })
	if l.numeric[0] || l.dated() || len(rows) > 0 && !labelled {
		return false
	}
	// With no header to show where the rows begin, only numbers set a row apart from a comment above them.
	header, start := l.header != nil, 0
	if header {
		start = l.header.start
	} else if len(rows) > 0 {
		start = rows[0].start
	}
	before := *l.sample
	judge := layout{sample: &before, numeric: l.numeric, units: l.units}
	l.isRow = func(r record) bool {
		if len(r.cells) != judge.width {
			return false
		}
		numbers, words := judge.count(r)
		label := r.cells[0]
		worded := len(label) < 2 || label[1] == ' ' // as comments mostly are
		switch {
		case r.start <= start:
			return !header && !worded && numbers > 0 && words == 0
		case worded:
			return judge.separator != spaces && words == 0 && slices.ContainsFunc(r.cells, isNumber)
		}
		return words == 0 || numbers > words
	}
	return true
}

// dated reports whether the first column holds dates or times.
func (l *layout) dated() bool {
	return l.first < len(l.records) && isMoment(l.records[l.first].cells[0])
}
