package compose

import (
	"math"

	"example.com/lib3d-kernel/lib3d/internal/drawing"
	"example.com/lib3d-kernel/lib3d/internal/scene"
	"example.com/lib3d-kernel/lib3d/internal/stage"
)

// details are the numbers of segments in which round solids are drawn. They are few, so that meshes are shared.
var details = [...]int{12, 16, 24, 32, 48, 64}

// addStock draws a round solid from its form's shared mesh, no finer than it is seen.
func (d *dresser) addStock(p *stage.Piece) {
	model := d.model.Mul(p.Stock.Matrix)
	for _, s := range d.store.Surfaces(p.Stock.Form, d.detailFor(p)) {
		d.view.Surfaces = append(d.view.Surfaces, scene.Surface{Mesh: s.Mesh, Model: model, Material: d.materialOf(p, s)})
	}
}

// detailFor returns the fewest segments whose chords keep near a solid's outline, also at a printer's resolution.
func (d *dresser) detailFor(p *stage.Piece) int {
	const stray = 0.12 // pixels
	projection := d.view.Camera.Projection(d.model)
	size := d.model.Direction(p.Within.Size())
	radius := max(size.X, size.Y, size.Z) / 2 * d.view.Camera.Scale
	// Perspective enlarges what is near, without bound where the solid reaches the eye.
	room := 1 - (projection.ToCamera.Apply(p.Within.Center()).Z+radius)*projection.Convergence
	for _, segments := range details {
		if radius*(1-math.Cos(math.Pi/float64(segments))) <= stray*room {
			return segments
		}
	}
	return drawing.FullDetail
}
