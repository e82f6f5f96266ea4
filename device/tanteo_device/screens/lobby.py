"""The screens before a game: the unit's code, waiting for a table, and a game begun early."""

from functools import partial

from tanteo_rules.core.seats import SIDES

from ..drawing import font
from ..drawing.canvas import FOOT, MIDDLE, RIGHT, TOP, Canvas
from ..drawing.names import fit_name, fit_names
from ..keys.controls import Press
from .league.invitations import invitation_line, open_invitations
from .league.own_game import earlier_game_words
from .league.walk_up import open_walk_up
from .main_menu import open_boards, open_table_menu
from .new_game import open_games
from .parts.screen import Effect, Host, Screen
from .parts.standing import draw_rank, outlook_text
from .parts.status_line import (
    draw_marks,
    draw_status,
    draw_table_number,
    obstacle_words,
    table_and_rival,
)
from .parts.time_called import named_time_is_up
from .parts.widgets import MENU, OK, RIGHT_KEY, Item, Menu


class LobbyScreen(Screen):
    @property
    def is_watched(self) -> bool:
        link = self.unit.link
        if link.named_clock:
            return not named_time_is_up(self.unit)
        return link.team_match is not None and not link.team_match.done

    def press(self, press: Press) -> None:
        if press == MENU:
            open_table_menu(self.unit, list)
        elif press == OK and self.unit.stored.view.takes_walk_ups:
            open_walk_up(self.unit)
        elif press == OK:
            open_games(self.unit)
        elif press == RIGHT_KEY and self.unit.stored.view.team:
            open_boards(self.unit)
        elif press == RIGHT_KEY:
            open_invitations(self.unit)

    def draw(self, canvas: Canvas) -> None:
        view, say = self.unit.stored.view, self.say
        if view.takes_walk_ups:
            self._draw_walk_up(canvas)
            return
        if view.player or view.on_table:
            (self._draw_waiting if view.player else self._draw_on_table)(canvas)
            if named := self.unit.link.named_clock:
                from .before_play import draw_named_clock

                draw_named_clock(self.unit, canvas, named)
            return
        room = draw_marks(self.unit, canvas)
        if view.code:
            canvas.text(0, TOP, say("This unit's code"), room=room)
            canvas.number(MIDDLE, 14, view.code, "medium")
            canvas.centred(42, say("Show it at the desk"))
        else:
            canvas.number(MIDDLE, 14, "TANTEO", "medium")
            if self.unit.link.obstacle:
                canvas.centred(42, obstacle_words(self.unit))
            elif self.unit.has_hub:
                canvas.centred(42, say("Looking for the hub…"))
        canvas.bar(say("OK: play a game"))

    def _draw_on_table(self, canvas: Canvas) -> None:
        view = self.unit.stored.view
        canvas.text(0, TOP, font.fit(view.event, draw_marks(self.unit, canvas)))
        draw_table_number(self.unit, canvas, view.on_table)
        y = FOOT - 12 if self.unit.link.named_clock else FOOT - 6
        canvas.centred(y, self.say("Waiting for players"))

    def _draw_walk_up(self, canvas: Canvas) -> None:
        unit, say = self.unit, self.say
        canvas.text(0, TOP, font.fit(unit.stored.view.event, draw_marks(unit, canvas)))
        canvas.centred(22, say("Play a league match"), bold=True)
        if unit.link.connected:
            canvas.centred(35, say("You need no phone"))
            canvas.bar(say("OK: pick your names"))
        else:
            canvas.centred(35, obstacle_words(unit) or say("No link to a hub"))
            canvas.bar(say("OK: what now?"))

    def _draw_waiting(self, canvas: Canvas) -> None:
        unit, view = self.unit, self.unit.stored.view
        draw_status(unit, canvas)
        has_foot = unit.link.named_clock is None
        if view.team:
            from .teams.waiting import draw_team

            draw_team(unit, canvas, has_foot)
        elif view.pod:
            from .before_play import draw_pod

            draw_pod(unit, canvas, view.pod)
            if has_foot:
                canvas.centred(FOOT, self.say("Take your seat"), bold=True)
        else:
            self._draw_alone(canvas)

    def _draw_alone(self, canvas: Canvas) -> None:
        view, say = self.unit.stored.view, self.say
        words = say("You have a bye") if view.status == "bye" else outlook_text(self.unit)
        words = words or say("Wait for your table")
        if view.rank:
            draw_rank(self.unit, canvas, 18, view.rank, view.players, view.points)
            canvas.centred(FOOT - 2, words, bold=True)
        else:
            canvas.centred(25, words, bold=True)
            canvas.centred(41, font.fit(view.event, RIGHT))
        if invitation := invitation_line(self.unit):
            canvas.bar(invitation)


class CarryScreen(Menu):
    """The players began before their table was known."""

    is_game = asks = True

    def __init__(self, unit: Host) -> None:
        say, place = unit.say, table_and_rival(unit, RIGHT - 2)
        own = unit.stored.local
        if own and unit.stored.view.in_league:
            place = earlier_game_words(unit, own)
        items = [
            Item("carry", say("Count this game"), unit.stored.carry_in, about=place),
            Item("fresh", say("Start afresh"), unit.stored.close_local, hold=True, about=place),
        ]
        if own and own.company:
            if not own.origin and len(own.seats) > 1:
                items[:1] = _first_seat_items(unit)
        elif own and not own.origin and (unit.stored.view.second or len(own.seats) > 1):
            items[:1] = [_carry_item(unit, first) for first in (True, False)]
        title = say("You have a table")
        if unit.stored.view.in_league:
            # The game may be weeks old, and of a match that has since been settled.
            items = [item._replace(hold=True) for item in items]
            title = say("League")
        super().__init__(unit, title, lambda: items)

    def effect_of(self, key: str) -> Effect:
        """Counting the game enters only what its players have pressed, unless it asks whose."""
        is_plain = self.cursor == 0 and all(item.id != "swapped" for item in self.items())
        return None if is_plain and self.question is None else super().effect_of(key)


def _first_seat_items(unit: Host) -> list[Item]:
    """At a larger table, the others follow that player in the order of play."""
    view = unit.stored.view
    names, own = fit_names(view.seated, RIGHT - 8), "".join(SIDES).index(view.seat)
    about = unit.say("Who was {name}?", name=unit.names[0])
    items = []
    for turned in range(len(names)):
        name, carry = names[(own + turned) % len(names)], partial(unit.stored.carry_in, turned)
        items.append(Item("swapped" if turned else "carry", name, carry, about=about))
    return items


def _carry_item(unit: Host, first: bool) -> Item:
    """A game begun early does not know whose its first figure is."""
    view, seat = unit.stored.view, unit.stored.seat
    assert seat is not None
    name, other = (view.player, view.opponent)[:: 1 if first else -1]
    if seat.family.has_figures:
        about = unit.say("Whose figure is {figure}?", figure=seat.family.figure(seat.state))
    elif unit.stored.holds_two:
        about = unit.say("Who was {name}?", name=unit.names[0])
    else:
        about = unit.say("Whose result is it?")
    carry = partial(unit.stored.carry_in, turned=0 if first else 1)
    return Item(
        "carry" if first else "swapped", fit_name(name, RIGHT - 4, other), carry, about=about
    )
