// The phone as a counter. The hub draws the panel, whose buttons carry their actions; this puts it
// on the page, and joins the parts that queue those actions. No rule of any game is here.
import { callFor } from "../call.js";
import { morph } from "../morph.js";
import { warnOfSleep } from "./awake.js";
import { Chess, minutes } from "./chess.js";
import { showConfirmations } from "./confirming.js";
import "./flat.js";
import { needForesight } from "./foresight.js";
import { fillIn, keepingChoices, propose, showScores, startFrom } from "./forms.js";
import { checkQuestion, listen, showNotes } from "./gestures.js";
import { checkHold } from "./hold.js";
import { Journal } from "./journal.js";
import { keepPanel, lastPanel, opensOffline } from "./last_panel.js";
import { Link, Refused } from "./link.js";
import { Losses } from "./losses.js";
import { hush, removeUntrue, say } from "./messages.js";
import { Pending, refuse } from "./pending.js";
import { showPlacings, startPlacing } from "./placing.js";
import { Presses } from "./presses.js";
import { showTyping } from "./score_pad.js";
import { fill, isShared, panel, seatOf, seats, setApart, words, wordsHere, write } from "./seats.js";
import { closeSheets } from "./sheets.js";
import { noteChange } from "./slips.js";
import "./two_hands.js";

const TICK_MS = 200;
const SLEPT_MS = 2000;

const offline = document.getElementById("trouble");
const noAnswer = document.getElementById("offline").textContent;

const journal = new Journal(location.pathname);
const link = new Link(journal, { view, panel: drawFresh, lost, trouble });
const pending = new Pending(journal);
const presses = new Presses(journal, pending, queue);
const chess = new Chess(journal, pending, queue);
const losses = new Losses(journal);
let waitedUpTo = journal.pages.last; // the entries up to this one have had to wait for a link
let firstTicket = null;
let clock = null;
let isDecided = false;
let hasPanel = false;
let mayResume = true; // once each time that the tab comes into view, or two tabs would take turns for ever
let standing = null;
let identify = null;
let promptsSeen = [];
let drawnAt = Date.now();
let tickedAt = Date.now();

const seated = () => seats().map(({ dataset: { ticket, name } }) => ({ ticket, name }));

function queue(...entries) {
  journal.append(entries.map((entry) => ({ ...entry, at: Date.now() })));
  chess.follow(entries);
  link.nudge();
  tick();
  showNotes();
}

function view(fresh) {
  const timed = fresh.clock ?? fresh.named_clock;
  clock = timed && { ...timed, slowAtS: fresh.pace?.slow_at_s ?? 0, at: Date.now() };
  chess.hear(fresh);
  if (identify !== null && fresh.identify > identify) {
    panel.firstElementChild.animate([{ filter: "invert(1)" }, { filter: "none" }], { duration: 700, iterations: 5 });
  }
  identify = fresh.identify;
  isDecided = Boolean(fresh.result);
  if (fresh.event) callFor({ table: fresh.round && `${fresh.round} ${fresh.table}`, announcement: fresh.announcement?.id });
  noteStanding(JSON.stringify([fresh.round, fresh.result, fresh.final]));
}

// The pages that the phone keeps are fetched again when this changes.
function noteStanding(now) {
  const before = standing;
  standing = now;
  if (before !== null && before !== now) document.dispatchEvent(new Event("tanteo:news"));
}

function drawFresh(fresh) {
  draw(fresh);
  mayResume = false;
  keepPanel({ tab: journal.pages.id, panel: { ...fresh, uncounted: [] }, clock, isDecided }, seats().length);
}

// The hub has not answered since the page was opened, so it goes on from what it last showed.
function resume() {
  const last = !hasPanel && mayResume && lastPanel(journal);
  if (!last) return;
  mayResume = false;
  noteStanding("resumed");
  ({ clock, isDecided } = last);
  draw(last.panel);
  drawnAt = last.at;
  link.restart();
}

