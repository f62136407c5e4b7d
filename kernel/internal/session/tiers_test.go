package session

import (
	"testing"

	"example.com/lib3d-kernel/lib3d/numeric/vm"
	"example.com/lib3d-kernel/lib3d/numeric/vm/native"
)

// A tier is one way of running functions. A user's session mixes them.
type tier struct {
	name          string
	interpretOnly bool
	translator    *vm.Translator
}

var tiers = [...]tier{{"vm", false, nil}, {"machine code", false, native.AtOnce}, {"yaegi", true, nil}}

func (tier tier) newTester(t testing.TB) *tester {
	s := newTester(t)
	s.program.InterpretOnly, s.translator = tier.interpretOnly, tier.translator
	return s
}
