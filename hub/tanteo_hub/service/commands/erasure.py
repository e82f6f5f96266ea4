"""Erasing a member, which leaves their results under a neutral name."""

from __future__ import annotations

from collections.abc import Collection

from ...problems import Conflict
from ...store.notes import Note, rewrite_notes
from ...tournament.members import ERASED
from ..state.hub import Hub, signature
from .links import revoke_token
from .rulings import forget_rulings

# It is stored like any name, and reaches files and readers of either language, so it suits both.
_NEUTRAL = "Anon."


def erase_member(hub: Hub, member: str) -> str:
    """Returns their new name, such as "Anon. 1"."""
    erased, listings = hub.club.member(member), hub.club.listings()
    for id, _ in erased.appearances:
        if not listings[id].finished:
            raise Conflict(
                "still_playing",
                "%(name)s is in %(event)s. Remove them from it or finish it, and then erase them.",
                name=erased.label,
                event=listings[id].name,
            )
    number = (hub.db.meta("erased") or 0) + 1
    hub.keep("erased", number)
    name, stand_in = f"{_NEUTRAL} {number}", ERASED + hub.token(48)
    for id, player_id in erased.appearances:
        hosted = hub.hosted(id)
        was = hosted.event.player(player_id)
        hub.save(hosted, hosted.event.with_player(was.but(name=name, club=None, member=stand_in)))
        revoke_token(hub, id, player_id)
        forget_rulings(hub, id, player_id)
        _erase_from_log(hub, id, was.name, name)
        for unit in hub.units.by_id.values():
            if unit.final and unit.final["player"] == was.name:
                unit.final = None
                hub.units.save(unit)
                hub.tell([unit])
    return name


def _erase_from_log(hub: Hub, id: str, name: str, neutral: str) -> None:
    """The log knows people only by name, so a namesake in the same event loses theirs too."""
    names = {name, signature(name)}

    def rewritten(note: Note) -> Note:
        details = note.details
        if (
            note.kind == "player_changed"
            and details["changes"].get("name", details["name"]) in names
        ):
            names.add(details["name"])  # what they were called until then
            kept = {k: v for k, v in details["changes"].items() if k not in ("club", "member")}
            details = {**details, "changes": kept}
        renamed = {key: _renamed(value, names, neutral) for key, value in details.items()}
        return Note(note.at, neutral if note.author in names else note.author, note.kind, renamed)

    rewrite_notes(hub.db, id, rewritten)


def _renamed(value: object, names: Collection[str], neutral: str) -> object:
    if isinstance(value, list):
        return [_renamed(each, names, neutral) for each in value]
    if isinstance(value, dict):
        return {key: _renamed(each, names, neutral) for key, each in value.items()}
    return neutral if value in names else value
