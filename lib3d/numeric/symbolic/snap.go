package symbolic

import (
	"math"

	"example.com/lib3d-kernel/lib3d/numeric/special"
	"example.com/lib3d-kernel/lib3d/numeric/vm"
)

// Snapped returns some floats in which a sine or a cosine is zero where it is within the rounding error of its argument.
// It reports false if they take no root, so that nothing would come of it.
func Snapped(graph *vm.Graph, outputs []vm.Reg) ([]vm.Reg, bool) {
	g, hasRoot, hasWave := algebra{graph}, false, false
	var r *rewriting
	r = g.rewriting(func(a term, t vm.Term) term {
		if t.Args == nil {
			return a
		}
		args := r.all(t.Args)
		value := g.With(a, args...)
		hasRoot = hasRoot || t.Op == vm.FSqrt || applies(t, math.Pow) || applies(t, vm.Pow) || applies(t, math.Cbrt) || applies(t, special.OddPower)
		if !applies(t, math.Sin) && !applies(t, math.Cos) && !applies(t, math.Sincos) {
			return value
		}
		hasWave = true
		rounding := g.op(vm.FMin, g.scale(0x1p-50, g.op(vm.FAbs, args[0], 0)), g.number(1e-12))
		return g.choose(g.op(vm.FLess, g.op(vm.FAbs, value, 0), rounding), g.number(0), value)
	})
	snapped := r.all(outputs)
	return snapped, hasRoot && hasWave
}
