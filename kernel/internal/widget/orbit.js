// The browser's half of notebook.Orbit, as an anywidget module: it reports the hand and shows the
// kernel's frames. The widget manager holds back changes until the last one's frame has arrived and then
// sends only the latest, so the state is absolute rather than a stream of movements, and nothing queues.

/**
 * @typedef {{azimuth: number, elevation: number, zoom: number}} Camera
 * @typedef {[number, number]} Point
 * @typedef {[left: number, right: number, bottom: number, top: number]} Edges
 *
 * @typedef {object} Flat
 * @property {Edges} frame The pixels between the axes.
 * @property {Edges} home The figure's own window, in data units.
 * @property {[boolean, boolean]} log
 *
 * @typedef {object} State
 * @property {Camera | null} camera Where the user has turned to; null for the figure's own view.
 * @property {Record<number, Edges>} windows Where the user has moved flat panels to.
 * @property {Point | null} pointer The pixel to read.
 * @property {boolean} moving More movement is likely to follow.
 * @property {number} density The screen's pixels for each of the page's.
 * @property {Camera | null} home The figure's own view; null if it is flat.
 * @property {{area: Edges, flat: Flat | null}[]} panels
 * @property {[number, number]} zooms The least and the greatest zoom in space.
 * @property {DataView<ArrayBuffer>} frame A PNG.
 * @property {{width: number, height: number}} size
 * @property {string} code The pose, as Go.
 * @property {string} reading The point under the pointer.
 *
 * @typedef {object} Model
 * @property {<K extends keyof State>(name: K) => State[K]} get
 * @property {<K extends keyof State>(name: K, value: State[K]) => void} set
 * @property {() => void} save_changes
 * @property {(event: `change:${keyof State}`, listener: () => void) => void} on
 */

const degreesPerPixel = 0.5;
const zoomPerWheelPixel = 0.0015;
const zoomPerPinchPixel = 0.01;
const pixelsPerWheelLine = 40;
const pixelsPerKey = 20;
const zoomPerKey = 1.25;
const tapSlop = 6;
const restMilliseconds = 200;
const hintMilliseconds = 1500;
const [leastFlatZoom, mostFlatZoom] = [1e-4, 1e9];

/** @type {(x: number, low: number, high: number) => number} */
const clamp = (x, low, high) => Math.min(Math.max(x, low), high);

/** @type {(window: Edges, flat: Flat, shift: Point, zoom: number, about: Point) => Edges} */
function movedWindow(window, flat, shift, zoom, about) {
  const moved = [0, 1].flatMap((axis) => {
    const [toPlot, toData] = flat.log[axis] ? [Math.log, Math.exp] : [Number, Number];
    /** @type {(edges: Edges) => number[]} */
    const ends = (edges) => edges.slice(2 * axis, 2 * axis + 2);
    const [low, high] = ends(window).map((end) => toPlot(end));
    const [homeLow, homeHigh] = ends(flat.home).map((end) => toPlot(end));
    const [from, to] = ends(flat.frame);
    const span = (homeHigh - homeLow) / clamp((zoom * (homeHigh - homeLow)) / (high - low), leastFlatZoom, mostFlatZoom);
    // The value that was under the hand stays under it.
    const held = low + ((about[axis] - shift[axis] - from) / (to - from)) * (high - low);
    const start = held - ((about[axis] - from) / (to - from)) * span;
    return [toData(start), toData(start + span)];
  });
  return moved.every(Number.isFinite) ? /** @type {Edges} */ (moved) : window;
}

/** A Mover turns gestures, in the picture's pixels, into the model's state. */
class Mover {
  /** @param {Model} model */
  constructor(model) {
    this.model = model;
    this.panel = 0; // the one last pointed at
    this.timer = 0;
  }

  /** @param {Partial<State>} changes */
  send(changes) {
    for (const [name, value] of Object.entries({ ...changes, density: devicePixelRatio })) {
      this.model.set(/** @type {keyof State} */ (name), value);
    }
    this.model.save_changes();
  }

  /** @param {Point} at */
  choose([x, y]) {
    const under = this.model.get("panels").findIndex(({ area }) => area[0] <= x && x <= area[1] && area[3] <= y && y <= area[2]);
    this.panel = under < 0 ? this.panel : under;
  }

