"""The organiser's list of games: the shipped ones, and the house rules that events have used."""

from collections.abc import Mapping
from typing import NamedTuple

from flask_babel import gettext as _

from tanteo_rules import RulesError, Ruleset, shipped, shipped_ids
from tanteo_rules.loading.earlier import corrected
from tanteo_rules.loading.listing import Group, group_of

from ....problems import from_rules_within
from ....service.queries.events import get_event
from ....store.events import Listing
from ...context import ask
from ...words.language import say

_OF_EVENT = "event:"


class Game(NamedTuple):
    key: str  # what a form sends for it
    label: str
    has_two_seats: bool


def group_labels() -> dict[Group, str]:
    """The groups of the first list, in its order."""
    return {
        "cards": _("Card games"),
        "miniatures": _("Miniatures"),
        "other": _("Any other game"),
        "house": _("Your house rules"),
    }


def list_games(events: Mapping[str, Listing]) -> dict[Group, list[Game]]:
    groups: dict[Group, list[Game]] = {}
    # A form starts from its first game, and most nights are of duels.
    for rules in sorted(map(shipped, shipped_ids()), key=lambda rules: rules.has_larger_tables):
        game = Game(rules.id, say(rules.name), not rules.has_larger_tables)
        groups.setdefault(group_of(rules), []).append(game)
    used: dict[str, Listing] = {}
    for id, event in events.items():
        rules = corrected(event.ruleset)
        is_new = all(rules.data != other.ruleset.data for other in used.values())
        if is_new and group_of(rules) == "house":
            used[id] = event._replace(ruleset=rules)
    names = [game.label for games in groups.values() for game in games]
    names += [say(event.ruleset.name) for event in used.values()]
    for id, event in used.items():
        name = say(event.ruleset.name)
        # Namesakes are told apart by the latest event that used each.
        label = f"{name} · {event.name}" if names.count(name) > 1 else name
        game = Game(_OF_EVENT + id, label, not event.ruleset.has_larger_tables)
        groups.setdefault("house", []).append(game)
    return groups


def find_game(key: str) -> Ruleset:
    if key.startswith(_OF_EVENT):
        return corrected(ask(get_event, key.removeprefix(_OF_EVENT)).ruleset)
    try:
        return shipped(key)
    except RulesError as error:
        raise from_rules_within(error, "bad_ruleset") from None
