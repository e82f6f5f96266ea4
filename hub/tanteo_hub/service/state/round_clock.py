"""The round's clock, and the time of play that chess clocks and tables' paces are measured in.

The time of play is the hub's time less the round's pauses. So pausing a round holds every chess
clock at once, and no table has to be written.
"""

from __future__ import annotations

from math import ceil

from tanteo_rules import Json
from tanteo_rules.play.chess_clock import ChessClock

from ...tournament.model import Event
from ...tournament.values import UNTIMED, Part


class Clock(Part):
    """`remaining_s` as it stood at `since`, in the hub's time. It runs on below zero."""

    remaining_s: float = 0
    since: float | None = None  # None while it is stopped
    untimed: bool = False  # the round has no limit, so there is no clock to show
    began_at: float | None = None  # in the time of play
    paused_at: float | None = None  # while the organiser has paused the round
    pauses: tuple[tuple[float, float], ...] = ()  # the start and end of each earlier one

    @classmethod
    def full(cls, event: Event) -> Clock:
        """Stopped, with the whole of the latest started round to run."""
        minutes = event.minutes_in(event.started)
        return cls(remaining_s=minutes * 60, untimed=minutes == UNTIMED)

    def is_full(self, event: Event) -> bool:
        return self == self.reset(event)

    def reset(self, event: Event) -> Clock:
        """The round goes on, so its time of play must not jump."""
        return Clock.full(event).but(paused_at=self.paused_at, pauses=self.pauses)

    def started(self, now: float) -> Clock:
        if self.untimed:
            return self
        pauses = self.pauses if self.paused_at is None else (*self.pauses, (self.paused_at, now))
        began_at = self.play_time(now) if self.began_at is None else self.began_at
        running = self.but(remaining_s=self.remaining_at(now), since=now)
        return running.but(began_at=began_at, paused_at=None, pauses=pauses)

    def stopped(self, now: float) -> Clock:
        return self.but(remaining_s=self.remaining_at(now), since=None)

    def paused(self, now: float) -> Clock:
        return self if self.since is None else self.stopped(now).but(paused_at=now)

    def adjusted(self, by_s: int, now: float) -> tuple[Clock, int]:
        """With the seconds that it moved. Five more minutes, given after time, run from now."""
        left_s = max(0, self.remaining_at(now))
        moved_s = max(by_s, -ceil(left_s))
        if not moved_s:
            return self, 0
        since = None if self.since is None else now
        return self.but(remaining_s=max(0, left_s + moved_s), since=since), moved_s

    def skipping(self, skipped_s: float, now: float) -> Clock:
        """As if the seconds just before now had not passed."""
        if self.paused_at is not None:
            return self
        last_change = max([self.since or 0, *(end for _, end in self.pauses)])
        stopped_at = min(now, max(now - skipped_s, last_change))
        return self.but(
            remaining_s=self.remaining_at(stopped_at),
            since=None if self.since is None else now,
            pauses=(*self.pauses, (stopped_at, now)),
        )

    @property
    def is_paused(self) -> bool:
        return self.paused_at is not None

    def play_time(self, moment: float) -> float:
        if self.paused_at is not None:
            moment = min(moment, self.paused_at)
        return moment - sum(
            min(moment, end) - start for start, end in self.pauses if start < moment
        )

    def into_round_s(self, moment: float) -> float:
        return max(0, self.play_time(moment) - (self.began_at or 0))

    @property
    def length_s(self) -> float | None:
        """All the time that the round has had and has left, once its clock has begun to run."""
        known_at = self.paused_at if self.since is None else self.since
        if self.began_at is None or known_at is None:
            return None
        return self.into_round_s(known_at) + self.remaining_s

    def remaining_at(self, now: float) -> float:
        return self.remaining_s - (0 if self.since is None else now - self.since)

    def to_json(self, now: float, extra_s: int = 0) -> Json | None:
        return None if self.untimed else self.reading(now, extra_s)

    def reading(self, now: float, extra_s: int = 0) -> Json:
        remaining_s = max(0, round(self.remaining_at(now) + extra_s))
        return {"remaining_s": remaining_s, "running": self.since is not None}

    def chess_json(
        self, chess: ChessClock, allowed_s: tuple[int, int] | None, now: float
    ) -> Json | None:
        """A table's chess clock in this round. None where the event has no chess clocks."""
        if allowed_s is None:
            return None
        now = self.play_time(now)
        if self.is_paused and not chess.halt:
            chess = chess.at(now)._replace(halt="round_paused")
        return {**chess.to_json(now), "allowed_s": list(allowed_s)}


class NamedClock(Part):
    """One that the organiser runs before round 1, such as for building decks."""

    name: str
    minutes: int
    clock: Clock

    def to_json(self, now: float) -> Json:
        return {"name": self.name, **self.clock.reading(now)}
