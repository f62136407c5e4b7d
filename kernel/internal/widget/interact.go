package widget

import (
	"encoding/json"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"
	"unicode/utf8"

	"example.com/lib3d-kernel/kernel/internal/display"
	"example.com/lib3d-kernel/kernel/internal/engine"
	"example.com/lib3d-kernel/lib3d"
	"example.com/lib3d-kernel/lib3d/host"
)

// An interaction is a function, the controls that give its arguments, and the stage for its results.
type interaction struct {
	*Widget
	function  reflect.Value
	arguments []reflect.Value
	stage     *stage
	printout  *printout
	results   []engine.Display // of the latest call, with the text of its failure

	// The function's nth Orbit is the same from call to call, so that its pose stays.
	orbits     []*orbit
	orbitsUsed int // by the call in progress
}

// Interact shows one control for each parameter of a function, and under them what it returns or shows.
func Interact(function any, controls []Control) (*Widget, error) {
	in := &interaction{function: reflect.ValueOf(function)}
	bindings, err := in.bind(controls)
	if err != nil {
		return nil, fmt.Errorf("notebook.Interact: %w", err)
	}
	in.Widget = newWidget()
	in.refresh = func(request string) { in.call(request, true) }
	inputs, look := make([]*model, len(bindings)), in.openLook(controls)
	for i, b := range bindings {
		maps.Copy(b.state, look)
		b.state["description"] = controls[i].Label
		inputs[i] = in.openControl(i, b)
	}
	in.printout = newPrintout(in.Widget, in.keepResults)
	in.stage = newStage(in.Widget, inputs, []*model{in.printout.model})

	ctx := host.Context()
	request, watched := watchedRequest()
	failure := in.call(request, false)
	if err := ctx.Err(); err != nil {
		in.Close()
		return nil, err
	}
	in.show()
	if failure != nil && !watched {
		return nil, failedCall{failure}
	}
	return in.Widget, nil
}

// A failedCall fails the cell where nobody would see the failure under the controls, as in a grader.
type failedCall struct{ failure *engine.Error }

func (f failedCall) ErrorName() string { return f.failure.Name }

// Error has the lines that say where in the function it failed.
func (f failedCall) Error() string {
	return strings.Join(append([]string{f.failure.Value}, f.failure.Lines()[1:]...), "\n")
}

// watchedRequest returns the running cell's request if a person is watching. Where none is, as under
// nbconvert, printed text is better left in the cell's own output, which is saved.
func watchedRequest() (request string, watched bool) {
	mu.Lock()
	defer mu.Unlock()
	if !display.Watched() {
		return "", false
	}
	return running.Request, true
}

// bind checks the controls against the function and sets the first arguments.
func (in *interaction) bind(controls []Control) ([]binding, error) {
	if in.function.Kind() != reflect.Func || in.function.IsNil() {
		return nil, fmt.Errorf("the first argument must be a function, such as func(a float64) *lib3d.Figure { … }")
	}
	signature := in.function.Type()
	if signature.IsVariadic() || signature.NumIn() != len(controls) {
		return nil, fmt.Errorf("each parameter of %v needs one control; controls given: %d", signature, len(controls))
	}
	bindings := make([]binding, len(controls))
	for i, control := range controls {
		var argument reflect.Value
		b, err := control.bind(signature.In(i))
		if err == nil {
			start, _ := json.Marshal(b.state[b.attribute]) // what cannot be encoded is refused as empty
			argument, err = b.argument(start)
		}
		if err != nil {
			return nil, fmt.Errorf("control %q, for parameter %d (%v): %w", control.Label, i+1, signature.In(i), err)
		}
		bindings[i], in.arguments = b, append(in.arguments, argument)
	}
	return bindings, nil
}

// openLook returns the attributes that make controls wide enough to set finely, with room for the
// longest label. One that needs more wraps.
func (in *interaction) openLook(controls []Control) state {
	const emsPerLetter, leastLabel, mostLabel, input = 0.6, 9.0, 24, 27
	label := leastLabel
	for _, c := range controls {
		label = max(label, min(emsPerLetter*float64(utf8.RuneCountInString(c.Label)), mostLabel))
	}
	layout := in.open(baseModule, "Layout", state{"width": fmt.Sprintf("%.0fem", label+input), "max_width": "98%"})
	style := in.open(controlsModule, "DescriptionStyle", state{
		"_view_module": baseModule.name, "_view_name": "StyleView", "description_width": fmt.Sprintf("min(%.0fem, 45%%)", label),
	})
	return state{"layout": layout.reference(), "style": style.reference()}
}

