"""A booster draft at the desk: its pods, its named clock and its rounds."""

import re

from tests.hub.web.desk.test_floor_pages import judge, organiser
from tests.hub.web.desk.test_results_pages import question
from tests.hub.web.desk.test_team_rounds import made, stamp_of
from tests.support.teams import draft_file


def chart(api, event):
    pods = api.ok("GET", f"{event}/pods")["pods"]
    return [[seat["player"] for seat in pod["seats"]] for pod in pods]


def test_the_pods_are_seated_swapped_seated_again_and_drawn_again(server, api):
    event, pages = made(server, api, draft_file(17))
    assert "Seat the pods" in pages.read()
    pages.post("/pods", seen=stamp_of(pages, "/pods"))
    assert re.search("Pair round 1.*Pod 1 · 9 players.*Pod 2 · 8 players", pages.read())
    first, seen = chart(api, event), stamp_of(pages, "/pods/swap")
    pages.post("/pods/swap", player=[first[0][0], first[1][0]], seen=seen)
    assert chart(api, event)[0][0] == first[1][0]
    assert pages.post("/pods/swap", player="p1").json["error"] == "bad_swap"
    assert "changed this" in question(pages, "/pods", seen=seen)
    assert chart(api, event) == first
    pages.post("/pods", redraw="")
    assert chart(api, event) != first


def test_a_judge_reads_the_chart_and_the_clock_and_changes_neither(server, api):
    event, pages = made(server, api, draft_file(8))
    pages.post("/pods")
    pages.post("/named-clock", name="Building", minutes="20")
    ola = judge(server, api, event)
    assert re.search("Building.*Pod 1 · 8 players", ola.read())
    assert not re.search("Swap these two|Take down", ola.read())
    for path in ("/pods", "/pods/swap", "/named-clock", "/named-clock/end"):
        assert ola.post(path).json["error"] == "organiser_only"


def test_rounds_name_the_pod_of_each_table_and_of_a_late_entry(server, api):
    event, pages = made(server, api, draft_file(15))
    pages.post("/pods")
    pages.post("/rounds/1/pair")
    assert re.search("Pod 1 1 Player.*Pod 2 5 Player", pages.read())
    assert "A different draw" not in pages.read()
    assert pages.post("/pods").json["error"] == "pods_fixed"
    pages.post("/rounds/1/start")
    api.ok("POST", f"{event}/players", {"name": "Late"})
    assert "Not in this round: Late (Pod 2)." in pages.read()
    for path in ("", "/rounds/1"):
        assert re.search("Table 1.*Pod 1.*Table 5.*Pod 2", pages.read(path))
    assert "Round 1 · Pod 2" in pages.read("/rounds/1/tables/5")
    for table in range(1, 8):
        pages.post("/rounds/1/result", line=f"{table} 2-0")
    pages.post("/rounds/2/pair")
    assert "A different draw" in pages.read()


def test_the_named_clock_is_run_paused_adjusted_and_taken_down(server, api):
    _, pages = made(server, api, draft_file(8))
    assert 'value="Deck building"' in pages.get().text
    assert pages.post("/named-clock", name=" ", minutes="20").status_code == 400
    assert "“Minutes”" in pages.post("/named-clock", name="Decks", minutes="0").json["message"]
    pages.post("/named-clock", name="Decks", minutes="20")
    for fields in ({"do": "pause"}, {"do": "reset"}, {"minutes": "5"}):
        pages.post("/clock", **fields)
    pages.post("/pods")
    pages.post("/rounds/1/pair")
    assert "Decks 25:00 Start" in pages.read()
    pages.post("/named-clock/end")
    assert "Decks" not in pages.read()


def test_any_event_shows_a_named_clock_that_it_has(server, api):
    pages = organiser(server, api.event(4))
    pages.post("/named-clock", name="Lunch", minutes="20")
    assert re.search("Lunch.*Take down", pages.read())


def started(server, api, players):
    event, pages = made(server, api, draft_file(players))
    pages.post("/pods")
    pages.post("/rounds/1/pair")
    pages.post("/rounds/1/start")
    return event, pages, chart(api, event)


def proposed(pages):
    form = re.search("Add a table</h2>.*?</form>", pages.get().text, re.DOTALL)[0]
    return re.findall(r'<option value="([^"]*)" selected', form)


def test_a_late_entry_is_proposed_their_own_pod_and_another_is_asked_about(server, api):
    event, pages, (first, second) = started(server, api, 15)
    api.ok("POST", f"{event}/players", {"id": "late", "name": "Late"})
    assert proposed(pages) == ["late", second[-1]]
    api.ok("PATCH", f"{event}/players/late", {"pod": 1})
    assert proposed(pages) == ["late", ""]
    asked = question(pages, "/rounds/1/seat", first="late", second=second[-1])
    assert re.match(r"Late, of pod 1, would play Player \d+, of pod 2\.", asked)
    assert f"Seat → {len(first) + 1}" in pages.read("/log")


def test_a_swap_is_asked_about_only_if_it_mixes_pods(server, api):
    event, pages = made(server, api, draft_file(16))
    pages.post("/pods")
    pages.post("/rounds/1/pair")
    first, second = chart(api, event)
    assert pages.post("/rounds/1/swap", player=first[:2]).status_code == 302
    across = [first[0], second[0]]
    assert question(pages, "/rounds/1/swap", player=across).count("would play") == 2
    assert "Pods 1 and 2" in pages.read()
    assert pages.post("/rounds/1/swap", player=across).status_code == 302


def test_uneven_pods_are_named_and_each_bye_is_listed_with_its_pod(server, api):
    event, pages = made(server, api, draft_file(16))
    pages.post("/pods")
    assert "pod-troubles" not in pages.get().text
    for pod in chart(api, event):
        api.ok("PATCH", f"{event}/players/{pod[0]}", {"dropped": True})
    warning = r"each has a bye: 1, 2\..*7 \+ 7\. Seating again would give: 8 \+ 6\. "
    assert re.search(warning + "Even out the pods", pages.read())
    pages.post("/rounds/1/pair")
    assert re.search(warning + "To seat again, first discard the pairings", pages.read())
    listed = re.search("Tick two players(.*)Swap these two", pages.read())[1]
    assert re.findall(r"Pod \d|Bye", listed) == ["Pod 1", "Bye", "Pod 2", "Bye"]
    pages.post("/rounds/1/discard")
    pages.post("/pods")
    assert "pod-troubles" not in pages.get().text


def test_the_last_of_a_pod_is_named_and_moving_them_relabels_no_past_table(server, api):
    event, pages, (_, (last, *others)) = started(server, api, 12)
    for table in range(1, 7):
        pages.post("/rounds/1/result", line=f"{table} 2-0")
    for player in others:
        api.ok("PATCH", f"{event}/players/{player}", {"dropped": True})
    assert "is alone in pod 2" in pages.read()
    assert "Seating again" not in pages.read()
    pages.post("/rounds/2/pair")
    assert "is alone in pod 2" in pages.read()
    assert "results so far go with them" in pages.read(f"/players/edit?player={last}")
    api.ok("PATCH", f"{event}/players/{last}", {"pod": 1})
    assert "is alone" not in pages.read()
    assert "changed since it was paired" in question(pages, "/rounds/2/start")
    assert "Pod" not in pages.read("/rounds/1")


def test_seating_says_how_many_have_not_checked_in(server, api):
    event, pages = made(server, api, draft_file(8, check_in=True))
    for number in range(1, 9):
        api.ok("PATCH", f"{event}/players/p{number}", {"checked_in": number > 3})
    assert "3 have not checked in. Seat the pods" in pages.read()
