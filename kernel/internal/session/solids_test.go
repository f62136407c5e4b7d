package session

import (
	"strings"
	"testing"
)

// Each of these shapes has a part that leaves no trace in its values, so only a function that is traced can show it.
func TestImplicitGoFunctionsMissNothing(t *testing.T) {
	s := newTester(t)
	s.mustRun(`
type ball struct{ x, y, z, r float64 }
func (b ball) gap(x, y, z float64) float64 { return math.Sqrt((x-b.x)*(x-b.x)+(y-b.y)*(y-b.y)+(z-b.z)*(z-b.z)) - b.r }
balls := []ball{{0, 0, 0, 1}, {40, 3, -2, 2}}
func measured(f *lib3d.Figure) string {
	m, _ := f.Mesh()
	return fmt.Sprintf("%.0f %.0f %v %d", m.Area(), m.Bounds().Max.X, m.Watertight(), len(f.Notes()))
}`)
	for figure, want := range map[string]string{
		`lib3d.ImplicitFunc(func(x, y, z float64) float64 {
			return math.Exp(-x*x-y*y-z*z) + math.Exp(-9000*((x-2.9)*(x-2.9)+y*y+z*z)) - 1/math.E
		})`: "13 3 true 0",
		`lib3d.ImplicitFunc(func(x, y, z float64) float64 {
			s := x*x + y*y + z*z
			return (s - 4) * (s - 4.2) * math.Pow(x-5, 2)
		}).X(-6, 6).Y(-3, 3).Z(-3, 3)`: "139 5 false 0",
		`lib3d.RegionFunc(func(x, y, z float64) bool {
			for _, b := range balls {
				if b.gap(x, y, z) <= 0 {
					return true
				}
			}
			return false
		})`: "63 42 true 0",
		`lib3d.RegionFunc(func(x, y, z float64) bool {
			if x < 0 || y < 0 || z < 0 {
				return false
			}
			return max(x/500, y/1000) <= 1 && z <= 0.001
		})`: "1000003 500 true 0",
	} {
		if got := s.mustRun("measured(" + figure + ")"); strings.Trim(got, `"`) != want {
			t.Errorf("%s: got %s, want %s", figure, got, want)
		}
	}
}
