"""A match: the seats of one table, folded as their entries arrive."""

import json
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from tanteo_rules import Json, Report, Ruleset, Seat, Setup, State
from tanteo_rules.core.seats import Side
from tanteo_rules.families.table import family_of

from ...store.entries import StoredEntry
from ...store.units import Ticket
from ...tournament.result_life import Claim, Heard
from ...tournament.results import reported_result
from ...tournament.tables import Result, Table


class _Reported(NamedTuple):
    report: Report
    length: int  # of the match, with this report
    alone: bool
    shared: bool
    from_page: bool


class Match:
    def __init__(
        self,
        ruleset: Ruleset,
        setup: Setup | None,
        sides: Sequence[Side],
        entries: Iterable[StoredEntry],
    ) -> None:
        self.ruleset = ruleset
        self.setup = setup
        self.damaged = False  # entries are missing, so its figures and reports count for nothing
        self.score_told: tuple[int, ...] = ()  # to the other boards of its team match
        self.seats = {side: Seat(ruleset, setup) for side in sides}
        self.entries: dict[Side, list[StoredEntry]] = {side: [] for side in sides}
        self._corrections: dict[str | None, list[Json]] = {}
        self._reported: dict[Side, list[_Reported]] = {side: [] for side in sides}
        self._family = family_of(ruleset)
        self._turns_began_at: list[float] = []  # from the second turn to the present one
        for entry in entries:
            assert entry.seat is not None
            seat, action = self.seats[entry.seat], json.loads(entry.action)
            (seat.correct if entry.fate == "correction" else seat.apply)(action)
            self.add(entry, action)

    def add(self, entry: StoredEntry, action: Json) -> None:
        """Keep an entry whose action the seat has just accepted."""
        assert entry.seat is not None
        self.entries[entry.seat].append(entry)
        if entry.fate == "correction":
            self._corrections.setdefault(entry.ticket, []).append(
                {"after": entry.seq, "action": action}
            )
        if action["do"] == "report" and (report := self.seats[entry.seat].state.report):
            how = entry.fate == "alone", bool(entry.shared), entry.is_from_page
            made = _Reported(report, self.length, *how)
            self._reported[entry.seat].append(made)
        if turn := self.turn:
            del self._turns_began_at[turn - 1 :]  # those that were undone
            while len(self._turns_began_at) < turn - 1:
                self._turns_began_at.append(entry.at)

    @property
    def states(self) -> list[State]:
        return [seat.state for seat in self.seats.values()]

    @property
    def turn(self) -> int:
        """The table's, in a game of set turns, and otherwise 0. One seat may forget to count it."""
        return max(self._family.turn_of(seat.state) for seat in self.seats.values())

    @property
    def turn_began_at(self) -> float | None:
        return self._turns_began_at[-1] if self._turns_began_at else None

    @property
    def has_ended(self) -> bool:
        """Whether any seat says that no more turns will be played."""
        states = self.states
        if any(it.report or self._family.has_ended(it) for it in states):
            return True
        return sum(not it.conceded for it in states) < 2

    @property
    def game_won_by(self) -> str | None:
        return self._family.game_won_by(self.states)

    def score_so_far(self, best_of: int) -> tuple[int, ...]:
        """In a duel: what the seats have counted, in their order."""
        if self.damaged:
            return 0, 0
        first, second = self.states
        return self._family.progress(first, second, best_of).proposal.score

    @property
    def outline(self) -> str:
        """It changes with what a table's card says in words, so a page knows to draw it again."""
        family, marks, out = self._family, [], self.out
        for side, seat in self.seats.items():
            state = seat.state
            ending = "e" if family.has_ended(state) else ""
            if state.conceded:
                ending = "c"
            elif side in out:
                ending = "o"
            marks.append(f"{family.turn_of(state)}.{family.games_counted(state)}{ending}")
        marks.append(self.game_won_by or "")
        is_untouched = self.turn and not self.length  # its card does not show its first turn yet
        return "" if is_untouched else " ".join(marks)

    @property
    def length(self) -> int:
        """How many entries its seats have folded."""
        return sum(map(len, self.entries.values()))

    def corrections(self, ticket: str) -> list[Json]:
        return list(self._corrections.get(ticket, ()))

    @property
    def flags(self) -> list[Json]:
        if self.damaged:
            return []
        return self._family.flags(self.states)

    def claim(self, table: Table, side: Side) -> Claim | None:
        """The seat's standing report, unless a judge has reopened the table since it was made."""
        if (standing := self.seats[side].state.report) is None or self.damaged:
            return None
        # Undo brings back the very object, which tells it from an equal report.
        made = next(each for each in reversed(self._reported[side]) if each.report is standing)
        report = standing.turned_for(side)
        result = reported_result(self.ruleset, table, report)
        if result is None or made.length <= table.agreement.reports_from:
            return None
        return Claim(report, result, made.alone, made.shared, made.from_page)

    def claims(self, table: Table) -> dict[Side, Claim]:
        return {side: claim for side in self.seats if (claim := self.claim(table, side))}

    @property
    def out(self) -> dict[Side, str]:
        """In a game of larger tables: each seat that is out by its own count, with the reason."""
        if self.damaged or not self.ruleset.has_larger_tables:
            return {}
        reasons = {side: self._family.why_out(seat.state) for side, seat in self.seats.items()}
        return {side: reason for side, reason in reasons.items() if reason}

    def heard(self, table: Table) -> Heard:
        """What the seats say by themselves, whoever has a counter."""
        played = [side for side, entries in self.entries.items() if entries]
        return Heard(self.claims(table), out=self.out, played=played)

    def spoke_shared(self, table: Table, side: Side) -> bool:
        """Whether a shared counter made the seat's report, or made or withdrew its last one."""
        made = self._reported[side]
        if claim := self.claim(table, side):
            return claim.shared
        return bool(made and (made[-1].shared or self.entries[side][-1].shared))

    def once_agreed(self, table: Table) -> Result | None:
        """The latest score that each seat has reported at some time, whether or not it stands."""
        if self.damaged:
            return None
        since = table.agreement.reports_from
        first, *others = (
            [each.report.turned_for(side) for each in made if each.length > since]
            for side, made in self._reported.items()
        )
        by_all = set(first).intersection(*others)
        latest = next((report for report in reversed(first) if report in by_all), None)
        return latest and reported_result(self.ruleset, table, latest)

    def is_as_left_by(self, ticket: Ticket) -> bool:
        """Whether all that the ticket's seat has folded since it was issued came under it."""
        entries = self.entries[ticket.seat]
        if self.damaged or ticket.base > len(entries):
            return False
        # A report that was brought back alone has a base from the game that the restore took.
        if any(entry.ticket == ticket.id for entry in entries[: ticket.base]):
            return False
        return all(entry.ticket == ticket.id for entry in entries[ticket.base :])

    def is_open_to(self, unit: str, side: Side) -> bool:
        """Whether a shared counter may take the seat with no word from the desk.

        It would show the opponent a secret, or let them take a report back.
        """
        seat = self.seats[side]
        chosen_at = seat.secret_chosen_at
        known = chosen_at is None or self.entries[side][chosen_at].unit == unit
        return known and not seat.state.report

    def public_state(self, table: Table, side: Side) -> Json:
        """A seat as others may see it. Its secrets open once the table is agreed."""
        return self.seats[side].state.to_json(secrets=table.status == "agreed")
