// Fetches this page again. The hub sends only the lines that the last copy lacks: see changed_lines.py.
let lastName = "";
let lastLines = [];

export async function fetchAgain() {
  const had = lastLines;
  const response = await fetch(location.href, { headers: { "X-Tanteo": "refresh", "X-Tanteo-Copy": lastName } });
  const text = await response.text();
  const name = response.headers.get("X-Tanteo-Copy");
  if (!name) return { response, html: text };
  const lines = response.headers.get("Content-Type") === "application/json"
    ? JSON.parse(text).flatMap((part) => (Array.isArray(part) ? had.slice(...part) : part))
    : text.split("\n");
  lastName = name;
  lastLines = lines;
  return { response, html: lines.join("\n") };
}
