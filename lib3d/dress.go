package lib3d

import (
	"cmp"
	"image/color"
	"math"

	"example.com/lib3d-kernel/lib3d/geom"
	"example.com/lib3d-kernel/lib3d/internal/axes"
	"example.com/lib3d-kernel/lib3d/internal/colormap"
	"example.com/lib3d-kernel/lib3d/internal/scene"
	"example.com/lib3d-kernel/lib3d/mesh"
)

// Default sizes, in pixels of a picture of 800 × 600.
const (
	curveWidth   = 2.4
	arrowWidth   = 1.7
	arrowHead    = 11
	contourWidth = 1.1
	latticeWidth = 0.9
	defaultShine = 0.12
)

var (
	black = color.NRGBA{A: 255}
	white = color.NRGBA{255, 255, 255, 255}
)

// A dresser turns a stage's pieces into scene primitives for one theme and camera.
type dresser struct {
	*stage
	axes.Theme
	model     geom.Matrix
	view      *scene.View
	annotated bool
}

func (d *dresser) dress(p *piece) {
	d.addSurfaces(p)
	d.addLattice(p)
	d.addLevels(p)
	d.addCurves(p)
	d.addArrows(p)
	d.addDots(p)
}

// raised returns the model for curves and markers. Over a map seen from above, it lays them
// flat at a height above the box, where no level curve can cross in front of them.
func (d *dresser) raised(height float64) geom.Matrix {
	model := d.model
	if _, _, back := d.view.Camera.Axes(); d.view.Camera.Parallel && back.Z > 1-1e-9 && d.hasMap {
		model[2] = [4]float64{3: height}
	}
	return model
}

func (d *dresser) addDots(p *piece) {
	for _, c := range p.dots {
		markers := scene.Markers{
			Points: c.points, Model: d.raised(2), Size: d.markerSize(p),
			Color: p.faded(p.paint.color), Colors: p.colorsAt(c.points, c.values, c.colors),
		}
		if markers.Size >= 6*d.Unit && p.style.color == nil || p != p.plot {
			markers.Rim = p.faded(d.Paper)
		}
		if len(p.surfaces) > 0 && p != p.plot {
			markers.Color, markers.Rim = against(p.paint.color), d.Paper
		}
		if markers.Colors == nil && p.paint.own {
			markers.Colors = d.hazed(c.points, p.paint.color)
		}
		d.view.Markers = append(d.view.Markers, markers)
	}
}

// hazed pales the farther of many points, which otherwise have no cue to their depth.
func (d *dresser) hazed(points []geom.Vector, c color.NRGBA) []color.NRGBA {
	if len(points) < 10 {
		return nil
	}
	var shades [32]color.NRGBA
	for i := range shades {
		shades[i] = colormap.Mix(colormap.Mix(c, d.Ink, 0.3), colormap.Mix(c, d.Paper, 0.65), float64(i)/float64(len(shades)-1))
	}
	_, _, back := d.view.Camera.Axes()
	return mappedSlice(points, func(p geom.Vector) color.NRGBA {
		return shades[int(max(0, min(0.999, 0.5-1.2*d.model.Apply(p).Dot(back)))*float64(len(shades)))]
	})
}

// markerSize shrinks markers as they grow many.
func (d *dresser) markerSize(p *piece) float64 {
	if p != p.plot {
		return cmp.Or(p.style.markerSize, 12*d.Unit)
	}
	return cmp.Or(p.style.markerSize, d.Unit*max(1.5, min(9, 25*math.Pow(float64(p.countDots()), -0.2))))
}

func (p *piece) faded(c color.NRGBA) color.NRGBA {
	c.A = uint8(float64(c.A)*(1-p.style.transparency) + 0.5)
	return c
}

func (d *dresser) addSurfaces(p *piece) {
	if p.style.rendering == wireframe {
		return
	}
	for _, s := range p.surfaces {
		material := scene.Material{
			Blank: p.style.rendering == hiddenLine, Texture: p.style.texture, Ramp: p.paint.ramp,
			VertexColors: p.paint.own && len(s.mesh.Colors) > 0, Color: p.paint.color,
			Transparency: p.style.transparency, Unlit: p.style.unlit, Shine: *cmp.Or(p.style.shine, new(defaultShine)),
		}
		if !p.byHeight() && material.Ramp != nil {
			var rest *mesh.Mesh
			if s.mesh, rest = s.byValue(); rest != nil {
				grey := material
				grey.Ramp, grey.Color = nil, noValue
				d.view.Surfaces = append(d.view.Surfaces, scene.Surface{Mesh: rest, Model: d.model, Material: grey})
			}
			material.Values = s.values
		}
		d.view.Surfaces = append(d.view.Surfaces, scene.Surface{Mesh: s.mesh, Model: d.model, Material: material})
	}
}

