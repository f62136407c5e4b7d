// The browser's half of notebook.Orbit, as an anywidget module: it reports the mouse and shows the
// kernel's frames. The widget manager holds back changes while the kernel is busy and then sends
// only the latest, so the state is absolute rather than a stream of movements.

/**
 * @typedef {{azimuth: number, elevation: number, zoom: number}} Camera
 *
 * @typedef {object} State
 * @property {Camera | null} camera Where the user has turned to; null for the figure's own view.
 * @property {[number, number] | null} pointer The pixel under the mouse.
 * @property {Camera} home The figure's own view.
 * @property {[number, number]} zooms The least and the greatest zoom.
 * @property {DataView<ArrayBuffer>} frame A PNG.
 * @property {{width: number, height: number}} size
 * @property {string} code The camera, as Go.
 * @property {string} reading The point under the mouse.
 *
 * @typedef {object} Model
 * @property {<K extends keyof State>(name: K) => State[K]} get
 * @property {<K extends keyof State>(name: K, value: State[K]) => void} set
 * @property {() => void} save_changes
 * @property {(event: `change:${keyof State}`, listener: () => void) => void} on
 */

const degreesPerPixel = 0.5;
const zoomPerWheelPixel = 0.0015;
const pixelsPerWheelLine = 40;

/** @type {(x: number, low: number, high: number) => number} */
const clamp = (x, low, high) => Math.min(Math.max(x, low), high);

/** @type {(model: Model, image: HTMLImageElement) => void} */
function forwardMouse(model, image) {
  /** @type {(camera: Camera | null, pointer: State["pointer"]) => void} */
  const send = (camera, pointer) => {
    model.set("camera", camera);
    model.set("pointer", pointer);
    model.save_changes();
  };
  /** @type {() => Camera} */
  const current = () => model.get("camera") ?? model.get("home");
  /** @type {{x: number, y: number, camera: Camera} | null} */
  let grip = null;

  image.onpointerdown = (event) => {
    if (event.button !== 0) return;
    event.preventDefault();
    image.setPointerCapture(event.pointerId);
    grip = { x: event.clientX, y: event.clientY, camera: current() };
  };
  image.onpointerup = image.onpointercancel = () => (grip = null);
  image.onpointermove = (event) => {
    if (grip) {
      const azimuth = grip.camera.azimuth - (event.clientX - grip.x) * degreesPerPixel;
      const elevation = grip.camera.elevation + (event.clientY - grip.y) * degreesPerPixel;
      send({ ...current(), azimuth, elevation: clamp(elevation, -90, 90) }, null);
    } else {
      const scale = model.get("size").width / image.clientWidth;
      send(model.get("camera"), [event.offsetX * scale, event.offsetY * scale]);
    }
  };
  image.onpointerleave = () => send(model.get("camera"), null);
  image.ondblclick = () => send(null, null);
  image.onwheel = (event) => {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : pixelsPerWheelLine);
    const zoom = current().zoom * Math.exp(-pixels * zoomPerWheelPixel);
    send({ ...current(), zoom: clamp(zoom, ...model.get("zooms")) }, null);
  };
}

/** @type {(context: {model: Model, el: HTMLElement}) => () => void} */
function render({ model, el }) {
  const image = document.createElement("img");
  const caption = document.createElement("div");
  const code = document.createElement("code");
  const reading = document.createElement("span");
  el.className += " lib3d-orbit";
  image.alt = "A figure: drag to turn, wheel to zoom, double-click to reset";
  image.style.cssText = "display:block;max-width:100%;height:auto;cursor:grab;touch-action:none";
  caption.style.cssText = "display:flex;flex-wrap:wrap;gap:0 2em;padding:4px";
  code.style.userSelect = "all";
  caption.append(code, reading);
  el.append(image, caption);

  /** @type {(name: keyof State, show: () => void) => void} */
  const follow = (name, show) => {
    model.on(`change:${name}`, show);
    show();
  };
  follow("size", () => Object.assign(image, model.get("size")));
  follow("code", () => (code.textContent = model.get("code")));
  follow("reading", () => (reading.textContent = model.get("reading")));
  follow("frame", () => {
    URL.revokeObjectURL(image.src);
    image.src = URL.createObjectURL(new Blob([model.get("frame")], { type: "image/png" }));
  });
  forwardMouse(model, image);
  return () => URL.revokeObjectURL(image.src);
}

export default { render };
