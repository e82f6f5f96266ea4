// The form of an event's settings follows what is chosen in it, before that is saved.
// `data-when="system=swiss"` shows an element only while that field has that value, and
// `data-when="check_in="` only while that box is not ticked. Commas part several values.
// The fields of a hidden fieldset are not sent.
const places = () => [...document.querySelectorAll("select[name=tiebreaks]")];
let order = [];

function follow() {
  for (const part of document.querySelectorAll("[data-when]")) {
    const [name, values] = part.dataset.when.split("=");
    const chosen = new FormData(part.closest("form")).get(name) ?? "";
    part.hidden = !values.split(",").includes(chosen);
    if (part.matches("fieldset")) part.disabled = part.hidden;
  }
  order = places().map((place) => place.value);
}

// A tiebreak that already has a place swaps with the one that it replaces.
document.addEventListener("change", ({ target }) => {
  const index = places().indexOf(target);
  const left = index >= 0 && target.value && places().find((place) => place !== target && place.value === target.value);
  if (left) {
    left.value = order[index];
    left.dispatchEvent(new Event("input", { bubbles: true }));
  }
  follow();
});
document.addEventListener("tanteo:updated", follow);
addEventListener("pageshow", follow);
follow();
