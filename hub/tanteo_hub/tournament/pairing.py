"""Making an event's next round a draft, or pairing its draft again.

Each function takes the means of pairing, since a hub pairs a large field in another process.
"""

from collections.abc import Callable

from tanteo_rules import Json

from ..names import first_few
from ..problems import Conflict
from .files.event_file import check_round_count, read_setup
from .formats import format_of
from .model import Event
from .rematches import flag_rematches
from .tables import Round
from .teams.entrants import entrants

Pair = Callable[[Event], Round]
_DRAWS = 4  # a small field often draws the same round twice


def next_round(event: Event) -> Round:
    """A draft. The same event and seed always give the same one."""
    check_pairable(event)
    number = len(event.rounds) + 1
    format, setup = format_of(event, number), event.setup_of(number)
    draft = format.pair(event).but(
        setup=setup.to_json() if setup else None, draft=True, paired_on=format.digest(event)
    )
    return flag_rematches(event, number, draft)


def check_pairable(event: Event) -> None:
    """Raises whatever `next_round` would, without the work of pairing."""
    event.check_running()
    if not event.is_league or event.is_cut(len(event.rounds) + 1):
        check_finished(event)
    check_round_count(len(event.rounds) + 1)
    format_of(event, len(event.rounds) + 1).check(event)


def check_finished(event: Event) -> None:
    for number, round in enumerate(event.rounds, 1):
        if round.is_done:
            continue
        waiting = [str(table.number) for table in round.tables if not table.done]
        raise Conflict(
            "result_missing",
            "Round %(round)s has no result at table %(tables)s. Enter it, then pair again.",
            round=number,
            tables=first_few(waiting),
        )


def check_next(event: Event, number: int) -> None:
    if number != len(event.rounds) + 1:
        raise Conflict("wrong_round", "The next round is %(round)s.", round=len(event.rounds) + 1)


def with_draft(event: Event, pair: Pair, setup: Json | None = None) -> Event:
    """With no `setup`, the round has the one that was picked beforehand, or a flipped one."""
    event = format_of(event, len(event.rounds) + 1).before_pairing(event)
    round = pair(event)
    if setup is not None:
        round = round.but(setup=read_setup(event.ruleset, setup))
    return event.but(rounds=(*event.rounds, round))


def paired_again(event: Event, pair: Pair, number: int) -> Event:
    """The draft is paired from the players and results as they are now. It keeps its setup."""
    setup = event.draft(number).setup
    return with_draft(format_of(event, number).without_draft(event, for_good=False), pair, setup)


def drawn_again(event: Event, pair: Pair, number: int) -> Event:
    """`paired_again` with other luck, tried a few times until someone's opponent changes."""
    event.draft(number)
    met = entrants(event).round(number).meetings
    format_of(event, number).check_may_swap()
    for _ in range(_DRAWS):
        event = paired_again(event.but(redraws=event.redraws + 1), pair, number)
        if entrants(event).round(number).meetings != met:
            break
    return event


def with_bye(event: Event, number: int, player_id: str, given: bool) -> Event:
    """Gives a player or their team a bye in the draft, or withdraws it. Then pair it again."""
    player = event.player(player_id)
    event.draft(number)
    format_of(event, number).check_seats_freely()
    for each in event.teams[event.team_of(player_id)] if event.has_teams else [player]:
        byes = {*each.byes, number} if given else {*each.byes} - {number}
        event = event.with_player(each.but(byes=tuple(sorted(byes))))
    return event


def is_out_of_date(event: Event) -> bool:
    """For an event that has a draft."""
    return format_of(event, len(event.rounds)).is_out_of_date(event)
