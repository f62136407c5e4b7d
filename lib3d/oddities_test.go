package lib3d

import (
	"bytes"
	"encoding/xml"
	"errors"
	"flag"
	"fmt"
	"image"
	"io"
	"maps"
	"math"
	"math/rand/v2"
	"reflect"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"
	"testing"

	"example.com/lib3d-kernel/lib3d/geom"
	"example.com/lib3d-kernel/lib3d/internal/list"
	"example.com/lib3d-kernel/lib3d/mesh"
)

var oddChains = flag.Int("odd", 500, "the number of chains of calls with odd arguments")

var constructors = map[string]any{
	"Arrows": Arrows, "Bars": Bars, "Complex": Complex, "ComplexFunc": ComplexFunc, "Cone": Cone, "Cube": Cube, "Curve": Curve,
	"CurveFunc": CurveFunc, "Cylinder": Cylinder, "Field": Field, "FieldFunc": FieldFunc, "Gallery": Gallery, "Grid": Grid,
	"HeightMap": HeightMap, "Implicit": Implicit, "ImplicitFunc": ImplicitFunc, "Line": Line, "Mesh": Mesh, "Parametric": Parametric,
	"ParametricFunc": ParametricFunc, "Plot": Plot, "PlotFunc": PlotFunc, "Points": Points, "Polar": Polar, "PolarFunc": PolarFunc,
	"Row": Row, "Scattered": Scattered, "Sphere": Sphere, "Spherical": Spherical, "SphericalFunc": SphericalFunc, "Text": Text,
	"Torus": Torus, "Triangles": Triangles,
	"Plot2D": Plot2D, "Plot2DFunc": Plot2DFunc, "Polar2D": Polar2D, "Polar2DFunc": Polar2DFunc, "Curve2D": Curve2D, "Curve2DFunc": Curve2DFunc,
	"Implicit2D": Implicit2D, "Implicit2DFunc": Implicit2DFunc, "Region2D": Region2D, "Region2DFunc": Region2DFunc, "Field2D": Field2D,
	"Field2DFunc": Field2DFunc, "SlopeField": SlopeField, "SlopeFieldFunc": SlopeFieldFunc, "Complex2D": Complex2D, "Complex2DFunc": Complex2DFunc,
	"Region": Region, "RegionFunc": RegionFunc, "Revolve": Revolve, "RevolveFunc": RevolveFunc,
	"Line2D": Line2D, "Points2D": Points2D, "Bars2D": Bars2D, "Histogram": Histogram,
	"Point": Point, "Arrow": Arrow, "Segment": Segment, "Polygon": Polygon, "Angle": Angle,
}

// An oddCaller calls functions with arguments that are as often odd as not, and remembers the calls.
type oddCaller struct {
	*rand.Rand
	calls []string
}

func oneOf[T any](c *oddCaller, choices ...T) T { return choices[c.IntN(len(choices))] }

func (c *oddCaller) number() float64 {
	if c.IntN(3) > 0 {
		return oneOf(c, 0, 1, -1, 0.5, 2, 3, 90)
	}
	return oneOf(c, math.NaN(), math.Inf(1), math.Inf(-1), math.MaxFloat64, -math.MaxFloat64, 1e300, -1e299, 1e160, 1e17, 1e-17, 1e-160, 5e-324, 1+1e-15)
}

