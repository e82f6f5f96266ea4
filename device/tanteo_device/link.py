"""When to ask the hub, and what its answers mean. No I/O: a transport carries the messages."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from random import Random
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, Protocol

from tanteo_rules import Json, Seat, __version__
from tanteo_rules.loading.versions import RULES_VERSION
from tanteo_rules.play.chess_clock import ChessClock

from .league import LeagueNews, parse_league
from .logs import Log
from .protocol import BEGIN_MATCH, PROTOCOL, Reply, SyncView
from .stored.entry import Entry
from .stored.unit_state import UnitState
from .view import (
    UNUSABLE,
    Clock,
    NamedClock,
    PaceWarning,
    field,
    parse_chess,
    parse_clock,
    parse_named_clock,
    parse_pace,
    parse_view,
)

if TYPE_CHECKING:
    from .team_match import TeamMatch

WAIT_S = 25
MOST_SEATS = 4
_PATIENCE_S = 5.0
_BATCH = 100  # about a second of a serial line, and within a request's size at 1 KB each
_FIRST_RETRY_S = 0.25
_SLOWEST_RETRY_S = 8.0
_EMPTY: Json = {}
log = Log(__name__)
# What keeps a unit from a hub that it can reach, and that waiting may not mend.
Obstacle = Literal["old_unit", "old_hub", "wrong_date", "bad_certificate"]


class Passenger(Protocol):
    """What else travels in the sync, as `update`: an update, or a new copy's trial."""

    @property
    def is_asking(self) -> bool:
        """Whether its report wants an answer at once."""

    @property
    def is_done(self) -> bool:
        """Whether the unit is now to stop, for its launcher to start it again."""

    @property
    def wakes_at(self) -> float: ...

    def report(self) -> Json: ...

    def hear(self, reported: Json, answer: Json) -> None: ...

    def tick(self) -> None: ...


class _Asked(NamedTuple):
    id: int
    waits: bool
    vouches_to: int  # the highest seq whose content the hub has then compared with ours
    gives_up_at: float


def _team_match(view: SyncView) -> TeamMatch | None:
    if not (sent := field(view, "team_match", _EMPTY)):
        return None
    from .team_match import parse_team_match  # most units never need it

    return parse_team_match(sent)


