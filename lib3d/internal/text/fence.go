package text

import (
	"math"
	"slices"
	"strings"

	"example.com/lib3d-kernel/lib3d/geom"
)

// The brackets that can grow. Each that closes is the mirror image of the one above it.
const (
	openers = "([{⌊⌈⟨|‖/"
	closers = ")]}⌋⌉⟩|‖\\"
)

// fontBracket is how far from the axis the font's own brackets will do for, in ems.
const fontBracket = 0.56

func (t table) addFences() {
	t["left"] = command{read: (*row).left}
	// \left takes its own \right and \middle, so these are stray. Outside a formula they are dropped.
	for _, name := range [...]string{"right", "middle"} {
		t[name] = command{set: func(r *row, _ []string) { r.fail(r.context, `\%s has no \left`, name) }}
	}
	for name, half := range map[string]float64{"big": 0.6, "Big": 0.85, "bigg": 1.1, "Bigg": 1.4} {
		for suffix, class := range map[string]class{"": ordinary, "l": opening, "r": closing, "m": relation} {
			t[name+suffix] = command{inFormulas: true, read: func(r *row, s string) (string, bool) {
				sign, rest, ok := r.delimiter(name+suffix, s)
				if ok {
					r.add(class, r.bracket(sign, half))
				}
				return rest, ok
			}}
		}
	}
	for name, sign := range map[string]string{"vert": "|", "Vert": "‖"} {
		t["l"+name] = command{set: func(r *row, _ []string) { r.name(opening, sign, false) }}
		t["r"+name] = command{set: func(r *row, _ []string) { r.name(closing, sign, false) }}
	}
}

// delimiter splits s after the bracket that it starts with. A full stop stands for none, which is "".
func (r *row) delimiter(command, s string) (sign, rest string, ok bool) {
	s = strings.TrimLeft(s, " ")
	t := token(s)
	aliases := map[string]string{
		".": "", "<": "⟨", ">": "⟩", `\{`: "{", `\}`: "}", `\lvert`: "|", `\rvert`: "|", `\mid`: "|", `\lVert`: "‖", `\rVert`: "‖",
	}
	sign, ok = aliases[t]
	if !ok {
		sign = signOf(t)
		ok = len([]rune(sign)) == 1 && strings.ContainsRune(openers+closers, []rune(sign)[0])
	}
	if !ok {
		r.fail(r.context, `\%s needs a bracket after it`, command)
	}
	return sign, s[len(t):], ok
}

// left reads what follows \left, up to the bracket after its \right.
func (r *row) left(s string) (rest string, ok bool) {
	first, rest, opened := r.delimiter("left", s)
	inner, rest, paired := cutAt(rest, `\right`)
	if !paired {
		r.fail(r.context, `\left has no \right`)
	}
	last, rest, closed := r.delimiter("right", rest)
	if !opened || !paired || !closed {
		return s, true
	}
	signs := []string{first}
	var parts []box
	for i, part := range splitAt(inner, `\middle`) {
		if i > 0 {
			sign, after, _ := r.delimiter("middle", part)
			signs, part = append(signs, sign), after
		}
		parts = append(parts, r.set(part, r.context))
	}
	half := r.reach(beside(parts...))
	var result box
	for i, part := range parts {
		sign := r.bracket(signs[i], half)
		if i > 0 {
			room := box{width: thinGap * r.size}
			sign = beside(room, sign, room)
		}
		result.append(sign)
		result.append(part)
	}
	result.append(r.bracket(last, half))
	r.add(enclosed, result)
	return rest, true
}

// reach returns how far a box extends from the axis, in ems of the row's size.
func (r *row) reach(b box) float64 {
	return max(b.height/r.size-axisHeight, b.depth/r.size+axisHeight)
}

// fenced returns body between brackets as tall as it.
func (r *row) fenced(left string, body box, right string) box {
	return beside(r.bracket(left, r.reach(body)), body, r.bracket(right, r.reach(body)))
}

// bracket returns a bracket for what reaches so many ems from the axis. A tall one is drawn, so that its strokes stay thin.
func (r *row) bracket(sign string, half float64) box {
	if sign == "" {
		return box{}
	}
	if half <= fontBracket {
		return letters(sign, r.face&Bold, r.size)
	}
	opener := []rune(sign)[0]
	mirrored := !strings.Contains(openers, sign)
	if mirrored {
		opener = []rune(openers)[slices.Index([]rune(closers), opener)]
	}
	outline, width := tallBracket(opener, half+0.06)
	if mirrored {
		outline = reflected(outline, func(p geom.Point) geom.Point { return geom.P(width-p.X, p.Y) })
	}
	return drawn(width, r.size, outline...).onAxis(r.size)
}

// tallBracket returns the outline and width of an opening bracket that reaches from −half to half.
func tallBracket(sign rune, half float64) (outline []Contour, width float64) {
	const thick, left = 0.078, 0.14
	bulge := min(0.12+0.12*half, 0.36)
	upright := func(x float64) Contour { return stroke(thick, geom.P(x, -half), geom.P(x, half)) }
	square := []geom.Point{geom.P(left+0.24, -half), geom.P(left, -half), geom.P(left, half), geom.P(left+0.24, half)}
	switch sign {
	case '(':
		const sweep = 1.15 // radians of an ellipse, each way
		arc := sampled(func(t float64) geom.Point {
			sin, cos := math.Sincos(sweep * (2*t - 1))
			return geom.P(left+bulge*(1-cos)/(1-math.Cos(sweep)), half*sin/math.Sin(sweep))
		})
		return []Contour{ribbon(arc, swelling(0.05, 0.095))}, left + bulge + 0.07
	case '{':
		return brace(half)
	case '⟨':
		return []Contour{stroke(thick, geom.P(left+bulge, -half), geom.P(left, 0), geom.P(left+bulge, half))}, left + bulge + 0.1
	case '/':
		return []Contour{stroke(thick, geom.P(0.08, -half), geom.P(0.08+0.6*half, half))}, 0.16 + 0.6*half
	case '|':
		return []Contour{upright(0.17)}, 0.34
	case '‖':
		return []Contour{upright(0.16), upright(0.36)}, 0.52
	case '⌊':
		square = square[:3]
	case '⌈':
		square = square[1:]
	}
	return []Contour{stroke(thick, square...)}, left + 0.3
}

// brace returns the outline and width of an opening brace that reaches from −half to half.
func brace(half float64) (outline []Contour, width float64) {
	const tip, stem, end = 0.1, 0.28, 0.48
	curl := min(0.26, 0.45*half)
	for _, side := range [...]float64{-1, 1} {
		inner := bend(geom.P(tip, 0), geom.P(stem, 0.02*side), geom.P(stem, curl*side))
		outer := bend(geom.P(stem, (half-curl)*side), geom.P(stem, (half-0.02)*side), geom.P(end, half*side))
		outline = append(outline, ribbon(append(inner, outer...), swelling(0.045, 0.088)))
	}
	return outline, end + 0.08
}
