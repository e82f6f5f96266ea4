"""Checks that a release's units, which may know of neither, play in teams and in a draft."""

from functools import partial
from pathlib import Path

from .stored_data import TO_THE_END, play_round_1, view_on
from .version import Broken, Version

_PLAYERS = [{"id": f"p{n}", "name": f"Player {n}"} for n in range(5)]


def released_units_play_in_teams_and_drafts(
    release: Version, today: Version, scratch: Path
) -> None:
    """Five players, so that one is a reserve in the first event and has the bye in the second."""
    in_teams = [{**player, "team": "AB"[n % 2]} for n, player in enumerate(_PLAYERS)]
    with today.hub(scratch / "hub") as hub:
        for setting, size, players in (("team_size", 2, in_teams), ("draft_pod", 8, _PLAYERS)):
            file = {"name": "Liga", "ruleset": "life-20", "players": players}
            path = (
                "/events/"
                + hub.call("POST", "/events", {**file, "settings": {setting: size}})["id"]
            )
            cards = [scratch / f"{setting}-{player['id']}" for player in players]
            release.probe("units", hub.url, 0, 0, *cards)
            for player, card in zip(players, cards, strict=True):
                hub.call(
                    "PUT", f"{path}/players/{player['id']}/unit", {"code": view_on(card)["code"]}
                )
            if setting == "draft_pod":
                hub.call("POST", f"{path}/pods", {})
            hub.call("PUT", f"{path}/named-clock", {"name": "Deck building", "minutes": 25})
            release.probe("units", hub.url, 0, 0, *cards)
            if [view_on(card)["player"] for card in cards] != [it["name"] for it in players]:
                raise Broken(f"with {setting}, a unit does not take the view before round 1")
            play_round_1(hub, path, partial(release.probe, "units", hub.url, TO_THE_END, 0, *cards))
