package scene

import (
	"testing"

	"example.com/lib3d-kernel/lib3d/geom"
	"example.com/lib3d-kernel/lib3d/mesh"
)

func TestProject(t *testing.T) {
	camera := Camera{Eye: geom.V(0, 0, 10), Center: geom.P(100, 100), Scale: 20}
	if at, ok := camera.Project(geom.V(1, 2, 5)); !ok || at.Distance(geom.P(140, 20)) > 1e-9 {
		t.Errorf("halfway to the eye: %v, %v", at, ok)
	}
	if _, ok := camera.Project(geom.V(1, 2, 10)); ok {
		t.Error("a point level with the eye was projected")
	}
	camera.Parallel = true
	if at, ok := camera.Project(geom.V(1, 2, 50)); !ok || at != geom.P(120, 60) {
		t.Errorf("in parallel: %v, %v", at, ok)
	}
}

func TestPickUndoesProjectOnTheNearestSurface(t *testing.T) {
	view := View{
		Camera:   Camera{Eye: geom.V(6, 2, 3), Center: geom.P(100, 100), Scale: 50},
		Surfaces: []Surface{{Mesh: mesh.Cube(1)}, {Mesh: mesh.Cube(1), Model: geom.Scale(geom.V(2, 2, 2))}},
	}
	pixel, _ := view.Camera.Project(geom.V(1, 0.2, 0.4))
	if point, surface := view.Pick(pixel); surface != 1 || point.Distance(geom.V(0.5, 0.1, 0.2)) > 1e-9 {
		t.Errorf("got %v on surface %d", point, surface)
	}
	if _, surface := view.Pick(geom.P(-500, 0)); surface != -1 {
		t.Errorf("got surface %d beside the picture", surface)
	}
}

func TestEachPolylineGetsAHeadThatFits(t *testing.T) {
	line := Line{Points: []geom.Vector{{}, {X: 100}, Break, {}, Break, {}, {X: 10}}, Stroke: Stroke{Head: 12}}
	var lengths []float64
	line.Paths(Camera{Eye: geom.V(0, 0, 1), Parallel: true, Scale: 1}, func(p Path) {
		lengths = append(lengths, p.Head[0].X-p.Nodes[len(p.Nodes)-1].X)
	})
	if len(lengths) != 2 || lengths[0] != 12 || lengths[1] != 6 {
		t.Errorf("heads are %v long", lengths)
	}
}
