"""A unit in a team event, and before a draft's first round."""

from random import Random

import pytest

from tanteo_device.keys.controls import KEYS
from tanteo_device.screens.before_play import NamedTimeScreen
from tanteo_device.screens.teams.boards import BoardsScreen
from tanteo_device.stored.storage import MemoryCard
from tanteo_device.unit import Unit
from tanteo_hub.service.commands import draft_pods, events
from tanteo_hub.service.commands.play import floor, results
from tanteo_hub.service.commands.play.named_clock import NewClock, run_named_clock
from tanteo_hub.tournament.files.event_file import read_event
from tanteo_hub.tournament.tables import Result
from tanteo_rules import flip_setup, shipped
from tanteo_rules.words import LANGUAGES
from tests.device.screens.scenes_teams import team_match
from tests.device.screens.stage import Stage
from tests.support.hall import press
from tests.support.teams import draft_file, team_file

LEVEL, AHEAD = team_match((0, 0), (0, 0)), team_match((0, 0), (2, 1), done=1)


def host(hall, file):
    hall.id = events.create_event(hall.hub, read_event({"format": 1, **file}))
    hall.hub.commit()


def hear(hall, *units):
    hall.sync(*units)
    for unit in units:
        unit.tick(hall.now)


def end_board(hall, player, own, other):
    table = next(table for table in hall.event.rounds[0].tables if player in table.seats)
    score = (own, other) if table.seats[0] == player else (other, own)
    hall.do(results.enter_result, 1, table.number, Result(score=score))


def written(unit, monkeypatch):
    """All the text on its screen."""
    found = []
    with monkeypatch.context() as patch:
        patch.setattr(
            "tanteo_device.drawing.canvas.Canvas.text",
            lambda canvas, x, y, text, *more, **named: found.append(text) or 0,
        )
        unit.draw()
    return found


@pytest.fixture
def trios(hall):
    """Team A has a reserve, and team B nobody for the third board."""
    host(hall, team_file(2, 3, "plain-vp", players={"A": 4, "B": 2}))
    hall.start()
    units = {id: hall.unit(id) for id in ("A1", "A2", "A3", "A4", "B1")}
    hear(hall, *units.values())
    for id in ("A1", "A2", "B1"):
        press(units[id], "ok")
    return units


@pytest.fixture
def stage():
    stage = Stage("en")
    stage.seat("magic", team="Los Lobos", team_match=LEVEL)
    stage.play("ok", 4)
    return stage


def test_a_score_at_another_board_reaches_every_unit_and_no_card(hall, trios):
    scorer, others = trios.pop("A2"), trios.values()
    writes, (own, rival) = (
        [u.stored.journal.queued for u in others],
        trios["A1"].link.team_match.totals,
    )
    press(scorer, 2, "up", "up")
    hear(hall, scorer, *others)
    assert [unit.link.team_match.totals for unit in others] == [
        *[(own + 2, rival)] * 3,
        (rival, own + 2),
    ]
    assert [unit.stored.journal.queued for unit in others] == writes
    assert [unit.notice for unit in others] == [None] * 4


def test_a_boards_end_shows_on_every_unit_and_calls_nobody(hall, trios, monkeypatch):
    end_board(hall, "A2", 5, 3)
    hear(hall, *trios.values())
    for unit in trios.values():
        press(unit, 3)
    shown = {id: " | ".join(written(unit, monkeypatch)) for id, unit in trios.items()}
    assert ["Boards 2–0" in shown[id] for id in ("A1", "A2", "A3", "A4")] == [True] * 4
    assert "Boards 0–2" in shown["B1"]
    assert "You have a bye" in shown["A3"]
    assert "You are a reserve" in shown["A4"]
    assert all(unit.caller.wakes_at(unit.now) == float("inf") for unit in trios.values())


