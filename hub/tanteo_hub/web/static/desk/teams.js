// Entering teams with a queue at the desk. A team's name stays in its field until the team is full.
const teamField = () => document.getElementById("new-team");
// Counted here, since the next name is typed before the hub has answered for the last.
let players = null;

function enteredIn(name) {
  const isIt = ({ value }) => value.localeCompare(name.trim(), "en", { sensitivity: "base" }) === 0;
  return Number([...teamField().list.options].find(isIt)?.dataset.players ?? 0);
}

document.addEventListener("input", ({ target }) => {
  if (target === teamField()) players = null;
});

document.addEventListener("tanteo:queued", ({ target: form }) => {
  const field = teamField();
  if (form !== field?.form) return;
  players = (players ?? enteredIn(field.value)) + 1;
  if (players < Number(field.dataset.size)) return;
  players = null;
  field.value = "";
  field.focus();
});

// Enter goes on to the next field, where it would otherwise send half a team, or no player.
document.addEventListener("keydown", (event) => {
  const field = event.target;
  if (event.key !== "Enter" || event.isComposing || !field.value) return;
  const leadsOn = field === teamField() ? !field.form.elements.name.value : "leadsOn" in field.dataset;
  if (!leadsOn) return;
  event.preventDefault();
  const fields = [...field.form.querySelectorAll("input:not([type=hidden])")];
  fields[fields.indexOf(field) + 1].focus();
});
