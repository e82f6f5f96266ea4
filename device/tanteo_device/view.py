"""The hub's answer, checked once, so that screens can trust it."""

from collections.abc import Mapping
from typing import Any, NamedTuple, TypeVar

from tanteo_rules import Json
from tanteo_rules.core.seats import SIDES
from tanteo_rules.core.state import Report, report_from_json
from tanteo_rules.play.chess_clock import ChessClock

from .protocol import SyncView

T = TypeVar("T")
# What reading JSON of the wrong shape can raise.
UNUSABLE = (LookupError, TypeError, ValueError, AttributeError, OverflowError)


class Correction(NamedTuple):
    after: int
    action: Json


class TeamRank(NamedTuple):
    rank: int
    teams: int
    points: int


class Pod(NamedTuple):
    """Where the player drafts."""

    pod: int
    seat: int
    between: tuple[str, ...]


class Final(NamedTuple):
    """How the unit's last player ended their event."""

    event: str
    player: str
    rank: int
    players: int
    points: int
    team: str = ""
    team_rank: TeamRank | None = None


class Second(NamedTuple):
    """The other seat, where the unit holds both. Its player is the view's `opponent`."""

    ticket: str
    corrections: tuple[Correction, ...] = ()
    notice: str = ""
    dropped: bool = False


class Other(NamedTuple):
    """Another seat, in a game of larger tables. It has a ticket if this unit holds it."""

    seat: str
    name: str
    has_counter: bool = False
    dropped: bool = False
    ticket: str = ""
    corrections: tuple[Correction, ...] = ()
    notice: str = ""


class View(NamedTuple):
    """What the hub last told this unit to show. The defaults are a unit that never heard one."""

    code: str = ""
    status: str = "unclaimed"
    event: str = ""
    event_id: str = ""
    player: str = ""
    round: int = 0
    table: int = 0
    seat: str = ""
    ticket: str = ""
    best_of: int = 0
    cut: bool = False
    no_draws: bool = False
    opponent: str = ""
    opponent_has_unit: bool = False
    opponent_dropped: bool = False
    corrections: tuple[Correction, ...] = ()
    result: Json | None = None
    rank: int = 0
    players: int = 0
    points: int = 0
    dropped: bool = False
    judge_called: bool = False
    announcement: str = ""
    announcement_id: int = 0
    identify: int = 0
    flags: tuple[Json, ...] = ()
    opponent_confirms: bool = False
    call_taken: bool = False
    change_asked: bool = False
    notice: str = ""
    outlook: str = ""
    final: Final | None = None
    extra_turn: int = 0
    too_late: int = 0
    counted_late: int = 0
    on_table: int = 0
    may_share: bool = False
    round_paused: bool = False
    second: Second | None = None
    chess_s: tuple[int, ...] = ()  # the time allowed to seats a and b
    # A game of larger tables has these, in place of an opponent and a second seat.
    others: tuple[Other, ...] = ()
    confirmers: tuple[str, ...] = ()
    absent: tuple[str, ...] = ()
    nth_meeting: int = 0  # in a league: which of these players' matches it is
    league_seats: tuple[int, ...] = ()  # while one is open: the fewest and the most in a match
    team: str = ""
    reserve: bool = False
    team_rank: TeamRank | None = None
    pod: Pod | None = None

    @property
    def in_league(self) -> bool:
        """`table` is then a match's number, which names no place."""
        return bool(self.league_seats)

    @property
    def takes_walk_ups(self) -> bool:
        return self.in_league and bool(self.on_table)

    @property
    def takes_invitations(self) -> bool:
        return self.in_league and not self.on_table

    @property
    def is_unfinished(self) -> bool:
        """Whether it has a match that is still for its players to end."""
        return bool(self.ticket) and not self.result and self.status != "disputed"

    @property
    def further(self) -> tuple[Other, ...]:
        """The seats that the unit holds after its first."""
        if self.second:
            ticket, corrections, notice, dropped = self.second
            side = "a" if self.seat == "b" else "b"
            return (Other(side, self.opponent, True, dropped, ticket, corrections, notice),)
        return tuple(other for other in self.others if other.ticket)

    @property
    def tickets(self) -> tuple[str, ...]:
        if self.second:
            return self.ticket, self.second.ticket
        if self.others:
            return self.ticket, *[other.ticket for other in self.others if other.ticket]
        return (self.ticket,) if self.ticket else ()

    @property
    def sides(self) -> tuple[str, ...]:
        """Where each of those tickets sits."""
        if not self.ticket:
            return ()
        return self.seat or "a", *(other.seat for other in self.further)

    @property
    def holders(self) -> tuple[str, ...]:
        """Whose each of those tickets is."""
        if not self.ticket:
            return ()
        return self.player, *(other.name for other in self.further)

    @property
    def seated(self) -> tuple[str, ...]:
        """The names at the table, in seat order."""
        if self.others:
            names = {self.seat: self.player, **{other.seat: other.name for other in self.others}}
            return tuple(names[side] for side in sorted(names))
        if self.seat == "b":
            return self.opponent, self.player
        return self.player, self.opponent

    @property
    def meeting(self) -> tuple[str, ...]:
        """The same, whatever their capitals."""
        return tuple(name.casefold() for name in self.seated)


