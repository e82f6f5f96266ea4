"""Nothing that the opponent or the hall can fetch depends on an unrevealed scheme."""

import json
import re
from contextlib import contextmanager
from itertools import product
from urllib.request import urlopen

import pytest

from tanteo_hub.service.commands.people import links
from tanteo_hub.service.commands.play import results
from tanteo_rules.loading.versions import RULES_VERSION
from tests.rules.playing import NEXT_TURN, UNDO, choose, crew, report, score
from tests.support.api import SECRET

POOL = ("eliminate_the_leadership", "dig_their_graves", "vendetta", "set_up")
LEADER = score("eliminate_the_leadership", "killed")


class Table:
    """One game on a running hub, with the clock stopped. Seat a has the secret."""

    def __init__(self, server, api, ruleset="gg18", setup=None, theirs=("set_up", "vendetta")):
        self.server, self.api, self.event = server, api, api.event(2, ruleset)
        self.id = self.event.split("/")[-1]
        asked = {"number": 1, "setup": setup or crew(*POOL).setup.to_json()}
        seats = api.ok("POST", f"{self.event}/rounds", asked)["tables"][0]
        api.ok("POST", f"{self.event}/rounds/1/start", {"clock": False})
        self.units = {side: api.give(self.event, seats[side]) for side in "ab"}
        self.values = {
            "id": [self.id],
            "player": [seats["a"], seats["b"]],
            "token": [server.writer.call(links.player_token, self.id, seats["b"])],
        }
        self.play("b", choose(*theirs))

    def sync(self, side, **fields):
        return self.api.sync(self.units[side], rules=RULES_VERSION, **fields)[1]

    def play(self, side, *actions):
        now = self.sync(side)
        entries = [
            {"seq": seq, "ticket": now["view"]["ticket"], "action": action}
            for seq, action in enumerate(actions, now["acked"] + 1)
        ]
        return self.sync(side, entries=entries)["view"]["state"]

    def open_addresses(self):
        app = self.server.app
        for rule in app.url_map.iter_rules():
            if "GET" in rule.methods and hasattr(app.view_functions[rule.endpoint], "public"):
                names = sorted(rule.arguments)
                for values in product(*(self.values.get(name, [1]) for name in names)):
                    yield app.url_map.bind("").build(
                        rule.endpoint, dict(zip(names, values, strict=True))
                    )

    @contextmanager
    def stream(self):
        with urlopen(f"{self.server.url}/api/v1{self.event}/stream", timeout=60) as lines:
            assert lines.readline().startswith(b"retry")
            yield lines

    def seen_after(self, *actions):
        """All that others can see once seat a has played these, by where they see it."""
        with self.stream() as lines:
            self.play("a", *actions)
            streamed = next(line for line in lines if line.startswith(b"data: {"))
        return {"stream": streamed, **self.seen()}

    def seen(self):
        seen = {"unit": json.dumps(self.sync("b")).encode()}
        # What the opponent's phone sends, and the player whose matches an onlooker asks for.
        phone = {"X-Tab": json.dumps({"unit": self.units["b"], "secret": SECRET})}
        asked = {"player": self.values["player"][0]}
        for address, language in product(self.open_addresses(), ("en", "es")):
            response = self.server.app.test_client().get(
                address, query_string={**asked, "lang": language}, headers=phone
            )
            assert response.status_code < 500
            body = re.sub(
                rb'((csrf|name="act")[^>]*?(value|content)?=")[^"]*', rb"\1", response.data
            )
            seen[f"{address} {language}"] = b"%d %s" % (response.status_code, body)
        return seen


@pytest.fixture
def table(server, api):
    return Table(server, api)


def differing(one, other):
    return {where for where in one if one[where] != other[where]}


def test_others_get_the_same_bytes_whichever_schemes_are_chosen(table):
    first = table.seen_after(choose(*POOL[:2]))
    second = table.seen_after(choose(*POOL[2:]))
    assert differing(first, second) == set()
    own = f"/p/{table.values['token'][0]}"
    for page in (f"/e/{table.id}/matches", own, f"{own}/counter/panel"):
        assert first[f"{page} es"].startswith(b"200 ")
    revealed = table.seen_after(score("vendetta", "first_attack"))
    assert differing(second, revealed) >= {
        "stream",
        "unit",
        f"/api/v1{table.event}/live en",
        f"/e/{table.id}/tables en",
    }


def test_one_revealed_scheme_and_its_victim_tell_nothing_of_the_other(table, server):
    first = table.seen_after(choose(*POOL[:2]), {**LEADER, "victim": "Seamus"})
    table.play("a", UNDO, LEADER)
    server.writer.call(results.correct_seat, table.id, 1, 1, "a", choose(POOL[0], "set_up"))
    assert list(table.sync("a")["view"]["state"]["schemes"]) == [POOL[0], "set_up"]
    assert differing(first, table.seen_after(NEXT_TURN, UNDO)) == set()


@pytest.mark.slow
def test_others_get_the_same_bytes_whichever_scheme_follows_in_a_chain(server, api):
    setup = {"strategy": "informants", "pool": ["assassinate", "breakthrough", "ensnare"]}
    table = Table(server, api, "m4e-gg0", setup, ["ensnare"])
    table.play("a", choose("assassinate"), score("assassinate", "main"), NEXT_TURN)
    first = table.seen_after(choose("runic_binding"))
    assert table.play("a", UNDO)["scheme"] is None
    second = table.seen_after(choose("detonate_charges"))
    assert differing(first, second) == set()
    panel = f"/p/{table.values['token'][0]}/counter/panel en"
    assert b"Holds one of these" in first[panel]
    shown = table.seen_after({"do": "abandon"})
    assert differing(second, shown) >= {"stream", "unit", panel}


def test_secrets_open_when_both_have_reported_and_not_for_a_typed_result(table, api):
    def shown():
        public = api.call("GET", f"{table.event}/live", key=None)[1]["tables"][0]["a"]["state"]
        return list(public["schemes"]), list(
            table.sync("b")["view"]["opponent"]["state"]["schemes"]
        )

    table.play("a", choose(*POOL[:2]))
    result = f"{table.event}/rounds/1/tables/1/result"
    api.ok("PUT", result, {"score": [5, 3]})
    assert shown() == ([], [])
    api.ok("DELETE", result)
    table.play("b", report(0, 10))
    assert shown() == ([], [])
    table.play("a", report(10, 0))
    assert shown() == (list(POOL[:2]), list(POOL[:2]))
