"""Changing who sits where in the last round, by hand. Every other table is left untouched."""

from collections.abc import Iterable, Sequence

from tanteo_rules.core.seats import DUEL

from ...problems import Conflict, Problem
from ...tournament.formats import format_of
from ...tournament.model import Event, Player
from ...tournament.rematches import flag_rematches
from ...tournament.table_numbers import fixed_table, free_numbers
from ...tournament.tables import Result, Round, Table, bye_for
from ...tournament.teams.checks import check_round
from ...tournament.teams.matches import match_of
from ..state.hub import ORGANISER, Hub
from .play.late_presses import play_late_presses


def swap_players(
    hub: Hub, id: str, number: int, first: str, second: str, by: str = ORGANISER
) -> Round:
    event = hub.hosted(id).event
    round = event.draft(number)
    if not event.has_teams:  # where a swap never changes which entrants meet
        format_of(event, number).check_may_swap()
    players = event.player(first), event.player(second)
    _check_different([first, second])
    waiting = [player for player in players if player.id not in round.seated]
    if event.has_teams:
        _check_one_team(event, players)
        if len(waiting) == 1 and event.expects(waiting[0]):  # a reserve comes on
            waiting = []
    if waiting:
        name = event.label(waiting[0].id)
        raise Problem("bad_swap", "%(name)s has no seat in this round.", name=name)
    swapped = {first: second, second: first}
    tables = tuple(table.replacing(swapped) for table in round.tables)
    if any(player.fixed_table for player in players):
        tables = format_of(event, number).numbered(event, number, tables)
    hub.note(id, by, "players_swapped", round=number, players=[first, second])
    return save_seating(hub, id, event, number, tables)


def _check_one_team(event: Event, players: tuple[Player, Player]) -> None:
    if players[0].team != players[1].team:
        raise Problem(
            "bad_swap",
            "%(first)s and %(second)s are of different teams. Swap players within a team, or swap"
            " two whole teams.",
            first=event.label(players[0].id),
            second=event.label(players[1].id),
        )


def seat_players(
    hub: Hub,
    id: str,
    number: int,
    first: str,
    second: str | None,
    *further: str,
    by: str = ORGANISER,
) -> Round:
    """A new table for those who have none, or a bye for one. Whoever sits down is back in."""
    event = hub.hosted(id).event
    round = open_round(event, number)
    table = bye_for(first) if second is None else Table((first, second, *further))
    _check_size(event, table.seats)
    event = _with_newcomers(event, round, table.seats)
    if not table.is_bye:
        taken, wanted = {t.number for t in round.tables}, fixed_table(event, table)
        if wanted is None or wanted in taken:
            wanted = next(free_numbers(taken, _first_table(event, number, table)))
        table = table.but(number=wanted)
    tables = [*(t for t in round.tables if t.seats[0] not in table.seats), table]
    tables.sort(key=lambda t: (t.is_bye, t.number or 0))
    if event.has_teams:
        check_round(event, round.but(tables=tuple(tables)))
    kind = "bye_given" if table.is_bye else "table_added"
    hub.note(id, by, kind, round=number, table=table.number, players=list(table.seats))
    return save_seating(hub, id, event, number, tables)


def _first_table(event: Event, number: int, table: Table) -> int:
    """Where the search for a free one begins: at a new board's team match, if it has one."""
    if event.has_teams and (match := match_of(event, number, event.team_of(table.seats[0]))):
        return min(match.numbers, default=1)
    return 1


def join_table(
    hub: Hub,
    id: str,
    number: int,
    table_number: int,
    players: Sequence[str],
    restart: bool = False,
    by: str = ORGANISER,
) -> Round:
    """Latecomers take a table's next seats. See `_check_may_reseat` for `restart`."""
    event = hub.hosted(id).event
    round = open_round(event, number)
    table = round.table(table_number)
    event = _with_newcomers(event, round, players)
    seats = (*table.seats, *players)
    _check_size(event, seats)
    _check_may_reseat(hub, id, number, table, restart)
    hub.note(id, by, "table_added", round=number, table=table_number, players=list(players))
    kept = [t for t in round.tables if not (t.is_bye and t.seats[0] in players)]
    return save_seating(
        hub, id, event, number, (_reseated(t, seats) if t is table else t for t in kept)
    )


