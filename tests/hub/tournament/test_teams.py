"""Teams' standings against a naive reckoning, and the shape of their rounds."""

from collections import defaultdict
from fractions import Fraction
from itertools import combinations
from random import Random

import pytest

from tanteo_hub.problems import Problem
from tanteo_hub.tournament.files.event_file import read_event, write_event
from tanteo_hub.tournament.formats import planned_rounds
from tanteo_hub.tournament.next_step import short_teams
from tanteo_hub.tournament.pairing import next_round
from tanteo_hub.tournament.standings import standings, team_standings
from tanteo_hub.tournament.tables import Result
from tanteo_hub.tournament.teams.matches import match_of, team_matches
from tests.support.events import played
from tests.support.teams import team_file

TIEBREAKS = ["boards", "omw", "gw", "diff", "vp", "sos"]
RESULTS = [
    *(Result(score=score) for score in ((2, 0), (2, 1), (0, 2), (1, 2), (1, 1))),
    Result(score=(1, 1), drawn=1),
    Result(score=(1, 1), winner="b"),
    *(Result(forfeit=seat) for seat in ("a", "b", "both")),
]


def a_rough_event(seed):
    """With short teams, reserves, drops, forfeits and a last round that is still in play."""
    random = Random(seed)
    size, teams = random.randint(2, 5), random.randint(4, 9)
    players = {team: random.randint(1, size + 2) for team in "ABCDEFGHI"}
    event = read_event(
        {**team_file(teams, size, players=players, tiebreaks=TIEBREAKS), "seed": seed}
    )
    for is_last in (False, False, False, True):
        round = next_round(event)
        tables = [
            table
            if table.is_bye or (is_last and random.random() < 0.2)
            else table.with_result(random.choice(RESULTS), "entered")
            for table in round.tables
        ]
        event = event.but(rounds=(*event.rounds, round.but(tables=tuple(tables), draft=False)))
        team_standings(event)  # so that the next is worked out from what this has kept
        for player in random.sample(event.players, 2):
            if player.team not in "AB":
                event = event.with_player(player.but(dropped=True))
    return event


def naive_board(table, seat):
    """Whether this seat won, with its games and the other's."""
    if table["b"] is None:
        return True, 2, 0
    if "forfeit" in table:
        return (False, 0, 2) if table["forfeit"] in (seat, "both") else (True, 2, 0)
    own, other = table["score"] if seat == "a" else table["score"][::-1]
    return (table["winner"] == seat if "winner" in table else own > other), own, other


def naive_matches(file):
    """By team: each finished match, as its opponent, boards for and against, and games."""
    matches = defaultdict(list)
    for round in file["rounds"]:
        seats, opponents = defaultdict(list), {}
        for table in round["tables"]:
            for seat, other in ("ab", "ba"):
                if table[seat]:
                    seats[table[seat][0]].append((table, seat))
                if table[seat] and table[other]:
                    opponents[table[seat][0]] = table[other][0]
        for team, own_seats in seats.items():
            their_seats = seats[opponents[team]] if team in opponents else []
            if any(table["status"] == "playing" for table, _ in own_seats):
                continue
            ours = [naive_board(*each) for each in own_seats]
            theirs = [naive_board(*each) for each in their_seats]
            unopposed = sum(table["b"] is None for table, _ in their_seats)
            matches[team].append(
                {
                    "opponent": opponents.get(team),
                    "boards": sum(board[0] for board in ours),
                    "boards_against": sum(board[0] for board in theirs),
                    "games": sum(board[1] for board in ours),
                    "games_against": sum(board[2] for board in ours) + 2 * unopposed,
                    "drawn": sum(table.get("drawn", 0) for table, _ in own_seats),
                }
            )
    return matches


def naive_standings(file):
    matches, floor = naive_matches(file), Fraction(*read_event(file).ruleset.tournament.floor)

    def total(team, figure):
        return sum(match[figure] for match in matches[team])

    def points(team):
        leads = [match["boards"] - match["boards_against"] for match in matches[team]]
        return sum(3 if lead > 0 else 1 if lead == 0 else 0 for lead in leads)

    def share(part, whole):
        return max(floor, Fraction(part, whole)) if whole else floor

    rows = {}
    for team in {player["team"] for player in file["players"]}:
        met = [match["opponent"] for match in matches[team] if match["opponent"]]
        theirs = [share(points(other), 3 * len(matches[other])) for other in met]
        won, lost, drawn = (total(team, it) for it in ("games", "games_against", "drawn"))
        rows[team] = (
            points(team),
            total(team, "boards"),
            sum(theirs) / len(met) if met else floor,
            share(3 * won + drawn, 3 * (won + lost + drawn)),
            won - lost,
            won,
            sum(map(points, met)),
        )
    return rows


@pytest.mark.parametrize("seed", range(40))
def test_teams_rank_as_a_naive_reckoning_has_them(seed):
    event = a_rough_event(seed)
    file = write_event(event)
    expected = naive_standings(file)
    for rows in (team_standings(event), team_standings(read_event(file))):
        assert {row.player.id for row in rows} == set(expected)
        for row in rows:
            own = expected[row.player.id]
            assert (row.points, *row.tiebreaks.values()) == pytest.approx(own)
            assert row.rank == 1 + sum(other > own for other in expected.values())