func (c *oddCaller) value(t reflect.Type) reflect.Value {
	v := reflect.New(t).Elem()
	switch t {
	case reflect.TypeFor[*Figure]():
		return reflect.ValueOf(oneOf(c, append(chainStarts(), new(Figure))...))
	case reflect.TypeFor[image.Image]():
		if img := oneOf[image.Image](c, nil, (*image.RGBA)(nil), image.Black, image.Rect(-1, -1, 0, 0), image.Rect(0, 0, 3, 1), image.NewRGBA(image.Rect(0, 0, 2, 2))); img != nil {
			v.Set(reflect.ValueOf(img))
		}
		return v
	case reflect.TypeFor[*mesh.Mesh]():
		return reflect.ValueOf(oneOf(c, nil, new(mesh.Mesh), mesh.Cube(c.number()), &mesh.Mesh{Positions: make([]geom.Vector, 2), Triangles: []mesh.Triangle{{0, 1, 2}}}))
	}
	switch t.Kind() {
	case reflect.Float64:
		v.SetFloat(c.number())
	case reflect.Complex128:
		v.SetComplex(complex(c.number(), c.number()))
	case reflect.Int:
		v.SetInt(oneOf[int64](c, 0, 1, 1, 2, 2, 3, -1, 1<<32, math.MaxInt, math.MinInt))
	case reflect.Bool:
		v.SetBool(c.IntN(4) > 0)
	case reflect.String:
		v.SetString(oneOf(c, "", "0", "1", "1e308", "x", "x", "1/x", "x > 0", "red", "transparent", "rdbu", "\x00\xff\uffff</text>&", `^{_\`))
	case reflect.Slice:
		n := oneOf(c, 0, 1, 2, 3, 3, 3, 3, 3, 3, 3)
		v = reflect.MakeSlice(t, n, n)
		fallthrough
	case reflect.Array:
		for i := range v.Len() {
			v.Index(i).Set(c.value(t.Elem()))
		}
	case reflect.Func:
		if results := list.Map(slices.Collect(t.Outs()), c.value); c.IntN(8) > 0 {
			c.calls = append(c.calls, fmt.Sprint("a function that gives ", results))
			return reflect.MakeFunc(t, func([]reflect.Value) []reflect.Value { return results })
		}
	}
	return v
}

// call returns the figure that the function does, or nil.
func (c *oddCaller) call(name string, function reflect.Value) *Figure {
	arguments := list.Map(slices.Collect(function.Type().Ins()), c.value)
	c.calls = append(c.calls, fmt.Sprint(name, list.Map(arguments, func(v reflect.Value) string { return fmt.Sprint(v) })))
	call := function.Call
	if function.Type().IsVariadic() {
		call = function.CallSlice
	}
	if slices.ContainsFunc([]string{"Integral", "Work", "Flux"}, func(number string) bool { return strings.HasPrefix(name, number) }) {
		takeNumber(func() float64 { return call(arguments)[0].Float() })
		return nil
	}
	f, _ := call(arguments)[0].Interface().(*Figure)
	return f
}

// takeNumber lets a number be refused, but not crash or be other than finite.
func takeNumber(take func() float64) {
	defer func() {
		r := recover()
		if err, refused := r.(error); r != nil && (!refused || errors.As(err, new(runtime.Error))) {
			panic(r)
		}
	}()
	if x := take(); x-x != 0 {
		panic(x)
	}
}

func (c *oddCaller) chain() *Figure {
	f := oneOf(c, append(chainStarts(), new(Figure))...)
	if c.calls = []string{f.String()}; c.IntN(2) == 0 {
		name := oneOf(c, slices.Sorted(maps.Keys(constructors))...)
		f = c.call(name, reflect.ValueOf(constructors[name]))
		if coarse := f.Samples(4); coarse.err == nil {
			f = coarse
		}
	}
	for range c.IntN(6) {
		method := reflect.TypeOf(f).Method(c.IntN(reflect.TypeOf(f).NumMethod()))
		if method.Name == "Save" {
			continue
		}
		if g := c.call(method.Name, reflect.ValueOf(f.Size(130, 100)).Method(method.Index)); g != nil && g.err == nil {
			f = g
		} else {
			c.calls[len(c.calls)-1] += " (dropped)"
		}
	}
	return f.Size(130, 100)
}

// Whatever the arguments, a figure is refused, or it draws, and its files hold only numbers.
func TestOddArgumentsDrawOrAreRefused(t *testing.T) {
	drawn := 0
	for seed := range uint64(*oddChains) {
		c := &oddCaller{Rand: rand.New(rand.NewPCG(seed, 1))}
		func() {
			defer func() {
				if r := recover(); r != nil {
					t.Errorf("%q: panic: %v\n%s", c.calls, r, debug.Stack())
				}
			}()
			if f := c.chain(); f.Err() == nil {
				drawn++
				imageOf(t, f)
				if err := checkFiles(t, f); err != nil {
					t.Errorf("%q: %v", c.calls, err)
				}
			}
		}()
	}
	if drawn < *oddChains/3 {
		t.Errorf("only %d chains drew", drawn)
	}
}

func checkFiles(t *testing.T, f *Figure) error {
	for _, extension := range []string{".svg", ".obj"} {
		var file bytes.Buffer
		if write, err := f.writer(t.Context(), extension); err != nil || write(&file) != nil {
			continue
		}
		for line := range strings.Lines(file.String()) {
			if !strings.Contains(line, "base64") && (strings.Contains(line, "NaN") || strings.Contains(line, "Inf")) {
				return fmt.Errorf("%s has %.200q", extension, line)
			}
		}
		if extension == ".svg" {
			if err := xml.NewDecoder(&file).Decode(new(struct{})); err != nil && err != io.EOF {
				return err
			}
		}
	}
	return nil
}
