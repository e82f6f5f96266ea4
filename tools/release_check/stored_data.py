"""Checks that what a release stored opens whole, and that play goes on from it."""

import json
import shutil
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any, NamedTuple

from tanteo_device.protocol import decode_frame

from .programs import GAMES
from .version import Broken, RunningHub, Version, expect_kept

_PLAYERS = ("Íñigo", "Mei", "Ola", "Zoë")
TO_THE_END = 100_000
_MOST_SITTINGS = 5
_TIMED = {"chess_minutes": 20}
_ACCOUNTS = ("", "/standings", "/logs", "/notes", "/judges")
_CARD = "board = diy-2.42\r\nhub = usb\r\nidioma = es\r\ncountry = ES\r\nwifi = Club\r\n"


class _Stopped(NamedTuple):
    """An event whose hub and units lost power in round 2."""

    path: str
    accounts: dict[str, Any]  # what the hub last said of it
    journals: list[Path]
    states: list[Any]  # what each unit last showed


def a_stopped_event_plays_on(release: Version, today: Version, scratch: Path) -> None:
    """From the database as it was left, and again from a backup that lacks the last presses."""
    for game in GAMES:
        left, restored = scratch / game / "left", scratch / game / "restored"
        left.mkdir(parents=True)
        stopped = _stop_in_mid_game(release, game, left)
        shutil.copytree(left, restored, ignore=shutil.ignore_patterns("hub"))
        with today.hub(left / "hub") as hub:
            found = _accounts(hub, stopped.path)
            found[""]["format"] = stopped.accounts[""]["format"]  # an export has the present one
            expect_kept(stopped.accounts, found, "event")
            _play_on(today, hub, stopped, left)
            imported = hub.call("POST", "/events", stopped.accounts[""])["id"]
            standings = hub.call("GET", f"/events/{imported}/standings")
            expect_kept(stopped.accounts["/standings"], standings, "imported standings")
        today.tanteo("restore", restored / "backup.sqlite", f"--data={restored / 'hub'}")
        with today.hub(restored / "hub") as hub:
            _play_on(today, hub, stopped, restored)


def card_settings_read_the_same(release: Version, today: Version, scratch: Path) -> None:
    card = scratch / "tanteo.txt"
    card.write_text(_CARD + "password = ocho letras\r\n", "utf-16")
    check = "-m", "tanteo_firmware.kit", "unit", "check", card
    if gone := set(release.python(*check).splitlines()) - set(today.python(*check).splitlines()):
        raise Broken(f"the card no longer gives {sorted(gone)}")


def a_released_unit_plays_beside_tables_units(
    release: Version, today: Version, scratch: Path
) -> None:
    """One player has it. If it cannot hold two seats, it is refused as a table's."""
    old, *lying = (scratch / f"journal-{number}" for number in range(3))
    players = [{"id": f"p{number}", "name": name} for number, name in enumerate(_PLAYERS)]
    with today.hub(scratch / "hub") as hub, ThreadPoolExecutor(2) as pool:

        def play(presses: int) -> None:
            sets = (release, [old]), (today, lying)
            jobs = [pool.submit(v.probe, "units", hub.url, presses, 0, *cards) for v, cards in sets]
            for job in jobs:
                job.result()

        file = {"name": "Liga", "ruleset": "life-20", "players": players, "settings": _TIMED}
        path = "/events/" + hub.call("POST", "/events", file)["id"]
        play(0)
        first, *others = ({"code": view_on(card)["code"]} for card in (old, *lying))
        status, _ = hub.client.call("PUT", f"/api/v1{path}/tables/1/unit", first, hub.key)
        holds_two = (release.root / "device/tanteo_device/screens/for_two").is_dir()
        if status != (200 if holds_two else 409):
            raise Broken(f"a released unit is left on a table with status {status}")
        hub.call("PUT", f"{path}/players/p0/unit", first)
        for table, code in enumerate(others, 1):
            hub.call("PUT", f"{path}/tables/{table}/unit", code)
        play_round_1(hub, path, lambda: play(TO_THE_END))


