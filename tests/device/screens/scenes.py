"""Every screen of a unit, reached by its keys. Tests check them, and the gallery draws them."""

from tanteo_rules import shipped
from tests.device.screens.scenes_counters import counter_scenes
from tests.device.screens.scenes_for_two import ACTS_FOR_TWO
from tests.device.screens.scenes_league import league_scenes
from tests.device.screens.scenes_points import POINTS_ACTS
from tests.device.screens.scenes_reports import REPORTS_ACTS
from tests.device.screens.scenes_tables import table_scenes
from tests.device.screens.scenes_teams import TEAMS_ACTS
from tests.device.screens.scenes_updating import updating_scenes
from tests.device.screens.stage import POOL, SETUP, Stage, from_menu, look, peeking, pick
from tests.support.hall import press


def scenes(language):
    """Yields a name and the unit, which shows that scene until the next is asked for."""
    for act in (
        _arriving,
        _duel,
        _extra_turns,
        _menus,
        _results,
        _changes,
        _skirmish,
        _secrets,
        _others,
        *POINTS_ACTS,
        *ACTS_FOR_TWO,
        *REPORTS_ACTS,
        *TEAMS_ACTS,
        _buzzer,
        updating_scenes,
    ):
        stage = Stage(language)
        for name in act(stage, stage.unit):
            yield name, stage.unit
    yield from counter_scenes(Stage(language))
    yield from table_scenes(language)
    yield from league_scenes(language)


def _arriving(stage, unit):
    yield "looking"
    stage.hear()
    yield "code"
    stage.hear(player="Íñigo Muñoz", status="waiting", event="Liga de otoño")
    yield "waiting"
    stage.hear(identify=1)
    yield "identify"
    stage.play("ok")
    stage.hear(outlook="check_in")
    yield "check-in"
    stage.hear(outlook="none_planned", rank=20, players=24, points=1)
    yield "none-planned"
    stage.hear(outlook="out")
    yield "out"
    stage.hear(outlook="dropped")
    yield "dropped"
    stage.hear(outlook="table", status="bye", rank=3, players=24, points=6)
    yield "bye"
    stage.hear(status="finished", outlook="finished", rank=12)
    yield "finished"
    final = {"event": "Liga de otoño", "player": "Íñigo Muñoz", "rank": 2, "players": 24}
    stage.view = {"code": "K7QM", "status": "unclaimed", "identify": 1}
    stage.hear(final={**final, "points": 9})
    yield "final-rank"
    stage.play("ok")
    text = {
        "en": "Lunch until 15:00. Leave your units on the table.",
        "es": "Comida hasta las 15:00. Dejad las unidades en la mesa.",
    }
    stage.hear(announcement={"id": 1, "text": text[unit.language]})
    stage.play(4)
    yield "announcement"
    stage.play("ok", "ok")
    yield "new-game"
    pick(unit, "crystal-force", "begin")
    stage.play("down")
    stage.seat("crystal-force")
    yield "carry"


def _buzzer(stage, unit):
    unit.has_buzzer = True
    stage.hear()
    from_menu(unit, "settings", "sound")
    yield "sound-off"


def _duel(stage, unit):
    stage.seat("crystal-force")
    yield "table"
    stage.play("ok")
    yield "life-start"
    stage.they({"do": "adjust", "counter": "life", "by": -12})
    stage.play("ok", "ok", "right", "ok", "ok", "right", "ok", *["down"] * 7)
    yield "life-burst"
    stage.play(4)
    yield "life"
    stage.play("left", "left")
    yield "life-paying"
    stage.play(4, *["left"] * 6)
    yield "refusal"
    stage.play(4, "back")
    from_menu(unit, "history")
    yield "history"
    stage.play("back", "back")
    unit.low_voltage = True
    stage.hear(judge_called=True)
    yield "low-power"
    stage.hear(clock={"remaining_s": 0, "running": True})
    stage.play(10)
    yield "time"
    stage.play("ok", "up")
    unit.link.connected = False
    press(unit, "up", 4)
    yield "marks"
    unit.low_voltage = False
    stage.hear(judge_called=False, clock={"remaining_s": 1500, "running": False})
    yield "call-over"
    stage.play(9)
    stage.they({"do": "adjust", "counter": "life", "by": -18})
    yield "game-won"
    stage.play("ok")
    yield "game-over"
    stage.play("ok!")
    stage.they({"do": "next_game", "result": "won"})
    stage.hear(flags=[{"kind": "games_differ"}])
    yield "games-differ"
    stage.hear(flags=[])
    from_menu(unit, "game_over", "drawn")
    yield "drawn-game"
    from_menu(unit, "history")
    yield "history-drawn"
    stage.play("back", "back")
    from_menu(unit, "call_judge")
    stage.hear(judge_called=True)
    stage.hear(judge_called=False)
    stage.play(4)
    yield "call-taken"


