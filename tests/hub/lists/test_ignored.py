"""What a list holds besides its players: it is not taken for them, and the preview names it."""

import re
from html import unescape

import pytest

from tanteo_hub.lists import Choices, Columns, ListedPlayer, read_list
from tests.hub.lists.test_reader import command, players, workbook
from tests.hub.web.desk.test_floor_pages import organiser

SHOP = """Order #,First Name,Last Name,Ticket Type,Attendee Status
71,Orla,Vint,Entry,Attending
72,Teo,Brask,Entry,Not Attending
73,Nuria,Pell,Entry,Refunded
74,Ivo,Marn,Entry,Attending
"""


def names(content, **choices):
    return [name for name, _ in players(content, **choices)]


@pytest.mark.parametrize(
    "heading",
    [
        "Tell us why a team would want you",
        "Tell us about your hobbies, club or team",
        "¿Qué mejorarías del club?",
        "How did you hear about the club?",
        "Which faction do you fear most?",
        "Team captain",
        "Deck list",
        "Club city",
        "Club no.",
    ],
)
@pytest.mark.parametrize("answer", ["Good dice", "Good dice. " * 9])
def test_a_heading_that_only_mentions_a_club_or_faction_is_ignored(heading, answer):
    found = read_list(f'Player Name,"{heading}"\nOrla Vint,{answer}')
    assert found.entries == [ListedPlayer(2, "Orla Vint", None, None)]
    assert found.ignored_columns == [f"B “{heading}”"]


@pytest.mark.parametrize(
    "heading",
    [
        "Club/City",
        "City / Club",
        "Club o ciudad",
        "Team/Fed",
        "Do you belong to a club? If so, which one?",
        "Club de procedencia",
        "Club al que perteneces",
        "¿Con qué club vienes al torneo?",
        "Which club or store do you play for?",
    ],
)
def test_a_heading_that_asks_for_the_club_gives_it(heading):
    found = read_list(f'No.,Name,Rtg,"{heading}"\n1,Orla Vint,1500,Redmoor')
    assert found.entries == [ListedPlayer(2, "Orla Vint", "Redmoor", None)]
    assert found.ignored_columns == ["A “No.”", "C “Rtg”"]


def test_a_long_club_is_not_called_a_name():
    assert "club of more than 80 characters, in column B" in str(
        read_list("Name,Club\nAna," + "x" * 81).problem
    )


@pytest.mark.parametrize(
    ("heading", "coming", "gone"),
    [
        ("Order status", "Partially refunded", "Cancelled by buyer"),
        ("Estado de la inscripción", "Pendiente", "Anulada"),
        ("Estado", "Baja California", "Baja"),
        ("Paid", "No", "Refunded"),
        ("Status", "", "Waitlisted"),
        ("RSVP", "Maybe", "Not going"),
        ("¿Vas a asistir?", "Sí", "No"),
        ("Refunded?", "No", "Yes"),
    ],
)
def test_whoever_is_not_coming_is_left_out_with_the_files_reason(heading, coming, gone):
    found = read_list(f"Name,{heading}\nAna,{coming}\nMei,{gone}")
    assert [entry.name for entry in found.entries] == ["Ana"]
    assert found.left_out == [(3, f"Mei · {heading}: {gone}", "not_coming")]


@pytest.mark.parametrize(
    ("heading", "cell"),
    [
        ("Dinner status", "Not attending"),
        ("Are you coming by car?", "No"),
        ("Checked in", "No"),
        ("Experiencia", "Baja"),
        ("Club", "Refunded"),
    ],
)
def test_an_answer_about_something_else_leaves_nobody_out(heading, cell):
    assert names(f"Name,{heading}\nAna,\nMei,{cell}") == ["Ana", "Mei"]


def test_any_of_several_statuses_leaves_a_player_out():
    text = "Name,Order status,Attending\nAna,Paid,Yes\nMei,Refunded,Yes\nOla,Paid,No"
    assert names(text) == names(text, columns=Columns((0,))) == ["Ana"]


