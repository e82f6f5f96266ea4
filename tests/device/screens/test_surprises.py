"""No key does something other than what its player had in mind."""

from functools import partial
from random import Random

import pytest

from tanteo_device.keys.controls import KEYS
from tanteo_device.protocol import ACCEPT, BEGIN_MATCH, DECLINE
from tanteo_device.screens.games.counters.life import LifeScreen
from tanteo_device.screens.news import TableScreen
from tanteo_device.screens.parts.widgets import Page
from tanteo_device.screens.report import open_report
from tanteo_rules import flip_setup, shipped
from tests.device.leagues import NAMES
from tests.device.screens.stage import Stage, alone, from_menu, look, peeking, pick
from tests.device.screens.test_secrets import SETUPS
from tests.rules.chance import random_action
from tests.support.hall import press

GAMES = ["crystal-force", "yugioh", "magic", "gg18", "m4e-gg0", "wh40k-11", "plain-vp", "any-game"]
CHANGED = "New screen: press again"
CHESS = {"allowed_s": [600, 600], "used_s": [0, 0], "running": None, "press": 0}


def at_table(ruleset, shared=False, setup=None, **more):
    stage = Stage("en")
    setup = setup or flip_setup(shipped(ruleset), Random(1))
    (stage.both if shared else stage.seat)(ruleset, setup, **more)
    stage.unit.go_to_table()
    look(stage.unit)
    return stage


def play_in(stage, seat, *actions):
    stage.unit.stored.focus = seat
    for action in actions:
        assert stage.unit.stored.act(action) is None
    stage.unit.go_to_table()
    look(stage.unit)


def figures(stage):
    return [seat.family.figure(seat.state) for seat in stage.unit.stored.game.seats]


def turns(stage):
    return [seat.state.turn for seat in stage.unit.stored.game.seats]


def notice(unit):
    return unit.notice and unit.notice.words


def malifaux():
    stage = at_table("m4e-gg0", shared=True)
    scheme = stage.unit.stored.seat.state.options[0]
    for seat in (0, 1):
        play_in(stage, seat, {"do": "choose", "schemes": [scheme]})
    return stage


def hub_speaks(stage, ruleset, random):
    view, unit = stage.view, stage.unit
    match random.randrange(10):
        case 0:
            stage.hear(announcement={"id": random.randrange(1, 99), "text": "Lunch"})
        case 1:
            stage.hear(judge_called=not view.get("judge_called"), may_share=random.random() < 0.5)
        case 2:
            stage.hear(clock={"remaining_s": random.choice([0, 20, 900]), "running": True})
        case 3:
            seat = unit.stored.ticketed[0]
            action = random_action(seat, random)
            if action["do"] != "undo" and not seat.check(action, judge=True):
                correction = {"after": unit.stored.last_seq, "action": action}
                stage.hear(corrections=[*view.get("corrections", ()), correction])
        case 4:
            setup = flip_setup(shipped(ruleset), random)
            random.choice([stage.seat, stage.both])(ruleset, setup)
        case 5 if view.get("second"):  # the first seat's player takes a counter of their own
            stage.hear(ticket=view["second"]["ticket"], seat="b", second=None, corrections=[])
        case 6:
            stage.hear(result=None if view.get("result") else {"score": [1, 0]})
        case _:
            stage.rival.apply(random_action(stage.rival, random))
            stage.hear()


def in_league(on_table):
    stage = Stage("en")
    league_speaks(stage, Random(0), on_table, news="idle")
    league_speaks(stage, Random(0), on_table, news="names")
    look(stage.unit)
    return stage


def league_speaks(stage, random, on_table, news=None):
    """Names and invitations come and go, and so do matches."""
    whose = {"on_table": 5} if on_table else {"player": "Íñigo"}
    league = {"seats": [2, 3], **stage.view.get("league", {})}
    match news or random.choice(["names"] * 5 + ["idle", "match", "result", "result", "lunch"]):
        case "names" if on_table:
            names = sorted(random.sample(NAMES, random.choice([3, 6, 15])))
            stage.hear(league={**league, "players": [{"id": it, "name": it} for it in names]})
        case "names":
            senders = random.sample(NAMES[:4], random.randrange(4))
            invitations = [{"id": it, "from": it, "with": []} for it in senders]
            stage.hear(league={**league, "invitations": invitations})
        case "idle":
            stage.view, stage.rival = {"code": "K7QM", "event_id": "e", **whose}, None
            stage.hear(status="waiting", round=1, league=league)
        case "match":
            (stage.both if on_table else stage.seat)("life-20", league=league)
        case "result" if stage.rival:
            stage.hear(status="agreed", result={"score": [1, 0]})
        case _:
            stage.hear(announcement={"id": random.randrange(1, 99), "text": "Lunch"})