// line returns a line in a piece's style, with a default colour and width.
func (d *dresser) line(p *piece, points []geom.Vector, c color.NRGBA, width float64) scene.Line {
	line := scene.Line{Points: points, Model: d.model, Stroke: scene.Stroke{Color: c, Width: cmp.Or(p.style.lineWidth, width*d.Unit)}}
	switch {
	case p.style.onTop:
		line.Hidden = scene.Shown
	case p.style.dashHidden:
		line.Hidden = scene.Dashed
	}
	return line
}

func (d *dresser) add(line scene.Line) {
	if len(line.Points) > 0 {
		d.view.Lines = append(d.view.Lines, line)
	}
}

// against returns a colour for thin lines that shows on a surface of colour c.
func against(c color.NRGBA) color.NRGBA {
	if c.A = 255; colormap.Luma(c) < 60 {
		return colormap.Mix(c, white, 0.5)
	}
	return colormap.Mix(c, black, 0.65)
}

func (d *dresser) addLattice(p *piece) {
	if p.style.rendering == shaded {
		c := color.NRGBA{A: 110}
		if p.paint.ramp == nil && !p.hasColors() {
			c = against(p.paint.color)
			c.A = 170
		}
		d.add(d.line(p, p.ruled, c, latticeWidth))
		return
	}
	c := p.paint.color
	if p.paint.own && p.style.rendering == hiddenLine {
		c = d.Ink
	}
	runs := [][]geom.Vector{p.ruled}
	for _, s := range p.surfaces {
		if p.style.rendering == hiddenLine && s.lattice != latticeEdges {
			runs = append(runs, outline(s.mesh, d.model, d.view.Camera))
		}
	}
	for _, points := range runs {
		line := d.line(p, points, p.faded(c), 1)
		line.Colors = p.colorsAt(points, nil, nil)
		d.add(line)
	}
}

func (d *dresser) addLevels(p *piece) {
	if p.isMap() && d.annotated {
		return // the layout has drawn them, with gaps for their labels
	}
	for _, l := range p.levels {
		line := d.levelLine(p, l)
		if line.Points = appendCurves(nil, l.curves); p.style.contours.onSurface {
			d.add(line)
		}
		if floor := d.box.Axes[2].Lo; p.style.contours.onFloor && !p.isMap() {
			flat := mappedSlice(line.Points, func(v geom.Vector) geom.Vector { return geom.V(v.X, v.Y, floor) })
			d.add(d.line(p, flat, colormap.Mix(p.colorOf(l), d.Ink, 0.12), 1.4))
		}
	}
}

// levelLine returns the look of a level's curves on the surface.
func (d *dresser) levelLine(p *piece, l level) scene.Line {
	if p.style.rendering == shaded && p.style.transparency < 0.5 {
		return d.line(p, nil, against(p.colorOf(l)), contourWidth)
	}
	return d.line(p, nil, p.colorOf(l), 1.6)
}

// colorOf returns the colour of a piece at a level.
func (p *piece) colorOf(l level) color.NRGBA {
	if !p.byHeight() {
		return p.paint.color
	}
	return p.paint.at(l.z)
}

func (d *dresser) addCurves(p *piece) {
	for _, c := range p.curves {
		c = p.graded(c)
		line := d.line(p, c.points, p.faded(p.paint.color), cmp.Or(c.width, curveWidth))
		if len(p.surfaces) == 0 {
			line.Colors = p.colorsAt(c.points, c.values, nil)
		} else if line.Color = against(p.paint.color); line.Width >= 2*d.Unit {
			line.Color = colormap.Mix(p.paint.color, black, 0.15)
		}
		line.Model, line.Dash = d.raised(1), p.dash(line.Width)
		d.add(line)
	}
}

func (p *piece) dash(width float64) [2]float64 {
	if !p.style.dashed {
		return [2]float64{}
	}
	return [2]float64{3 + 2.5*width, 2 + 2*width}
}

func (d *dresser) addArrows(p *piece) {
	points, values := make([]geom.Vector, 0, 3*len(p.arrows)), make([]float64, 0, 3*len(p.arrows))
	for _, a := range p.arrows {
		points, values = append(points, a.from, a.to, scene.Break), append(values, a.value, a.value, a.value)
	}
	width := arrowWidth
	if len(p.arrows) < 10 {
		width = curveWidth
	}
	line := d.line(p, points, p.faded(p.paint.color), width)
	line.Model = d.raised(1)
	line.Head, line.Colors = arrowHead*math.Sqrt(d.Unit*line.Width/arrowWidth), p.colorsAt(points, values, nil)
	if p.onFloor && p.paint.own && p.plot.isMap() {
		line.Colors = mappedSlice(values, func(z float64) color.NRGBA { return inkOn(p.plot.colorOf(level{z: d.toPlot(geom.Vector{Z: z}).Z})) })
	}
	d.add(line)
}

// inkOn returns black or white, whichever reads better on c.
func inkOn(c color.NRGBA) color.NRGBA {
	if colormap.IsDark(c) {
		return white
	}
	return black
}