_PLAIN = {key: value for key, value in View()._asdict().items() if isinstance(value, str | int)}
# The others are taken from inside the objects that carry them.
_SENT_PLAIN = {k: v for k, v in _PLAIN.items() if not k.startswith(("opponent", "announcement"))}


class Clock(NamedTuple):
    """The round clock, tied to the unit's own uptime."""

    remaining_s: float
    running: bool
    heard_at: float

    def remaining_at(self, now: float) -> float:
        return self.remaining_s - (now - self.heard_at if self.running else 0)


class NamedClock(NamedTuple):
    """One that the organiser runs before round 1."""

    name: str
    clock: Clock


class PaceWarning(NamedTuple):
    turns: int
    slow_at_s: int  # the table is too slow once the round's clock shows this or less


def field(data: Mapping[str, Any], key: str, default: T) -> T:
    """A field of the default's type. Null is the same as absent."""
    value: Any = data.get(key)
    if value is None:
        return default
    if type(value) is not type(default):
        raise ValueError(f"the hub's {key} is not of type {type(default).__name__}")
    return value


def parse_view(view: SyncView) -> View:
    others = _others(view)
    opponent: Json = {} if others else field(view, "opponent", {})
    announcement: Json = field(view, "announcement", {})
    plain: Json = {key: field(view, key, default) for key, default in _SENT_PLAIN.items()}
    if others:
        placed_result(field(view, "result", dict[str, Any]()))  # raises if it is unusable
    return View(
        **plain,
        others=others,
        confirmers=_sides(view, "confirmers"),
        absent=_sides(view, "absent"),
        opponent=field(opponent, "name", ""),
        opponent_has_unit=opponent.get("state") is not None,
        opponent_dropped=field(opponent, "dropped", False),
        opponent_confirms=field(view, "opponent_confirms", False),
        final=_final(view),
        team_rank=_team_rank(view),
        pod=_pod(view),
        corrections=_corrections(view),
        second=_second(view) if plain["ticket"] and not others else None,
        chess_s=_pair(field(view, "chess", dict[str, Any]()).get("allowed_s")),
        league_seats=_pair(field(view, "league", dict[str, Any]()).get("seats")),
        result=field(view, "result", dict[str, Any]()) or None,
        announcement=field(announcement, "text", ""),
        announcement_id=field(announcement, "id", 0),
        flags=tuple(dict(flag) for flag in view.get("flags") or ()),
    )


def _corrections(data: Mapping[str, Any]) -> tuple[Correction, ...]:
    listed = data.get("corrections") or ()
    return tuple(Correction(int(item["after"]), item["action"]) for item in listed)


def _second(data: Mapping[str, Any]) -> Second | None:
    if not (second := field(data, "second", dict[str, Any]())):
        return None
    notice, dropped = field(second, "notice", ""), field(second, "dropped", False)
    return Second(str(second["ticket"]), _corrections(second), notice, dropped)


def _others(data: Mapping[str, Any]) -> tuple[Other, ...]:
    """From the hub's view, or from the journal's record of one."""
    others = tuple(
        Other(
            field(other, "seat", ""),
            field(other, "name", ""),
            field(other, "has_counter", other.get("state") is not None),
            field(other, "dropped", False),
            field(other, "ticket", ""),
            _corrections(other),
            field(other, "notice", ""),
        )
        for other in field(data, "others", list[Json]())
    )
    if others:
        sides = sorted([data["seat"], *(other.seat for other in others)])
        if tuple(sides) != SIDES[: len(sides)] or not data["ticket"]:
            raise ValueError("the hub's seats do not make a table")
    return others