def happen(stage, speaks, event):
    if isinstance(event, tuple):
        speaks(stage, random=Random(event[0]))
    else:
        press(stage.unit, event)
    stage.unit.tick(stage.unit.now)


def entered(stage, key):
    """Whose moves one press makes, less what only depends on how fast it came."""
    stored = stage.unit.stored
    before = len(stored.entries)
    press(stage.unit, key)
    moves = [(entry.ticket, dict(entry.action)) for entry in stored.entries[before:]]
    if moves and moves[0][1]["do"] in (BEGIN_MATCH, ACCEPT, DECLINE):
        return [(None, action) for _, action in moves]  # whichever match the unit had last
    for _, action in moves:
        for passing in ("join", "amount", "used_s", "press", "running"):
            action.pop(passing, None)
    return moves[-1:] if moves and moves[-1][1]["do"] == "pay" else moves


def compare_with_twins(begin, speaks, random):
    """Presses random keys while the hub speaks and time passes. Returns the actions compared.

    A twin gets each key that enters something, with nothing having happened since the one before.
    """
    stage, events, last_press, compared = begin(), [], 0, []
    for _ in range(110):
        luck = random.random()
        if luck < 0.35:
            events.append((random.random(),) if luck < 0.17 else random.choice([1, 7, 25, 60]))
            happen(stage, speaks, events[-1])
            continue
        key = random.choice([*KEYS, "ok", "ok", "ok!", "up", "down", "back"])
        is_a_new_table = any(isinstance(it.screen, TableScreen) for it in stage.unit._over)
        may_carry = stage.unit.stored.offered
        moves = entered(stage, key)
        if any(action["do"] == "undo" for _, action in moves) and not may_carry:
            assert notice(stage.unit).startswith(("Undone: ", "↶ ", "Deshecho: ")), (events, key)
        if moves and last_press < len(events):
            twin = begin()
            for event in events[:last_press]:
                happen(twin, speaks, event)
            was_playing = twin.unit.home.is_game
            press(twin.unit, 2.5)
            meant = entered(twin, key)
            was_refused = not meant and notice(twin.unit)
            was_told = is_a_new_table and not was_playing
            assert moves == meant or was_refused or was_told, (events, key)
            compared += [action["do"] for _, action in moves]
        stage.unit.tick(stage.unit.now)
        events.append(key)
        last_press = len(events)
    return compared


@pytest.mark.parametrize("shared", [False, True])
@pytest.mark.parametrize("ruleset", GAMES)
def test_a_press_enters_only_what_it_would_have_when_the_player_last_pressed(ruleset, shared):
    compared, speaks = [], partial(hub_speaks, ruleset=ruleset)
    for seed in range(4):
        more = {"chess": CHESS} if seed == 3 else {}
        begin = partial(at_table, ruleset, shared, **more)
        compared += compare_with_twins(begin, speaks, Random(f"{ruleset} {shared} {seed}"))
    assert compared or ruleset == "any-game"


@pytest.mark.parametrize(
    ("on_table", "reached"), [(True, {BEGIN_MATCH}), (False, {ACCEPT, DECLINE})]
)
@pytest.mark.slow
def test_in_a_league_too_a_press_enters_only_what_it_would_have(on_table, reached):
    begin, speaks = partial(in_league, on_table), partial(league_speaks, on_table=on_table)
    compared = []
    for seed in range(60):
        compared += compare_with_twins(begin, speaks, Random(f"league {on_table} {seed}"))
    assert reached <= set(compared)


