"""Lists for a team event, as people keep them."""

import io
import json

import pytest
from click.testing import CliRunner
from openpyxl import Workbook

from tanteo_hub.cli import main
from tanteo_hub.lists import Choices, Columns, read_list

TWO = {"Lobos": ["Ana Gil", "Bea Paz"], "Osos": ["Cris Rey", "Dani Sol"]}
SAME = {
    "a row for each": "Name,Team|Ana Gil,Lobos|Cris Rey,Osos|Bea Paz,LOBOS.|Dani Sol,Osos",
    "typed once": "Equipo;Jugador|Lobos;Ana Gil|;Bea Paz|Osos;Cris Rey|;Dani Sol",
    "an empty row": "Equipo;Jugador|Lobos;Ana Gil||;Bea Paz|Osos;Cris Rey|;Dani Sol",
    "on its own row": "Team,Name|Lobos,|,Ana Gil|,Bea Paz||Osos,|,Cris Rey|,Dani Sol",
    "ditto": "Team;Name|Lobos;Ana Gil|ídem;Bea Paz|Osos;Cris Rey|'';Dani Sol",
    "by board": "Name,Team,Board|Bea Paz,Lobos,2|Ana Gil,Lobos,1|Dani Sol,Osos,R|Cris Rey,Osos,1",
    "numbered": "Team,Player 1,Player 2,Reserve|Lobos,Ana Gil,Bea Paz,-|Osos,Cris Rey,Dani Sol,N/A",
    "out of order": "Team,Player 2,Player 1|Lobos,Bea Paz,Ana Gil|Osos,Dani Sol,Cris Rey",
    "lettered": "Copa 2026||Team,Seat A,Seat B|Lobos,Ana Gil,Bea Paz|Osos,Cris Rey,Dani Sol",
    "in words": "Team,Player One,P2|Lobos,Ana Gil,Bea Paz|Osos,Cris Rey,Dani Sol",
    "first names": "Team,Player first name,Player last name|Lobos,Ana,Gil|Lobos,Bea,Paz"
    "|Osos,Cris,Rey|Osos,Dani,Sol",
    "names": "Team name,Name 1,Name 2|Lobos,Ana Gil,Bea Paz|Osos,Cris Rey,Dani Sol",
    "a form": "Marca temporal,Nombre del equipo,Nombre del capitán,Correo del capitán,"
    "Nombre del segundo jugador|1/2/2026,Lobos,Ana Gil,a@b.es,Bea Paz"
    "|1/2/2026,Osos,Cris Rey,c@d.es,Dani Sol",
    "a partner": "Your name,Team,Teammate's name|Ana Gil,Lobos,Bea Paz|Cris Rey,Osos,Dani Sol",
    "a captain twice": "Team,Captain,Player 1,Player 2|Lobos,Bea Paz,Ana Gil,Bea Paz"
    "|Osos,Cris Rey,Cris Rey,Dani Sol",
    "surnames": "Equipo,Jugador 1 nombre,Jugador 1 apellidos,Jugador 2 nombre,Jugador 2 apellidos"
    "|Lobos,Ana,Gil,Bea,Paz|Osos,Cris,Rey,Dani,Sol",
    "Melee's headings": "TeamId,TeamName,TeamPlayers1ID,TeamPlayers1Name,TeamPlayers1Username,"
    "TeamPlayers2Name,TeamPlayers2Username|7,Lobos,1,Ana Gil,ag,Bea Paz,bp"
    "|8,Osos,3,Cris Rey,cr,Dani Sol,ds",
    "one withdrew": "Team,Player 1,Player 2,Status|Lobos,Ana Gil,Bea Paz,|Gatos,Eva,Flor,Cancelled"
    "|Osos,Cris Rey,Dani Sol,",
}


def read(text, **choices):
    content = text.replace("|", "\n") if isinstance(text, str) else text
    return read_list(content, Choices(teams=True, **choices))


def teams(text, **choices):
    found = read(text, **choices)
    assert not found.problem, str(found.problem)
    return {team: [player.name for player in players] for team, players in found.teams.items()}


@pytest.mark.parametrize("kind", SAME)
def test_each_way_of_keeping_a_list_gives_the_same_teams(kind):
    assert teams(SAME[kind]) == TWO


