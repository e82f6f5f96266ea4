// Pages the projector by itself. A slide's rows flow into as many columns as they need, and a page
// is one width of them, so the browser decides what fits. Arrows turn the page; space holds it.
import { keepAwake } from "../keep_awake.js";

const PAGE_MS = 8000;
const ADVICE_MS = 60000;

let position = 0;
let held = false;
let timer = null;
let adviceTimer = null;

function measureFlow(flow) {
  const gap = parseFloat(getComputedStyle(flow).columnGap);
  const width = flow.getBoundingClientRect().width + gap;
  return { flow, width, count: Math.max(1, Math.ceil((flow.scrollWidth + gap) / width - 0.02)) };
}

// A slide may have a flow in each of several panes, and lasts as long as the longest.
function measure() {
  return [...document.querySelectorAll(".slide")].flatMap((slide) => {
    const flows = [...slide.querySelectorAll(".flow")].map(measureFlow);
    const length = Math.max(1, ...flows.map(({ count }) => count));
    return Array.from({ length }, (_, page) => ({ slide, flows, page }));
  });
}

function number(holder, text) {
  const folio = holder.querySelector(".folio");
  if (folio) folio.textContent = `${held ? "‖ " : ""}${text}`;
}

const isTooWide = (name) => name.scrollWidth > name.clientWidth;

// A bracket's page and a short list are not to be split, so they shrink until they fit.
function fit(holder, least, names = []) {
  const spills = (box) => box.scrollHeight > box.clientHeight + 1 || box.scrollWidth > box.clientWidth + 1;
  for (let size = 1.3; size > least; size -= 0.04) {
    holder.style.fontSize = `${size}rem`;
    if (![holder, ...holder.querySelectorAll(".bracket")].some(spills) && !names.some(isTooWide)) break;
  }
}

// A team match's columns are narrow. Before a word is broken, the list shrinks, and then the name.
function fitList(list) {
  const names = [...list.querySelectorAll(".boards > li > :nth-child(even), .versus > .team")];
  for (const name of names) Object.assign(name.style, { fontSize: "", minWidth: "0", overflowWrap: "normal" });
  fit(list, 0.8, names);
  for (const size of [0.9, 0.8, 0.7, 0.6]) {
    for (const name of names.filter(isTooWide)) name.style.fontSize = `${size}em`;
  }
  for (const name of names) name.style.overflowWrap = "";
}

function show() {
  document.querySelectorAll(".fitted").forEach((holder) => fit(holder, 0.2));
  document.querySelectorAll(".roomy").forEach(fitList);
  // Long names beside it can squeeze the code until no phone would read it.
  const code = document.querySelector(".scan .qr");
  const isSqueezed = code?.getBoundingClientRect().height < innerHeight / 10;
  for (const part of document.querySelectorAll(".scan :is(.qr, p)")) part.style.visibility = isSqueezed ? "hidden" : "";
  const pages = measure();
  position = (position + pages.length) % pages.length;
  const { slide, flows, page } = pages[position];
  for (const each of document.querySelectorAll(".slide")) each.classList.toggle("shown", each === slide);
  number(slide, "");
  for (const { flow, width, count } of flows) {
    // Scrolling would stop short on a last page that is not full.
    flow.style.transform = `translateX(${-(page % count) * width}px)`;
    number(flow.closest(".pane, .slide"), count > 1 ? `${(page % count) + 1} / ${count}` : "");
  }
}

function turn(by) {
  position += by;
  show();
  clearTimeout(timer);
  if (!held) timer = setTimeout(turn, PAGE_MS, 1);
}

// It is for whoever sets the projector up, so the hall does not have to read it all night.
function adviseOnSleep(state) {
  const advise = (shown) => document.querySelectorAll(".sleep").forEach((line) => (line.hidden = line.dataset.state !== shown));
  document.body.dataset.screen = state;
  advise(state);
  clearTimeout(adviceTimer);
  adviceTimer = setTimeout(advise, ADVICE_MS, null);
}

document.addEventListener("keydown", (event) => {
  const by = { ArrowRight: 1, PageDown: 1, ArrowLeft: -1, PageUp: -1, " ": 0 }[event.key];
  if (by === undefined) return;
  event.preventDefault();
  if (by === 0) held = !held;
  turn(by);
});
document.addEventListener("dblclick", () => {
  const page = document.documentElement;
  if (document.fullscreenElement) document.exitFullscreen();
  else if (document.webkitFullscreenElement) document.webkitExitFullscreen();
  else (page.requestFullscreen ?? page.webkitRequestFullscreen)?.call(page);
});
document.addEventListener("tanteo:updated", show);
addEventListener("resize", show);
new ResizeObserver(show).observe(document.getElementById("page"));
keepAwake(adviseOnSleep);
turn(0);
