"""Any format, played between teams. It decides which teams meet, and their boards follow."""

from collections.abc import Sequence

from ...problems import Conflict, Problem
from ..model import Event
from ..tables import Round, Table
from ..teams.boards import boards_for, laid_out, reseated
from ..teams.checks import check_has_team, check_round
from ..teams.entrants import entrants
from ..teams.matches import as_table, grouped
from .base import Format, ResultEffects


class ForTeams(Format):
    """A board may always be drawn. Players rank by their own results, so none `advances`."""

    def __init__(self, between_teams: Format) -> None:
        self._format = between_teams
        self.seats_freely = between_teams.seats_freely

    def check(self, event: Event) -> None:
        teams = entrants(event)
        for number, round in enumerate(teams.rounds, 1):
            if level := next((table for table in round.tables if not table.done), None):
                raise Conflict(
                    "level_match",
                    "%(first)s and %(second)s are level in round %(round)s. Name the winner first.",
                    first=level.seats[0],
                    second=level.seats[1],
                    round=number,
                )
        self._format.check(teams)

    def pair(self, event: Event) -> Round:
        round = self._format.pair(entrants(event))
        return round.but(tables=boards_for(event, round.tables))

    def is_over(self, event: Event) -> bool:
        return self._format.is_over(entrants(event))

    def planned_rounds(self, event: Event) -> int:
        return self._format.planned_rounds(entrants(event))

    def before_pairing(self, event: Event) -> Event:
        return self._format.before_pairing(event)

    def grounds(self, event: Event) -> object:
        return self._format.grounds(entrants(event))

    def is_out_of_date(self, event: Event) -> bool:
        return self._format.is_out_of_date(entrants(event))

    def check_edit(self, before: Event, after: Event) -> None:
        if after.teams is not before.teams:
            for player in after.players:
                check_has_team(player)
        for index, round in enumerate(after.rounds):
            if index >= len(before.rounds) or round is not before.rounds[index]:
                check_round(after, round)
        self._format.check_edit(entrants(before), entrants(after))

    def check_seats_freely(self) -> None:
        self._format.check_seats_freely()

    def check_may_swap(self) -> None:
        self._format.check_may_swap()

    def numbered(self, event: Event, number: int, tables: Sequence[Table]) -> tuple[Table, ...]:
        matches = {match.teams: match for match in grouped(event, number, tables)}
        pairings = [as_table(event, match) for match in matches.values()]
        layings = [
            (pairing.number, [board.but(number=None) for board in matches[pairing.seats].boards])
            for pairing in self._format.numbered(entrants(event), number, pairings)
        ]
        return laid_out(event, layings)

    def after_change(
        self, before: Event, after: Event, number: int, position: int
    ) -> ResultEffects:
        teams = entrants(after)
        team = after.team_of(after.round(number).tables[position].seats[0])
        [at] = teams.round(number).by_player[team]
        found = self._format.after_change(entrants(before), teams, number, at)
        event = after.but(rounds=after.rounds[: len(found.event.rounds)])
        for later, round in enumerate(found.event.rounds, 1):
            if round is not teams.round(later):
                event = event.with_round(later, self._paired_anew(event, later, round))
        return found._replace(event=event)

    def _paired_anew(self, event: Event, number: int, between_teams: Round) -> Round:
        round = reseated(event, number, between_teams.tables)
        if round.draft:
            return round
        tables = (it if it.key or it.done else self.at_start(event, it) for it in round.tables)
        return round.but(tables=tuple(tables))

    def after_earlier_change(self, before: Event, after: Event) -> list[Problem]:
        return self._format.after_earlier_change(entrants(before), entrants(after))

    def without_draft(self, event: Event, for_good: bool) -> Event:
        return self._format.without_draft(event, for_good)

    def at_start(self, event: Event, table: Table) -> Table:
        return self._format.at_start(event, table)

    def is_out(self, event: Event, player_id: str) -> bool:
        return self._format.is_out(entrants(event), event.team_of(player_id))
