"""Swiss rounds: players meet others with the same points, and nobody is knocked out."""

from collections import Counter, defaultdict
from dataclasses import dataclass

from ..model import Event, Player
from ..ranking import Standing, rank
from ..tables import Round, Table, bye_for
from .base import Format, luck_of
from .look_ahead import MOST_AHEAD, far_sighted
from .swiss_matching import Entrant, best_matching

Pairs = list[tuple[str, str]]


class Swiss(Format):
    def check(self, event: Event) -> None:
        self.check_enough_players(event)

    def pair(self, event: Event) -> Round:
        number = len(event.rounds) + 1
        to_come = self.planned_rounds(event) - number
        present = [row for row in rank(event).rows if event.expects(row.player)]
        return Round(tables=self.numbered(event, number, swiss_tables(event, present, to_come)))

    def grounds(self, event: Event) -> object:
        number, settings = len(event.rounds) + 1, event.settings
        sitting_out = [(p.id, p.ringer) for p in event.players if p.ringer or number in p.byes]
        clubmates = _clubmates(event) if number == 1 or settings.clubs_apart else []
        if number == 1:
            return sitting_out, clubmates
        pairing = settings.pairing or event.ruleset.tournament.pairing
        choices = event.tiebreaks, pairing, self.planned_rounds(event)
        return super().grounds(event), sitting_out, clubmates, choices

    def is_over(self, event: Event) -> bool:
        return len(event.rounds) >= self.planned_rounds(event)


@dataclass(slots=True)
class _Met:
    """A player's past opponents by their places in the field. The matching asks about very few."""

    opponents: list[str]
    ids: list[str]

    def __contains__(self, place: object) -> bool:
        return isinstance(place, int) and self.ids[place] in self.opponents


def swiss_tables(event: Event, present: list[Standing], to_come: int) -> list[Table]:
    """The next round of these players, who are in the order of the standings."""
    number = len(event.rounds) + 1
    rows = [row for row in present if number not in row.player.byes]
    # A ringer is there so that nobody sits out, and so is the one to sit out of an odd field.
    if len(rows) % 2 and (ringers := [row for row in rows if row.player.ringer]):
        rows.remove(ringers[-1])
    resting = [row for row in present if number in row.player.byes]
    pairs: Pairs
    if len(rows) < 2:  # all that is left of a draft's pod
        pairs, bye = [], next((row.player.id for row in rows), None)
    elif event.rounds:
        pairs, bye = _later_pairs(event, rows, resting, to_come)
    else:
        pairs, bye = _first_pairs(event, rows)
    position = {row.player.id: index for index, row in enumerate(rows)}
    ordered = sorted(sorted(map(position.__getitem__, pair)) for pair in pairs)
    given = [row.player.id for row in resting]
    return [
        *(Table((rows[a].player.id, rows[b].player.id)) for a, b in ordered),
        *map(bye_for, given if bye is None else [*given, bye]),
    ]


def _later_pairs(
    event: Event, rows: list[Standing], resting: list[Standing], to_come: int
) -> tuple[Pairs, str | None]:
    """The `resting` have a given bye, and will play in the rounds `to_come`."""
    number = len(event.rounds) + 1
    order = list(range(len(rows)))
    if event.redraws or (event.settings.pairing or event.ruleset.tournament.pairing) == "random":
        luck_of(event).shuffle(order)
        order.sort(key=lambda index: -rows[index].points)
    everyone = [*(rows[index] for index in order), *resting]
    ids = [row.player.id for row in everyone]
    entrants = [
        Entrant(
            row.points,
            row.record.byes + 1 if number in row.player.byes else row.record.byes,
            _Met(row.record.met, ids),
            standing,
            row.player.club.casefold() if event.settings.clubs_apart and row.player.club else None,
        )
        for row, standing in zip(everyone, [*order, *[0] * len(resting)], strict=True)
    ]
    field = entrants[: len(rows)]
    matching = best_matching(field, band=4 * len(event.rounds) + 1)
    if to_come > 0 and len(entrants) <= MOST_AHEAD:
        matching = far_sighted(matching, field, entrants[len(rows) :], to_come)
    pairs, bye = matching
    return [(ids[i], ids[j]) for i, j in pairs], None if bye is None else ids[bye]


def _club(player: Player) -> object:
    return player.club.casefold() if player.club else player


def _clubmates(event: Event) -> list[list[str]]:
    clubs = defaultdict(list)
    for player in event.players:
        if player.club:
            clubs[_club(player)].append(player.id)
    return [ids for ids in clubs.values() if len(ids) > 1]


def _first_pairs(event: Event, rows: list[Standing]) -> tuple[Pairs, str | None]:
    """By lot, with clubmates apart. That needs no solver."""
    players = [row.player for row in rows]
    luck_of(event).shuffle(players)
    bye = None
    if len(players) % 2:
        largest, members = Counter(map(_club, players)).most_common(1)[0]
        # A club of over half the field must meet itself, less often if one of it sits out.
        crowded = 2 * members > len(players)
        bye = next(p for p in reversed(players) if not crowded or _club(p) == largest)
        players.remove(bye)
    pairs = [[a, b] for a, b in zip(players[::2], players[1::2], strict=True)]
    clashes = defaultdict(list)
    for pair in pairs:
        if _club(pair[0]) == _club(pair[1]):
            clashes[_club(pair[0])].append(pair)
    for club, clashing in clashes.items():
        strangers = (pair for pair in pairs if club not in map(_club, pair))
        still = (pair for pair in clashing if _club(pair[0]) == _club(pair[1]))
        for pair, partners in zip(still, strangers, strict=False):
            pair[1], partners[0] = partners[0], pair[1]
    return [(a.id, b.id) for a, b in pairs], bye.id if bye else None
