"""An event and its parts. An edit makes a new value, which shares the rest with the old."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from random import Random
from typing import Annotated, Any, ClassVar, Literal, NamedTuple

from pydantic import Field, StrictBool, StrictInt

from tanteo_rules import Ruleset, Setup, flip_setup, parse_setup
from tanteo_rules.core.family import Family
from tanteo_rules.families.table import family_of

from ..problems import MOST_BONUSES, MOST_ROUNDS, Conflict, NotFound
from ..validation import MaybeName, Name
from .people import Person, labelled, marks_for
from .settings import Settings
from .tables import Round, Table
from .values import UNTIMED, EntrantId, Id, Part, PodNumber, RoundNumber, TableNumber

# The editions of those ranking rules that are no part of any ruleset. In the first, absentees keep
# a rank, and a round robin is ranked as Swiss is. An event keeps the one that it was ranked by.
FIRST_EDITION, EDITION = 1, 2
_ROUND_ROBIN_TIEBREAKS = ("head_to_head", "diff", "vp")
_BOARDS = "boards"


class Bonus(Part):
    """Points that the organiser gives for something other than a match. The reason is public."""

    points: Annotated[StrictInt, Field(ge=1, le=99)]
    reason: Name


class Player(Part):
    id: Id
    name: Name
    club: MaybeName = None
    team: MaybeName = None  # its name. It matters only where the settings have a `team_size`
    pod: PodNumber | None = None  # and these two only where they have a `draft_pod`
    pod_seat: PodNumber | None = None
    member: Id | None = None  # the same for one person in every event
    mark: MaybeName = None  # what tells that member from their namesakes
    dropped: StrictBool = False
    faction: MaybeName = None  # or deck
    checked_in: StrictBool = False  # matters only where the settings ask for check-in
    fixed_table: TableNumber | None = None
    ringer: StrictBool = False  # plays, but is not ranked
    penalty: Annotated[StrictInt, Field(ge=0, le=99)] = 0  # points taken off in the standings
    byes: Annotated[tuple[RoundNumber, ...], Field(max_length=MOST_ROUNDS)] = ()  # given ones
    bonuses: Annotated[tuple[Bonus, ...], Field(max_length=MOST_BONUSES)] = ()

    @property
    def bonus(self) -> int:
        return sum(bonus.points for bonus in self.bonuses)

    @property
    def points_given(self) -> int:
        """What the organiser has added to the points of their matches, or taken off."""
        if self.bonuses:
            return self.bonus - self.penalty
        return -self.penalty

    @property
    def person(self) -> Person:
        return Person(self.member, self.name, self.club, self.mark)


class Lot(Part):
    """How the last places of the cut were given among entrants who were level in everything."""

    level: tuple[EntrantId, ...]
    through: tuple[EntrantId, ...]
    picked: StrictBool = False  # by the organiser, and not drawn


class Stage(NamedTuple):
    """A run of rounds that are paired in one way. An event has its opening, and may have a cut."""

    system: Literal["swiss", "round_robin", "open", "knockout"]
    first: int  # the number of its first round, paired or still to come
    rounds: tuple[Round, ...]  # those that have been paired, a draft too

    @property
    def is_cut(self) -> bool:
        """Its matches give no points. Players rank by how far they get in it."""
        return self.system == "knockout"

    @property
    def has_schedule(self) -> bool:
        """Who meets whom is settled from the start."""
        return self.system == "round_robin"

    @property
    def started(self) -> tuple[Round, ...]:
        return tuple(round for round in self.rounds if not round.draft)


@dataclass(frozen=True, eq=False)
class Event:
    name: str
    ruleset: Ruleset
    seed: int = 0
    players: tuple[Player, ...] = ()
    rounds: tuple[Round, ...] = ()
    settings: Settings = field(default_factory=Settings)
    cut: int | None = None  # the size of the knock-out, once the organiser has called it
    finished: bool = False
    redraws: int = 0  # how often the organiser has asked for another draw of the coming round
    date: str | None = None
    edition: int = EDITION
    lot: Lot | None = None
    leavers: tuple[str, ...] = ()  # those who have dropped since the cut was paired, in that order
    # Shared with every later version of this event, so whoever reads it checks that it fits.
    memo: dict[str, Any] = field(default_factory=dict, repr=False)
    is_of_teams: ClassVar[bool] = False  # its "players" are teams: see `teams/entrants.py`

    @cached_property
    def by_id(self) -> Mapping[str, Player]:
        return {player.id: player for player in self.players}

    def player(self, id: str) -> Player:
        if id not in self.by_id:
            raise NotFound("no_player", "This event has no player %(id)s.", id=id)
        return self.by_id[id]

    @cached_property
    def marks(self) -> Mapping[str, str]:
        """By player, for those who have one as a member or need one in this event."""
        marks = marks_for([player.person for player in self.players])
        return {id: mark for id, mark in zip(self.by_id, marks, strict=True) if mark}

    def label(self, id: str) -> str:
        """A player's name, with their mark."""
        return labelled(self.player(id).name, self.marks.get(id))

    @property
    def has_teams(self) -> bool:
        """Whether its players are in teams."""
        return self.settings.team_size is not None and not self.is_of_teams

    @cached_property
    def teams(self) -> Mapping[str, tuple[Player, ...]]:
        """By name, each with all its players in their order."""
        found: dict[str, list[Player]] = {}
        for player in self.players if self.has_teams else ():
            found.setdefault(player.team or "", []).append(player)
        return {name: tuple(players) for name, players in found.items()}

    def team_of(self, player_id: str) -> str:
        """In an event that has teams."""
        return self.by_id[player_id].team or ""

    def expects(self, player: Player) -> bool:
        """Whether the player is here to be paired."""
        return not player.dropped and (player.checked_in or not self.settings.check_in)

    def check_running(self) -> None:
        if self.finished:
            raise Conflict("event_finished", "This event has finished.")

    def round(self, number: int) -> Round:
        if not 1 <= number <= len(self.rounds):
            raise NotFound("no_round", "This event has no round %(round)s.", round=number)
        return self.rounds[number - 1]

    def round_of(self, key: str) -> int:
        """The number of the round that has this match. Raises `KeyError`."""
        for number in range(len(self.rounds), 0, -1):
            if key in self.rounds[number - 1].positions:
                return number
        raise KeyError(key)

    def table(self, key: str) -> Table:
        round = self.rounds[self.round_of(key) - 1]
        return round.tables[round.positions[key]]

    def draft(self, number: int) -> Round:
        """The round, which must still be open to changes."""
        self.check_running()
        if not self.round(number).draft:
            raise Conflict("round_started", "Round %(round)s has started.", round=number)
        return self.round(number)

    @property
    def started(self) -> int:
        """The number of the latest started round, or 0. Only the last can be a draft."""
        if self.rounds and self.rounds[-1].draft:
            return len(self.rounds) - 1
        return len(self.rounds)

    @property
    def best_of(self) -> int:
        return self.settings.best_of or self.ruleset.tournament.best_of

    @property
    def minutes(self) -> int:
        return self.settings.minutes or self.ruleset.tournament.minutes

    @cached_property
    def stages(self) -> tuple[Stage, ...]:
        """In the order in which they are played."""
        opening = tuple(round for round in self.rounds if not round.cut)
        knockout = self.rounds[len(opening) :]
        stages = [Stage(self.settings.system, 1, opening)]
        if knockout or self.cut is not None:
            stages.append(Stage("knockout", len(opening) + 1, knockout))
        return tuple(stages)

    @property
    def opening(self) -> Stage:
        """The rounds that give points."""
        return self.stages[0]

    @property
    def cut_rounds(self) -> tuple[Round, ...]:
        """Those that have been paired, a draft too."""
        return self.rounds[len(self.opening.rounds) :]

    def stage_of(self, number: int) -> Stage:
        """For a round that is paired or still to come. Round 0 counts as the first."""
        return next(stage for stage in reversed(self.stages) if stage.first <= max(1, number))

    def is_cut(self, number: int) -> bool:
        return number > 0 and self.stage_of(number).is_cut

    @property
    def is_league(self) -> bool:
        return self.settings.system == "open"

    def is_league_round(self, number: int) -> bool:
        """Whether it is the one round in which a league's matches are begun at any time."""
        return number == 1 and self.is_league and not self.is_cut(number)

    @property
    def league_is_open(self) -> bool:
        """It has started, and its round is still the one in play."""
        return self.is_league_round(self.started) and not self.finished

    def _paired(self, number: int) -> Round | None:
        return self.rounds[number - 1] if 1 <= number <= len(self.rounds) else None

    def best_of_in(self, number: int) -> int:
        """What a round was played with, or would be if it started now."""
        if (round := self._paired(number)) and round.best_of:
            return round.best_of
        if self.is_cut(number) and self.settings.cut_best_of:
            return self.settings.cut_best_of
        return self.best_of

    def minutes_in(self, number: int) -> int:
        """As `best_of_in`. It may be `UNTIMED`."""
        if self.is_league_round(max(1, number)):
            return UNTIMED
        if (round := self._paired(number)) and round.minutes is not None:
            return round.minutes
        if self.is_cut(number) and self.settings.cut_minutes is not None:
            return self.settings.cut_minutes
        return self.minutes

    def with_terms_kept(self) -> Event:
        """Each started round now has its own `best_of` and minutes."""
        event = self
        for number, round in enumerate(self.rounds[: self.started], 1):
            terms = {"best_of": self.best_of_in(number), "minutes": self.minutes_in(number)}
            if round.best_of is None or round.minutes is None:
                event = event.with_round(number, round.but(**terms))
        return event

    @property
    def has_round_robin_rules(self) -> bool:
        if self.has_teams:  # whose players do not meet everyone
            return False
        return self.settings.system == "round_robin" and self.edition > FIRST_EDITION

    @property
    def usual_tiebreaks(self) -> tuple[str, ...]:
        usual = self.ruleset.tournament.tiebreaks
        if self.has_round_robin_rules:
            usual = _ROUND_ROBIN_TIEBREAKS
        if self.is_of_teams and not self.family.counts_games and _BOARDS not in usual:
            return (_BOARDS, *usual)
        return usual

    @property
    def tiebreaks(self) -> tuple[str, ...]:
        own = self.settings.tiebreaks
        chosen = self.usual_tiebreaks if own is None else own
        if self.has_teams:
            return tuple(name for name in chosen if name != _BOARDS)
        return chosen

    def chess_allowed_s(self, table: Table) -> tuple[int, int] | None:
        """The time of seats a and b, if the event has chess clocks."""
        if not (minutes := self.settings.chess_minutes):
            return None
        a, b = table.judged.chess_given_s
        return minutes * 60 + a, minutes * 60 + b

    @cached_property
    def absentees(self) -> set[str]:
        """Those who have had neither a match nor a bye, and are not here to be given one."""
        absent = {player.id for player in self.players if self._is_away(player)}
        for round in self.rounds[: self.started]:
            if absent:
                absent -= round.seated
        return absent

    def _is_away(self, player: Player) -> bool:
        if self.settings.check_in and not player.checked_in:
            return True
        if self.edition == FIRST_EDITION or not self.started:
            return False
        return player.dropped or self.finished

    @property
    def field_size(self) -> int:
        """Those who would play round 1. Once it has started, nobody's coming or going counts."""
        if self.started:
            return len(self.rounds[0].seated)
        return sum(map(self.expects, self.players))

    @property
    def family(self) -> Family[Any, Any]:
        return family_of(self.ruleset)

    def bye_score(self, number: int) -> tuple[int, int]:
        if self.ruleset.has_larger_tables:
            return 0, 0
        return self.ruleset.tournament.bye or self.family.bye_score(self.best_of_in(number))

    def forfeit_score(self, number: int) -> tuple[int, int]:
        """From the side of the one who gave the match up."""
        if given := self.ruleset.tournament.forfeit:
            return given
        return 0, self.family.full_score(self.best_of_in(number))

    def random(self, *purpose: object) -> Random:
        """The event's own luck: the same seed and purpose always draw the same."""
        return Random(":".join(map(str, (self.seed, *purpose))))

    def setup_of(self, number: int) -> Setup | None:
        """A round's own setup, or the one picked beforehand, or else the seed's flip."""
        if number <= len(self.rounds) and (given := self.rounds[number - 1].setup):
            return parse_setup(self.ruleset, given)
        if picked := next(iter(self.settings.setups[number - 1 :]), None):
            return parse_setup(self.ruleset, picked)
        return flip_setup(self.ruleset, self.random("flip", number))

    def but(self, **changes: Any) -> Event:
        event = replace(self, **changes)
        if "players" not in changes:
            event.__dict__.update(by_id=self.by_id, marks=self.marks)
            if self.has_teams and event.has_teams:
                event.__dict__["teams"] = self.teams
        return event

    def with_round(self, number: int, round: Round) -> Event:
        return self.but(rounds=(*self.rounds[: number - 1], round, *self.rounds[number:]))

    def with_table(self, number: int, index: int, table: Table) -> Event:
        return self.with_round(number, self.round(number).with_table(index, table))

    def with_match(self, table: Table) -> Event:
        """In place of the table that has the same key."""
        number = self.round_of(table.key)
        return self.with_table(number, self.round(number).positions[table.key], table)

    def with_player(self, player: Player) -> Event:
        players = tuple(player if p.id == player.id else p for p in self.players)
        leavers = self.leavers
        if player.dropped != self.by_id[player.id].dropped:
            leavers = tuple(id for id in leavers if id != player.id)
            if player.dropped and self.cut_rounds:
                leavers += (player.id,)
        return self.but(players=players, leavers=leavers)