@pytest.mark.parametrize("gap_s", [0, 1.5])
def test_backs_to_leave_the_settings_undo_nothing_however_many_they_are(gap_s):
    unit = alone()
    press(unit, *["down"] * 6, 4)
    from_menu(unit, "settings", "language")
    press(unit, *["back", gap_s] * 5)
    assert (type(unit.screen), unit.stored.seat.state.counters["life"]) == (LifeScreen, 24)
    press(unit, 3, "back")
    assert (notice(unit), unit.stored.seat.state.counters["life"]) == ("Deshecho: Vida −6", 30)


def test_a_slip_straight_after_a_menu_can_be_undone_at_once():
    unit = alone()
    press(unit, "menu", "back", "down", "back")
    assert (notice(unit), unit.stored.seat.steps) == ("Undone: Life −1", [])


@pytest.mark.parametrize("way", [("ok",), ("menu", "down", "ok")], ids=["whose", "own screen"])
def test_a_burst_after_a_players_screen_has_closed_counts_for_nobody(way):
    stage = at_table("life-20", shared=True)
    stage.play(*way, 25, "left", "down", 1, "down", 1, "down")
    assert (figures(stage), notice(stage.unit)) == ([20, 20], CHANGED)
    stage.play(2, "down")
    assert figures(stage) == [19, 20]


def test_a_key_that_would_lead_astray_after_a_timeout_does_nothing():
    stage = at_table("wh40k-11")
    stage.play("left", 10, "up")  # for one more command point
    assert (stage.unit.screen, notice(stage.unit)) == (stage.unit.home, CHANGED)


def test_the_schemes_key_straight_after_a_score_does_not_end_the_turn():
    stage = malifaux()
    stage.play("right", "ok", "ok", 2, "up")
    assert (turns(stage), notice(stage.unit)) == ([1, 1], "▲ again ends the turn")
    stage.play("up")
    assert turns(stage) == [2, 2]


def test_players_score_one_after_the_other_with_no_press_held_back():
    stage = malifaux()
    stage.play("right", "ok", "ok", 3, "left", "ok", "ok", 30, "up")
    assert (figures(stage), turns(stage)) == ([1, 1], [2, 2])


def test_a_unit_that_has_lain_a_few_seconds_shows_no_secret_to_the_next_hand():
    stage = malifaux()
    stage.play("right")
    with peeking(stage.unit):
        pass
    stage.play("ok", 9)
    with peeking(stage.unit):
        assert not stage.unit.peeking


def test_players_with_no_link_can_start_a_clock_that_a_pause_has_stopped():
    stage = at_table("life-20", shared=True, chess=CHESS)
    stage.play("ok", "ok")
    halted = {**stage.view["chess"], "running": None, "halt": "round_paused", "resumes": "a"}
    stage.hear(round_paused=True, chess=halted)
    press(stage.unit, "ok")
    assert notice(stage.unit) == "Paused: clock stopped"
    stage.unit.link.connected = False
    press(stage.unit, "ok", "ok", 1)
    assert stage.unit.chess.clock.ticking == "a"


def test_leaving_a_screen_for_both_returns_to_the_player_who_opened_it():
    stage = at_table("life-20", shared=True)
    from_menu(stage.unit, "seat:1")
    from_menu(stage.unit, "game_over")
    stage.play("back", "back", "down")
    assert figures(stage) == [20, 19]


def test_undoing_on_and_on_never_parts_the_seats_turns():
    stage = malifaux()
    stage.play("left", "ok", "ok", 30, "up")
    assert turns(stage) == [2, 2]
    for _ in range(5):
        stage.play(3, "back")
        assert turns(stage) == [1, 1]


def test_a_counted_game_is_undone_for_both_or_for_neither():
    stage = at_table("yugioh", shared=True)
    from_menu(stage.unit, "game_over", "won")
    stage.play("left")
    from_menu(stage.unit, "seat:0")
    from_menu(stage.unit, "undo")
    games = [seat.state.games for seat in stage.unit.stored.game.seats]
    assert games == [(1, 0, 0), (0, 1, 0)]
    assert notice(stage.unit) == "That was for both, and Mei has played on"
    stage.play("back", "back", 3, "back")
    from_menu(stage.unit, "seat:0")
    from_menu(stage.unit, "undo")
    assert [seat.steps for seat in stage.unit.stored.game.seats] == [[], []]


