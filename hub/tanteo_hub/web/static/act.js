// One act on its way to the hub. It keeps its token however often it is sent, so the hub does it
// once. An act is plain data, which a tab can keep while it goes to another page.
const RETRY_MS = 700;

export const words = document.getElementById("toasts").dataset;

export function newAct(action, body) {
  const token = crypto.getRandomValues(new Uint32Array(4)).join("-");
  return withField({ action, fields: [...body], unansweredSince: null }, "act", token);
}

export function withField(act, name, value) {
  act.fields = [...act.fields.filter(([other]) => other !== name), [name, value]];
  return act;
}

// Older browsers leave the pressed button out of a form's data.
export function actOf(form, button) {
  const body = new FormData(form);
  if (button?.name) body.append(button.name, button.value);
  return newAct(button?.getAttribute("formaction") ?? form.getAttribute("action"), body);
}

function bodyOf({ fields }) {
  const hasFile = fields.some(([, value]) => value instanceof File);
  const body = hasFile ? new FormData() : new URLSearchParams();
  fields.forEach(([name, value]) => body.append(name, value));
  const csrf = document.querySelector("[name=csrf_token]");
  if (csrf) body.set("csrf_token", csrf.value);
  return body;
}

async function attempt(act, { kind, patienceMs, leaving }) {
  const headers = { "X-Tanteo": kind };
  if (act.unansweredSince) headers["X-Tanteo-Waited"] = (Date.now() - act.unansweredSince) / 1000;
  act.unansweredSince ??= Date.now();
  leaving?.();
  const stop = new AbortController();
  if (patienceMs) setTimeout(() => stop.abort(), patienceMs);
  const response = await fetch(act.action, { method: "POST", body: bodyOf(act), headers, signal: stop.signal });
  const text = await response.text();
  const { error, message, choice } = response.ok ? {} : JSON.parse(text);
  act.unansweredSince = null;
  if (response.ok) return { state: "done", text, movedTo: response.redirected ? response.url : null };
  return { state: error === "unconfirmed" ? "question" : "refused", message, choice, status: response.status };
}

// The outcome's `state` is "done", "question", "refused" or "unanswered". `kind` is "form" for a
// page in answer, and "queue" for only its message. `leaving` is called as each attempt goes out.
export async function send(act, how) {
  try {
    return await attempt(act, how);
  } catch {
    await new Promise((resume) => setTimeout(resume, RETRY_MS));
    return attempt(act, how).catch(() => ({ state: "unanswered", message: words.unanswered }));
  }
}

// The same, putting each of the hub's questions in a dialog. A no is the state "declined".
export async function sendAsking(act, kind) {
  const outcome = await send(act, { kind });
  if (outcome.state !== "question") return outcome;
  if (!confirm(outcome.message)) return { state: "declined" };
  return sendAsking(withField(act, "sure", outcome.message), kind);
}
