// What the organiser has chosen on a list's preview. It is kept here, since each preview replaces
// the last, and one of a half-typed list may lack the controls.

const COLUMNS = ["name_1", "name_2", "name_3", "club", "faction", "team"];
// These change what the cells are, so earlier answers about the cells no longer hold.
const RESHAPING = ["sheet", "separator"];

export const answers = new Map(); // by the name of the field
export const ticks = new Map(); // by the box's value, for the boxes that were changed

export function forgetAll() {
  answers.clear();
  ticks.clear();
}

export function recordAnswer({ name, value, form }) {
  if (name === "sheet") ticks.clear();
  if (RESHAPING.includes(name)) [...COLUMNS, "status", "headings"].forEach((other) => answers.delete(other));
  // To choose one column is to accept the others as they are shown.
  if (COLUMNS.includes(name)) COLUMNS.forEach((column) => answers.set(column, form.elements[column]?.value ?? ""));
  answers.set(name, value);
}

export function recordTicks(boxes) {
  for (const box of boxes) ticks.set(box.value, box.checked);
}

// `moved` has the new number of each line that is still there. A box's value is its line, and then
// its place if the line has a whole team, as in "4/2". It becomes empty if the line has gone.
export function movedValue(moved, value) {
  const [line, ...place] = value.split("/");
  return moved.has(Number(line)) ? [moved.get(Number(line)), ...place].join("/") : "";
}

export function followLines(moved) {
  const before = [...ticks];
  ticks.clear();
  for (const [value, ticked] of before) {
    if (movedValue(moved, value)) ticks.set(movedValue(moved, value), ticked);
  }
  const headings = Number(answers.get("headings")); // 0 says that there are none
  if (moved.has(headings)) answers.set("headings", moved.get(headings));
  else if (headings) answers.delete("headings");
}
