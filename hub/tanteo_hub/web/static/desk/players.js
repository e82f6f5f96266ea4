// The players' page, for someone with a queue in front of them: the next name can be typed before
// the hub has answered for the last, and the keyboard is always where the next thing goes.
const byId = (id) => document.getElementById(id);
let wantsMatch = false;
let lastHandout = null; // its form, until the next key or click

// After a search comes the next search. Without one, the units are going out down the list.
function moveOn(from) {
  if (byId("search").value) {
    byId("search").focus();
    byId("search").select();
  } else if (from.name === "code") {
    const fields = [...document.querySelectorAll("#roster [name=code]")];
    (fields[fields.indexOf(from) + 1] ?? byId("search")).focus();
  }
}

function focusMatch() {
  if (!wantsMatch || byId("roster").dataset.search !== byId("search").value) return;
  wantsMatch = false;
  const [first, second] = byId("roster").querySelectorAll("li:not(.team)");
  if (second) return; // the next keys would give the unit to whichever Ana comes first
  (first.querySelector("[name=code]") ?? first.querySelector(".arrival:not(.here)") ?? first.querySelector("a"))?.focus();
}

document.addEventListener("submit", ({ target }) => {
  if (!target.contains(byId("search"))) return;
  wantsMatch = true;
  focusMatch();
});

document.addEventListener("tanteo:queued", ({ target: form, detail: button }) => {
  if (form.elements.code) moveOn(form.elements.code);
  else if (button?.matches(".arrival")) moveOn(button);
  lastHandout = form.elements.code ? form : null;
});

// A wrong code can be typed again at once, unless the next thing has been begun.
document.addEventListener("tanteo:refused", ({ target }) => target === lastHandout && target.elements.code.focus());
for (const type of ["keydown", "pointerdown"]) addEventListener(type, () => (lastHandout = null), { capture: true });

// Enter on an empty code checks the player in with no unit.
document.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.target.name !== "code" || event.target.value) return;
  event.preventDefault();
  const field = event.target;
  field.closest("li").querySelector(".arrival:not(.here)")?.click();
  moveOn(field);
});

document.addEventListener("input", ({ target }) => {
  if (target === byId("search")) wantsMatch = false;
});

document.addEventListener("tanteo:updated", focusMatch);