def _extra_turns(stage, unit):
    stage.seat("magic")
    stage.play("ok")
    stage.hear(clock={"remaining_s": 0, "running": True})
    stage.play(10)
    yield "extra-turns"
    stage.play("menu", "up")
    yield "extra-turns-menu"
    stage.play("ok")
    stage.hear(extra_turn=1)
    yield "extra-turn"


def _menus(stage, unit):
    stage.seat("crystal-force")
    stage.play("ok", "menu")
    yield "menu"
    pick(unit, "deck")
    yield "deck-size"
    stage.play("ok", "ok", "menu")
    pick(unit, "turn", "summon:normal")
    yield "phases"
    stage.play("back")
    pick(unit, "orbs")
    yield "orbs"
    stage.play("back")
    pick(unit, "combat")
    stage.play(*["up"] * 4, "right", *["up"] * 7)
    yield "combat"
    stage.play("back")
    pick(unit, "dice")
    stage.play("ok")
    yield "coin"
    stage.play("left", "ok")
    yield "die"
    stage.play("back")
    pick(unit, "settings")
    yield "settings"
    pick(unit, "about")
    yield "about"
    stage.play("back", "back")
    pick(unit, "deck")
    stage.play(*["down"] * 33)
    yield "deck"
    stage.play("ok", "ok")
    yield "deck-warning"
    stage.play(7)
    yield "deck-empty"
    stage.play("ok")
    yield "deck-out"
    stage.play("ok")
    yield "short-hold"


def _results(stage, unit):
    stage.seat("crystal-force")
    stage.play("ok")
    for result in ("won", "lost"):
        unit.act({"do": "next_game", "result": result})
    stage.they(*({"do": "next_game", "result": result} for result in ("lost", "won")))
    stage.they({"do": "concede"})
    yield "match-over"
    stage.play("ok")
    yield "report"
    press(unit, "ok!")
    yield "unsent"
    stage.hear()
    yield "sent"
    stage.they({"do": "report", "score": [2, 1]})
    stage.hear(status="disputed")
    yield "disputed"
    stage.play("ok")
    yield "report-differs"
    stage.play("back")
    stage.hear(status="agreed", result={"score": [2, 1]}, rank=3, players=24, points=6)
    yield "agreed"
    stage.hear(status="entered")
    yield "entered"
    stage.seat("crystal-force")
    stage.rival = None
    stage.hear(opponent={"name": "Mei", "state": None})
    stage.play("ok")
    from_menu(unit, "report")
    stage.play("up", "up", "ok!")
    yield "confirm"
    stage.play("ok!")
    stage.hear(notice="confirm_here")
    yield "confirm-here"
    stage.hear(notice="reopened")
    yield "reopened"
    stage.seat("crystal-force")
    stage.rival = None
    rival = {"name": "María García López (2)", "state": None}
    stage.hear(player="María García López (1)", opponent=rival)
    yield "namesake-table"
    stage.play("ok")
    yield "namesake-life"
    from_menu(unit, "report")
    stage.play("up", "up", "ok!")
    yield "namesake-confirm"


