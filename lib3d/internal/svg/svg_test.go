package svg

import (
	"bytes"
	"context"
	"encoding/xml"
	"fmt"
	"image/color"
	"io"
	"math"
	"slices"
	"strings"
	"testing"

	"example.com/lib3d-kernel/lib3d/geom"
	"example.com/lib3d-kernel/lib3d/internal/scene"
	"example.com/lib3d-kernel/lib3d/mesh"
)

var black = color.NRGBA{A: 255}

type element struct {
	name, text string
	attributes map[string]string
}

// elementsOf writes a view, seen from above at 50 pixels to the unit, and returns the elements in order.
func elementsOf(t *testing.T, view scene.View) (elements []element) {
	t.Helper()
	view.Camera = scene.Camera{Eye: geom.V(0, 0, 9), Parallel: true, Center: geom.P(100, 100), Scale: 50}
	var file bytes.Buffer
	if err := Write(context.Background(), &file, &scene.Scene{Width: 200, Height: 200, Views: []scene.View{view}}); err != nil {
		t.Fatal(err)
	}
	for decoder := xml.NewDecoder(&file); ; {
		token, err := decoder.Token()
		if err == io.EOF {
			return elements[4:] // after the root, and the view's clip, its path and its group
		} else if err != nil {
			t.Fatal(err)
		}
		switch token := token.(type) {
		case xml.StartElement:
			e := element{name: token.Name.Local, attributes: map[string]string{}}
			for _, a := range token.Attr {
				e.attributes[a.Name.Local] = a.Value
			}
			elements = append(elements, e)
		case xml.CharData:
			elements[len(elements)-1].text += strings.Trim(string(token), "\n")
		}
	}
}

func namesOf(elements []element) (names string) {
	for _, e := range elements {
		names += e.name + " "
	}
	return strings.TrimSpace(names)
}

// underACube returns a line that passes under a cube, which covers x from 50 to 150.
func underACube(material scene.Material, hidden scene.Hidden) scene.View {
	return scene.View{
		Surfaces: []scene.Surface{{Mesh: mesh.Cube(2), Material: material}},
		Lines:    []scene.Line{{Points: []geom.Vector{{X: -1.8, Z: -2}, {X: 1.8, Z: -2}}, Stroke: scene.Stroke{Color: black, Width: 2}, Hidden: hidden}},
	}
}

func expectEnds(t *testing.T, e element, want ...float64) {
	t.Helper()
	var got []float64
	for point := range strings.FieldsSeq(strings.ReplaceAll(e.attributes["d"], "M", " ")) {
		var x, y float64
		if _, err := fmt.Sscanf(point, "%g,%g", &x, &y); err != nil {
			t.Fatal(err)
		}
		got = append(got, x)
	}
	if !slices.EqualFunc(got, want, func(a, b float64) bool { return math.Abs(a-b) <= 0.5 }) {
		t.Errorf("the path has x = %v, want %v", got, want)
	}
}

func TestAHiddenLineDrawingIsAllVectors(t *testing.T) {
	elements := elementsOf(t, underACube(scene.Material{Blank: true}, scene.Dashed))
	if namesOf(elements) != "path path" || elements[0].attributes["stroke-dasharray"] == "" {
		t.Fatalf("got %v", elements)
	}
	expectEnds(t, elements[0], 50, 150)
	expectEnds(t, elements[1], 10, 50, 150, 190)
}

func TestShadedSurfacesAreImagesAmongTheLines(t *testing.T) {
	if got := namesOf(elementsOf(t, underACube(scene.Material{Color: black}, scene.Dropped))); got != "image path" {
		t.Errorf("opaque: got %s", got)
	}
	elements := elementsOf(t, underACube(scene.Material{Color: black, Transparency: 0.5}, scene.Dropped))
	if got := namesOf(elements); got != "path image path" {
		t.Fatalf("translucent: got %s", got)
	}
	expectEnds(t, elements[0], 50, 150)
}

func TestOnlyMarkersInSightAreWrittenAndTooManyBecomeAnImage(t *testing.T) {
	view := scene.View{
		Surfaces: []scene.Surface{{Mesh: mesh.Cube(2), Material: scene.Material{Blank: true}}},
		Markers:  []scene.Markers{{Points: []geom.Vector{{}, {X: 0.5, Z: 1}}, Size: 6, Color: black}},
	}
	if elements := elementsOf(t, view); namesOf(elements) != "circle" || elements[0].attributes["cx"] != "125" {
		t.Errorf("got %v", elements)
	}
	view.Markers[0].Points = slices.Repeat([]geom.Vector{{Z: 1}}, maxMarkers+1)
	if got := namesOf(elementsOf(t, view)); got != "image" {
		t.Errorf("got %.40s", got)
	}
}

func TestTextStaysText(t *testing.T) {
	const title = `</text><script>a & "b"</script> ]]> 100%s`
	elements := elementsOf(t, scene.View{Labels: []scene.Label{{Text: title, Size: 12, Color: black}}})
	if namesOf(elements) != "text tspan" || elements[1].text != title {
		t.Errorf("got %v", elements)
	}
}