  get flat() {
    return this.model.get("panels")[this.panel]?.flat ?? null;
  }

  get pose() {
    return { camera: this.model.get("camera"), windows: this.model.get("windows") };
  }

  /**
   * @param {Point} shift
   * @param {number} zoom
   * @param {Point} [about] Where the hand is now. By default it is the middle.
   */
  move(shift, zoom, about) {
    const { flat, pose } = this;
    const home = this.model.get("home");
    if (flat) {
      about ??= [(flat.frame[0] + flat.frame[1]) / 2, (flat.frame[2] + flat.frame[3]) / 2];
      pose.windows = { ...pose.windows, [this.panel]: movedWindow(pose.windows[this.panel] ?? flat.home, flat, shift, zoom, about) };
    } else if (home) {
      const from = pose.camera ?? home;
      const pole = Math.max(90, Math.abs(home.elevation));
      pose.camera = {
        azimuth: from.azimuth - shift[0] * degreesPerPixel,
        elevation: clamp(from.elevation + shift[1] * degreesPerPixel, -pole, pole),
        zoom: clamp(from.zoom * zoom, ...this.model.get("zooms")),
      };
    }
    this.send({ ...pose, pointer: null, moving: true });
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.rest({}), restMilliseconds);
  }

  /** @param {Partial<State>} changes */
  rest(changes) {
    clearTimeout(this.timer);
    this.send({ ...changes, moving: false });
  }

  reset() {
    this.rest({ camera: null, windows: {}, pointer: null });
  }
}

/** @type {(mover: Mover, image: HTMLImageElement, event: MouseEvent) => Point} */
function pixelOf(mover, image, event) {
  const box = image.getBoundingClientRect();
  const scale = mover.model.get("size").width / box.width;
  return [(event.clientX - box.left) * scale, (event.clientY - box.top) * scale];
}

/** Follows the mouse, a pen, or one or two fingers. @type {(mover: Mover, image: HTMLImageElement) => void} */
function followPointers(mover, image) {
  /** @type {Map<number, Point>} */
  const held = new Map();
  let before = mover.pose;
  let dragging = false;
  /** @type {() => {middle: Point, spread: number}} */
  const grip = () => {
    const [a, b = a] = held.values();
    return { middle: [(a[0] + b[0]) / 2, (a[1] + b[1]) / 2], spread: Math.hypot(a[0] - b[0], a[1] - b[1]) };
  };

  image.onpointerdown = (event) => {
    if (event.button !== 0) return;
    const at = pixelOf(mover, image, event);
    if (held.size === 0) {
      mover.choose(at);
      before = mover.pose;
      dragging = false;
    }
    held.set(event.pointerId, at);
    image.setPointerCapture(event.pointerId);
  };
  image.onpointermove = (event) => {
    const at = pixelOf(mover, image, event);
    const last = held.get(event.pointerId);
    if (!last) {
      if (held.size === 0) mover.send({ pointer: at });
      return;
    }
    dragging ||= Math.hypot(at[0] - last[0], at[1] - last[1]) > (event.pointerType === "mouse" ? 0 : tapSlop);
    if (!dragging) return;
    const from = grip();
    held.set(event.pointerId, at);
    const to = grip();
    const zoom = from.spread > 0 && to.spread > 0 ? to.spread / from.spread : 1;
    mover.move([to.middle[0] - from.middle[0], to.middle[1] - from.middle[1]], zoom, to.middle);
  };
  image.onpointerup = (event) => {
    if (!held.delete(event.pointerId) || held.size > 0) return;
    mover.rest(dragging ? {} : { pointer: pixelOf(mover, image, event) });
  };
  // The browser has taken the finger to scroll the page, so its first few pixels were not meant for the figure.
  image.onpointercancel = () => {
    held.clear();
    mover.rest(before);
  };
  image.addEventListener("touchmove", (event) => event.touches.length > 1 && event.cancelable && event.preventDefault(), { passive: false });
  image.addEventListener("pointerleave", (event) => event.pointerType === "mouse" && mover.send({ pointer: null }));
  image.ondblclick = () => mover.reset();
}