function draw(fresh) {
  const root = setApart(new DOMParser().parseFromString(fresh.html, "text/html").body.firstElementChild);
  const before = seated();
  if (fresh.ticket !== firstTicket || root.matches(".halves") !== isShared()) {
    closeSheets();
    hush();
    scrollTo(0, 0);
  }
  firstTicket = fresh.ticket;
  hasPanel = true;
  drawnAt = Date.now();
  pending.drawnUpTo = fresh.acked;
  if (!pending.linked) waitedUpTo = journal.pages.last;
  showLink(true);
  keepingChoices(panel, () => morph(panel.firstElementChild, root));
  document.body.classList.toggle("for-two", isShared());
  needForesight(fresh.foresight, () => link.foresight());
  pending.show((ticket) => presses.burstOf(ticket));
  checkHold();
  checkQuestion();
  showNotes();
  warnOfSleep();
  const news = seatNews(before, seated());
  if (news) say(news);
  if (losses.forgive()) say(words.countedLate);
  if (fresh.uncounted.length) explain(fresh.uncounted);
  tick();
}

// Who has come or gone, if another seat stays.
function seatNews(before, after) {
  const among = (list) => (seat) => list.some(({ ticket }) => ticket === seat.ticket);
  const stays = after.find(among(before));
  const [joined, left] = [after.filter((seat) => !among(before)(seat)), before.find((seat) => !among(after)(seat))];
  // Several who join at once have their new panels to show it, and no room for all their names.
  if (!stays || joined.length > 1 || !(joined[0] ?? left)) return "";
  const names = { name: (joined[0] ?? left).name, other: stays.name };
  return fill(joined.length ? wordsHere().joined : wordsHere().left, names);
}

// A refusal that answers a tap at once is a passing message. Any other is a loss.
function explain(uncounted) {
  const entries = uncounted.map(({ seq, why }) => ({ ...journal.pages.entries.find((each) => each.seq === seq), why }));
  journal.note({ told: uncounted.at(-1).seq });
  entries.forEach(({ ticket }) => presses.endBurst(ticket));
  const steps = entries.filter((entry) => !entry.isChess); // the clock sends its press again
  const isHeld = (entry) => seated().some(({ ticket }) => ticket === entry.ticket);
  const gone = steps.filter((entry) => !isHeld(entry) || entry.seq <= waitedUpTo);
  losses.add(gone.map((entry) => ({ ...entry, wasLate: !isHeld(entry) })));
  refuse(steps.filter((entry) => isHeld(entry) && (entry.secret || entry.seq > waitedUpTo)));
}

// The panel's keys are of a unit that this tab no longer is.
function lost(entries) {
  pending.drawnUpTo = 0;
  firstTicket = null;
  hasPanel = false;
  panel.firstElementChild.replaceWith(document.getElementById("connecting").content.cloneNode(true));
  document.body.classList.remove("for-two");
  waitedUpTo = 0;
  losses.add(entries.filter((entry) => !entry.isChess && !entry.isRecalled));
}

function showLink(linked) {
  offline.hidden = pending.linked = linked;
  document.body.classList.toggle("unlinked", !linked);
}

function trouble(error) {
  if (error.code === "no_link") {
    noteStanding("gone");
    return drawFresh({ acked: journal.pages.acked, ticket: null, uncounted: [], html: document.getElementById("gone").innerHTML });
  }
  if (!(error instanceof Refused)) resume();
  let noLink = opensOffline() ? words.unreachableButKept : words.unreachable;
  if (!seats().length) noLink = words.unreachableWithoutSeat;
  for (const line of [offline, ...panel.querySelectorAll("[data-trouble]")]) {
    write(line, error instanceof Refused ? error.message : noLink);
  }
  showLink(false);
  tick();
}

function press(button) {
  if (journal.usurped) link.restart();
  else if ("chess" in button.dataset) chess.press(button);
  else presses.press(button);
  showConfirmations();
}

