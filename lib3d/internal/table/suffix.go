package table

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"unicode"
)

// Letters after a number are dropped as its unit. This file knows those that are part of its value instead.

// valueSuffixes scale a number, turn its sign, or make it no real number.
var valueSuffixes = strings.Fields(`i j e k pi τ bn mn mln mio mrd mil thousand million billion trillion lakh crore 千 万 萬 億 亿 BC BCE CR DR Cr Dr °O`)

// twoFaced are units that also stand for something else, with the starts of the words that, in a column's name, vouch for the unit.
var twoFaced = map[string]struct{ other, vouchers string }{
	"K": {"thousands", "temp kelvin"},
	"M": {"millions", "conc molar"},
	"B": {"billions", "byte size"},
	"S": {"south", "conduct siemens"},
	"W": {"west", "power watt"},
}

// cutSide takes a point of the compass from a unit, and reports whether it can be nothing else, as after a degree sign.
func cutSide(unit string) (side byte, sure bool) {
	rest := strings.TrimSpace(strings.TrimPrefix(strings.TrimLeft(unit, "°º"), "deg"))
	sure = rest != unit || len(rest) > 1
	for _, name := range [...]string{"North", "South", "East", "West"} {
		if rest == name[:1] || sure && (strings.EqualFold(rest, name[:1]) || strings.EqualFold(rest, name)) {
			return name[0], sure
		}
	}
	return 0, false
}

// suffixFault says why n's unit cannot be dropped in a column, or returns "".
func suffixFault(n number, column string) string {
	letters := strings.TrimLeftFunc(n.unit, func(r rune) bool { return unicode.Is(unicode.Sc, r) || r == ' ' })
	money := letters != n.unit
	switch face, twoWays := twoFaced[letters]; {
	case letters == "":
	case slices.Contains(valueSuffixes, letters) || strings.ContainsRune(letters, 'π') || strings.IndexAny(letters, "²³") == 0,
		n.glued && n.value == 0 && len(letters) > 1 && letters[0]|0x20 == 'x', // 0xFF
		money && slices.Contains([]string{"K", "M", "m", "B", "T"}, letters),
		(letters == "s" || letters == "w" || letters == "O") && isGeographic(column):
		return fmt.Sprintf("has %s as part of its value, not as a unit: write it as a plain number", letters)
	case twoWays && n.glued && !vouches(column, letters):
		return doubtOf(letters, face.other, column)
	}
	return ""
}

func doubtOf(unit, other, column string) string {
	return fmt.Sprintf("is ambiguous, as %s could be a unit or mean %s: write it as a plain number, or name the column %q", unit, other, column+" ("+unit+")")
}

func nameWords(name string) []string {
	return strings.FieldsFunc(strings.ToLower(name), func(r rune) bool { return !unicode.IsLetter(r) })
}

func isGeographic(name string) bool {
	return slices.ContainsFunc(nameWords(name), func(word string) bool {
		return slices.Contains([]string{"lat", "lon", "long", "lng"}, word) || strings.Contains(word, "latitud") || strings.Contains(word, "longitud")
	})
}

func vouches(name, unit string) bool {
	return strings.Contains(name, "("+unit+")") || strings.Contains(name, "["+unit+"]") || unit == "K" && name == "T" ||
		slices.ContainsFunc(strings.Fields(twoFaced[unit].vouchers), func(word string) bool { return strings.Contains(fold(name), word) })
}

// sides is what a column's points of the compass say about being so, and not newtons, siemens or watts.
type sides struct {
	seen         string
	sure, beyond bool // some cell can only be an angle; some cell cannot be one
}

func (s *sides) add(n number) {
	if strings.IndexByte(s.seen, n.side) < 0 {
		s.seen += string(n.side)
	}
	s.sure = s.sure || n.angular
	s.beyond = s.beyond || n.value < 0 || n.value > 360
}

// readSides makes a column's south and west negative, or takes its one letter for a unit.
func (r *rowReader) readSides(ctx context.Context, c *Column) {
	s := c.sides
	compass := s.sure || len(s.seen) > 1 || isGeographic(c.Name)
	if !strings.ContainsAny(s.seen, "SW") && len(s.seen) == 1 || !compass && (s.beyond || vouches(c.Name, s.seen)) {
		c.unit = s.seen
		return
	}
	for cell := range r.body.cells(ctx, c.place) {
		n, _ := parseNumber(cell.text, r.mark)
		switch {
		case n.side == 0:
		case !compass:
			c.Err = cell.fault(c.Name, doubtOf(s.seen, twoFaced[s.seen].other, c.Name)+`, or "latitude" or "longitude"`)
		case strings.ContainsAny(s.seen, "NS") && strings.ContainsAny(s.seen, "EW"):
			c.Err = cell.fault(c.Name, "is in a column that has both north or south and east or west: write plain numbers")
		case n.value < 0:
			c.Err = cell.fault(c.Name, "has both a sign and a point of the compass: keep one")
		case n.side == 'S' || n.side == 'W':
			r.values[cell.row*r.stride+c.place] = 0 - r.values[cell.row*r.stride+c.place]
		}
		if c.Err != nil {
			return
		}
	}
	r.note("read south and west in %q as negative", c.Name)
}
