"""The menu key: what can be done in any game, in an event, and to the unit.

Players learn where a row is. So during a match every row keeps its place, whatever the hub says,
and one that cannot be used says why.
"""

from collections.abc import Callable
from functools import partial

from tanteo_rules import Json, __version__
from tanteo_rules.core.family import Move
from tanteo_rules.play.moves import moves
from tanteo_rules.play.step_words import name_action
from tanteo_rules.words import LANGUAGES

from .. import protocol
from ..drawing.screen_saver import CONTRASTS
from ..link import MOST_SEATS
from .dice import DiceScreen
from .history import open_history
from .league.rows import give_up_items, next_match_items
from .new_game import open_games
from .parts.both_seats import with_name
from .parts.chess import chess_items
from .parts.screen import Host
from .parts.time_called import extra_turn_items
from .parts.undoing import undo_own
from .parts.widgets import Item, Menu, Page
from .report import open_report


def open_menu(unit: Host, own_items: Callable[[], list[Item]]) -> None:
    """From a seat's own game screen. On a shared unit, it has only what is that player's."""
    if not unit.stored.holds_two:
        open_table_menu(unit, own_items)
        return
    _open(unit, lambda: [*own_items(), *_players_items(unit)])


def open_table_menu(unit: Host, own_items: Callable[[], list[Item]]) -> None:
    def rows() -> list[Item]:
        return [*next_match_items(unit), *chess_items(unit), *own_items(), *_items(unit)]

    if unit.stored.view.team:
        from .teams.menu import TeamMenu

        _open(unit, rows, TeamMenu)
    else:
        _open(unit, rows)


def open_boards(unit: Host) -> None:
    from .teams.boards import BoardsScreen

    unit.open(BoardsScreen(unit))


def _open(unit: Host, rows: Callable[[], list[Item]], kind: type[Menu] = Menu) -> None:
    def items() -> list[Item]:
        menu.title = unit.say("Menu")  # the language may change while it is open
        return rows()

    menu = kind(unit, "", items)
    unit.open(menu)


def play(unit: Host, action: Json) -> Callable[[], None]:
    """A menu's item that plays an action, and shows its effect."""

    def run() -> None:
        if unit.act(action):
            unit.go_home()

    return run


def move_item(unit: Host, move: Move, stays_open: bool = False) -> Item:
    """One of the rules' moves, by its own name.

    A grave one takes a hold. One that they would refuse keeps its place, and says why when tried.
    """
    label = unit.say(name_action(unit.home.seat.ruleset, move.action))
    run = partial(unit.act, move.action) if stays_open else play(unit, move.action)
    return Item(move.id, label, run, hold=move.grave, move=move)


def _history_item(unit: Host) -> Item:
    return Item("history", unit.say("History"), partial(open_history, unit))


def _players_items(unit: Host) -> list[Item]:
    """A player's own unit cannot take the opponent out of the event.

    Nor can a league's table unit take anyone out, since anyone may pick their name on it.
    """
    stored = unit.stored

    def undo() -> None:
        if undo_own(unit):
            unit.go_home()

    concede = move_item(unit, moves(unit.home.seat)["concede"])
    items = [Item("undo", unit.say("Undo my last step"), undo), _history_item(unit), concede]
    if stored.local or stored.view.takes_walk_ups:
        return items
    if stored.view.on_table or stored.focus == 0:
        items.append(_drop_item(unit))
    return items


def _items(unit: Host) -> list[Item]:
    say, stored = unit.say, unit.stored
    playing, alone = unit.home.is_game, not stored.holds_two
    is_one_players = alone and (playing or not stored.holds_several)
    items = [_history_item(unit)] if stored.seat and is_one_players else []
    items.append(Item("dice", say("Coin or die"), lambda: unit.open(DiceScreen(unit))))
    if playing:
        items.append(Item("report", say("Report the result"), partial(open_report, unit)))
    if playing and alone:
        items.append(move_item(unit, moves(unit.home.seat)["concede"]))
    items += give_up_items(unit)
    if playing and alone and stored.view.event_id and not stored.view.in_league:
        label = say("Count for the table") if stored.is_larger else say("Count for both")
        items.append(Item("both", label, partial(count_for_both, unit)))
    items += _event_items(unit)
    # At a table, a game of the unit's own would hide the one that counts.
    if stored.local or not playing:
        items.append(Item("new_game", say("New game"), partial(open_games, unit)))
    if stored.local:
        items.append(Item("leave", say("Close this game"), stored.close_local, hold=True))
    if stored.view.team:
        items.append(Item("boards", say("Team match"), partial(open_boards, unit)))
    items.append(Item("settings", say("Settings"), lambda: unit.open(SettingsScreen(unit))))
    return items + extra_turn_items(unit) if playing else items


