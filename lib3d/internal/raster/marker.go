package raster

import (
	"context"
	"slices"

	"example.com/lib3d-kernel/lib3d/geom"
	"example.com/lib3d-kernel/lib3d/internal/scene"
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
	rim      uint32
	rimWidth float32
}

func (v *view) addMarkers(ctx context.Context, sources []scene.Markers) error {
	for i := range sources {
		v.addDots(&sources[i])
	}
	hidden, err := v.findHidden(ctx, len(v.dots), func(i int) (spot, float32) {
		return v.dots[i].spot, max(v.slack, v.dotSets[v.dots[i].set].reach/2)
	})
	for i, d := range v.dots {
		if !hidden[i] {
			centre := geom.P(float64(d.x), float64(d.y))
			for b := range v.binsOver(pixelsOver(geom.Rect{Min: centre, Max: centre}.Grow(float64(v.dotSets[d.set].reach)))) {
				b.dots = append(b.dots, newKey(d.z, uint32(i)))
			}
		}
	}
	return err
}

func (v *view) addDots(source *scene.Markers) {
	set := dotSet{newNib(scene.Stroke{Color: source.Color, Width: source.Size}, v.scale), pack(source.Rim), float32(source.RimWidth() * v.scale)}
	v.dots = slices.Grow(v.dots, len(source.Points))
	source.Nodes(v.camera, v.area().Grow(float64(set.reach)), func(n scene.Node) {
		v.dots = append(v.dots, dot{spotOf(n), pack(n.Color), int32(len(v.dotSets))})
	})
	v.dotSets = append(v.dotSets, set)
}

// inkMarkers inks the tile's markers, nearest first, so that a cloud of millions leaves only the inks that show.
func (t *tile) inkMarkers() {
	slices.Sort(t.bin.dots)
	// covered holds the pixels through whose markers nothing more can show.
	var covered pixelSet
	for _, k := range slices.Backward(t.bin.dots) {
		d := &t.dots[k.id()]
		set := &t.dotSets[d.set]
		x, y := d.x-0.5-float32(t.left), d.y-0.5-float32(t.top)
		left, right := pixelRange(x, x, set.reach)
		top, bottom := pixelRange(y, y, set.reach)
		columns := box{left: int32(left), right: int32(right)}.columns()
		for row := top; row <= bottom; row++ {
			eachBit(columns&^covered[row], func(column int) {
				dx, dy := float32(column)-x, float32(row)-y
				if p := row*tileSize + column; t.inkDot(p, d, set, sqrt(dx*dx+dy*dy)) {
					covered.add(p)
				}
			})
		}
	}
}

// inkDot inks a pixel at a distance from a dot's centre, and reports whether that leaves the pixel covered.
func (t *tile) inkDot(p int, d *dot, set *dotSet, distance float32) bool {
	alpha := set.cover(distance, 0)
	if alpha <= 0 {
		return false
	}
	color := d.color
	if set.rim >= 1<<24 {
		inner := clamp(set.reach-set.rimWidth-distance, 0, 1) / clamp(set.reach-distance, 0, 1)
		color = paint(color, set.rim, (1-inner)*alphaOf(set.rim))
	}
	// A marker goes over the lines through its centre, however steeply they run towards the eye.
	t.addInk(p, ink{spot: d.spot, color: color, alpha: alpha, lift: 6 * set.reach})
	t.clarity[p] *= 1 - alpha
	return t.clarity[p] < 1.0/512
}
