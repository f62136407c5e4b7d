package raster

import (
	"context"
	"math"
	"slices"

	"example.com/lib3d-kernel/lib3d/geom"
	"example.com/lib3d-kernel/lib3d/internal/scene"
	"example.com/lib3d-kernel/lib3d/internal/simd"
)

// A dot is one projected marker.
type dot struct {
	spot
	color uint32
	set   int32
}

// A dotSet is the look that some dots share.
type dotSet struct {
	nib
	// corners is the outline, or nil for a disc. edge is how far from the outline, or the disc's centre, coverage ends.
	corners []spot
	edge    float32
	// other is the colour of the band round the edge or, if hollow, of what is inside the band.
	other  uint32
	band   float32
	hollow bool
}

func newDotSet(source *scene.Markers, scale float64) dotSet {
	form := source.Form(scale)
	set := dotSet{nib: newNib(scene.Stroke{Color: source.Color, Width: source.Size}, scale)}
	set.edge, set.other, set.band, set.hollow = set.Reach, pack(form.Other), float32(form.Band), form.Hollow
	// Below two pixels, no shape can be told from a disc.
	if form.Corners != nil && source.Size*scale >= 2 {
		set.corners, set.edge, set.Reach = spotsOf(form.Corners), set.band/2+0.5, float32(form.Reach())+0.5
	}
	return set
}

// outside returns the distance of an offset from the polygon, which is negative inside it.
func (s *dotSet) outside(x, y float32) float32 {
	least, sign := float32(math.MaxFloat32), float32(1)
	a := s.corners[len(s.corners)-1]
	for _, b := range s.corners {
		ex, ey, px, py := b.x-a.x, b.y-a.y, x-a.x, y-a.y
		along := clamp((px*ex+py*ey)/(ex*ex+ey*ey), 0, 1)
		dx, dy := px-along*ex, py-along*ey
		least = min(least, dx*dx+dy*dy)
		if (a.y > y) != (b.y > y) && px < py*ex/ey {
			sign = -sign
		}
		a = b
	}
	return sign * sqrt(least)
}

func (v *view) addMarkers(ctx context.Context, sources []scene.Markers) error {
	for i := range sources {
		v.addDots(&sources[i])
	}
	hidden, err := v.findHidden(ctx, len(v.dots), func(i int) (spot, float32) {
		return v.dots[i].spot, v.markerSlack(v.dotSets[v.dots[i].set].Reach)
	})
	for i, d := range v.dots {
		if !hidden[i] {
			centre := geom.P(float64(d.x), float64(d.y))
			for b := range v.binsOver(pixelsOver(geom.Rect{Min: centre, Max: centre}.Grow(float64(v.dotSets[d.set].Reach)))) {
				b.dots = append(b.dots, simd.NewKey(d.z+v.dotSets[d.set].lift(), uint32(i)))
			}
		}
	}
	return err
}

func (v *view) addDots(source *scene.Markers) {
	set := newDotSet(source, v.scale)
	v.dots = slices.Grow(v.dots, len(source.Points))
	source.Nodes(v.camera, v.area().Grow(float64(set.Reach)), func(n scene.Node) {
		v.dots = append(v.dots, dot{spotOf(n), pack(n.Color), int32(len(v.dotSets))})
	})
	v.dotSets = append(v.dotSets, set)
}

// lift puts a marker over the lines through its centre, however steeply they run towards the eye.
func (s *dotSet) lift() float32 { return 6 * s.Reach }