def _sides(data: Mapping[str, Any], key: str) -> tuple[str, ...]:
    return tuple(side for side in SIDES if side in (data.get(key) or ()))


def placed_result(result: Json | None) -> Report | None:
    """A larger table's result. It has no places if nobody turned up."""
    if not (result and result.get("places")):
        return None
    figures = {key: [int(it) for it in result.get(key) or ()] for key in ("places", "scores")}
    return report_from_json(figures)


def _pair(pair: Any) -> tuple[int, ...]:
    return (int(pair[0]), int(pair[1])) if pair else ()


def _final(data: Mapping[str, Any]) -> Final | None:
    if not (final := field(data, "final", dict[str, Any]())):
        return None
    event, player = field(final, "event", ""), field(final, "player", "")
    rank, players, points = (field(final, key, 0) for key in ("rank", "players", "points"))
    return Final(event, player, rank, players, points, field(final, "team", ""), _team_rank(final))


def _team_rank(data: Mapping[str, Any]) -> TeamRank | None:
    if not (sent := field(data, "team_rank", dict[str, Any]())):
        return None
    return TeamRank(*(field(sent, key, 0) for key in TeamRank._fields))


def _pod(data: Mapping[str, Any]) -> Pod | None:
    if not (sent := field(data, "pod", dict[str, Any]())):
        return None
    between = tuple(map(str, field(sent, "between", list[object]())))
    return Pod(field(sent, "pod", 0), field(sent, "seat", 0), between)


def parse_clock(view: SyncView, now: float) -> Clock | None:
    clock: Json = field(view, "clock", {})
    return _clock(clock, now) if clock else None


def parse_named_clock(view: SyncView, now: float) -> NamedClock | None:
    named: Json = field(view, "named_clock", {})
    return NamedClock(field(named, "name", ""), _clock(named, now)) if named else None


def _clock(sent: Json, now: float) -> Clock:
    return Clock(int(sent["remaining_s"]), bool(sent["running"]), now)


def parse_pace(view: SyncView) -> PaceWarning | None:
    pace: Json = field(view, "pace", {})
    return PaceWarning(int(pace["turns"]), int(pace["slow_at_s"])) if pace else None


def parse_chess(view: SyncView, now: float) -> ChessClock | None:
    chess: Json = field(view, "chess", {})
    return ChessClock.from_json(chess, now) if chess else None


def view_to_record(view: View) -> Json:
    record = view._asdict()
    if view.team_rank:
        record["team_rank"] = view.team_rank._asdict()
    if view.pod:
        record["pod"] = {**view.pod._asdict(), "between": list(view.pod.between)}
    if final := view.final:
        team_rank = final.team_rank and final.team_rank._asdict()
        record["final"] = {**final._asdict(), "team_rank": team_rank}
    if view.second:
        record["second"] = _seat_to_record(view.second)
    record["others"] = [_seat_to_record(other) for other in view.others]
    return record


def _seat_to_record(seat: Second | Other) -> Json:
    corrections = [correction._asdict() for correction in seat.corrections]
    return {**seat._asdict(), "corrections": corrections}


def view_from_record(record: Json) -> View:
    plain: Json = {key: field(record, key, default) for key, default in _PLAIN.items()}
    alone = bool(plain["ticket"]) and not plain["opponent_has_unit"]
    plain["opponent_confirms"] = field(record, "opponent_confirms", alone)
    return View(
        **plain,
        final=_final(record),
        team_rank=_team_rank(record),
        pod=_pod(record),
        second=_second(record),
        others=_others(record),
        confirmers=_sides(record, "confirmers"),
        absent=_sides(record, "absent"),
        chess_s=_pair(record.get("chess_s")),
        league_seats=_pair(record.get("league_seats")),
        corrections=tuple(Correction(int(n), act) for n, act in record.get("corrections", ())),
        result=field(record, "result", dict[str, Any]()) or None,
        flags=tuple(dict(flag) for flag in record.get("flags", ())),
    )
