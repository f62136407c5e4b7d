package text

import "strings"

// Measures of scripts and of the gaps in a formula, in ems.
// The gaps are less than TeX's, since the font leaves room round its signs.
const (
	superscriptRise = 0.4
	subscriptDrop   = 0.2
	limitGap        = 0.16

	thinGap, mediumGap, thickGap = 0.16, 0.12, 0.2
	spaceWidth                   = 0.318
)

// A class decides the gaps round an atom in a formula, as in TeX.
type class uint8

const (
	ordinary class = iota
	operator
	binary
	relation
	opening
	closing
	punctuation
	// enclosed is what has brackets of its own.
	enclosed
	// glue is a space that was asked for. It does not change the gap between its neighbours.
	glue
)

// An atom is one thing in a row, with its scripts.
type atom struct {
	class class
	// text is left unset until the row is, so that neighbours can be kerned and searched as one word.
	text string
	face Face
	size float64
	// body stands for text in what is more than letters.
	body     *box
	sup, sub *box
	// limits puts the scripts above and below.
	limits bool
}

func (r *row) add(class class, body box) {
	r.atoms = append(r.atoms, atom{class: class, body: &body, size: r.size})
	r.started = true
}

func (r *row) space(ems float64) {
	r.add(glue, box{width: ems * r.size})
	r.word = 0
}

func (r *row) last() *atom {
	if len(r.atoms) == 0 {
		return nil
	}
	return &r.atoms[len(r.atoms)-1]
}

// attach gives the last atom a superscript, if mark is ^, or a subscript. If it has one, the new one follows it.
func (r *row) attach(mark byte, script box) {
	last := r.last()
	if last == nil || last.class == glue || mark == '^' && last.sup != nil || mark == '_' && last.sub != nil {
		r.add(ordinary, box{})
	}
	if mark == '^' {
		r.last().sup = &script
	} else {
		r.last().sub = &script
	}
}

// box sets the atoms side by side.
func (r *row) box() box {
	gaps := r.gaps()
	var result box
	var word strings.Builder
	for i, a := range r.atoms {
		result.width += gaps[i] * a.size
		word.WriteString(a.text)
		if i+1 < len(r.atoms) && gaps[i+1] == 0 && a.joins(r.atoms[i+1]) {
			continue
		}
		if a.body == nil {
			result.append(a.withScripts(letters(word.String(), a.face, a.size)))
		} else {
			result.append(a.withScripts(*a.body))
		}
		word.Reset()
	}
	result.width = max(result.width, 0)
	return result
}

func (a atom) joins(next atom) bool {
	return a.body == nil && a.sup == nil && a.sub == nil && next.body == nil && !next.limits && a.face == next.face && a.size == next.size
}

// gaps returns the gap before each atom, in ems.
func (r *row) gaps() []float64 {
	gaps := make([]float64, len(r.atoms))
	if !r.math {
		return gaps
	}
	var solid []int
	for i, a := range r.atoms {
		if a.class != glue {
			solid = append(solid, i)
		}
	}
	before := opening
	for n, i := range solid {
		after := closing
		if n+1 < len(solid) {
			after = r.atoms[solid[n+1]].class
		}
		own := r.atoms[i].class
		// A sign that lacks an operand, as in −x, keeps close.
		if own == binary && (!before.endsOperand() || after == relation || after == closing || after == punctuation) {
			own = ordinary
		}
		if n > 0 {
			gaps[i] = gap(before, own, r.script)
		}
		before = own
	}
	return gaps
}

func (c class) endsOperand() bool { return c == ordinary || c == closing || c == enclosed }

func gap(left, right class, script bool) float64 {
	switch {
	case left == operator && (right == ordinary || right == operator), right == operator && left.endsOperand():
		return thinGap
	case script, left == opening, right == closing, right == punctuation, left == relation && right == relation:
		return 0
	case left == relation, right == relation:
		return thickGap
	case left == binary, right == binary:
		return mediumGap
	case left == punctuation:
		return thinGap
	}
	return 0
}

// withScripts returns the atom's body with its scripts.
func (a atom) withScripts(body box) box {
	if a.sup == nil && a.sub == nil {
		return body
	}
	if a.limits {
		return stacked(body, a.sup, a.sub, a.size)
	}
	rise, drop := superscriptRise*a.size, subscriptDrop*a.size
	if a.body != nil {
		rise, drop = max(rise, body.height-0.45*a.size), max(drop, body.depth-0.05*a.size)
	}
	if a.sup != nil && a.sup.built {
		rise = max(rise, a.sup.depth+0.25*a.size)
	}
	if a.sub != nil {
		drop = max(drop, a.sub.height-0.42*a.size)
	}
	if a.sup != nil && a.sub != nil {
		if overlap := 0.04*a.size - (rise - a.sup.depth) + (a.sub.height - drop); overlap > 0 {
			rise, drop = rise+overlap, drop+overlap/2
		}
	}
	var result box
	result.put(body, 0, 0)
	if a.sub != nil {
		result.put(*a.sub, body.width-body.overhang, -drop)
	}
	if a.sup != nil {
		result.put(*a.sup, body.width, rise)
	}
	return result
}

// stacked returns body with what is above and below it, either of which may be nil.
func stacked(body box, above, below *box, size float64) box {
	result := box{width: body.width, built: true}
	for _, part := range [...]*box{above, below} {
		if part != nil {
			result.width = max(result.width, part.width)
		}
	}
	// This is the order in which they are read out.
	result.putCentred(body, 0)
	if below != nil {
		result.putCentred(*below, -body.depth-limitGap*size-max(below.height, xHeight*scriptScale*size))
	}
	if above != nil {
		result.putCentred(*above, body.height+limitGap*size+above.depth)
	}
	return result
}