/**
 * The wheel scrolls the page, unless the figure has been clicked since the mouse came to it or Ctrl is held,
 * which is also how a touchpad's pinch arrives.
 * @type {(mover: Mover, image: HTMLImageElement, hint: HTMLElement) => void}
 */
function followWheel(mover, image, hint) {
  let clicked = false;
  let timer = 0;
  image.addEventListener("pointerdown", (event) => (clicked = event.pointerType === "mouse"));
  image.addEventListener("pointerleave", () => (clicked = false));
  image.onwheel = (event) => {
    const wanted = clicked || event.ctrlKey || event.metaKey;
    hint.hidden = wanted;
    clearTimeout(timer);
    if (!wanted) {
      timer = setTimeout(() => (hint.hidden = true), hintMilliseconds);
      return;
    }
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : pixelsPerWheelLine);
    const pinched = event.ctrlKey && Math.abs(pixels) < pixelsPerWheelLine;
    const at = pixelOf(mover, image, event);
    mover.choose(at);
    mover.move([0, 0], Math.exp(-pixels * (pinched ? zoomPerPinchPixel : zoomPerWheelPixel)), at);
  };
}

/** @type {(mover: Mover, image: HTMLImageElement) => void} */
function followKeys(mover, image) {
  /** @type {(right: number, down: number) => void} */
  const arrow = (right, down) => {
    // A map moves to show what lies that way, and a solid turns that way.
    const step = mover.flat ? -2 * pixelsPerKey : pixelsPerKey;
    mover.move([right * step, down * step], 1);
  };
  /** @type {Record<string, (() => void) | undefined>} */
  const actions = {
    ArrowLeft: () => arrow(-1, 0),
    ArrowRight: () => arrow(1, 0),
    ArrowUp: () => arrow(0, -1),
    ArrowDown: () => arrow(0, 1),
    "+": () => mover.move([0, 0], zoomPerKey),
    "=": () => mover.move([0, 0], zoomPerKey),
    "-": () => mover.move([0, 0], 1 / zoomPerKey),
    0: () => mover.reset(),
    Home: () => mover.reset(),
  };
  image.tabIndex = 0;
  // JupyterLab gives the focus to the cell that was clicked, and so the figure takes it afterwards.
  image.onclick = () => image.focus({ preventScroll: true });
  image.onkeydown = (event) => {
    const action = actions[event.key];
    if (!action || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    event.stopPropagation();
    action();
  };
}

/** Tells the kernel that this half runs. @type {(context: {model: Model}) => void} */
function initialize({ model }) {
  new Mover(model).rest({});
}

/** @type {(context: {model: Model, el: HTMLElement}) => () => void} */
function render({ model, el }) {
  const image = document.createElement("img");
  const caption = document.createElement("div");
  const code = document.createElement("code");
  const reading = document.createElement("span");
  const hint = document.createElement("div");
  el.classList.add("lib3d-orbit");
  el.style.position = "relative";
  image.alt = "A figure: drag or press arrows to move it, pinch or press + and - to zoom, double-click or press 0 to reset";
  image.draggable = false;
  // A finger that sets off up or down scrolls the page.
  image.style.cssText = "display:block;max-width:100%;height:auto;cursor:grab;touch-action:pan-y;user-select:none;outline-offset:-2px";
  caption.style.cssText = "display:flex;flex-wrap:wrap;gap:0 2em;padding:4px;min-height:1.5em";
  code.style.userSelect = "all";
  hint.textContent = "To zoom, click the figure first or hold Ctrl";
  hint.hidden = true;
  hint.style.cssText = "position:absolute;top:8px;left:8px;padding:4px 8px;border-radius:4px;color:#fff;background:#000a;pointer-events:none";
  caption.append(code, reading);
  el.append(image, caption, hint);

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
  const mover = new Mover(model);
  followPointers(mover, image);
  followWheel(mover, image, hint);
  followKeys(mover, image);
  // The density changes with the page's zoom, and on another screen.
  const tellDensity = () => mover.send({});
  addEventListener("resize", tellDensity);
  return () => {
    removeEventListener("resize", tellDensity);
    URL.revokeObjectURL(image.src);
  };
}

export default { initialize, render };
