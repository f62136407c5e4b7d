package text

import (
	"strings"

	"example.com/lib3d-kernel/lib3d/geom"
)

// partScale is the size of the parts of a displayed fraction. At TeX's full size, one would dwarf its label.
const partScale = 0.88

func (t table) addFractions() {
	fraction := func(parts func(context) context, binomial bool) command {
		return command{arguments: 2, set: func(r *row, arguments []string) {
			c := parts(r.context)
			above, below := r.set(arguments[0], c), r.set(arguments[1], c)
			body := fractionOf(above, below, r.size, c.size, !binomial)
			if binomial {
				body = r.fenced("(", body, ")")
			}
			r.add(ordinary, body)
		}}
	}
	full := func(c context) context {
		c.display = false
		return c
	}
	fitting := func(c context) context {
		if !c.display {
			return c.smaller()
		}
		c.size *= partScale
		return full(c)
	}
	t.add("frac", fraction(fitting, false))
	t.add("dfrac cfrac", fraction(full, false))
	t.add("tfrac", fraction(context.smaller, false))
	t.add("binom", fraction(fitting, true))
	t.add("dbinom", fraction(full, true))
	t.add("tbinom", fraction(context.smaller, true))
	t["sqrt"] = command{read: (*row).root}
}

// fractionOf stacks two parts round the axis. Parts of no great height share their baselines with those of other fractions.
func fractionOf(above, below box, size, partSize float64, ruled bool) box {
	const margin, overshoot = 0.08, 0.06
	barWidth := max(above.width, below.width) + 2*overshoot*size
	barBottom, barTop := (axisHeight-ruleWidth/2)*size, (axisHeight+ruleWidth/2)*size
	result := box{width: barWidth + 2*margin*size, built: true}
	result.putCentred(above, barTop+max(0.23*partSize, above.depth+0.12*partSize))
	if ruled {
		result.putCentred(rule(barWidth, size), barBottom)
	}
	result.putCentred(below, barBottom-0.17*partSize-max(0.76*partSize, below.height))
	return result
}

// root reads what follows \sqrt.
func (r *row) root(s string) (rest string, ok bool) {
	if r.math {
		s = strings.TrimLeft(s, " ")
	}
	index, s, _ := bracketed(s, '[', ']')
	inner, rest, ok := r.argument(s)
	if !ok {
		r.fail(r.context, `\sqrt lacks an argument`)
		return "", false
	}
	r.add(ordinary, rootOf(r.set(index, r.smaller().smaller()), r.set(inner, r.context), r.size))
	return rest, true
}

func rootOf(index, body box, size float64) box {
	// The sign is drawn from the underside of its bar, in ems of its own size.
	top := max(body.height/size, 0.62) + 0.15
	tall := top + max(body.depth/size, 0) + 0.05
	hook := min(0.45*tall, 0.6) - tall
	corner := min(0.54+0.06*tall, 0.8)
	end := corner + 0.16 + body.width/size
	sign := drawnWithBar(end+0.06, size,
		stroke(0.05, geom.P(0.04, hook-0.07), geom.P(0.18, hook)),
		stroke(0.09, geom.P(0.16, hook), geom.P(0.345, 0.02-tall)),
		stroke(ruleWidth, geom.P(0.345, -tall), geom.P(corner, ruleWidth/2), geom.P(end, ruleWidth/2)))
	indent := max(index.width-0.33*size, 0)
	var result box
	result.put(index, indent+0.33*size-index.width, (top+hook+0.13)*size+max(index.depth, 0))
	result.put(sign, indent, top*size)
	result.put(body, indent+(corner+0.08)*size, 0)
	return result
}