def test_a_turn_that_one_seat_cannot_end_ends_for_neither():
    stage = at_table("wh40k-11", shared=True)
    play_in(stage, 1, {"do": "concede"})
    stage.play("up")
    assert (turns(stage), notice(stage.unit)) == ([1, 1], "Mei: You have conceded")


@pytest.mark.parametrize("setup", SETUPS, ids=lambda setup: setup.strategy)
def test_a_forgotten_points_rows_are_where_they_are_in_the_present_turn(setup):
    for id in setup.pool:
        other = next(each for each in setup.pool if each != id)
        stage = at_table("gg18", setup=setup)
        play_in(stage, 0, {"do": "choose", "schemes": [id, other]}, *[{"do": "next_turn"}] * 2)
        screen = stage.unit.home
        listed = []
        for turn in (0, 2):
            stage.unit.open(screen.scoring(turn))
            pick(stage.unit, "scheme:1")
            listed.append([row.move and row.move.offer.clause for row in stage.unit.screen.items()])
        now, then = listed
        assert all(earlier in (present, None) for present, earlier in zip(now, then, strict=True))


def test_the_menus_rows_keep_their_places_whatever_the_hub_says():
    stage, rows = at_table("magic"), set()
    for change in (
        {"may_share": True},
        {"announcement": {"id": 1, "text": "Lunch"}, "may_share": False},
        {"clock": {"remaining_s": 0, "running": True}},
        {"clock": None, "dropped": True},
    ):
        stage.hear(**change)
        stage.unit.go_home()
        press(stage.unit, "menu")
        rows.add(tuple(item.id for item in stage.unit.screen.items()))
    assert len(rows) == 1


@pytest.mark.parametrize(
    ("news", "over"),
    [
        ({"announcement": {"id": 1, "text": "Lunch"}}, {"announcement": None}),
        ({"round_paused": True}, {"round_paused": False}),
        ({"judge_called": False, "call_taken": True}, {"call_taken": False}),
        ({"judge_called": False, "call_taken": True}, {"judge_called": True}),
    ],
)
def test_a_page_goes_when_it_stops_being_true(news, over):
    stage = at_table("life-20", judge_called=True)
    stage.hear(**news)
    stage.play(4)
    assert isinstance(stage.unit.screen, Page)
    stage.hear(**over)
    assert stage.unit.screen is stage.unit.home


def test_no_judge_is_called_goes_with_a_new_call():
    stage = at_table("life-20", judge_called=True)
    stage.hear(judge_called=False)
    assert notice(stage.unit) == "No judge is called now"
    stage.hear(judge_called=True)
    assert notice(stage.unit) is None


def test_a_shared_units_words_say_whose_they_are():
    stage = at_table("yugioh", shared=True)
    stage.play("ok", "right", "down", "ok!")
    assert notice(stage.unit) == "Mei: Life −1000"
    from_menu(stage.unit, "seat:1")
    from_menu(stage.unit, "drop")
    assert notice(stage.unit) == "Mei: You left the event"
    stage = malifaux()
    stage.play("right", "up", "ok!", 30, "up")
    assert (stage.unit.screen.title, stage.unit.screen.item.about) == (
        "Points left",
        "Mei can score",
    )


@pytest.mark.parametrize("shared", [False, True])
def test_players_can_play_on_past_a_mark_that_a_card_has_raised(shared):
    stage = at_table("lorcana", shared)
    stage.play(*["up"] * 20)
    assert stage.unit.verdict.game == "won"
    from_menu(stage.unit, "game_over", "play_on")
    stage.play(*["up"] * 5)
    assert (stage.unit.verdict.game, stage.unit.home.ok_is_free) == (None, True)
    from_menu(stage.unit, "game_over", "won")
    stage.play(*["up"] * 20)
    assert stage.unit.verdict.proposal.score == (2, 0)


def test_a_hold_that_was_held_back_works_when_it_is_made_again_at_once(hall):
    mine, theirs = hall.table("plain-vp")
    mine.go_home()
    open_report(mine)
    press(mine, "right")
    theirs.act({"do": "score", "objective": "points", "clause": "point"})
    hall.sync(theirs, mine)
    press(mine, "ok!")
    assert mine.stored.seat.state.report is None
    press(mine, "ok!")
    assert mine.stored.seat.state.report.score == (0, 1)