def _changes(stage, unit):
    stage.seat("crystal-force")
    unit.act({"do": "report", "score": [2, 1]})
    stage.hear(status="agreed", result={"score": [2, 1]}, rank=9, players=24, points=1)
    stage.hear(outlook="out")
    yield "agreed-out"
    stage.hear(outlook="table")
    stage.play("ok")
    yield "final-how"
    stage.play("ok", "menu")
    yield "result-menu"
    stage.play("ok", "right", "down")
    yield "ask"
    stage.play("ok!")
    stage.hear(change_asked=True, notice="change_asked")
    yield "change-asked"
    stage.play("ok")
    yield "change-how"
    stage.play("back")
    from_menu(unit, "report")
    yield "keep"
    stage.play("ok!")
    stage.they({"do": "report", "score": [2, 1]})
    stage.hear(notice="organiser_decides")
    yield "organiser-decides"
    stage.play("ok")
    yield "organiser-how"
    stage.play("back")
    stage.hear(status="entered", result={"score": [1, 2]}, change_asked=False, notice="overruled")
    yield "overruled"
    stage.play("ok")
    yield "overruled-how"
    stage.play("back")
    stage.hear(result={"score": [1, 1], "winner": "a"}, notice=None)
    yield "named-winner"
    for forfeit in ("a", "b", "both"):
        stage.hear(result={"score": [0, 2], "forfeit": forfeit})
        yield f"forfeit-{forfeit}"


def _skirmish(stage, unit):
    stage.seat("gg18", SETUP)
    stage.play("ok")
    yield "strategy"
    stage.play("ok", "ok", "down")
    yield "choose"
    stage.play("ok", "ok", "ok", "right", "ok")
    yield "score"
    stage.play("ok")
    stage.they({"do": "choose", "schemes": list(POOL[:2])}, {"do": "next_turn"})
    stage.they({"do": "score", "objective": "ours", "clause": "quadrants"})
    stage.play("down", "ok!")
    yield "reminder"
    stage.play(9)
    yield "points"
    with peeking(unit):
        yield "peek"
    stage.play("ok")
    yield "score-refused"
    stage.play("back", "up", "down")
    yield "score-secret"
    with peeking(unit):
        yield "score-peek"
    stage.play("ok!")
    yield "same-death"
    stage.play("ok", "right", "right")
    from_menu(unit, "earlier")
    yield "forgotten"
    stage.play("ok", "ok")
    from_menu(unit, "history")
    yield "history-forgotten"
    stage.play("back", "back", "ok", "ok", "right", "ok", "ok", "ok")
    yield "cap"
    stage.play("back", "right")
    yield "last-turn"
    stage.play("ok!", "ok")
    yield "walk"
    stage.play("back")
    stage.hear(flags=[{"kind": "both_scored", "objective": "ours", "turn": 2}])
    yield "ended"
    stage.play(*["ok"] * 4)
    yield "report-points"
    stage.play("back")
    stage.hear(flags=[])
    stage.they({"do": "report", "score": [1, 6]})
    yield "rival-reported"


def _secrets(stage, unit):
    stage.seat("gg18", SETUP._replace(pool=(*POOL[:3], "vendetta", POOL[4])))
    stage.play("ok", "ok")
    pick(unit, "vendetta", "set_up")
    yield "secret-page"
    stage.play("ok", "ok", "right")
    yield "secret-reminder"
    stage.play("up", "down", "ok!")
    yield "secret-refused"
    stage.play("up", "ok!", "up", "up")
    yield "clip-ahead"
    stage.play("ok")
    yield "clipped"
    from_menu(unit, "end_game")
    stage.play("ok", "ok")
    yield "walk-secret"
    with peeking(unit):
        yield "walk-peek"


def _others(stage, unit):
    unit.has_hub = False
    unit.warn(
        {
            "en": "tanteo.toml, line 3: no such board.",
            "es": "tanteo.toml, línea 3: esa placa no existe.",
        }[unit.language]
    )
    yield "warning"
    press(unit, "ok", "ok")
    pick(unit, "gg18")
    yield "setup"
    pick(unit, "by_hand", "begin", "ours")
    yield "setup-schemes"
    unit.stored.begin_local(shipped("life-20"), None)
    look(unit)
    press(unit, "down", "right", "right", "right")
    yield "poison"
    unit.stored.begin_local(shipped("plain-vp"), None)
    look(unit)
    press(unit, *["up"] * 12)
    yield "plain-points"
    from_menu(unit, "report")
    press(unit, "ok!")
    yield "final"
