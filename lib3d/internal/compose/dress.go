package compose

import (
	"image/color"

	"example.com/lib3d-kernel/lib3d/geom"
	"example.com/lib3d-kernel/lib3d/internal/axes"
	"example.com/lib3d-kernel/lib3d/internal/colormap"
	"example.com/lib3d-kernel/lib3d/internal/drawing"
	"example.com/lib3d-kernel/lib3d/internal/scale"
	"example.com/lib3d-kernel/lib3d/internal/scene"
	"example.com/lib3d-kernel/lib3d/internal/stage"
)

var (
	black = color.NRGBA{A: 255}
	white = color.NRGBA{255, 255, 255, 255}
)

// A dresser turns a stage's pieces into scene primitives for one theme and camera.
type dresser struct {
	*stage.Stage
	axes.Theme
	model     geom.Matrix
	flat      bool
	store     drawing.Store
	onlyAreas bool
	annotated bool
	view      *scene.View
	gaps      map[*stage.Piece][]drawing.Curve // the curves that are broken where they pass behind another
	rank      float64                          // of the piece that is being dressed
}

func newDresser(panel Panel, theme axes.Theme) *dresser {
	return &dresser{
		Stage: panel.Stage, Theme: theme, model: panel.Stage.Box.Model(),
		flat: panel.Camera.FlatOn(panel.Stage), store: drawing.Store{}, onlyAreas: onlyAreas(panel.Stage), annotated: !panel.Look.Bare,
	}
}

// dress adds the pieces to a view whose axes are laid out.
func (d *dresser) dress(view *scene.View, box scale.Box) {
	d.view = view
	d.model = box.Model()
	d.gaps = d.crossings()
	for i, p := range d.Pieces {
		d.rank = float64(i)
		d.addSurfaces(p)
		d.addLattice(p)
		d.addEdges(p)
		d.addLevels(p)
		d.addCurves(p)
		d.addRim(p)
		d.addArrows(p)
		d.addDots(p)
	}
}

// The storeys in which flat axes stack what is drawn, from the bottom. A map is below them all.
const (
	areaStorey = iota
	lineStorey
	dotStorey
)

// raised returns the model for one kind of element. Flat axes lay each kind in its storey above the box, and
// within that each piece above the one before, so that they cover each other as on paper.
func (d *dresser) raised(storey float64) geom.Matrix {
	const rise = 0.02 // several pixels, which the renderer does not take for one surface
	model := d.model
	if d.flat {
		model[2] = [4]float64{3: 1 + rise*(storey*float64(len(d.Pieces))+d.rank)}
	}
	return model
}

// faded returns a colour at a piece's opacity.
func faded(p *stage.Piece, c color.NRGBA) color.NRGBA {
	c.A = uint8(float64(c.A)*(1-p.Style.Transparency) + 0.5)
	return c
}

// against returns a colour for thin lines that shows on a surface of colour c.
func against(c color.NRGBA) color.NRGBA {
	c.A = 255
	if colormap.Luma(c) < 60 {
		return colormap.Mix(c, white, 0.5)
	}
	return colormap.Mix(c, black, 0.65)
}

// inkOn returns black or white, whichever reads better on c.
func inkOn(c color.NRGBA) color.NRGBA {
	if colormap.IsDark(c) {
		return white
	}
	return black
}
