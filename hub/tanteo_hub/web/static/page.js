// What every page does: follow its event live, run its clocks, and send forms without leaving.
// An element with `data-refresh="15"` has the page fetched that often, for what no event announces.
// After each update it fires `tanteo:updated` on the document.
import { actOf, sendAsking } from "./act.js";
import { hasUnsaved, saved } from "./edits.js";
import { keptByTab } from "./kept.js";
import { morph } from "./morph.js";
import { guardingPointer, handAtRest, keepingPlace } from "./steady.js";

const REFRESH_GAP_MS = 400;
const SILENCE_MS = 25000;
const RETRY_WITHIN_MS = 30000;
const AGES = [[24 * 60, "day"], [60, "hour"], [1, "minute"]];
const offline = document.getElementById("offline");
const toasts = document.getElementById("toasts");
const onDesk = location.pathname.startsWith("/desk/");

// A page that the service worker has kept says when it was made.
const { keptAt } = document.documentElement.dataset;
let updatedAt = keptAt ? Number(keptAt) : Date.now();
let trueAt = updatedAt; // when the hub last said that nothing had changed
let newestAsked = 0;
let tablesSinceAsked = [];
let leaving = false;

export function toast(message, error = false) {
  const note = Object.assign(document.createElement("p"), { textContent: message });
  note.className = error ? "toast error" : "toast";
  toasts.replaceChildren(note);
  note.addEventListener("click", () => note.remove());
  setTimeout(() => note.remove(), error ? 12000 : 5000);
}

function show(html, arrivedAt = Date.now()) {
  const fresh = new DOMParser().parseFromString(html, "text/html");
  guardingPointer(() => morph(document.getElementById("page"), fresh.getElementById("page")));
  document.body.classList.remove("searching");
  updatedAt = trueAt = arrivedAt;
  tablesSinceAsked.forEach(showFigures);
  runClocks();
  showTimes();
  document.dispatchEvent(new Event("tanteo:updated"));
  return fresh;
}

let refreshing = false;
let stale = false;
let endPause = () => {};

export async function refresh() {
  stale = true;
  if (refreshing) return;
  refreshing = true;
  while (stale) {
    stale = false;
    const [asked, searched] = [++newestAsked, location.search];
    let began = performance.now();
    tablesSinceAsked = [];
    try {
      const response = await fetch(location.href, { headers: { "X-Tanteo": "refresh" } });
      const html = await response.text();
      const arrivedAt = Date.now();
      await handAtRest();
      began += Date.now() - arrivedAt;
      if (response.ok && asked === newestAsked) keepingPlace(() => show(html, arrivedAt));
      // The link was revoked, or the event deleted: what is on the page must not look alive.
      // If this page's own form did that, its answer says where to go.
      const ownDoing = leaving || [...document.forms].some((form) => form.sending);
      if ([401, 404].includes(response.status) && onDesk && !ownDoing) return location.reload();
    } catch {
      offline.hidden = false;
    }
    // A page that is slow to make is asked for less often, unless its reader has searched meanwhile.
    const pause = searched === location.search ? Math.max(REFRESH_GAP_MS, 3 * (performance.now() - began)) : 0;
    await new Promise((resume) => setTimeout((endPause = resume), pause));
  }
  refreshing = false;
}

function showFigures(table) {
  for (const element of document.querySelectorAll(`[data-figure^="${table.table}."]`)) {
    const [, side, ...path] = element.dataset.figure.split(".");
    const figure = String(path.reduce((value, step) => value?.[step], table[side].state) ?? "").replace("-", "−");
    if (element.textContent === figure) continue;
    element.textContent = figure;
    element.animate([{ background: "#f2b134" }, { background: "#f2b13400" }], 900);
  }
  if (table.chess) setChessClocks(table);
}

