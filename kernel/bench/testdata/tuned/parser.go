// A recursive-descent parser that reports mistakes by panic and recover.
package main

import (
	"fmt"
	"slices"
	"strconv"
	"unicode"
)

type parser struct {
	text string
	at   int
}

func (p *parser) accept(c byte) bool {
	if p.at < len(p.text) && p.text[p.at] == c {
		p.at++
		return true
	}
	return false
}

func (p *parser) sum() int {
	total := p.product()
	for p.accept('+') {
		total += p.product()
	}
	return total
}

func (p *parser) product() int {
	total := p.atom()
	for p.accept('*') {
		total *= p.atom()
	}
	return total
}

func (p *parser) atom() int {
	if p.accept('(') {
		defer p.accept(')')
		return p.sum()
	}
	start := p.at
	for p.at < len(p.text) && unicode.IsDigit(rune(p.text[p.at])) {
		p.at++
	}
	n, err := strconv.Atoi(p.text[start:p.at])
	if err != nil {
		panic(err)
	}
	return n
}

func parse(text string) (value int, err error) {
	defer func() {
		if failure := recover(); failure != nil {
			err = failure.(error)
		}
	}()
	return (&parser{text: text}).sum(), nil
}

func main() {
	lines := append(slices.Repeat([]string{"(12+3)*4+56*(7+8*(9+10))", "1+2+3+4", "(((42)))*17"}, 33), "3*(4+)")
	total, mistakes := 0, 0
	for i := range 400_000 {
		value, err := parse(lines[i%len(lines)])
		if err != nil {
			mistakes++
		}
		total += value
	}
	fmt.Println(total, mistakes)
}
