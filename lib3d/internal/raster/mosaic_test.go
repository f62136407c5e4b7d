package raster

import (
	"fmt"
	"image/color"
	"math"
	"slices"
	"testing"

	"example.com/lib3d-kernel/lib3d/geom"
	"example.com/lib3d-kernel/lib3d/internal/scene"
	"example.com/lib3d-kernel/lib3d/mesh"
)

// terraces returns a level copy of each pair of a grid's triangles.
func terraces(grid *mesh.Mesh) *mesh.Mesh {
	m := new(mesh.Mesh)
	for cell := range slices.Chunk(grid.Triangles, 2) {
		n := int32(len(m.Positions))
		for _, corner := range append(cell[0][:], cell[1][2]) {
			m.Positions = append(m.Positions, grid.Positions[corner].WithComponent(2, grid.Positions[cell[0][0]].Z))
		}
		m.Triangles = append(m.Triangles, mesh.Triangle{n, n + 1, n + 2}, mesh.Triangle{n, n + 2, n + 3})
	}
	return m
}

func TestAMosaicLooksLikeItsSurface(t *testing.T) {
	holed, folded := graph(31, peak), graph(31, peak)
	holed.Triangles = slices.DeleteFunc(holed.Triangles, func(t mesh.Triangle) bool { return math.Sin(5*holed.Positions[t[0]].X) > 0.8 })
	for i, p := range folded.Positions {
		folded.Positions[i].X = p.X * p.X
	}
	veiled := append(slices.Clone(greens), color.NRGBA{255, 0, 0, 100})
	for name, c := range map[string]struct {
		mesh           *mesh.Mesh
		banded, mosaic bool
	}{
		"bands": {graph(31, peak), true, true}, "holes": {holed, true, true}, "cells": {terraces(graph(14, peak)), false, true},
		"slopes": {graph(31, peak), false, false}, "fold": {folded, true, false},
	} {
		for i, model := range []geom.Matrix{geom.RotateZ(20), geom.Scale(geom.V(-1.7, 0.93, 1))} {
			t.Run(fmt.Sprint(name, i), func(t *testing.T) {
				ramp := &scene.Ramp{Colors: veiled[:len(greens)+i], Low: -0.6, High: 0.3, Banded: c.banded}
				surface := scene.Surface{Mesh: c.mesh, Model: model, Material: scene.Material{Ramp: ramp, Unlit: true, Transparency: 0.3 * float64(i)}}
				want := render(t, fromAbove(scene.View{Surfaces: []scene.Surface{surface}}))
				surface.Map = true
				s := fromAbove(scene.View{Surfaces: []scene.Surface{surface}})
				if got := newView(s, &s.Views[0]).addMosaic(surface); got != c.mosaic {
					t.Fatalf("drawn as a mosaic: %v", got)
				}
				var sum, worst float64
				for at, level := range render(t, s).Pix {
					off := math.Abs(float64(level) - float64(want.Pix[at]))
					sum, worst = sum+off, max(worst, off)
				}
				// The surface has only 16 samples on an edge, and misses a few corners.
				if mean := sum / float64(len(want.Pix)); mean > 0.25 || worst > 50 {
					t.Errorf("the levels are off by %.2f on average, and %g at worst", mean, worst)
				}
			})
		}
	}
}
