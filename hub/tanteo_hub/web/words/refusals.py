"""A refusal as a page words it: with labels for keys, and places that a person can find."""

import re
from itertools import pairwise

from flask import request
from flask_babel import gettext as _

from tanteo_rules import RulesError

from ...problems import Problem, printable
from .causes import known_cause
from .league_labels import league_wording
from .text_direction import each_kept_apart

Steps = list[str | int]

_PREDICATE = re.compile(r"(must|is|has|needs|names|would|leads) ")  # lacks only its subject
_TOML_PLACE = re.compile(r"at line (\d+), column (\d+)")


def for_people(problem: Problem) -> str:
    """`name: is missing` becomes `“Name” is missing.`, after the file and the place in it."""
    is_upload = any(file.filename == problem.source for file in request.files.values())
    is_ruleset = problem.code == "bad_ruleset" and "ruleset_file" in request.files
    steps: Steps = [
        int(index) if index else key
        for index, key in re.findall(r"\[(\d{1,9})\]|([^.:\[\] ]+)", problem.field)
    ]
    where = [problem.source]
    if is_upload and not is_ruleset:
        where += _places(steps)
    said = _said(problem, _subject(problem, steps, is_ruleset))
    if is_upload and not steps:  # it may be another kind of file altogether
        said = f"{said} {_what_it_takes(is_ruleset, problem)}".strip()
    if place := ", ".join(filter(None, where)):
        return printable(f"{place}: {said}")
    return printable(said)


def beside_field(refusal: Problem | RulesError, label: str) -> str:
    """For a form that shows each refusal by its field, where no key of a file may be named."""
    subject = _("“%(label)s”", label=label)
    without_keys = {
        "must not rise from win to draw to loss": _(
            "%(field)s must leave a win worth at least a draw, and a draw at least a loss.",
            field=subject,
        ),
        "would lose at its start. lose_at loses at that value or more; lose_when_empty at 0": _(
            "%(field)s would make a player lose as the game starts.", field=subject
        ),
        'must be a fraction from "0" to "1/2", such as "33/100"': _(
            "%(field)s must be a fraction from 0 to 1/2, such as 33/100.", field=subject
        ),
    }
    problem = Problem("bad_value", refusal.template, **refusal.values).under(label)
    return printable(without_keys.get(refusal.template) or _said(problem, subject))


def _what_it_takes(is_ruleset: bool, problem: Problem) -> str:
    if is_ruleset:
        return str(_("This takes a ruleset, which ends in .toml."))
    if problem.code in ("bad_json", "bad_event"):
        return str(_("This takes an event file, which ends in .json."))
    return ""


def _places(steps: Steps) -> list[str]:
    """In an event file: which player or match it is."""
    places = []
    for key, index in pairwise(steps):
        if isinstance(index, int):
            counted = {
                "players": _("player no. %(number)s", number=index + 1),
                "rounds": _("round %(number)s", number=index + 1),
                "setups": _("round %(number)s", number=index + 1),
                "tables": _("match no. %(number)s", number=index + 1),
            }
            places.append(counted.get(str(key), ""))
    return places


def _subject(problem: Problem, steps: Steps, is_ruleset: bool) -> str | None:
    """A key is shown only where it has to be found or typed in a file."""
    keys = [step for step in steps if isinstance(step, str)]
    if not keys:
        return None
    if is_ruleset or (keys[0] == "ruleset" and keys[1:]):
        return str(_("the key “%(key)s”", key=problem.field.removeprefix("ruleset: ")))
    if isinstance(steps[-1], int) and keys[-1] in ("players", "rounds", "tables"):
        return str(_("this entry"))
    if problem.code == "misplaced" or not (label := _label(keys[-1])):
        return str(_("the key “%(key)s”", key=keys[-1]) if problem.source else _("a value"))
    if problem.source and problem.template == "is missing" and steps[-1] == keys[-1]:
        return str(_('“%(label)s” (written "%(key)s" in the file)', label=label, key=keys[-1]))
    return str(_("“%(label)s”", label=label))


