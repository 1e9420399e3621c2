// Mouse, pen, touch and wheel, as three gestures; and which keys are meant for a picture.

/**
 * Distances are in CSS pixels, and places count from the element's middle.
 * @typedef {object} Gestures
 * @property {(dx: number, dy: number, touch: boolean) => void} drag
 * @property {(dx: number, dy: number) => void} pan two fingers, Shift, or another button
 * @property {(factor: number, x: number, y: number) => void} zoom
 */

/** @typedef {{ x: number, y: number }} Point */

const PIXELS_PER_LINE = 32;
// Where the keys have a use of their own.
const ELSEWHERE = "input, select, textarea, nav, dialog, .details";

/** A picture takes the keys without being clicked first.
 * @type {(element: HTMLElement, event: KeyboardEvent) => boolean} */
export function isKeyFor(element, event) {
  const target = /** @type {Element} */ (event.target);
  if (event.ctrlKey || event.metaKey || event.altKey || !element.clientWidth) return false;
  if (event.key.startsWith("Arrow") && target.closest("[role=tab]")) return false;
  return target.closest(ELSEWHERE)?.contains(element) ?? !document.querySelector("dialog:modal");
}

/** @type {(a: Point, b: Point) => number} */
const distance = (a, b) => Math.max(Math.hypot(a.x - b.x, a.y - b.y), 1);

/** @type {(element: HTMLElement, on: Gestures) => void} */
export function listenForGestures(element, on) {
  /** @type {Map<number, Point>} */
  const pointers = new Map();

  /** @param {MouseEvent} event */
  function place({ clientX, clientY }) {
    const { left, top, width, height } = element.getBoundingClientRect();
    return { x: clientX - left - width / 2, y: clientY - top - height / 2 };
  }

  element.addEventListener("pointerdown", (event) => {
    if (event.target instanceof Element && event.target.closest(".notice")) return;
    element.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, place(event));
  });
  element.addEventListener("pointermove", (event) => {
    const from = pointers.get(event.pointerId);
    if (!from) return;
    const to = place(event);
    pointers.set(event.pointerId, to);
    const [dx, dy] = [to.x - from.x, to.y - from.y];
    if (!dx && !dy) return;
    const other = [...pointers.values()].find((point) => point !== to);
    if (other) {
      on.pan(dx / 2, dy / 2);
      const factor = distance(to, other) / distance(from, other);
      on.zoom(factor, (to.x + other.x) / 2, (to.y + other.y) / 2);
    } else if (event.shiftKey || event.buttons > 1) on.pan(dx, dy);
    else on.drag(dx, dy, event.pointerType === "touch");
  });
  /** @param {PointerEvent} event */
  const release = ({ pointerId }) => pointers.delete(pointerId);
  element.addEventListener("pointerup", release);
  element.addEventListener("pointercancel", release);
  element.addEventListener("contextmenu", (event) => event.preventDefault());
  element.addEventListener(
    "wheel",
    (event) => {
      event.preventDefault();
      const pixels = event.deltaY * (event.deltaMode ? PIXELS_PER_LINE : 1);
      // A pinch on a trackpad comes as small turns of the wheel with Ctrl.
      const speed = event.ctrlKey && Math.abs(pixels) < 50 ? 0.01 : 0.0015;
      const { x, y } = place(event);
      if (pixels) on.zoom(Math.exp(-pixels * speed), x, y);
    },
    { passive: false },
  );
}
