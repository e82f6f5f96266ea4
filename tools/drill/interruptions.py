"""The organiser undoes something and does it again, while units are offline with presses.

Each runs the clock for as long as it lasts, so some units come back meanwhile and others after.
"""

from collections.abc import Iterator
from contextlib import contextmanager

from tanteo_hub.service.commands import events, rounds, seating

from .venue import Holder, Venue


def round_taken_back(venue: Venue, holder: Holder) -> bool:
    """Half of the time, two players are swapped and swapped back."""
    if venue.has_draft or venue.event.league_is_open:
        return False
    with _interrupted(venue, holder):
        number = venue.event.started
        venue.host.oracle.taken_back(number)
        venue.host.do(rounds.take_back, venue.id, number)
        swapped = venue.random.sample(sorted(venue.event.round(number).seated), 2)
        swaps = venue.random.random() < 0.5
        if venue.event.has_teams:
            team = venue.event.teams[venue.event.team_of(swapped[0])]
            swapped = [player.id for player in team[:2]]
            swaps &= len(swapped) == 2
        for _ in range(2):
            if swaps:
                venue.host.do(seating.swap_players, venue.id, number, *swapped)
            venue.wait(venue.random.uniform(0, 10))
        venue.start_round()
    return True


def event_reopened(venue: Venue, holder: Holder) -> bool:
    if venue.has_draft:
        return False
    with _interrupted(venue, holder):
        venue.host.oracle.finished(True)
        venue.host.do(events.finish_event, venue.id)
        final = venue.event
        venue.wait(venue.random.uniform(0, 20))
        if venue.event.rounds != final.rounds:
            venue.host.failures.append("result: a finished event has changed")
        venue.host.oracle.finished(False)
        venue.host.do(events.reopen_event, venue.id)
    return True


@contextmanager
def _interrupted(venue: Venue, holder: Holder) -> Iterator[None]:
    _pull_plugs(venue, holder)
    before = venue.host.seating
    yield
    for seat, unit in before.items() - venue.host.seating.items():
        venue.host.failures.append(f"lost: {unit} did not get {seat} back")


def _pull_plugs(venue: Venue, holder: Holder) -> None:
    for each, drilled in venue.held.items():
        if each == holder or venue.random.random() < 0.4:
            drilled.wire.out_until = venue.clock.now() + venue.random.uniform(3, 30)
    venue.wait(2)


def players_entered_again(venue: Venue, holder: Holder) -> bool:
    """The backup is from before half of them came. Most tables are then made up as they were."""
    if venue.faults["players_entered_again"] or len(venue.event.rounds) > 1:
        return False
    _pull_plugs(venue, holder)
    name_of = {player.id: player.name for player in venue.event.players}
    tables = [table for table in venue.event.round(1).tables if not table.is_bye]
    venue.host.restore(venue.before_latecomers)
    venue.wait(0)
    venue.enter_latecomers()
    id_of = {player.name: player.id for player in venue.event.players}
    new_ids = {old: id_of[name] for old, name in name_of.items()}
    venue.held = {new_ids.get(each, each): drilled for each, drilled in venue.held.items()}
    venue.pair_round()
    for table in () if venue.event.is_league else tables:  # a league's are begun again later
        if venue.random.random() < 0.8:
            _seat_together(venue, [new_ids[id] for id in table.seats])
    venue.start_round()
    venue.host.back_up()
    return True


def _seat_together(venue: Venue, players: list[str]) -> None:
    """At the first one's table, as far as it has room."""
    for place, player in enumerate(players[1:]):
        table = next(t for t in venue.event.round(1).tables if players[0] in t.seats)
        others = table.opponents(table.side_of(players[0]))
        if place >= len(others) or others[place] == player:
            continue
        if venue.event.player(others[place]).team == venue.event.player(player).team:
            venue.host.do(seating.swap_players, venue.id, 1, others[place], player)
