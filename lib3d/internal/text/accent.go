package text

import (
	"math"

	"example.com/lib3d-kernel/lib3d/geom"
)

// accentGap is the room between a letter and its accent, in ems.
const accentGap = 0.1

// An accent makes the mark for a base of some width, in text of some size.
type accent func(width, size float64) box

func (t table) addAccents() {
	above := func(names string, mark accent) {
		t.add(names, command{arguments: 1, set: func(r *row, arguments []string) {
			r.add(ordinary, accented(r.set(arguments[0], r.context), mark, r.size))
		}})
	}
	marks := map[string]string{"dot": "˙", "ddot": "¨", "check": "ˇ", "breve": "˘", "acute": "´", "grave": "`", "mathring": "˚"}
	for name, mark := range marks {
		above(name, func(_, size float64) box { return letters(mark, 0, size) })
	}
	narrow := func(ems float64, mark accent) accent {
		return func(width, size float64) box { return mark(max(ems*size, width-0.3*size), size) }
	}
	above("hat", narrow(0.38, hat))
	above("tilde", narrow(0.44, tilde))
	above("bar", narrow(0.44, rule))
	above("vec", narrow(0.56, rightArrow))
	above("widehat", hat)
	above("widetilde", tilde)
	above("overline", rule)
	above("overrightarrow", rightArrow)
	above("overleftarrow", leftArrow)
	t["underline"] = command{arguments: 1, set: func(r *row, arguments []string) {
		body := r.set(arguments[0], r.context)
		body.put(rule(body.width, r.size), 0, -body.depth-(accentGap+ruleWidth)*r.size)
		r.add(ordinary, body)
	}}
	for name, arrow := range map[string]accent{"xrightarrow": rightArrow, "xleftarrow": leftArrow} {
		t[name] = command{arguments: 1, set: func(r *row, arguments []string) {
			note := r.set(arguments[0], r.smaller())
			r.add(relation, stacked(arrow(note.width+0.7*r.size, r.size).onAxis(r.size), &note, nil, r.size/2))
		}}
	}
	t["overbrace"] = command{arguments: 1, set: func(r *row, arguments []string) { r.braced(arguments[0], true) }}
	t["underbrace"] = command{arguments: 1, set: func(r *row, arguments []string) { r.braced(arguments[0], false) }}
	t["boxed"] = command{arguments: 1, set: func(r *row, arguments []string) {
		r.add(ordinary, boxed(r.set(arguments[0], r.context), r.size))
	}}
}

// accented returns base with a mark over it. The mark of one italic letter leans with it.
func accented(base box, mark accent, size float64) box {
	sign := mark(base.width, size)
	x := (base.width - sign.width) / 2
	if len(base.runs) == 1 && len(base.runs[0].Glyphs) == 1 && base.runs[0].Face&Italic != 0 {
		x += slant * (base.height - slantPivot*size)
	}
	result := box{built: true}
	indent := max(-x, 0)
	result.put(base, indent, 0)
	result.put(sign, indent+x, max(base.height, xHeight*size)+accentGap*size+sign.depth)
	result.overhang = result.width - (indent + base.width - base.overhang)
	return result
}

func hat(width, size float64) box {
	w := width / size
	return drawn(w, size, stroke(ruleWidth, geom.P(0.02, 0), geom.P(w/2, min(0.12+0.08*w, 0.3)), geom.P(w-0.02, 0)))
}

func tilde(width, size float64) box {
	w := width / size
	wave := sampled(func(t float64) geom.Point { return geom.P(t*w, min(0.035+0.03*w, 0.1)*math.Sin(2*math.Pi*t)) })
	return drawn(w, size, ribbon(wave, swelling(0.05, 0.075)))
}

func arrowOutline(length float64) []Contour {
	const y, barb = ruleWidth / 2, 0.13
	tip := length - 0.05
	return []Contour{
		stroke(ruleWidth, geom.P(0, y), geom.P(tip, y)),
		stroke(0.058, geom.P(tip-barb, y+0.85*barb), geom.P(tip, y), geom.P(tip-barb, y-0.85*barb)),
	}
}

func rightArrow(width, size float64) box {
	return drawnWithBar(width/size, size, arrowOutline(width/size)...)
}

func leftArrow(width, size float64) box {
	w := width / size
	return drawnWithBar(w, size, reflected(arrowOutline(w), func(p geom.Point) geom.Point { return geom.P(w-p.X, p.Y) })...)
}

// braced adds markup with a brace over or under it, beyond which its script goes.
func (r *row) braced(markup string, over bool) {
	body := r.set(markup, r.context)
	half := body.width / r.size / 2
	outline, _ := brace(max(half, 0.4))
	outline = reflected(outline, func(p geom.Point) geom.Point { return geom.P(p.Y+half, p.X) })
	if over {
		outline = reflected(outline, func(p geom.Point) geom.Point { return geom.P(p.X, -p.Y) })
	}
	sign := drawn(2*half, r.size, outline...)
	if over {
		body.put(sign, 0, body.height+accentGap*r.size+sign.depth)
	} else {
		body.put(sign, 0, -body.depth-accentGap*r.size-sign.height)
	}
	r.add(ordinary, body)
	r.last().limits = true
}

func boxed(body box, size float64) box {
	const padding = 0.25
	width := body.width + 2*padding*size
	top, bottom := body.height+padding*size, -body.depth-padding*size
	side := drawn(ruleWidth, size, stroke(ruleWidth, geom.P(ruleWidth/2, bottom/size), geom.P(ruleWidth/2, top/size+ruleWidth)))
	var result box
	result.put(body, padding*size, 0)
	result.put(rule(width, size), 0, top)
	result.put(rule(width, size), 0, bottom)
	result.put(side, 0, 0)
	result.put(side, width-side.width, 0)
	return result
}
