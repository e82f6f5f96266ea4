"""Plays one seeded event from its first round to its last, injecting faults as it goes."""

from collections import Counter
from collections.abc import Callable, Iterable
from typing import NamedTuple, TypeVar

from .faults import AFTER_AGREEING, FAULTS, early_start
from .promises import broken_promises
from .venue import Holder, Venue

V = TypeVar("V", bound=Venue)
PATROL_S = 3
_LONGEST_ROUND_S = 1500
_CALM_S = 60  # outlasts a delayed message, a unit's patience and its slowest retry


class Findings(NamedTuple):
    failures: list[str]
    entries: int
    faults: Counter[str]
    results: Counter[str]  # how many tables the players agreed, and the organiser entered


def drill(seed: int, players: int = 16, rounds: int = 3, teams: bool = False) -> Findings:
    venue = Venue(seed, players, late=players // 2, teams=teams)
    begin(venue)
    play(venue, lambda: venue.round_is_over and venue.event.started >= rounds, patrol, rounds)
    return findings(venue)


def begin(venue: Venue) -> None:
    venue.clock.run_for(1)
    venue.hand_out()
    venue.pair_round()
    venue.start_round()
    venue.host.back_up()
    venue.weather.rate = venue.random.choice([0.005, 0.02, 0.05])


def play(venue: V, is_over: Callable[[], bool], patrol: Callable[[V], None], rounds: int) -> None:
    """It may take as long as so many rounds."""
    while not (venue.host.up and is_over()):
        if venue.clock.now() > _LONGEST_ROUND_S * rounds:
            venue.host.failures.append("stuck: the event does not end")
            break
        if venue.host.up:
            patrol(venue)
        venue.clock.run_for(PATROL_S)


def findings(venue: V, check: Callable[[V], Iterable[str]] = broken_promises) -> Findings:
    calm_down(venue)
    failures = list(check(venue))
    venue.host.hub.db.close()
    return Findings(
        failures,
        sum(map(len, venue.journals.values())),
        venue.faults,
        Counter(t.status for r in venue.event.rounds for t in r.tables if not t.is_bye),
    )


def patrol(venue: Venue) -> None:
    luck = venue.random
    venue.hand_out()
    befall(venue, luck.choice(AFTER_AGREEING))
    if venue.has_draft and luck.random() < 0.3:
        venue.discard_draft()
    elif venue.has_draft:
        befall(venue, early_start)
        venue.start_round()
    elif venue.round_is_over:
        venue.pair_round()
    tend(venue)
    # Mostly while the tables are busy.
    if luck.random() < (0.7 if venue.clock.now() < venue.round_began_at + 30 else 0.05):
        befall(venue, luck.choices(list(FAULTS), list(FAULTS.values()))[0])


def tend(venue: Venue) -> None:
    luck = venue.random
    if luck.random() < 0.5:  # otherwise the players may be the first to ask for them
        venue.bring_games_back()
    venue.call_time()
    if luck.random() < 0.05:  # far rarer than on a real hub, so that a restore goes further back
        venue.host.back_up()


def befall(venue: V, fault: Callable[[V, Holder], bool], holder: Holder | None = None) -> None:
    if fault(venue, holder or venue.random.choice(list(venue.held))):
        venue.faults[fault.__name__] += 1


def calm_down(venue: Venue, goes_on_playing: bool = False) -> None:
    venue.weather.rate, venue.host.doomed = 0, False
    for drilled in venue.units:
        drilled.simulated.card.doomed = False
        drilled.in_hand &= goes_on_playing
    for _ in range(2):
        venue.clock.run_for(_CALM_S)
        venue.hand_out()
    venue.clock.run_for(_CALM_S)
