"""The desk's pages and a judge's corrections, in the games that have ranges, tracks and chains."""

import json

from tanteo_rules import shipped
from tests.hub.web.desk.test_floor_pages import organiser, play
from tests.support.api import life

TABLE = "/rounds/1/tables/1"


def at_table(server, api, ruleset):
    event = api.event(2, ruleset)
    round = api.start(event)
    return organiser(server, event), api.give(event, round["tables"][0]["a"]), round


def correct(desk, **form):
    seen = desk.get(TABLE).text.split('name="seen" value="')[1].split('"')[0]
    return desk.post(f"{TABLE}/correct", seat="a", seen=seen, **form)


def test_a_judge_sets_life_anywhere_in_its_range_and_the_plot_goes_below_zero(server, api):
    desk, unit, _ = at_table(server, api, "magic")
    play(api, unit, life(-1))
    assert "It runs from -999 to 999" in correct(desk, counter="life", value=1000).json["message"]
    correct(desk, counter="life", value=-4)
    page = desk.read(TABLE)
    assert "Corrected: Life −23 → −4" in page
    assert "20 5 −10" in page
    assert api.sync(unit)[1]["view"]["state"]["life"] == -4


def test_a_judge_adds_what_fits_on_a_track_in_an_earlier_turn_and_takes_it_away(server, api):
    desk, unit, _ = at_table(server, api, "wh40k-11")
    play(api, unit, {"do": "score", "track": "primary", "vp": 10}, {"do": "next_turn"})
    score = {"do": "score", "track": "primary", "turn": 1, "vp": 1}
    correct(desk, move=json.dumps(score), vp=8)
    page = desk.read(TABLE)
    assert "Corrected: Primary +5 T1 → 15" in page
    assert "Turn 1 · Primary +5" in page
    correct(desk, move=json.dumps({**score, "do": "unscore"}))
    assert api.sync(unit)[1]["view"]["state"]["vp"] == 10


def test_a_judge_changes_a_chained_scheme_and_the_log_names_neither(server, api):
    desk, unit, round = at_table(server, api, "m4e-gg0")
    first, second, _ = round["setup"]["pool"]
    play(api, unit, {"do": "choose", "schemes": [first]}, {"do": "next_turn"})
    assert "Correct (shows secret schemes)" in desk.read(TABLE)
    correct(desk, choose="", scheme=second)
    assert api.sync(unit)[1]["view"]["state"]["scheme"] == second
    log, schemes = desk.read("/log"), shipped("m4e-gg0").schemes
    assert "Choose a scheme" in log
    assert not any(schemes[id].name.en in log for id in (first, second))


def test_the_organiser_picks_a_chains_setup(server, api):
    event = api.event(4, "m4e-gg0")
    desk, pool = organiser(server, event), ["ensnare", "frame_job", "assassinate"]
    assert desk.get("/setups").text.count('<option value="ensnare"') == 3 * 3
    desk.post("/setups/1", strategy="informants", scheme=pool, deployment="wedge")
    assert api.start(event)["setup"] == {
        "strategy": "informants",
        "pool": pool,
        "deployment": "wedge",
    }
