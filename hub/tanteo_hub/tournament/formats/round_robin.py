"""A round robin: everyone meets everyone once, by a schedule that round 1 settles.

The players stand in a ring of places, and each round pairs them across it. One place stays still
while the others move on by one. In an odd field it is empty, and whoever faces it has a bye.
"""

from ...problems import Conflict
from ..model import Event, Player
from ..tables import Round, Table, bye_for
from ..teams.entrants import entrants
from .base import Format

MOST_PLAYERS = 30
Place = str | None
Meeting = tuple[Place, Place]


class RoundRobin(Format):
    seats_freely = False

    def planned_rounds(self, event: Event) -> int:
        return max(1, 2 * len(_first_meetings(event)) - 1)

    def is_over(self, event: Event) -> bool:
        return len(event.rounds) >= self.planned_rounds(event)

    def check(self, event: Event) -> None:
        if event.rounds and self.is_over(event):
            raise Conflict("schedule_over", "Everyone has met everyone. Finish, or call a cut.")
        self.check_enough_players(event)
        is_too_large = 2 * len(_first_meetings(event)) > MOST_PLAYERS
        if is_too_large and event.is_of_teams:
            raise Conflict(
                "too_many_players", "A round robin has at most %(most)s teams.", most=MOST_PLAYERS
            )
        if is_too_large:
            raise Conflict(
                "too_many_players", "A round robin has at most %(most)s players.", most=MOST_PLAYERS
            )
        _check_placed(_without_a_place(event))

    def pair(self, event: Event) -> Round:
        number = len(event.rounds) + 1
        tables = _tables(event, meetings_by_round(event)[number - 1])
        return Round(self.numbered(event, number, tables))

    def is_out_of_date(self, event: Event) -> bool:
        return False  # no result or setting changes the schedule

    def check_edit(self, before: Event, after: Event) -> None:
        if after.started:
            ids = {player.id for player in _without_a_place(before) if before.started}
            _check_placed([player for player in _without_a_place(after) if player.id not in ids])
        had = {player.id: player.byes for player in before.players}
        if any(set(player.byes) - set(had.get(player.id, ())) for player in after.players):
            self.check_seats_freely()

    def check_may_swap(self) -> None:
        self.check_seats_freely()

    def check_seats_freely(self) -> None:
        raise Conflict(
            "fixed_schedule",
            "A round robin follows its schedule: no swaps, given byes or new draws.",
        )


def schedule(event: Event) -> list[tuple[Table, ...]]:
    """Each round as it was paired, or as it would be with the entrants who are here now."""
    event = entrants(event)
    if not (meetings := meetings_by_round(event)):
        return []
    paired = [round.tables for round in event.opening.rounds]
    if event.finished or event.cut:
        return paired
    return paired + [tuple(_tables(event, each)) for each in meetings[len(paired) :]]


def _check_placed(players: list[Player]) -> None:
    if players:
        raise Conflict(
            "schedule_full",
            "%(name)s has no place in the schedule of this round robin, which round 1 settled.",
            name=players[0].name,
        )


def _tables(event: Event, meetings: list[Meeting]) -> list[Table]:
    tables = []
    for meeting in meetings:
        here = tuple(id for id in meeting if id and event.expects(event.by_id[id]))
        if len(here) == 2:
            tables.append(Table(here))
        elif here:
            tables.append(bye_for(here[0]))
    return sorted(tables, key=lambda table: table.is_bye)


def _first_meetings(event: Event) -> list[Meeting]:
    """Round 1's, or else the lot's. An odd field's last has the empty place."""
    if event.rounds:
        tables = event.rounds[0].tables
        meetings: list[Meeting] = [(t.seats[0], t.seats[1]) for t in tables if not t.is_bye]
        alone: list[Place] = [*sorted(t.seats[0] for t in tables if t.is_bye)]
    else:
        meetings, alone = [], [*sorted(p.id for p in event.players if event.expects(p))]
        event.random("pairing", 1).shuffle(alone)
    alone += [None] * (len(alone) % 2)
    return meetings + list(zip(alone[::2], alone[1::2], strict=True))


def _latecomers(event: Event) -> list[Player]:
    """Those who have played first, so that nobody loses the place that they were given."""
    if not event.opening.rounds:  # a cut may be called before any round
        return []
    first, played = event.rounds[0].seated, {id for r in event.rounds[1:] for id in r.seated}
    late = (p for p in event.players if p.id not in first and (p.id in played or event.expects(p)))
    return sorted(late, key=lambda player: player.id not in played)


def _without_a_place(event: Event) -> list[Player]:
    is_odd = bool(event.rounds) and len(event.rounds[0].seated) % 2
    return [player for player in _latecomers(event)[is_odd:] if event.expects(player)]


def meetings_by_round(event: Event) -> list[list[Meeting]]:
    """Round 1's order of tables and seats makes no difference to the rest."""
    first = _first_meetings(event)
    if not 1 <= len(first) <= MOST_PLAYERS // 2:
        return []
    met = sorted(sorted((a, b)) for a, b in first if a and b)
    facing: list[list[Place]] = [[a, b] for a, b in met]
    event.random("schedule").shuffle(facing)
    if None in first[-1]:
        facing.insert(0, [next((player.id for player in _latecomers(event)), None), first[-1][0]])
    still, *ring = [a for a, _ in facing] + [b for _, b in reversed(facing)]
    rounds = [first]
    for number in range(1, len(ring)):
        places = [still, *ring[-number:], *ring[:-number]]
        pairs = [(places[at], places[-1 - at]) for at in range(len(facing))]
        # So that each player has each seat about as often.
        rounds.append([pair[::-1] if (at or number) % 2 else pair for at, pair in enumerate(pairs)])
    return rounds