class Link:
    def __init__(
        self, stored: UnitState, random: Random, health: Callable[[], Json] = dict
    ) -> None:
        self._stored = stored
        self._random = random
        self._health = health
        self._told: Json = {}
        self._reported: Json = _EMPTY  # by the passenger, in the latest request
        self.passenger: Passenger | None = None
        # Not from 1: a serial line may still hold answers to the unit's last life.
        self._last_id = random.getrandbits(30)
        self._asked: _Asked | None = None
        self._seen: int | None = None
        self._ever_acked = 0  # unlike `acked`, it does not go back with a restored hub
        self._failures = 0
        self._retry_at = float("-inf")
        self._unit = stored.unit
        self.connected = False
        self.obstacle: Obstacle | None = None
        self.overruled = 0  # how often the hub's state has differed from ours
        self.clock: Clock | None = None
        self.pace: PaceWarning | None = None
        self.chess: ChessClock | None = None  # the hub's copy
        self.opponent: Json | None = None  # their public state
        self.last_opponent: Json | None = None  # the same, from before they gave up their counter
        self.others: dict[str, Json] = {}  # at a larger table: each seat's state, if it is known
        self.league = LeagueNews()
        self.team_match: TeamMatch | None = None
        self.named_clock: NamedClock | None = None

    @property
    def wakes_at(self) -> float:
        """When `request` should be asked again, if nothing happens sooner."""
        return self._asked.gives_up_at if self._asked else self._retry_at

    def request(self, now: float) -> Json | None:
        """The request to send now, if one is due. News overtakes a request that only waits."""
        self._follow_id()
        if self._asked and now >= self._asked.gives_up_at:
            self._fail(now)
        if now < self._retry_at or (self._asked and not self._asked.waits):
            return None
        stored, health = self._stored, self._health()
        entries = self._sendable()
        passenger = self.passenger
        report = passenger.report() if passenger else _EMPTY
        if self._asked and not entries and health == self._told and report == self._reported:
            return None
        is_urgent = bool(entries) or (passenger is not None and passenger.is_asking)
        waits = not is_urgent and self._seen is not None
        further = list(stored.view.tickets[1:])
        self._told, self._reported = health, report
        self._last_id += 1
        self._asked = _Asked(
            self._last_id,
            waits,
            entries[-1].seq if entries else stored.acked,
            now + _PATIENCE_S + WAIT_S * waits,
        )
        return {
            "id": self._last_id,
            "protocol": PROTOCOL,
            "rules": RULES_VERSION,
            "seats": MOST_SEATS,
            "unit": stored.unit,
            "secret": stored.secret,
            "first": stored.first_seq,
            "seen": self._seen,
            "have": stored.view.ticket or None,
            "have_second": next(iter(further), None),
            **({"have_others": further} if stored.view.others else {}),
            "wait": WAIT_S * waits,
            "entries": [self._as_sent(entry, now) for entry in entries],
            "health": {"version": __version__, "last": stored.last_seq, **health},
            "update": report,
        }

    def _as_sent(self, entry: Entry, now: float) -> Json:
        """With a chess clock it matters when an entry was made, such as one that ends a game."""
        sent: Json = {"seq": entry.seq, "ticket": entry.ticket, "action": entry.action}
        is_timed = bool(self._stored.view.chess_s)
        if entry.action.get("do") == BEGIN_MATCH:
            # The hub ignores one with no age, so it begins no match a second time after a restore.
            is_timed = entry.seq > self._ever_acked
        if is_timed and entry.made_at is not None:
            sent["ago_s"] = round(max(0, now - entry.made_at), 2)
        return sent

    def _follow_id(self) -> None:
        """What the hub said to an earlier id is no longer about this unit."""
        if self._unit != self._stored.unit:
            self._unit = self._stored.unit
            self._asked = self._seen = self.clock = self.opponent = self.last_opponent = None
            self.chess = self.pace = self.team_match = self.named_clock = None
            self.others, self.league, self._ever_acked = {}, LeagueNews(), 0

    def _sendable(self) -> list[Entry]:
        done = self._stored.journal.done
        return [entry for entry in self._stored.unacked(_BATCH) if entry.mark <= done]

    def receive(self, reply: Reply, now: float) -> None:
        self._follow_id()
        asked = self._asked
        if asked is None or reply.id != asked.id:
            return
        self._asked = None
        if reply.body.get("error") == "bad_protocol":
            theirs = reply.body.get("protocol")
            is_newer = isinstance(theirs, int) and theirs > PROTOCOL
            self.obstacle = "old_unit" if is_newer else "old_hub"
        elif reply.body.get("error") in ("wrong_date", "bad_certificate"):
            self.obstacle = reply.body["error"]
        elif reply.status == 200:
            self.obstacle = None
        if reply.status in (401, 409):
            self._renew(f"the hub answered {reply.body.get('error', reply.status)}", now)
        elif reply.status != 200:
            self._fail(now)
        else:
            try:
                self._take(reply.body, asked, now)
            except UNUSABLE as error:
                log.warning("The hub's answer cannot be used: %r", error)
                self._fail(now)

    def _take(self, answer: Json, asked: _Asked, now: float) -> None:
        stored = self._stored
        raw: SyncView = answer["view"]
        acked, version = int(answer["acked"]), answer["version"]
        if acked > stored.last_seq:
            self._renew("the hub holds entries that this journal lacks", now)
            return
        view, clock, chess = parse_view(raw), parse_clock(raw, now), parse_chess(raw, now)
        pace, league = parse_pace(raw), parse_league(raw)
        team_match, named_clock = _team_match(raw), parse_named_clock(raw, now)
        # Above what we vouched for, the hub's entries may be a clone's. Sending ours finds out.
        before = stored.acked
        stored.acked = max(stored.first_seq - 1, min(acked, asked.vouches_to))
        self._ever_acked = max(self._ever_acked, stored.acked)
        if lost := self._lost_tickets(answer):
            stored.rescue(view, lost)
        others = raw.get("others") or []
        parts: list[Mapping[str, Any]] = [raw, raw.get("second") or _EMPTY]
        if others:
            parts[1:] = [other for other in others if other.get("ticket")]
        stored.see(view, self._seatings(raw, dict(zip(view.tickets, parts, strict=False))))
        for seat, part in zip(stored.ticketed, parts, strict=False):
            self._compare(seat, part.get("state"))
        self.others = {
            other["seat"]: field(other, "state", _EMPTY) or field(other, "last_state", _EMPTY)
            for other in others
        }
        opponent = _EMPTY if others else field(raw, "opponent", _EMPTY)
        self.opponent = field(opponent, "state", _EMPTY) or None
        self.last_opponent = field(opponent, "last_state", _EMPTY) or None
        self.clock, self.chess, self.pace, self._seen = clock, chess, pace, version
        self.league, self.team_match, self.named_clock = league, team_match, named_clock
        if before == stored.acked < asked.vouches_to:
            self._fail(now)  # it took none of the entries, and asking again at once would spin
        else:
            self.connected, self._failures = True, 0
        if self.passenger:
            self.passenger.hear(self._reported, answer)

    def _lost_tickets(self, answer: Json) -> list[str]:
        """Those of the unit's that the hub has never heard of, as after a restore."""
        tickets = self._stored.view.tickets
        flagged = zip(tickets, ("unknown_ticket", "unknown_second"), strict=False)
        lost = [ticket for ticket, key in flagged if answer.get(key)]
        lost += field(answer, "unknown_others", list[str]())
        return [ticket for ticket in tickets if ticket in lost]

    def _seatings(self, raw: SyncView, parts: dict[str, Mapping[str, Any]]) -> dict[str, Json]:
        """Of the new tickets. The ruleset comes only with a new first one, and is every seat's."""
        stored = self._stored
        if not (new := [ticket for ticket in parts if ticket not in stored.view.tickets]):
            return {}
        ruleset = raw["ruleset"] if raw["ticket"] in new else stored.ticketed[0].ruleset.data
        game = {"ruleset": ruleset, "setup": raw.get("setup")}
        return {ticket: {**game, "base": parts[ticket]["base"]} for ticket in new}

    def _compare(self, seat: Seat, state: Json | None) -> None:
        stored = self._stored
        if state and stored.acked == stored.last_seq and state != seat.state.to_json():
            log.warning("The hub's state wins. Ours was %s", seat.state.to_json(secrets=False))
            seat.adopt(state)
            self.overruled += 1

    def _renew(self, reason: str, now: float) -> None:
        self._stored.renew(reason)
        self._follow_id()
        self._fail(now)

    def _fail(self, now: float) -> None:
        pause = min(_SLOWEST_RETRY_S, _FIRST_RETRY_S * 2 ** min(self._failures, 10))
        # Jitter, or a hall of units would all come back to a restarted hub at once.
        self._retry_at = now + pause * self._random.uniform(0.5, 1)
        self._failures += 1
        self._asked = self._seen = None
        self.connected = False
