package widget

import (
	"encoding/json"
	"fmt"
	"maps"
	"reflect"
	"strings"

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
	orbit     *orbit // the first that the function showed, kept so that its camera stays put
	orbitUsed bool   // by the call in progress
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
	inputs, look := make([]*model, len(bindings)), in.openLook()
	for i, b := range bindings {
		maps.Copy(b.state, look)
		b.state["description"] = controls[i].Label
		inputs[i] = in.openControl(i, b)
	}
	in.stage = newStage(in.Widget, inputs)

	ctx := host.Context()
	request, watched := watchedRequest()
	first := in.call(request, false)
	if err := ctx.Err(); err != nil {
		in.Close()
		return nil, err
	}
	display.Send(in.stage.views(first)...)
	if first.failure != nil && !watched {
		return nil, failedCall{first.failure}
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
	if !running.Interactive {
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

// openLook returns the attributes that make controls wide enough to set finely, with room for a
// label of a few words.
func (in *interaction) openLook() state {
	layout := in.open(baseModule, "Layout", state{"width": "36em", "max_width": "98%"})
	style := in.open(controlsModule, "DescriptionStyle", state{
		"_view_module": baseModule.name, "_view_name": "StyleView", "description_width": "9em",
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
		in.arguments[i] = argument
		in.invalidate()
		return true
	}
	return m
}

// call runs the function and stages the outcome.
func (in *interaction) call(request string, again bool) outcome {
	outer, ticket := in.enter()
	in.stage.capturePrinted(request, again)
	var failure *engine.Error
	outputs := display.Capture(func() { failure = guarded(in.showResults) })
	if !in.leave(outer, ticket) {
		return outcome{}
	}
	in.stage.releasePrinted()
	var turnable *model
	if in.orbitUsed {
		turnable = in.orbit.model
	}
	return outcome{outputs, in.stage.show(outputs, turnable, failure), failure}
}

// enter frees the widgets made by the last call, and adopts those made from now on.
func (in *interaction) enter() (outer *interaction, ticket int) {
	mu.Lock()
	defer mu.Unlock()
	previous := in.inner
	in.inner, in.orbitUsed = nil, false
	if in.orbit != nil && in.orbit.models == nil { // the function closed it
		in.orbit = nil
	}
	for _, w := range previous {
		if in.orbit != nil && w == in.orbit.Widget {
			in.inner = append(in.inner, w)
		} else {
			w.closeLocked()
		}
	}
	outer, calling = calling, in
	return outer, released
}

// leave reports whether the call still counts: it does not if it has been left behind.
func (in *interaction) leave(outer *interaction, ticket int) bool {
	mu.Lock()
	defer mu.Unlock()
	if ticket == released {
		calling = outer
	}
	return ticket == released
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