def test_a_merged_cell_is_the_team_of_all_its_rows_and_the_reader_says_so():
    book, saved = Workbook(), io.BytesIO()
    for row in SAME["typed once"].split("|"):
        book.active.append(row.split(";"))
    book.active.merge_cells("A2:A3")
    book.active.merge_cells("A4:A5")
    book.save(saved)
    assert teams(saved.getvalue()) == TWO
    assert read(saved.getvalue()).teams_from_above
    assert not read(SAME["a row for each"]).teams_from_above


def test_a_team_is_a_club_only_in_an_event_without_teams():
    assert read_list("Name,Team\nAna,Lobos").entries[0][1:5] == ("Ana", "Lobos", None, None)
    assert read("Name,Team|Ana,Lobos").entries[0][1:5] == ("Ana", None, None, "Lobos")
    assert read("Name,Club,Team|Ana,Sur,Lobos").entries[0][1:5] == ("Ana", "Sur", None, "Lobos")


def test_in_a_row_for_each_team_the_club_is_shared_and_each_has_their_deck():
    found = read(
        "Team,Club,Player 1,Deck 1,Player 2,Player 2 deck,Email|A,Sur,Ana,Elves,Bea,Burn,x"
    )
    assert [(it.key, it.name, it.club, it.faction) for it in found.entries] == [
        ("2/1", "Ana", "Sur", "Elves"),
        ("2/2", "Bea", "Sur", "Burn"),
    ]
    assert found.ignored_columns == ["G “Email”"]


def test_teams_that_differ_by_a_sign_stay_apart_and_odd_names_are_kept():
    names = ["A+", "A-", "🔥", "💧", "1", "=1+1", "<b>", "a/b", "فريق"]
    rows = "|".join(f"Player {at},{team}" for at, team in enumerate(names))
    assert list(teams(f"Name,Team|{rows}")) == names


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("Name,Team|Ana,A|Bea,A|Cris,|Dani,B", "Line 4 has no team for Cris"),
        ("Name,Team|Ana,|Bea,A|Cris,", "Line 2 has no team for Ana"),
        ("Name,Team|Eva,B|Flor,|Ana,A|Bea,||Cris,", "Line 7 has no team for Cris"),
        ("Name,Team|Ana,A|Bea,Sin equipo|Cris,", "Line 3 has no team for Bea"),
        ("Team,Player 1,Player 2|A,Ana,Bea|,Cris,Dani", "Line 3 has no team for Cris"),
        ("Name,Club|Ana,Sur|Bea,Sur", "Which column holds the teams?"),
        ("Ana|Bea", "Which column holds the teams?"),
        ("Lobos,Ana,Bea|Osos,Cris,Dani", "Which column holds the teams?"),
        ("Player 1,Player 2|Ana,Bea", "Which column holds the teams?"),
        ("Team,Name,Wing|A,Ana Gil,Bea Paz|B,Cris Rey,Eva Sol", "more players in C “Wing”"),
        ("Name,Team,Equipo|Ana,A,B", "It could be B “Team”, C “Equipo”"),
        ("Team;Players|A;Ana, Bea|B;Cris y Dani", "Line 2 seems to have several players"),
        (f"Name,Team|Ana,{'x' * 81}", "Line 2 has a team of more than 80"),
    ],
)
def test_what_cannot_be_read_is_refused_with_its_cause(text, said):
    found = read(text)
    assert said in str(found.problem)
    assert found.entries == []


def test_a_chosen_column_is_the_team_whatever_its_heading():
    found = read("Name,Club|Ana,Sur|Bea,Sur", columns=Columns(team=1))
    assert [(it.team, it.club) for it in found.entries] == [("Sur", None)] * 2
    assert teams("Sur,Ana|Sur,Bea", columns=Columns(team=0)) == {"Sur": ["Ana", "Bea"]}


def test_the_command_reads_teams_when_it_is_asked_to(tmp_path):
    file = tmp_path / "teams.csv"
    file.write_text("Name,Club\nAna,Sur\nBea,Sur\n")

    def run(*options):
        return CliRunner().invoke(main, ["players", str(file), *options])

    assert "Answer with --team LETTER" in run("--teams").stderr
    listed = json.loads(run("--team", "B", "--json").stdout)
    assert listed[0] == {"name": "Ana", "club": None, "team": "Sur"}
    assert run("--team", "B").stdout.split()[:3] == ["Line", "Team", "Name"]
