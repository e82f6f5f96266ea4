// Fetches this page again. The hub sends only the lines that the last copy lacks: see changed_lines.py.
let last = { name: "", lines: [] };

export async function fetchAgain() {
  const had = last;
  const response = await fetch(location.href, { headers: { "X-Tanteo": "refresh", "X-Tanteo-Copy": had.name } });
  const text = await response.text();
  const name = response.headers.get("X-Tanteo-Copy");
  if (!name) return { response, html: text };
  const lines = response.headers.get("Content-Type") === "application/json"
    ? JSON.parse(text).flatMap((part) => (Array.isArray(part) ? had.lines.slice(...part) : part))
    : text.split("\n");
  last = { name, lines };
  return { response, html: lines.join("\n") };
}
