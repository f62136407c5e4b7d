package compose

import (
	"slices"

	"example.com/lib3d-kernel/lib3d/geom"
	"example.com/lib3d-kernel/lib3d/internal/axes"
	"example.com/lib3d-kernel/lib3d/internal/drawing"
	"example.com/lib3d-kernel/lib3d/internal/scale"
	"example.com/lib3d-kernel/lib3d/internal/scene"
	"example.com/lib3d-kernel/lib3d/internal/stage"
)

// annotations returns the text that stands in the plot.
func (d *dresser) annotations() []axes.Annotation {
	var all []axes.Annotation
	for _, p := range d.Pieces {
		for _, l := range p.Labels {
			if !isBlank(l) {
				all = append(all, d.annotation(p, l))
			}
		}
		if l, ok := d.ownLabel(p); ok {
			all = append(all, d.annotation(p, l))
		}
		if p.Style.Contours.Labelled {
			all = append(all, d.labelledLevels(p)...)
		}
	}
	return all
}

// maxObstacle is the number of points past which a piece is everywhere, and no label could keep off it.
const maxObstacle = 20_000

// obstacles returns the curves, marks and arrows that text is to keep off.
func (d *dresser) obstacles(text []axes.Annotation) (all [][]geom.Vector) {
	if len(text) == 0 {
		return nil
	}
	for _, p := range d.Pieces {
		for _, c := range append(slices.Clip(p.Curves), drawing.Curve{Points: p.Rim}) {
			if len(c.Points) <= maxObstacle {
				all = append(all, drawing.Runs(c.Points)...)
			}
		}
		if p.CountDots()+len(p.Arrows) > maxObstacle/10 {
			continue
		}
		for _, c := range p.Dots {
			all = slices.AppendSeq(all, slices.Chunk(c.Points, 1))
		}
		for _, a := range p.Arrows {
			all = append(all, []geom.Vector{a.From, a.To})
		}
	}
	return all
}

// maxLevelLabels bounds the work of labelling a noisy surface, whose levels have thousands of small curves.
const maxLevelLabels = 400

// labelledLevels returns a map's level curves, the larger ones with their heights.
func (d *dresser) labelledLevels(p *stage.Piece) []axes.Annotation {
	var all []axes.Annotation
	for _, l := range p.Levels {
		a := axes.Annotation{Stroke: d.levelLine(p, l).Stroke}
		if filled(p) {
			a.Color = inkOn(p.ColorAtHeight(l.Z))
		}
		small := a
		a.Text = scale.Number(d.Box.Axes[2].ToData(l.Z))
		for _, c := range l.Curves {
			size := d.model.Direction(geom.BoxOf(c...).Size())
			if size.Length() > 0.08 && len(all) < maxLevelLabels {
				a.Points = c
				all = append(all, a)
			} else {
				small.Points = append(small.Points, c...)
				small.Points = append(small.Points, scene.Break)
			}
		}
		if small.Points != nil {
			all = append(all, small)
		}
	}
	return all
}
