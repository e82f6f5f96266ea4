"""A unit's and its launcher's parts in an update, on the drill's clock and disk."""

from random import Random

import pytest

from tanteo_device.updating.bundle import fingerprint
from tanteo_device.updating.terms import Candidate, Launch
from tanteo_device.updating.trial import Trial
from tanteo_device.updating.updates import is_playing
from tanteo_hub.service.commands.updates import call_off_updates
from tanteo_rules import shipped
from tests.device.screens.stage import Stage
from tests.support.hall import press
from tools.update_drill.disk import DATA
from tools.update_drill.kit import Kit, release, signed

FILES, NEXT = release(Random(1)), release(Random(2))


@pytest.fixture
def kit():
    kit = Kit(Random(1))
    kit.run_for(2)
    return kit


@pytest.fixture
def updated(kit):
    kit.order(signed(FILES))
    assert kit.see_through().step == "done"
    return kit


def asked(kit, bundle):
    kit.order(bundle)
    kit.run_for(10)
    assert kit.unit.screen.question == ("trust", fingerprint(bundle.public_key))


def test_nothing_is_fetched_until_ok_is_held(kit):
    asked(kit, signed(FILES))
    for key in ("ok", "up", "menu", "ok"):
        kit.press(key)
    kit.run_for(300)
    assert (kit.ordered.step, kit.ordered.sent) == ("trust", 0)
    kit.press("back")
    assert (kit.see_through().reason, kit.running) == ("declined", None)


def test_a_hub_is_trusted_once_and_only_two_copies_are_kept(updated):
    for files in (NEXT, FILES, NEXT):
        updated.order(signed(files))
        updated.run_for(30)
        assert (updated.ordered.step, updated.running) == ("done", files)
    assert len([it for it in updated.disk.names(DATA / "updates") if "copy" in it]) == 2


def test_another_hubs_key_takes_a_hold_of_its_own(updated):
    asked(updated, signed(NEXT, hub=2))
    assert updated.ordered.step == "other_key"
    updated.press("back")
    assert (updated.see_through().reason, updated.running) == ("other_hub", FILES)
    updated.order(signed(NEXT, hub=2))
    assert (updated.see_through().step, updated.running) == ("done", NEXT)


def test_a_hold_that_began_before_the_question_does_not_answer_it(kit):
    kit.loop.contact("ok", True)
    kit.order(signed(FILES))
    kit.run_for(60)
    kit.loop.contact("ok", False)
    kit.run_for(5)
    assert kit.ordered.step == "trust"


def test_a_hold_for_one_fingerprint_does_not_accept_the_next(kit):
    asked(kit, signed(FILES))
    kit.hub.do(call_off_updates)
    asked(kit, signed(FILES, hub=2))
    kit.press("ok", hold=True)
    kit.run_for(5)
    assert kit.ordered.step == "trust"


def test_a_game_takes_the_question_away_until_it_has_ended(kit):
    asked(kit, signed(FILES))
    kit.unit.stored.begin_local(shipped("crystal-force"), None)
    kit.run_for(600)
    assert (kit.asks_for_trust, kit.ordered.step) == (False, "wait")
    kit.unit.stored.close_local()
    assert kit.see_through().step == "done"


def test_a_games_end_stays_on_show_and_then_one_hold_is_enough(kit):
    kit.unit.stored.begin_local(shipped("crystal-force"), None)
    kit.press("down")
    kit.order(signed(FILES))
    kit.run_for(100)
    kit.unit.stored.close_local()
    kit.run_for(25)
    assert not kit.asks_for_trust
    kit.run_for(10)
    kit.press("ok", hold=True)
    kit.run_for(2)
    assert kit.ordered.step not in ("trust", "wait")


def test_a_unit_that_is_switched_on_takes_a_waiting_order_at_once(kit):
    kit.order(signed(FILES))
    kit.cut_power()
    working_out_the_build = kit._jobs.pop()
    kit.run_for(2)
    kit._jobs.append(working_out_the_build)
    kit.run_for(5)
    assert kit.asks_for_trust


def test_a_match_holds_an_update_up_and_a_leagues_idle_table_does_not():
    stage = Stage("en")
    stage.hear(status="waiting", on_table=1, league={"seats": [2, 2], "players": []})
    assert stage.unit.stored.view.takes_walk_ups and not is_playing(stage.unit)
    stage.seat("crystal-force")
    assert is_playing(stage.unit)
    stage.hear(status="disputed")
    assert is_playing(stage.unit)


def test_a_lost_link_costs_no_piece_that_has_come(kit):
    pieces = []

    def lose_the_link(sent):
        if "piece" in sent:
            pieces.append(kit.ordered.sent)
            kit.wire.out_until = kit.clock.now() + 20 * (len(pieces) == 2)
        return sent

    kit.tamper = lose_the_link
    kit.order(signed(FILES))
    assert kit.see_through().step == "done"
    assert pieces.count(0) == 1 and pieces[1] == pieces[2]


def test_an_update_that_is_called_off_leaves_the_screen(kit):
    asked(kit, signed(FILES))
    kit.hub.do(call_off_updates)
    kit.run_for(2)
    assert kit.unit.screen is kit.unit.home


def test_a_unit_tells_of_a_failed_trial_once(kit):
    kit.order(signed(release(Random(1), "crashes")))
    assert kit.see_through().reason == "crashed"
    kit.run_for(2)
    assert "did not start" in kit.unit.screen.text
    kit.start()
    assert kit.launch.failure is None


def test_a_trial_takes_no_presses_and_needs_the_same_journal():
    stage = Stage("en")
    stage.seat("crystal-force")
    unit = stage.unit
    candidate = Candidate("copy", "1", "order", unit.stored.unit, 0)
    with pytest.raises(ValueError, match="journal"):
        Trial(unit, candidate._replace(last_seq=1), 90)
    Trial(unit, candidate, 90)
    press(unit, *["down", "back", "ok", "menu", "ok!", 5] * 2)
    assert unit.stored.last_seq == 0


def test_a_card_that_has_been_updated_since_runs_its_own_copy(updated):
    updated.card_stamp = "second"
    updated.start()
    assert updated.running is None


def test_a_later_release_outlasts_an_update_of_the_card(kit):
    kit.order(signed(FILES, version="99.0.0"))
    kit.see_through()
    kit.card_stamp = "second"
    kit.start()
    assert kit.running == FILES


def test_a_copy_that_keeps_failing_gives_way_to_the_cards(updated):
    updated.run_for(120)
    ran = []
    for _ in range(5):
        updated.start()
        ran.append(updated.running is not None)
    assert ran == [True, True, True, False, True]


@pytest.mark.parametrize("content", [b"", b"\xff", b"7", b"[1, 2, 3]", b'["../..", "9", "first"]'])
def test_a_spoilt_choice_starts_the_cards_copy(updated, content):
    updated.disk.write(DATA / "updates/current", content)
    updated.start()
    assert updated.running is None


def test_a_copy_reads_what_a_newer_launcher_tells_it():
    assert Launch.from_text('{"data": "d", "run": "r", "more": 1}') == Launch("d", "r")