// Every clock on the page counts from `updatedAt`, so one that runs is set to what it showed then.
function setChessClocks({ table, chess, heardAt }) {
  ["a", "b"].forEach((side, seat) => {
    const running = chess.running === side;
    const left = chess.allowed_s[seat] - chess.used_s[seat];
    for (const clock of document.querySelectorAll(`[data-chess="${table}.${side}"]`)) {
      clock.dataset.remaining = left + (running ? (heardAt - updatedAt) / 1000 : 0);
      clock.toggleAttribute("data-running", running);
    }
  });
}

let stream = null;
let silence = null;

// A hidden tab lets go of its stream: a browser allows only six connections to one host.
function follow() {
  stream?.close();
  clearTimeout(silence);
  if (document.hidden || !document.body.dataset.stream) return;
  stream = new EventSource(document.body.dataset.stream);
  const watch = () => {
    clearTimeout(silence);
    silence = setTimeout(() => {
      offline.hidden = false;
      follow();
    }, SILENCE_MS);
  };
  const on = (name, react) =>
    stream.addEventListener(name, (event) => {
      offline.hidden = true;
      watch();
      react(event);
    });
  on("alive", () => (trueAt = Date.now()));
  on("refresh", refresh);
  on("table", (event) => {
    const table = { ...JSON.parse(event.data), heardAt: Date.now() };
    if (refreshing) tablesSinceAsked.push(table);
    showFigures(table);
    const card = document.querySelector(`#table-${table.table}[data-outline]`);
    if (card && card.dataset.outline !== table.outline) refresh();
    document.dispatchEvent(new CustomEvent("tanteo:table", { detail: table }));
  });
  stream.addEventListener("error", () => (offline.hidden = false));
  watch();
}

function runClocks() {
  for (const clock of document.querySelectorAll("[data-remaining]")) {
    const passed = "running" in clock.dataset ? (Date.now() - updatedAt) / 1000 : 0;
    const isChess = "chess" in clock.dataset;
    const left = Math.max(isChess ? -Infinity : 0, Math.ceil(clock.dataset.remaining - passed));
    const size = Math.abs(left);
    const text = `${left < 0 ? "−" : ""}${Math.floor(size / 60)}:${String(size % 60).padStart(2, "0")}`;
    if (clock.textContent !== text) clock.textContent = text;
    // A seat's running out comes with no event, and the desk has an alert for it.
    if (isChess && onDesk && clock.classList.contains("over") !== left <= 0) refresh();
    clock.classList.toggle("over", left <= 0);
  }
}

function showAge() {
  const [age, minutes] = [document.getElementById("age"), Math.floor((Date.now() - trueAt) / 60000)];
  const [size, unit] = AGES.find(([least]) => minutes >= 2 * least) ?? AGES.at(-1);
  const when = new Intl.RelativeTimeFormat(document.documentElement.lang).format(-Math.floor(minutes / size), unit);
  const text = offline.hidden || minutes < 1 ? "" : ` ${age.dataset.words.replace("{when}", when)}`;
  if (age.textContent !== text) age.textContent = text;
}

// The hub says how long ago, since a Pi with no network may not know the time of day.
function showTimes() {
  const format = new Intl.DateTimeFormat(document.documentElement.lang, { timeStyle: "short" });
  const dated = new Intl.DateTimeFormat(document.documentElement.lang, { dateStyle: "short", timeStyle: "short" });
  for (const time of document.querySelectorAll("[data-ago]")) {
    const then = new Date(updatedAt - time.dataset.ago * 1000);
    const today = then.toDateString() === new Date().toDateString();
    time.textContent = (today ? format : dated).format(then);
  }
}

function refreshIfDue() {
  const every = document.querySelector("[data-refresh]")?.dataset.refresh;
  if (every && !document.hidden && Date.now() - updatedAt > every * 1000) refresh();
}

// What a form asks for, without what a live update may have changed since it was last sent.
function meaning({ action, fields }) {
  const asked = fields.filter(([name]) => !/^(act|csrf_token|seen|sure|was\..*)$/.test(name));
  return JSON.stringify([action, asked.map(([name, value]) => [name, value.name ?? value])]);
}

