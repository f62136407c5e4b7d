package numeric

import (
	"slices"
	"strings"
)

// A node is a number, a name, an operator with its operands, or a function with its arguments.
type node struct {
	token
	args []*node
}

var (
	comparisons = []string{"<", "<=", ">", ">=", "=", "!="}
	closers     = map[string]string{"(": ")", "[": "]", "{": "}"}
)

func (n *node) isCondition() bool {
	return n.kind == symbolToken && (slices.Contains(comparisons, n.text) || n.is("&&") || n.is("||") || n.is("!"))
}

const maxNesting = 500

type parser struct {
	*Formula
	tokens  []token
	at      int
	nesting int
	inBars  bool // a "|" after an operand closes an absolute value
	seen    map[string]bool
}

func (f *Formula) parse() {
	p := parser{Formula: f, tokens: f.scan(), seen: map[string]bool{}}
	if p.peek().kind == endToken {
		p.fail(p.peek(), "the formula is empty")
	}
	if f.kind == Value || f.kind == Complex {
		p.skipResultName()
	}
	f.root = p.disjunction()
	switch t := p.peek(); {
	case t.is(")") || t.is("]") || t.is("}"):
		p.fail(t, "%v closes nothing", t)
	case t.is(","):
		p.fail(t, `unexpected ","; write a decimal as 0.5, and join conditions with "&&"`)
	case t.kind != endToken:
		p.fail(t, "unexpected %v", t)
	}
	p.checkKind()
}

// skipResultName passes over the "z =" or "f(x, y) =" that people copy from a book.
func (p *parser) skipResultName() {
	first := p.peek()
	if name := fold(first.text); first.kind != nameToken || p.isKnown(name) || isFunction(name) {
		return
	}
	at := 1
	if p.tokens[at].is("(") {
		for at++; slices.Contains(p.variables, fold(p.tokens[at].text)) || p.tokens[at].is(","); {
			at++
		}
		if !p.tokens[at].is(")") {
			return
		}
		at++
	}
	if p.tokens[at].is("=") {
		p.at = at + 1
	}
}

func (p *parser) checkKind() {
	switch root := p.root; {
	case p.kind == Condition && !root.isCondition():
		p.fail(p.peek(), "a condition needs a comparison, as in x^2 + y^2 <= 1")
	case p.kind == Equation && root.is("="):
		root.text = "-"
	case p.kind == Equation && root.isCondition() && slices.ContainsFunc(p.tokens, token.isInequality):
		p.fail(root.token, `an equation has one "="; draw an inequality with %s, or cut a plot to it with Where`, p.regionName())
	case p.kind == Equation && root.isCondition():
		p.fail(root.token, `an equation has one "=", as in x^2 + y^2 = 1`)
	case p.kind != Condition && root.is("="):
		p.fail(root.token, "this is an equation; give an expression in %s, or draw it with Implicit", listOf(p.variables))
	}
}

func (t token) isInequality() bool { return slices.ContainsFunc([]string{"<", "<=", ">", ">="}, t.is) }

// regionName returns the constructor that draws a condition on the formula's variables.
func (p *parser) regionName() string {
	if len(p.variables) == 3 {
		return "Region"
	}
	return "Region2D"
}

func (p *parser) peek() token { return p.tokens[p.at] }

func (p *parser) next() token {
	t := p.peek()
	if t.kind != endToken {
		p.at++
	}
	return t
}

func (p *parser) sees(symbols ...string) bool { return slices.ContainsFunc(symbols, p.peek().is) }

func operator(at token, symbol string, args ...*node) *node {
	return &node{token{kind: symbolToken, text: symbol, column: at.column}, args}
}

func apply(at token, function string, args ...*node) *node {
	return &node{token{kind: nameToken, text: function, column: at.column}, args}
}

// condition refuses a number where only a condition makes sense.
func (p *parser) condition(n *node, user token) *node {
	if !n.isCondition() {
		p.fail(user, "%v needs a comparison, such as x > 0", user)
	}
	return n
}

func (p *parser) disjunction() *node { return p.joined("||", p.conjunction) }
func (p *parser) conjunction() *node { return p.joined("&&", p.negation) }

func (p *parser) joined(symbol string, operand func() *node) *node {
	n := operand()
	for p.sees(symbol) && !(p.inBars && symbol == "||" && !n.isCondition()) {
		t := p.next()
		n = operator(t, symbol, p.condition(n, t), p.condition(operand(), t))
	}
	return n
}

func (p *parser) negation() *node {
	if !p.sees("!") {
		return p.comparison()
	}
	defer p.nest()()
	t := p.next()
	return operator(t, "!", p.condition(p.negation(), t))
}

// comparison reads a < b <= c as a < b && b <= c.
func (p *parser) comparison() *node {
	n := p.sum()
	for left, first := n, true; p.sees(comparisons...); first = false {
		t := p.next()
		link := operator(t, t.text, left, p.sum())
		if left = link.args[1]; first {
			n = link
		} else {
			n = operator(t, "&&", n, link)
		}
	}
	return n
}