def _label(key: str) -> str | None:
    """As the form that was sent labels it."""
    own: dict[tuple[str | None, str], str] = {
        ("desk.bonuses.give", "points"): _("Points"),
        ("desk.bonuses.give", "reason"): _("What it is for"),
        ("desk.judges.add", "name"): _("Judge's name"),
        ("desk.players.add", "name"): _("New player"),
        ("desk.settings.run_again", "name"): _("Name of the new event"),
        ("desk.settings.save", "rounds"): _("Swiss rounds"),
        ("desk.clock.run_named", "minutes"): _("Minutes"),
        ("desk.table.time", "by_s"): _("Extra minutes for this table"),
        ("desk.rosters.rename", "name"): _("Team's name"),
        ("join.enter", "name"): _("Your name"),
    }
    usual: dict[str, str] = {
        "a": _("First player"),
        "b": _("Second player"),
        "bonuses": _("Bonuses"),
        "best": _("Best events that count"),
        "placing": _("Points for each place"),
        "reason": _("Reason"),
        "best_of": _("Games in a match"),
        "cut_best_of": _("Games in a match of the cut"),
        "cut_minutes": _("Minutes in a round of the cut"),
        "by_s": _("Minutes"),
        "chess_minutes": _("Chess clock: minutes for each player"),
        "club": _("Club"),
        "date": _("Date"),
        "system": _("System"),
        "tiebreaks": _("Tiebreaks"),
        "cut": _("Size of the cut"),
        "deployment": _("Deployment"),
        "draft_pod": _("Usual size of a pod"),
        "drawn": _("Drawn games"),
        "faction": _("Faction or deck"),
        "fixed_table": _("Fixed table"),
        "forfeit": _("Forfeit"),
        "minutes": _("Minutes in a round"),
        "most_matches": _("Most matches for each player"),
        "most_meetings": _("Most meetings of the same two"),
        "name": _("Name"),
        "pairing": _("Among players on equal points"),
        "penalty": _("Penalty points"),
        "places": _("Places"),
        "players": _("Players"),
        "pod": _("Draft pod"),
        "pool": _("Schemes"),
        "rounds": _("Rounds"),
        "ruleset": _("Game"),
        "score": _("Result"),
        "settings": _("Settings"),
        "size": _("Size of the cut"),
        "strategy": _("Strategy"),
        "table": _("Table"),
        "tables": _("Tables"),
        "team": _("Team"),
        "team_size": _("Players in a team"),
        "text": _("Announce on every unit and screen"),
        "winner": _("Winner"),
    }
    return own.get((request.endpoint, key)) or usual.get(key)


def _said(problem: Problem, subject: str | None) -> str:
    english, values = problem.template, each_kept_apart(problem.values)
    template = league_wording(english) or _(english)
    if problem.field.endswith("_s"):  # pages ask for minutes, where the hub counts seconds
        values = {name: v // 60 if isinstance(v, int) else v for name, v in values.items()}
    if "least" in values and values["least"] == values.get("most"):
        template = _("can only be %(most)s")
    if "options" in values and not problem.source:  # a form shows labels for them
        template = _("must be one of those that the page offers")
    if "cause" in values:
        template, values["cause"] = _with_cause(template, values["cause"])
    said: str = template % values
    if not (problem.field or problem.source):
        return said
    if subject and english == "is missing":
        said = _("%(field)s is missing", field=subject)
    elif subject and _PREDICATE.match(english):
        said = f"{subject} {said}"
    if subject and not english.startswith("%"):
        said = said[:1].upper() + said[1:]
    return said if said.endswith((".", "?")) else f"{said}."


def _with_cause(template: str, cause: object) -> tuple[str, str]:
    """The template loses its cause if there are no words for it."""
    words = [known_cause(cause)]
    if place := _TOML_PLACE.search(str(cause)):
        words.append(_("see line %(line)s, column %(column)s", line=place[1], column=place[2]))
    if said := "; ".join(filter(None, words)):
        return template, said
    return re.sub(r" \(%\(cause\)s\)|: %\(cause\)s", "", template), ""