def test_a_team_has_its_rank_between_rounds_and_at_the_end(hall, trios, monkeypatch):
    end_board(hall, "A1", 5, 3)
    end_board(hall, "A2", 5, 3)
    loser, reserve = trios["B1"], trios["A4"]
    hear(hall, loser, reserve)
    assert "#2 B" in written(loser, monkeypatch)
    assert "Team 1/2 · 3 pts" in written(reserve, monkeypatch)
    hall.do(events.finish_event)
    hear(hall, loser)
    final = loser.stored.view.final
    assert (final.team, final.team_rank) == ("B", (2, 2, 0))


@pytest.mark.parametrize("ruleset", ["magic", "gg18", "plain-vp", "any-game"])
@pytest.mark.parametrize("seating", [Stage.seat, Stage.both])
def test_boards_that_end_change_no_press(ruleset, seating):
    def played(has_news):
        stage, random = Stage("en"), Random(ruleset)
        setup = flip_setup(shipped(ruleset), random)
        seating(stage, ruleset, setup, team="Los Lobos", team_match=LEVEL)
        screens = []
        for number in range(60):
            stage.hear(team_match=AHEAD if has_news and number % 2 else LEVEL)
            press(stage.unit, random.choice([0.1, 4]), random.choice([*KEYS, "ok", "ok!"]))
            screens.append(type(stage.unit.screen))
        return screens, [(entry.ticket, entry.action) for entry in stage.unit.stored.entries]

    assert played(has_news=True) == played(has_news=False)


def test_the_menus_first_rows_and_its_last_are_where_they_always_are(stage):
    plain = Stage("en")
    plain.seat("magic")
    plain.play("ok", "menu")
    stage.play("menu")
    usual, rows = ([item.id for item in it.unit.screen.items()] for it in (plain, stage))
    assert rows == [*usual[:-3], "boards", *usual[-3:]]
    stage.play("right")
    assert isinstance(stage.unit.screen, BoardsScreen)


def test_the_notice_waits_for_a_pause_and_for_another_notice(stage):
    unit = stage.unit
    press(unit, "down")
    stage.hear(team_match=AHEAD)
    assert unit.notice is None
    unit.notify("Another", 5)
    press(unit, 4)
    assert (unit.notice.words, unit.wakes_at > unit.now) == ("Another", True)
    press(unit, 2)
    assert unit.notice.words == "Boards 1–0 · total 2–1"


def test_a_new_round_is_no_boards_end(stage):
    stage.hear(round=3, team_match=AHEAD)
    assert stage.unit.notice is None


def test_with_no_link_the_match_is_as_last_heard_and_is_marked(stage, monkeypatch):
    stage.hear(team_match=AHEAD)
    stage.unit.link.connected = False
    press(stage.unit, "menu")
    assert "Boards 1–0 · total 2–1 ⊠ ▶" in written(stage.unit, monkeypatch)
    press(stage.unit, "right")
    assert {"⊠", "total 2–1"} <= set(written(stage.unit, monkeypatch))


def test_a_reserves_unit_stays_lit_until_the_match_is_over():
    stage = Stage("en")
    stage.hear(player="Mei", event_id="e", team="Los Lobos", reserve=True, team_match=LEVEL)
    press(stage.unit, 1800)
    assert stage.unit.picture()
    stage.hear(team_match=team_match((2, 0), (2, 0), done=2))
    press(stage.unit, 1800)
    assert not stage.unit.picture()


@pytest.mark.parametrize(
    "fields",
    [
        {"team": 7},
        {"reserve": "yes"},
        {"team_rank": {"rank": "first"}},
        {"team_match": []},
        {"team_match": {**LEVEL, "won": "1-0"}},
        {"team_match": {**LEVEL, "totals": [1, "2"]}},
        {"team_match": {**LEVEL, "won_by": 2}},
        {"team_match": {**LEVEL, "boards": [3]}},
        {"team_match": {**LEVEL, "boards": [{"players": [1, 2]}]}},
        {"pod": {"pod": 1, "seat": 2, "between": "Mei"}},
        {"named_clock": {"name": "Decks"}},
        {"named_clock": {"name": 3, "remaining_s": 1, "running": True}},
    ],
    ids=str,
)
def test_an_answer_with_a_malformed_field_is_not_used(stage, fields):
    unit = stage.unit
    before = unit.stored.view, unit.link.team_match
    stage.hear(announcement={"id": 1, "text": "Lunch"}, **fields)
    assert (unit.link.connected, unit.stored.view, unit.link.team_match) == (False, *before)


