"""Team events, through a real hub."""

import pytest

from tests.support.teams import by_teams, team_file

WON, LOST, DRAWN = [2, 0], [1, 2], [1, 1]


class Event:
    def __init__(self, api, **file):
        self.api, self.path = api, "/events/" + api.ok("POST", "/events", team_file(**file))["id"]

    def ok(self, method, path="", body=None):
        return self.api.ok(method, self.path + path, body)

    def refusal(self, method, path, body=None):
        before = self.ok("GET"), self.ok("GET", "/notes")
        status, answer = self.api.call(method, self.path + path, body)
        assert 400 <= status < 500
        assert (self.ok("GET"), self.ok("GET", "/notes")) == before
        return answer["message"]

    def pair(self, number):
        return by_teams(self.ok("POST", "/rounds", {"number": number})["tables"])

    def start(self, number):
        return by_teams(self.api.start(self.path, number)["tables"])

    def enter(self, number, tables, *scores):
        for table, score in zip(tables, scores, strict=False):
            path = f"/rounds/{number}/tables/{table['table']}/result"
            answer = self.ok("PUT", path, {"score": score})
        return answer

    def play(self, number):
        """The team that is first in the alphabet wins every board."""
        matches = self.start(number)
        for (a, b), tables in matches.items():
            self.enter(number, tables, *[WON if a < b else LOST] * len(tables))
        return matches

    def seats(self, number):
        return [(it["a"], it["b"]) for it in self.ok("GET")["rounds"][number - 1]["tables"]]

    def ranks(self):
        return {row["team"]: row["rank"] for row in self.ok("GET", "/team-standings")}


def test_a_whole_event_of_trios_with_a_cut_and_a_level_match(api):
    event = Event(api, teams=7, players={"A": 4})
    met = [frozenset(teams) for number in (1, 2, 3) for teams in event.play(number)]
    assert len(set(met)) == 9
    status, rows = api.call("GET", f"{event.path}/team-standings", key=None)
    assert (status, rows[0]["team"], rows[0]["points"], "player" in rows[0]) == (200, "A", 9, False)
    seeds = [row["team"] for row in rows]

    event.ok("POST", "/cut", {"size": 4})
    semis = event.start(4)
    assert list(semis) == [(seeds[0], seeds[3]), (seeds[1], seeds[2])]
    level, clear = semis.values()
    event.enter(4, level, WON, LOST, DRAWN)
    event.enter(4, clear, WON, DRAWN, DRAWN)
    assert "are level in round 4" in event.refusal("POST", "/rounds", {"number": 5})
    assert "ended level" in event.refusal("PUT", "/rounds/4/team-winners", {"team": seeds[1]})
    event.ok("PUT", "/rounds/4/team-winners", {"team": seeds[3]})

    [(finalists, final)] = event.start(5).items()
    assert finalists == (seeds[3], seeds[1])
    event.enter(5, final, WON, WON, LOST)
    event.ok("POST", "/finish")
    assert list(event.ranks())[:4] == [seeds[3], seeds[1], seeds[0], seeds[2]]

    file = event.ok("GET")
    assert file["rounds"][3]["team_winners"] == [seeds[3]]
    copy = api.ok("POST", "/events", file)["id"]
    assert api.ok("GET", f"/events/{copy}/team-standings") == event.ok("GET", "/team-standings")
    players = event.ok("GET", "/standings")
    assert [row["points"] for row in players[:3]] == [9, 9, 9]
    assert "A4" not in [row["player"] for row in players]


@pytest.fixture
def final(api):
    """In play, after two semi-finals of which the first was level."""
    event = Event(api, size=2)
    event.play(1)
    event.ok("POST", "/cut", {"size": 4})
    (event.level_teams, event.level), (_, clear) = event.start(2).items()
    event.enter(2, event.level, WON, LOST)
    event.enter(2, clear, WON, WON)
    event.ok("PUT", "/rounds/2/team-winners", {"team": event.level_teams[0]})
    event.start(3)
    return event


def test_naming_the_other_winner_puts_that_team_in_the_final(final):
    old, new = final.level_teams
    before = final.seats(3)
    answer = final.ok("PUT", "/rounds/2/team-winners", {"team": new})
    assert [effect["kind"] for effect in answer["affects"]] == ["player_replaced"]
    assert final.seats(3) == [(a.replace(old, new), b) for a, b in before]


def test_a_corrected_board_outweighs_a_named_winner(final):
    final.enter(2, final.level, LOST)
    assert {a[0] for a, _ in final.seats(3)} == {final.level_teams[1]}


def test_a_correction_that_keeps_the_winner_leaves_the_final_alone(final):
    before = final.ok("GET")["rounds"][2]
    assert "affects" not in final.enter(2, final.level, WON, WON)
    assert final.ok("GET")["rounds"][2] == before


def test_a_renamed_team_keeps_its_place_in_the_cut(final):
    old, ranks = final.level_teams[0], final.ranks()
    final.ok("PATCH", f"/teams/{old}", {"name": "Lobos/Sur"})
    assert final.ranks()["Lobos/Sur"] == ranks[old]
    assert final.ok("GET")["rounds"][1]["team_winners"] == ["Lobos/Sur"]


def test_captains_pairings_are_swaps_within_a_team(api):
    event = Event(api, teams=2, players={"A": 4}, system="round_robin")
    event.pair(1)
    event.ok("POST", "/rounds/1/swap", {"players": ["B1", "B3"]})
    event.ok("POST", "/rounds/1/swap", {"players": ["A4", "A2"]})
    assert [sorted(it) for it in event.seats(1)] == [["A1", "B3"], ["A4", "B2"], ["A3", "B1"]]
    assert "different teams" in event.refusal("POST", "/rounds/1/swap", {"players": ["A1", "B1"]})


