"""The order of a team event's floor: a match's boards stay together, and urgent matches lead."""

from collections.abc import Sequence
from typing import NamedTuple

from ....service.queries.overview import Watched
from ....service.queries.team_floor import Scored


class WatchedMatch(NamedTuple):
    scored: Scored
    group: str  # "attention", "playing" or "finished"
    boards: list[Watched]  # those that need attention, and then by number


def in_floor_order(matches: Sequence[Scored], tables: Sequence[Watched]) -> list[WatchedMatch]:
    """A team's bye has no tables, and is left out."""
    by_number = {watched.table.number: watched for watched in tables}
    listed = []
    for scored in matches:
        if scored.match.is_bye:
            continue
        boards = [by_number[number] for number in scored.match.numbers]
        boards.sort(key=lambda board: board.order[0])
        listed.append(WatchedMatch(scored, _group(scored, boards), boards))
    return sorted(listed, key=_urgency)


def _group(scored: Scored, boards: Sequence[Watched]) -> str:
    if boards[0].alerts or scored.score["awaits_winner"]:
        return "attention"
    return "finished" if scored.score["done"] else "playing"


def _urgency(watched: WatchedMatch) -> tuple[int, int, int]:
    group = ("attention", "playing", "finished").index(watched.group)
    return group, watched.boards[0].order[0], watched.scored.match.numbers[0]
