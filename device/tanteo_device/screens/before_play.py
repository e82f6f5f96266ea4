"""Before round 1: a seat in a draft's pod, and the organiser's named clock."""

import math

from ..drawing import font, numerals
from ..drawing.canvas import FOOT, MIDDLE, RIGHT, Canvas
from ..drawing.names import fit_name
from ..keys.controls import Press
from ..view import NamedClock, Pod
from .parts.screen import Host, Screen
from .parts.status_line import clock_text


def draw_pod(unit: Host, canvas: Canvas, pod: Pod) -> None:
    """Between the top line and the foot."""
    _draw_figure(canvas, MIDDLE // 2 - 2, unit.say("Pod"), pod.pod)
    _draw_figure(canvas, MIDDLE + MIDDLE // 2 - 2, unit.say("Seat"), pod.seat)
    if len(set(pod.between)) > 1:
        before, after = pod.between[:2]
        canvas.centred(32, _naming(unit.say("Between"), before, after))
        canvas.centred(42, _naming(unit.say("and"), after, before))
    elif pod.between:
        canvas.centred(36, _naming(unit.say("With"), pod.between[0], unit.stored.view.player))


def _draw_figure(canvas: Canvas, middle: int, label: str, value: int) -> None:
    width = font.width(label) + 3 + numerals.render(str(value), "small").width
    left = max(0, middle - width // 2)
    left += canvas.text(left, 21, label) + 3
    canvas.number(left, 14, value, "small", "left")


def _naming(words: str, name: str, unlike: str) -> str:
    return f"{words} " + fit_name(name, RIGHT - font.width(f"{words} ") - 1, unlike)


def draw_named_clock(unit: Host, canvas: Canvas, named: NamedClock) -> None:
    """At the foot. The name gives way."""
    left_s = math.ceil(named.clock.remaining_at(unit.now))
    if left_s > 0:
        width = canvas.text(RIGHT, FOOT, clock_text(left_s, named.clock.running), "right", True)
    else:
        width = canvas.lit(RIGHT, FOOT, unit.say("TIME"), "right")
    canvas.text(0, FOOT, font.fit(named.name, RIGHT - width - 5))


class NamedTimeScreen(Screen):
    def press(self, press: Press) -> None:
        self.unit.close()

    def draw(self, canvas: Canvas) -> None:
        canvas.number(MIDDLE, 9, self.say("TIME"), "medium")
        if named := self.unit.link.named_clock:
            canvas.centred(39, font.fit(named.name, RIGHT))
        canvas.bar("OK")
