"""Pairing and standings, in events played at random."""

from collections import defaultdict
from functools import cache
from itertools import combinations, product
from random import Random
from unittest.mock import patch

from tanteo_hub.runtime.process_settings import prepare_process
from tanteo_hub.tournament import pairing as rounds
from tanteo_hub.tournament.files.event_file import read_event
from tanteo_hub.tournament.formats import swiss
from tanteo_hub.tournament.formats.swiss_matching import best_matching
from tanteo_hub.tournament.standings import standings as derive
from tanteo_rules import shipped, shipped_ids
from tests.support.api import event_file
from tests.support.events import played

from .table import Row, cpu_s

_SCORES = [(2, 0), (2, 1), (0, 2), (1, 2)] * 3 + [(1, 1)]


@cache
def played_event(players, count):
    """The event after `count` rounds, and what the matching was given for each but the first."""
    event, random = read_event(event_file(players)), Random(players)
    with patch.object(swiss, "best_matching", wraps=best_matching) as watched:
        for _ in range(count):
            event = played(event, random, _SCORES)
    return event, [(call.args[0], call.kwargs["band"]) for call in watched.call_args_list]


def _slowest(pair, inputs, repeats=3):
    return max(min(cpu_s(pair, *given) for _ in range(repeats)) for given in inputs)


def _cost(field, pairs):
    gaps = sum((field[i].points - field[j].points) ** 2 for i, j in pairs)
    return sum(j in field[i].met for i, j in pairs), gaps


def _by_networkx(field):
    import networkx

    graph = networkx.Graph()
    graph.add_weighted_edges_from(
        (i, j, 10**6 - (field[i].points - field[j].points) ** 2)
        for i, j in combinations(range(len(field)), 2)
        if j not in field[i].met
    )
    return networkx.max_weight_matching(graph, maxcardinality=True)


def _for_swisspair(field):
    from swisspair import Player

    places = {id: str(place) for place, id in enumerate(field[0].met.ids)}
    return [
        Player(
            str(i),
            entrant.points,
            i + 1,
            not entrant.byes,
            set(map(places.get, entrant.met.opponents)),
        )
        for i, entrant in enumerate(field)
    ]


def pairing(quick):
    prepare_process()  # the collector, as a hub sets it
    yield _against_networkx(*((32, 3) if quick else (256, 8)))
    for players, count in [(64, 3)] if quick else [(1024, 10), (4096, 12)]:
        yield from _against_swisspair(players, count)


def _against_networkx(players, count):
    _, inputs = played_event(players, count)
    times = []

    def pair(field, band):
        found = []
        times.append(cpu_s(lambda: found.extend(_by_networkx(field))))
        assert _cost(field, best_matching(field, band).pairs) == _cost(field, found)

    for given in inputs:
        pair(*given)
    what = f"Matching the slowest round, {players} players"
    return Row(what, _slowest(best_matching, inputs), "networkx", max(times), faster=300)


def _against_swisspair(players, count):
    from swisspair import create_matches

    event, inputs = played_event(players, count)
    theirs = [[_for_swisspair(field)] for field, _ in inputs]
    for (field, band), given in zip(inputs, theirs, strict=True):
        pairs = [(int(match.p1.id), int(match.p2.id)) for match in create_matches(*given)]
        assert _cost(field, best_matching(field, band).pairs) <= _cost(field, pairs)
    peer = "swisspair", _slowest(create_matches, theirs)
    what = f"Matching the slowest round, {players:,} players"
    yield Row(what, _slowest(best_matching, inputs), *peer, at_most=1)

    clicks = [min(click_s(event, done) for _ in range(3)) for done in range(1, count)]
    yield Row("The whole click, with standings and tables", max(clicks), *peer, at_most=1)
    first = min(cpu_s(rounds.next_round, _as_loaded(event, count - 1)) for _ in range(3))
    yield Row("The same, first thing after a restart", first, *peer)


def _as_loaded(event, done):
    """Its first rounds, with nothing yet worked out from them."""
    return event.but(rounds=tuple(round.but() for round in event.rounds[:done]), memo={})


def click_s(event, done):
    """In a hub that also paired the round before, whose results have come in since."""
    earlier = _as_loaded(event, done - 1)
    rounds.next_round(earlier)
    return cpu_s(rounds.next_round, earlier.with_round(done, event.round(done).but()))


def standings(quick):
    prepare_process()
    small, large, count = (10, 100, 2) if quick else (410, 4096, 12)
    fields = [played_event(players, count)[0] for players in (small, large)]
    games = {}  # one for each way of ranking, and Magic's first
    for rules in map(shipped, ["magic", *shipped_ids()]):
        games.setdefault((rules.tournament.tiebreaks, rules.tournament.floor), rules)
    trials = defaultdict(list)
    for _ in range(2 if quick else 15):
        for rules, event in product(games.values(), fields):
            trials[rules.id, len(event.players)].append(
                cpu_s(derive, event.but(ruleset=rules, memo={}))
            )
    few, many = ({it.id: min(trials[it.id, n]) for it in games.values()} for n in (small, large))
    what = f"Standings, {large:,} players × {count} rounds"
    yield Row(what, many["magic"], f"{small} players", few["magic"], at_most=13)
    slowest = max(many.keys() - {"magic"}, key=many.get)
    what = f"The same, with the slowest other tiebreaks (`{slowest}`)"
    yield Row(what, many[slowest], "Magic's", many["magic"], at_most=1.5)
    steepest = max(many, key=lambda id: many[id] / few[id])
    what = f"The same, with those that grow most (`{steepest}`)"
    yield Row(what, many[steepest], f"{small} players", few[steepest], at_most=13)
    event = fields[-1].but(memo={})
    derive(event)
    after = min(cpu_s(derive, event.with_round(count, event.round(count).but())) for _ in range(15))
    yield Row(
        "The same, just after a result", after, "from all the results", many["magic"], at_most=1
    )