@pytest.mark.parametrize("seed", range(10))
def test_a_match_has_neighbouring_tables_and_is_found_from_either_team(seed):
    event = a_rough_event(seed)
    for number in range(1, 5):
        for match in team_matches(event, number):
            numbers = match.numbers
            assert [it - numbers[0] for it in numbers] == list(range(len(numbers)))
            assert all(match_of(event, number, team) == match for team in match.teams)


def test_players_rank_as_they_would_with_no_teams():
    file = write_event(a_rough_event(3))
    alone = {**file, "settings": {"tiebreaks": TIEBREAKS[1:]}}
    rows = [[row.to_json() for row in standings(read_event(it))] for it in (file, alone)]
    assert rows[0] == rows[1]


def test_board_meets_board_and_reserves_wait():
    event = read_event(team_file(2, players={"A": 5, "B": 2}))
    event = event.with_player(event.player("A2").but(dropped=True))
    assert short_teams(event) == {"B": 2}
    assert next_round(event).meetings == {
        frozenset(seats) for seats in (("A1", "B1"), ("A3", "B2"), ("A4",))
    }


def test_an_empty_seat_scores_nothing_whatever_a_bye_is_worth():
    file = team_file(2, 2, "plain-vp", players={"B": 1}, tiebreaks=["vp", "diff"])
    tables = [{"a": "B1", "b": "A1", "score": [5, 3]}, {"a": "A2", "b": None}]
    event = read_event({**file, "rounds": [{"tables": tables}]})
    assert event.bye_score(1) == (20, 10)
    figures = {row.player.id: tuple(row.tiebreaks.values()) for row in team_standings(event)}
    assert figures == {"A": (23, 8), "B": (5, -18)}


def test_a_round_robin_has_every_team_meet_every_other():
    event, random = read_event(team_file(5, 2, system="round_robin")), Random(1)
    assert planned_rounds(event) == 5
    for _ in range(5):
        event = played(event, random)
    met = [sorted(it.teams) for n in range(1, 6) for it in team_matches(event, n) if not it.is_bye]
    assert sorted(met) == [list(pair) for pair in combinations("ABCDE", 2)]


def test_teams_that_meet_again_are_flagged_even_with_other_players():
    event = played(read_event(team_file(2, 2, players={"A": 4})), Random(1))
    for id in ("A1", "A2"):
        event = event.with_player(event.player(id).but(dropped=True))
    assert [table.rematch for table in next_round(event).tables] == [True, True]


def test_a_fixed_player_keeps_their_table_and_their_match_goes_with_them():
    event = read_event(team_file(6))
    event = event.with_player(event.player("C1").but(fixed_table=8))
    tables = {table.number: table.seats for table in next_round(event).tables}
    assert sorted(tables) == list(range(1, 10))
    assert "C1" in tables[8]
    assert "C2" in tables[7]
    assert "C3" in tables[9]


@pytest.mark.parametrize(("game", "is_first"), [("m4e-gg0", True), ("magic", False)])
def test_boards_come_first_in_a_game_of_victory_points(game, is_first):
    event = read_event(team_file(ruleset=game))
    assert (next(iter(team_standings(event)[0].tiebreaks)) == "boards") is is_first
    assert "boards" not in standings(event)[0].tiebreaks


def test_a_team_is_one_team_however_its_name_is_capitalised():
    file = team_file(2, 2)
    file["players"][0]["team"], file["players"][1]["team"] = "Peña Roja", " peña  roja"
    assert list(read_event(file).teams) == ["Peña Roja", "B"]


def with_tables(*tables, **head):
    return {"rounds": [{"tables": [{"a": a, "b": b} for a, b in tables], **head}]}


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"players": [{"id": "x", "name": "Ana"}]}, "players[0].team: Ana has no team"),
        ({"settings": {"team_size": 1}}, "must be at least 2"),
        ({"settings": {"team_size": 9}}, "must be at most 8"),
        ({"settings": {"team_size": 2, "draft_pod": 8}}, "teams or draft pods"),
        ({"settings": {"team_size": 2, "system": "open"}}, "league cannot have teams"),
        ({"settings": {"draft_pod": 8, "system": "open"}}, "only for Swiss"),
        ({"ruleset": "commander"}, "only for games of two seats"),
        (with_tables(("A1", "A2")), "are of one team"),
        (with_tables(("A1", "B1"), ("A2", "C1")), "cannot meet both B and C"),
        (with_tables(("A1", "B1"), ("A2", "B2"), ("A3", None)), "more than 2 players"),
        (with_tables(("A1", "B1"), team_winners=["A"]), "Only a match of the cut"),
        (with_tables(("A1", "B1"), cut=True, team_winners=["C"]), "C has no match"),
        (with_tables(("A1", "B1"), cut=True, team_winners=["A", "B"]), "cannot both win"),
    ],
)
def test_a_file_that_makes_no_sense_is_refused(change, words):
    with pytest.raises(Problem) as refusal:
        read_event({**team_file(3, 2, players={"A": 3}), **change})
    assert words in str(refusal.value)
