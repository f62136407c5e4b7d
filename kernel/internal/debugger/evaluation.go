package debugger

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"
	"time"
	"unsafe"

	"github.com/google/go-dap"

	"example.com/lib3d-kernel/kernel/internal/display"
	"example.com/lib3d-kernel/kernel/internal/engine"
	"example.com/lib3d-kernel/kernel/internal/identity"
	"example.com/lib3d-kernel/kernel/internal/probe"
	"example.com/lib3d-kernel/kernel/internal/rt"
)

// An Expression is compiled code, which returns the values of its last statement. One goroutine at a time may call it.
type Expression func(*probe.Frame) []any

// patience bounds the time that the debugger spends in the notebook's own code.
const patience = 10 * time.Second

// inspect runs code that may call the notebook's functions, which do not stop in it.
func (d *Debugger) inspect(run func()) error { return d.inspectFor(rt.CurrentTask(), run) }

// inspectFor ends with owner's task. A library call that cannot be cut short is left behind.
func (d *Debugger) inspectFor(owner *rt.Task, run func()) error {
	task := rt.NewTask(func(*rt.Panic) {})
	d.inspectors.Store(task, true)
	defer d.inspectors.Delete(task)
	defer task.Interrupt() // and any goroutines that it has started
	limit, cancel := context.WithTimeout(owner.Context(), patience)
	defer cancel()
	ended := make(chan *rt.Panic, 1)
	go func() {
		defer close(ended)
		ended <- task.Run(run)
	}()
	select {
	case thrown := <-ended:
		return d.explain(thrown)
	case <-task.Context().Done():
		return d.explain(task.Cause())
	case <-limit.Done():
	}
	if owner.Cause() != nil {
		return errors.New("the cell was interrupted")
	}
	return fmt.Errorf("it was stopped after %v", patience)
}

// explain may have to call an Error method.
func (d *Debugger) explain(thrown *rt.Panic) error {
	if thrown == nil {
		return nil
	}
	if thrown.Kind != rt.Ordinary {
		return thrown
	}
	text := make(chan string, 1)
	d.inspect(func() { rt.Catch(func() { text <- thrown.Error() }) })
	if len(text) == 0 {
		return fmt.Errorf("panic: a value of type %T", thrown.Value)
	}
	return errors.New("panic: " + <-text)
}

// run is on behalf of a stop, or else of the calling goroutine.
func (d *Debugger) run(expression Expression, frame *probe.Frame, s *stop) (values []reflect.Value, err error) {
	var results []any
	err = d.inspectFor(s.owner(), func() { results = expression(frame) })
	if err != nil {
		return nil, err
	}
	for i, result := range results {
		if result == nil {
			values = append(values, reflect.ValueOf(&results[i]).Elem())
		} else {
			values = append(values, reflect.ValueOf(result))
		}
	}
	return values, nil
}

func (s *stop) owner() *rt.Task {
	if s == nil {
		return rt.CurrentTask()
	}
	return s.task
}

// valuesOf runs code in a frame. It gives up the mutex meanwhile.
func (d *Debugger) valuesOf(code string, frameNumber int) ([]reflect.Value, error) {
	frame, err := d.frame(frameNumber)
	if err != nil {
		return nil, err
	}
	s := d.stop
	if s == nil && d.running {
		return nil, errInUse
	}
	d.mutex.Unlock()
	defer d.mutex.Lock()
	if frame == nil {
		frame = new(probe.Frame)
	}
	expression, err := d.notebook.Compile(code, frame.Site)
	if err != nil {
		return nil, err
	}
	checkCopies := guardCopies(frame)
	values, err := d.run(expression, frame, s)
	return values, errors.Join(err, checkCopies())
}

// guardCopies returns a function that undoes and reports a change that the running code would not see.
func guardCopies(frame *probe.Frame) func() error {
	saved := map[int]reflect.Value{}
	for i, value := range frame.Values {
		if frame.Locals[i].IsCopy {
			saved[i] = reflect.New(value.Type()).Elem()
			saved[i].Set(value)
		}
	}
	return func() (err error) {
		for i, original := range saved {
			if !bytes.Equal(bytesOf(original), bytesOf(frame.Values[i])) {
				frame.Values[i].Set(original)
				err = fmt.Errorf("%s was not changed: the debugger has only a copy of it", frame.Locals[i].Name)
			}
		}
		return err
	}
}

func bytesOf(v reflect.Value) []byte {
	return unsafe.Slice((*byte)(v.Addr().UnsafePointer()), v.Type().Size())
}

func (d *Debugger) evaluate(a arguments) (any, error) {
	if strings.TrimSpace(a.Expression) == "" {
		return nil, errors.New("there is no expression")
	}
	values, err := d.valuesOf(a.Expression, a.FrameID)
	if err != nil && d.client == jupyterLab { // it does not show the message of a failure
		return dap.EvaluateResponseBody{Result: "error: " + err.Error()}, nil
	}
	if err != nil {
		return nil, err
	}
	var body dap.EvaluateResponseBody
	var results, types []string
	for _, value := range values {
		described := d.describe(Variable{Value: value})
		results, types = append(results, described.Value), append(types, described.Type)
		if len(values) == 1 {
			body.VariablesReference = described.VariablesReference
		}
	}
	body.Result, body.Type = strings.Join(results, ", "), strings.Join(types, ", ")
	return body, nil
}

// picture shows a variable as a cell would.
func (d *Debugger) picture(a arguments) (any, error) {
	if !d.isQuiet() {
		return nil, errInUse
	}
	values, err := d.valuesOf(a.VariableName, a.FrameID)
	if err != nil {
		return nil, err
	}
	if len(values) != 1 {
		return nil, fmt.Errorf("%q is not a variable", a.VariableName)
	}
	data, metadata := engine.Bundle{}, any(object{})
	owner := d.stop.owner()
	d.mutex.Unlock()
	defer d.mutex.Lock()
	err = d.inspectFor(owner, func() {
		data["text/plain"] = display.InertText(values[0], identity.NotebookPath)
		outputs, err := display.Render(values[0].Interface())
		rt.Raise(err)
		if len(outputs) > 0 {
			maps.Copy(data, outputs[0].Data)
		}
		if len(outputs) > 0 && outputs[0].Metadata != nil {
			metadata = outputs[0].Metadata
		}
	})
	if err != nil {
		return nil, err
	}
	return object{"data": data, "metadata": metadata}, nil
}

func (d *Debugger) copyToGlobals(a arguments) (any, error) {
	frame, err := d.frame(a.SrcFrameID)
	if err != nil {
		return nil, err
	}
	i := slices.IndexFunc(localsOf(frame), func(v Variable) bool { return v.Name == a.SrcVariableName })
	if i < 0 {
		return nil, fmt.Errorf("there is no local variable %q", a.SrcVariableName)
	}
	err = d.notebook.Adopt(a.DstVariableName, frame.Locals[i].Declared, frame.Values[i])
	if err != nil {
		return nil, err
	}
	described := d.describe(Variable{Value: frame.Values[i]})
	return dap.SetExpressionResponseBody{Value: described.Value, Type: described.Type, VariablesReference: described.VariablesReference}, nil
}
