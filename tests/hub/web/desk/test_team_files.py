"""What teams and draft pods add to paper, chats, files and seasons."""

import csv
import html
import io
import json
import re

import pytest
from click.testing import CliRunner
from openpyxl import load_workbook

from tanteo_hub.cli import main
from tanteo_hub.service.commands.seasons import put_in_season
from tests.support import team_tour
from tests.support.club import text_of
from tests.support.phones import id_of
from tests.support.team_tour import TEAMS
from tests.support.teams import draft_file, team_file


def book_of(club, event, name):
    return load_workbook(io.BytesIO(club.get(f"/desk/{id_of(event)}/export/{name}.xlsx").data))


def csv_of(answer):
    return list(csv.DictReader(io.StringIO(answer.data.decode("utf-8-sig"))))


def chat_of(club, event):
    page = club.get(f"/desk/{id_of(event)}/share/text").text
    found = re.findall(r'<pre id="(\w+)".*?>(.*?)</pre>', page, re.S)
    return {name: html.unescape(re.sub("<[^>]*>", "", text)).split("\n") for name, text in found}


def test_a_team_events_paper_names_teams_reserves_and_empty_boards(api, club):
    event = team_tour.in_play(api)

    def paper(name):
        return text_of(club.get(f"/desk/{id_of(event)}/print/{name}"))

    by_table = paper("pairings")
    assert f"{TEAMS[1]} 1–1 =1+1 1 Mei Lin (2)" in by_table
    assert "2 Player 5 Ice 0–2 Forfeit Player 8 Ice 3 Player 6 – Player 9" in by_table
    assert "Boards finished: 2 of 3" in by_table
    assert "– Mei Lin (1) – No opponent" in by_table
    assert f"3 Player 9 =1+1 Player 6 {TEAMS[1]}" in paper("pairings?by=name")
    assert f"Player 15 {TEAMS[0]} Reserve" in paper("pairings?by=name")
    for name in ("slips", "cards", "standings?show=players"):
        assert "Player 9 =1+1" in paper(name)
    assert "=1+1 Player 7, Player 8, Player 9" in paper("standings")
    assert "This event has no draft pods." in paper("pods")


def test_the_seating_chart_goes_round_each_table_and_lists_everyone(api, club):
    event = "/events/" + api.ok("POST", "/events", draft_file())["id"]
    address = f"/desk/{id_of(event)}/print"
    assert "have not been seated yet" in club.get(f"{address}/pods").text
    assert f"{address}/pods" in club.get(f"/desk/{id_of(event)}/share").text
    api.ok("POST", f"{event}/pods")
    chart, cards = club.get(f"{address}/pods"), text_of(club.get(f"{address}/cards"))
    sides = re.findall(r'<ol class="(?:down|up)">(.*?)</ol>', chart.text, re.S)
    seats = ["".join(re.findall(r"<b>(\d)</b>", side)) for side in sides]
    assert seats == ["12345", "6789", "1234", "5678"]
    for player in api.ok("GET", event)["players"]:
        line = "{name} Pod {pod} · Seat {pod_seat}".format(**player)
        assert line in text_of(chart)
        assert line in cards

    team_tour.play(api, event, 1)
    assert re.search("Pod 1 1 .* Bye .*Pod 2 5 ", text_of(club.get(f"{address}/pairings?by=table")))
    assert text_of(club.get(f"{address}/slips")).count("Round 1 · Pod 2") == 4
    assert club.get(f"{address}/standings?show=pods").text.count("<table>") == 2
    chat = chat_of(club, event)
    assert [line for line in chat["pairings"] if line.startswith("Pod")] == ["Pod 1", "Pod 2"]
    assert [line for line in chat["lists"] if line.startswith("Pod")] == ["Pod 1", "Pod 2"]


@pytest.mark.parametrize("stage", ["empty", "entered", "paired"])
def test_everything_opens_before_round_one_and_shows_no_draft(api, club, stage):
    for file in (team_file(system="round_robin"), draft_file()):
        players = [] if stage == "empty" else file["players"]
        event = "/events/" + api.ok("POST", "/events", {**file, "players": players})["id"]
        if stage == "paired" and "draft_pod" in file["settings"]:
            api.ok("POST", f"{event}/pods")
        if stage == "paired":
            api.ok("POST", f"{event}/rounds", {"number": 1})
        pages = ["standings", "schedule", "share/text", "export/standings.xlsx", "print/pods"]
        pages += ["export/results.html", "export/results.xlsx", "print/standings?show=players"]
        for page in pages:
            assert club.get(f"/desk/{id_of(event)}/{page}").status_code == 200, page
        by_table = club.get(f"/desk/{id_of(event)}/print/pairings?by=table")
        assert "No round has started yet." in by_table.text


def test_the_chat_has_teams_their_matches_and_their_players(api, club):
    chat = chat_of(club, team_tour.in_play(api))
    assert any(". =1+1 (Player 7, Player 8, Player 9): 3 pts" in it for it in chat["standings"])
    assert chat["pairings"][3:8] == [
        f"{TEAMS[1]} 1–1 =1+1 (Boards finished: 2 of 3)",
        "Table 1: Mei Lin (2) 2–0 Player 7",
        "Table 2: Player 5 – Player 8 (Player 5 forfeits)",
        "Table 3: Player 6 – Player 9",
        "",
    ]
    assert any("Player 9 (=1+1): 3 pts" in line for line in chat["lists"])


