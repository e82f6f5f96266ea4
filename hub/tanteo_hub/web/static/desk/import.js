// The import page: previews the list whenever it or an answer changes, and then adds it.
import { newAct, sendAsking } from "../act.js";
import { movedLines } from "./edited_lines.js";
import { answers, followLines, forgetAll, movedValue, recordAnswer, recordTicks, ticks } from "./import_choices.js";
import { toast } from "../page.js";

const TYPING_PAUSE_MS = 300;

const form = document.getElementById("import");
const preview = document.getElementById("preview");
const { text: pasted, file } = form.elements;
let lastText = pasted.value; // the latest that was not blank, whose lines the choices are about
let newest = 0;
let pause = null;
let shown = null; // what was sent for the preview, and gets added; null while that is out of date
let adding = null; // the last try at adding it, which a retry sends again

const boxes = () => [...preview.querySelectorAll("[name=line]")];

function allowAdding(allowed) {
  const button = preview.querySelector("#verdict button");
  if (button) button.disabled = !allowed;
}

async function answerTo(act) {
  const { text, message } = await sendAsking(act, "queue");
  if (message) toast(message, true);
  return text;
}

function replacePreview(html) {
  const opened = [...preview.querySelectorAll("details[open]")].map(({ id }) => id);
  const focused = preview.querySelector("select:focus")?.name;
  preview.innerHTML = html;
  for (const details of preview.querySelectorAll("details")) details.open ||= opened.includes(details.id);
  for (const box of boxes()) box.checked = ticks.get(box.value) ?? box.checked;
  boxes()[0]?.dispatchEvent(new Event("input", { bubbles: true })); // for the box that ticks all
  if (focused) form.elements[focused]?.focus();
}

async function show() {
  const asked = newest;
  if (!pasted.value.trim() && !file.files.length) return;
  const body = new FormData();
  body.set("text", pasted.value);
  if (file.files.length) body.set("file", file.files[0]);
  answers.forEach((value, name) => body.set(name, value));
  // A preview changes nothing, so it needs no token.
  const html = await answerTo({ action: form.dataset.preview, fields: [...body] });
  if (asked !== newest) return;
  if (html === undefined) return allowAdding(true); // the button then asks for the preview again
  replacePreview(html);
  shown = body;
  adding = null;
}

function showAfter(delayMs) {
  newest++;
  shown = null;
  allowAdding(false);
  clearTimeout(pause);
  pause = setTimeout(show, delayMs);
}

function startAfresh() {
  forgetAll();
  preview.replaceChildren();
}

function followEdit() {
  // A list may be cleared only to be pasted again, mended.
  if (!pasted.value.trim()) return preview.replaceChildren();
  const moved = movedLines(lastText, pasted.value);
  lastText = pasted.value;
  if (!moved.size) return startAfresh();
  followLines(moved);
  // The old preview can still be touched until the new one comes.
  for (const control of preview.querySelectorAll("[name=line], [name=headings] :not([value='0'])")) {
    control.value = movedValue(moved, control.value);
  }
}

form.addEventListener("input", ({ target }) => {
  if (target === pasted) {
    file.value = "";
    followEdit();
    showAfter(TYPING_PAUSE_MS);
  } else if (target === file) {
    pasted.value = lastText = "";
    startAfresh();
    showAfter(0);
  } else if (target.matches("select")) {
    recordAnswer(target);
    showAfter(0);
  }
});

form.addEventListener("change", ({ target }) => {
  if (target.name === "line") recordTicks([target]);
  else if (target.matches("[data-ticks]")) recordTicks(boxes());
});

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  if (!shown) return showAfter(0);
  event.submitter.disabled = true;
  const lines = new FormData(form).getAll("line").join(" ");
  if (lines !== shown.get("lines")) adding = null;
  shown.set("lines", lines);
  const answer = await answerTo((adding ??= newAct(form.getAttribute("action"), shown)));
  if (answer) location.assign(JSON.parse(answer).next);
  else event.submitter.disabled = false;
});

show(); // the browser may have kept the list, or it was pasted before this script arrived
