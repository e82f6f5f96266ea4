"""Shortens a name for the panel, keeping the parts that tell one player from another."""

from collections.abc import Sequence
from functools import lru_cache, partial

from . import font


@lru_cache(64)
def fit_name(name: str, most: int, *unlike: str) -> str:
    """`fit_name("Ana García López (2)", 60)` is "Ana G. L. (2)".

    Words become initials, and then go. The last to be touched is the first that differs from a
    similar name in `unlike`, or else the last word, where a namesake has their mark.
    """
    if font.width(name) <= most or not (words := name.split()):
        return font.fit(name, most)
    namesake = next((other.split() for other in unlike if set(other.split()) & set(words)), words)
    kept = min(_shared(words, namesake), len(words) - 1)
    # The given name is how people know each other, so it outlasts the words in the middle.
    order = [index for index in reversed(range(len(words))) if index != kept]
    for gone in (False, True):
        for index in order:
            initial = next((letter for letter in words[index] if letter.isalnum()), "")
            words[index] = "" if gone or not initial else min(words[index], initial + ".", key=len)
            if font.width(shown := " ".join(filter(None, words))) <= most:
                return shown
    return _without_middle(words[kept], most, namesake[kept] if kept < len(namesake) else "")


@lru_cache(64)
def fit_among(name: str, most: int, names: tuple[str, ...]) -> str:
    """One of a list, kept apart from the name that is most like it."""
    if font.width(name) <= most:
        return name
    others = [other for other in names if other != name]
    return fit_name(name, most, *sorted(others, key=partial(_shared, name), reverse=True)[:1])


def fit_team(name: str, most: int, unlike: str = "") -> str:
    """A team is known by how its name begins, unless the other's begins alike."""
    shown = font.fit(name, most)
    return fit_name(name, most, unlike) if shown == font.fit(unlike, most) else shown


def wrap_name(name: str, most: int, rows: int) -> tuple[str, ...]:
    """The whole of it, unless even so many lines are too few. Then it still keeps its end."""
    lines = font.wrap(name, most) or ("",)
    if len(lines) <= rows:
        return lines
    return *lines[: rows - 1], fit_name(" ".join(lines[rows - 1 :]), most)


@lru_cache(16)
def fit_names(names: tuple[str, ...], most: int) -> tuple[str, ...]:
    """The names at one table, no two alike. Players there know each other by their given names."""
    given = [name.split()[:1] for name in names]
    shown = []
    for index, name in enumerate(names):
        if font.width(name) <= most:
            shown.append(name)
        elif given.count(given[index]) == 1:
            shown.append(font.fit("".join(given[index]), most))
        else:
            others = [*names[:index], *names[index + 1 :]]
            others.sort(key=partial(_shared, name), reverse=True)
            shown.append(fit_name(name, most, *others))
    alike = {name for name in shown if shown.count(name) > 1}
    for index, name in enumerate(names):
        if shown[index] in alike:
            number = f" {index + 1}"  # their place in the order of play
            shown[index] = font.fit(name, most - font.width(number) - 1) + number
    return tuple(shown)


def _shared(words: Sequence[str], others: Sequence[str]) -> int:
    """How many words two names begin with in common, or how many letters two words."""
    pairs = list(zip(words, others, strict=False))
    return next((index for index, (a, b) in enumerate(pairs) if a != b), len(pairs))


def _without_middle(word: str, most: int, unlike: str) -> str:
    """Long words that begin alike, such as "Johnson" and "Johnston", differ towards their ends."""
    end = font.fit(word[::-1], most // 2).removesuffix("…")[::-1]
    differing = word[_shared(word, unlike) :]
    if len(end) < len(differing) < len(word) and font.width(f"{word[0]}…{differing}") <= most:
        end = differing
    return font.fit(word, most - font.width(end) - 1) + end