def _tell(unit: Host, do: str, done: str) -> None:
    unit.stored.tell_hub({"do": do})
    unit.go_home()
    unit.notify(done if unit.link.connected else unit.say("No link: tell the desk too"))


def count_for_both(unit: Host) -> None:
    stored = unit.stored
    unit.go_home()
    if stored.view.may_share and not stored.local:
        stored.tell_hub({"do": protocol.COUNT_FOR_BOTH})
        before = stored.view.tickets
        unit.notify(unit.say("Waiting for the hub"), holds=lambda: stored.view.tickets == before)
    elif stored.view.others and all(other.has_counter for other in stored.view.others):
        unit.notify(unit.say("Everyone has a counter"))
    elif len(stored.view.tickets) >= MOST_SEATS:
        unit.notify(unit.say("A unit counts for {count} at most", count=MOST_SEATS))
    elif stored.view.opponent_has_unit:
        unit.notify(unit.say("Your rival has a counter"))
    else:
        unit.notify(unit.say("Not from here: ask at the desk"))


def _drop_item(unit: Host) -> Item:
    def drop() -> None:
        view, words = unit.stored.view, unit.say("You left the event")
        dropped = [view.dropped, *(other.dropped for other in view.further)]
        if unit.stored.focus and view.others and not view.on_table:
            unit.notify(unit.say("Not from here: ask at the desk"))
        elif dropped[unit.stored.focus % len(dropped)]:
            unit.notify(with_name(unit, words))
        else:
            _tell(unit, protocol.DROP, with_name(unit, words))

    return Item("drop", unit.say("Leave the event"), drop, hold=True)


def _judge_item(unit: Host) -> Item:
    say, view = unit.say, unit.stored.view
    if view.judge_called:
        cancel = partial(_tell, unit, protocol.CANCEL_CALL, say("Call cancelled"))
        return Item("cancel_call", say("Cancel the judge"), cancel)
    if not view.ticket:
        why = partial(unit.notify, say("Not from here: ask at the desk"))
        return Item("no_call", say("Call a judge"), why)
    call = partial(_tell, unit, protocol.CALL_JUDGE, say("⚑ A judge is called"))
    return Item("call_judge", say("Call a judge"), call)


def _announcement_item(unit: Host) -> Item:
    def read() -> None:
        text = unit.stored.view.announcement
        unit.open(Page(unit, unit.say("Announcement"), text or unit.say("Nothing here yet")))

    return Item("announcement", unit.say("Announcement"), read)


def _event_items(unit: Host) -> list[Item]:
    view, is_playing = unit.stored.view, unit.home.is_game
    if not view.event_id:
        return []
    items = [_announcement_item(unit)]
    if view.ticket or is_playing:
        items.append(_judge_item(unit))
    is_theirs = view.player and not (view.second and (view.on_table or is_playing))
    if view.others and view.further and view.on_table and not is_playing:
        is_theirs = False  # no name is lit, to say who would be leaving
    if is_theirs and view.status != "finished" and not view.takes_walk_ups:
        items.append(_drop_item(unit))
    return items


class SettingsScreen(Menu):
    def __init__(self, unit: Host) -> None:
        super().__init__(unit, unit.say("Settings"), self._settings)

    def _settings(self) -> list[Item]:
        unit, say, change = self.unit, self.say, self.unit.stored.change_settings
        level, levels = unit.brightness, len(CONTRASTS)
        items = [
            Item("language", say("Language"), self._speak, note=LANGUAGES[unit.language]),
            Item(
                "brightness",
                say("Brightness"),
                partial(change, brightness=level % levels + 1),
                note="▮" * level + "▁" * (levels - level),
            ),
            Item("turn", say("Turn upside down"), partial(change, turned=not unit.turned)),
            Item("about", say("About this unit"), self._about),
        ]
        if unit.has_buzzer:
            sound = say("Off") if unit.is_muted else say("On")
            items.insert(2, Item("sound", say("Sound"), self._switch_sound, note=sound))
        if unit.can_switch_off:
            off = partial(setattr, unit, "switched_off", True)
            items.append(Item("switch_off", say("Switch off"), off, hold=True))
        return items

    def _switch_sound(self) -> None:
        self.unit.stored.change_settings(muted=not self.unit.is_muted)

    def _speak(self) -> None:
        languages = list(LANGUAGES)
        self.unit.stored.change_settings(
            language=languages[languages.index(self.unit.language) - 1]
        )
        self.title = self.say("Settings")

    def _about(self) -> None:
        unit, say, stored = self.unit, self.say, self.unit.stored
        lines = [
            stored.view.player,
            say("Code {code}", code=stored.view.code) if stored.view.code else "",
            say("Linked to the hub") if unit.link.connected else say("No link to a hub"),
            say("Unsent: {count}", count=stored.last_seq - stored.acked),
        ]
        unit.open(Page(unit, f"Tanteo {__version__}", "\n".join(lines)))
