package widget

import (
	"encoding/json"
	"maps"
	"reflect"
	"slices"
	"strconv"

	"github.com/google/uuid"

	"example.com/lib3d-kernel/kernel/internal/display"
	"example.com/lib3d-kernel/kernel/internal/engine"
)

// The comm targets and version of the Jupyter widget protocol.
const (
	modelTarget     = "jupyter.widget"
	controlTarget   = "jupyter.widget.control"
	protocolVersion = `{"version":"2.1.0"}`
	viewMIME        = "application/vnd.jupyter.widget-view+json"
)

// A module is a JavaScript package of widgets.
type module struct{ name, version string }

var (
	baseModule     = module{"@jupyter-widgets/base", "2.0.0"}
	controlsModule = module{"@jupyter-widgets/controls", "2.0.0"}
	outputModule   = module{"@jupyter-widgets/output", "1.0.0"}
	anyModule      = module{"anywidget", "*"} // its versions are 0.x, so any narrower range goes stale
)

// A state holds a model's attributes. A []byte travels as a raw buffer, and the rest as JSON.
type state map[string]any

// A model is the kernel's copy of one object in the browser.
type model struct {
	id    string
	owner *Widget
	state state // guarded by mu
	// changed, if set, hears of an attribute that the browser has set, and says whether it stands.
	changed func(name string, value json.RawMessage) bool
}

// open makes a model in the browser. Models that it refers to must be open already.
func (w *Widget) open(from module, kind string, attributes state) *model {
	return w.openAs(uuid.NewString(), from, kind, attributes)
}

func (w *Widget) openAs(id string, from module, kind string, attributes state) *model {
	m := &model{id: id, owner: w, state: state{
		"_model_module": from.name, "_model_module_version": from.version, "_model_name": kind + "Model",
		"_view_module": from.name, "_view_module_version": from.version, "_view_name": kind + "View",
	}}
	maps.Copy(m.state, attributes)
	mu.Lock()
	defer mu.Unlock()
	models[m.id], w.models = m, append(w.models, m)
	message := m.message("", m.state)
	message.Kind, message.Target, message.Metadata = engine.CommOpen, modelTarget, json.RawMessage(protocolVersion)
	send(message)
	return m
}

// set sends the browser those attributes that differ from what it has.
func (m *model) set(attributes state) {
	mu.Lock()
	defer mu.Unlock()
	maps.DeleteFunc(attributes, func(name string, value any) bool { return reflect.DeepEqual(m.state[name], value) })
	if len(attributes) > 0 && models[m.id] != nil {
		maps.Copy(m.state, attributes)
		send(m.message("update", attributes))
	}
}

// receive takes attributes from the browser, and echoes them for other open pages.
func (m *model) receive(attributes map[string]json.RawMessage) {
	taken := state{}
	for name, value := range attributes {
		if m.changed != nil && m.changed(name, value) {
			taken[name] = value
		}
	}
	mu.Lock()
	defer mu.Unlock()
	if len(taken) > 0 {
		maps.Copy(m.state, taken)
		send(m.message("echo_update", taken))
	}
}

func (m *model) sendState() {
	mu.Lock()
	defer mu.Unlock()
	send(m.message("update", m.state))
}

// send passes a message to a front end that can use it.
func send(message engine.Comm) {
	if display.ShowsWidgets() {
		display.Frontend().Comm(message)
	}
}

func (m *model) message(method string, attributes state) engine.Comm {
	var p parcel
	data := state{"state": p.pack(attributes)}
	if method != "" {
		data["method"] = method
	}
	return p.message(m.id, data)
}

// reference is how one model's state names another.
func (m *model) reference() string { return "IPY_MODEL_" + m.id }

// view returns an output that shows the model, or the fallback where there is no live widget.
func (m *model) view(fallback engine.Display) engine.Display {
	data := maps.Clone(fallback.Data)
	data[viewMIME] = m.viewData()
	return engine.Display{Data: data, Metadata: fallback.Metadata}
}

// outputID names one of the outputs of the widget whose root is m.
func (m *model) outputID(i int) string { return m.id + "-" + strconv.Itoa(i) }

func (m *model) viewData() json.RawMessage {
	return encode(state{"version_major": 2, "version_minor": 0, "model_id": m.id})
}

func (m *model) shownBy(output engine.Display) bool {
	return reflect.DeepEqual(output.Data[viewMIME], m.viewData())
}

// sendAllStates answers a page that has just been loaded.
func sendAllStates(commID string) {
	states := state{}
	for id, outputs := range savedStills() {
		// A page that outlived a restart still has the model, and takes this as a change to it.
		// So the state names no view, and leaves that model as it was.
		states[id] = state{
			"model_name": "OutputModel", "model_module": outputModule.name, "model_module_version": outputModule.version,
			"state": state{"outputs": outputs},
		}
	}
	mu.Lock()
	defer mu.Unlock()
	var p parcel
	for id, m := range models {
		states[id] = state{
			"model_name":           m.state["_model_name"],
			"model_module":         m.state["_model_module"],
			"model_module_version": m.state["_model_module_version"],
			"state":                p.pack(m.state, id, "state"),
		}
	}
	send(p.message(commID, state{"method": "update_states", "states": states}))
}

// A parcel collects the binary attributes of one message.
type parcel struct {
	paths   [][]string
	buffers [][]byte
}

// pack moves the binary attributes, found under path in the message, to the parcel and returns the rest.
func (p *parcel) pack(attributes state, path ...string) state {
	rest := state{}
	for name, value := range attributes {
		if buffer, ok := value.([]byte); ok {
			p.paths = append(p.paths, slices.Concat(path, []string{name}))
			p.buffers = append(p.buffers, buffer)
		} else {
			rest[name] = value
		}
	}
	return rest
}

func (p *parcel) message(commID string, data state) engine.Comm {
	data["buffer_paths"] = append([][]string{}, p.paths...) // never null
	return engine.Comm{Kind: engine.CommMessage, ID: commID, Data: encode(data), Buffers: p.buffers}
}

func encode(value any) json.RawMessage {
	encoded, err := json.Marshal(value)
	if err != nil {
		panic(err) // states hold only finite numbers, strings and checked JSON
	}
	return encoded
}
