// The units' keys, clicked or typed: each one's going down and up is passed to its mock pin.
const TYPED = {
  ArrowUp: "up", ArrowDown: "down", ArrowLeft: "left", ArrowRight: "right",
  Enter: "ok", Backspace: "back", m: "menu", M: "menu",
};
// A brief press goes as one request: sent as two, a slow answer would stretch it into a hold.
const TAP_MS = 120;
const CONTROLS = "a, button, select";

// Keys are sent by `post`, once `ready`. Returns a function that waits for those pressed so far.
export function listen(demo, post, ready) {
  const held = new Map(); // each key that is down, by the pointer or the typed key that holds it
  let sent = ready;
  let undecided = null;
  let clicked = null; // has the focus only because it was clicked

  function send(button, edge) {
    const url = `/demo/units/${button.parentNode.dataset.unit}/${button.dataset.key}/${edge}`;
    sent = sent.then(() => post(url));
  }

  function decide(edge) {
    if (!undecided) return;
    clearTimeout(undecided.timer);
    send(undecided.button, edge);
    undecided = null;
  }

  function press(holder, button) {
    if (held.has(holder) || button.classList.contains("down")) return;
    held.set(holder, button);
    button.classList.add("down");
    decide("down");
    undecided = { button, timer: setTimeout(decide, TAP_MS, "down") };
  }

  function release(holder) {
    const button = held.get(holder);
    if (!held.delete(holder)) return;
    button.classList.remove("down");
    const brief = undecided?.button === button;
    decide(brief ? "tap" : "down");
    if (!brief) send(button, "up");
  }

  function choose(element) {
    const unit = element.closest(".unit");
    if (unit) demo.dataset.chosen = unit.id.replace("unit-", "");
  }

  // A control that was reached by the keyboard keeps the keys that work it.
  function keyFor({ key, target }) {
    const control = target === clicked ? null : target.closest(CONTROLS);
    if (control && (key === "Enter" || key === " ")) return control.closest("[data-key]");
    if (control?.matches("select")) return null;
    return demo.querySelector(`#unit-${demo.dataset.chosen} [data-key="${TYPED[key]}"]`);
  }

  addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.key === "Tab") clicked = null;
    const unit = document.getElementById(`unit-${event.key}`);
    unit?.focus();
    const button = keyFor(event);
    if (unit || button) event.preventDefault();
    if (button && event.target === clicked) button.closest(".unit").focus({ preventScroll: true });
    if (button && !event.repeat) press(event.code, button);
  });
  addEventListener("keyup", (event) => {
    if (held.has(event.code)) event.preventDefault();
    release(event.code);
  });
  addEventListener("pointerdown", ({ target, pointerId, button }) => {
    clicked = target.closest(CONTROLS);
    choose(target);
    if (!clicked?.dataset.key || button) return;
    clicked.setPointerCapture(pointerId);
    press(pointerId, clicked);
  });
  addEventListener("lostpointercapture", ({ pointerId }) => release(pointerId));
  addEventListener("blur", () => [...held.keys()].forEach(release));
  demo.addEventListener("focusin", ({ target }) => choose(target));
  demo.addEventListener("contextmenu", (event) => event.target.dataset.key && event.preventDefault());
  demo.dataset.chosen = 1;
  return () => sent;
}
