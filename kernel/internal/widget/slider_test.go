package widget

import (
	"fmt"
	"math"
	"math/rand/v2"
	"reflect"
	"testing"
)

// snapped is the value that the browser's slider sends for a place near x. It works in per cent of the range.
func snapped(slider state, x float64) float64 {
	low, high, step := slider["min"].(float64), slider["max"].(float64), slider["step"].(float64)
	percent, grain := (x-low)*100/(high-low), step*100/(high-low)
	if percent < 100 {
		percent = math.Round(percent/grain) * grain
	}
	return min(max(percent, 0), 100)*(high-low)/100 + low
}

func TestSlidersGiveTheValuesMeant(t *testing.T) {
	for _, c := range []struct {
		control Control
		start   float64
		readout string
		moves   [][2]float64 // to near a value, and what the function then gets
	}{
		{Control{Max: 1000, Start: 2.5}, 2.5, ".1f", [][2]float64{{700.31, 700.3}, {2.5, 2.5}}},
		{Control{Min: -math.Pi, Max: math.Pi, Start: 0}, 0, ".2f", [][2]float64{{1.001, 1}, {-9, -math.Pi}, {9, math.Pi}, {0, 0}}},
		{Control{Min: -1, Max: 1, Step: 0.1}, 0, ".1f", [][2]float64{{0.2, 0.2}, {0.3, 0.3}, {-0.7, -0.7}}},
		{Control{Max: 2 * math.Pi}, math.Pi, ".2f", [][2]float64{{3.13, 3.13}, {3.14, math.Pi}}},
		{Control{Max: 10, Start: math.Sqrt2}, math.Sqrt2, ".2f", [][2]float64{{1.42, 1.42}}},
		{Control{Min: -math.Pi, Max: math.Pi, Step: math.Pi / 4}, 0, ".3f", [][2]float64{{9, math.Pi}, {0.1, 0}}},
		{Control{Max: 10, Step: 2, Start: 3}, 3, ".0f", [][2]float64{{0, 1}, {5.4, 5}, {10, 10}}},
		{Control{Max: 1, Step: 0.3, Start: 1}, 1, ".1f", [][2]float64{{0.9, 0.9}, {0, 0}}},
		{Control{Min: 0.1, Max: 0.2}, 0.15, ".3f", [][2]float64{{0.123, 0.123}}},
		{Control{Min: 0.5, Max: 5000, Start: 1234.5}, 1234.5, ".1f", [][2]float64{{0, 0.5}}},
		{Control{Min: 1e-9, Max: 5e-9}, 3e-9, ".11f", [][2]float64{{1.1e-9, 1.1e-9}}},
	} {
		b := newBrowser(t)
		var got []float64
		c.control.Kind = Slider
		b.interact(func(x float64) { got = append(got, x) }, c.control)
		slider := b.only("FloatSlider")
		move := func(x float64) { b.change("FloatSlider", fmt.Sprintf(`{"value":%v}`, snapped(slider, x)), false) }
		move(slider["value"].(float64))
		want := []float64{c.start}
		for _, m := range c.moves {
			move(m[0])
			want = append(want, m[1])
		}
		if fmt.Sprint(got) != fmt.Sprint(want) || slider["readout_format"] != c.readout {
			t.Errorf("%+v: got %v shown as %s, want %v", c.control, got, slider["readout_format"], want)
		}
	}
}

func TestAnySliderIsRefusedOrStartsAtItsValue(t *testing.T) {
	numbers := []float64{0, 1, -1, 0.1, 1.0 / 3, -math.Pi, 7e-9, 1e15 + 1, 1e300, math.MaxFloat64, -math.MaxFloat64, 5e-324, math.Inf(1), math.NaN()}
	random := rand.New(rand.NewPCG(1, 2))
	pick := func() float64 { return numbers[random.IntN(len(numbers))] }
	accepted := 0
	for range 5000 {
		start := pick()
		c := Control{Kind: Slider, Min: pick(), Max: pick(), Step: pick() * float64(random.IntN(2)), Start: start}
		b, err := c.bind(reflect.TypeFor[float64]())
		if err != nil {
			continue
		}
		accepted++
		for _, name := range []string{"value", "min", "max"} {
			got, err := b.argument(encode(b.state[name]))
			if x := got.Float(); err != nil || x < c.Min || x > c.Max || name == "value" && x != start {
				t.Errorf("%+v: its %s gives %v, %v", c, name, x, err)
			}
		}
	}
	if accepted < 300 {
		t.Errorf("only %d were accepted", accepted)
	}
}
