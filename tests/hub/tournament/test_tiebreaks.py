"""Every tiebreak, held to a slow reckoning in fractions that shares no code with the hub's."""

from fractions import Fraction
from functools import cache
from random import Random
from typing import NamedTuple

import pytest

from tanteo_hub.tournament.files.event_file import read_event
from tanteo_hub.tournament.standings import standings
from tanteo_rules.ranking.tiebreaks import TIEBREAKS

LOWER_IS_BETTER = {"losses", "opp_losses"}
FLOORS = ["0", "1/3", "33/100", "1/2", "1/4", "2/7", "123456789/999999999"]


class Played(NamedTuple):
    round: int
    opponents: list[str]
    outcome: str
    own: int
    against: int
    drawn: int = 0
    place: int | None = None


def random_table(random, a, b):
    table = {"a": a, "b": b}
    luck = random.random()
    if luck < 0.05:
        return table  # still playing
    if luck < 0.15:
        return table | {"forfeit": random.choice(["a", "b", "both"])}
    table["score"] = random.choice([[2, 0], [2, 1], [0, 2], [1, 2], [1, 1], [0, 0], [1, 0]])
    table["drawn"] = random.choice([0, 0, 0, 1])
    if luck < 0.2:
        table["winner"] = random.choice("ab")
    return table


def random_file(random):
    """Small, so that ties are common. It has rematches, byes, missed rounds and penalties."""
    ids = [f"p{number}" for number in range(random.randint(2, 9))]
    rounds = []
    for _ in range(random.randint(1, 6)):
        here = [id for id in random.sample(ids, len(ids)) if random.random() < 0.9]
        tables = [random_table(random, *here[at : at + 2]) for at in range(0, len(here) - 1, 2)]
        if len(here) % 2:
            tables.append({"a": here[-1], "b": None})
        rounds.append({"tables": tables, "best_of": random.choice([1, 3, 5])})
    loss, draw, win = sorted([random.randint(0, 2), random.randint(0, 3), random.randint(1, 5)])
    tournament = {
        "points": {"win": win, "draw": draw, "loss": loss},
        "tiebreaks": random.sample(sorted(TIEBREAKS), random.choice([1, 2, 3, len(TIEBREAKS)])),
        "floor": random.choice(FLOORS),
    }
    return {
        "name": "Test",
        "ruleset": {"extends": "life-20", "tournament": tournament},
        "players": [{"id": id, "name": id, "penalty": random.choice([0] * 6 + [1])} for id in ids],
        "rounds": rounds,
    }


def random_larger_file(random):
    """The same players and rules, at tables of any size, with points by outcome or by place."""
    file = random_file(random)
    rules, ids = file["ruleset"]["tournament"], [player["id"] for player in file["players"]]
    file["ruleset"]["extends"], rules["seats"] = "board-game", random.randint(3, 6)
    places = sorted([5, *random.choices(range(6), k=random.randrange(5))], reverse=True)
    rules["points"]["places"] = random.choice([places, False])
    for round in file["rounds"]:
        waiting, round["tables"] = random.sample(ids, len(ids)), []
        del round["best_of"]
        while waiting:
            seated = [waiting.pop() for _ in range(min(len(waiting), random.randint(1, 6)))]
            table = {"b": None, **dict(zip("abcdef", seated, strict=False))}
            if len(seated) > 1 and random.random() < 0.9:
                table[random.choice(["score", "places"])] = [random.randint(1, 4) for _ in seated]
            if len(seated) > 2 and random.random() < 0.2:
                table["forfeit"] = random.choice("abc")
            round["tables"].append(table)
    return file


def as_placed(number, round, table, side):
    if table["b"] is None:
        return Played(number, [], "win", 0, 0, place=1)
    if not table.keys() & {"score", "places"}:
        return None
    sides = [each for each in "abcdef" if each in table]
    scores = dict(zip(sides, table.get("score", [0] * len(sides)), strict=True))
    merits = dict(scores)
    if "places" in table:
        merits = {each: -place for each, place in zip(sides, table["places"], strict=True)}
    if "forfeit" in table:
        merits[table["forfeit"]] = -99
    others = [each for each in sides if each != side]
    above = len([each for each in others if merits[each] > merits[side]])
    is_level = merits[side] in [merits[each] for each in others]
    outcome = "loss" if above else "draw" if is_level else "win"
    best = max(scores[each] for each in others)
    return Played(number, [table[it] for it in others], outcome, scores[side], best, 0, 1 + above)


def as_played(number, round, table, side):
    other, full = "b" if side == "a" else "a", round["best_of"] // 2 + 1
    if table["b"] is None:
        return Played(number, [], "win", full, 0)
    if table.get("forfeit") in (side, "both"):
        return Played(number, [table[other]], "loss", 0, full)
    if "forfeit" in table:
        return Played(number, [table[other]], "win", full, 0)
    if "score" not in table:
        return None
    own, against = table["score"] if side == "a" else reversed(table["score"])
    outcome = "win" if own > against else "loss" if own < against else "draw"
    if "winner" in table:
        outcome = "win" if table["winner"] == side else "loss"
    return Played(number, [table[other]], outcome, own, against, table["drawn"])


