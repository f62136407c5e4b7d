// Package colormap reads colour names and turns numbers into colours.
package colormap

import (
	"fmt"
	"image/color"
	"slices"
	"strings"
	"sync"
)

// A Kind says what data a map suits.
type Kind int

const (
	Sequential Kind = iota // from low to high
	Diverging              // away from zero, which takes the middle colour
	Cyclic                 // angles: both ends have the same colour
)

// A Map is a ramp of colours. Maps are shared, so they must not be changed.
type Map struct {
	Kind   Kind
	Colors [256]color.NRGBA
}

// At returns the colour at t, which is held to [0, 1].
func (m *Map) At(t float64) color.NRGBA {
	if !(t > 0) {
		return m.Colors[0]
	}
	return m.Colors[int(min(t, 1)*255+0.5)]
}

// Through returns the sequential map that passes through two or more evenly spaced stops.
func Through(stops ...color.NRGBA) *Map {
	m := new(Map)
	for i := range m.Colors {
		at := float64(i) / 255 * float64(len(stops)-1)
		k := min(int(at), len(stops)-2)
		m.Colors[i] = Mix(stops[k], stops[k+1], at-float64(k))
	}
	return m
}

// Default returns viridis, whose lightness rises evenly and which colour-blind readers can follow.
func Default() *Map { return known("viridis") }

// Phase returns the hue circle for complex arguments: red at both ends, cyan in the middle.
func Phase() *Map { return known("phase") }

func known(name string) *Map {
	m, _ := Named(name)
	return m
}

var built sync.Map // name to *Map

// Named returns a map by its name, in any case. The suffix "_r" reverses it.
func Named(name string) (*Map, error) {
	key := strings.ReplaceAll(strings.ToLower(strings.TrimSpace(name)), "grey", "gray")
	if m, ok := built.Load(key); ok {
		return m.(*Map), nil
	}
	base, reversed := strings.CutSuffix(key, "_r")
	i := slices.Index(Names(), base)
	if i < 0 {
		return nil, fmt.Errorf("unknown colour map %q: the maps are %s, each reversed by the suffix _r",
			name, strings.Join(Names(), ", "))
	}
	var stops []color.NRGBA
	for digits := range strings.FieldsSeq(tables[i].stops) {
		c, _ := fromHex(digits)
		stops = append(stops, c)
	}
	if reversed {
		slices.Reverse(stops)
	}
	m := Through(stops...)
	m.Kind = tables[i].kind
	built.Store(key, m)
	return m, nil
}

// Names lists the maps.
func Names() []string {
	names := make([]string, len(tables))
	for i, t := range tables {
		names[i] = t.name
	}
	return names
}