_LONG = "Wolfgang Maximilian 🐉 محمد " * 4
_VAST = team_match(*[(-99999, 99999)] * 8, done=7, teams=[_LONG + "1", _LONG + "2"])


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize(
    "match", [None, {"done": True}, {"teams": ["a", "b"], "boards": [{}]}, _VAST]
)
def test_missing_fields_and_the_longest_are_drawn_whole(language, match):
    stage, cut = Stage(language), []
    group = {"team": _LONG, "team_match": match}
    rank = {"rank": 4096, "teams": 4096, "points": 100}

    def look_at(*keys):
        for key in (0, *keys):
            stage.play(key)
            cut.extend(stage.unit.draw().cut)

    stage.hear(player=_LONG, event_id="e", team_rank=rank, **group)
    look_at("right", "down", "down", "ok", "menu", "menu")
    stage.seat("plain-vp", on_table=5, **group)
    look_at("ok", "menu", "right", "ok", "menu")
    stage.hear(on_table=None, status="agreed", result={"score": [1, 0]}, team_rank=rank)
    look_at("right")
    assert (cut, stage.unit.link.connected) == ([], True)


@pytest.fixture
def drafter(hall):
    host(hall, draft_file(8))
    unit = hall.unit("p1", MemoryCard())
    hall.do(draft_pods.seat_pods)
    hall.do(run_named_clock, NewClock(name="Deck building", minutes=25))
    hear(hall, unit)
    return unit


def test_a_drafter_sees_their_seat_and_neighbours_until_round_1(hall, drafter, monkeypatch):
    seats = {player.pod_seat: player.name for player in hall.event.players}
    seat = hall.event.player("p1").pod_seat
    before, after = seats[(seat - 2) % 8 + 1], seats[seat % 8 + 1]
    assert drafter.stored.view.pod == (1, seat, (before, after))
    shown = {f"Between {before}", f"and {after}", "Deck building"}
    assert shown <= set(written(drafter, monkeypatch))
    hall.start()
    hear(hall, drafter)
    assert (drafter.stored.view.pod, drafter.link.named_clock) == (None, None)


def test_a_pod_a_team_and_their_ranks_outlast_a_power_cut():
    card, stage = MemoryCard(), Stage("en")
    stage.unit = Unit(card, Random(1))
    ranked = {"team": "Los Lobos", "team_rank": {"rank": 1, "teams": 2, "points": 3}}
    pod = {"pod": 1, "seat": 2, "between": ["Mei", "Ola"]}
    stage.hear(pod=pod, reserve=True, final=ranked, **ranked)
    stage.unit.stored.journal.flush()
    assert stage.unit.stored.view.final.team_rank == (1, 2, 3)
    assert Unit(card, Random(2)).stored.view == stage.unit.stored.view


def test_the_named_clock_runs_in_sight_with_no_link_and_its_end_calls_once(drafter):
    drafter.link.connected = False
    press(drafter, 20 * 60)
    assert drafter.picture()
    assert drafter.wakes_at <= drafter.now + 1.01
    press(drafter, 5 * 60, 0.3)
    assert (type(drafter.screen), drafter.is_buzzing) == (NamedTimeScreen, True)
    press(drafter, "ok", 4, 0.3)
    assert (drafter.screen, drafter.is_buzzing) == (drafter.home, False)


def test_more_time_takes_the_named_clocks_end_off_the_screen(hall, drafter):
    hall.now += 25 * 60
    hear(hall, drafter)
    assert isinstance(drafter.screen, NamedTimeScreen)
    hall.do(floor.change_clock, floor.ClockChange(do="adjust", by_s=600))
    hear(hall, drafter)
    assert drafter.screen is drafter.home
