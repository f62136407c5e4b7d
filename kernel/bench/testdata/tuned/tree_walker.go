// Runs a small language's syntax tree, with values in interfaces and scopes in maps.
package main

import "fmt"

type scope struct {
	names map[string]any
	outer *scope
}
type node interface{ eval(*scope) any }
type (
	number float64
	name   string
	binary struct {
		op   byte
		l, r node
	}
	choice struct{ test, then, otherwise node }
	lambda struct {
		parameter string
		body      node
	}
	call struct{ function, argument node }
)

func (n number) eval(*scope) any { return float64(n) }
func (n name) eval(s *scope) any {
	for ; s != nil; s = s.outer {
		if v, ok := s.names[string(n)]; ok {
			return v
		}
	}
	panic(fmt.Errorf("undefined: %s", n))
}
func (b binary) eval(s *scope) any {
	l, r := b.l.eval(s).(float64), b.r.eval(s).(float64)
	switch b.op {
	case '+':
		return l + r
	case '-':
		return l - r
	}
	return l < r
}
func (c choice) eval(s *scope) any {
	if c.test.eval(s) == true {
		return c.then.eval(s)
	}
	return c.otherwise.eval(s)
}
func (l lambda) eval(s *scope) any {
	return func(x any) any { return l.body.eval(&scope{map[string]any{l.parameter: x}, s}) }
}
func (c call) eval(s *scope) any { return c.function.eval(s).(func(any) any)(c.argument.eval(s)) }

func main() {
	back := func(k number) node { return call{name("fib"), binary{'-', name("n"), k}} }
	globals := &scope{names: map[string]any{}}
	globals.names["fib"] = lambda{"n", choice{binary{'<', name("n"), number(2)}, name("n"), binary{'+', back(1), back(2)}}}.eval(globals)
	fmt.Println(call{name("fib"), number(25)}.eval(globals))
}
