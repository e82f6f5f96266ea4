"""Choosing teams or draft pods at the desk, and what it asks before a team's fate changes."""

import pytest

from tests.support.club import text_of
from tests.support.teams import draft_file, team_file


def made(api, file):
    return api.ok("POST", "/events", file)["id"]


def settings_of(api, id):
    return api.ok("GET", f"/events/{id}").get("settings", {})


def play_round(api, id, number, score=lambda table: [2, 0]):
    tables = api.start(f"/events/{id}", number)["tables"]
    for table in (table for table in tables if table["b"]):
        path = f"/events/{id}/rounds/{number}/tables/{table['table']}/result"
        api.ok("PUT", path, {"score": score(table)})
    return tables


def test_a_new_event_takes_only_the_size_of_what_is_chosen(club, api):
    sizes = {"team_size": "4", "draft_pod": "6"}
    for play, expected in (
        ("", {}),
        ("team_size", {"team_size": 4}),
        ("draft_pod", {"draft_pod": 6}),
    ):
        own = settings_of(api, club.night("Night", play=play, **sizes))
        assert {name: own[name] for name in sizes if own.get(name)} == expected


@pytest.mark.parametrize(
    ("fields", "said"),
    [
        ({"play": "team_size", "system": "open"}, "A league cannot have teams."),
        ({"play": "draft_pod", "system": "round_robin"}, "only for Swiss rounds"),
        ({"play": "team_size", "ruleset": "commander"}, "only for games of two seats"),
        ({"play": "team_size", "team_size": "9"}, "“Players in a team”"),
        ({"play": "draft_pod", "draft_pod": "x"}, "“Usual size of a pod”"),
        ({"play": "both"}, "Choose individual play"),
    ],
)
def test_settings_that_cannot_be_are_refused_in_plain_words(club, api, fields, said):
    assert said in club.refusal("/desk/", **{"name": "Night", "ruleset": "magic", **fields})
    assert api.ok("GET", "/events") == []


def test_switching_teams_on_asks_before_numbering_them(club, api):
    id = club.night("Night", "Ana", "Bea", "Cris")
    path, form = f"/desk/{id}/settings", {"name": "Night", "play": "team_size", "team_size": "2"}
    assert club.refusal(path, **form, system="open") == "A league cannot have teams."
    assert "no team yet: 3" in club.refusal(path, **form)
    assert not settings_of(api, id).get("team_size")
    club.agree(path, **form)
    assert [player["team"] for player in club.players(id)] == ["Team 1", "Team 1", "Team 2"]


def test_a_form_that_was_not_touched_there_keeps_the_teams(club, api):
    id = made(api, team_file())
    club.do(f"/desk/{id}/settings", name="New", play="", team_size="2", **{"was.play": ""})
    club.do(f"/desk/{id}/settings", name="Newer")
    assert settings_of(api, id)["team_size"] == 3


def test_boards_are_a_tiebreak_and_rounds_follow_teams_only_with_teams(club, api):
    id = made(api, team_file(tiebreaks=["boards", "omw"]))
    page = club.get(f"/desk/{id}/settings")
    assert '<option value="boards" selected>' in page.text
    assert "follows the number of teams" in text_of(page)
    untouched = {"tiebreaks": ["boards", "omw"], "was.tiebreaks": "boards omw"}
    club.do(f"/desk/{id}/settings", name="Trios", play="", **untouched)
    assert settings_of(api, id)["tiebreaks"] == ["omw"]
    assert 'value="boards"' not in club.get(f"/desk/{id}/settings").text


def test_the_choice_is_not_offered_at_larger_tables_or_once_paired(club, api):
    paired = made(api, team_file())
    api.start(f"/events/{paired}")
    for id in (paired, api.event(4, "commander").rpartition("/")[2]):
        assert 'name="play"' not in club.get(f"/desk/{id}/settings").text
    assert "Teams of 3" in text_of(club.get(f"/desk/{paired}/settings"))


def test_running_again_keeps_teams_and_forgets_pods(club, api):
    teams, draft = made(api, team_file(2, 2)), made(api, draft_file(4))
    api.ok("POST", f"/events/{draft}/pods", {})
    assert "A Player A1 Player A2 B Player B1" in text_of(club.get(f"/desk/{teams}/again"))
    assert "Draft pods of 8" in text_of(club.get(f"/desk/{draft}/again"))
    new = club.do(f"/desk/{teams}/again", name="Next", player=["A2", "B1"]).split("/")[2]
    assert [player["team"] for player in club.players(new)] == ["A", "B"]
    new = club.do(f"/desk/{draft}/again", name="Next", player=["p1", "p2"]).split("/")[2]
    assert settings_of(api, new)["draft_pod"] == 8
    assert not any(player.get("pod") for player in club.players(new))


def test_a_team_is_struck_out_with_its_last_player_or_as_a_whole(club, api):
    id = made(api, team_file(6, 2, system="round_robin"))
    play_round(api, id, 1)
    said = "The team A has played fewer than half of its matches"
    assert said in club.refusal(f"/desk/{id}/players/team/dropped/yes", team="A")
    club.do(f"/desk/{id}/players/dropped/yes", player="A1")
    assert said in club.refusal(f"/desk/{id}/players/dropped/yes", player="A2")


def test_a_late_correction_names_the_team_that_would_win(club, api):
    id = made(api, team_file(2, 3))
    tables = play_round(api, id, 1, lambda table: [0, 2] if table["table"] == 3 else [2, 0])
    api.ok("POST", f"/events/{id}/finish")
    said = club.refusal(f"/desk/{id}/rounds/1/tables/1/result", score="0-2")
    assert f"First place would go to {tables[0]['b'][0]}." in said


def test_finishing_names_the_teams_of_an_unplayed_cut_and_a_level_match(club, api):
    id = made(api, team_file(2, 2))
    play_round(api, id, 1)
    api.ok("POST", f"/events/{id}/cut", {"size": 2})
    tables = api.start(f"/events/{id}", 2)["tables"]
    said = club.refusal(f"/desk/{id}/finish")
    assert "Not played: Final" in said
    assert "among A, B." in said or "among B, A." in said
    for table, score in zip(tables, ([2, 0], [0, 2]), strict=True):
        api.ok("PUT", f"/events/{id}/rounds/2/tables/{table['table']}/result", {"score": score})
    said = club.refusal(f"/desk/{id}/finish")
    assert "are level in round 2, and no winner is named" in said
    assert "Not played" not in said