// A form's acts go in turn. The same act again is impatience while the first is on its way, and a
// retry if the first had no answer, unless its button is marked `data-repeats`, as +5 minutes is.
// `data-plain` leaves a form to the browser, and `data-queue` to lines.js.
function submit(event) {
  const { target: form, submitter: button } = event;
  if (form.getAttribute("method") !== "post" || "plain" in form.dataset || "queue" in form.dataset) return;
  event.preventDefault();
  let act = actOf(form, button);
  const repeats = button && "repeats" in button.dataset;
  const isSame = (other) => other && meaning(other) === meaning(act);
  if (isSame(form.sending) && !repeats) return;
  if (isSame(form.unanswered) && !(repeats && Date.now() - form.unanswered.unansweredSince > RETRY_WITHIN_MS)) act = form.unanswered;
  const editsSent = form.edits;
  Object.assign(form, { sending: act, unanswered: null }).setAttribute("aria-busy", "true");
  form.turn = Promise.resolve(form.turn).then(() => leaving || deliver(form, act, editsSent)).finally(() => {
    if (form.sending !== act || leaving) return;
    form.sending = null;
    form.removeAttribute("aria-busy");
  });
}

// A refused form keeps what was typed.
async function deliver(form, act, editsSent) {
  const askedBefore = newestAsked;
  const wasRefreshing = refreshing;
  const { state, status, message, text, movedTo } = await sendAsking(act, "form");
  if (state === "unanswered") form.unanswered = act;
  if (state === "declined" || status === 503) {
    form.edits = 0;
    refresh();
  }
  if (state !== "done") return message && toast(message, true);
  if (movedTo && new URL(movedTo).pathname !== location.pathname) {
    keptByTab.set("toast", saidIn(new DOMParser().parseFromString(text, "text/html")));
    leaving = true;
    return location.assign(movedTo);
  }
  saved(form, act.fields, editsSent);
  // An update that was fetched meanwhile may be older than this answer, or newer.
  const overtaken = wasRefreshing || newestAsked !== askedBefore;
  newestAsked++;
  tablesSinceAsked = [];
  const said = saidIn(show(text));
  said ? toast(said) : toasts.replaceChildren();
  if (overtaken) refresh();
}

function saidIn(page) {
  return [...page.getElementById("toasts").children].map((note) => note.textContent).join(" ");
}

// The hub does the searching. The query lives in the address, so live updates and reloads keep it.
function search(event) {
  const form = event.target.closest("form[role=search]");
  if (!form) return;
  const field = form.elements.q;
  if (event.type === "submit") {
    event.preventDefault();
    if (!("stay" in form.dataset)) field.blur(); // puts a phone's keyboard away
    return;
  }
  document.body.classList.add("searching");
  showQuery(new URLSearchParams([...new FormData(form)].filter(([, value]) => value)));
}

// A link that only opens or closes a part of this page leaves the reader where they are.
function followInPlace(event) {
  const link = event.target.closest("a[data-in-place]");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  link.classList.add("asked"); // until the page is drawn again
  showQuery(new URLSearchParams(link.search));
}

function showQuery(query) {
  history.replaceState(null, "", String(query) ? `?${query}` : location.pathname);
  for (const link of document.querySelectorAll(".bar a[lang]")) {
    query.set("lang", link.lang);
    link.search = query;
  }
  newestAsked++;
  endPause();
  refresh();
}

const said = keptByTab.get("toast") || saidIn(document);
keptByTab.remove("toast");
if (said) toast(said);
document.addEventListener("submit", submit);
document.addEventListener("submit", search);
document.addEventListener("input", search);
document.addEventListener("click", followInPlace);
document.addEventListener("visibilitychange", follow);
addEventListener("pageshow", ({ persisted }) => persisted && (leaving || onDesk) && location.reload());
addEventListener("beforeunload", (event) => {
  if (leaving || !hasUnsaved()) return;
  event.preventDefault();
  event.returnValue = true;
});
setInterval(refreshIfDue, 2000);
setInterval(showAge, 2000);
if (keptAt && document.body.dataset.stream) offline.hidden = false;
showAge();
showTimes();
runClocks();
setInterval(runClocks, 250);
follow();