def test_two_whole_teams_swap_and_keep_their_line_ups(api):
    event = Event(api, teams=3, size=2)
    [(a, b)] = event.pair(1)
    [resting] = set("ABC") - {a, b}
    event.ok("POST", "/rounds/1/swap", {"players": [f"{a}1", f"{a}2"]})
    event.ok("POST", "/rounds/1/swap", {"teams": [b, resting]})
    boards = [(f"{a}2", f"{resting}1"), (f"{a}1", f"{resting}2")]
    assert event.seats(1) == [*boards, (f"{b}1", None), (f"{b}2", None)]


def test_filling_the_boards_keeps_the_captains_pairings(api):
    event = Event(api, teams=2, players={"A": 4})
    event.pair(1)
    event.ok("POST", "/rounds/1/swap", {"players": ["B1", "B3"]})
    for id in ("A1", "B2"):
        event.ok("PATCH", f"/players/{id}", {"dropped": True})
    event.ok("POST", "/rounds/1/fill")
    assert [set(it) for it in event.seats(1)] == [{"A4", "B3"}, {"A3", "B1"}, {"A2", None}]


def test_a_late_player_takes_the_board_that_had_no_opponent(api):
    event = Event(api, players={"A": 2})
    assert [it["team"] for it in event.ok("GET", "/teams") if it["short"]] == ["A"]
    [(teams, tables)] = [(teams, it) for teams, it in event.start(1).items() if "A" in teams]
    [theirs] = set(teams) - {"A"}
    event.ok("POST", "/players", {"id": "A3", "name": "Late", "team": "a"})
    seated = event.ok("POST", "/rounds/1/tables", {"a": "A3", "b": f"{theirs}3"})["tables"]
    assert [it["table"] for it in seated if it["a"] == "A3"] == [tables[-1]["table"] + 1]


def test_a_late_team_meets_the_one_that_had_the_bye(api):
    event = Event(api, teams=3, size=2)
    [playing] = event.start(1)
    [resting] = set("ABC") - set(playing)
    for id in ("D1", "D2"):
        event.ok("POST", "/players", {"id": id, "name": id, "team": "D"})
    tables = event.ok("POST", "/rounds/1/team-matches", {"a": resting, "b": "D"})["tables"]
    assert [it["table"] for it in by_teams(tables)[resting, "D"]] == [3, 4]
    assert len(event.ok("DELETE", "/rounds/1/team-matches/D")["tables"]) == 2


def test_bad_input_is_refused_and_changes_nothing(api):
    event = Event(api, players={"A": 4})
    assert "has no team" in event.refusal("POST", "/players", {"name": "Ana"})
    assert "has no team" in event.refusal("PATCH", "/players/A1", {"team": None})
    matches = event.pair(1)
    assert "discard" in event.refusal("PATCH", "/players/A1", {"team": "B"})
    (first, _), (second, _) = matches
    event.ok("PATCH", f"/teams/{first}", {"dropped": True})
    assert "nobody left" in event.refusal("POST", "/rounds/1/swap", {"teams": [first, second]})
    assert "nobody left" in event.refusal("POST", "/rounds/1/fill")
    event.ok("PATCH", f"/teams/{first}", {"dropped": False})
    event.start(1)
    assert "cannot change team" in event.refusal("PATCH", "/players/A1", {"team": "B"})
    assert "more than 3" in event.refusal("POST", "/rounds/1/tables", {"a": "A4", "b": None})
    assert "already a team" in event.refusal("PATCH", "/teams/A", {"name": "b", "dropped": True})
    assert "once" in event.refusal("PATCH", "/teams/A", {"players": ["A1"]})
    assert event.ok("PATCH", "/players/A4", {"team": "B"})["team"] == "B"


def test_every_counter_of_a_match_sees_how_it_stands(api):
    event = Event(api, teams=4, size=2, ruleset="wh40k-10", players={"A": 3})
    units = {id: api.give(event.path, id) for id in ("A1", "A2", "A3")}
    [(teams, tables)] = [(teams, it) for teams, it in event.start(1).items() if "A" in teams]
    [theirs] = set(teams) - {"A"}
    ticket = api.sync(units["A1"])[1]["view"]["ticket"]
    entry = {"seq": 1, "ticket": ticket, "action": {"do": "score", "track": "primary", "vp": 5}}
    api.sync(units["A1"], entries=[entry])
    event.enter(1, tables[1:], [30, 40] if teams[0] == "A" else [40, 30])
    for id, unit in units.items():
        view = api.sync(unit)[1]["view"]
        match = view["team_match"]
        assert (match["teams"], match["won"], match["totals"]) == (["A", theirs], [0, 1], [35, 40])
        assert view.get("reserve", False) is (id == "A3")
    [live] = [it for it in event.ok("GET", "/live")["team_matches"] if "A" in it["teams"]]
    assert sorted(live["totals"]) == [35, 40]


def test_a_reserve_who_never_played_is_told_the_teams_final_rank(api):
    event = Event(api, teams=2, size=2, players={"A": 3})
    unit = api.give(event.path, "A3")
    event.play(1)
    event.ok("POST", "/finish")
    final = api.sync(unit)[1]["view"]["final"]
    assert (final["rank"], final["team_rank"]) == (0, {"rank": 1, "teams": 2, "points": 3})
