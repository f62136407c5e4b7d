package widget

import (
	"encoding/json"
	"errors"
	"fmt"
	"image/color"
	"reflect"
	"strconv"
	"strings"

	"golang.org/x/image/colornames"

	"example.com/lib3d-kernel/kernel/internal/display"
)

// A Kind is a kind of control.
type Kind int

// The kinds of control.
const (
	Slider Kind = iota + 1
	IntSlider
	Dropdown
	Checkbox
	ColorPicker
)

// maxOptions keeps a dropdown to what a person can scroll through.
const maxOptions = 10_000

// A Control describes an input. Nothing in it is checked until it is bound to a parameter.
type Control struct {
	Kind           Kind
	Label          string
	Min, Max, Step float64 // of a slider; a zero Step is chosen from the range
	Options        []any   // of a dropdown: the choices, or one slice or map of them
	Start          any     // nil for the default
}

// A binding is a control fitted to a parameter's type.
type binding struct {
	kind      string // of model
	state     state
	attribute string // the one that the user changes
	// argument reads that attribute's value.
	argument func(json.RawMessage) (reflect.Value, error)
}

func (c Control) bind(parameter reflect.Type) (binding, error) {
	if c.Step != 0 && c.Kind != Slider && c.Kind != IntSlider {
		return binding{}, errors.New("only a slider has a Step")
	}
	switch c.Kind {
	case Slider, IntSlider:
		return c.slider(parameter)
	case Dropdown:
		return c.dropdown(parameter)
	case Checkbox:
		return binding{"Checkbox", state{"value": c.Start}, "value", reader(parameter, func(on bool) (any, error) { return on, nil })}, nil
	case ColorPicker:
		return c.colorPicker(parameter)
	}
	return binding{}, errors.New("make it with Slider, IntSlider, Dropdown, Checkbox or ColorPicker")
}

// reader returns a function that decodes a T, interprets it and fits the result to a parameter.
func reader[T any](parameter reflect.Type, interpret func(T) (any, error)) func(json.RawMessage) (reflect.Value, error) {
	return func(raw json.RawMessage) (reflect.Value, error) {
		var sent *T
		if json.Unmarshal(raw, &sent) != nil || sent == nil {
			return reflect.Value{}, fmt.Errorf("its value must be a %T, not %s", *new(T), raw)
		}
		value, err := interpret(*sent)
		if err != nil {
			return reflect.Value{}, err
		}
		return fit(value, parameter)
	}
}

func isInteger(t reflect.Type) bool { v := reflect.Zero(t); return v.CanInt() || v.CanUint() }
func isNumber(t reflect.Type) bool  { return isInteger(t) || reflect.Zero(t).CanFloat() }

// fit converts a value to a type where Go would accept it as an untyped constant.
func fit(value any, to reflect.Type) (reflect.Value, error) {
	v := reflect.ValueOf(value)
	switch {
	case !v.IsValid():
	case v.Type().AssignableTo(to):
		return v, nil
	case isNumber(v.Type()) && isNumber(to):
		asFloat := func(v reflect.Value) float64 { return v.Convert(reflect.TypeFor[float64]()).Float() }
		if converted := v.Convert(to); !isInteger(to) || asFloat(converted) == asFloat(v) {
			return converted, nil
		}
	case v.Kind() == to.Kind() && v.CanConvert(to):
		return v.Convert(to), nil
	}
	return reflect.Value{}, fmt.Errorf("the value %s does not fit the type %v", display.Text(value), to)
}

func (c Control) dropdown(parameter reflect.Type) (binding, error) {
	labels, options := spread(c.Options, parameter)
	if len(options) == 0 || len(options) > maxOptions {
		return binding{}, fmt.Errorf("it needs from 1 to %d options", maxOptions)
	}
	start := -1
	for i, option := range options {
		if _, err := fit(option, parameter); err != nil {
			return binding{}, err
		}
		if start < 0 && (c.Start == nil || labels[i] == label(c.Start) || reflect.DeepEqual(option, c.Start)) {
			start = i
		}
	}
	if start < 0 {
		return binding{}, fmt.Errorf("its value, %s, is not one of its options", display.Text(c.Start))
	}
	return binding{"Dropdown", state{"_options_labels": labels, "index": start}, "index", reader(parameter, func(i int) (any, error) {
		if i < 0 || i >= len(options) {
			return nil, fmt.Errorf("it has no option %d", i)
		}
		return options[i], nil
	})}, nil
}

// spread lists a dropdown's options. A lone slice or map holds them, unless the parameter takes it whole.
func spread(given []any, parameter reflect.Type) (labels []string, options []any) {
	holder := reflect.ValueOf(given)
	if len(given) == 1 && reflect.TypeOf(given[0]) != parameter {
		if lone := reflect.ValueOf(given[0]); lone.Kind() == reflect.Slice || lone.Kind() == reflect.Map {
			holder = lone
		}
	}
	if holder.Kind() == reflect.Map {
		for _, entry := range display.FirstEntries(holder, maxOptions+1) {
			labels, options = append(labels, display.ValueText(entry.Key)), append(options, entry.Value.Interface())
		}
		return labels, options
	}
	for i := range min(holder.Len(), maxOptions+1) {
		labels, options = append(labels, display.ValueText(holder.Index(i))), append(options, holder.Index(i).Interface())
	}
	return labels, options
}

func label(option any) string { return display.ValueText(reflect.ValueOf(option)) }

func (c Control) colorPicker(parameter reflect.Type) (binding, error) {
	return binding{"ColorPicker", state{"value": c.Start}, "value", reader(parameter, func(name string) (any, error) {
		rgb, err := parseColor(name)
		if parameter.Kind() == reflect.String {
			return fmt.Sprintf("#%02x%02x%02x", rgb.R, rgb.G, rgb.B), err
		}
		return rgb, err
	})}, nil
}

// parseColor reads what the browser's colour picker sends: a CSS name, #rgb or #rrggbb.
func parseColor(name string) (color.RGBA, error) {
	if rgb, ok := colornames.Map[strings.ToLower(name)]; ok {
		return rgb, nil
	}
	digits, isHex := strings.CutPrefix(name, "#")
	if len(digits) == 3 {
		digits = string([]byte{digits[0], digits[0], digits[1], digits[1], digits[2], digits[2]})
	}
	n, err := strconv.ParseUint(digits, 16, 24)
	if !isHex || len(digits) != 6 || err != nil {
		return color.RGBA{}, fmt.Errorf("%q is not a colour: give a name such as \"teal\", or \"#rrggbb\"", name)
	}
	return color.RGBA{uint8(n >> 16), uint8(n >> 8), uint8(n), 255}, nil
}
