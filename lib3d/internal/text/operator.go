package text

import "strings"

// The big operators. Sums take their limits above and below, and integrals beside them.
const (
	sums      = "∑∏∐⋃⋂⨁⨂⋁⋀"
	integrals = "∫∬∭∮∯"
)

func (t table) addOperators() {
	const (
		functions = `sin cos tan cot sec csc arcsin arccos arctan sinh cosh tanh coth sech csch arccot arcsec arccsc sinc exp ln log lg
			arg deg dim ker hom erf sgn tr rank curl grad`
		withLimits = "lim liminf limsup min max inf sup det gcd Pr argmin argmax"
	)
	spaced := strings.NewReplacer("limi", "lim\u2009i", "lims", "lim\u2009s", "argm", "arg\u2009m")
	for i, names := range [...]string{functions, withLimits} {
		for name := range strings.FieldsSeq(names) {
			t[name] = command{set: func(r *row, _ []string) { r.name(operator, spaced.Replace(name), i == 1) }}
		}
	}
	t.add("Re", command{set: func(r *row, _ []string) { r.name(operator, "Re", false) }})
	t.add("Im", command{set: func(r *row, _ []string) { r.name(operator, "Im", false) }})
	t.add("bmod mod", command{inFormulas: true, set: func(r *row, _ []string) { r.name(relation, "mod", false) }})
	t["pmod"] = command{arguments: 1, set: func(r *row, arguments []string) {
		r.space(0.5)
		r.add(enclosed, r.set(`(\mathrm{mod}\ `+arguments[0]+")", r.context))
	}}
	t["operatorname"] = command{read: (*row).operatorName}
	for name, limits := range map[string]bool{"limits": true, "nolimits": false} {
		t[name] = command{inFormulas: true, set: func(r *row, _ []string) {
			if last := r.last(); last != nil {
				last.limits = limits
			}
		}}
	}
	for name, class := range map[string]class{"mathop": operator, "mathbin": binary, "mathrel": relation, "mathord": ordinary} {
		t[name] = command{arguments: 1, set: func(r *row, arguments []string) {
			r.add(class, r.set(arguments[0], r.context))
			r.last().limits = class == operator && r.display
		}}
	}
	t["colon"] = command{set: func(r *row, _ []string) { r.name(punctuation, ":", false) }}
	t["not"] = command{arguments: 1, inFormulas: true, set: func(r *row, arguments []string) {
		struck := r.set(arguments[0], r.context)
		struck.putCentred(letters("/", 0, r.size), 0)
		r.add(relation, struck)
	}}
	t.add("overset stackrel", command{arguments: 2, set: func(r *row, arguments []string) { r.annotate('^', arguments[0], arguments[1]) }})
	t.add("underset", command{arguments: 2, set: func(r *row, arguments []string) { r.annotate('_', arguments[0], arguments[1]) }})
}

// name adds an upright word.
func (r *row) name(class class, word string, limits bool) {
	r.atoms = append(r.atoms, atom{class: class, text: word, face: r.face & Bold, size: r.size, limits: limits && r.display})
	r.word, r.started = r.word+len(word), true
}

func (r *row) operatorName(s string) (rest string, ok bool) {
	s, limits := strings.CutPrefix(s, "*")
	word, rest, ok := r.argument(s)
	if !ok {
		r.fail(r.context, `\operatorname lacks an argument`)
		return "", false
	}
	c := r.context
	c.face, c.leaning = c.face&Bold, false
	r.add(operator, r.set(word, c))
	r.last().limits = limits && r.display
	return rest, true
}

// annotate adds base with a note above or below it. A relation stays one.
func (r *row) annotate(mark byte, note, base string) {
	class := ordinary
	if sign := []rune(signOf(strings.TrimSpace(base))); len(sign) == 1 {
		class = classOf(sign[0])
	}
	r.add(class, r.set(base, r.context))
	r.last().limits = true
	r.attach(mark, r.set(note, r.smaller()))
}

func (r *row) bigOperator(sign rune) {
	isSum := strings.ContainsRune(sums, sign)
	face, scale := Ornate, 1.0
	switch {
	case r.display && isSum:
		scale = 1.3
	case r.display:
		face, scale = Ornate|tall, 0.95
	}
	body := letters(string(sign), face, scale*r.size).onAxis(r.size)
	if !isSum {
		body.overhang = 0.24 * r.size
	}
	r.add(operator, body)
	r.last().limits = isSum && r.display
	r.word = 0
}