class Reckoning:
    def __init__(self, file):
        rules = file["ruleset"]["tournament"]
        self.worth, self.order = rules["points"], rules["tiebreaks"]
        self.floor, self.rounds = Fraction(rules["floor"]), len(file["rounds"])
        self.seats, self.places = rules.get("seats", 2), self.worth.get("places")
        read = as_played if self.seats == 2 else as_placed
        self.matches = {player["id"]: [] for player in file["players"]}
        for number, round in enumerate(file["rounds"], 1):
            for table in round["tables"]:
                for side in "abcdef":
                    if table.get(side) and (match := read(number, round, table, side)):
                        self.matches[table[side]].append(match)
        self.figure = cache(lambda name, id: getattr(self, name)(id))

    def earned(self, match):
        if self.places:
            return [*self.places, *[0] * 6][match.place - 1]
        return self.worth[match.outcome]

    def points(self, id, until=99):
        return sum(self.earned(it) for it in self.matches[id] if it.round <= until)

    def theirs(self, name, id):
        return [self.figure(name, other) for it in self.matches[id] for other in it.opponents]

    def mean(self, name, id, of_nobody):
        figures = self.theirs(name, id)
        return Fraction(sum(figures), len(figures)) if figures else of_nobody

    def share(self, part, whole):
        return max(self.floor, Fraction(part, whole)) if whole else self.floor

    def match_wins(self, id):
        most = self.places[0] if self.places else self.worth["win"]
        return self.share(self.points(id), most * len(self.matches[id]))

    def points_a_match(self, id):
        return Fraction(self.points(id), len(self.matches[id]))

    def omw(self, id):
        return self.mean("match_wins", id, self.floor)

    def omw_distinct(self, id):
        met = {other for it in self.matches[id] for other in it.opponents}
        byes = [it for it in self.matches[id] if not it.opponents]
        shares = [*map(self.match_wins, met), *[self.floor] * (len(byes) * (self.seats - 1))]
        return sum(shares) / len(shares) if shares else self.floor

    def oomw(self, id):
        return self.mean("omw", id, self.floor)

    def gw(self, id):
        games = sum(it.own + it.against + it.drawn for it in self.matches[id])
        return self.share(sum(3 * it.own + it.drawn for it in self.matches[id]), 3 * games)

    def ogw(self, id):
        return self.mean("gw", id, self.floor)

    def vp(self, id):
        return sum(it.own for it in self.matches[id])

    def diff(self, id):
        return sum(it.own - it.against for it in self.matches[id])

    def sos(self, id):
        return sum(self.theirs("points", id))

    def sos_mean(self, id):
        return self.mean("points_a_match", id, 0)

    def late_losses(self, id):
        return sum(it.round**2 for it in self.matches[id] if it.outcome == "loss")

    def cumulative(self, id):
        value = Fraction(0)
        for number in range(1, self.rounds + 1):
            value = value / 4 + self.points(id, until=number)
        return value

    def opp_cumulative(self, id):
        return self.mean("cumulative", id, 0)

    def losses(self, id):
        lost = [it for it in self.matches[id] if it.outcome == "loss"]
        return Fraction(len(lost), len(self.matches[id])) if self.matches[id] else 0

    def opp_losses(self, id):
        return self.mean("losses", id, 0)

    def boards(self, id):
        return sum(it.outcome == "win" for it in self.matches[id])

    def head_to_head(self, id):
        earlier = ["points", *self.order[: self.order.index("head_to_head")]]
        return sum(
            self.earned(it)
            for it in self.matches[id]
            for other in it.opponents
            if all(self.figure(name, id) == self.figure(name, other) for name in earlier)
        )

    def merit(self, player):
        figures = [self.points(player["id"]) - player["penalty"]]
        for name in self.order:
            figure = self.figure(name, player["id"])
            figures.append(-figure if name in LOWER_IS_BETTER else figure)
        return figures


@pytest.mark.parametrize("make_file", [random_file, random_larger_file])
@pytest.mark.parametrize("seed", range(10))
def test_any_order_of_tiebreaks_with_any_floor_ranks_as_the_naive_reckoning_does(seed, make_file):
    random = Random(seed)
    for _ in range(60):
        file = make_file(random)
        naive = Reckoning(file)
        merits = {player["id"]: naive.merit(player) for player in file["players"]}
        rows = standings(read_event(file))
        assert len(rows) == len(merits)
        for row in rows:
            id = row.player.id
            assert row.rank == 1 + len([it for it in merits.values() if it > merits[id]])
            assert row.points == merits[id][0]
            assert row.tiebreaks == {name: float(naive.figure(name, id)) for name in naive.order}


@pytest.mark.parametrize("name", TIEBREAKS)
def test_each_tiebreak_has_a_name_and_a_meaning_in_both_languages(name):
    for counts_games in (True, False):
        label, meaning = TIEBREAKS[name].worded(counts_games)
        assert label.en != label.es
        assert meaning.en != meaning.es
