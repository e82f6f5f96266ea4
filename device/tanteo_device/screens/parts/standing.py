"""A player's place in their event: their rank, and what lies ahead of them."""

import math

from ...drawing import font
from ...drawing.canvas import FOOT, MIDDLE, RIGHT, TOP, Canvas
from ...drawing.names import fit_name, fit_team
from ...keys.controls import Press
from .screen import Host, Screen


def points_text(unit: Host, points: int) -> str:
    return unit.say("1 pt") if points == 1 else unit.say("{points} pts", points=points)


def standing_text(unit: Host) -> str:
    view = unit.stored.view
    place = f"{view.rank}/{view.players} · {points_text(unit, view.points)}"
    whole = unit.say("Rank {place}", place=place)
    return whole if font.width(whole) <= RIGHT else f"#{place}"


def outlook_text(unit: Host) -> str:
    """Empty where a table is to come."""
    view, say = unit.stored.view, unit.say
    return {
        "league": say("Play when you like"),
        "check_in": say("Check in at the desk"),
        "none_planned": say("No more rounds planned"),
        "out": say("Out of the knock-out"),
        "dropped": say("You left the event"),
        "finished": say("The event is over"),
    }.get(view.outlook or ("league" if view.in_league else ""), "")


def draw_rank(unit: Host, canvas: Canvas, top: int, rank: int, players: int, points: int) -> None:
    width = canvas.number(MIDDLE - 2, top, rank, "medium" if rank < 1000 else "small", "right")
    if width < 24:
        canvas.text(MIDDLE - 6 - width, top + 17, "#", "right")
    canvas.text(MIDDLE + 5, top + 3, unit.say("of {all}", all=players))
    canvas.text(MIDDLE + 5, top + 15, points_text(unit, points))


class FinalScreen(Screen):
    """The final rank. It covers the code until a key is pressed, or the unit is handed out."""

    unasked = True

    def closes_at(self) -> float:
        return math.inf if self.unit.stored.view.final else -math.inf

    def press(self, press: Press) -> None:
        self.unit.close()

    def draw(self, canvas: Canvas) -> None:
        if not (final := self.unit.stored.view.final):
            return
        name, standing = fit_name(final.player, RIGHT), (final.rank, final.players, final.points)
        detail = font.fit(final.event, RIGHT)
        if final.team_rank:
            name, standing = fit_team(final.team, RIGHT), final.team_rank
            own = f" #{final.rank}" if final.rank else ""
            detail = fit_name(final.player, RIGHT - font.width(own) - 1) + own
        canvas.centred(TOP, name, bold=True)
        if standing[0]:
            draw_rank(self.unit, canvas, 14, *standing)
        canvas.centred(FOOT - 12, detail)
        canvas.bar(self.say("Final rank · OK") if standing[0] else self.say("The event is over"))