// A key such as "I won" `fills` its report in. Otherwise a shared phone's report starts from the
// points that are counted, or else from the first report, even while the hub has not heard of those.
function opened(sheet, { dataset: { fills } }) {
  const [seat, form] = [seatOf(sheet), sheet.querySelector("[data-report]")];
  const other = seats().find((each) => each !== seat);
  hush(seat.dataset.ticket);
  if (fills) {
    fillIn(form, JSON.parse(fills));
  } else if (form?.dataset.behind) {
    startPlacing(form, pending);
  } else if (form && other) {
    const counted = [seat, other].map((each) => pending.figuresOf(each)[form.dataset.counts]);
    const { action } = pending.lastStep(other.dataset.ticket) ?? {};
    if (counted.some(Boolean)) propose(form, counted);
    else if (action?.do === "report") startFrom(form, action);
  }
  showForms();
}

function showForms() {
  showScores(panel);
  showPlacings();
  showTyping();
  showConfirmations();
}

async function takeSeat(event) {
  const button = event.target.closest("[data-seat]");
  if (!button) return;
  try {
    await link.takeSeat(button.dataset.seat || null, button.dataset.csrf);
  } catch (error) {
    say(error instanceof Refused ? error.message : noAnswer, { error: true });
  }
}

// A new prompt is scrolled into sight, but not from under a burst of taps. A half has its own line
// for prompts, and shows an announcement as a message.
function showPrompts() {
  if (seated().some(({ ticket }) => presses.burstOf(ticket))) return;
  const prompts = [...panel.querySelectorAll(isShared() ? ".notice[data-prompt]" : "[data-prompt]")];
  const shown = prompts.filter((prompt) => isShared() || prompt.offsetParent);
  const fresh = shown.find((prompt) => !promptsSeen.includes(prompt.dataset.prompt));
  promptsSeen = shown.map((prompt) => prompt.dataset.prompt);
  if (!fresh) return;
  const { prompt } = fresh.dataset;
  if (isShared()) return say(fresh.textContent, { lasts: true, isTrue: () => promptsSeen.includes(prompt) });
  fresh.scrollIntoView({ block: "nearest" });
  noteChange();
}

// With no link, no new panel comes to take such words away.
function hideExpired() {
  for (const notice of panel.querySelectorAll("[data-lasts-s]")) {
    notice.toggleAttribute("hidden", Date.now() - drawnAt > 1000 * notice.dataset.lastsS);
  }
}

// Date, not performance.now, which stands still while a phone sleeps.
function showClock() {
  const passed = clock?.running ? (Date.now() - clock.at) / 1000 : 0;
  const left = clock ? Math.max(0, Math.ceil(clock.remaining_s - passed)) : null; // a round may have no limit
  for (const face of panel.querySelectorAll("[data-round-clock]")) {
    write(face, clock ? minutes(left) : "");
    face.classList.toggle("over", left === 0);
  }
  if (clock) callFor({ time: left === 0 && !isDecided });
  document.body.classList.toggle("out-of-time", left === 0);
  document.body.classList.toggle("slow", left > 0 && left <= clock.slowAtS);
}

function tick() {
  if (Math.abs(Date.now() - tickedAt) > SLEPT_MS && !document.hidden) link.restart();
  tickedAt = Date.now();
  pending.show((ticket) => presses.burstOf(ticket));
  losses.show();
  showForms();
  showClock();
  hideExpired();
  showPrompts();
  removeUntrue();
  chess.show();
}

function wake() {
  mayResume = !document.hidden;
  if (!document.hidden) link.restart();
}

listen({ press, opened });
panel.addEventListener("click", takeSeat);
panel.addEventListener("change", showForms);
panel.addEventListener("input", showForms);
document.addEventListener("tanteo:slipped", ({ target }) => say(words.slipped, { ticket: seatOf(target)?.dataset.ticket }));
document.addEventListener("visibilitychange", wake);
addEventListener("online", wake);
addEventListener("offline", () => link.restart());
setInterval(tick, TICK_MS);
if (document.documentElement.dataset.keptAt) trouble(new Error("The page is a kept copy."));
wake();
link.run();
// A tab with no player's link never asks for a seat, and the desk may put it in a closed one's place.
if ("noPlayer" in words) link.deliverForOthers().catch(() => {});
