"""A unit's part in updates while none is ordered: it says which build it runs, and listens."""

from __future__ import annotations

import math
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING

from tanteo_rules import Json

from .disk import Disk
from .terms import Launch, Reason, Worker

if TYPE_CHECKING:
    from ..unit import Unit
    from .attempt import Attempt

_GOOD_START_S = 60.0
_QUIET_S = 3.0
_QUIET_IN_A_MENU_S = 30.0
_AFTER_A_GAME_S = 30.0  # for its players to read the result


def is_playing(unit: Unit) -> bool:
    """In a match or a game of its own, that has yet to end."""
    stored = unit.stored
    if stored.view.ticket and not stored.view.result:
        return True
    return stored.local is not None and not any(seat.state.report for seat in stored.local.seats)


class Updates:
    """A `Passenger` of the link. Without a `launch` it only names its build."""

    def __init__(
        self, unit: Unit, launch: Launch | None, disk: Disk, work: Worker, build: Callable[[], str]
    ) -> None:
        self._unit, self._launch, self._disk, self._work = unit, launch, disk, work
        self._build: str | None = None
        self._order: str | None = None
        self._is_put_off = False  # an order came before the hub could be told the build
        self._attempt: Attempt | None = None
        self._was_playing, self._played_at = False, -math.inf
        self._has_asked = False  # about a hub's key, for an order that has since gone
        self._failure = launch.failure if launch else None  # until the hub has heard
        self._failed_order = self._failure.order if self._failure else None
        self._to_tell: Reason | None = self._failure.reason if self._failure else None
        self._started_well_at = unit.now + _GOOD_START_S
        work(partial(self._find_build, build))

    def _find_build(self, build: Callable[[], str]) -> Callable[[], None]:
        try:
            found = build()
        except OSError:
            found = "unreadable"  # which differs from any hub's, so a new copy can be sent
        return partial(setattr, self, "_build", found)

    @property
    def is_done(self) -> bool:
        return self._attempt is not None and self._attempt.awaits_trial

    @property
    def is_asking(self) -> bool:
        if self._is_put_off and self._build:
            return True
        return self._attempt is not None and self._attempt.is_asking

    @property
    def _free_at(self) -> float:
        """From when the unit may be disturbed, if nobody touches it."""
        unit = self._unit
        if is_playing(unit):
            return math.inf
        is_at_rest = unit.screen is unit.home or unit.screen.unasked
        quiet_at = unit.saver.touched_at + (_QUIET_S if is_at_rest else _QUIET_IN_A_MENU_S)
        return max(quiet_at, self._played_at + _AFTER_A_GAME_S)

    @property
    def wakes_at(self) -> float:
        if not (self._to_tell or self._attempt):
            return math.inf
        at = self._free_at
        return at if at > self._unit.now else math.inf

    def report(self) -> Json:
        said: Json = {"build": self._build, "launched": self._launch is not None}
        if self._attempt:
            return said | self._attempt.report()
        if failure := self._failure:
            return said | {"order": failure.order, "step": "failed", "reason": failure.reason}
        return said

    def hear(self, reported: Json, answer: Json) -> None:
        launch, order = self._launch, answer["view"].get("update")
        if launch is None:
            return
        if self._failure and reported.get("order") == self._failure.order:
            self._failure = None
            with suppress(OSError):
                self._disk.remove(launch.failure_note)
        # Until the hub knows the build, it cannot tell that an order has been carried out.
        is_new = isinstance(order, str) and order != self._failed_order
        self._order = order if is_new and reported.get("build") else None
        self._is_put_off = is_new and not self._order
        if self._attempt and self._attempt.order == order and reported == self.report():
            self._attempt.hear(answer.get("update"))

    def _follow_order(self, launch: Launch) -> None:
        if attempt := self._attempt:
            if attempt.order == self._order or attempt.is_working:  # two never write at once
                return
            self._has_asked |= attempt.abandon()
            self._attempt = None
        if order := self._order:
            from .attempt import Attempt

            self._attempt = Attempt(self._unit, order, launch, self._disk, self._work, self._failed)
            self._attempt.follows_a_question = self._has_asked
            self._to_tell = None

    def _failed(self, reason: Reason) -> None:
        self._to_tell = reason

    def note_good_start(self) -> None:
        """Or the launcher would come to take this copy for a spoilt one."""
        self._started_well_at = math.inf
        if self._launch:
            with suppress(OSError):
                self._disk.remove(self._launch.starts_note)

    def tick(self) -> None:
        if self._launch:
            self._follow_order(self._launch)
        unit = self._unit
        if unit.now >= self._started_well_at:
            self.note_good_start()
        if self._was_playing:
            self._played_at = unit.now
        self._was_playing = is_playing(unit)
        if self._attempt:
            self._attempt.tick(self._was_playing, is_free=unit.now >= self._free_at)
        if self._to_tell and unit.now >= self._free_at:
            from ..screens.updating import failure_page, show

            show(unit, failure_page(unit, self._to_tell))
            self._to_tell = None
