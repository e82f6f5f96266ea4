"""What a tournament format must provide."""

import zlib
from abc import ABC, abstractmethod
from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from ...fast_json import json_bytes
from ...problems import Conflict, Problem
from ..model import FIRST_EDITION, Event
from ..ranking import Advance
from ..table_numbers import numbered
from ..tables import Round, Table
from ..teams.entrants import entrants

_FIRST_EDITIONS_ROUNDS = 5  # for a ruleset with no table of rounds


def usual_rounds(event: Event) -> int:
    """The ruleset's, for the event's entrants, or for one pod of a draft."""
    has_table = (event.ruleset.data.get("tournament") or {}).get("rounds")
    if event.edition == FIRST_EDITION and not has_table:
        return _FIRST_EDITIONS_ROUNDS
    field = entrants(event).field_size
    return event.ruleset.tournament.suggested_rounds(min(field, event.settings.draft_pod or field))


def luck_of(event: Event) -> Random:
    """For pairing the next round."""
    return event.random("pairing", len(event.rounds) + 1, *filter(None, [event.redraws]))


class ResultEffects(NamedTuple):
    event: Event  # with a result changed, and all that follows from it
    effects: list[Problem]  # for the organiser to read; none is raised
    reseats: bool = False


class Format(ABC):
    """How the rounds of one stage of an event are paired, and what their results decide.

    The defaults suit a format in which everyone plays each round, for points.
    """

    may_draw = True
    seats_freely = True  # the organiser may add tables, give byes and draw again

    @abstractmethod
    def check(self, event: Event) -> None:
        """Raises whatever `pair` would, without the work of pairing."""

    @abstractmethod
    def pair(self, event: Event) -> Round:
        """The event's next round. The same event and seed always give the same one."""

    @abstractmethod
    def is_over(self, event: Event) -> bool:
        """Whether no more rounds are due, once those that exist have their results."""

    def planned_rounds(self, event: Event) -> int:
        """Once play has begun, nobody's coming or going changes it."""
        return event.settings.rounds or usual_rounds(event)

    def before_pairing(self, event: Event) -> Event:
        """The event with a record of whatever pairing its next round leaves to luck."""
        return event

    def grounds(self, event: Event) -> object:
        """All that decides who meets whom in the next round, but for who is present."""
        results = [row for round in event.rounds for row in round.outline]
        return results, [(it.id, -it.points_given) for it in event.players if it.points_given]

    def digest(self, event: Event) -> str:
        """Of the `grounds`. A draft keeps it, to tell later whether it is out of date."""
        return f"{zlib.crc32(json_bytes(self.grounds(event))):08x}"

    def is_out_of_date(self, event: Event) -> bool:
        """Whether the event's draft might come out differently if it were paired now."""
        paired_on = event.rounds[-1].paired_on
        return paired_on not in ("", self.digest(self.without_draft(event, for_good=False)))

    def check_enough_players(self, event: Event) -> None:
        number = len(event.rounds) + 1
        if sum(event.expects(p) and number not in p.byes for p in event.players) >= 2:
            return
        if event.is_of_teams:
            raise Conflict(
                "too_few_players", "Pairing needs two teams that have players here, and no bye."
            )
        if sum(not player.dropped for player in event.players) >= 2:
            raise Conflict(
                "too_few_players", "Pairing needs two players who have checked in and have no bye."
            )
        raise Conflict(
            "too_few_players", "Pairing needs at least two players who have not dropped."
        )

    def check_edit(self, before: Event, after: Event) -> None:  # noqa: B027
        """Raises if an event that begins in this format cannot be changed so."""

    def check_seats_freely(self) -> None:
        if not self.seats_freely:
            raise Conflict("cut_begun", "The knock-out has already been paired.")

    def check_may_swap(self) -> None:  # noqa: B027
        """Raises if its drafts allow neither a swap nor another draw."""

    def numbered(self, event: Event, number: int, tables: Sequence[Table]) -> tuple[Table, ...]:
        """The matches at their table numbers, and then the byes."""
        return numbered(event, number, tables)

    def after_change(
        self, before: Event, after: Event, number: int, position: int
    ) -> ResultEffects:
        """What a changed result in one of its rounds does to the rounds paired from it."""
        stays = Problem(
            "round_stays",
            "The standings change. Round %(round)s stays as paired, unless you pair it again.",
            round=number + 1,
        )
        return ResultEffects(after, [stays])

    def after_earlier_change(self, before: Event, after: Event) -> list[Problem]:
        """What a changed result in an earlier stage means for this one."""
        return []

    def without_draft(self, event: Event, for_good: bool) -> Event:
        """The event less its last round, which is either discarded or about to be paired again."""
        return event.but(rounds=event.rounds[:-1])

    def at_start(self, event: Event, table: Table) -> Table:
        """One of its tables, as its round is first published."""
        return table

    def is_out(self, event: Event, player_id: str) -> bool:
        """Whether the player can have no table in any round to come."""
        return False

    def advances(self, event: Event) -> dict[str, Advance]:
        """By player, where this format ranks them ahead of their points."""
        return {}
