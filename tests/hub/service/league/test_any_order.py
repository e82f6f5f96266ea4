"""Seeded walks that throw at a league all that its players, its desk and its power can do."""

from collections import Counter, defaultdict
from fractions import Fraction
from itertools import combinations
from random import Random

import pytest

from tanteo_hub.problems import Problem
from tanteo_hub.service.commands.league import matches, proposing
from tanteo_hub.service.commands.people.players import change_player
from tanteo_hub.service.commands.play import page_reports, results
from tanteo_hub.tournament.files.event_file import write_event
from tanteo_hub.tournament.standings import standings
from tanteo_hub.tournament.tables import Result
from tests.support.hall import Hall
from tests.support.league import BareCounter, open_league

PLAYERS = [f"p{n}" for n in range(1, 7)]


class Walk:
    def __init__(self, seed):
        self.random = Random(seed)
        self.is_larger = seed % 3 == 0
        self.limits = self.random.choice([{}, {}, {"most_meetings": 3}, {"most_matches": 9}])
        ruleset = "commander" if self.is_larger else "crystal-force"
        self.hall = open_league(6, ruleset, tiebreaks=["omw"], **self.limits)
        self.counters = {id: BareCounter(self.hall, id) for id in PLAYERS[:3]}
        self.lying = BareCounter(self.hall, table=1)
        self.backup = self.hall.back_up()
        self.said = defaultdict(set)  # by match and player: each result that they have given it
        self.consents = defaultdict(set)  # by player: the proposals that they made or accepted
        self.sent = []  # every act of a page, to be sent again later
        self.seen = Counter()

    @property
    def tables(self):
        return self.hall.event.rounds[0].tables

    def stored(self):
        return write_event(self.hall.event), self.hall.hub.hosted(self.hall.id).floor

    def act(self, command, *args):
        before = self.stored()
        try:
            self.hall.do(command, *args)
        except Problem as problem:
            assert self.stored() == before, problem
            self.seen[problem.code] += 1

    def by_page(self, command, *args):
        self.sent.append((command, *args))
        self.act(command, *args)
        if self.random.random() < 0.3:
            once = self.stored()
            self.act(command, *args)
            assert self.stored() == once

    def company(self):
        return self.random.sample(PLAYERS, self.random.choice([3, 4]) if self.is_larger else 2)

    def result(self, seats, likely=None):
        luck = Random(likely) if likely and self.random.random() < 0.8 else self.random
        if not self.is_larger:
            return Result(score=luck.choice([(2, 0), (1, 2), (1, 1)]))
        winner = luck.choice(sorted(seats))
        return Result(places=tuple(1 if id == winner else 2 for id in seats))

    def propose(self, command, sender, *args):
        id = f"{self.random.getrandbits(40):x}"
        self.consents[sender].add(id)
        self.by_page(command, sender, *args, id)

    def invite(self):
        sender, *others = self.company()
        self.propose(proposing.invite, sender, others)
        if self.random.random() < 0.3:
            self.propose(proposing.invite, others[0], [sender, *others[1:]])

    def report_elsewhere(self):
        seats = self.company()
        self.propose(proposing.report_game, seats[0], seats[1:], self.result(seats), "2027-01-05")

    def answer(self):
        for proposal in self.stored()[1].proposals[-2:]:
            for player in proposal.seats:
                command = self.random.choices([proposing.accept, proposing.decline], [9, 1])[0]
                if command is proposing.accept:
                    self.consents[player].add(proposal.id)
                if proposal.is_invitation and player in self.counters:
                    self.counters[player].send({"do": command.__name__, "invitation": proposal.id})
                else:
                    self.by_page(command, player, proposal.id)

    def recent_seat(self):
        table = self.random.choice([t for t in self.tables if not t.decided] + [self.tables[-1]])
        return table, self.random.choice(table.seats)

    def report_by_page(self):
        if self.tables:
            table, player = self.recent_seat()
            result = self.result(table.seats, table.key)
            self.said[table.key, player].add(result)
            self.by_page(page_reports.report, player, table.key, result)

    def press(self):
        counter = self.random.choice([*self.counters.values(), self.lying])
        for side in counter.tickets():
            table = self.hall.event.rounds[0].table(counter.view["table"])
            result = self.result(table.seats, table.key)
            report = {"do": "report", "places": result.places}
            if not self.is_larger:
                report = {"do": "report", "score": result.score[:: 1 if side == "a" else -1]}
            others = [{"do": do} for do in ("undo", "concede", "count_for_both")]
            [action] = self.random.choices([report, *others], [6, 1, 1, 1])
            if counter is not self.lying and action["do"] in ("report", "concede"):
                self.said[table.key, table.player(side)].add(result if action is report else "out")
            counter.send(action, side)

    def walk_up(self):
        if self.random.random() < 0.2:
            self.lying.send({"do": "leave_match"})
        else:
            self.lying.walk_up(*self.company())

    def disown(self):
        if self.tables:
            table, player = self.recent_seat()
            self.act(matches.disown, player, table.key)

    def send_an_old_act_again(self):
        if self.sent:
            self.act(*self.random.choice(self.sent))

    def at_the_desk(self):
        seats, player = self.company(), self.random.choice(PLAYERS)
        bonuses = [{"points": self.random.randint(1, 3), "reason": "Paint"}]
        acts = [
            (matches.begin_match, seats),
            (matches.enter_match, seats, self.result(seats)),
            (change_player, player, {"bonuses": bonuses}),
            (change_player, player, {"dropped": self.random.random() < 0.3}),
        ]
        if self.tables:
            table = self.random.choice(self.tables)
            acts += [
                (results.enter_result, 1, table.number, self.result(table.seats)),
                (results.clear_result, 1, table.number),
                (results.correct_seat, 1, table.number, "a", {"do": "reopen"}),
                (matches.remove_match, 1, table.number, "organiser", True),
                (matches.uphold_match, 1, table.number),
            ]
        self.act(*self.random.choice(acts))

    def wait(self):
        self.hall.now += self.random.choice([60, 1000, 90_000])

    def restart(self):
        before = self.lying.tickets(), self.stored(), self.tables
        self.hall.restart_hub()
        assert (self.lying.tickets(), self.stored(), self.tables) == before

    def back_up_or_restore(self):
        if self.random.random() < 0.6:
            self.backup = self.hall.back_up()
        else:
            self.hall.restore(self.backup)

    def step(self):
        weights = {
            self.invite: 4,
            self.report_elsewhere: 2,
            self.answer: 5,
            self.report_by_page: 8,
            self.press: 8,
            self.walk_up: 2,
            self.disown: 1,
            self.send_an_old_act_again: 1,
            self.at_the_desk: 2,
            self.wait: 1,
            self.restart: 1,
            self.back_up_or_restore: 1,
        }
        self.random.choices(list(weights), list(weights.values()))[0]()

    def check_every_result_has_everyones_word(self):
        for table in self.tables:
            if table.status != "agreed":
                continue
            way = "walk-up" if table.arranged.on_table else "counted"
            if table.arranged.elsewhere and table.agreement.closed:
                way = "elsewhere"
                assert all(self.consents[id] & {*table.arranged.proposals} for id in table.seats)
            for id in table.seats if way == "counted" else ():
                said = self.said[table.key, id]
                lost_by_own_count = self.is_larger and "out" in said and id != table.winning_player
                assert table.result in said or lost_by_own_count
            self.seen[way] += 1

    def check_limits(self):
        numbers = [table.number for table in self.tables]
        assert numbers == sorted(set(numbers))
        made_from = [id for table in self.tables for id in table.arranged.proposals]
        assert len(made_from) == len(set(made_from))
        played = Counter(id for table in self.tables for id in table.seats)
        met = Counter(two for table in self.tables for two in combinations(sorted(table.seats), 2))
        assert max(played.values(), default=0) <= self.limits.get("most_matches", 999)
        assert max(met.values(), default=0) <= self.limits.get("most_meetings", 999)

    def check_standings(self):
        """From the event's file alone."""
        file, rules = write_event(self.hall.event), self.hall.event.ruleset.tournament
        won, opponents = {id: [] for id in PLAYERS}, {id: [] for id in PLAYERS}
        for table in file["rounds"][0]["tables"]:
            seats = [table[side] for side in "abcd" if side in table]
            merit = [-place for place in table.get("places", ())] or table.get("score", ())
            for id, own in zip(seats, merit, strict=False):
                best = rules.win if merit.count(own) == 1 else rules.draw
                won[id].append(best if own == max(merit) else rules.loss)
                opponents[id] += [other for other in seats if other != id]
        floor, expected = Fraction(*rules.floor), {}
        for player in file["players"]:
            id, bonus = player["id"], sum(it["points"] for it in player.get("bonuses", ()))
            shares = [Fraction(sum(won[it]), rules.win * len(won[it])) for it in opponents[id]]
            omw = sum(max(floor, it) for it in shares) / len(shares) if shares else floor
            expected[id] = sum(won[id]) + bonus, omw
        rows = standings(self.hall.event)
        for row in rows:
            points, omw = expected[row.player.id]
            assert (row.points, row.tiebreaks["omw"]) == (points, pytest.approx(float(omw)))
            assert row.rank == 1 + sum(expected[it.player.id] > (points, omw) for it in rows)

    def check_nobody_is_stuck(self):
        """In a copy of the hub: each player can be free to play by their own acts alone."""
        for player in PLAYERS:
            copy = Hall()
            copy.id, copy.now = self.hall.id, self.hall.now
            copy.random.seed(self.random.random())
            copy.restore(self.hall.back_up())
            hosted = copy.hub.hosted(copy.id)
            for table in copy.event.rounds[0].tables_of(player):
                if matches.holds_up(copy.hub, hosted, table, player):
                    copy.do(page_reports.report, player, table.key, self.result(table.seats))
            matches.check_free(copy.hub, hosted, [player])


def walk_through(seed, steps):
    walk = Walk(seed)
    for step in range(1, steps + 1):
        walk.step()
        walk.check_every_result_has_everyones_word()
        walk.check_limits()
        walk.check_standings()
        if step % 50 == 0:
            walk.check_nobody_is_stuck()
    return walk.seen


@pytest.mark.parametrize(
    "seeds", [range(6), pytest.param(range(6, 40), marks=pytest.mark.slow)], ids=str
)
@pytest.mark.slow
def test_a_league_stays_right_whatever_is_done_to_it(seeds):
    seen = sum((walk_through(seed, 200) for seed in seeds), Counter())
    assert seen.keys() >= {"walk-up", "counted", "elsewhere", "match_open", "lapsed"}
