// The round's pages: results by keyboard, ticking two players to swap, and a table that is followed.
import { refresh } from "../page.js";
import { showReading } from "./larger_preview.js";

// Shows whose figures are whose before Enter is pressed.
function preview() {
  const field = document.getElementById("quick");
  if (!field) return;
  const output = document.getElementById("quick-names");
  let [table, ...score] = field.value.match(/\d+/g) ?? [];
  if (score.length === 1 && "games" in field.dataset) score = [...score[0]];
  const names = JSON.parse(field.dataset.names)[Number(table)] ?? [];
  if ("larger" in field.dataset) return showReading(output, field.value, names);
  const [a, b] = names;
  const naming = (words, name) => words.replace("{}", () => name);
  const { wins, forfeits, both } = output.dataset;
  const figures = `${a} ${score[0] ?? "_"}–${score[1] ?? "_"} ${b}`;
  const byLetters = {
    a: `${figures} ${naming(wins, a)}`,
    b: `${figures} ${naming(wins, b)}`,
    fa: naming(forfeits, a),
    fb: naming(forfeits, b),
    fab: both,
  };
  output.value = a ? (byLetters[field.value.toLowerCase().replace(/[^abf]/g, "")] ?? figures) : "";
}

let lastTicked = null;

// Where there are teams, a swap is within one of them, or between two whole ones.
function keepTwoTicked(box) {
  if (lastTicked?.dataset.among !== box.dataset.among) lastTicked = null;
  for (const other of box.form.querySelectorAll(":checked")) {
    if (other !== box && other !== lastTicked) other.checked = false;
  }
  if (box.checked) lastTicked = box;
  else lastTicked = box.form.querySelector(":checked");
}

function offerSwap() {
  const button = document.querySelector(".swap > button");
  if (button) button.hidden = !button.form.querySelector(":checked");
}

function proposeOpponent(player) {
  player.form.elements.second.value = player.selectedOptions[0].dataset.opponent ?? "";
}

document.addEventListener("input", ({ target }) => {
  if (target.matches("[data-proposes]")) proposeOpponent(target);
  if (target.id === "quick") preview();
  if (target.matches(".swap [type=checkbox]")) keepTwoTicked(target);
  offerSwap();
});
document.addEventListener("tanteo:queued", preview);
document.addEventListener("tanteo:updated", preview);
document.addEventListener("tanteo:updated", offerSwap);
addEventListener("pageshow", offerSwap);

document.addEventListener("keydown", (event) => {
  const field = document.getElementById("quick");
  if (!field || event.key !== "/" || event.target.matches("input, select, textarea")) return;
  event.preventDefault();
  field.focus();
});

document.addEventListener("tanteo:table", ({ detail }) => {
  if (document.querySelector(`[data-follows="${detail.table}"]`)) refresh();
});