func (p *parser) sum() *node {
	n := p.product()
	for p.sees("+", "-") {
		t := p.next()
		n = operator(t, t.text, n, p.product())
	}
	return n
}

func (p *parser) product() *node {
	n := p.signed()
	for {
		switch t := p.peek(); {
		case p.sees("*", "/"):
			n = operator(p.next(), t.text, n, p.signed())
		case p.sees("%"):
			n = apply(p.next(), "mod", n, p.signed())
		case t.kind == numberToken:
			p.fail(t, "an operator is missing before %v; write * for a product or ^ for a power", t)
		case t.kind == nameToken || p.sees("(", "[", "{", "√") || p.sees("|") && !p.inBars:
			n = operator(t, "*", n, p.signed())
		default:
			return n
		}
	}
}

func (p *parser) nest() (leave func()) {
	if p.nesting++; p.nesting > maxNesting {
		p.fail(p.peek(), "the formula nests more than %d deep", maxNesting)
	}
	return func() { p.nesting-- }
}

func (p *parser) signed() *node {
	defer p.nest()()
	switch t := p.peek(); {
	case t.is("+"):
		p.next()
		return p.signed()
	case t.is("-"):
		return operator(p.next(), "-", p.signed())
	case t.is("√"):
		return apply(p.next(), "sqrt", p.signed())
	}
	n := p.operand()
	if p.sees("°") {
		n = apply(p.next(), "rad", n)
	}
	if p.sees("!") {
		n = apply(p.next(), "factorial", n)
	}
	if p.sees("^") {
		n = operator(p.next(), "^", n, p.signed())
	}
	return n
}

func (p *parser) operand() *node {
	switch t := p.next(); {
	case t.kind == numberToken:
		return &node{token: t}
	case t.kind == nameToken && isFunction(fold(t.text)) && p.sees("(", "[", "{", "^"):
		return p.call(t)
	case t.kind == nameToken:
		return p.name(t)
	case t.is("||"): // two bars, as in ||x| - 1|
		p.halveBars(p.at - 1)
		return p.absolute(t)
	case t.is("|"):
		return p.absolute(t)
	case closers[t.text] != "":
		return p.enclosed(t, false)[0]
	default:
		panic(p.errorAt(t, "expected a number, a name or a bracket, but found %v", t))
	}
}

// halveBars uses up the first bar of the "||" at index i.
func (p *parser) halveBars(i int) {
	p.at = i
	p.tokens[i].text = "|"
	p.tokens[i].column++
}

func (p *parser) absolute(open token) *node {
	outer := p.inBars
	p.inBars = true
	n := apply(open, "abs", p.disjunction())
	p.inBars = outer
	switch {
	case p.sees("||"):
		p.halveBars(p.at)
	case !p.next().is("|"):
		p.fail(open, `this "|" is never closed`)
	}
	return n
}

// enclosed reads what follows an opening bracket, and the closing one.
func (p *parser) enclosed(open token, isList bool) []*node {
	outer := p.inBars
	p.inBars = false
	items := []*node{p.disjunction()}
	for isList && p.sees(",") {
		p.next()
		items = append(items, p.disjunction())
	}
	p.inBars = outer
	if t := p.next(); t.kind == endToken {
		p.fail(open, "this %v is never closed", open)
	} else if !t.is(closers[open.text]) {
		p.fail(t, `expected "%s", but found %v`, closers[open.text], t)
	}
	return items
}

// call reads the arguments of a function. It takes sin^2(x) for sin(x)^2.
func (p *parser) call(name token) *node {
	if p.sees("^") {
		caret := p.next()
		exponent := p.peek()
		if p.sees("(") && p.tokens[p.at+1].kind == numberToken && p.tokens[p.at+2].is(")") {
			exponent = p.tokens[p.at+1]
			p.at += 2
		}
		if p.next(); exponent.kind != numberToken || !p.sees("(", "[", "{") {
			p.fail(caret, "write a power as %s(x)^2, and an inverse by its name, such as asin(x)", name.text)
		}
		return operator(caret, "^", p.call(name), &node{token: exponent})
	}
	n := apply(name, fold(name.text), p.enclosed(p.next(), true)...)
	p.checkCall(n)
	if n.text == "if" {
		p.condition(n.args[0], name)
	}
	return n
}

func (p *parser) name(t token) *node {
	if name := fold(t.text); !p.isKnown(name) {
		p.checkFreeName(t, p.sees("("), p.peek().kind == nameToken || p.peek().kind == numberToken)
	}
	if !p.seen[t.text] {
		p.seen[t.text] = true
		p.names = append(p.names, t)
	}
	return &node{token: t}
}

func listOf(names []string) string {
	if last := len(names) - 1; last > 0 {
		return strings.Join(names[:last], ", ") + " and " + names[last]
	}
	return strings.Join(names, "")
}
