package widget

import (
	"fmt"
	"math"
	"math/big"
	"reflect"
	"strconv"
	"strings"
)

// A track is the places at which a slider can stand: origin plus a whole number of steps.
//
// The browser moves a slider to the nearest place as soon as it draws it, and works places out in floating point.
// So the start and the ends are given places that stand for them, and all others are worked out again in decimal.
type track struct {
	origin, step     float64
	low, start, high float64 // the values
	// The places that the browser is told for them. Each is its value, to the digits that the slider shows.
	lowPlace, startPlace, highPlace float64
}

// tolerance, in steps, is far more than the browser's rounding, and far less than a person's aim.
const tolerance = 1e-6

func (c Control) slider(parameter reflect.Type) (binding, error) {
	whole := c.Kind == IntSlider || isInteger(parameter)
	t, err := c.track(whole)
	if err != nil {
		return binding{}, err
	}
	b := binding{kind: "IntSlider", attribute: "value", state: state{"min": t.lowPlace, "max": t.highPlace, "step": t.step, "value": t.startPlace}}
	b.argument = reader(parameter, func(x float64) (any, error) {
		if whole {
			return int(math.Round(t.value(x))), nil
		}
		return t.value(x), nil
	})
	if !whole {
		b.kind, b.state["readout_format"] = "FloatSlider", fmt.Sprintf(".%df", t.decimals())
		return b, nil
	}
	for _, x := range []float64{t.low, t.high, t.step, t.start} {
		if x != math.Round(x) {
			return binding{}, fmt.Errorf("it gives whole numbers, and %v is not one", x)
		}
	}
	_, low := b.argument(encode(t.low))
	_, high := b.argument(encode(t.high))
	if low != nil {
		return b, low
	}
	return b, high
}

// track checks the range and fills in the defaults: the middle, and a round step that gives 100 places or more.
func (c Control) track(whole bool) (track, error) {
	t := track{origin: c.Min, step: c.Step, low: c.Min, high: c.Max}
	if !(c.Min <= c.Max) || math.IsInf(c.Max-c.Min, 0) || math.IsNaN(c.Max-c.Min) {
		return t, fmt.Errorf("its range, %v to %v, must be finite and run from low to high", c.Min, c.Max)
	}
	if c.Step != 0 && !(c.Step > 0) || math.IsInf(c.Step, 0) {
		return t, fmt.Errorf("its step, %v, must be positive and finite", c.Step)
	}
	if t.step == 0 && (whole || c.Min == c.Max) {
		t.step = 1
	}
	if t.step > 0 && math.IsInf((c.Max-c.Min)/t.step, 0) {
		return t, fmt.Errorf("its step, %v, is too small for its range", t.step)
	}
	switch {
	case c.Start != nil:
		given, err := fit(c.Start, reflect.TypeFor[float64]())
		if err != nil {
			return t, err
		}
		t.start = given.Float()
	case t.step > 0:
		t.start = t.place(math.Floor((c.Max-c.Min)/2/t.step + tolerance))
	default:
		sum := new(big.Rat).Add(decimal(c.Min), decimal(c.Max))
		t.start, _ = sum.Quo(sum, big.NewRat(2, 1)).Float64()
	}
	if !(c.Min <= t.start && t.start <= c.Max) {
		return t, fmt.Errorf("its value, %v, is not between %v and %v", t.start, c.Min, c.Max)
	}
	if t.step == 0 {
		t.layRoundPlaces()
	} else {
		t.layStepsFromStart()
	}
	return t, nil
}

// layRoundPlaces chooses a power of ten as the step, small enough to show the start and the ends.
func (t *track) layRoundPlaces() {
	const mostRefinement, leastExponent = 7, -300
	usual := int(math.Floor(math.Log10(t.high-t.low)+1e-9)) - 2
	exponent := min(usual, lastDigit(t.low), lastDigit(t.start), lastDigit(t.high))
	t.origin, t.step = 0, math.Pow10(max(exponent, usual-mostRefinement, leastExponent))
	t.lowPlace, t.startPlace, t.highPlace = t.nearest(t.low), t.nearest(t.start), t.nearest(t.high)
}

// layStepsFromStart keeps the user's step. If the start is not a whole number of them from the low end,
// they are counted from the start.
func (t *track) layStepsFromStart() {
	t.lowPlace, t.startPlace, t.highPlace = t.low, t.start, t.high
	if t.start != t.high && !t.same(t.nearest(t.start), t.start) {
		t.origin = t.start
		t.lowPlace = t.place(math.Ceil((t.low - t.start) / t.step))
		t.low = t.lowPlace
	}
}

// lastDigit returns the power of ten of the last digit to show of x: all that a person would type, or three of one such as π.
func lastDigit(x float64) int {
	const typed = 8
	if x == 0 {
		return math.MaxInt
	}
	mantissa, power, _ := strings.Cut(strconv.FormatFloat(math.Abs(x), 'e', 12, 64), "e")
	first, _ := strconv.Atoi(power)
	decimals := len(strings.TrimRight(mantissa[2:], "0"))
	if decimals >= typed {
		return min(first-2, 0)
	}
	return first - decimals
}

// decimals returns how many the readout shows.
func (t track) decimals() int {
	return max(0, -lastDigit(t.step), -lastDigit(t.origin))
}

// decimal returns x as it is written, so that three times 0.1 is 0.3.
func decimal(x float64) *big.Rat {
	exact, _ := new(big.Rat).SetString(strconv.FormatFloat(x, 'g', -1, 64))
	return exact
}

func (t track) place(steps float64) float64 {
	sum := new(big.Rat).Mul(decimal(steps), decimal(t.step))
	x, _ := sum.Add(sum, decimal(t.origin)).Float64()
	if math.Abs(x) < 1e-12*t.step { // as −π plus four steps of π/4 is
		return 0
	}
	return min(max(x, -math.MaxFloat64), math.MaxFloat64)
}

func (t track) nearest(x float64) float64 { return t.place(math.Round((x - t.origin) / t.step)) }

func (t track) same(x, y float64) bool { return math.Abs(x-y) <= tolerance*t.step }

// value returns what a number from the browser stands for.
func (t track) value(x float64) float64 {
	x = min(max(x, t.lowPlace), t.highPlace)
	switch {
	case t.same(x, t.startPlace):
		return t.start
	case t.same(x, t.lowPlace):
		return t.low
	case t.same(x, t.highPlace):
		return t.high
	case t.same(x, t.nearest(x)):
		return t.nearest(x)
	}
	return min(max(x, t.low), t.high)
}
