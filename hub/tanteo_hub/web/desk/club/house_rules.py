"""House rules on a form: changing a game's numbers, showing what differs, and downloading it."""

import re
from typing import Any

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from flask_babel import gettext as _

from tanteo_rules import Ruleset, shipped_ids
from tanteo_rules.core.numbers import Number
from tanteo_rules.families.table import family_of
from tanteo_rules.loading.earlier import corrected
from tanteo_rules.loading.house import Change, changes_from, numbers, origin_of
from tanteo_rules.loading.house_form import WrongNumbers, house_rule
from tanteo_rules.loading.listing import group_of

from ....problems import Problem
from ....service.queries.events import get_event
from ....validation import Model, Name, checked
from ...context import ask
from ...downloads import exports
from ...words.language import say
from ...words.refusals import beside_field
from . import groups
from .events import make_event
from .games import find_game

blueprint = Blueprint("house_rules", __name__)

_WHOLE = re.compile(r"[+-]?([0-9]{1,9}|[1-9][0-9]{0,2}[.,\s][0-9]{3})")  # also 8,000 and 8.000
_OF_THE_EVENT = ("date", "season", "system", "most_meetings", "most_matches", *groups.FIELDS)


class _Named(Model):
    name: Name


@blueprint.post("/house-rules/open")
def open_form() -> ResponseReturnValue:
    if request.files.get("ruleset_file"):
        raise Problem("file_first", "Make an event with the file first. Its game is then listed.")
    name = request.form["name"][:80] or None
    kept: dict[str, Any] = {key: request.form.get(key) or None for key in _OF_THE_EVENT}
    return redirect(url_for(".form", game=request.form["ruleset"], name=name, **kept))


@blueprint.get("/house-rules")
def form() -> ResponseReturnValue:
    base = _base()
    typed = {key: _texts(number) for key, number in numbers(base).items()}
    typed |= {key: [request.args.get(key, "")] for key in ("name", *_OF_THE_EVENT)}
    typed["house_name"] = [_own_name(base)]
    return _page(base, typed, {})


@blueprint.post("/house-rules")
def save() -> ResponseReturnValue:
    base, wants_file = _base(), "download" in request.form
    errors: dict[str, str] = {}
    name = "" if wants_file else _name("name", _("Name of the new event"), errors)
    rules = _typed_rules(base, errors)
    if errors and "X-Tanteo" in request.headers:  # a script is refused as by any other form
        return {"error": "bad_value", "message": " ".join(errors.values())}, 400
    if errors:
        return _page(base, request.form.to_dict(flat=False), errors), 400
    return _download(rules) if wants_file else make_event(name, rules)


@blueprint.get("/<id>/export/ruleset.toml")
def ruleset_file(id: str) -> ResponseReturnValue:
    return _download(corrected(ask(get_event, id).ruleset))


@blueprint.app_template_global()
def house_rules_of(rules: Ruleset) -> dict[str, Any] | None:
    """What the settings page says of a ruleset that is not a shipped one."""
    rules = corrected(rules)
    if group_of(rules) != "house":
        return None
    if not (origin := origin_of(rules)):
        return {"numbers": [it for it in numbers(rules).values() if it.value is not None]}
    return {
        "origin": origin,
        "changes": changes_from(origin, rules),
        "needs_newer_units": family_of(rules).least_version > family_of(origin).least_version,
    }


@blueprint.app_template_global()
def corrections_to(rules: Ruleset) -> list[Change]:
    """How a new event's rules would differ from these, which an earlier release stored."""
    return changes_from(rules, corrected(rules))


def _base() -> Ruleset:
    return find_game(request.args.get("game", shipped_ids()[0]))


def _own_name(base: Ruleset) -> str:
    return say(base.name) if group_of(base) == "house" else ""


def _page(base: Ruleset, typed: dict[str, list[str]], errors: dict[str, str]) -> str:
    return render_template(
        "desk/club/house_rules.html",
        base=base,
        game=request.args.get("game"),
        numbers=numbers(base).values(),
        typed=typed,
        errors=errors,
    )


def _download(rules: Ruleset) -> ResponseReturnValue:
    content = exports.ruleset_toml(rules)
    return exports.download_as(say(rules.name), content, "toml", "application/toml")


def _name(field: str, label: str, errors: dict[str, str]) -> str:
    try:
        return checked(_Named, {"name": request.form.get(field, "")}).name
    except Problem as problem:
        errors[field] = beside_field(problem, label)
        return ""


def _typed_rules(base: Ruleset, errors: dict[str, str]) -> Ruleset:
    """`base` itself if it adds to `errors`."""
    fields, label, name = numbers(base), _("Name of these house rules"), None
    if request.form.get("house_name", "").strip() not in ("", _own_name(base)):
        name = _name("house_name", label, errors) or None
    values = {key: _value(it) for key, it in fields.items()}
    try:
        return house_rule(base, values, name)
    except WrongNumbers as wrong:
        for key, error in wrong.errors.items():
            if key in fields:
                errors[key] = beside_field(error, say(fields[key].label))
            else:
                errors["house_name"] = beside_field(error, label)
        return base


def _texts(number: Number) -> list[str]:
    """What a field's controls show."""
    value = number.value
    if isinstance(value, list) and number.kind == "list":
        return [", ".join(map(str, value))]
    if isinstance(value, list):
        return [str(each) for each in value]
    return [] if value is None or value is False else [str(value)]


def _value(number: Number) -> object:
    texts = [text.strip() for text in request.form.getlist(number.key)]
    if number.kind == "flag":
        return any(texts)
    if number.kind == "order":
        return [text for text in texts if text]
    if number.kind == "fraction":
        return "".join(texts[:1])
    if number.blank and not any(texts):
        return None
    if number.kind == "list":
        return [_whole(text) for text in re.findall(r"[^\s,;]+", "".join(texts[:1]))]
    return [_whole(text) for text in texts] if number.kind == "pair" else _whole("".join(texts[:1]))


def _whole(text: str) -> int | str:
    """What is no number stays text, for the rules to refuse with the range that they allow."""
    text = text.replace("−", "-")
    return int(re.sub(r"[.,\s]", "", text)) if _WHOLE.fullmatch(text) else text