def leave_table(
    hub: Hub,
    id: str,
    number: int,
    table_number: int,
    player_id: str,
    restart: bool = False,
    by: str = ORGANISER,
) -> Round:
    """One player gives up their seat, and those after them move up."""
    event = hub.hosted(id).event
    round, name = open_round(event, number), event.label(event.player(player_id).id)
    table = round.table(table_number)
    if player_id not in table.seats:
        raise Conflict(
            "not_seated", "%(name)s is not at table %(table)s.", name=name, table=table_number
        )
    if len(table.seats) == len(DUEL):
        raise Conflict("too_few", "A table needs two players. Remove the whole table instead.")
    _check_may_reseat(hub, id, number, table, restart)
    hub.note(id, by, "players_unseated", round=number, players=[player_id])
    smaller = _reseated(table, [player for player in table.seats if player != player_id])
    return save_seating(
        hub, id, event, number, (smaller if t is table else t for t in round.tables)
    )


def _check_may_reseat(hub: Hub, id: str, number: int, table: Table, restart: bool) -> None:
    """With other players it is another match, so what was counted is given up only on request."""
    if table.decided:
        raise Conflict("has_result", "Table %(table)s has a result.", table=table.number)
    if table.key and hub.match(hub.hosted(id), table, number).length and not restart:
        raise Conflict(
            "game_in_play",
            "Table %(table)s has begun to count. With other players, its game starts again and"
            " every figure is lost.",
            table=table.number,
        )


def _reseated(table: Table, seats: Sequence[str]) -> Table:
    """Whoever did not turn up still has not, while enough are left to play on without them."""
    fresh = table.but(seats=tuple(seats)).unplayed()
    missing = {player for side, player in table.lettered() if side in table.absent}
    absent = "".join(side for side, player in fresh.lettered() if player in missing)
    if absent and len(seats) - len(absent) >= len(DUEL):
        return fresh.but(result=Result(forfeit=absent))
    return fresh


def unseat(hub: Hub, id: str, number: int, player_id: str, by: str = ORGANISER) -> Round:
    """Remove the table or bye that this player has."""
    event = hub.hosted(id).event
    round, player = open_round(event, number), event.player(player_id)
    table = next((t for t in round.tables if player_id in t.seats), None)
    if table is None:
        raise Conflict(
            "not_seated", "%(name)s has no seat in this round.", name=event.label(player.id)
        )
    if table.decided:
        raise Conflict("has_result", "Table %(table)s has a result.", table=table.number)
    seated = list(table.seats)
    hub.note(id, by, "players_unseated", round=number, players=seated)
    return save_seating(hub, id, event, number, (t for t in round.tables if t is not table))


def _check_different(players: Sequence[str]) -> None:
    if len(set(players)) == len(players):
        return
    if len(players) == 2:
        raise Problem("bad_swap", "Choose two different players.")
    raise Problem("bad_swap", "A player cannot have two seats at one table.")


def _check_size(event: Event, seats: Sequence[str]) -> None:
    if len(seats) > (most := event.ruleset.most_seats):
        raise Problem("table_full", "A table of this game seats at most %(most)s.", most=most)


def _with_newcomers(event: Event, round: Round, players: Sequence[str]) -> Event:
    """The event with all these expected, if none of them has a table."""
    _check_different(players)
    playing = {player for t in round.tables if not t.is_bye for player in t.seats}
    for player in [event.player(id) for id in players]:
        if player.id in playing:
            raise Conflict(
                "already_seated", "%(name)s already has a table.", name=event.label(player.id)
            )
        if not event.expects(player):
            event = event.with_player(player.but(dropped=False, checked_in=True))
    return event


def open_round(event: Event, number: int) -> Round:
    event.check_running()
    round = event.round(number)
    format_of(event, number).check_may_swap()
    if number < len(event.rounds) or not format_of(event, number).seats_freely:
        raise Conflict(
            "wrong_round", "Tables can be added or removed only in the last Swiss round."
        )
    return round


def save_seating(hub: Hub, id: str, event: Event, number: int, tables: Iterable[Table]) -> Round:
    hosted = hub.hosted(id)
    round = flag_rematches(event, number, event.round(number).but(tables=tuple(tables)))
    hub.save(hosted, event.with_round(number, round))
    play_late_presses(hub)
    return hosted.event.round(number)