def test_publish_writes_the_desks_own_page(api, club, tmp_path):
    file, out = tmp_path / "event.json", tmp_path / "page.html"
    pages = []
    for event in (team_tour.in_cut(api), team_tour.draft_in_play(api)):
        file.write_text(json.dumps(api.ok("GET", event)))
        assert CliRunner().invoke(main, ["publish", str(file), str(out)]).exit_code == 0
        pages.append(club.get(f"/desk/{id_of(event)}/export/results.html"))
        assert out.read_bytes() == pages[-1].data
        assert 'href="/' not in pages[-1].text
    teams, draft = map(text_of, pages)
    assert "5 teams · 16 players" in teams
    assert f"named {TEAMS[4]} the winner Mei Lin (2) 2–0 Player 13" in teams
    assert re.search("By pod Pod 1 # Player .* Pod 2 # Player", draft)


def test_a_team_events_workbook_has_teams_players_matches_and_boards_as_text(api, club):
    event = team_tour.in_cut(api)
    book = book_of(club, event, "results")
    assert book.sheetnames == ["Teams", "Players", "Team matches", "Boards"]
    teams, players, matches, boards = (list(sheet.values) for sheet in book)
    assert teams[0][:4] == ("Rank", "Team", "Players", "Knock-out")
    assert teams[1][:4] == (1, TEAMS[4], "Player 13; Player 14; Late", "Final: still in")
    assert ("Player 9", "=1+1") in [row[1:3] for row in players]
    assert matches[-2:] == [
        (2, TEAMS[1], TEAMS[4], 1, 1, 4, 3, TEAMS[4], "Winner named by the organiser"),
        (2, TEAMS[0], "=1+1", 1, 1, 4, 3, None, None),
    ]
    assert boards[-5] == (
        2,
        2,
        TEAMS[1],
        "Player 5",
        TEAMS[4],
        "Player 14",
        1,
        2,
        "Player 14",
        None,
    )
    for sheet in (*book, *book_of(club, event, "standings")):
        cells = [cell for row in sheet for cell in row if cell.value == "=1+1"]
        assert {cell.data_type for cell in cells} == {"s"}, sheet.title


def test_anyone_has_the_teams_as_csv_and_players_gain_only_their_events_column(server, api, club):
    get = server.app.test_client().get
    teams, draft, plain = team_tour.in_play(api), team_tour.draft_in_play(api), api.event()
    rows = csv_of(get(f"/api/v1{teams}/team-standings.csv"))
    assert list(rows[0]) == ["rank", "team", "points", "omw", "gw", "ogw", "players"]
    expected = [row["team"] for row in api.ok("GET", f"{teams}/team-standings")]
    assert [row["team"] for row in rows] == [it.replace("=", "'=") for it in expected]
    assert get(f"/api/v1{plain}/team-standings.csv").status_code == 409
    for event, last in ((teams, "team"), (draft, "pod"), (plain, "mark")):
        assert list(csv_of(get(f"/api/v1{event}/standings.csv"))[0])[-1] == last
    assert next(book_of(club, draft, "results").active.values)[2:4] == ("Pod", "Rank in the pod")
    assert not {"Team", "Pod"} & set(next(book_of(club, plain, "results").active.values))


def test_a_season_counts_the_players_own_standings_and_records(server, api, club):
    season, points, nights, records = club.season(), {}, {}, {}
    teams = team_file(teams=4, size=2, players={"A": 3, "D": 1})
    draft = draft_file(pod=4) | {"players": [{**it, "team": None} for it in teams["players"]]}
    for file in (teams, draft):
        players = [{**it, "member": it["id"]} for it in file["players"]]
        event = "/events/" + api.ok("POST", "/events", {**file, "players": players})["id"]
        server.writer.call(put_in_season, [id_of(event)], season)
        if file is draft:
            api.ok("POST", f"{event}/pods")
        team_tour.play(api, event, 1, [team_tour.WON])
        before_cut = api.ok("GET", f"{event}/standings")
        if file is teams:
            api.ok("POST", f"{event}/cut", {"size": 2})
            team_tour.play(api, event, 2, [team_tour.LOST])
            assert api.ok("GET", f"{event}/standings") == before_cut
        api.ok("POST", f"{event}/finish")
        for row in api.ok("GET", f"{event}/standings"):
            points[row["name"]] = points.get(row["name"], 0) + row["points"]
            nights[row["name"]] = nights.get(row["name"], 0) + 1
        for table in (it for round in api.ok("GET", event)["rounds"] for it in round["tables"]):
            for side, figure in zip("ab", table.get("score") or (), strict=False):
                records.setdefault(table[side], []).append(figure == 2)

    table = club.season_table(season)
    assert {name: (worth, count) for _, name, worth, count in table} == {
        name: (points[name], nights[name]) for name in points
    }
    assert nights["Player A3"] == 1  # a reserve who never played was in the draft alone
    for player, won in records.items():
        card = text_of(server.app.test_client().get(club.card(f"Player {player}")))
        assert f"Magic {won.count(True)} 0 {won.count(False)}" in card
    for page in ("", "/text", "/print", "/export/season.html", "/export/season.xlsx"):
        assert club.get(f"/desk/seasons/{season}{page}").status_code == 200
    assert club.get(f"/s/{season}/player?event={id_of(event)}&player=A1").status_code == 200
