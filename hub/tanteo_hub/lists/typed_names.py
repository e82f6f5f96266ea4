"""Telling names from what surrounds them in a typed list: numbers, titles, totals and chat."""

import re
from collections.abc import Sequence
from itertools import pairwise

from ..names import words
from ..problems import Problem
from .sheet import Row

_KEYCAP = r"(?:\d\ufe0f?\u20e3|🔟)+"
_BULLET = r"[-*+•·▪◦‣●○■►▶➡→✅✔✓☑🔹🔸👉]\ufe0f?"
_NUMBER = r"[(#]?\d{1,4}\s?[.)\]:ºª°-]+(?!\d)|#\d{1,4}\s|[a-z]\)\s"
# A hyphen or star with no space after it may belong to a nickname, unless the whole list has them.
_MARKER = re.compile(rf"(?:{_KEYCAP}[.)-]?|{_NUMBER}|(?![-*+]\S){_BULLET})\s*(?:\[[ xX]?\]\s*)?")
_FAINT_MARKER = re.compile(r"\d{1,4}\s+|-(?=\w)|\*(?=\w[^*]*$)")
_LEADING_NUMBER = re.compile(r"[(#]?(\d{1,4})(?!\d)")
_EMPHASIS = re.compile(r"^(\*{1,2})([^*]+)\1$")
_TIME = r"\d{1,2}:\d\d"
_SENDER = re.compile(rf"(?:\[[^\]]*{_TIME}[^\]]*\]|[\d/.]+,? {_TIME}[^-]{{0,9}}-) [^:]{{1,60}}:\s*")
_TITLE = re.compile(
    r"\b(liga|torneo|campeonato|lista|listado|inscrit[oa]s|inscripcion(es)?|apuntad[oa]s|jugadores"
    r"|participantes|asistentes|plazas|tournament|league|championship|players|participants|attendees"
    r"|roster|sign ?ups?|registrations?|export(ed|ado)?|generated|generado|list of|player list)\b"
)
_EVENT = re.compile(r"\b(copa|cup|open|evento?|noche|night|jornada|quedada|20\d\d)\b")
_DETAIL = re.compile(rf"\w: |{_TIME}|\d[/.-]\d\d?[/.-]\d|^\d\d?/\d|\b\d\d? de [a-z]{{4}}")
_RESERVES = re.compile(
    r"(lista de |en )?(espera|suplentes?|reservas?|bajas)|wait(ing)? ?list|reserves"
)
_TOTAL = re.compile(r"(sub)?total(es)?( \w+){0,3}|\d+ (jugadores|inscritos|players|participantes)")
_NO_NAME = re.compile(
    r"[^\s@]+@[^\s@]+\.\w+|https?://\S+|[\W\d_]*|\d{4}-\d\d-\d\d[T ].*|[\d/.: -]+[ap]\.? ?m.*", re.I
)
_YES_NO = frozenset({"si", "no", "yes", "true", "false", "verdadero", "falso", "x", "ok"})
_NOBODY = frozenset({"n a", "no", "none", "nobody", "nadie", "ninguno", "no hay", "no tenemos"})
_VACANT = frozenset({"libre", "plaza libre", "vacante", "vacant", "tbd"})


def plain(text: str) -> str:
    return " ".join(words(text))


def could_be_name(cell: str) -> bool:
    """Not a number, date, address, tick or the like."""
    return not _NO_NAME.fullmatch(cell) and plain(cell) not in _YES_NO


def is_vacant(cell: str) -> bool:
    """Of a place in a team, which a form may not let people leave empty."""
    return not cell.strip("-_.?… ") or plain(cell) in _VACANT | _NOBODY


def says_which(cell: str) -> bool:
    return bool(cell) and plain(cell) not in _YES_NO


def is_title(text: str) -> bool:
    return text.rstrip("*_ ").endswith(":") or text[:2] == "# " or bool(_TITLE.search(plain(text)))


def is_message(text: str) -> bool:
    return bool(_SENDER.match(text))


def is_footer(row: Row) -> bool:
    """A total, or a line such as "Exported on 12/10/2026"."""
    first, *rest = row.filled
    if not rest and is_title(first) and _DETAIL.search(first) and not is_message(first):
        return True
    said = plain(first)
    counts = said == "total" or re.search(r"\d", row.text)  # "Total Chaos" is somebody
    return bool(_TOTAL.fullmatch(said) and counts and not any(map(could_be_name, rest)))


def starts_reserves(row: Row) -> bool:
    return len(row.filled) == 1 and bool(_RESERVES.fullmatch(plain(row.text)))


def typed_names(lines: Sequence[tuple[int, str]]) -> dict[int, str]:
    """By line: the names in a list that has no headings, less their numbers or bullets."""
    texts = {line: _without(_SENDER, text) for line, text in lines}
    texts |= {line: f"{texts[line]}." for line in _empty_places(texts)}
    marker = _MARKER
    if len(texts) > 1 and _count(_FAINT_MARKER, texts) > max(1, len(texts) / 2):
        marker = re.compile(f"{_MARKER.pattern}|{_FAINT_MARKER.pattern}")
    marked = [line for line, text in texts.items() if marker.match(text)]
    is_marked_list = len(marked) > 1 and 3 * len(marked) >= len(texts)
    if not is_marked_list and (chat := next((n for n, text in lines if texts[n] != text), None)):
        raise Problem(
            "conversation",
            "Line %(line)s is a chat message. Keep only the names, one on each line.",
            line=chat,
        )
    names: dict[int, str] = {}
    for line, text in texts.items():
        if marker.match(text):
            name = _without(marker, text)
            if plain(name) not in _VACANT and name.strip("-_.?… "):
                names[line] = name
        elif is_marked_list:
            if line > marked[0] and (is_proper_name(text) or text.isdecimal()):
                names[line] = text  # added by someone who forgot the number
        elif not names and (is_title(text) or _is_detail(text, line + 1 not in texts)):
            continue
        elif not text.endswith(":") and text.strip("-_=*. "):
            names[line] = text
    return {line: _EMPHASIS.sub(r"\2", name) for line, name in names.items()}


def _empty_places(texts: dict[int, str]) -> list[int]:
    """The lines with a bare number that continues the list's numbering. Any other is a name."""
    found = {line: _LEADING_NUMBER.match(text) for line, text in texts.items()}
    numbers = {line: int(number[1]) for line, number in found.items() if number}
    bare = {line for line in numbers if texts[line].isdecimal()}
    if bare == numbers.keys():
        return []
    steps = [(a, b) for a, b in pairwise(numbers) if numbers[b] == numbers[a] + 1]
    return [line for step in steps for line in step if line in bare]


def _is_detail(text: str, stands_apart: bool) -> bool:
    """Of the event, above its players: its date, its price, or a name that could be a person's."""
    return bool(_DETAIL.search(text) or (stands_apart and _EVENT.search(plain(text))))


def _without(prefix: re.Pattern[str], text: str) -> str:
    found = prefix.match(text)
    return text[found.end() :] if found else text


def _count(prefix: re.Pattern[str], texts: dict[int, str]) -> int:
    return sum(bool(prefix.match(text)) for text in texts.values())


def is_proper_name(text: str) -> bool:
    parts = [part for part in text.split() if part not in ("de", "del", "la", "y", "van", "von")]
    return (
        0 < len(parts) <= 5
        and not re.search(r"[\d:!?]", text)
        and not is_title(text)
        and plain(text) not in ("gracias", "thanks", "saludos")
        and all(part[0].isalpha() and not part[0].islower() for part in parts)
    )