func (in *interaction) openControl(i int, b binding) *model {
	m := in.open(controlsModule, b.kind, b.state)
	m.changed = func(name string, value json.RawMessage) bool {
		argument, err := b.argument(value)
		if name != b.attribute || err != nil {
			return false
		}
		// A slider sends its start back when it is drawn, give or take rounding.
		if !isNumber(argument.Type()) || !argument.Equal(in.arguments[i]) {
			in.arguments[i] = argument
			in.invalidate()
		}
		return true
	}
	return m
}

// call runs the function and stages the outcome.
func (in *interaction) call(request string, again bool) (failure *engine.Error) {
	outer, ticket := in.enter()
	in.printout.capture(request, again)
	outputs := display.Capture(func() { failure = guarded(in.showResults) })
	outputs, counts := in.leave(outer, ticket, outputs)
	if !counts {
		return nil
	}
	in.printout.release()
	in.stage.show(outputs, failure, in.modelOf)
	in.results = outputs
	if failure != nil {
		in.results = append(in.results, plainText(failure.Name+": "+failure.Value))
	}
	in.keepResults()
	return failure
}

func (in *interaction) modelOf(output engine.Display) *model {
	mu.Lock()
	inner := in.innerShownBy(output)
	mu.Unlock()
	if inner != nil {
		return inner.root
	}
	return in.stage.pictureOf(output)
}

func (in *interaction) keepResults() {
	outputs := slices.Clone(in.results)
	if in.printout.text != "" {
		outputs = append(outputs, plainText(in.printout.text))
	}
	in.keep(outputs)
}

// enter frees the widgets made by the last call, but for its orbits, and adopts those made from now on.
func (in *interaction) enter() (outer *interaction, ticket int) {
	mu.Lock()
	defer mu.Unlock()
	in.orbits = slices.DeleteFunc(in.orbits, func(o *orbit) bool { return o.models == nil }) // the function closed it
	previous := in.inner
	in.inner, in.orbitsUsed, in.busy = nil, 0, true
	for _, w := range previous {
		if slices.ContainsFunc(in.orbits, func(o *orbit) bool { return o.Widget == w }) {
			in.inner = append(in.inner, w)
		} else {
			w.closeLocked()
		}
	}
	outer, calling = calling, in
	return outer, released
}

// leave returns the call's outputs, with stills for the widgets that it closed. It does not count if it has been left behind.
func (in *interaction) leave(outer *interaction, ticket int, outputs []engine.Display) (_ []engine.Display, counts bool) {
	mu.Lock()
	defer mu.Unlock()
	if ticket != released {
		return nil, false
	}
	calling, in.busy = outer, false
	return in.flatten(outputs, func(inner *Widget) bool { return inner.models == nil }), true
}

// nextOrbit returns the orbit that the last call made at this point, or a new one. The interaction may be nil.
func (in *interaction) nextOrbit() *orbit {
	mu.Lock()
	defer mu.Unlock()
	if in == nil || in.orbitsUsed == len(in.orbits) {
		return &orbit{}
	}
	return in.orbits[in.orbitsUsed]
}

// adopt takes the orbit that nextOrbit gave, now that it is drawn.
func (in *interaction) adopt(o *orbit) {
	mu.Lock()
	defer mu.Unlock()
	if in == nil {
		return
	}
	if !slices.Contains(in.orbits, o) {
		in.orbits = append(in.orbits, o)
	}
	in.orbitsUsed = min(in.orbitsUsed+1, len(in.orbits))
}

// Steadied returns what to show for a value. The figures that an Interact shows take each other's
// place as a control moves, and so must not turn by themselves.
func Steadied(value any) any {
	mu.Lock()
	defer mu.Unlock()
	if figure, ok := value.(*lib3d.Figure); ok && figure != nil && calling != nil {
		return figure.Unturned()
	}
	return value
}

func (in *interaction) showResults() {
	results := in.function.Call(in.arguments)
	if last := len(results) - 1; last >= 0 && results[last].Type() == reflect.TypeFor[error]() && !results[last].IsNil() {
		panic(display.Failure{Err: results[last].Interface().(error)})
	}
	for _, result := range results {
		if value := result.Interface(); value != nil {
			if err := display.Show(Steadied(value)); err != nil {
				panic(display.Failure{Err: err})
			}
		}
	}
}
