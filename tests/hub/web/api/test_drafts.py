"""Drafts, through a real hub."""

from collections import Counter

from tests.support.teams import draft_file


def draft(api, **file):
    return "/events/" + api.ok("POST", "/events", draft_file(**file))["id"]


def places(api, event):
    players = api.ok("GET", event)["players"]
    return {it["id"]: (it["pod"], it["pod_seat"]) for it in players if "pod" in it}


def play(api, event, number):
    tables = api.start(event, number)["tables"]
    for table in tables:
        if table["b"]:
            path = f"{event}/rounds/{number}/tables/{table['table']}/result"
            api.ok("PUT", path, {"score": [2, 1]})
    return tables


def test_a_draft_of_17_with_a_late_entry_and_a_drop(api):
    event = draft(api, players=17)
    assert api.call("POST", f"{event}/rounds", {"number": 1})[1]["error"] == "no_pods"
    api.ok("POST", f"{event}/pods")
    seats = places(api, event)
    assert Counter(pod for pod, _ in seats.values()) == {1: 9, 2: 8}
    [bye] = [table["a"] for table in play(api, event, 1) if not table["b"]]
    assert seats[bye] == (1, 9)
    assert api.call("POST", f"{event}/pods")[0] == 409

    late = api.ok("POST", f"{event}/players", {"id": "late", "name": "Late"})
    assert (late["pod"], late["pod_seat"]) == (1, 10)
    second = play(api, event, 2)
    assert all(table["b"] for table in second)

    seats = places(api, event)
    gone = next(id for id, place in seats.items() if place == (2, 3))
    api.ok("PATCH", f"{event}/players/{gone}", {"dropped": True})
    third = play(api, event, 3)
    assert [seats[table["a"]][0] for table in third if not table["b"]] == [2]
    assert all(seats[it["a"]][0] == seats[it["b"]][0] for it in second + third if it["b"])

    whole = [row["player"] for row in api.ok("GET", f"{event}/standings")]
    of_pod = api.ok("GET", f"{event}/standings?pod=2")
    assert len(whole) == 18
    assert [row["player"] for row in of_pod] == [id for id in whole if seats[id][0] == 2]
    assert of_pod[0]["rank"] == 1


def test_seating_can_be_repeated_drawn_again_and_swapped(api):
    event = draft(api, players=14)
    first = api.ok("POST", f"{event}/pods")
    assert api.ok("POST", f"{event}/pods") == first
    assert api.ok("POST", f"{event}/pods", {"redraw": True}) != first
    before = places(api, event)
    api.ok("POST", f"{event}/pods/swap", {"players": ["p1", "p2"]})
    assert places(api, event) == {**before, "p1": before["p2"], "p2": before["p1"]}
    pod, seat = before["p3"]
    assert api.call("PATCH", f"{event}/players/p1", {"pod": pod, "pod_seat": seat})[0] == 400
    assert api.ok("POST", f"{event}/players", {"name": "Late"})["pod"] == 2  # the smallest


def test_only_those_who_have_checked_in_are_seated(api):
    event = draft(api, players=4, check_in=True)
    for id in ("p1", "p2"):
        api.ok("PATCH", f"{event}/players/{id}", {"checked_in": True})
    api.ok("POST", f"{event}/pods")
    assert set(places(api, event)) == {"p1", "p2"}
    assert api.ok("PATCH", f"{event}/players/p4", {"checked_in": True})["pod_seat"] == 3


def test_a_unit_has_its_seat_and_the_named_clock_until_round_one(api):
    event = draft(api, players=8)
    unit = api.give(event, "p1")
    api.ok("POST", f"{event}/pods")
    api.ok("PUT", f"{event}/named-clock", {"name": "Deck building", "minutes": 25})
    api.ok("POST", f"{event}/clock", {"do": "reset"})
    api.ok("POST", f"{event}/clock", {"do": "adjust", "by_s": 60})
    view = api.sync(unit)[1]["view"]
    assert view["named_clock"] == {"name": "Deck building", "remaining_s": 1560, "running": False}
    assert (view["pod"]["pod"], view["pod"]["seat"]) == places(api, event)["p1"]
    api.start(event)
    assert not {"pod", "named_clock"} & api.sync(unit)[1]["view"].keys()
    assert api.call("PUT", f"{event}/named-clock", {"name": "Late", "minutes": 5})[0] == 409
