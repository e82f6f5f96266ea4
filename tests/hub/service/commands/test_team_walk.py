"""An organiser does anything at all to a team event, in any order, and it always makes sense."""

from contextlib import suppress
from itertools import pairwise
from random import Random

import pytest

from tanteo_hub.problems import Problem
from tanteo_hub.service.commands import events, rounds, seating
from tanteo_hub.service.commands.people import players
from tanteo_hub.service.commands.play import results
from tanteo_hub.service.commands.teams import rosters, winners
from tanteo_hub.service.commands.teams import seating as team_seating
from tanteo_hub.service.queries.live import live
from tanteo_hub.service.state.hub import Hub
from tanteo_hub.store.database import Database
from tanteo_hub.store.events import load_event
from tanteo_hub.store.notes import load_notes
from tanteo_hub.tournament.files.event_file import read_event, write_event
from tanteo_hub.tournament.formats.bracket_view import levels
from tanteo_hub.tournament.next_step import next_step, short_teams
from tanteo_hub.tournament.standings import team_standings
from tanteo_hub.tournament.tables import Result
from tanteo_hub.tournament.teams.entrants import entrants
from tanteo_hub.tournament.teams.matches import level_matches
from tests.support.teams import team_file

RESULTS = [*(Result(score=it) for it in ((2, 0), (1, 2), (1, 1))), Result(forfeit="both")]


def any_act(hub, id, luck):
    """A command, with its arguments."""
    event = hub.hosted(id).event
    last, some = len(event.rounds), luck.randint(1, len(event.rounds) or 1)
    team, other = luck.choices(list(event.teams), k=2)
    mates = [player.id for player in luck.choices(event.teams[team], k=2)]
    player, stranger = (it.id for it in luck.choices(event.players, k=2))
    return luck.choice(
        [
            (seating.swap_players, last, *mates),
            (seating.swap_players, last, player, stranger),
            (seating.seat_players, last, player, luck.choice([stranger, None])),
            (seating.unseat, last, player),
            (team_seating.swap_teams, last, team, other),
            (team_seating.seat_teams, last, team, luck.choice([other, None])),
            (team_seating.unseat_team, last, team),
            (team_seating.fill_boards, last),
            (players.add_players, [{"name": "Late", "team": luck.choice([team, "New"])}]),
            (players.change_player, player, {"dropped": luck.random() < 0.5}),
            (players.change_player, player, {"team": team}),
            (players.change_player, player, {"fixed_table": luck.randint(1, 9)}),
            (rosters.drop_team, team, luck.random() < 0.3),
            (rosters.rename_team, team, f"Team {luck.randint(1, 9)}"),
            (rosters.order_team, team, [it.id for it in event.teams[team]][::-1]),
            (results.enter_result, some, luck.randint(1, 6), luck.choice(RESULTS)),
            (results.clear_result, some, luck.randint(1, 6)),
            (winners.name_winner, some, team, luck.random() < 0.8),
            (rounds.take_back, last),
            (rounds.discard_draft, last),
            (rounds.call_cut, luck.choice([2, 4])),
        ]
    )


def go_on(hub, id, luck):
    """Whatever the desk proposes."""
    event = hub.hosted(id).event
    step, number = next_step(event)
    if step == "results":
        for table in event.round(number).tables:
            if not table.done:
                results.enter_result(hub, id, number, table.number, luck.choice(RESULTS))
    elif step == "team_winner":
        winners.name_winner(hub, id, number, luck.choice(level_matches(event)[0].teams))
    elif step == "fill_boards":
        team_seating.fill_boards(hub, id, number)
        assert next_step(hub.hosted(id).event).step == "start"
    elif step == "pair_again":
        rounds.discard_draft(hub, id, number)
    elif step == "start":
        rounds.start_round(hub, id, number)
    else:
        with suppress(Problem):
            rounds.pair_round(hub, id)


def check(hub, id):
    event = hub.hosted(id).event
    file, rows = write_event(event), [row.to_json() for row in team_standings(event)]
    for copy in (read_event(file), load_event(hub.db, id)[0]):
        assert write_event(copy)["players"] == file["players"]
        assert [row.to_json() for row in team_standings(copy)] == rows
    cut = entrants(event).cut_rounds
    for before, round in pairwise(cut):
        assert round.seated <= {table.winning_player for table in before.tables}
    assert bool(levels(event, drafts=True)) == bool(cut)
    assert short_teams(event).keys() <= event.teams.keys()
    shown = [board for match in live(hub, id)["team_matches"] for board in match["boards"]]
    assert len(shown) == len(hub.hosted(id).tables)


@pytest.mark.parametrize("seed", [0, 1, 2, 30, 36])
@pytest.mark.slow
def test_a_team_event_always_makes_sense(seed):
    luck = Random(seed)
    hub = Hub(Database(None), lambda: 0.0, luck)
    system = luck.choice(["swiss", "swiss", "round_robin"])
    file = team_file(luck.randint(4, 6), 2, players={"A": 3, "B": 1}, system=system)
    id = events.create_event(hub, read_event(file))
    for _ in range(120):
        before = hub.hosted(id).event, load_notes(hub.db, id, 1)
        if luck.random() < 0.3:
            go_on(hub, id, luck)
        else:
            command, *arguments = any_act(hub, id, luck)
            try:
                command(hub, id, *arguments)
            except Problem:
                assert (hub.hosted(id).event, load_notes(hub.db, id, 1)) == before
        check(hub, id)