@pytest.mark.parametrize(
    "text",
    [
        "012 Winter Cup\n001    1      orlavint          1500     5.5    1" + "    10 w =" * 11,
        "012 Winter Cup\n022 Redmoor\n032 ENG\n001    1 m    Vint, Orla        1500",
        "No.  Name        Rtg   Pts\n  1  Orla Vint   1500  5.5\n  2  Teo Brask   1400  4",
        '[Event "Winter Cup"]\n[White "Vint, Orla"]\n\n1. e4 e5',
        "[Tournament]\nName=Winter Cup\nRounds=5",
        "BEGIN:VCALENDAR\nVERSION:2.0",
        ("We meet again on Friday. " * 4 + "\n") * 2,
    ],
)
def test_another_programs_file_is_said_to_be_no_list(text):
    assert "not a list that Tanteo reads" in str(read_list(text.encode()).problem)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Ana\n007\nMei", ["Ana", "007", "Mei"]),
        ("007\n42\nana\nMei", ["007", "42", "ana", "Mei"]),
        ("Name\n007\n008", ["007", "008"]),
        ("Name,Club\n007,Norte\nAna,Sur", ["007", "Ana"]),
        ("1. Ana\n2. 007\n3\n4\n1984", ["Ana", "007", "1984"]),
        ("1 Ana\n2\n3 Mei", ["Ana", "Mei"]),
        ("001 Ana\n002 Mei", ["Ana", "Mei"]),
        ("No,   Name,   Rtg\n1,    Ana,    1500\n2,    Mei,    1400", ["Ana", "Mei"]),
    ],
)
def test_a_number_is_a_name_unless_it_numbers_the_list(text, expected):
    assert names(text) == expected


def test_a_column_with_no_heading_and_the_other_sheets_are_named():
    found = read_list(workbook(notes=[["Dice"]], list=[["Name"], ["Ana"], ["Mei", None, "paid"]]))
    assert (found.ignored_sheets, found.ignored_columns) == (["“notes”"], ["C “paid”"])


def test_choosing_only_the_clubs_leaves_the_names_to_be_found():
    assert players("Name,Shop\nAna,Norte", columns=Columns(club=1)) == [("Ana", "Norte")]
    assert players("Norte;Ana\nSur;Mei", columns=Columns(club=0))[1] == ("Mei", "Sur")
    assert read_list("Ana", Choices(columns=Columns(club=0))).problem.code == "which_name"


def test_the_command_names_every_column_and_line_that_it_ignored(tmp_path):
    path = tmp_path / "shop.csv"
    path.write_text(SHOP + "Waitlist\n" + "75,Ola,Berg\n" * 12)
    assert command(path).stderr.splitlines() == [
        "Read as Windows-1252. For another, give --encoding, such as cp1250.",
        "Ignored columns: A “Order #”, D “Ticket Type”",
        "Left out line 3 (not coming): Teo Brask · Attendee Status: Not Attending",
        "Left out line 4 (not coming): Nuria Pell · Attendee Status: Refunded",
        "Left out line 6: Waitlist",
        *(f"Left out line {line} (reserve): 75, Ola, Berg" for line in range(7, 19)),
    ]
    everyone = command(path, "--status", "none", "--faction", "D")
    assert re.search(r"Nuria Pell +Entry", everyone.stdout)


def test_the_desk_names_what_it_ignored_and_takes_the_organisers_columns(server, api):
    event = api.event(0)
    pages = organiser(server, event)
    shown = unescape(pages.post("/players/import/preview", text=SHOP).text)
    assert "Ignored columns: A “Order #”, D “Ticket Type”." in shown
    assert "Nuria Pell · Attendee Status: Refunded" in shown
    assert "2 players found" in shown
    assert "4 players" in pages.post("/players/import/preview", text=SHOP, status="none").text

    text = "Wer,Wo,Dabei\nAna,Norte,Yes\nMei,Sur,No"
    chosen = {"headings": "1", "name_1": "0", "club": "1", "status": "2"}
    pages.post("/players/import", text=text, lines="2 3", **chosen)
    assert [(it["name"], it["club"]) for it in api.ok("GET", event)["players"]] == [
        ("Ana", "Norte")
    ]
