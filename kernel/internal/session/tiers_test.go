package session

import (
	"strings"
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

func TestTimeNamesHotCodeThatIsNotMachineCode(t *testing.T) {
	s := newTester(t)
	s.mustRun("func short(n int) int { return n + 1 }")
	s.mustRun("func long(n int) int {\n" + strings.Repeat("n = n*n ^ n>>1 + n\n", 6000) + "return n }")
	s.mustRun("func both(turns int) (n int) { for range turns { n = long(short(n)) }; return n }\nboth(4000)")
	got := s.run("%time both(10)")
	text := got.stdout + got.result()
	if !strings.Contains(text, "long was not made machine code: it is too large") || strings.Contains(text, "short") {
		t.Errorf("got %s", text)
	}
}
