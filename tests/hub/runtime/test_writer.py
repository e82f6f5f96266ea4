"""The real writer: batches, and a disk that stalls."""

import threading
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import closing, contextmanager
from http.client import HTTPConnection

import pytest

from tanteo_hub.problems import NotFound
from tanteo_hub.runtime.writer import Writer
from tanteo_hub.service.commands import rounds
from tanteo_hub.service.commands.people import players
from tanteo_hub.service.commands.play import results
from tanteo_hub.service.state.hub import Hub
from tanteo_hub.store.database import Database
from tanteo_hub.tournament.tables import Result
from tests.support.api import life
from tests.support.phones import id_of, own_page
from tests.support.raw import send


def submitted(writer, command):
    future = Future()
    writer.submit(command, lambda *outcome: future.set_result(outcome))
    return future


def test_a_command_that_throws_fails_alone_and_leaves_nothing_behind(hall):
    hall.open()

    def add(name):
        return lambda hub: players.add_players(hub, hall.id, [{"name": name}])[0].name

    def throw(hub):
        add("Half added")(hub)
        raise ZeroDivisionError

    batch = [add("Ana"), throw, lambda hub: hub.hosted("no such event"), add("Bea")]
    with closing(Writer(hall.hub)) as writer:
        held, gate = threading.Event(), threading.Event()
        submitted(writer, lambda hub: held.set() or gate.wait())
        held.wait()
        futures = [submitted(writer, command) for command in batch]
        gate.set()
        outcomes = [future.result(30) for future in futures]
    assert [result or type(error) for result, error in outcomes] == [
        "Ana",
        ZeroDivisionError,
        NotFound,
        "Bea",
    ]
    hall.restart_hub()
    assert [player.name for player in hall.event.players[2:]] == ["Ana", "Bea"]


def test_a_command_that_comes_after_a_suspicion_of_damage_waits_for_the_mending(hall):
    order, held, gate = [], threading.Event(), threading.Event()
    with closing(Writer(hall.hub, lambda hub: order.append("mended"))) as writer:
        writer.chores.append(lambda: held.set() or gate.wait())  # between two batches
        held.wait()
        writer.suspect_damage()
        answer = submitted(writer, lambda hub: order.append("answered"))
        gate.set()
        answer.result(30)
    assert order == ["mended", "answered"]


@contextmanager
def stalled_disk(monkeypatch):
    """Yields an event that is set once a commit is waiting for the disk."""
    stalled, recovered, commit = threading.Event(), threading.Event(), Database.commit

    def stalling(db):
        if db.rows("SELECT 1 FROM entries"):
            stalled.set()
            recovered.wait()
        commit(db)

    monkeypatch.setattr(Database, "commit", stalling)
    try:
        yield stalled
    finally:
        recovered.set()


@pytest.mark.slow
def test_while_the_disk_stalls_health_pages_streams_and_waiting_units_are_served(
    server, api, monkeypatch
):
    event = api.event(players=2)
    presser, waiter = api.give(event, "p1"), api.give(event, "p2")
    api.start(event)
    ticket, before = api.sync(presser)[1]["view"]["ticket"], api.sync(waiter)[1]
    mine = own_page(server, event, "p1")
    monkeypatch.setattr("tanteo_hub.web.server.stream_route._ALIVE_S", 0.1)
    listener = HTTPConnection("127.0.0.1", server.port, timeout=30)
    listener.request("GET", f"/api/v1{event}/stream")
    stream = listener.getresponse()
    with closing(listener), ThreadPoolExecutor(20) as pool:
        waiting = pool.submit(api.sync, waiter, seen=before["version"], have=ticket, wait=1)
        while not server.writer.call(lambda hub: server._sync.room._polls or waiting.done()):
            pass
        with stalled_disk(monkeypatch) as stalled:
            entries = [{"seq": 1, "ticket": ticket, "action": life(-1)}]
            press = pool.submit(api.sync, presser, entries=entries)
            assert stalled.wait(30)
            for page in ("", "/standings", "/aids"):
                assert send(server, "GET", f"/e/{id_of(event)}{page}").status == 200
            # These need the writer, and are enough to hold every one of Flask's threads.
            held_up = [pool.submit(send, server, "GET", mine) for _ in range(12)]
            assert waiting.result(30)[1]["version"] == before["version"]
            assert api.call("GET", "/health", key=None)[0] == 200
            beats = (line for line in stream if line == b"event: alive\n")
            assert [next(beats) for _ in range(15)]
            assert not press.done()
        assert press.result(30)[1]["view"]["state"]["life"] == 29
        assert {page.result(30).status for page in held_up} == {200}


def test_every_commit_is_made_on_the_writers_thread(server, api, monkeypatch):
    threads, commit = set(), Hub.commit

    def noting(hub):
        threads.add(threading.current_thread().name)
        return commit(hub)

    monkeypatch.setattr(Hub, "commit", noting)
    event = api.event(players=2)
    unit = api.give(event, "p1")
    api.start(event)
    ticket = api.sync(unit)[1]["view"]["ticket"]
    api.sync(unit, entries=[{"seq": 1, "ticket": ticket, "action": life(-1)}])
    assert threads == {"writer"}


@pytest.mark.parametrize(
    ("command", "values"),
    [
        (rounds.take_back, [1]),
        (results.enter_result, [1, 1, Result(score=(2, 0))]),
        (results.correct_seat, [1, 1, "a", life(1)]),
        (players.change_player, ["p1", {"dropped": True}]),
    ],
)
def test_what_units_cannot_give_back_makes_a_backup_due(hall, command, values):
    hall.open()
    hall.start()
    command(hall.hub, hall.id, *values)
    assert hall.hub.commit().backup_soon


def test_starting_a_round_with_no_units_makes_a_backup_due_and_a_press_does_not(hall):
    hall.open()
    hall.do(rounds.pair_round)
    rounds.start_round(hall.hub, hall.id, 1)
    assert hall.hub.commit().backup_soon
    unit = hall.unit("p1")
    unit.act(life(-1))
    heard = []
    hall.hub.commit = lambda: heard.append(Hub.commit(hall.hub))
    hall.sync(unit)
    assert any(changes.tables for changes in heard)
    assert not any(changes.backup_soon for changes in heard)
