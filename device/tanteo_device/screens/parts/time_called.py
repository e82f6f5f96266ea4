"""The round's time is up: the screen that says so, and counting the turns that follow."""

from functools import partial
from typing import NamedTuple

from ...drawing.canvas import MIDDLE, Canvas
from ...keys.controls import Press
from ...protocol import EXTRA_TURN
from .screen import Host, Screen
from .widgets import MENU, Item


class ExtraTurns(NamedTuple):
    turn: int  # 0 is the one in which time was called
    last: int


def time_is_up(unit: Host) -> bool:
    clock = unit.link.clock
    return clock is not None and clock.remaining_at(unit.now) <= 0


def named_time_is_up(unit: Host) -> bool:
    named = unit.link.named_clock
    return named is not None and named.clock.remaining_at(unit.now) <= 0


def is_slow(unit: Host) -> bool:
    """Whether the table will not reach its last turn at its pace. The hub says from when."""
    clock, stored = unit.link.clock, unit.stored
    if clock is None or unit.link.pace is None or stored.local:
        return False
    return 0 < clock.remaining_at(unit.now) <= unit.link.pace.slow_at_s


def _last_extra_turn(unit: Host) -> int | None:
    stored = unit.stored
    if stored.local or not stored.ticketed:
        return None
    return stored.ticketed[0].ruleset.tournament.extra_turns


def extra_turns(unit: Host) -> ExtraTurns | None:
    """While the table is in them. The player's own count stands until the hub has heard it."""
    stored, last = unit.stored, _last_extra_turn(unit)
    is_unknown = unit.link.clock is None and not unit.link.connected  # as after a power cut
    if last is None or stored.view.result or not (time_is_up(unit) or is_unknown):
        return None
    unsent = (
        e.action for e in stored.entries if e.seq > stored.acked and e.ticket in stored.view.tickets
    )
    counted = [action["turn"] for action in unsent if action["do"] == EXTRA_TURN]
    return ExtraTurns(counted[-1] if counted else stored.view.extra_turn, last)


def extra_turn_items(unit: Host) -> list[Item]:
    """They end the menu, so that the next turn is always ≡, ▲ and OK."""
    say, last = unit.say, _last_extra_turn(unit)
    if not last:
        return []
    turns = extra_turns(unit) or ExtraTurns(0, last)
    following = turns.turn + 1
    label = say("Extra turn {turn} of {all}", turn=following, all=turns.last)
    if following > turns.last:
        label = say("No more extra turns")
    return [
        Item("extra_turn:back", say("Back an extra turn"), partial(_count, unit, turns.turn - 1)),
        Item("extra_turn", label, partial(_count, unit, following)),
    ]


def counted_words(unit: Host) -> str:
    turn, turns = unit.stored.view.extra_turn, extra_turns(unit)
    words = unit.say("Extra turn {turn} is counted", turn=turn)
    return (
        words + "\n" + unit.say("This is the last turn") if turns and turn == turns.last else words
    )


def _count(unit: Host, turn: int) -> None:
    unit.go_home()
    if not (turns := extra_turns(unit)):
        unit.notify(unit.say("Time has not been called"))
    elif turn < 0:
        unit.notify(unit.say("No extra turn has begun"))
    elif turn > turns.last:
        unit.notify(unit.say("When this turn ends, report the result from ≡"))
    else:
        unit.stored.tell_hub({"do": EXTRA_TURN, "turn": turn})


class TimeScreen(Screen):
    def press(self, press: Press) -> None:
        self.unit.close()
        if press == MENU:  # the screen says to press it, and a ▲ that follows must not count life
            self.unit.go_to_table()
            self.unit.home.press(press)

    def draw(self, canvas: Canvas) -> None:
        say, turns = self.say, extra_turns(self.unit)
        canvas.number(MIDDLE, 9, say("TIME"), "medium")
        if turns and turns.last:
            canvas.centred(39, say("This turn, and {count} more", count=turns.last))
            canvas.bar(say("≡ ▲ OK counts each"))
        else:
            canvas.centred(
                39, say("This is the last turn") if turns else say("The round is out of time")
            )
            canvas.bar("OK")