def play_round_1(hub: RunningHub, path: str, play: Callable[[], object]) -> None:
    hub.call("POST", f"{path}/rounds", {"number": 1})
    hub.call("POST", f"{path}/rounds/1/start")
    for _ in range(_MOST_SITTINGS):  # a bot stops when its opponent is slow to answer
        play()
        if all(t["status"] == "agreed" for t in hub.call("GET", f"{path}/live")["tables"]):
            return
    raise Broken("the round does not end")


def view_on(journal: Path) -> Any:
    return _records(journal, "view")[-1]


def _stop_in_mid_game(release: Version, game: str, folder: Path) -> _Stopped:
    journals = [folder / f"journal-{number}" for number in range(len(_PLAYERS))]
    players = [{"id": f"p{number}", "name": name} for number, name in enumerate(_PLAYERS)]
    with release.hub(folder / "hub") as hub:
        file = {"name": "Liga de otoño", "ruleset": game, "seed": 1, "players": players}
        path = "/events/" + hub.call("POST", "/events", file)["id"]
        hub.call("POST", f"{path}/judges", {"name": "Marta"})
        release.probe("units", hub.url, 0, 0, *journals)
        for player, journal in zip(players, journals, strict=True):
            code = view_on(journal)["code"]
            hub.call("PUT", f"{path}/players/{player['id']}/unit", {"code": code})
        for number, presses in ((1, TO_THE_END), (2, 14)):
            hub.call("POST", f"{path}/rounds", {"number": number})
            hub.call("POST", f"{path}/rounds/{number}/start")
            release.probe("units", hub.url, presses, 0, *journals)
        release.tanteo("backup", folder / "backup.sqlite", f"--data={folder / 'hub'}")
        states = release.probe("units", hub.url, 4, 1, *journals)["at_end"]
        accounts = _accounts(hub, path)
    assert all(states), "a game ended too soon"
    assert _journalled(journals) != _folded(accounts["/logs"]), "no press was left unsent"
    return _Stopped(path, accounts, journals, states)


def _play_on(today: Version, hub: RunningHub, stopped: _Stopped, folder: Path) -> None:
    journals = [folder / journal.name for journal in stopped.journals]
    before = _journalled(journals)
    shown = today.probe("units", hub.url, TO_THE_END, 0, *journals)
    expect_kept(stopped.states, shown["at_start"], "the units' games")
    statuses = {table["status"] for table in hub.call("GET", f"{stopped.path}/live")["tables"]}
    if statuses != {"agreed"}:
        raise Broken(f"the round ends with tables that are {sorted(statuses)}")
    folded = _folded(hub.call("GET", f"{stopped.path}/logs"))
    if folded != _journalled(journals) or not set(before) <= set(folded):
        raise Broken("the hub does not hold each of the journals' entries exactly once")


def _accounts(hub: RunningHub, path: str) -> dict[str, Any]:
    return {route: hub.call("GET", path + route) for route in _ACCOUNTS}


def _records(journal: Path, kind: str) -> list[dict[str, Any]]:
    records = map(decode_frame, journal.read_bytes().splitlines())
    return [record for record in records if record and record["t"] == kind]


def _journalled(journals: list[Path]) -> list[tuple[str, int, str]]:
    return sorted(
        _key(_records(journal, "unit")[0]["unit"], entry)
        for journal in journals
        for entry in _records(journal, "entry")
    )


def _folded(logs: dict[str, Any]) -> list[tuple[str, int, str]]:
    return sorted(_key(entry["unit"], entry) for seat in logs["seats"] for entry in seat["log"])


def _key(unit: str, entry: dict[str, Any]) -> tuple[str, int, str]:
    return unit, entry["seq"], json.dumps(entry["action"], sort_keys=True)
